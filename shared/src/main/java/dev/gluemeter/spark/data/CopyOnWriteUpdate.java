package dev.gluemeter.spark.data;

import dev.gluemeter.spark.Query;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.plan.Join;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A copy-on-write MERGE, UPDATE or DELETE. It first searches the table for rows to change, and then writes every file
 * that holds one anew.
 *
 * @param rowsMatched what the search found: the most that can have changed
 * @param rowsRewritten all the rows of those files
 * @param rowsMerged the source's rows; 0 for an UPDATE or a DELETE
 * @param stages those that carry the files' rows from their scan to the write
 */
public record CopyOnWriteUpdate(
        Scan target, long rowsMatched, long rowsRewritten, long rowsMerged, List<Stage> stages) {
    /** A write that rewrites every file without a search is left out. */
    public static Stream<CopyOnWriteUpdate> in(SparkApp app) {
        Datasets datasets = Datasets.of(app);
        return Source.FORMATS.stream().flatMap(format -> format.copyOnWriteUpdates(datasets).stream());
    }

    static CopyOnWriteUpdate of(Scan target, long rowsMatched, Query query) {
        return new CopyOnWriteUpdate(
                target, rowsMatched, target.node().rowsHandedOn(), rowsMerged(target), downstream(target, query));
    }

    private static long rowsMerged(Scan target) {
        return Merge.joinOf(target)
                .map(join -> Math.min(join.rows(Join.Side.LEFT), join.rows(Join.Side.RIGHT)))
                .orElse(0L);
    }

    private static List<Stage> downstream(Scan target, Query query) {
        Set<Stage> reached = new LinkedHashSet<>(target.stages());
        query.jobs().stream().flatMap(job -> job.stages().stream()).forEachOrdered(stage -> {
            if (stage.parents().stream().anyMatch(reached::contains)) {
                reached.add(stage);
            }
        });
        return List.copyOf(reached);
    }
}
