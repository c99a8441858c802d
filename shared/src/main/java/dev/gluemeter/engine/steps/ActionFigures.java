package dev.gluemeter.engine.steps;

import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.action.Action;
import dev.gluemeter.spark.data.DataRead;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.data.Write;
import dev.gluemeter.spark.data.WrittenFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Adds what an action read, wrote and spent its time on to its step. */
final class ActionFigures {
    private final Activities activities;
    private final Datasets datasets;

    ActionFigures(SparkApp app) {
        activities = new Activities(app);
        datasets = Datasets.of(app);
    }

    void add(Action action, StepDraft step) {
        if (step.times++ == 0) {
            step.callSite = action.callSite().orElse(null);
        }
        step.taskMillis += TaskTotals.millis(action.stages());
        activities.add(action, step.activities);
        for (DataRead read : action.reads()) {
            StepDraft.add(new Step.Transfer(read.name(), read.rowsRead(), bytes(read)), step.reads);
        }
        List<Stage> own = new ArrayList<>(action.main().stages());
        own.removeIf(datasets::isBookkeeping);
        long rows = TaskTotals.sum(own, TaskMetric.OUTPUT_RECORDS);
        long bytes = TaskTotals.sum(own, TaskMetric.OUTPUT_BYTES);
        action.namedWrite()
                .flatMap(Write::name)
                .or(() -> rows > 0 ? Optional.of(WrittenFiles.UNNAMED) : Optional.empty())
                .ifPresent(name -> StepDraft.add(new Step.Transfer(name, rows, bytes), step.writes));
    }

    /** A union reads several sources in one stage, whose bytes are then shared among them by their rows. */
    private static long bytes(DataRead read) {
        long records = TaskTotals.sum(read.stages(), TaskMetric.INPUT_RECORDS);
        return records <= read.rowsRead()
                ? read.bytesRead()
                : Math.round((double) read.bytesRead() * read.rowsRead() / records);
    }
}
