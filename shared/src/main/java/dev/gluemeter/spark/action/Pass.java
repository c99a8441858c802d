package dev.gluemeter.spark.action;

import dev.gluemeter.spark.ApiCall;
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.action.Results.Result;
import dev.gluemeter.spark.plan.PlanPosition;
import dev.gluemeter.spark.plan.PythonWork;
import dev.gluemeter.spark.plan.StageShape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One time that an action computed a result.
 *
 * @param work such as {@code join} or {@code read}
 * @param earlier the stages that do nothing else
 * @param last the stage that finishes the result, and goes on to the action's own work on it
 * @param costly whether that stage parses rows or calls slow functions on them
 * @param ofRdd whether the result is an RDD or a DynamicFrame, which no plan describes
 */
public record Pass(
        Action action, String work, List<Stage> earlier, Stage last, long rows, boolean costly, boolean ofRdd) {
    static final String READ = "read";

    /** A task hands back a few kilobytes of its own figures, whatever its result. */
    private static final long EMPTY_RESULT_BYTES = 50_000;

    private record AlikePasses(List<List<Pass>> byResult) {}

    /** Each list holds the passes that computed one result. */
    public static List<List<Pass>> alike(SparkApp app) {
        return app.views()
                .of(
                        AlikePasses.class,
                        () -> new AlikePasses(Stream.concat(inPlans(app), overRdds(app).stream())
                                .toList()))
                .byResult;
    }

    /** @param measured the operator whose metrics show the result's stages */
    private record Computed(Result result, long rows, PlanNode measured, List<Stage> earlier, boolean servesPruning) {
        static Computed of(Result result) {
            PlanNode measured = Pass.measured(result.position());
            Set<Stage> earlier = new LinkedHashSet<>();
            addStages(result.position().node(), earlier);
            measured.stages().forEach(earlier::remove);
            return new Computed(
                    result,
                    result.position().node().rowsHandedOn(),
                    measured,
                    List.copyOf(earlier),
                    Pass.servesPruning(result.position()));
        }
    }

    /** Results are measured plan by plan before they are grouped, so that each plan is fetched from memory once. */
    private static Stream<List<Pass>> inPlans(SparkApp app) {
        return Results.repeated(app)
                .map(Computed::of)
                .collect(Collectors.groupingBy(
                        computed -> computed.result.hash(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(alike -> passes(alike, Actions.of(app)));
    }

    private static List<Pass> passes(List<Computed> alike, Actions actions) {
        long most = alike.stream().mapToLong(Computed::rows).max().orElse(0);
        Set<Long> seen = new HashSet<>();
        List<Pass> passes = new ArrayList<>();
        for (Computed each : alike) {
            Result result = each.result;
            List<Stage> ran = each.measured.stages();
            if (ran.isEmpty() || !seen.add(each.measured.identity().orElseThrow()) || each.servesPruning) {
                continue;
            }
            Stage last = ran.get(ran.size() - 1);
            // A read counts only the rows that pass its filters, and a limit such as show()'s cuts the last stage.
            if (each.rows == most
                    || (result.position().underLimit()
                            ? !each.earlier.isEmpty()
                            : result.work().equals(READ))) {
                passes.add(new Pass(actions.of(last), result.work(), each.earlier, last, most, result.costly(), false));
            }
        }
        return passes;
    }

    /** The nearest operator whose metrics show its stage: one beneath it or, if no row got that far, the generated code above. */
    private static PlanNode measured(PlanPosition position) {
        PlanNode node = position.node();
        while (node.stages().isEmpty() && !node.children().isEmpty()) {
            node = node.children().get(0);
        }
        return !node.stages().isEmpty()
                ? node
                : position.above()
                        .map(PlanPosition::node)
                        .takeWhile(above -> !above.name().endsWith("Exchange"))
                        .filter(above -> !above.stages().isEmpty())
                        .findFirst()
                        .orElse(node);
    }

    /** An exchange's stages are left out, since they include its other readers. So are those that filled a cache. */
    private static void addStages(PlanNode node, Set<Stage> stages) {
        if (!node.name().endsWith("Exchange")) {
            for (int at = 0; at < node.stages().size(); at++) {
                stages.add(node.stages().get(at));
            }
        }
        if (!node.name().equals("InMemoryTableScan")) {
            for (PlanNode child : node.children()) {
                addStages(child, stages);
            }
        }
    }

    /** Whether Spark itself added this branch, to narrow a scan or a join. */
    private static boolean servesPruning(PlanPosition position) {
        return position.isUnder(
                node -> (node.name().endsWith("Aggregate") && node.text().contains("bloom_filter_agg("))
                        || node.name().equals("GenerateBloomFilter")
                        || (node.name().startsWith("Subquery") && node.text().contains("dynamicpruning")),
                node -> false);
    }

    /** An RDD or a DynamicFrame keeps its id, so stages that start from the same one and read as much repeat its work. */
    private static Collection<List<Pass>> overRdds(SparkApp app) {
        Map<List<Long>, List<Stage>> bySource = new LinkedHashMap<>();
        for (Stage stage : app.stages()) {
            long rows = PythonWork.rowsInto(stage);
            long bytes = stage.tasks().sum(TaskMetric.INPUT_BYTES);
            if (rows > 0 && !stage.rdds().isEmpty() && !stage.usesCache() && !samplesForSort(stage)) {
                long source = StageShape.firstRdd(stage);
                // A call such as toLocalIterator() runs a stage for each partition in turn.
                long partition = stage.plannedTasks() == 1 ? stage.tasks().partition(0) : -1;
                bySource.computeIfAbsent(List.of(source, rows, bytes, partition), key -> new ArrayList<>(1))
                        .add(stage);
            }
        }
        return bySource.values().stream()
                .filter(stages -> stages.size() > 1)
                .map(stages -> stages.stream().map(stage -> overRdd(stage, app)).toList())
                .toList();
    }

    private static Pass overRdd(Stage stage, SparkApp app) {
        boolean reads = stage.tasks().sum(TaskMetric.INPUT_RECORDS) > 0;
        return new Pass(
                Actions.of(app).of(stage),
                reads ? READ : "transformation",
                List.of(),
                stage,
                PythonWork.rowsInto(stage),
                reads || StageShape.runsPython(stage),
                true);
    }

    /** Spark runs a sort's input once beforehand, to choose the ranges. */
    private static boolean samplesForSort(Stage stage) {
        return stage.tasks().sum(TaskMetric.SHUFFLE_WRITE_RECORDS) == 0
                && (stage.call() == ApiCall.SORT || stage.rdds().get(0).scope().equals("Exchange"));
    }

    public List<Stage> stages() {
        List<Stage> stages = new ArrayList<>(earlier);
        stages.add(last);
        return stages;
    }

    public long millis() {
        return TaskTotals.millis(earlier) + lastMillis();
    }

    long lastMillis() {
        return last.tasks().sum(TaskMetric.DURATION);
    }

    /** Whether it boils a frame down to one row in a plan that is not logged, as before {@code fromDF}. That may be a max(). */
    boolean unseenTotal() {
        return ofRdd
                && action.main().queries().isEmpty()
                && checks()
                && last.rdds().get(0).scope().equals("Exchange");
    }

    /** Whether it is a frame that only reads Parquet or ORC, which is as quick as filling a cache. */
    boolean ofColumnarFrame() {
        return ofRdd
                && !StageShape.runsPython(last)
                && last.hasRdd(rdd -> rdd.scope().matches("Scan (parquet|orc)\\b.*"));
    }

    /** Whether a MERGE or a connector may compute it again for its own ends, which the script cannot change. */
    boolean inFormatsHands() {
        return action.changesRows || (ofRdd && action.savesThroughConnector);
    }

    boolean succeeded() {
        return last.outcome() == Outcome.SUCCEEDED && last.attempt() == 0;
    }

    /** Whether the last stage also stores the rows somewhere. Not every writer counts its output. */
    boolean writes() {
        return last.tasks().sum(TaskMetric.SHUFFLE_WRITE_RECORDS) == 0
                && (last.tasks().sum(TaskMetric.OUTPUT_RECORDS) > 0
                        || !action.writes().isEmpty()
                        || last.call() == ApiCall.FOR_EACH);
    }

    /** Whether the action only counts, checks or shows the result, so that each task hands on next to nothing. */
    public boolean checks() {
        return action.writes().isEmpty()
                && !writes()
                && last.tasks().sum(TaskMetric.SHUFFLE_WRITE_RECORDS)
                        <= last.tasks().count()
                && last.tasks().max(TaskMetric.RESULT_BYTES) <= EMPTY_RESULT_BYTES;
    }
}
