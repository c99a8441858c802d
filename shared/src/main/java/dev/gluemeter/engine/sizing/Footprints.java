package dev.gluemeter.engine.sizing;

import dev.gluemeter.engine.rule.Evidence;
import dev.gluemeter.engine.workload.Footprint;
import dev.gluemeter.spark.ByteSetting;
import dev.gluemeter.spark.Executor;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.Tasks;
import dev.gluemeter.spark.plan.StageShape;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Measures what a run asked of memory and disk. */
final class Footprints {
    static final long GB = 1_000_000_000L;

    /** Rows in a cache take several times the room of the compressed files or shuffle that they came from. */
    private static final int CACHE_EXPANSION = 3;

    private Footprints() {}

    static Footprint of(Evidence evidence) {
        double memory = evidence.run().capacity().hardware().memoryGb() * (double) GB;
        Footprint gauges = heaps(
                Objects.requireNonNullElse(evidence.metrics().peakDriverHeapShare(), 0.0) * memory,
                Objects.requireNonNullElse(evidence.metrics().peakExecutorHeapShare(), 0.0) * memory);
        SparkApp app = evidence.log().found().orElse(null);
        if (app == null) {
            return gauges;
        }
        long executorPeak = app.executors().stream()
                .mapToLong(Executor::peakHeapBytes)
                .max()
                .orElse(0);
        Footprint logged = heaps(
                share(app.driverPeakHeapBytes(), app, "spark.driver.memory") * memory,
                share(executorPeak, app, "spark.executor.memory") * memory);
        return app.views().of(Footprint.class, () -> ofTasks(app)).max(logged).max(gauges);
    }

    private static Footprint heaps(double driver, double executor) {
        return new Footprint(0, 0, 0, 0, 0, Math.round(driver), Math.round(executor));
    }

    private static Footprint ofTasks(SparkApp app) {
        long shuffle = 0;
        long spill = 0;
        long largestTask = 0;
        long crowded = 0;
        int slots = app.slots();
        int together = app.slotsPerExecutor();
        for (Stage stage : app.stages()) {
            Tasks tasks = stage.tasks();
            long largest = tasks.max(TaskMetric.PEAK_EXECUTION_MEMORY);
            shuffle += tasks.sum(TaskMetric.SHUFFLE_WRITE_BYTES);
            spill = Math.max(spill, tasks.sum(TaskMetric.DISK_SPILL_BYTES));
            largestTask = Math.max(largestTask, largest);
            if (tasks.count() > 1 && tasks.count() < slots) {
                crowded = Math.max(crowded, Math.min(largest * together, tasks.sum(TaskMetric.PEAK_EXECUTION_MEMORY)));
            }
        }
        return new Footprint(shuffle + spill, spill, cache(app), largestTask, crowded, 0, 0);
    }

    /** Estimates the bytes cached. A log gives no cache sizes, but a stage that reads a whole cache counts it as input. */
    private static long cache(SparkApp app) {
        Map<Integer, Stage> fillers = new HashMap<>();
        Map<Integer, Long> readBack = new HashMap<>();
        for (Stage stage : app.stages()) {
            for (Integer cache : StageShape.caches(stage)) {
                Stage filler = fillers.putIfAbsent(cache, stage);
                if (filler != null && stage.tasks().count() >= filler.tasks().count()) {
                    readBack.merge(cache, stage.tasks().sum(TaskMetric.INPUT_BYTES), Math::max);
                }
            }
        }
        long bytes = 0;
        for (Map.Entry<Integer, Stage> filler : fillers.entrySet()) {
            Tasks tasks = filler.getValue().tasks();
            long source = tasks.sum(TaskMetric.INPUT_BYTES) + tasks.sum(TaskMetric.SHUFFLE_READ_BYTES);
            long measured = readBack.getOrDefault(filler.getKey(), 0L);
            bytes += measured > 0 ? measured : source * CACHE_EXPANSION;
        }
        return bytes;
    }

    /** The peak as a share of the heap that this setting gives; 0 where the setting is missing. */
    private static double share(long peak, SparkApp app, String setting) {
        long bytes = ByteSetting.of(app.settings(), setting, 0);
        return bytes <= 0 ? 0 : (double) peak / bytes;
    }
}
