package dev.gluemeter.spark.data;

import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.plan.PlanPosition;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the scans that say the same: their texts, and those of the filters and projections right above them, differ only in
 * how Spark numbered the columns. A loop or a union can make thousands, and the text of only the first need be parsed.
 */
final class AlikeScans {
    private static final int MOST_KEPT = 2_000;
    private static final int LONGEST_ID = 18;
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** By a 64-bit hash of the texts, in which each id is replaced by its rank of first appearance. */
    private final Map<Long, Scan> firsts = new HashMap<>();

    private long[] seen = new long[64];
    private char[] chars = {};
 private int count;
    private long highest;
    private long hash;

    /** The first scan that says what this one does. It is this one, unless there is an earlier. */
    Scan first(Scan scan) {
        hash = scan.node().metricNames().hashCode();
        count = 0;
        highest = -1;
        PlanPosition at = scan.position();
        do {
            // A subquery's own plan is not in these texts.
            if (at.node().children().size() > (at.equals(scan.position()) ? 0 : 1)) {
                return scan;
            }
            add(at.node());
            at = at.parent();
        } while (at != null && (at.isFilter() || at.rowForRow()));
        if (firsts.size() == MOST_KEPT) {
            firsts.clear();
        }
        Scan first = firsts.putIfAbsent(hash, scan);
        return first != null && first.lendsText() ? first : scan;
    }

    private void add(PlanNode node) {
        add(node.name());
        add(node.text());
        node.metadata().forEach((key, value) -> {
            hash += key.hashCode();
            add(value);
        });
    }

    private void add(String text) {
        long sum = hash; int length = text.length();
 chars = length <= chars.length ? chars : new char[2 * length];
 char[] read = chars;
 text.getChars(0, length, read, 0);
        for (int at = 0; at < length; ) {
            char next = read[at++];
            sum = (sum + next) * MULTIPLIER;
            if (next == '#' && at > 1 && Character.isJavaIdentifierPart(read[at - 2])) {
                long id = 0;
                int start = at;
                for (; at < length && at - start < LONGEST_ID && (next = read[at]) >= '0' && next <= '9'; at++) {
                    id = 10 * id + next - '0';
                }
                sum = Long.rotateLeft(sum, 29) + (at == start ? -1 : rank(id));
            }
        }
        hash = Long.rotateLeft(sum, 29) * MULTIPLIER + 1;
    }

    /** Most ids are new and higher than any before, and so need no search. */
    private int rank(long id) {
        for (int rank = id > highest ? count : 0; rank < count; rank++) {
            if (seen[rank] == id) {
                return rank;
            }
        }
        highest = Math.max(highest, id);
        seen = count < seen.length ? seen : Arrays.copyOf(seen, 2 * count);
        seen[count] = id;
        return count++;
    }
}
