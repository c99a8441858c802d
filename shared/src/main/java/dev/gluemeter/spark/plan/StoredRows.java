package dev.gluemeter.spark.plan;

import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import java.util.List;

/** A result as it would be kept, in a cache or in files. */
public record StoredRows(long rows, long bytes) {
    /** No log times the filling of a cache. In the lab, a slot encodes about 10 MB a second. */
    private static final long BYTES_A_MILLISECOND = 10_000;

    /** Each row is taken to be as wide as the widest that the result's stages read, shuffled or wrote. */
    public static StoredRows of(long rows, List<Stage> stages) {
        double width = 0;
        for (Stage stage : stages) {
            // A stage that reads a cache counts batches as its records.
            boolean batches = stage.usesCache() && stage.tasks().sum(TaskMetric.INPUT_RECORDS) < rows;
            width = Math.max(width, batches ? 0 : width(stage, TaskMetric.INPUT_BYTES, TaskMetric.INPUT_RECORDS));
            width = Math.max(width, width(stage, TaskMetric.SHUFFLE_READ_BYTES, TaskMetric.SHUFFLE_READ_RECORDS));
            if (stage.tasks().sum(TaskMetric.OUTPUT_RECORDS) == rows) {
                width = Math.max(width, width(stage, TaskMetric.OUTPUT_BYTES, TaskMetric.OUTPUT_RECORDS));
            }
        }
        return new StoredRows(rows, Math.round(rows * width));
    }

    private static double width(Stage stage, TaskMetric bytes, TaskMetric records) {
        long count = stage.tasks().sum(records);
        return count == 0 ? 0 : (double) stage.tasks().sum(bytes) / count;
    }

    /** The task time that it takes to store them. */
    public long storingMillis() {
        return bytes / BYTES_A_MILLISECOND;
    }
}
