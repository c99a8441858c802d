package dev.gluemeter.replay;

import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.SparkJob;
import dev.gluemeter.spark.Stage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A time in which no Spark job ran.
 *
 * @param previous the job that ended as it began; null at the application's start
 * @param next the job that ended it; null at the application's end
 */
public record DriverGap(
        long start,
        long end,
        @Nullable SparkJob previous,
        @Nullable SparkJob next) {
    /** Every script needs about this long for its imports and its session, before its first job. */
    public static final long START_UP_MILLIS = 45_000;

    @SuppressWarnings("ArrayRecordComponent") // Its instances are never compared.
    private record GapIndex(List<DriverGap> gaps, long[] ends) {
        static GapIndex of(SparkApp app) {
            return app.views().of(GapIndex.class, () -> {
                List<DriverGap> gaps = find(app);
                return new GapIndex(
                        gaps, gaps.stream().mapToLong(DriverGap::end).toArray());
            });
        }

        /** The last gap that had ended by this time, or so many after it. */
        Optional<DriverGap> endedBy(long time, int later) {
            int found = Arrays.binarySearch(ends, time);
            int at = (found >= 0 ? found : -found - 2) + later;
            return at >= 0 && at < ends.length ? Optional.of(gaps.get(at)) : Optional.empty();
        }
    }

    /** The last gap before the stage began, in which the driver planned it and listed its files. */
    public static Optional<DriverGap> before(Stage stage, SparkApp app) {
        return GapIndex.of(app).endedBy(stage.submitted(), 0);
    }

    /** The gap that began when the stage's job ended, in which the driver committed what it wrote. */
    public static Optional<DriverGap> after(Stage stage, SparkApp app) {
        return GapIndex.of(app)
                .endedBy(stage.completed(), 1)
                .filter(gap -> gap.previous != null && gap.previous.stages().contains(stage));
    }

    /** In order. */
    public static List<DriverGap> all(SparkApp app) {
        return GapIndex.of(app).gaps;
    }

    private static List<DriverGap> find(SparkApp app) {
        List<DriverGap> gaps = new ArrayList<>();
        long busyUntil = app.start();
        SparkJob previous = null;
        for (SparkJob job : app.jobs()) {
            if (job.start() > busyUntil) {
                gaps.add(new DriverGap(busyUntil, job.start(), previous, job));
            }
            if (job.end() >= busyUntil) {
                busyUntil = job.end();
                previous = job;
            }
        }
        if (app.end() > busyUntil) {
            gaps.add(new DriverGap(busyUntil, app.end(), previous, null));
        }
        return List.copyOf(gaps);
    }

    /** Gaps do not overlap, and to hash their jobs would be slow. */
    @Override
    public int hashCode() {
        return Long.hashCode(end);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DriverGap gap && gap.start == start && gap.end == end;
    }

    public long millis() {
        return end - start;
    }

    /** By this much, or by all of it if that is less. */
    public Change shorten(long millis) {
        return new Change.ShortenGap(end, Duration.ofMillis(Math.min(millis, millis())));
    }
}
