package dev.gluemeter.replay;

import java.time.Duration;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Turns a stage's task durations, in milliseconds and launch order, into those after a fix. */
@FunctionalInterface
public interface TaskEdit {
    /** Leaves its argument as it is. */
    long[] apply(long[] millis);

    /** Every task takes this share of its time. */
    static TaskEdit scale(double share) {
        return millis -> {
            long[] scaled = new long[millis.length];
            for (int task = 0; task < millis.length; task++) {
                scaled[task] = Math.round(millis[task] * share);
            }
            return scaled;
        };
    }

    /** This share of the stage's time is left, in this many equal tasks. */
    static TaskEdit spread(int tasks, double share) {
        return millis -> {
            long[] even = new long[millis.length == 0 ? 0 : Math.max(1, tasks)];
            long total = 0;
            for (long time : millis) {
                total += time;
            }
            Arrays.fill(even, Math.round(total * share / Math.max(1, tasks)));
            return even;
        };
    }

    /** Each task longer than {@code longest} becomes equal pieces that are not. */
    static TaskEdit split(Duration longest) {
        long limit = Math.max(1, longest.toMillis());
        return millis -> Arrays.stream(millis)
                .flatMap(time -> {
                    long pieces = Math.max(1, (time + limit - 1) / limit);
                    return LongStream.range(0, pieces).map(piece -> (time + piece) / pieces);
                })
                .toArray();
    }
}
