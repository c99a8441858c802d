package dev.gluemeter.spark.data;

import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.Tasks;
import java.util.List;
import java.util.function.Predicate;

/**
 * Where in a table the wanted rows lie, judged by which tasks handed any on. This is how a log alone can show that a
 * filter could prune: rows that a few tasks found lie in a few files.
 *
 * @param fruitfulShare the part of the input that the tasks which found rows read
 * @param keptWorkMillis how much longer those tasks took than their input explains: the work on the rows that they kept
 */
public record RowClustering(
        Distribution distribution, int tasks, int fruitfulTasks, double fruitfulShare, double keptWorkMillis) {
    public enum Distribution {
        /** Most of the input gave no row, which chance cannot explain. */
        CLUSTERED,
        /** Every task found a little, so the rows are in every file. */
        EVEN,
        /** Some of a frame's tasks found far more than others, as when each reads several partitions. */
        UNEVEN,
        UNKNOWN
    }

    public static final RowClustering UNKNOWN = new RowClustering(Distribution.UNKNOWN, 0, 0, 1, 0);

    private static final double MAX_CHANCE = 0.001;
    private static final double MAX_CLUSTERED_SHARE = 0.7;
    private static final double MAX_CLUSTERED_FRAME_SHARE = 0.8;
    private static final int MIN_EVEN_TASKS = 4;

    /** With fewer rows to a task, chance alone makes some tasks find far more than others. */
    private static final double MIN_ROWS_TO_COMPARE = 500;

    /** Judged by the stage that shows most. A scan can run in several, as when a sort first samples its input. */
    public static RowClustering of(FilteredScan read) {
        List<Stage> stages = read.filtered().size() > 1
                ? List.of()
                : read.filtered().get(0).node().stages();
        RowClustering clearest = stages.isEmpty() ? UNKNOWN : of(read, stages.get(0));
        for (int later = 1; later < stages.size(); later++) {
            RowClustering other = of(read, stages.get(later));
            clearest = other.distribution.compareTo(clearest.distribution) < 0 ? other : clearest;
        }
        return clearest;
    }

    public static RowClustering of(FilteredScan read, Stage stage) {
        if (read.partOf(stage) < 0.9) {
            return UNKNOWN;
        }
        TaskYields yields = stage.tasks().answer(TaskYields::new, read.countsOnlyMatches());
        if (yields.found == 0) {
            return UNKNOWN;
        }
        double share = yields.fruitfulInput / yields.input;
        // An aggregation hands on fewer rows than the filter kept, so the filter's own count is the better one.
        // After a join it is not, because the join may have dropped some of the kept rows.
        double rows = joinedInStage(read) || read.countsOnlyMatches()
                ? yields.found
                : Math.max(yields.found, read.keptShare() * yields.input);
        if (share <= MAX_CLUSTERED_SHARE && isBeyondChance(rows, share, yields.fruitful, yields.count)) {
            return yields.clustered();
        }
        boolean even = yields.count >= MIN_EVEN_TASKS
                && share > 0.9
                && !read.countsOnlyMatches()
                && isInEveryFile(read, yields.count, yields.densest, yields.found / yields.input);
        return new RowClustering(
                even ? Distribution.EVEN : Distribution.UNKNOWN, yields.count, yields.fruitful, share, 0);
    }

    /** For a frame, whose files the log does not count, and of which the stage kept this many rows. */
    public static RowClustering ofFrame(Stage stage, long rows) {
        TaskYields yields = stage.tasks().answer(TaskYields::new, false);
        double share = yields.fruitfulInput / yields.input;
        if (yields.found == 0) {
            return UNKNOWN;
        }
        if (share <= MAX_CLUSTERED_FRAME_SHARE && isBeyondChance((double) rows, share, yields.fruitful, yields.count)) {
            return yields.clustered();
        }
        // After an aggregate or a join, what a task handed on says little of what it found.
        if (yields.count < 2 || Math.abs(yields.found - (double) rows) > 0.1 * (double) rows) {
            return UNKNOWN;
        }
        boolean uneven = yields.found >= MIN_ROWS_TO_COMPARE * yields.count && yields.sparsest < 0.6 * yields.densest;
        return new RowClustering(
                uneven ? Distribution.UNEVEN : Distribution.EVEN, yields.count, yields.fruitful, share, 0);
    }

    /**
     * Suppose that the rows were scattered at random. All of them would fall into one given set of tasks, which read this share
     * of the input, with probability {@code share^rows}. There are fewer than {@code tasks^fruitful} sets of that size, so the
     * product bounds the chance that any such set holds them all. The test is that this product is below 1 in 1,000. It compares
     * logarithms, because the powers would overflow.
     */
    private static boolean isBeyondChance(double rows, double share, int fruitful, int tasks) {
        return rows * Math.log(share) + fruitful * Math.log(tasks) < Math.log(MAX_CHANCE);
    }

    /** Sums over the succeeded tasks that read anything. A task is fruitful if it handed on a row. */
    private static final class TaskYields {
        int count;
        int fruitful;
        double found;
        double input;
        double fruitfulInput;
        double millis;
        double fruitfulMillis;
        double densest;
        double sparsest = 1;

        TaskYields(Tasks tasks, boolean countsOnlyMatches) {
            for (int task = 0; task < tasks.count(); task++) {
                double in =
                        (double) tasks.get(countsOnlyMatches ? TaskMetric.INPUT_BYTES : TaskMetric.INPUT_RECORDS, task);
                if (in > 0 && tasks.outcome(task) == Outcome.SUCCEEDED) {
                    long out = countsOnlyMatches
                            ? tasks.get(TaskMetric.INPUT_RECORDS, task)
                            : tasks.get(TaskMetric.OUTPUT_RECORDS, task)
                                    + tasks.get(TaskMetric.SHUFFLE_WRITE_RECORDS, task);
                    add(in, (double) out, (double) tasks.get(TaskMetric.DURATION, task));
                }
            }
        }

        RowClustering clustered() {
            double millisPerInput = (millis - fruitfulMillis) / (input - fruitfulInput);
            return new RowClustering(
                    Distribution.CLUSTERED,
                    count,
                    fruitful,
                    fruitfulInput / input,
                    Math.max(0, fruitfulMillis - millisPerInput * fruitfulInput));
        }

        private void add(double in, double out, double duration) {
            count++;
            found += out;
            input += in;
            millis += duration;
            sparsest = Math.min(sparsest, out / in);
            if (out > 0) {
                fruitful++;
                fruitfulInput += in;
                fruitfulMillis += duration;
                densest = Math.max(densest, out / in);
            }
        }
    }

    /** A task reads several files. If no task kept even half a file of rows, the rows cannot fill a few whole files. */
    private static boolean isInEveryFile(FilteredScan read, int tasks, double densest, double handedOn) {
        double filesPerTask = Math.max(1, (double) read.scan().counts().files().orElse(Long.MAX_VALUE) / tasks);
        // An aggregation without keys hands on one row from every task, whatever that found.
        boolean counted = handedOn >= 0.9 * read.keptShare();
        return (counted || groupedInStage(read)) && Math.max(densest, read.keptShare()) * filesPerTask < 0.5;
    }

    public static boolean joinedInStage(FilteredScan read) {
        return inStage(read, node -> node.name().endsWith("Join"));
    }

    private static boolean groupedInStage(FilteredScan read) {
        return inStage(
                read, node -> node.name().endsWith("Aggregate") && !node.text().matches("(?s)\\w+\\(keys?=\\[\\].*"));
    }

    private static boolean inStage(FilteredScan read, Predicate<PlanNode> wanted) {
        return read.filtered().get(0).isUnder(wanted, node -> node.name().endsWith("Exchange"));
    }

    public boolean clustered() {
        return distribution == Distribution.CLUSTERED;
    }

    public boolean uneven() {
        return distribution == Distribution.UNEVEN;
    }

    public boolean even() {
        return distribution == Distribution.EVEN;
    }
}
