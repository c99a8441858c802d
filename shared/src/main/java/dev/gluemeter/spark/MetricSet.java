package dev.gluemeter.spark;

import java.util.Arrays;
import java.util.List;

/** The SQL metrics of an operator. Spark numbers those of one kind of operator alike each time, so thousands share one set. */
public final class MetricSet {
    final List<String> names;

    /** How far each one's id is from the lowest. */
    final long[] distances;

    final Accumulators accumulators;

    public MetricSet(List<String> names, long[] distances, Accumulators accumulators) {
        this.names = names;
        this.distances = distances;
        this.accumulators = accumulators;
    }

    public boolean isNumbered(long[] otherDistances) {
        return Arrays.equals(distances, otherDistances);
    }
}
