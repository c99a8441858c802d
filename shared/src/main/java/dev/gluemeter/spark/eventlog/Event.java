package dev.gluemeter.spark.eventlog;

import dev.gluemeter.spark.Failure;
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.SparkSettings;
import dev.gluemeter.spark.SparkVersion;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskAttempt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the analysis needs from one line of the log. */
@SuppressWarnings("ArrayRecordComponent") // Events are never compared.
sealed interface Event {
    /** A Spark event that nothing needs. It still shows that the file is an event log. */
    record Other() implements Event {}

    record LogStart(SparkVersion version) implements Event {}

    record Environment(SparkSettings settings) implements Event {}

    record AppStart(String id, String name, long time) implements Event {}

    /** A streaming query has started, or finished a batch. */
    record Streaming() implements Event {}

    record AppEnd(long time) implements Event {}

    /** An event about one executor, or about the driver. */
    sealed interface OfExecutor extends Event {}

    record ExecutorAdded(String executor, int cores, long time) implements OfExecutor {}

    record ExecutorRemoved(String executor, @Nullable Failure loss, long time) implements OfExecutor {}

    record StorageAdded(String executor, long bytes) implements OfExecutor {}

    record HeapPeak(String executor, long bytes) implements OfExecutor {}

    record JobStart(
            int id,
            long time,
            List<Integer> stageIds,
            @Nullable Long queryId,
            int listedPaths,
            String firstListed) implements Event {}

    record JobEnd(int id, long time, @Nullable Failure failure) implements Event {}

    /** A stage's start, unparsed, since the stage's end repeats it. */
    record StageStart(StageKey stage, byte[] json) implements Event {}

    /**
     * A stage's description, from its end or, if the log lacks that, from its start.
     *
     * @param parentRdds the ids of the RDDs outside the stage that its own are computed from
     */
    record StageInfo(
            StageKey stage, Stage.Info info, List<Integer> parentIds, List<Integer> parentRdds, MetricReadings totals)
            implements Event {}

    /** A task's end. */
    record Task(StageKey stage, long id, String executor, long peakHeapBytes, TaskAttempt attempt) implements Event {}

    /** A task's start, which counts only if neither the task nor its stage ends. */
    record TaskStart(Task task) implements Event {}

    /** What some tasks of the stage reported of its SQL metrics. */
    record Reported(StageKey stage, TaskReports reports) implements Event {}

    /** An event about one SQL execution. */
    sealed interface OfQuery extends Event {}

    /** A query's start or new plan, unparsed, since a later plan may take its place. */
    record Plan(long queryId, boolean first, byte[] json) implements OfQuery {}

    record QueryEnd(long queryId, long time, Outcome outcome) implements OfQuery {}

    /** SQL metrics that the driver measured. */
    record DriverTotals(MetricReadings totals) implements Event {}
}
