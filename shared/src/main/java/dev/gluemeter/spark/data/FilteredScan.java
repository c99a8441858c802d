package dev.gluemeter.spark.data;

import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Query;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.Tasks;
import dev.gluemeter.spark.expression.Expression;
import dev.gluemeter.spark.expression.Expression.Alias;
import dev.gluemeter.spark.plan.Filter;
import dev.gluemeter.spark.plan.PlanPosition;
import dev.gluemeter.spark.plan.StageShape;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A scan, and the filters that decide which of its rows are used.
 *
 * @param filtered the operators that the filters stand on: the scan itself, or each read of a cache of it
 * @param text what the first of the filters says
 * @param rowsKept the rows that pass the filters
 * @param counted whether the script also counts the whole cache, as is often done only to fill it
 */
public record FilteredScan(Scan scan, List<PlanPosition> filtered, FilterText text, long rowsKept, boolean counted) {
    private static final Set<String> FILTERS_AS_IT_PARSES = Set.of("csv", "json", "avro");
    private static final Pattern BEFORE_CACHE =
            Pattern.compile("Filter|Coalesce|Sort|Exchange|AQEShuffleRead|\\w+QueryStage|AdaptiveSparkPlan");
    private static final Pattern BLOCKING =
            Pattern.compile("Exchange|BroadcastExchange|Sort|\\w*Aggregate|TakeOrderedAndProject|InMemoryTableScan");
    private static final Pattern LIMIT = Pattern.compile("(?:Collect|Local|Global)Limit (\\d{1,18})");

    public static FilteredScan of(Scan scan) {
        return new FilteredScan(scan, List.of(scan.position()), scan.filterText(), scan.rowsKept(), false);
    }

    /** Empty unless the scan's rows are cached as they are, and every use of that cache filters or only counts them. */
    public static Optional<FilteredScan> throughCache(Scan scan, Set<Stage> sharingCacheWithRdds) {
        if (!scan.position().isUnder(FilteredScan::readsCache, above -> false)) {
            return Optional.empty();
        }
        Map<Long, PlanPosition> uses = new LinkedHashMap<>();
        boolean counted = false;
        for (PlanPosition position : scan.positions()) {
            PlanPosition use = position.above()
                    .dropWhile(above -> above.rowForRow()
                            || BEFORE_CACHE.matcher(above.node().name()).matches())
                    .findFirst()
                    .filter(above -> readsCache(above.node()))
                    .orElse(null);
            if (use == null
                    || !Collections.disjoint(sharingCacheWithRdds, use.node().stages())) {
                return Optional.empty();
            }
            if (!use.filtering().isEmpty()) {
                uses.putIfAbsent(use.node().identity().orElse(-1), use);
            } else if (use.node().text().contains("#")) {
                return Optional.empty();
            } else {
                counted = true; // A use of the cache that asks for no column only counts it.
            }
        }
        List<PlanPosition> filtered = List.copyOf(uses.values());
        if (filtered.isEmpty()) {
            return Optional.empty();
        }
        long kept = filtered.stream()
                .mapToLong(position -> Filter.above(position).rowsKept().orElse(scan.rowsRead()))
                .sum();
        FilterText text = new FilterText(scan, Filter.above(filtered.get(0)), derivedBeforeCache(scan));
        return Optional.of(new FilteredScan(scan, filtered, text, kept, counted));
    }

    /** The stages with a cache that a job outside SQL reads, as after {@code df.rdd}. No plan shows which rows that needs. */
    public static Set<Stage> sharingCacheWithRdds(SparkApp app) {
        Set<Integer> caches = app.jobs().stream()
                .filter(job -> job.queryId() == null)
                .flatMap(job -> job.stages().stream())
                .flatMap(stage -> StageShape.caches(stage).stream())
                .collect(Collectors.toSet());
        return caches.isEmpty()
                ? Set.of()
                : app.stages().stream()
                        .filter(stage -> stage.hasRdd(rdd -> caches.contains(rdd.id())))
                        .collect(Collectors.toSet());
    }

    private static Map<String, Expression> derivedBeforeCache(Scan scan) {
        return FilterText.aliases(
                        scan.position().above().map(PlanPosition::node).takeWhile(above -> !readsCache(above)))
                .collect(Collectors.toMap(alias -> alias.as().name(), Alias::value, (first, later) -> first));
    }

    private static boolean readsCache(PlanNode node) {
        return node.name().equals("InMemoryTableScan") || node.name().startsWith("Scan In-memory");
    }

    public boolean cached() {
        return !filtered.get(0).equals(scan.position());
    }

    /** Whether the scan filters as it parses, as for CSV. It then counts only the rows that pass, and not those it read. */
    public boolean countsOnlyMatches() {
        return !cached()
                && FILTERS_AS_IT_PARSES.contains(scan.source().fileType())
                && scan.filter().rowsKept().isPresent()
                && rowsKept * 2 >= scan.rowsRead();
    }

    public double keptShare() {
        return (double) rowsKept() / Math.max(1, scan.rowsRead());
    }

    /** The query whose filter this is. After a cache, that is not the query that scanned. */
    public Query query() {
        return filtered.get(0).query();
    }

    /** How many of the scan's files, or pieces of files, a read of only this share would not open. */
    public long needlessPieces(double needed) {
        return Math.round((double) Math.max(
                        scan.counts().splits().orElse(0), scan.counts().files().orElse(0))
                * (1 - needed));
    }

    /** Rounds a share of the scan up to whole files or partitions, and to at least one, since none can be read in part. */
    public double inWholePieces(double share) {
        long pieces = scan.counts().partitions().orElse(scan.counts().files().orElse(0));
        // Pieces differ in size, so a share that is a tenth of a piece over a whole number is not rounded up.
        double whole = Math.max(1, Math.ceil(share * (double) pieces - 0.1));
        return Math.min(1, pieces == 0 ? share : Math.max(share, whole / (double) pieces));
    }

    /** Whether a LIMIT was reached, so that the scan stopped early or could have. */
    public boolean limited() {
        PlanPosition first = filtered.get(0);
        return first.isUnder(above -> above.name().endsWith("Limit"), above -> false)
                && first.isUnder(
                        this::isReachedLimit,
                        above -> BLOCKING.matcher(above.name()).matches());
    }

    private boolean isReachedLimit(PlanNode node) {
        Matcher limit = LIMIT.matcher(node.text());
        return limit.lookingAt() && rowsKept >= Long.parseLong(limit.group(1));
    }

    public boolean finished() {
        for (Stage stage : scan.stages()) {
            if (stage.outcome() == Outcome.SUCCEEDED) {
                return true;
            }
        }
        return false;
    }

    /** The stages of the scan, and those that read its cache. */
    public List<Stage> stages() {
        if (!cached()) {
            return scan.stages();
        }
        return Stream.concat(
                        scan.stages().stream(),
                        filtered.stream().flatMap(position -> position.node().stages().stream()))
                .distinct()
                .toList();
    }

    /** How much of a stage's input is this scan's. A union reads several in one stage. */
    public double partOf(Stage stage) {
        Tasks tasks = stage.tasks();
        OptionalLong rows = scan.node().metricIn(stage, PlanNode.OUTPUT_ROWS);
        double ofInput =
                rows.isEmpty() ? 1 : Math.min(1, (rows.getAsLong() + 1.0) / (tasks.sum(TaskMetric.INPUT_RECORDS) + 1));
        double input = tasks.sum(TaskMetric.INPUT_BYTES) + 1.0;
        return ofInput * input / (input + tasks.sum(TaskMetric.SHUFFLE_READ_BYTES));
    }
}
