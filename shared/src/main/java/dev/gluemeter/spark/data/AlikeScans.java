package dev.gluemeter.spark.data;

import dev.gluemeter.spark.plan.PlanPosition;
import dev.gluemeter.spark.plan.Wording;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the scans that say the same: their texts, and those of the filters and projections right above them, differ only in
 * how Spark numbered the columns. A loop or a union can make thousands, and the text of only the first need be parsed.
 */
final class AlikeScans {
    private static final int MOST_KEPT = 2_000;

    private final Map<Long, Scan> firstByWording = new HashMap<>();
    private final Wording wording = new Wording();

    /** The first scan that says what this one does. It is this one, unless there is an earlier. */
    Scan first(Scan scan) {
        // A subquery's own plan is not in these texts.
        boolean hasSubquery = !scan.node().children().isEmpty();
        wording.add(scan.node());
        for (PlanPosition at = scan.position().parent();
                at != null && (at.isFilter() || at.rowForRow());
                at = at.parent()) {
            hasSubquery |= at.node().children().size() > 1;
            wording.add(at.node());
        }
        long said = wording.finish();
        if (firstByWording.size() == MOST_KEPT) {
            firstByWording.clear();
        }
        Scan first = hasSubquery ? null : firstByWording.putIfAbsent(said, scan);
        return first != null && first.lendsText() ? first : scan;
    }
}
