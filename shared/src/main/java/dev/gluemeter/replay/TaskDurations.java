package dev.gluemeter.replay;

import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.Tasks;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * How long each of a stage's partitions holds a slot, in launch order. A retry follows the attempt that failed, so the
 * two are one piece of work. A speculative copy runs only on a spare slot, so all that it does is cut the original short.
 */
final class TaskDurations {
    private static final long[] NO_WARM_UP = {};

    /** Tasks launched this close to a stage's first were offered slots together, so their order means nothing. */
    private static final long ONE_OFFER_MILLIS = 200;

    /** Spark fetches a larger result in a step of its own, which is no part of warming up. */
    private static final long DIRECT_RESULT_BYTES = 1 << 20;

    private final long[] millis;
    private final long[] warmUps;
    private final long meanWarmUp;
    private final long total;

    /** @param warmUps the part of each task of the first wave that went on being sent, and on loading the stage's code */
    private TaskDurations(long[] millis, long[] warmUps) {
        this.millis = millis;
        this.warmUps = warmUps;
        this.total = sum(millis);
        this.meanWarmUp = sum(warmUps) / Math.max(1, warmUps.length);
    }

    static TaskDurations of(long[] millis) {
        return new TaskDurations(millis, NO_WARM_UP);
    }

    /** @param slots the most slots that the run had at once */
    static TaskDurations of(Stage stage, int slots) {
        return of(stage, slots, task -> true);
    }

    /** Counts only the attempts that {@code kept} accepts. */
    static TaskDurations of(Stage stage, int slots, IntPredicate kept) {
        Tasks tasks = stage.tasks();
        int count = tasks.count();
        long[] launches = new long[count];
        long[] finishes = new long[count];
        long[] partitions = new long[count];

        for (int task = 0; task < count; task++) {
            launches[task] = tasks.launch(task);

            finishes[task] = Math.max(launches[task], Math.min(tasks.finish(task), stage.completed()));
            partitions[task] = tasks.partition(task);
        }
        trimHandovers(tasks, launches, finishes, slots);

        return byPartition(tasks, launches, finishes, partitions, kept).inLaunchOrder(tasks, slots);
    }

    /** One piece of work for each partition: how long it held a slot, and when and as which task it first ran. */
    @SuppressWarnings("ArrayRecordComponent") // Its instances are never compared.
    private record Pieces(int count, long[] held, long[] firstLaunches, int[] firstAttempts) {
        TaskDurations inLaunchOrder(Tasks tasks, int slots) {
            int[] byLaunch = order(firstLaunches, count);
            long[] millis = new long[count];
            int[] attempts = new int[count];
            for (int piece = 0; piece < count; piece++) {
                millis[piece] = held[byLaunch[piece]];
                attempts[piece] = firstAttempts[byLaunch[piece]];
            }
            return new TaskDurations(millis, warmUps(tasks, attempts, millis, Math.min(slots, count)));
        }
    }

    private static Pieces byPartition(
            Tasks tasks, long[] launches, long[] finishes, long[] partitions, IntPredicate kept) {
        int count = tasks.count();
        long firstLaunch = Long.MAX_VALUE;
        for (long launch : launches) {
            firstLaunch = Math.min(firstLaunch, launch);
        }
        int[] byPartition = order(partitions, count);
        long[] held = new long[count];
        long[] firstLaunches = new long[count];
        int[] firstAttempts = new int[count];
        int pieces = 0;
        for (int from = 0, to = 0; from < count; from = to) {
            int first = byPartition[from];
            long done = Long.MAX_VALUE;
            for (; to < count && partitions[byPartition[to]] == partitions[first]; to++) {
                int task = byPartition[to];
                first = launches[task] < launches[first] ? task : first;
                if (tasks.speculative(task) && tasks.outcome(task) == Outcome.SUCCEEDED) {
                    done = finishes[task];
                    held[pieces] = finishes[task] - launches[task];
                }
            }
            long inTurn = 0;
            for (int at = from; at < to; at++) {
                int task = byPartition[at];
                if (!tasks.speculative(task) && kept.test(task)) {
                    inTurn += Math.max(0, Math.min(finishes[task], done) - launches[task]);
                }
            }
            held[pieces] = Math.max(held[pieces], inTurn);
            firstLaunches[pieces] = Math.max(launches[first], firstLaunch + ONE_OFFER_MILLIS);
            firstAttempts[pieces++] = first;
        }

        return new Pieces(pieces, held, firstLaunches, firstAttempts);
    }

    int count() {
        return millis.length;
    }

    /** The recorded durations. The caller must not change the array. */
    long[] millis() {
        return millis;
    }

    long total() {
        return total;
    }

    /** One task's duration on this many slots. Only the first task of a stage on each slot pays for warming it up. */
    long millis(int task, int slots) {
        if (task < warmUps.length) {
            return task < slots ? millis[task] : millis[task] - warmUps[task];
        }
        return task < slots ? millis[task] + meanWarmUp : millis[task];
    }

    /** Spark gives a slot to the next task before it logs the last one's finish. This takes that overlap off the finishes. */
    private static void trimHandovers(Tasks tasks, long[] launches, long[] finishes, int slots) {
        if (launches.length <= slots) {
            return;
        }
        long[] sortedLaunches = launches.clone();
        Arrays.sort(sortedLaunches);
        int[] byFinish = order(finishes, finishes.length);
        for (int next = slots; next < launches.length; next++) {
            int task = byFinish[next - slots];
            long overlap = finishes[task] - sortedLaunches[next];
            if (overlap > 0) {
                long reporting = finishes[task]
                        - launches[task]
                        - tasks.get(TaskMetric.RUN_TIME, task)
                        - tasks.get(TaskMetric.DESERIALIZE_TIME, task);
                finishes[task] -= Math.max(0, Math.min(overlap, reporting));
            }
        }
    }

    /** The warm-up of each task in the first wave: its time outside its own run time, less the mean of later tasks. */
    private static long[] warmUps(Tasks tasks, int[] attempts, long[] millis, int wave) {
        long later = 0;
        for (int piece = wave; piece < attempts.length; piece++) {
            later += overhead(tasks, attempts[piece], millis[piece]);
        }
        long usual = later / Math.max(1, attempts.length - wave);
        long[] warmUps = new long[wave];
        for (int piece = 0; piece < wave; piece++) {
            warmUps[piece] = Math.max(0, overhead(tasks, attempts[piece], millis[piece]) - usual);
        }
        return warmUps;
    }

    private static long overhead(Tasks tasks, int task, long held) {
        long runTime = tasks.get(TaskMetric.RUN_TIME, task);
        boolean plain = runTime > 0
                && tasks.outcome(task) == Outcome.SUCCEEDED
                && tasks.get(TaskMetric.RESULT_BYTES, task) < DIRECT_RESULT_BYTES;
        return Math.max(0, plain ? held - runTime : Math.min(held, tasks.get(TaskMetric.DESERIALIZE_TIME, task)));
    }

    /** The indexes of the first {@code count} keys, sorted by key. Equal keys keep their order. */
    private static int[] order(long[] keys, int count) {
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(count);
        long[] packed = new long[count];
        for (int index = 0; index < count; index++) {
            packed[index] = ((keys[index] - keys[0]) << bits) | index;
        }
        Arrays.sort(packed);
        int[] order = new int[count];
        for (int at = 0; at < count; at++) {
            order[at] = (int) (packed[at] & ((1L << bits) - 1));
        }
        return order;
    }

    private static long sum(long[] values) {
        long sum = 0;
        for (long value : values) {
            sum += value;
        }
        return sum;
    }
}
