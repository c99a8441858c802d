package dev.gluemeter.spark.data;

import dev.gluemeter.spark.plan.Join;
import dev.gluemeter.spark.table.ColumnType;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One MERGE, in the terms that every table format shares.
 *
 * @param search the scan of the target that looks for matches
 * @param targetScans every scan of the target, the search included
 * @param finished whether it ran far enough for its rows to be counted in full
 * @param lacksRange whether nothing bounded the search, though a range could. A range cannot with {@code WHEN NOT MATCHED BY
 *     SOURCE}, which acts on every row of the target.
 * @param rowsInMatchedFiles empty for merge-on-read, which does not read those files again
 * @param clusteredBy a partition column of the target, where the plan reveals one
 */
public record Merge(
        Scan search,
        List<Scan> targetScans,
        boolean finished,
        boolean lacksRange,
        OptionalLong rowsInMatchedFiles,
        long rowsMerged,
        Optional<RangeColumn> clusteredBy) {
    /** A column of the target that a range could be put on. */
    public record RangeColumn(String name, ColumnType type) {}

    /** Whether it has no clause for the rows that match, so that nothing shows where they lie. */
    public boolean onlyInserts() {
        return antiJoinOf(search).isPresent();
    }

    /** The first join that the scan's rows reach. */
    static Optional<Join> joinOf(Scan scan) {
        return scan.position()
                .above()
                .filter(above -> Join.is(above.node()))
                .findFirst()
                .map(Join::new);
    }

    /** The join of a MERGE that only inserts, which keeps the source's rows that this scan of the target lacks. */
    static Optional<Join> antiJoinOf(Scan scan) {
        return joinOf(scan)
                .filter(join ->
                        join.isAnti() && join.node().children().get(1).nodes().contains(scan.node()));
    }
}
