package dev.gluemeter.spark.plan;

import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An operator where it stands in a query's plan, from which one can go up. */
public final class PlanPosition {
    private static final Set<String> ROW_FOR_ROW = Set.of(
            "ColumnarToRow",
            "RowToColumnar",
            "InputAdapter",
            "Project",
            "BatchEvalPython",
            "ArrowEvalPython",
            "TableCacheQueryStage");

    private final Query query;
    private final PlanNode node;
    private final @Nullable PlanPosition parent;
    private final int order;

    PlanPosition(Query query, PlanNode node, @Nullable PlanPosition parent, int order) {
        this.order = order;
        this.query = query;
        this.node = node;
        this.parent = parent;
    }

    public Query query() {
        return query;
    }

    public PlanNode node() {
        return node;
    }

    /** Its place among the run's operators. One that is reached by {@link #child} has its parent's. */
    int order() {
        return order;
    }

    PlanPosition child(int index) {
        return new PlanPosition(query, node.children().get(index), this, order);
    }

    /** The operators that this one's rows pass through, nearest first. */
    public Stream<PlanPosition> above() {
        return Stream.iterate(parent, Objects::nonNull, position -> position.parent);
    }

    /** Null at the top of the plan. */
    public @Nullable PlanPosition parent() {
        return parent;
    }

    /** Whether some operator above is as wanted, before any at which the search stops. */
    public boolean isUnder(Predicate<PlanNode> wanted, Predicate<PlanNode> stops) {
        for (PlanPosition at = parent; at != null && !stops.test(at.node); at = at.parent) {
            if (wanted.test(at.node)) {
                return true;
            }
        }
        return false;
    }

    /** The unbroken run of filters and row-for-row operators above this one, nearest first. */
    public List<PlanNode> passage() {
        List<PlanNode> run = new ArrayList<>();
        for (PlanPosition at = parent; at != null && (at.isFilter() || at.rowForRow()); at = at.parent) {
            run.add(at.node);
        }
        return run;
    }

    /** The {@link #passage} up to its last filter. */
    public List<PlanNode> filtering() {
        List<PlanNode> run = passage();
        while (!run.isEmpty() && !run.get(run.size() - 1).isFilter()) {
            run.remove(run.size() - 1);
        }
        return run;
    }

    public boolean isFilter() {
        return node.isFilter();
    }

    /** Whether the operator hands on each row that it is given, within the same task. */
    public boolean rowForRow() {
        return ROW_FOR_ROW.contains(node.name()) || node.name().startsWith("WholeStageCodegen");
    }

    /** Whether a LIMIT in the same stage may have stopped the operator early. */
    public boolean underLimit() {
        return isUnder(
                above -> above.name().endsWith("Limit") && !above.name().equals("WindowGroupLimit"),
                above -> above.name().endsWith("Exchange"));
    }
}
