package dev.gluemeter.spark.plan;

import dev.gluemeter.spark.PlanNode;
import java.util.Collection;
import java.util.Collections;

/** Counts the rows at a point in a plan, where not every operator keeps a count. */
public final class RowCounts {
    private RowCounts() {}

    /** What one run of the operator hands on; 0 where the plan does not tell. */
    public static long from(PlanNode top) {
        PlanNode node = top;
        while (!node.children().isEmpty() && !node.hasMetric(PlanNode.OUTPUT_ROWS)) {
            if (node.hasMetric(Shuffle.ROWS_WRITTEN)) {
                return node.metric(Shuffle.ROWS_WRITTEN).orElse(0);
            }
            if (node.name().equals("Union")) {
                return node.children().stream().mapToLong(RowCounts::from).sum();
            }
            if (node.name().contains("Limit") || node.name().startsWith("TakeOrdered")) {
                return 0;
            }
            node = node.children().get(0);
        }
        // A global sort samples its input first, which runs the operator twice.
        Collection<Long> byStage = node.metricByStage(PlanNode.OUTPUT_ROWS).values();
        return byStage.isEmpty() ? node.rows() : Collections.max(byStage);
    }
}
