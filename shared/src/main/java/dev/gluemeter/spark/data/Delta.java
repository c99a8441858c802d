package dev.gluemeter.spark.data;

import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.expression.Expression;
import dev.gluemeter.spark.expression.Expression.Column;
import dev.gluemeter.spark.expression.FilterTerms;
import dev.gluemeter.spark.plan.Filter;
import dev.gluemeter.spark.plan.PlanPosition;
import dev.gluemeter.text.Fix;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Delta Lake. It reads with Spark's Parquet scan, and gives that a list of files which it has chosen from its log. */
public enum Delta implements TableFormat {
    FORMAT;

    private static final Pattern FILE_INDEX = Pattern.compile("(PreparedDelta|Tahoe\\w+)FileIndex");
    private static final String REPLAYED_LOG = "Delta Table State";

    /** OPTIMIZE puts the rows of some files into one task, or orders them along a curve. */
    private static final Pattern OPTIMIZES = Pattern.compile("^Coalesce|interleavebits\\(|hilbert\\w*index\\(");

    @Override
    public Optional<Source> recognise(PlanNode scan) {
        return FILE_INDEX.matcher(PlainFiles.fileIndex(scan)).lookingAt()
                ? PlainFiles.FORMAT.recognise(scan).map(files -> files.as(this))
                : Optional.empty();
    }

    @Override
    public Pruning pruning() {
        return Pruning.BY_METADATA;
    }

    @Override
    public String pruner() {
        return "Delta";
    }

    @Override
    public Optional<PartitionDirectories> directories(Scan scan) {
        return Optional.of(new PartitionDirectories(scan));
    }

    /** Delta skips files by the plain terms of the filter, which the scan of a MERGE does not list itself. */
    @Override
    public Pushdown pushdown(PlanPosition scan) {
        Pushdown partitions = Pushdown.ofPartitionFilters(scan.node());
        Set<String> columns = new HashSet<>(partitions.columns());
        boolean byTime = partitions.byTime();
        for (Expression term : Filter.above(scan).terms()) {
            if (!Filter.addedBySpark(term)
                    && FilterTerms.plain(term)
                    && term.columns().size() == 1) {
                columns.add(term.columns().get(0).name());
                byTime |= FilterTerms.byTime(term);
            }
        }
        return new Pushdown(Set.copyOf(columns), byTime, partitions.dynamic());
    }

    /** No scan counts the files that were skipped. Rows are mostly written in order of time, so a window is taken to skip. */
    @Override
    public Optional<Boolean> wasPruned(Scan scan) {
        PartitionDirectories directories = new PartitionDirectories(scan);
        return Optional.of(scan.pushdown().byTime()
                || scan.pushdown().columns().stream().anyMatch(directories::isKey)
                || scan.filter().terms().stream()
                        .filter(term ->
                                !Filter.addedBySpark(term) && !term.columns().isEmpty())
                        .anyMatch(term ->
                                term.columns().stream().map(Column::name).allMatch(directories::isKey)));
    }

    @Override
    public boolean feedsRewrite(Scan scan) {
        return DeltaWrites.feedsRewrite(scan);
    }

    @Override
    public List<Write> commands(Datasets datasets) {
        return DeltaWrites.commands(datasets);
    }

    @Override
    public List<Merge> merges(Datasets datasets) {
        return DeltaWrites.merges(datasets);
    }

    @Override
    public boolean isBookkeeping(Stage stage) {
        return stage.hasRdd(rdd -> rdd.name().startsWith(REPLAYED_LOG));
    }

    @Override
    public boolean isBookkeeping(PlanPosition leaf) {
        PlanNode node = leaf.node();
        return node.name().contains(REPLAYED_LOG)
                || node.metadata().getOrDefault("Location", "").startsWith("DeltaLogFileIndex")
                || (DeltaWrites.readsChosenFiles(node)
                        && leaf.above()
                                .anyMatch(above ->
                                        OPTIMIZES.matcher(above.node().text()).find()));
    }

    @Override
    public Optional<Fix> fewerFiles(Write write) {
        return DeltaWrites.changesRows(write)
                ? Optional.of(Fix.of(
                        "Turn on Delta's optimized writes. Glue 4.0 lacks them, so there run OPTIMIZE on the table regularly.",
                        new Fix.Snippet(
                                "PySpark",
                                "spark.conf.set(\"spark.databricks.delta.optimizeWrite.enabled\", \"true\")")))
                : Optional.empty();
    }

    @Override
    public Optional<Fix> compaction(Source table) {
        return Optional.of(Fix.of(
                "Run OPTIMIZE on the table regularly. From Glue 5.0, Delta can also compact after each write.",
                new Fix.Snippet("SQL", "OPTIMIZE " + sqlName(table)),
                new Fix.Snippet(
                        "SQL, from Glue 5.0",
                        "ALTER TABLE " + sqlName(table)
                                + " SET TBLPROPERTIES ('delta.autoOptimize.autoCompact' = 'true')")));
    }

    private static String sqlName(Source table) {
        return table.sqlName().orElse(table.table() == null ? "delta.`<path>`" : "<table>");
    }
}
