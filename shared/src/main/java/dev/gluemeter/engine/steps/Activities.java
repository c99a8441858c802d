package dev.gluemeter.engine.steps;

import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.Tasks;
import dev.gluemeter.spark.action.Action;
import dev.gluemeter.spark.action.Burst;
import dev.gluemeter.spark.data.DataRead;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.data.Scan;
import dev.gluemeter.spark.plan.PythonWork;
import dev.gluemeter.spark.plan.StageShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Splits an action's time by what it went on. The time in which tasks ran is split as their task time is. */
final class Activities {
    private final Datasets datasets;
    private final Set<Stage> reading = new HashSet<>();
    private final Map<Stage, Long> scanMillis = new HashMap<>();

    Activities(SparkApp app) {
        datasets = Datasets.of(app);
        for (DataRead read : datasets.reads()) {
            reading.addAll(read.stages());
            if (read instanceof Scan scan) {
                scan.readingMillis().forEach((stage, millis) -> scanMillis.merge(stage, millis, Long::sum));
            }
        }
    }

    /** Adds times that come to the length of the action's bursts. */
    void add(Action action, ActivityTimes times) {
        for (Burst burst : action.preparation()) {
            times.add(Activity.METADATA, (double) (burst.end() - burst.start()));
        }
        Burst main = action.main();
        List<Stage> stages = new ArrayList<>(main.stages());
        stages.sort(Comparator.comparingLong(Stage::submitted));
        ActivityTimes ofTasks = new ActivityTimes();
        long inStages = 0;
        long lastEnd = main.start();
        for (Stage stage : stages) {
            long end = Math.min(main.end(), stage.completed());
            inStages += Math.max(0, end - Math.max(lastEnd, stage.submitted()));
            lastEnd = Math.max(lastEnd, end);
            addTaskTime(stage, ofTasks);
        }
        long taskMillis = TaskTotals.millis(stages);
        times.add(Activity.PLANNING, (double) (lastEnd - main.start() - (taskMillis == 0 ? 0 : inStages)));
        times.add(lastActivity(action), (double) (main.end() - lastEnd));
        times.add(ofTasks, (double) inStages / Math.max(1, taskMillis));
    }

    private static Activity lastActivity(Action action) {
        if (action.main().stages().isEmpty()) {
            return action.writes().isEmpty() ? Activity.METADATA : Activity.COMMITTING;
        }
        return action.writes().isEmpty() ? Activity.RETURNING : Activity.COMMITTING;
    }

    /** The parts that Spark times come first, and the rest goes by what the stage is for. */
    private void addTaskTime(Stage stage, ActivityTimes total) {
        Tasks tasks = stage.tasks();
        long left = tasks.sum(TaskMetric.DURATION);
        if (!datasets.isBookkeeping(stage)) {
            long shuffling = tasks.sum(TaskMetric.SHUFFLE_FETCH_TIME) + tasks.sum(TaskMetric.SHUFFLE_WRITE_TIME);
            left = take(Activity.READING, scanMillis.getOrDefault(stage, 0L), left, total);
            left = take(Activity.SHUFFLING, shuffling, left, total);
            left = take(Activity.PYTHON, StageShape.runsPython(stage) ? PythonWork.waitMillis(stage) : 0, left, total);
        }
        total.add(purpose(stage), (double) left);
    }

    /** Gives the activity as much of what is left as Spark timed, and tells what is left then. */
    private static long take(Activity activity, long timed, long left, ActivityTimes total) {
        total.add(activity, (double) Math.min(left, timed));
        return left - Math.min(left, timed);
    }

    private Activity purpose(Stage stage) {
        if (datasets.writesFiles(stage)) {
            return Activity.WRITING;
        }
        if (datasets.isBookkeeping(stage)) {
            return Activity.METADATA;
        }
        boolean untimedRead = reading.contains(stage) && !scanMillis.containsKey(stage);
        if (stage.tasks().sum(TaskMetric.OUTPUT_RECORDS) > 0) {
            return untimedRead ? Activity.READING_AND_WRITING : Activity.WRITING;
        }
        return untimedRead ? Activity.READING : Activity.COMPUTING;
    }
}
