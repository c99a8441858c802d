package dev.gluemeter.spark.data;

import dev.gluemeter.spark.PlanNode;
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
    private final DatasetNames names;

    AlikeScans(DatasetNames names) {
        this.names = names;
    }

    /** Empty for a scan with a subquery, whose own plan is not in these texts. */
    static OptionalLong wording(PlanPosition scan) {
        boolean hasSubquery = !scan.node().children().isEmpty();
        Wording wording = new Wording().add(scan.node());
        for (PlanNode above : scan.passage()) {
            hasSubquery |= above.children().size() > 1;
            wording.add(above);
        }
        return hasSubquery ? OptionalLong.empty() : OptionalLong.of(wording.hash());
    }

    /** Makes the scan, which shares the parsed text of an earlier one with this {@link #wording} where that holds for both. */
    Scan scanAt(PlanPosition position, OptionalLong wording) {
        if (firstByWording.size() == MOST_KEPT) {
            firstByWording.clear();
        }
        Scan first = wording.isPresent() ? firstByWording.get(wording.getAsLong()) : null;
        Scan scan = new Scan(position, names, first != null && first.lendsText() ? first : null);
        if (first == null && wording.isPresent()) {
            firstByWording.put(wording.getAsLong(), scan);
        }
        return scan;
    }
}
