package dev.gluemeter.spark.eventlog;

import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Query;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.Tasks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Everything that was read of a log, as text to compare. */
final class Dump {
    private Dump() {}

    static List<String> of(SparkApp app) {
        List<String> lines = new ArrayList<>();
        lines.add(List.of(
                        app.version(),
                        app.name(),
                        app.start(),
                        app.end(),
                        new TreeMap<>(app.settings().values()),
                        app.executors(),
                        app.jobs(),
                        app.health())
                .toString());
        for (Stage stage : app.stages()) {
            lines.add(List.of(
                            stage,
                            stage.callSite(),
                            stage.plannedTasks(),
                            stage.submitted(),
                            stage.completed(),
                            stage.outcome(),
                            stage.rdds(),
                            stage.parents())
                    .toString());
            Tasks tasks = stage.tasks();
            IntStream.range(0, tasks.count())
                    .forEach(task -> lines.add(List.of(
                                    tasks.partition(task),
                                    tasks.launch(task),
                                    tasks.outcome(task),
                                    tasks.speculative(task),
                                    tasks.failure(task),
                                    Arrays.stream(TaskMetric.values())
                                            .map(metric -> tasks.get(metric, task))
                                            .toList())
                            .toString()));
        }
        for (Query query : app.queries()) {
            lines.add(Arrays.asList(
                            query.id(),
                            query.rootId(),
                            query.callSite(),
                            query.start(),
                            query.end(),
                            query.outcome(),
                            new TreeMap<>(query.settings().values()),
                            query.jobs())
                    .toString());
            query.plans()
                    .forEach(plan -> plan.nodes()
                            .forEach(node -> lines.add(List.of(
                                            node,
                                            node.text(),
                                            new TreeMap<>(node.metadata()),
                                            node.metricNames().stream()
                                                    .map(name -> name + node.metric(name))
                                                    .toList(),
                                            node.metricByStage(PlanNode.OUTPUT_ROWS),
                                            node.stages())
                                    .toString())));
        }
        return lines;
    }
}
