package dev.gluemeter.rules.scan;

import dev.gluemeter.spark.SparkVersion;
import dev.gluemeter.spark.data.FilteredScan;
import dev.gluemeter.spark.data.Partitioning;
import dev.gluemeter.spark.expression.FilterTerms;
import dev.gluemeter.spark.expression.Operator;
import dev.gluemeter.spark.rewrite.FilterCode;
import dev.gluemeter.spark.rewrite.FilterRewrite;
import dev.gluemeter.spark.rewrite.FilteredColumn;
import dev.gluemeter.spark.rewrite.Placeholders;
import dev.gluemeter.text.Fix;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;

/** Says why one scan was not pruned, and how to change its filter. */
final class RemedyWriter {
    private final FilteredScan read;
    private final SuspectFilter suspect;
    private final Partitioning partitioning;
    private final SparkVersion spark;
    private final String pruner;

    RemedyWriter(UnprunedScan scan, SparkVersion spark) {
        this.read = scan.read();
        this.suspect = scan.suspect();
        this.partitioning = scan.partitioning();
        this.spark = spark;
        this.pruner = read.scan().format().pruner();
    }

    PruningRemedy remedy() {

        String column = Objects.requireNonNullElse(suspect.column(), "the column");
        String bare = !partitioning.skipsFiles()
                ? ""
                : " " + pruner + " prunes only by a bare column that is compared with a constant.";
        return switch (suspect.cause()) {
            case TIMESTAMP_VS_NTZ_CAST ->
                rewritten(column + " is a timestamp without zone, and a TIMESTAMP literal has a zone. Spark " + spark
                        + " therefore casts the column on every row, and the filter never reaches " + pruner + ".");
            case TYPE_MISMATCH_CAST ->
                rewritten(column + " is compared with a value of another type, so Spark casts the column on every row."
                        + bare);
            case FUNCTION_ON_PARTITION_COLUMN ->
                rewritten(
                        partitioning.isDirectoryKey(column)
                                ? "The filter computes on " + column
                                        + " together with data columns, so it can be tested only row by row."
                                : "The filter wraps " + column + " in a function, which Spark " + spark
                                        + " must compute for every row." + bare);
            case UDF_PREDICATE ->
                rewritten("The filter passes " + column
                        + " to a UDF. Spark cannot see into it, so it reads every row to ask.");
            case OR_WITH_NON_PARTITION_COLUMN -> aroundOr(column);
            case FILTER_AFTER_CACHE -> beforeCache(column);
            case NO_PARTITION_FILTER -> partitionFilter(column);
            case FILTER_IN_JOIN, FILTER_IN_SPARK, UNKNOWN ->
                onPartitionColumn(
                        "The filter has a form that GlueMeter cannot read, and the scan was given nothing to prune by.");
        };
    }

    private PruningRemedy rewritten(String why) {
        FilterRewrite rewrite = suspect.rewrite();
        String column = Objects.requireNonNull(suspect.column());
        if (rewrite == null) {
            return new PruningRemedy(
                    why,
                    Fix.of(
                            "Add a plain test of " + column
                                    + ", with values spelled as the table stores them, and keep the present filter."
                                    + placement(column),
                            bound(column).snippets()),
                    "The new test must let through every row that the present filter keeps.");
        }

        return new PruningRemedy(
                why,
                Fix.of(
                        instruction(rewrite, column) + placement(column),
                        rewrite.code().snippets()),
                rewrite.condition());
    }

    static String instruction(FilterRewrite rewrite, String column) {
        return (rewrite.edit() == FilterRewrite.Edit.REPLACE
                        ? "Replace the filter on " + column + " with this one. "
                        : "Add this to the filter on " + column + ", and keep what is there. ")
                + rewrite.values();
    }

    /** A snippet names the table's own column, which a view above the read may have renamed or replaced. */
    private String placement(String column) {
        return read.text()
                .aliasOf(column, suspect.terms())
                .map(alias -> " A view or a select turns " + column + " into " + alias
                        + ", so put the new filter before that step, directly on this statement's read of "
                        + read.scan().name() + ".")
                .orElse("");
    }

    private PruningRemedy aroundOr(String column) {
        if (!partitioning.isKey(column)
                && !suspect.byTime()
                && !described(column).seemsTemporal()) {
            return onPartitionColumn(
                    "The branches of the OR test different columns, so a matching row could be in any partition.");
        }
        return new PruningRemedy(
                "One branch of the OR does not test " + column
                        + ", so a matching row could be in any partition. Splitting it into a"
                        + " UNION would not help: that branch would still read them all.",
                Fix.of(
                        "Add a bound on " + column + " that holds for every branch of the OR.",
                        bound(column).snippets()),
                "Rows that match the other branch must be wanted only within that bound.");
    }

    private PruningRemedy beforeCache(String column) {
        FilterRewrite rewrite = suspect.rewrite();
        String key = !partitioning.skipsFiles() && !partitioning.isKey(column) ? likeliestKey() : column;
        boolean shared = read.filtered().size() > 1;
        String why =
                "cache() or persist() comes before the filter. Spark fills a cache with every row, and filters only what it reads back.";
        boolean wouldPrune = suspect.terms().stream()
                .allMatch(term -> term.columns().size() == 1
                        && (partitioning.isDirectoryKey(column)
                                ? !FilterTerms.udf(term)
                                : partitioning.skipsFiles() && FilterTerms.plain(term)));
        if (wouldPrune && !shared) {
            return new PruningRemedy(
                    why,
                    Fix.of(
                            "Move the filter on " + column
                                    + " in front of cache(). If the result is used only once, the cache can go too.",
                            new Fix.Snippet("PySpark", "df.where(\"<filter>\").cache()"),
                            new Fix.Snippet("SQL", "CACHE TABLE <name> AS SELECT * FROM <table> WHERE <filter>")),
                    null);
        }
        return rewrite == null || shared || !key.equals(column)
                ? new PruningRemedy(
                        why,
                        Fix.of(
                                "Add a filter on " + key + " in front of cache(), and keep the later ones.",
                                bound(key).snippets()),
                        "It must let through every row that any use of the cache needs.")
                : new PruningRemedy(
                        why,
                        Fix.of(
                                "Add this filter in front of cache(), and keep the later one. " + rewrite.values(),
                                rewrite.code().snippets()),
                        rewrite.condition());
    }

    private PruningRemedy partitionFilter(String column) {
        if (partitioning.absent()) {
            return new PruningRemedy(
                    "The table has no partitions, so a filter on " + column + " has none to rule out.",
                    Fix.of("Partition or sort the table by " + column + ", or read only the paths that hold the rows."),
                    "The table must be yours to rewrite, and its other readers must not depend on its present layout.");
        }
        if (partitioning.skipsFiles() && suspect.terms().stream().anyMatch(FilterTerms::hasSubquery)) {
            return new PruningRemedy(
                    column + " is compared with a subquery, whose value is known only after " + pruner
                            + " has chosen the files.",
                    Fix.of(
                            "Add the subquery's value as a constant: run the subquery first, and keep the present filter.",
                            bound(column).snippets()),
                    "The new test must let through every row that the present filter keeps.");
        }
        return onPartitionColumn(
                "The filter on " + column + " ruled out no partition, so every file had to be opened and searched.");
    }

    private PruningRemedy onPartitionColumn(String why) {
        List<String> keys = partitioning.orderedKeys();
        String key = likeliestKey();
        return new PruningRemedy(
                why,
                Fix.of(
                        "Add a filter on " + (keys.isEmpty() ? "a partition column" : "the partition column " + key)
                                + ", and keep the present one. <end> is the first value that you do not want. If no such bound exists, sort or partition the table by what you search for.",
                        FilterCode.column(key).inWindow(described(key).type()).snippets()),
                "Every row that you want must lie in the partitions that you name.");
    }

    private String likeliestKey() {
        List<String> keys = partitioning.orderedKeys();
        return keys.stream()
                .filter(name -> described(name).seemsTemporal())
                .findFirst()
                .or(() -> keys.stream().findFirst())
                .orElse(Placeholders.PARTITION_COLUMN);
    }

    private FilterCode bound(String column) {
        FilteredColumn described = described(column);
        return suspect.byTime() || described.seemsTemporal()
                ? FilterCode.column(column).inWindow(described.type())
                : FilterCode.column(column).compare(Operator.EQUAL, FilterCode.literal(described.type(), "<value>"));
    }

    private FilteredColumn described(String column) {
        return new FilteredColumn(column, partitioning.type(column), spark, ZoneOffset.UTC);
    }
}
