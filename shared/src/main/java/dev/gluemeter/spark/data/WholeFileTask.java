package dev.gluemeter.spark.data;

import dev.gluemeter.spark.ByteSetting;
import dev.gluemeter.spark.Executor;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.SparkSettings;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.Tasks;
import dev.gluemeter.spark.table.Listings;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A stage that waited for one task to read a file from end to end.
 *
 * @param bytes what that task read
 * @param millis how long it took
 */
public record WholeFileTask(DataRead read, Stage stage, long bytes, long millis) {
    private static final Set<String> TEXT_FORMATS = Set.of("csv", "json", "text", "xml", "hive", "");
    private static final Pattern COMPRESSED = Pattern.compile("(?i).*\\.(gz|gzip|zst|zstd|snappy|lz4|deflate|zip)");
    private static final long MIB = 1 << 20;
    /** A reader runs a little past its split, to the end of a line or a compressed block. */
    private static final double OVERRUN = 1.25;

    /** A shorter task may only have been slow to start. */
    private static final long SLOW_MILLIS = 2_000;

    /** Empty unless the stage's largest task read more of a text file than Spark would have given it, had it been able to split it. */
    public static Optional<WholeFileTask> in(DataRead read, Stage stage, SparkApp app) {
        if (read.format().pruning() != TableFormat.Pruning.BY_DIRECTORY
                || !TEXT_FORMATS.contains(read.source().fileType())
                || stage.reshapesInput()) {
            return Optional.empty();
        }
        Tasks tasks = stage.tasks();
        int task = tasks.largest(TaskMetric.INPUT_BYTES);
        long bytes = task < 0 ? 0 : tasks.get(TaskMetric.INPUT_BYTES, task);
        if (bytes < MIB) {
            return Optional.empty();
        }
        return Optional.of(new WholeFileTask(read, stage, bytes, tasks.get(TaskMetric.DURATION, task)))
                .filter(found -> found.exceedsASplit(app) || found.isSlowSmallFile());
    }

    /** Whether no file of this size would have been one task's, unless it cannot be split. */
    public boolean exceedsASplit(SparkApp app) {
        return tooLargeForASplit(read, stage, bytes, app);
    }

    /** No plan tells how large a frame's files are. A task that read a whole number of Hadoop's blocks read a split. */
    private boolean isSlowSmallFile() {
        long block = 32 * MIB;
        return read instanceof RddRead
                && !read.named()
                && bytes >= 8 * MIB
                && millis >= SLOW_MILLIS
                && (bytes + MIB) % block > 2 * MIB;
    }

    /** The listed file whose size is that of what the task read. Its name is for telling its kind, and not for showing. */
    public Optional<String> fileAmong(List<Listings.StoredFile> listed) {
        return listed.stream()
                .filter(file -> Math.abs(file.bytes() - bytes) <= bytes / 20)
                .min(Comparator.comparingLong(file -> Math.abs(file.bytes() - bytes)))
                .map(Listings.StoredFile::location);
    }

    /** Whether the listing is whole and has no file nearly as large, so that the task must have read several. */
    public boolean readAGroupOf(List<Listings.StoredFile> listed) {
        return listed.size() < Listings.MOST_FILES
                && listed.stream().mapToLong(Listings.StoredFile::bytes).sum() >= bytes
                && listed.stream().allMatch(file -> file.bytes() < bytes / 2);
    }

    public static boolean compressed(String location) {
        return COMPRESSED.matcher(location).matches();
    }

    private static boolean tooLargeForASplit(DataRead read, Stage stage, long bytes, SparkApp app) {
        Scan scan = read.scan().orElse(null);
        SparkSettings settings = scan == null ? app.settings() : scan.query().settings();
        long maxSplit = ByteSetting.of(settings, "spark.sql.files.maxPartitionBytes", 128 * MIB);
        long total = read.counts().bytes().orElse(Long.MAX_VALUE);
        long sources = stage.fileScans();
        if (bytes > 1.05 * total) {
            return false; // The task read another side of a union.
        }
        if (sources > 1) {
            return bytes > OVERRUN * maxSplit || (bytes > 0.99 * total && bytes > 8 * MIB);
        }
        if (read.source().locations().stream().anyMatch(WholeFileTask::compressed)) {
            return true;
        }
        if (scan != null && total < Long.MAX_VALUE) {
            return bytes > OVERRUN * Math.min(maxSplit, evenSplit(scan, total, app)) + MIB;
        }
        return bytes > OVERRUN * (sources == 1 ? maxSplit : hadoopSplit(read, stage)) + MIB;
    }

    /** Spark cuts its input so that each core gets a share, counting a fixed cost for each file. */
    private static long evenSplit(Scan scan, long total, SparkApp app) {
        SparkSettings settings = scan.query().settings();
        long start = scan.query().start();
        int cores = app.executors().stream()
                .filter(executor -> executor.added() <= start && start < executor.removed())
                .mapToInt(Executor::cores)
                .sum();
        int shares = settings.integer("spark.sql.files.minPartitionNum")
                .or(() -> settings.integer("spark.default.parallelism"))
                .orElse(Math.max(2, cores));
        long open = ByteSetting.of(settings, "spark.sql.files.openCostInBytes", 4 * MIB);
        return Math.max(open, (total + scan.counts().files().orElse(1) * open) / Math.max(1, shares));
    }

    /** Hadoop cuts at each block, and {@code textFile} also into halves at the least. */
    private static long hadoopSplit(DataRead read, Stage stage) {
        boolean onS3 = read.source().locations().stream().allMatch(location -> location.startsWith("s3"));
        long block = (onS3 && read instanceof RddRead ? 64 : 128) * MIB;
        return stage.hasRdd(rdd -> rdd.scope().equals("textFile"))
                ? Math.min(block, Math.max(4 * MIB, stage.tasks().sum(TaskMetric.INPUT_BYTES) / 2))
                : block;
    }
}
