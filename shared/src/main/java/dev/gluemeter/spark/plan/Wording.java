package dev.gluemeter.spark.plan;

import dev.gluemeter.spark.PlanNode;
import java.util.Arrays;

/**
 * A 64-bit hash of what some operators say, whatever numbers Spark gave their columns. Each id counts as its rank of first
 * appearance, so which columns are the same one still matters. Used by one thread at a time.
 */
public final class Wording {
    private static final int LONGEST_ID = 18;
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private char[] chars = {};
    private long[] seen = new long[64];
    private int count;
    private long highest = -1;
    private long hash;

    public Wording add(PlanNode node) {
        hash += node.metricNames().hashCode();
        add(node.name());
        add(node.text());
        if (!node.metadata().isEmpty()) {
            node.metadata().forEach((key, value) -> {
                hash += key.hashCode();
                add(value);
            });
        }
        return this;
    }

    /** Gives the hash, and starts afresh. */
    public long finish() {
        long whole = hash;
        hash = 0;
        count = 0;
        highest = -1;
        return whole;
    }

    Wording add(String text) {
        long sum = hash;
        int length = text.length();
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
        return this;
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
