package dev.gluemeter.rules.scan;

import static dev.gluemeter.rules.scan.DecisionCase.always;
import static dev.gluemeter.rules.scan.DecisionCase.never;
import static dev.gluemeter.rules.scan.DecisionCase.when;

import dev.gluemeter.spark.SparkVersion;
import dev.gluemeter.spark.data.FilteredScan;
import dev.gluemeter.spark.data.Partitioning;
import dev.gluemeter.spark.data.RowClustering;
import dev.gluemeter.spark.expression.Expression;
import dev.gluemeter.spark.expression.Expression.Call;
import dev.gluemeter.spark.expression.Expression.Column;
import dev.gluemeter.spark.expression.Expression.Comparison;
import dev.gluemeter.spark.expression.Expression.In;
import dev.gluemeter.spark.expression.Expression.Infix;
import dev.gluemeter.spark.expression.Expression.Literal;
import dev.gluemeter.spark.expression.Expression.Or;
import dev.gluemeter.spark.expression.FilterTerms;
import dev.gluemeter.spark.rewrite.FilterRewrite;
import dev.gluemeter.spark.rewrite.FilteredColumn;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Names the part of a filter that best explains why a scan read so much. */
final class CauseFinder {
    private static final int MAX_COLUMNS = 50;

    private final FilteredScan read;
    private final List<Expression> terms;
    private final Partitioning partitioning;
    private final RowClustering clustering;
    private final SparkVersion spark;
    private final List<DecisionCase<SuspectFilter>> couldHavePruned;

    CauseFinder(FilteredScan read, Partitioning partitioning, RowClustering clustering, SparkVersion spark) {
        this.read = read;
        this.terms = read.text().terms();
        this.partitioning = partitioning;
        this.clustering = clustering;
        this.spark = spark;
        this.couldHavePruned = pruningCases();
    }

    SuspectFilter likeliest() {
        Map<List<Column>, List<Expression>> hiding = terms.stream()
                .filter(term -> !FilterTerms.unreadable(term)
                        && !FilterTerms.hasSubquery(term)
                        && !term.columns().isEmpty())
                .filter(term -> !FilterTerms.plain(term)
                        || (term instanceof Or && term.columns().size() > 1))
                .collect(Collectors.groupingBy(Expression::columns, LinkedHashMap::new, Collectors.toList()));
        SuspectFilter suspect = hiding.entrySet().stream()
                .limit(MAX_COLUMNS)
                .map(group -> suspect(group.getKey(), group.getValue()))
                .filter(candidate -> DecisionCase.decide(couldHavePruned, candidate))
                .max(Comparator.comparingInt(this::rank))
                .orElseGet(this::withNothingHidden);
        return read.cached() ? suspect.withCause(PruningCause.FILTER_AFTER_CACHE) : suspect;
    }

    private SuspectFilter suspect(List<Column> columns, List<Expression> group) {
        Column column = likeliest(columns, group);
        boolean byTime = group.stream().anyMatch(FilterTerms::byTime);
        if (group.stream().anyMatch(term -> FilterTerms.bypasses(term, column))) {
            return new SuspectFilter(PruningCause.OR_WITH_NON_PARTITION_COLUMN, column.name(), group, null, byTime);
        }
        FilteredColumn described = described(column);
        if (group.stream().anyMatch(FilterTerms::udf)) {
            return new SuspectFilter(
                    PruningCause.UDF_PREDICATE, column.name(), group, null, byTime || described.seemsTemporal());
        }
        FilterRewrite rewrite = (columns.size() == 1
                        ? FilterRewrite.of(described, group)
                        : FilterRewrite.ofDateParts(group))
                .orElse(null);
        if (rewrite != null) {
            return new SuspectFilter(
                    PruningCause.of(rewrite.obstacle()),
                    column.name(),
                    group,
                    rewrite,
                    byTime || !rewrite.windows().isEmpty());
        }
        boolean onlyCast = group.stream()
                .flatMap(term -> term.nodes().stream())
                .noneMatch(node -> node instanceof Call || node instanceof Infix);
        // Two columns that are compared with each other select no window.
        boolean window = columns.size() == 1
                ? byTime || described.seemsTemporal()
                : group.stream().anyMatch(CauseFinder::hasConstantTime);
        return new SuspectFilter(
                onlyCast ? PruningCause.TYPE_MISMATCH_CAST : PruningCause.FUNCTION_ON_PARTITION_COLUMN,
                column.name(),
                group,
                null,
                window);
    }

    private static boolean hasConstantTime(Expression term) {
        return term.nodes().stream().anyMatch(node -> node instanceof Literal && FilterTerms.byTime(node));
    }

    /** Prefers a partition column, then one that is compared with a time, then one that is named like a time. */
    private Column likeliest(List<Column> columns, List<Expression> group) {
        return columns.stream()
                .filter(column -> partitioning.isKey(column.name()))
                .findFirst()
                .or(() -> group.stream()
                        .flatMap(term -> term.nodes().stream())
                        .filter(node -> (node instanceof Comparison || node instanceof In) && FilterTerms.byTime(node))
                        .flatMap(node -> node.columns().stream())
                        .findFirst())
                .or(() -> columns.stream()
                        .filter(column -> described(column).seemsTemporal())
                        .findFirst())
                .orElse(columns.get(0));
    }

    /** Whether terms that hide a column would have pruned, had they been written plainly. */
    private List<DecisionCase<SuspectFilter>> pruningCases() {
        return List.of(
                when("only directories can prune", suspect -> !partitioning.skipsFiles(), this::isKey),
                when(
                        "an OR bypasses the column",
                        suspect -> suspect.cause() == PruningCause.OR_WITH_NON_PARTITION_COLUMN,
                        suspect -> partitioning.known() ? isKey(suspect) : suspect.byTime() || !clustering.even()),
                always(
                        "the kept rows lie in few files",
                        suspect -> clustering.clustered() && (isWholeFilter(suspect) || suspect.byTime())),
                never("the kept rows lie in every file", suspect -> clustering.even()),
                never(
                        "the terms pick times of day or weekdays",
                        suspect -> suspect.rewrite() == null
                                && suspect.terms().stream().allMatch(FilterTerms::cyclic)),
                always(
                        "a window could skip files by their statistics, whatever the directories are",
                        suspect -> partitioning.shownByPlan() && suspect.byTime() && suspect.rewrite() != null),
                when("the partition columns are known", suspect -> partitioning.known(), this::isKey),
                always("the terms select by time, as most partitions do", SuspectFilter::byTime),
                when(
                        "the terms seem to have dropped the rows",
                        suspect -> isWholeFilter(suspect) || clustering.clustered(),
                        suspect -> suspect.cause() == PruningCause.UDF_PREDICATE
                                || suspect.terms().stream().allMatch(FilterTerms::tidied)));
    }

    private boolean isKey(SuspectFilter suspect) {
        return partitioning.isKey(Objects.requireNonNull(suspect.column()));
    }

    private boolean isWholeFilter(SuspectFilter suspect) {
        return suspect.terms().size() == terms.size();
    }

    /** A partition column outranks a filter by time, which outranks one that can be rewritten. */
    private int rank(SuspectFilter suspect) {
        return (isKey(suspect) ? 4 : 0) + (suspect.byTime() ? 2 : 0) + (suspect.rewrite() != null ? 1 : 0);
    }

    /** For a filter that hides no partition column, because it tests none or cannot be read. */
    private SuspectFilter withNothingHidden() {
        List<Expression> readable = terms.stream()
                .filter(term -> !FilterTerms.unreadable(term) && !term.columns().isEmpty())
                .toList();
        if (readable.size() < terms.size()) {
            // Text that did not parse may be a literal that only looks like a column.
            Set<Column> scanned = Set.copyOf(read.text().columns());
            String column = terms.stream()
                    .filter(FilterTerms::unreadable)
                    .flatMap(term -> term.columns().stream())
                    .filter(scanned::contains)
                    .map(Column::name)
                    .findFirst()
                    .orElse(null);
            return new SuspectFilter(PruningCause.UNKNOWN, column, terms, null, false);
        }
        List<Column> tested =
                readable.stream().map(term -> term.columns().get(0)).distinct().toList();
        Column column = readable.stream()
                .filter(FilterTerms::hasSubquery)
                .map(term -> term.columns().get(0))
                .findFirst()
                .orElseGet(() -> likeliest(tested, readable));
        List<Expression> own = readable.stream()
                .filter(term -> term.columns().contains(column))
                .toList();
        boolean byTime = own.stream()
                .anyMatch(term -> hasConstantTime(term)
                        || (term.columns().size() == 1
                                && (FilterTerms.byTime(term)
                                        || (FilterTerms.hasSubquery(term)
                                                && described(column).seemsTemporal()))));
        return new SuspectFilter(PruningCause.NO_PARTITION_FILTER, column.name(), own, null, byTime);
    }

    private FilteredColumn described(Column column) {
        return new FilteredColumn(
                column.name(),
                partitioning.type(column.name()),
                spark,
                FilteredColumn.zone(read.scan().query().settings()));
    }
}
