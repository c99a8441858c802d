package dev.gluemeter.spark.action;

import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Query;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.data.DataRead;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.data.Scan;
import dev.gluemeter.spark.plan.DatasetName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Actions of one shape that ran one after another, each on values of its own. A loop whose body has two actions is two of
 * these.
 *
 * @param passes in order
 */
public record Loop(List<Action> passes) {
    private static final int FEWEST_PASSES = 8;

    /** Actions that lie further apart than this are taken for steps of a long script that only look alike. */
    private static final int LONGEST_BODY = 6;

    /** After a longer wait, the time goes on the script's own code or on a person typing, and not on the queries. */
    private static final long LONGEST_WAIT_MILLIS = 5_000;

    private record FoundLoops(List<Loop> all) {}

    /** Those whose passes could also run together, as far as the log shows. */
    public static List<Loop> in(SparkApp app) {
        return app.views().of(FoundLoops.class, () -> new FoundLoops(find(app))).all;
    }

    private static List<Loop> find(SparkApp app) {
        List<Action> actions = Actions.of(app).all();
        List<List<Integer>> runs = new ArrayList<>();
        Map<List<Object>, List<Integer>> open = new HashMap<>();
        Map<String, String> firstWords = new HashMap<>();
        long busyUntil = Long.MIN_VALUE;
        for (int at = 0; at < actions.size(); at++) {
            Action action = actions.get(at);
            if (action.main().start() < busyUntil || action.start() > busyUntil + LONGEST_WAIT_MILLIS) {
                open = new HashMap<>();
            }
            busyUntil = Math.max(busyUntil, action.main().end());
            if (writes(action) || readsInAQuery(action)) {
                List<Object> shape = shape(action, firstWords);
                List<Integer> run = open.get(shape);
                if (run == null || at - run.get(run.size() - 1) > LONGEST_BODY) {
                    run = new ArrayList<>();
                    open.put(shape, run);
                    runs.add(run);
                }
                run.add(at);
            }
        }
        return runs.stream()
                .filter(run -> run.size() >= FEWEST_PASSES)
                .flatMap(run -> Stream.of(
                                new Loop(run.stream().map(actions::get).toList()))
                        .filter(loop -> !loop.readsFrom(actions.subList(run.get(0), run.get(run.size() - 1)))))
                .filter(loop -> loop.writes() || loop.varies(Datasets.of(app)))
                .toList();
    }

    private static boolean writes(Action action) {
        return !action.main().stages().isEmpty()
                && (!action.writes().isEmpty()
                        || TaskTotals.sum(action.main().stages(), TaskMetric.OUTPUT_RECORDS) > 0);
    }

    /** An algorithm that iterates, and so must wait for each pass, works on a cache or on RDDs. */
    private static boolean readsInAQuery(Action action) {
        return !action.main().queries().isEmpty() && !action.reads().isEmpty();
    }

    /** An operator's first word, since a scan's name goes on to give its table. */
    private static List<Object> shape(Action action, Map<String, String> firstWords) {
        List<Object> shape = new ArrayList<>(List.of(action.main().call(), action.callSite()));
        for (Query query : action.main().queries()) {
            for (PlanNode node : query.plans().get(0).nodes()) {
                shape.add(firstWords.computeIfAbsent(node.name(), name -> name.split(" ", 2)[0]));
            }
        }
        return shape;
    }

    /** Whether a pass reads what one of these actions wrote. A MERGE's reading of its own target does not count. */
    private boolean readsFrom(List<Action> actions) {
        Set<DatasetName> sources = sources();
        return actions.stream()
                .flatMap(action -> action.writes().stream())
                .flatMap(write -> write.name().stream())
                .anyMatch(sources::contains);
    }

    /** Whether most passes differ in a value or a table. One query that is run again and again is no loop over anything. */
    private boolean varies(Datasets datasets) {
        Map<Scan, Integer> ofScans = new HashMap<>();
        Set<Integer> different = new HashSet<>();
        for (Action pass : passes) {
            different.add(pass.main()
                    .operators()
                    .mapToInt(node -> {
                        Scan scan = datasets.scanAt(node);
                        return scan == null
                                ? hashWithoutIds(node)
                                : ofScans.computeIfAbsent(scan.firstAlike(), first -> hashWithoutIds(first.node()));
                    })
                    .reduce(1, (hash, next) -> 31 * hash + next));
            if (2 * different.size() > passes.size()) {
                return true;
            }
        }
        return false;
    }

    /** Leaves out what Spark numbers anew in each plan: {@code amount#12}, {@code plan_id=7} and {@code Catalog@5f3c}. */
    private static int hashWithoutIds(PlanNode node) {
        String text = node.metadata().isEmpty() ? node.text() : node.text() + node.metadata();
        int hash = 0;
        boolean inId = false;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (!inId || !HexFormat.isHexDigit(next)) {
                hash = 31 * hash + next;
                inId = next == '#'
                        || next == '@'
                        || (next == '=' && text.startsWith("plan_id", at - "plan_id".length()));
            }
        }
        return hash;
    }

    public boolean writes() {
        return writes(passes.get(0));
    }

    /** The tables and folders that it reads, without the target of a MERGE. */
    public Set<DatasetName> sources() {
        Set<DatasetName> sources = new HashSet<>();
        for (Action pass : passes) {
            for (DataRead read : pass.reads()) {
                if (!sources.contains(read.name())
                        && pass.writes().stream()
                                .noneMatch(write ->
                                        write.rowLevel() && write.name().equals(Optional.of(read.name())))) {
                    sources.add(read.name());
                }
            }
        }
        return sources;
    }

    /** Whether every pass is known to read the same tables, as a loop over days does. */
    public boolean sameSources() {
        List<Set<DatasetName>> read = passes.stream()
                .map(pass -> pass.reads().stream().map(DataRead::name).collect(Collectors.toSet()))
                .toList();
        return read.stream().allMatch(read.get(0)::equals)
                && passes.get(0).reads().stream().allMatch(DataRead::named);
    }

    /** The tables and folders that it writes, where the log names them. */
    public Set<DatasetName> targets() {
        return passes.stream()
                .flatMap(pass -> pass.writes().stream())
                .flatMap(write -> write.name().stream())
                .collect(Collectors.toSet());
    }

    /** How long its passes ran, without the waits between them. */
    public long millis() {
        long millis = 0;
        for (Action pass : passes) {
            for (Burst burst : pass.bursts()) {
                millis += burst.end() - burst.start();
            }
        }
        return millis;
    }

    public long taskMillis() {
        return passes.stream()
                .mapToLong(pass -> TaskTotals.millis(pass.stages()))
                .sum();
    }
}
