package dev.gluemeter.rules.scan;

import dev.gluemeter.engine.rule.Confidence;
import dev.gluemeter.engine.rule.Diagnosis;
import dev.gluemeter.engine.rule.FixEffect;
import dev.gluemeter.engine.rule.FixSite;
import dev.gluemeter.engine.rule.Lookups;
import dev.gluemeter.engine.rule.Significance;
import dev.gluemeter.script.match.ScriptPart;
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.data.FilteredScan;
import dev.gluemeter.spark.data.Partitioning;
import dev.gluemeter.spark.data.RowClustering;
import dev.gluemeter.spark.data.Scan;
import dev.gluemeter.spark.expression.Expression;
import dev.gluemeter.spark.expression.FilterTerms;
import dev.gluemeter.spark.plan.RowUse;
import dev.gluemeter.spark.plan.RowUse.Dropper;
import dev.gluemeter.spark.plan.RowUse.Narrowing;
import dev.gluemeter.spark.rewrite.FilterCode;
import dev.gluemeter.spark.rewrite.FilteredColumn;
import dev.gluemeter.spark.rewrite.FrameFix;
import dev.gluemeter.spark.table.ColumnType;
import dev.gluemeter.text.Figures;
import dev.gluemeter.text.Fix;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds tables that are read in full because no filter names their wanted partitions: a join supplies those, or the job
 * searches the rows for the newest.
 */
final class IndirectFilters {
    private static final long MIN_ROWS = 100_000;
    private static final long MIN_FILES = 8;

    /**
     * One such scan.
     *
     * @param selection the join or the window that drops its rows; null where it only searches for partition values
     */
    private record WholeScan(
            Scan scan,
            List<String> columns,
            Partitioning partitioning,
            @Nullable Narrowing selection,
            double needed) {
        boolean byCalendar() {
            return selection != null
                    && selection.by() == Dropper.JOIN
                    && !(selection.toGreatest() && columns.stream().allMatch(partitioning::isDirectoryKey));
        }

        List<Stage> stages() {
            return selection == null ? scan.stages() : selection.stages();
        }
    }

    private final SparkApp app;
    private final Lookups lookups;
    private final Map<String, List<WholeScan>> bySubject = new LinkedHashMap<>();

    IndirectFilters(SparkApp app, Lookups lookups) {
        this.app = app;
        this.lookups = lookups;
    }

    /** For a scan whose own filter is not at fault. */
    void judge(Scan scan, TableCoverage coverage) {
        if (scan.rowsRead() < MIN_ROWS
                || scan.counts().files().orElse(MIN_FILES) < MIN_FILES
                || !RowUse.maySelectIndirectly(scan.position())
                || scan.query().outcome() != Outcome.SUCCEEDED
                || scan.pushdown().dynamic()
                || scan.positions().stream()
                        .anyMatch(at -> at.query().id() != scan.query().id())) {
            return;
        }
        List<Optional<WholeScan>> uses = scan.positions().stream()
                .map(RowUse::of)
                .map(use -> search(scan, use).or(() -> selection(scan, use)))
                .toList();
        uses.get(0)
                .filter(found -> uses.stream().allMatch(Optional::isPresent)
                        && coverage.claim(scan.name().text(), scan.stages()))
                .ifPresent(found -> bySubject
                        .computeIfAbsent(scan.name() + "." + found.columns.get(0), subject -> new ArrayList<>())
                        .add(found));
    }

    /** A search for the newest month of the newest year is one for both columns. */
    private Optional<WholeScan> search(Scan scan, RowUse use) {
        return use.search()
                .filter(search -> search.greatest()
                        && Collections.disjoint(scan.pushdown().columns(), FrameUse.names(search.values()))
                        && use.narrowings().isEmpty()
                        && scan.counts().partitions().orElse(0) >= MIN_FILES
                        && scan.pushdown().columns().stream().allMatch(FilteredColumn::namedAsTimeKey)
                        && search.values().stream().allMatch(IndirectFilters::ofOneColumn))
                .map(search -> Stream.concat(
                                scan.pushdown().columns().stream().sorted(), FrameUse.names(search.values()).stream())
                        .sorted(Comparator.comparing(FilteredColumn::datePartRank))
                        .toList())
                .map(columns -> new WholeScan(scan, columns, partitioning(scan), null, 0))
                .filter(found -> found.columns.stream().allMatch(found.partitioning::isDirectoryKey));
    }

    private static boolean ofOneColumn(Expression value) {
        return value.columns().size() == 1;
    }

    private Optional<WholeScan> selection(Scan scan, RowUse use) {
        FilteredScan read = FilteredScan.of(scan);
        return use.narrowings().stream()
                .filter(narrowing -> narrowing.by() != Dropper.FILTER
                        && !narrowing.afterCache()
                        && narrowing.share() > 0
                        && narrowing.share() <= UnprunedScan.MAX_KEPT
                        && FrameUse.names(narrowing.terms()).stream()
                                .allMatch(name -> FilteredColumn.mayBeTimeKey(name) || FilteredColumn.namedAsTime(name))
                        && narrowing.terms().stream()
                                .noneMatch(term -> FilterTerms.cyclic(term)
                                        || term.columns().isEmpty())
                        && narrowing.terms().stream()
                                .flatMap(term -> term.columns().stream())
                                .allMatch(scan.mayRead()))
                .map(narrowing -> new WholeScan(
                        scan,
                        FrameUse.names(narrowing.terms()),
                        partitioning(scan),
                        narrowing,
                        read.inWholePieces(narrowing.share())))
                .filter(found ->
                        found.byCalendar() || found.columns.stream().allMatch(found.partitioning::isDirectoryKey))
                .filter(found -> found.needed
                                <= (scan.pushdown().byTime()
                                        ? UnprunedScan.MAX_NEEDED_ONCE_PRUNED
                                        : UnprunedScan.MAX_KEPT)
                        && canPrune(found, RowClustering.of(read)))
                .findFirst();
    }

    /** Without the layout, only rows that lie in few files show that the column can prune. */
    private static boolean canPrune(WholeScan found, RowClustering clustering) {
        return found.columns.stream().allMatch(found.partitioning::isOrderedKey)
                || (found.partitioning.skipsFiles() && clustering.clustered());
    }

    private Partitioning partitioning(Scan scan) {
        return new Partitioning(scan, lookups.layout(scan));
    }

    /** A search alone opens each file and reads little of it, so it is reported only where that takes real time. */
    Stream<Diagnosis> diagnoses(Set<String> reported) {
        return bySubject.entrySet().stream()
                .filter(each -> !reported.contains(each.getKey()))
                .filter(each -> each.getValue().stream().anyMatch(found -> found.selection != null)
                        || Significance.of(app)
                                .taskTimeMatters(effect(each.getValue()).taskMillis()))
                .map(each -> diagnose(each.getKey(), each.getValue()));
    }

    private static FixEffect effect(List<WholeScan> scans) {
        FixEffect effect = new FixEffect();
        for (WholeScan found : scans) {
            FilteredScan read = FilteredScan.of(found.scan);
            UnprunedScan.shrink(read, read.inWholePieces(found.needed), effect);
            found.stages().stream()
                    .filter(stage -> !found.byCalendar() && !found.scan.stages().contains(stage))
                    .forEach(stage -> effect.shrinksInput(stage, found.needed, 0));
        }
        return effect;
    }

    private Diagnosis diagnose(String subject, List<WholeScan> scans) {
        WholeScan lead = Collections.max(
                scans,
                Comparator.comparing((WholeScan found) -> found.selection != null)
                        .thenComparing(found -> found.columns.size())
                        .thenComparingLong(found -> found.scan.taskMillis()));
        Scan scan = lead.scan;
        String columns = String.join(", ", lead.columns);
        FixEffect effect = effect(scans);
        // A maximum that no search of this table found may be another table's, or that of only some rows.
        boolean byJoin = lead.byCalendar()
                || scans.stream().allMatch(found -> found.selection != null && found.selection.by() == Dropper.JOIN);
        PruningRemedy remedy = byJoin ? windowFromJoin(lead) : newestFromListing(lead);
        return Diagnosis.of(byJoin ? PruningCause.FILTER_IN_JOIN.id() : FrameFix.NEWEST_PARTITION, subject)
                .scope(scan.name().text())
                .at(FixSite.of(lead.byCalendar() ? ScriptPart.FILTER : ScriptPart.READ)
                        .on(lead.columns))
                .title(
                        byJoin
                                ? scan.name() + " is not pruned: " + PruningCause.FILTER_IN_JOIN.headline(columns)
                                : "All of " + scan.name() + " is read to find its newest " + columns)
                .evidence("The scan read " + Figures.count(scan.rowsRead(), "row") + " in "
                        + Figures.millis(scan.taskMillis()) + " of task time, "
                        + (lead.selection == null
                                ? "for nothing but the greatest " + columns
                                : "and " + Figures.percent(lead.selection.share()) + " of them had a wanted " + columns)
                        + "."
                        + ScanNotes.files(scan, lead.partitioning.lookup())
                                .map(files -> " " + files + ".")
                                .orElse("")
                        + (scans.size() > 1 ? " The run has " + scans.size() + " such scans." : ""))
                .why(remedy.why())
                .onlyIf(remedy.condition())
                .confidence(Confidence.MEDIUM)
                .explains(effect.stages())
                .fix(remedy.fix(), effect.change());
    }

    private PruningRemedy windowFromJoin(WholeScan found) {
        String column = found.columns.get(0);
        ColumnType type =
                new FilteredColumn(column, found.partitioning.type(column), app.version(), ZoneOffset.UTC).type();
        return new PruningRemedy(
                "Only the join says which values of " + column + " are wanted, and "
                        + found.scan.format().pruner() + " chose the files without them.",
                Fix.of(
                        "Add a window of the bare column, and keep the join. First collect the least and the greatest value from the"
                                + " join's other side, after its filters: <start> is the first moment of the least, and <end> the first"
                                + " moment after the greatest, both spelled as " + column
                                + " is. If that side is empty, skip the query.",
                        FilterCode.column(column).inWindow(type).snippets()),
                "The wanted values must lie close together. If they are scattered, give each a window of its own.");
    }

    private static PruningRemedy newestFromListing(WholeScan found) {
        String table = found.scan.source().table();
        String why = "Spark finds the greatest value of a partition column by opening every file, though the "
                + (table == null ? "folders' names hold" : "catalog holds")
                + " it. With each new partition the job costs more.";
        String column = found.columns.get(0);
        Fix fix = table != null
                ? Fix.of(
                        "Ask the Data Catalog for the newest partition, and filter by it. " + FrameFix.NEWEST_CAVEATS,
                        new Fix.Snippet(
                                "PySpark",
                                FrameFix.NEWEST_FUNCTION + "\ndf = df.where("
                                        + FrameFix.newestCall(table, found.columns) + ")"))
                : FrameFix.newestFolder(found.columns);
        return new PruningRemedy(
                why, fix, "The newest " + column + " of the whole table must be the one that the job wants.");
    }
}
