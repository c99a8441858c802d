package dev.gluemeter.spark.eventlog;

import dev.gluemeter.spark.PlanNode;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One SQL execution while its plans are unparsed. */
final class QueryDraft {
    /** How much of a query's replaced plans is kept. Past this, the oldest are dropped. */
    private static final int EARLIER_PLAN_BYTES = 16 << 20;

    /** @param place how many queries ended before it */
    record ParsedQuery(
            int place, long id, PlanParser.Start start, Event.@Nullable QueryEnd end, List<PlanNode> plans) {}

    /** The ids of the row-count metrics that the query's stages reported. */
    final Set<Long> counted = new HashSet<>();

    private final Event.Plan start;

    /** The newest first. */
    private final Deque<Event.Plan> plans = new ArrayDeque<>();

    private long bytes;

    QueryDraft(Event.Plan start) {
        this.start = start;
    }

    void add(Event.Plan plan) {
        while (bytes > EARLIER_PLAN_BYTES) {
            bytes -= plans.removeLast().json().length;
        }
        plans.addFirst(plan);
        bytes += plan.json().length;
    }

    ParsedQuery parse(PlanParser parser, int place, Event.@Nullable QueryEnd end) throws IOException {
        return new ParsedQuery(place, start.queryId(), parser.start(start), end, plans(parser));
    }

    /** The final plan, and any earlier one that alone has an operator that counted rows. */
    private List<PlanNode> plans(PlanParser parser) throws IOException {
        List<PlanNode> kept = new ArrayList<>();
        for (Event.Plan plan : plans) {
            int unplaced = counted.size();
            if (kept.isEmpty() || unplaced > 0) {
                PlanNode root = parser.plan(plan, counted::remove);
                if (kept.isEmpty() || counted.size() < unplaced) {
                    kept.add(root);
                }
            }
        }
        return List.copyOf(kept);
    }
}
