package dev.gluemeter.text;

import java.util.Arrays;
import java.util.Collection;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** The middle figure, or the mean of the two middle ones. It is 0 where there are no figures. */
public final class Median {
    private Median() {}

    public static <T> double of(Collection<T> items, ToDoubleFunction<T> figure) {
        return of(items.stream().mapToDouble(figure));
    }

    public static double of(DoubleStream figures) {
        return sorting(figures.toArray());
    }

    /** Leaves the array sorted. */
    public static double sorting(double[] figures) {
        Arrays.sort(figures);
        return figures.length == 0 ? 0 : (figures[(figures.length - 1) / 2] + figures[figures.length / 2]) / 2;
    }
}
