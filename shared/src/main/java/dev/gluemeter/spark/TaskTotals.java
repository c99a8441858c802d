package dev.gluemeter.spark;

import java.util.Collection;

/** Figures over the tasks of some stages. */
public final class TaskTotals {
    private TaskTotals() {}

    /** Over every attempt. */
    public static long sum(Collection<Stage> stages, TaskMetric metric) {
        long sum = 0;
        for (Stage stage : stages) {
            sum += stage.tasks().sum(metric);
        }
        return sum;
    }

    /** How long every attempt held its slot. */
    public static long millis(Collection<Stage> stages) {
        return sum(stages, TaskMetric.DURATION);
    }
}
