package dev.gluemeter.spark.data;

import dev.gluemeter.spark.plan.PlanPosition;
import dev.gluemeter.spark.plan.Wording;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Finds the scans that say the same: their texts, and those of the filters and projections right above them, differ only in
 * how Spark numbered the columns. A loop or a union can make thousands, and the text of only the first need be parsed.
 */
final class AlikeScans {
    private static final int MOST_KEPT = 2_000;

    private final Map<Long, Scan> firstByWording = new HashMap<>();

    /** Empty for a scan with a subquery, whose own plan is not in these texts. */
    static OptionalLong wording(PlanPosition scan) {
        boolean hasSubquery = !scan.node().children().isEmpty();
        Wording wording = new Wording().add(scan.node());
        for (PlanPosition at = scan.parent(); at != null && (at.isFilter() || at.rowForRow()); at = at.parent()) {
            hasSubquery |= at.node().children().size() > 1;
            wording.add(at.node());
        }
        return hasSubquery ? OptionalLong.empty() : OptionalLong.of(wording.hash());
    }

    /** An earlier scan with this wording, whose parsed text holds for a later one; or else this scan. */
    Scan first(Scan scan, long wording) {
        if (firstByWording.size() == MOST_KEPT) {
            firstByWording.clear();
        }
        Scan first = firstByWording.putIfAbsent(wording, scan);
        return first != null && first.lendsText() ? first : scan;
    }
}
