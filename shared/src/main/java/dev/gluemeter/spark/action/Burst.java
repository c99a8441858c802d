package dev.gluemeter.spark.action;

import dev.gluemeter.spark.ApiCall;
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Query;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.SparkJob;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.plan.Shuffle;
import dev.gluemeter.spark.plan.StageShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** An unbroken time in which Spark worked on one request: a query with those that it started, or a job outside any query. */
public record Burst(long start, long end, List<Query> queries, List<SparkJob> jobs, List<Stage> stages) {
    /** In order of start. */
    static List<Burst> in(SparkApp app) {
        Map<Long, List<Query>> families = families(app);
        List<Burst> bursts = new ArrayList<>();
        Set<Long> queryIds = new HashSet<>();
        Set<Stage> placed = new HashSet<>();
        for (List<Query> family : families.values()) {
            List<SparkJob> jobs = family.size() == 1
                    ? family.get(0).jobs()
                    : family.stream().flatMap(query -> query.jobs().stream()).toList();
            family.forEach(query -> queryIds.add(query.id()));
            bursts.add(of(family, jobs, placed));
        }
        app.jobs().stream()
                .filter(job -> !queryIds.contains(job.queryId()))
                .forEach(job -> bursts.add(of(List.of(), List.of(job), placed)));
        app.stages().stream()
                .filter(stage -> !placed.contains(stage))
                .forEach(stage -> bursts.add(
                        new Burst(stage.submitted(), stage.completed(), List.of(), List.of(), List.of(stage))));
        bursts.sort(Comparator.comparingLong(Burst::start));
        return bursts;
    }

    /**
     * Groups queries by the one that started them. Spark logs that from 3.4 on. Before, a query is taken to belong to a
     * command without jobs of its own that was running around it, as an insert does to its {@code CREATE TABLE AS}.
     */
    private static Map<Long, List<Query>> families(SparkApp app) {
        Map<Long, List<Query>> families = new LinkedHashMap<>();
        Query command = null;
        for (Query query : app.queries()) {
            if (command != null
                    && query.end() <= command.end()
                    && !app.version().atLeast(3, 4)) {
                families.computeIfAbsent(command.id(), id -> new ArrayList<>()).add(query);
                continue;
            }
            command = query.jobs().isEmpty() || query.plans().get(0).children().isEmpty() ? query : null;
            List<Query> family = families.computeIfAbsent(query.rootId(), id -> new ArrayList<>(1));
            family.add(query.id() == query.rootId() ? 0 : family.size(), query);
        }
        return families;
    }

    private static Burst of(List<Query> queries, List<SparkJob> jobs, Set<Stage> placed) {
        long start = Long.MAX_VALUE;
        long end = Long.MIN_VALUE;
        for (Query query : queries) {
            start = Math.min(start, query.start());
            // A query whose end was lost is taken to end with its last job, and not to run on under all the later ones.
            end = Math.max(end, query.outcome() == Outcome.UNFINISHED && !jobs.isEmpty() ? query.start() : query.end());
        }
        List<Stage> stages = new ArrayList<>();
        for (SparkJob job : jobs) {
            for (Stage stage : job.stages()) {
                if (placed.add(stage)) {
                    stages.add(stage);
                }
            }
            start = Math.min(start, job.start());
            end = Math.max(end, job.end());
        }
        return new Burst(start, end, queries, jobs, List.copyOf(stages));
    }

    /** What the script called. A query's broadcasts and subqueries run on other threads, which do not say. */
    public ApiCall call() {
        ApiCall last = ApiCall.OTHER;
        for (Stage stage : stages) {
            last = stage.call() == ApiCall.OTHER ? last : stage.call();
        }
        return last;
    }

    /** Those of its queries' final plans. */
    Stream<PlanNode> operators() {
        return queries.stream().flatMap(query -> query.plans().get(0).nodes().stream());
    }

    /**
     * Whether the script gave the number of the shuffle's partitions that this stage reads. The log ties no shuffle to the
     * stage before Spark 3, or where a cache stands between them. One of as many partitions is then taken for it.
     */
    boolean givesCountOf(Stage stage, List<Shuffle> read) {
        return read.isEmpty()
                ? StageShape.has(stage, "ShuffledRowRDD")
                        && operators().anyMatch(node -> Shuffle.givesCount(node, stage.plannedTasks()))
                : read.stream().anyMatch(Shuffle::countGiven);
    }
}
