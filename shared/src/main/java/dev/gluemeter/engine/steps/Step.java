package dev.gluemeter.engine.steps;

import dev.gluemeter.glue.billing.Usd;
import dev.gluemeter.spark.CallSite;
import dev.gluemeter.spark.plan.DatasetName;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of a run's bill. The actions that have the same name are one row, so a loop of 400 queries is one step.
 *
 * @param reads the most rows first, as are the writes
 * @param times how many actions or waits it stands for
 * @param start when the first of them began, from the start of the run
 * @param time for how long any of them ran. Steps that ran side by side each count the whole of that time.
 * @param busyShare how much of the cluster's slots its tasks used in that time, from 0 to 1
 * @param activities where its time went; empty for a step that is not a query
 * @param periods when it ran, from the start of the run. Short pauses are closed, so that there are few.
 * @param callSite where the script called the first of them, if the log says
 * @param lines of the script's calls that ran it; empty where they are not known
 */
public record Step(
        StepKind kind,
        String name,
        List<Transfer> reads,
        List<Transfer> writes,
        int times,
        Duration start,
        Duration time,
        Duration taskTime,
        double busyShare,
        Usd usd,
        Map<Activity, Duration> activities,
        List<Period> periods,
        @Nullable CallSite callSite,
        List<Integer> lines) {

    /** The rows and bytes that a step read from one table or folder, or wrote to it. A figure is 0 where the log has none. */
    public record Transfer(DatasetName name, long rows, long bytes) {
        Transfer plus(Transfer other) {
            return new Transfer(name, rows + other.rows, bytes + other.bytes);
        }
    }

    /** A stretch of the run. */
    public record Period(Duration from, Duration to) {}
}
