package dev.gluemeter.spark.eventlog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The running totals of some SQL metrics. */
final class MetricReadings {

    /** Receives one metric's id and running total. */
    @FunctionalInterface
    interface Taker {
        void take(long id, long total);
    }

    private long[] idsAndTotals = {};
    private int length;
    private final List<Long> rowCountIds = new ArrayList<>();

    void add(long id, long total, boolean countsRows) {
        if (countsRows) {
            rowCountIds.add(id);
        }
        idsAndTotals = length < idsAndTotals.length ? idsAndTotals : Arrays.copyOf(idsAndTotals, 2 * length + 16);
        idsAndTotals[length++] = id;
        idsAndTotals[length++] = total;
    }

    void forEach(Taker taker) {
        for (int at = 0; at < length; at += 2) {
            taker.take(idsAndTotals[at], idsAndTotals[at + 1]);
        }
    }

    List<Long> rowCountIds() {
        return rowCountIds;
    }
}
