package dev.gluemeter.rules.scan;

import static dev.gluemeter.rules.scan.DecisionCase.always;
import static dev.gluemeter.rules.scan.DecisionCase.never;
import static dev.gluemeter.rules.scan.DecisionCase.otherwise;
import static dev.gluemeter.rules.scan.DecisionCase.when;

import dev.gluemeter.engine.rule.FixEffect;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.data.FileCounts;
import dev.gluemeter.spark.data.FilteredScan;
import dev.gluemeter.spark.data.Partitioning;
import dev.gluemeter.spark.data.Pushdown;
import dev.gluemeter.spark.data.RowClustering;
import dev.gluemeter.spark.expression.Expression;
import dev.gluemeter.spark.expression.Expression.Comparison;
import dev.gluemeter.spark.expression.Expression.In;
import dev.gluemeter.spark.expression.FilterTerms;
import dev.gluemeter.spark.rewrite.FilterRewrite;
import dev.gluemeter.spark.rewrite.Grain;
import dev.gluemeter.spark.rewrite.TimeWindow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A read of far more than was used.
 *
 * @param needed the share of the read that pruning would leave
 * @param alone whether the suspect terms are the whole filter, so that they account for every dropped row
 */
record UnprunedScan(
        FilteredScan read,
        SuspectFilter suspect,
        Partitioning partitioning,
        RowClustering clustering,
        double needed,
        boolean alone) {
    /** The most that a filter may keep where it hides a likely partition column. */
    static final double MAX_KEPT = 0.35;

    static final long MIN_ROWS = 10_000;

    private static final double MAX_KEPT_BY_DATA_COLUMN_TIME = 0.2;
    private static final double MAX_KEPT_BY_HIDDEN_COLUMN = 0.15;
    private static final double MAX_KEPT_UNEXPLAINED = 0.05;
    private static final long MIN_ROWS_UNEXPLAINED = 100_000;
    private static final long MIN_FILES = 8;
    private static final long MIN_UNPARTITIONED_BYTES = 1_000_000_000;
    private static final double MAX_NEEDED = 0.5;
    static final double MAX_NEEDED_ONCE_PRUNED = 0.1;

    /** Whether enough was dropped. The less that suggests that the filter could prune, the more it must have dropped. */
    private static final List<DecisionCase<UnprunedScan>> DROPS_ENOUGH = List.of(
            when(
                    "the table has nothing to prune by",
                    UnprunedScan::hasNothingToPruneBy,
                    scan -> scan.counts().bytes().orElse(0) >= MIN_UNPARTITIONED_BYTES
                            && !scan.read.cached()
                            && scan.dropsNearlyAll()),
            when(
                    "a cache serves several filters, which is its job unless they select partitions",
                    scan -> scan.read.filtered().size() > 1,
                    scan -> scan.suspect.byTime() || scan.isOnKey()),
            always(
                    "the filter hides a likely partition column",
                    scan -> scan.suspect.hidden()
                            && (scan.suspect.byTime() || scan.isOnKey() || scan.clustering.clustered())),
            when(
                    "the filter selects by the time in a data column",
                    UnprunedScan::isWindowOfDataColumn,
                    scan -> scan.hasManyFiles()
                            && (scan.read.countsOnlyMatches()
                                    ? scan.needed <= MAX_KEPT
                                    : scan.read.keptShare() <= MAX_KEPT_BY_DATA_COLUMN_TIME)),
            otherwise(UnprunedScan::dropsNearlyAll));

    /** Whether another filter could prune much further than this one did. */
    private static final List<DecisionCase<UnprunedScan>> COULD_PRUNE_MORE = List.of(
            when(
                    "nothing was pruned, which is the user's choice if their window takes in the whole table",
                    scan -> !scan.wasPruned(),
                    scan -> scan.suspect.hidden()
                            || !scan.pushed().byTime()
                            || (scan.pushed().columns().size() == 1 && scan.alone)),
            never(
                    "it was pruned, and no filter by time is left to do more",
                    scan -> !scan.suspect.byTime() || !scan.hasManyFiles() || scan.read.cached()),
            when(
                    "it was pruned by directories",
                    scan -> !scan.partitioning.skipsFiles(),
                    scan -> !scan.pushed().byTime() && scan.needsFewFiles()),
            when(
                    "it was pruned by a wider window",
                    scan -> scan.pushed().byTime(),
                    scan -> scan.suspect.rewrite() != null && scan.needsFewFiles()),
            otherwise(scan -> scan.suspect.hidden()));

    /** Empty where the read is as it should be. */
    static Optional<UnprunedScan> of(
            FilteredScan read, SuspectFilter suspect, Partitioning partitioning, RowClustering clustering) {
        boolean alone = suspect.terms().size() == read.text().terms().size()
                && !read.text().narrowedByJoin();
        double needed = needed(read, suspect, partitioning, clustering, alone);
        return Optional.of(new UnprunedScan(read, suspect, partitioning, clustering, needed, alone))
                .filter(scan -> needed <= MAX_NEEDED
                        && DecisionCase.decide(DROPS_ENOUGH, scan)
                        && DecisionCase.decide(COULD_PRUNE_MORE, scan));
    }

    private static double needed(
            FilteredScan read,
            SuspectFilter suspect,
            Partitioning partitioning,
            RowClustering clustering,
            boolean alone) {
        if (read.countsOnlyMatches()) {
            return clustering.clustered() && suspect.byTime() ? clustering.fruitfulShare() : 1;
        }
        if (clustering.clustered() && !alone) {
            return clustering.fruitfulShare();
        }
        // A window is widened to whole partitions. They are taken to be days, unless the catalog says otherwise.
        Grain grain = Optional.ofNullable(suspect.column())
                .flatMap(partitioning::transform)
                .flatMap(Grain::named)
                .orElse(Grain.DAY);
        FilterRewrite rewrite = suspect.rewrite();
        double overhang = rewrite == null || rewrite.windows().isEmpty() ? 1 : 0;
        for (TimeWindow window : rewrite == null ? List.<TimeWindow>of() : rewrite.windows()) {
            overhang = Math.max(overhang, window.overhang(grain));
        }
        // Without the catalog the days are a guess, which is capped so that it cannot hide a large waste.
        double partitions = Math.min(read.keptShare() * overhang, partitioning.known() ? 1 : MAX_KEPT);
        double needed = read.inWholePieces(Math.max(read.keptShare(), partitions));
        return clustering.clustered()
                ? Math.min(needed, Math.max(read.keptShare(), clustering.fruitfulShare()))
                : needed;
    }

    private FileCounts counts() {
        return read.scan().counts();
    }

    private Pushdown pushed() {
        return read.scan().pushdown();
    }

    private boolean isOnKey() {
        return suspect.column() != null && partitioning.isKey(suspect.column());
    }

    /** Without partitions, a format's statistics can still skip files: surely where the rows lie together, and mostly by time. */
    private boolean hasNothingToPruneBy() {
        boolean likelyInOrder =
                partitioning.shownByPlan() && suspect.hidden() && suspect.byTime() && !clustering.even();
        return partitioning.absent() && !(partitioning.skipsFiles() && (clustering.clustered() || likelyInOrder));
    }

    private boolean isWindowOfDataColumn() {
        return suspect.byTime() && (partitioning.shownByPlan() || clustering.clustered()) && !clustering.even();
    }

    private boolean needsFewFiles() {
        return clustering.clustered() && needed <= MAX_NEEDED_ONCE_PRUNED;
    }

    /** A filter that finds nothing, or only nulls or times of day, does not count: it most likely checks the whole table. */
    private boolean dropsNearlyAll() {
        return read.keptShare() <= (suspect.hidden() && alone ? MAX_KEPT_BY_HIDDEN_COLUMN : MAX_KEPT_UNEXPLAINED)
                && read.rowsKept() > 0
                && read.scan().rowsRead() >= MIN_ROWS_UNEXPLAINED
                && hasManyFiles()
                && !read.text().narrowedByJoin()
                && !isSearchOfEveryFile()
                && !read.text().terms().stream()
                        .allMatch(term -> FilterTerms.findsNulls(term) || FilterTerms.cyclic(term));
    }

    /** Where nothing shows that the rows lie together and the filter computes something, no partition or sort order could find them. */
    private boolean isSearchOfEveryFile() {
        return !clustering.clustered()
                && !suspect.byTime()
                && suspect.cause() == PruningCause.NO_PARTITION_FILTER
                && !read.text().terms().stream().allMatch(term -> FilterTerms.plain(term) || FilterTerms.tidied(term));
    }

    private boolean hasManyFiles() {
        return counts().files().isPresent()
                ? counts().partitions().orElse(counts().files().getAsLong()) >= MIN_FILES
                : read.scan().stages().get(0).plannedTasks() > 1;
    }

    /**
     * Where the log counts no skipped files, a pushed filter is taken to have pruned. The exceptions are a filter on no
     * partition column, and a lone range that still dropped most rows. An equality may have picked a bucket.
     */
    private boolean wasPruned() {
        Set<String> columns = pushed().columns();
        return read.scan()
                .format()
                .wasPruned(read.scan())
                .orElseGet(() -> partitioning.known()
                        ? columns.stream().anyMatch(partitioning::isKey)
                        : pushed().byTime()
                                || columns.size() > 1
                                || (columns.size() == 1
                                        && (!alone || suspect.terms().stream().anyMatch(UnprunedScan::isEquality))));
    }

    private static boolean isEquality(Expression term) {
        return term instanceof In
                || (term instanceof Comparison compared && compared.operator().equality());
    }

    /** Adds what pruning would do to the read's stages. The work on the kept rows, their shuffle included, stays. */
    static void shrink(FilteredScan read, double needed, FixEffect effect) {
        for (Stage stage : read.stages()) {
            effect.shrinksInput(
                    stage,
                    1 - read.partOf(stage) * (1 - needed),
                    Math.max(RowClustering.of(read, stage).keptWorkMillis(), (double)
                            stage.tasks().sum(TaskMetric.SHUFFLE_WRITE_TIME)));
        }
    }

    /** What must be true for the remedy to keep this read's rows and to save what it claims. */
    List<String> conditions(PruningRemedy remedy) {
        List<String> conditions = new ArrayList<>();
        if (remedy.condition() != null) {
            conditions.add(remedy.condition());
        }
        if (read.counted()) {
            conditions.add("The count() of the cached rows must be there only to fill the cache.");
        }
        if (suspect.rewrite() != null && !clustering.clustered()) {
            if (!alone) {
                conditions.add(
                        "This part of the filter must itself rule out most of the table; the log counts only what the whole filter kept.");
            } else if (!read.finished()) {
                conditions.add("The filter must also rule out most of what the scan did not reach.");
            }
        }
        return conditions;
    }
}
