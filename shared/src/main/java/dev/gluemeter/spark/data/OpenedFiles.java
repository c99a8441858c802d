package dev.gluemeter.spark.data;

import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import java.util.Optional;

/**
 * The files that a read really opened.
 *
 * @param folders 0 where the log does not count them
 */
public record OpenedFiles(DataRead read, long files, long bytes, long folders) {
    /** Empty where the log does not show them. */
    public static Optional<OpenedFiles> by(DataRead read) {
        FileCounts counts = read.counts();
        if (counts.files().isEmpty()) {
            return byTasks(read);
        }
        // A runtime filter leaves files unopened, which the count of splits shows. So does a limit, which nothing
        // shows.
        long given = counts.files().getAsLong();
        long opened = Math.min(given, counts.splits().orElse(given));
        long bytes = counts.bytes().isPresent()
                ? Math.round((double) counts.bytes().getAsLong() * opened / Math.max(1, given))
                : read.bytesRead();
        return read.scan()
                .filter(scan -> !scan.position().underLimit())
                .map(scan ->
                        new OpenedFiles(read, opened, bytes, counts.partitions().orElse(0)));
    }

    /** Hadoop's readers make a task of each file. They cut up a single file only at the script's request. */
    private static Optional<OpenedFiles> byTasks(DataRead read) {
        Stage stage = read.stages().get(0);
        boolean hadoopReader =
                read instanceof RddRead ? read.source().fileType().isEmpty() : read.format() instanceof HiveTable;
        boolean oneFile = read.source().locations().size() == 1
                && read.source().locations().get(0).matches("[^*]*\\.\\w{1,8}");
        long bytes = stage.tasks().sum(TaskMetric.INPUT_BYTES);
        return hadoopReader && !oneFile && bytes > 0 && !stage.reshapesInput()
                ? Optional.of(new OpenedFiles(read, stage.plannedTasks(), bytes, 0))
                : Optional.empty();
    }
}
