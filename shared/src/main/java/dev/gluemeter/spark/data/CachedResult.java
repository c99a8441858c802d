package dev.gluemeter.spark.data;

import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.plan.Operators;
import dev.gluemeter.spark.plan.PlanPosition;
import dev.gluemeter.spark.plan.StageShape;
import dev.gluemeter.spark.plan.StoredRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * A DataFrame that the script cached.
 *
 * @param readers the operators that read it, in order of query
 * @param fill the stage that built it. Before Spark 3.5, that stage goes on to its first use.
 * @param reads how often it was read, also by way of an RDD or a DynamicFrame
 * @param scans what went into it
 */
public record CachedResult(List<PlanNode> readers, Stage fill, int reads, List<Scan> scans) {
    public static Stream<CachedResult> in(SparkApp app) {
        Map<Long, List<PlanPosition>> byContents = new LinkedHashMap<>();
        Set<Long> seen = new HashSet<>();
        for (PlanPosition at : Operators.of(app).named("InMemoryTableScan"::equals)) {
            if (at.node().identity().stream().allMatch(seen::add)) {
                contents(at.node())
                        .ifPresent(top -> byContents
                                .computeIfAbsent(top.identity().orElseThrow(), id -> new ArrayList<>())
                                .add(at));
            }
        }
        Map<Integer, Integer> stagesByRdd = new HashMap<>();
        if (!byContents.isEmpty()) {
            app.stages()
                    .forEach(stage ->
                            StageShape.caches(stage).forEach(cache -> stagesByRdd.merge(cache, 1, Integer::sum)));
        }
        Map<Stage, Integer> known = new HashMap<>(); // One stage can fill the caches of a whole union.
        ToIntFunction<Stage> users = fill -> known.computeIfAbsent(fill, first -> mostUsers(fill, stagesByRdd));
        return byContents.values().stream().flatMap(readers -> of(readers, users, app).stream());
    }

    /** How many stages use the most used of this stage's caches. */
    private static int mostUsers(Stage fill, Map<Integer, Integer> stagesByRdd) {
        return fill.rdds().stream()
                .mapToInt(rdd -> stagesByRdd.getOrDefault(rdd.id(), 0))
                .max()
                .orElseThrow();
    }

    private static Optional<CachedResult> of(List<PlanPosition> readers, ToIntFunction<Stage> users, SparkApp app) {
        return contents(readers.get(0).node()).orElseThrow().stages().stream()
                .filter(Stage::usesCache)
                .findFirst()
                .map(fill -> new CachedResult(
                        readers.stream().map(PlanPosition::node).toList(),
                        fill,
                        Math.max(readers.size(), users.applyAsInt(fill) - (onlyFills(fill) ? 1 : 0)),
                        Datasets.of(app).scansUnder(readers.get(0)).toList()));
    }

    /** The topmost operator of the cached plan that has metrics. */
    private static Optional<PlanNode> contents(PlanNode reader) {
        PlanNode node = reader;
        while (!node.children().isEmpty()) {
            node = node.children().get(0);
            if (!node.stages().isEmpty()) {
                return Optional.of(node);
            }
        }
        return Optional.empty();
    }

    private static boolean onlyFills(Stage stage) {
        return stage.rdds().get(0).cached();
    }

    public StoredRows size() {
        return StoredRows.of(readers.get(0).children().get(0).rowsHandedOn(), List.of(fill));
    }

    public Optional<Scan> largestScan() {
        return scans.stream().max(Comparator.comparingLong(Scan::rowsRead));
    }

    /** The scan, if the cache is no more than a copy of most of the rows of some columnar files. */
    private Optional<Scan> copied() {
        boolean computesNothing = readers.get(0).children().get(0).nodes().stream()
                .allMatch(node -> node.isScan()
                        || node.name().matches("WholeStageCodegen.*|ColumnarToRow|InputAdapter|AdaptiveSparkPlan")
                        || (node.name().equals("Project") && !node.text().contains("("))
                        || (node.isFilter() && !node.text().matches(".*\\b(?!isnotnull)\\w+\\(.*")));
        return largestScan()
                .filter(scan ->
                        computesNothing && !scan.readingMillis().isEmpty() && 2 * size().rows() >= scan.rowsRead());
    }

    /**
     * The task time that the run would have saved without it. A copy of columnar files costs all but the time to scan
     * them, and saves each later read a scan of its own columns. Any other cache pays as soon as it is read twice.
     */
    public long wastedMillis() {
        long filling = fill.tasks().sum(TaskMetric.DURATION);
        long estimate = Math.min(size().storingMillis(), filling / 2);
        return copied().map(scan -> {
                    long scanning = scan.readingMillis().getOrDefault(fill, 0L);
                    double scansNeeded = reads
                            - readers.size()
                            + readers.stream()
                                    .mapToDouble(reader -> columnShare(reader, scan))
                                    .sum();
                    return (onlyFills(fill) ? filling : estimate + scanning) - Math.round(scansNeeded * scanning);
                })
                .orElse(reads == 1 ? estimate : 0);
    }

    private static double columnShare(PlanNode reader, Scan scan) {
        String text = reader.text();
        long columns = text.substring(0, text.indexOf(']') + 1)
                .chars()
                .filter(next -> next == '#')
                .count();
        return Math.min(
                1, (double) Math.max(1, columns) / Math.max(1, scan.columns().size()));
    }
}
