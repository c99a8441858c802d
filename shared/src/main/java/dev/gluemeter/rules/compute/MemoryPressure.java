package dev.gluemeter.rules.compute;

import dev.gluemeter.spark.Executor;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.Tasks;
import java.util.stream.Stream;

/**
 * A stage that ran short of memory.
 *
 * @param lostMillis an estimate of the task time that this cost
 */
public record MemoryPressure(Stage stage, Sign sign, long lostMillis) {
    /** How the shortage showed. */
    enum Sign {
        SPILL("memory"),
        GC("garbage-collection"),
        /** Garbage collection in tasks that hold little themselves, while a cache takes up the heap. */
        GC_BESIDE_CACHE("cache-pressure");

        private final String cause;

        Sign(String cause) {
            this.cause = cause;
        }

        String cause() {
            return cause;
        }
    }

    private static final long MIN_BYTES = 8_000_000;
    private static final double SPILLED_SHARE = 0.2;
    private static final double USUAL_GC_SHARE = 0.1;
    private static final double HEAVY_GC_SHARE = 0.25;

    /** A JVM that has just started collects a lot, whatever its memory. */
    private static final long MIN_GC_MILLIS = 60_000;

    static Stream<MemoryPressure> in(SparkApp app) {
        // A spill's bytes are taken to be written and read back at the speed of this run's shuffle writes.
        long shuffled = TaskTotals.sum(app.stages(), TaskMetric.SHUFFLE_WRITE_BYTES);
        double millisPerByte = shuffled < MIN_BYTES
                ? 0
                : (double) TaskTotals.sum(app.stages(), TaskMetric.SHUFFLE_WRITE_TIME) / shuffled;
        long firstCache = app.stages().stream()
                .filter(Stage::usesCache)
                .mapToLong(Stage::submitted)
                .min()
                .orElse(Long.MAX_VALUE);
        return app.stages().stream()
                .filter(stage -> spills(stage.tasks()) || collects(stage.tasks()))
                .map(stage -> new MemoryPressure(
                        stage, sign(stage, firstCache, app), lostMillis(stage.tasks(), millisPerByte)));
    }

    private static Sign sign(Stage stage, long firstCache, SparkApp app) {
        if (spills(stage.tasks())) {
            return Sign.SPILL;
        }
        long pool =
                app.executors().stream().mapToLong(Executor::storageBytes).max().orElse(0);
        boolean largeTasks =
                pool > 0 && 2 * stage.tasks().max(TaskMetric.PEAK_EXECUTION_MEMORY) * app.slotsPerExecutor() >= pool;
        return firstCache <= stage.submitted() && !largeTasks ? Sign.GC_BESIDE_CACHE : Sign.GC;
    }

    private static boolean spills(Tasks tasks) {
        long input = Math.max(tasks.sum(TaskMetric.SHUFFLE_READ_BYTES), tasks.sum(TaskMetric.INPUT_BYTES));
        return tasks.sum(TaskMetric.DISK_SPILL_BYTES) >= Math.max(MIN_BYTES, SPILLED_SHARE * input);
    }

    private static boolean collects(Tasks tasks) {
        return tasks.sum(TaskMetric.GC_TIME)
                >= Math.max(MIN_GC_MILLIS, HEAVY_GC_SHARE * tasks.sum(TaskMetric.DURATION));
    }

    private static long lostMillis(Tasks tasks, double millisPerByte) {
        long millis = tasks.sum(TaskMetric.DURATION);
        double disk = 2 * tasks.sum(TaskMetric.DISK_SPILL_BYTES) * millisPerByte;
        double gc = Math.max(0, tasks.sum(TaskMetric.GC_TIME) - USUAL_GC_SHARE * millis);
        return Math.round(Math.min(millis / 2.0, disk + gc));
    }
}
