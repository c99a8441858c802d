package dev.gluemeter.rules.compute;

import dev.gluemeter.spark.ByteSetting;
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.SparkSettings;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.Tasks;
import dev.gluemeter.text.Median;
import java.util.Arrays;
import java.util.Optional;

/**
 * A task that was given far more of a shuffle than its peers, and kept its stage waiting for it.
 *
 * @param usualRows the median of the other tasks that got any
 */
public record HotTask(Stage stage, long rows, long bytes, long millis, long usualRows, long usualMillis) {
    private static final int DATA_RATIO = 3;
    private static final int TIME_RATIO = 2;
    private static final long MIN_BYTES = 100_000;
    /** Adaptive execution makes no partition under 1 MB if it can help it. */
    private static final long SMALLEST_TARGET_BYTES = 2 << 20;

    static Optional<HotTask> in(Stage stage, SparkSettings settings) {
        Tasks tasks = stage.tasks();
        if (stage.plannedTasks() < 2 || tasks.max(TaskMetric.SHUFFLE_READ_BYTES) < MIN_BYTES) {
            return Optional.empty();
        }
        // PySpark's RDDs shuffle batches, and rows can differ in size, so either measure may show it.
        return by(TaskMetric.SHUFFLE_READ_RECORDS, stage)
                .or(() -> by(TaskMetric.SHUFFLE_READ_BYTES, stage))
                .filter(hot -> hot.millis >= TIME_RATIO * hot.usualMillis && !hot.besideARemainder(settings));
    }

    private static Optional<HotTask> by(TaskMetric data, Stage stage) {
        Tasks tasks = stage.tasks();
        int hot = tasks.largest(data);
        if (hot < 0 || tasks.with(Outcome.SUCCEEDED).count() < 2) {
            return Optional.empty();
        }
        // The other side of a union reads files, and so is no peer.
        int[] peers = tasks.with(Outcome.SUCCEEDED)
                .filter(task -> task != hot && tasks.get(TaskMetric.SHUFFLE_READ_RECORDS, task) > 0)
                .toArray();
        if (tasks.get(data, hot) < DATA_RATIO * median(tasks, peers, data)
                || (peers.length == 0 && tasks.max(TaskMetric.INPUT_RECORDS) > 0)) {
            return Optional.empty();
        }
        return Optional.of(new HotTask(
                stage,
                tasks.get(TaskMetric.SHUFFLE_READ_RECORDS, hot),
                tasks.get(TaskMetric.SHUFFLE_READ_BYTES, hot),
                tasks.get(TaskMetric.DURATION, hot),
                median(tasks, peers, TaskMetric.SHUFFLE_READ_RECORDS),
                median(tasks, peers, TaskMetric.DURATION)));
    }

    /** Adaptive execution fills one task to its target size and leaves the rest to a second, whatever the keys. */
    private boolean besideARemainder(SparkSettings settings) {
        long target = settings.flag("spark.sql.adaptive.coalescePartitions.parallelismFirst")
                        .orElse(true)
                ? SMALLEST_TARGET_BYTES
                : ByteSetting.of(settings, "spark.sql.adaptive.advisoryPartitionSizeInBytes", 64L << 20);
        return stage.plannedTasks() == 2 && bytes <= target;
    }

    private static long median(Tasks tasks, int[] among, TaskMetric metric) {
        return Math.round(Median.of(Arrays.stream(among).mapToDouble(task -> tasks.get(metric, task))));
    }
}
