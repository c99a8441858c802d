package dev.gluemeter.spark.data;

import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.Tasks;
import java.util.Optional;
import java.util.stream.Stream;

/** The task that fetched most of a JDBC read's rows, over its one connection. */
public record LargestFetch(DataRead read, Stage stage, long rows, long millis) {
    public static Stream<LargestFetch> in(SparkApp app) {
        return Datasets.of(app).reads().stream()
                .filter(read -> read.format() instanceof Jdbc)
                .flatMap(read -> read.stages().stream()
                        .filter(stage -> !stage.reshapesInput())
                        .flatMap(stage -> of(read, stage).stream()));
    }

    /** In a union, the stage's largest task may belong to another source. It then has more rows than this read. */
    private static Optional<LargestFetch> of(DataRead read, Stage stage) {
        Tasks tasks = stage.tasks();
        int task = tasks.largest(TaskMetric.INPUT_RECORDS);
        return task < 0 || tasks.get(TaskMetric.INPUT_RECORDS, task) > read.rowsRead()
                ? Optional.empty()
                : Optional.of(new LargestFetch(
                        read, stage, tasks.get(TaskMetric.INPUT_RECORDS, task), tasks.get(TaskMetric.DURATION, task)));
    }

    public double shareOfStage() {
        return (double) rows / Math.max(1, stage.tasks().sum(TaskMetric.INPUT_RECORDS));
    }
}
