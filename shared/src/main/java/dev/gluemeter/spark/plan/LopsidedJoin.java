package dev.gluemeter.spark.plan;

import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.TaskTotals;
import java.util.List;
import java.util.Optional;

/**
 * A join that shuffles both its sides, seen from the smaller one.
 *
 * @param smallBytes the size of the small side in memory
 */
public record LopsidedJoin(Join join, Join.Side small, long smallBytes, Shuffle large) {
    /** The time to serialise a row for a shuffle, or to read it back and merge it. No metric has it, so the lab measured it. */
    private static final double MILLIS_PER_ROW = 0.0005;

    /** A stage also has work of its own, so the shuffle is taken to be no more than this share of it. */
    private static final double MOST_OF_A_STAGE = 0.75;

    private record AllLopsided(List<LopsidedJoin> all) {}

    public static List<LopsidedJoin> in(SparkApp app) {
        return app.views().of(AllLopsided.class, () -> new AllLopsided(find(app))).all;
    }

    private static List<LopsidedJoin> find(SparkApp app) {
        return Operators.of(app).joins().stream()
                .filter(join -> join.method() == Join.Method.SHUFFLED)
                .flatMap(join -> of(join).stream())
                .toList();
    }

    private static Optional<LopsidedJoin> of(Join join) {
        long left = join.shuffle(Join.Side.LEFT).map(Shuffle::bytes).orElse(0L);
        long right = join.shuffle(Join.Side.RIGHT).map(Shuffle::bytes).orElse(0L);
        Join.Side small = left < right ? Join.Side.LEFT : Join.Side.RIGHT;
        return join.shuffle(small.other())
                .filter(large -> left != right && Math.min(left, right) > 0)
                .map(large -> new LopsidedJoin(join, small, Math.min(left, right), large));
    }

    public long smallRows() {
        return join.rows(small);
    }

    /** Whether the small side may be broadcast, and nothing else would then need the large side's shuffle. */
    public boolean broadcastSparesShuffle(SparkApp app) {
        return join.canCopy(small)
                && !join.placementReused()
                && !Operators.of(app).reused(large);
    }

    /** The stages that write the large side's shuffle. */
    public List<Stage> writers() {
        List<Stage> readers = join.stages();
        return large.stages().stream().filter(stage -> !readers.contains(stage)).toList();
    }

    /** The task time that goes on writing the large side's shuffle. */
    public long writingMillis() {
        return handling(writers(), TaskTotals.sum(writers(), TaskMetric.SHUFFLE_WRITE_TIME));
    }

    /** The task time that goes on reading it back and sorting both sides. */
    public long readingMillis() {
        return handling(
                join.stages(), TaskTotals.sum(join.stages(), TaskMetric.SHUFFLE_FETCH_TIME) + join.sortMillis());
    }

    private long handling(List<Stage> stages, long timedMillis) {
        return (long) Math.min(
                timedMillis + Math.rint(MILLIS_PER_ROW * large.rows()), MOST_OF_A_STAGE * TaskTotals.millis(stages));
    }
}
