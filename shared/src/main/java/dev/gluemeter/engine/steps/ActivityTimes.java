package dev.gluemeter.engine.steps;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/** Milliseconds, by what they went on. */
@SuppressWarnings("EnumOrdinal") // Ordinals index an array in memory, and are never stored.
final class ActivityTimes {
    private static final Activity[] ALL = Activity.values();

    private final double[] millis = new double[ALL.length];

    void add(Activity activity, double more) {
        millis[activity.ordinal()] += more;
    }

    void add(ActivityTimes other, double times) {
        for (int at = 0; at < millis.length; at++) {
            millis[at] += times * other.millis[at];
        }
    }

    /** Without those that took no time. */
    Map<Activity, Duration> durations() {
        Map<Activity, Duration> split = new EnumMap<>(Activity.class);
        for (Activity activity : ALL) {
            split.put(activity, Duration.ofMillis(Math.round(millis[activity.ordinal()])));
        }
        split.values().removeIf(Duration::isZero);
        return split;
    }
}
