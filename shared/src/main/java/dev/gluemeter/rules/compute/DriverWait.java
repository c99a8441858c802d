package dev.gluemeter.rules.compute;

import dev.gluemeter.replay.DriverGap;
import dev.gluemeter.spark.ApiCall;
import dev.gluemeter.spark.CallSite;
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.SparkJob;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.action.Action;
import dev.gluemeter.spark.action.ActionName;
import dev.gluemeter.spark.action.Actions;
import dev.gluemeter.spark.action.Burst;
import dev.gluemeter.spark.data.Write;
import dev.gluemeter.spark.data.WrittenFiles;
import dev.gluemeter.text.Figures;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a gap between Spark jobs that has one cause. A query's planning is no such part.
 *
 * @param action the one whose job ended as the gap began
 */
public record DriverWait(
        WaitCause cause, DriverGap gap, @Nullable Action action) {
    enum WaitCause {
        /** A write's tasks have ended, and its query has not. */
        COMMIT,
        /** The script has just been handed many rows. */
        COLLECT,
        OWN_CODE
    }

    static final long SHORTEST_MILLIS = 500;

    /** The commit of this many files or partitions has a cause to point to, however soon it is over. */
    private static final long MANY_FILES = 50;

    private static final long LARGE_RESULT_BYTES = 1_000_000;

    /** Every task sends about this much back, for its metrics. */
    private static final long EMPTY_RESULT_BYTES = 5_000;

    static Stream<DriverWait> in(DriverGap gap, SparkApp app) {
        SparkJob previous = gap.previous();
        long end = Math.min(gap.end(), burst(gap.next(), app).map(Burst::start).orElse(gap.end()));
        if (previous == null) {
            return Stream.of(part(WaitCause.OWN_CODE, gap, gap.start() + DriverGap.START_UP_MILLIS, end, null));
        }
        Action action = firstStage(previous).map(Actions.of(app)::of).orElse(null);
        long returned = Math.min(gap.end(), burst(previous, app).map(Burst::end).orElse(gap.start()));
        if (action != null && collectedBytes(previous) >= LARGE_RESULT_BYTES && returned <= end) {
            return Stream.of(part(WaitCause.COLLECT, gap, gap.start(), end, action));
        }
        DriverWait ownCode = part(WaitCause.OWN_CODE, gap, returned, end, action);
        boolean wrote = action != null
                && previous.outcome() == Outcome.SUCCEEDED
                && (TaskTotals.sum(previous.stages(), TaskMetric.OUTPUT_RECORDS) > 0
                        || (!action.writes().isEmpty()
                                && returned <= end
                                && returned == action.main().end()));
        return wrote
                ? Stream.of(part(WaitCause.COMMIT, gap, gap.start(), returned, action), ownCode)
                : Stream.of(ownCode);
    }

    /**
     * What is left once other findings have taken these milliseconds off the same gap. Nothing is left of a wait whose only
     * known cause is theirs.
     */
    Optional<DriverWait> less(Collection<Long> claims) {
        long claimed = claims.stream().mapToLong(Long::longValue).sum();
        return cause == WaitCause.OWN_CODE && !claims.isEmpty()
                ? Optional.empty()
                : Optional.of(part(cause, gap, gap.start() + claimed, gap.end(), action));
    }

    /** Whether it is longer than what Spark and S3 need anyway. */
    boolean longEnough() {
        return gap.millis()
                >= switch (cause) {
                    case COLLECT -> SHORTEST_MILLIS;
                    case OWN_CODE -> 2_000;
                    case COMMIT ->
                        files().filter(files -> files.files() >= MANY_FILES).isPresent() ? 1_000 : 10_000;
                };
    }

    /** The innermost write, since a table's creation leaves the files to the insert that it starts. */
    Optional<Write> write() {
        return Stream.ofNullable(action).flatMap(own -> own.writes().stream()).reduce((outer, inner) -> inner);
    }

    /** Empty unless Spark's own file writer made them, as it does for a path or a Hive table. */
    Optional<WrittenFiles> files() {
        return write().map(write -> new WrittenFiles(write, List.of())).filter(WrittenFiles::counted);
    }

    /** A sentence on what came before the wait; empty for one of no known cause. */
    String followed(SparkApp app) {
        if (cause == WaitCause.OWN_CODE || action == null || gap.previous() == null) {
            return "";
        }
        String name = ActionName.of(action, app);
        if (cause == WaitCause.COLLECT) {
            return " \"" + name + "\" had just sent " + Figures.bytes(collectedBytes(gap.previous()))
                    + " to the driver.";
        }
        return " The tasks of \"" + name + "\" had ended, and its query had not."
                + files().map(files -> " It made " + Figures.count(files.files(), "file")
                                + (files.folders() == 0
                                        ? "."
                                        : " in " + Figures.count(files.folders(), "partition") + "."))
                        .orElse("");
    }

    private static DriverWait part(WaitCause cause, DriverGap gap, long start, long end, @Nullable Action action) {
        return new DriverWait(cause, new DriverGap(start, end, gap.previous(), gap.next()), action);
    }

    private static Optional<Stage> firstStage(@Nullable SparkJob job) {
        return job == null || job.stages().isEmpty()
                ? Optional.empty()
                : Optional.of(job.stages().get(0));
    }

    private static Optional<Burst> burst(@Nullable SparkJob job, SparkApp app) {
        return firstStage(job).map(Actions.of(app)::burstOf);
    }

    /** What the job's tasks sent to a {@code collect} or a {@code toPandas}, compressed. */
    private static long collectedBytes(SparkJob job) {
        return job.stages().stream()
                .filter(DriverWait::collectsForTheScript)
                .mapToLong(stage -> Math.max(
                        0,
                        stage.tasks().sum(TaskMetric.RESULT_BYTES)
                                - EMPTY_RESULT_BYTES * stage.tasks().count()))
                .sum();
    }

    /** Table formats and MLlib collect too. Their call sites are dropped, but for MLlib's, which uses collectAsMap. */
    private static boolean collectsForTheScript(Stage stage) {
        return stage.call() == ApiCall.TO_PANDAS
                || (stage.call() == ApiCall.COLLECT
                        && stage.callSite()
                                .filter(site -> site.file().endsWith(".py")
                                        || !site.action().equals("collectAsMap"))
                                .isPresent());
    }

    /** Such as {@code 10 min between collect at etl.py:12 and Spark job 4}. */
    String span() {
        return Figures.millis(gap.millis()) + " between " + place(gap.previous(), "start-up") + " and "
                + place(gap.next(), "the script's end");
    }

    /** Names a job by its call site or, as PySpark often logs none, by its number in the Spark UI. */
    private static String place(@Nullable SparkJob job, String edge) {
        if (job == null) {
            return edge;
        }
        return job.stages().stream()
                .flatMap(stage -> stage.callSite().stream())
                .reduce((earlier, later) -> later)
                .map(CallSite::toString)
                .orElse("Spark job " + job.id());
    }
}
