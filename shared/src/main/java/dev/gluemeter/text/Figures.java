package dev.gluemeter.text;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Quantities as a reader would say them, whatever the machine's locale. */
public final class Figures {
    private static final List<String> BYTE_UNITS = List.of("B", "KB", "MB", "GB", "TB", "PB", "EB");

    private Figures() {}

    /** {@code 2,592,000} */
    public static String count(long count) {
        return count > -1000 && count < 1000 ? Long.toString(count) : String.format(Locale.ROOT, "%,d", count);
    }

    /** {@code 1 task}, {@code 2,000 tasks} */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** {@code 80.8 MB}, in powers of 1,000. */
    public static String bytes(long bytes) {
        double value = (double) bytes;
        int unit = 0;
        for (; value >= 999.5; unit++) {
            value /= 1000;
        }
        return number(value) + " " + BYTE_UNITS.get(unit);
    }

    /** {@code 4.2 s}, {@code 25 min}, {@code 17.4 h} */
    public static String time(Duration time) {
        double seconds = seconds(time);
        if (seconds < 120) {
            return number(seconds) + " s";
        }
        return seconds < 7200 ? number(seconds / 60) + " min" : number(seconds / 3600) + " h";
    }

    public static String millis(long millis) {
        return time(Duration.ofMillis(millis));
    }

    /** A share from 0 to 1. Something is never shown as 0%, nor nearly all as 100%. */
    public static String percent(double share) {
        if (share > 0 && share < 0.001) {
            return "under 0.1%";
        }
        if (share > 0.999 && share < 1) {
            return "over 99.9%";
        }
        return (share < 0.1 || share > 0.99 ? number(share * 100) : count(Math.round(share * 100))) + "%";
    }

    /** One decimal below 100, where it is not zero. */
    public static String number(double value) {
        long tenths = Math.round(value * 10);
        return Math.abs(value) >= 100 || tenths % 10 == 0 ? count(Math.round(value)) : Double.toString(tenths / 10.0);
    }

    public static double seconds(Duration time) {
        return time.toMillis() / 1000.0;
    }

    /** Such as {@code line 23 (also 31, 40)}, for lines that are not empty and have the main one first. */
    public static String lines(List<Integer> lines) {
        return "line " + lines.get(0)
                + (lines.size() == 1
                        ? ""
                        : lines.stream()
                                .skip(1)
                                .map(String::valueOf)
                                .collect(Collectors.joining(", ", " (also ", ")")));
    }
}
