package dev.gluemeter.spark.eventlog;

import dev.gluemeter.spark.Accumulators;
import dev.gluemeter.spark.CallSite;
import dev.gluemeter.spark.MetricSet;
import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.SparkSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a query's start or new plan. */
final class PlanParser {
    /** What a query's start says beside its plan. */
    record Start(@Nullable Long rootId, @Nullable CallSite callSite, long time, Map<String, String> changes) {}

    private static final Pattern WRITING_COMMAND =
            Pattern.compile("Execute (SaveInto|MergeInto|Update|Delete|DeltaDynamic)");
    private static final int LONGEST_SHARED_TEXT = 80;
    private static final int MOST_CALL_SITES = 100;
    private static final int LONGEST_ARGUMENTS = 8_000;

    private final Map<String, Optional<CallSite>> callSites = new HashMap<>();
    private final Interner names;
    private final Accumulators accumulators;
    private final Shortcuts shortcuts;
    private final UnaryOperator<String> sharing = this::shared;

    /** The names of an operator's metrics, with their ids as the figures. */
    private final Recurring<List<String>> metrics;

    /** The latest set with these names, which are compared by identity. */
    private final IdentityHashMap<List<String>, MetricSet> metricSets = new IdentityHashMap<>();

    PlanParser(Interner names, Accumulators accumulators, Shortcuts shortcuts) {
        this.shortcuts = shortcuts;
        this.names = names;
        this.accumulators = accumulators;
        metrics = new Recurring<>(0, this::metricNames, shortcuts);
    }

    Start start(Event.Plan event) throws IOException {
        return Omission.PLAN_OF_QUERY.read(new Line(event.json()), line -> line.read(this::start), shortcuts);
    }

    private Start start(JsonCursor in) throws IOException {
        Long rootId = null;
        CallSite callSite = null;
        long time = 0;
        Map<String, String> changes = Map.of();
        for (String key = in.firstKey(); key != null; key = in.nextKey()) {
            switch (key) {
                case "rootExecutionId" -> rootId = in.text().isEmpty() ? null : Long.valueOf(in.number());
                case "description" -> callSite = callSite(in.text());
                case "time" -> time = in.time();
                case "modifiedConfigs" -> changes = names.shared(in.strings(SparkSettings::allows));
                default -> {}
            }
        }
        return new Start(rootId, callSite, time, changes);
    }

    private @Nullable CallSite callSite(String description) {
        if (callSites.size() == MOST_CALL_SITES) {
            callSites.clear();
        }
        return callSites.computeIfAbsent(description, CallSite::parse).orElse(null);
    }

    /** Parses the tree of operators, and passes the id of each one's row-count metric to {@code rowCountIds}. */
    PlanNode plan(Event.Plan event, Consumer<Long> rowCountIds) throws IOException {
        try (JsonCursor in = new Line(event.json()).open()) {
            for (String key = in.firstKey(); key != null; key = in.nextKey()) {
                if (key.equals("sparkPlanInfo")) {
                    return node(in, rowCountIds, event);
                }
            }
        }
        throw new IOException("No plan");
    }

    /** Only the description of the whole plan shows a command's arguments. */
    private static Map<String, String> arguments(Event.Plan event) throws IOException {
        try (JsonCursor in = new Line(event.json()).open()) {
            for (String key = in.firstKey(); key != null; key = in.nextKey()) {
                if (key.equals("physicalPlanDescription")) {
                    String plan = in.text();
                    return Map.of(PlanNode.ARGUMENTS, plan.substring(0, Math.min(plan.length(), LONGEST_ARGUMENTS)));
                }
            }
        }
        return Map.of();
    }

    private PlanNode node(JsonCursor in, Consumer<Long> rowCountIds, Event.Plan event) throws IOException {
        String name = "";
        String text = "";
        Map<String, String> metadata = Map.of();
        List<PlanNode> children = new ArrayList<>();
        List<String> metricNames = List.of();
        long[] metricIds = {};
        for (String key = in.firstKey(); key != null; key = in.nextKey()) {
            switch (key) {
                case "nodeName" -> name = in.text().strip();
                case "simpleString" -> text = in.text();
                case "metadata" -> metadata = in.strings(any -> true, sharing);
                case "children" -> {
                    for (boolean more = in.firstItem(); more; more = in.nextItem()) {
                        children.add(node(in, rowCountIds, event));
                    }
                }
                case "metrics" -> {
                    metricNames = metrics.read(in);
                    metricIds = metrics.figures(metricNames.size());
                }
                default -> {}
            }
        }
        int rows = metricNames.indexOf(PlanNode.OUTPUT_ROWS);
        if (rows >= 0) {
            rowCountIds.accept(metricIds[rows]);
        }
        long firstId = Long.MAX_VALUE;
        for (long id : metricIds) {
            firstId = Math.min(firstId, id);
        }
        return new PlanNode(
                names.shared(name),
                shared(text),
                name.startsWith("Execute ") && WRITING_COMMAND.matcher(name).lookingAt() ? arguments(event) : metadata,
                children,
                metricSet(metricNames, metricIds, firstId),
                firstId);
    }

    /** Text that is long, or has the id of a column, is seldom seen twice. */
    private String shared(String text) {
        return text.length() < LONGEST_SHARED_TEXT && text.indexOf('#') < 0 ? names.shared(text) : text;
    }

    private MetricSet metricSet(List<String> metricNames, long[] ids, long firstId) {
        for (int at = 0; at < ids.length; at++) {
            ids[at] -= firstId;
        }
        MetricSet set = metricSets.get(metricNames);
        if (set == null || !set.isNumbered(ids)) {
            set = new MetricSet(metricNames, ids, accumulators);
            metricSets.put(metricNames, set);
        }
        return set;
    }

    private List<String> metricNames(JsonCursor in, ReadValues ids) throws IOException {
        List<String> found = new ArrayList<>();
        for (boolean more = in.firstItem(); more; more = in.nextItem()) {
            String name = "";
            for (String key = in.firstKey(); key != null; key = in.nextKey()) {
                if (key.equals("name")) {
                    name = ids.text(in);
                } else if (key.equals("accumulatorId")) {
                    ids.add(found.size(), in);
                }
            }
            ids.require(found.size());
            found.add(name);
        }
        return names.shared(List.copyOf(found));
    }
}
