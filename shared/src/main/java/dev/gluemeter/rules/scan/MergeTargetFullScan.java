package dev.gluemeter.rules.scan;

import dev.gluemeter.engine.rule.Confidence;
import dev.gluemeter.engine.rule.Diagnosis;
import dev.gluemeter.engine.rule.FixEffect;
import dev.gluemeter.engine.rule.LogRule;
import dev.gluemeter.engine.rule.Lookups;
import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.engine.rule.Verdict;
import dev.gluemeter.script.match.ScriptPart;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.SparkVersion;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.Tasks;
import dev.gluemeter.spark.action.Unknown;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.data.FilteredScan;
import dev.gluemeter.spark.data.Merge;
import dev.gluemeter.spark.data.Partitioning;
import dev.gluemeter.spark.data.RowClustering;
import dev.gluemeter.spark.data.Scan;
import dev.gluemeter.spark.rewrite.FilterCode;
import dev.gluemeter.spark.rewrite.FilteredColumn;
import dev.gluemeter.spark.rewrite.Placeholders;
import dev.gluemeter.spark.table.ColumnType;
import dev.gluemeter.spark.table.Lookup;
import dev.gluemeter.spark.table.TableLayout;
import dev.gluemeter.text.Figures;
import dev.gluemeter.text.Fix;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Finds a MERGE that searches its whole target for rows which lie in a small part of it. */
public final class MergeTargetFullScan implements LogRule {
    private static final long MIN_ROWS = 50_000;
    private static final long MIN_FILES = 8;
    private static final double MAX_MATCHED_SHARE = 0.25;
    /** Merge-on-read does not show which files held a match, so only a small source speaks for a small part. */
    private static final double MAX_SOURCE_SHARE = 0.1;

    /**
     * A search of the whole target.
     *
     * @param needed the share of the target that a range would leave
     */
    private record FullScan(Merge merge, Partitioning partitioning, double needed) {
        Scan search() {
            return merge.search();
        }
    }

    @Override
    public String id() {
        return "merge-target-full-scan";
    }

    @Override
    public Set<Unknown.Part> mustUnderstand() {
        return Set.of(Unknown.Part.COMMAND, Unknown.Part.MERGE);
    }

    @Override
    public List<Verdict> examine(SparkApp app, RuleContext context) {
        Datasets datasets = Datasets.of(app);
        TableCoverage coverage = new TableCoverage(context);
        Set<String> unfinished = new LinkedHashSet<>();
        Map<String, List<FullScan>> byTable = new LinkedHashMap<>();
        for (Merge merge : datasets.merges()) {
            String table = merge.search().name().text();
            if (!merge.finished()) {
                unfinished.add(table);
                coverage.couldNotJudge(table);
                continue;
            }
            coverage.judged(table);
            fullScan(merge, context.lookups())
                    .filter(found -> coverage.claim(table, merge.search().stages()))
                    .ifPresent(found -> byTable.computeIfAbsent(table, name -> new ArrayList<>())
                            .add(found));
        }
        List<Verdict> verdicts = new ArrayList<>(GlobalLookups.examine(app, coverage));
        coverage.verdicts().forEach(verdicts::add);
        ScanNotes notes = new ScanNotes(datasets, context.evidence().job());
        byTable.forEach((table, scans) -> verdicts.add(diagnose(table, scans, app, notes)));
        unfinished.forEach(table -> verdicts.add(new Verdict.CouldNotLook(
                "A MERGE into " + table + " did not finish, so the log does not show where its matches lie.", 0)));
        return verdicts;
    }

    private static Optional<FullScan> fullScan(Merge merge, Lookups lookups) {
        Scan search = merge.search();
        if (!merge.lacksRange()
                || search.rowsRead() < MIN_ROWS
                || search.counts().files().orElse(MIN_FILES) < MIN_FILES) {
            return Optional.empty();
        }
        double share = matchedShare(merge);
        return share > MAX_MATCHED_SHARE
                ? Optional.empty()
                : Optional.of(new Partitioning(search, lookups.layout(search)))
                        .filter(partitioning -> !partitioning.known()
                                || !partitioning.orderedKeys().isEmpty())
                        .map(partitioning -> new FullScan(
                                merge, partitioning, FilteredScan.of(search).inWholePieces(share)));
    }

    /** The share of the target's rows that lie in files with a match, or the best guess at it. */
    private static double matchedShare(Merge merge) {
        double rows = (double) merge.search().rowsRead();
        if (merge.rowsInMatchedFiles().isPresent()) {
            return (double) merge.rowsInMatchedFiles().getAsLong() / rows;
        }
        FilteredScan read = FilteredScan.of(merge.search());
        RowClustering clustering = RowClustering.of(read);
        if (RowClustering.joinedInStage(read) && (clustering.clustered() || clustering.tasks() >= MIN_FILES)) {
            return clustering.fruitfulShare();
        }
        double source = (double) merge.rowsMerged() / rows;
        return source > 0 && source <= MAX_SOURCE_SHARE ? source : 1;
    }

    /** The column comes from the catalog or from the plan. Failing both, the owner must name it. */
    private static Merge.RangeColumn rangeColumn(FullScan scan, SparkVersion spark) {
        return scan.partitioning.orderedKeys().stream()
                .map(key -> new FilteredColumn(key, scan.partitioning.type(key), spark, ZoneOffset.UTC))
                .min(Comparator.comparing(key -> !key.seemsTemporal()))
                .map(key -> new Merge.RangeColumn(key.name(), key.type()))
                .or(scan.merge::clusteredBy)
                .orElse(new Merge.RangeColumn(Placeholders.PARTITION_COLUMN, ColumnType.UNKNOWN));
    }

    private static Diagnosis diagnose(String table, List<FullScan> scans, SparkApp app, ScanNotes notes) {
        FullScan lead = scans.stream()
                .max(Comparator.comparingLong(scan -> scan.search().taskMillis()))
                .orElseThrow();
        Merge.RangeColumn key = rangeColumn(lead, app.version());
        boolean named = !key.name().equals(Placeholders.PARTITION_COLUMN);
        String column = named ? key.name() : "the partition column";
        Diagnosis.Builder finding = Diagnosis.of("on-lacks-partition-column", table)
                .at(ScriptPart.ACTION)
                .title("A MERGE reads all of " + table + " to find its matches")
                .evidence(evidence(scans, lead))
                .why("ON puts no constant range on " + column
                        + " of the target, so a match could be in any file. Equating it with the"
                        + " source's column does not prune, because "
                        + lead.search().format().pruner() + " chooses the files before the source is read.")
                .onlyIf(
                        "Every target row that can match must lie within the range. A matching row outside it would not be updated,"
                                + " and would be inserted again as a duplicate.")
                .onlyIf(named ? null : table + " must be partitioned or sorted by the column that you bound.")
                .confidence(confidence(lead.merge, named))
                .explains(scans.stream()
                        .flatMap(scan -> scan.search().stages().stream())
                        .toList());
        notes.whereIs(lead.search().query()).ifPresent(finding::note);
        if (lead.merge.onlyInserts()) {
            finding.note(
                    "It only inserts, which Spark runs as an anti join. If the script writes that join itself, put the range on its read of the table.");
        }
        if (lead.partitioning.orderedKeys().size() > 1) {
            finding.note("The table is partitioned by " + String.join(", ", lead.partitioning.orderedKeys())
                    + ". The whole saving may need a range on each.");
        }
        if (!lead.partitioning.shownByPlan()) {
            ScanNotes.layout(lead.partitioning.lookup()).ifPresent(finding::note);
        }
        FixEffect effect = new FixEffect();
        scans.forEach(scan -> shrink(scan, effect));
        long needlessPieces = scans.stream()
                .mapToLong(scan -> FilteredScan.of(scan.search()).needlessPieces(scan.needed))
                .sum();
        return finding.fix(fix(key, column), ScanNotes.change(effect, needlessPieces));
    }

    /** An anti join is also how a table without partitions is kept free of duplicates, where no range can help. */
    private static Confidence confidence(Merge merge, boolean keyKnown) {
        if (merge.rowsInMatchedFiles().isPresent()) {
            return Confidence.HIGH;
        }
        return merge.onlyInserts() && !keyKnown ? Confidence.LOW : Confidence.MEDIUM;
    }

    private static Fix fix(Merge.RangeColumn key, String column) {
        String range =
                FilterCode.column("<target>", key.name()).inWindow(key.type()).sql();
        return Fix.of(
                "Add a range of " + column
                        + " to ON, where <target> is the target's alias. If a row's value never changes,"
                        + " take <start> from the source's least value and <end> from just past its greatest, spelled as the target stores them. Keep the rest of ON.",
                new Fix.Snippet("SQL", range),
                new Fix.Snippet(
                        "PySpark", "on += \"\"\" AND " + range + "\"\"\"  # the ON clause that spark.sql is given"));
    }

    private static String evidence(List<FullScan> scans, FullScan lead) {
        Scan search = lead.search();
        Lookup<TableLayout> layout = lead.partitioning.lookup();
        OptionalLong matched = lead.merge.rowsInMatchedFiles();
        String matches = matched.isPresent()
                ? "the files with a match held " + Figures.count(matched.getAsLong())
                : "it merged " + Figures.count(lead.merge.rowsMerged());
        long shuffled = TaskTotals.sum(search.stages(), TaskMetric.SHUFFLE_WRITE_BYTES);
        return "The MERGE searched " + Figures.count(search.rowsRead(), "target row") + " in "
                + Figures.millis(search.taskMillis()) + " of task time"
                + (shuffled > 0 ? ", shuffling " + Figures.bytes(shuffled) : "") + "; " + matches + "."
                + layout.found()
                        .map(found -> " The table is " + found.describe() + ".")
                        .orElse("")
                + ScanNotes.files(search, layout)
                        .map(files -> " " + files
                                + (matched.isPresent()
                                        ? ", " + ScanNotes.about(search, lead.needed) + " needed."
                                        : "."))
                        .orElse("")
                + (scans.size() > 1 ? " The run has " + Figures.count(scans.size(), "such MERGE") + "." : "");
    }

    /** The search shrinks, and so does each stage that joins what the search shuffled. */
    private static void shrink(FullScan scan, FixEffect effect) {
        Scan search = scan.search();
        FilteredScan read = FilteredScan.of(search);
        if (RowClustering.joinedInStage(read)) {
            UnprunedScan.shrink(read, scan.needed, effect);
            return;
        }
        search.stages().forEach(stage -> effect.shrinksInput(stage, 1 - read.partOf(stage) * (1 - scan.needed), 0));
        search.query().jobs().stream()
                .flatMap(job -> job.stages().stream())
                .distinct()
                .forEach(join -> {
                    double fromTarget = (double) TaskTotals.sum(
                            join.parents().stream()
                                    .filter(search.stages()::contains)
                                    .toList(),
                            TaskMetric.SHUFFLE_WRITE_RECORDS);
                    if (fromTarget > 0) {
                        Tasks tasks = join.tasks();
                        // The rows that come out of the join count too, since the work on them stays.
                        double handled = (double) (tasks.sum(TaskMetric.SHUFFLE_READ_RECORDS)
                                + tasks.sum(TaskMetric.SHUFFLE_WRITE_RECORDS)
                                + tasks.sum(TaskMetric.OUTPUT_RECORDS));
                        effect.shrinksInput(
                                join, 1 - Math.min(1, fromTarget / Math.max(1, handled)) * (1 - scan.needed), 0);
                    }
                });
    }
}
