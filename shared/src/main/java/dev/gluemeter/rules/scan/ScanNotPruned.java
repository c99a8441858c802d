package dev.gluemeter.rules.scan;

import dev.gluemeter.engine.rule.LogRule;
import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.engine.rule.Verdict;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.action.Unknown;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.data.FilteredScan;
import dev.gluemeter.spark.data.RowClustering;
import dev.gluemeter.spark.data.Scan;
import dev.gluemeter.spark.data.TableFormat;
import dev.gluemeter.text.Figures;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds tables that were read to keep a few of their rows. Measured rows decide whether; the filter says why. */
public final class ScanNotPruned implements LogRule {
    /** A text scan that yields one row for this many bytes has probably dropped most of them uncounted. */
    private static final long SPARSE_BYTES_PER_ROW = 2_000;

    @Override
    public String id() {
        return "scan-not-pruned";
    }

    @Override
    public Set<Unknown.Part> mustUnderstand() {
        return Set.of(Unknown.Part.COMMAND, Unknown.Part.CONNECTOR, Unknown.Part.UNPLANNED_READ);
    }

    @Override
    public List<Verdict> examine(SparkApp app, RuleContext context) {
        Datasets datasets = Datasets.of(app);
        ScanSurvey survey = new ScanSurvey(app, context);
        Set<Stage> ofUnknownConnectors = new HashSet<>();
        for (Scan scan : datasets.scans()) {
            if (scan.format().pruning() == TableFormat.Pruning.UNKNOWN) {
                ofUnknownConnectors.addAll(scan.stages());
            } else if (scan.format().pruning() != TableFormat.Pruning.IN_DATABASE && scan.ran()) {
                survey.judge(scan);
            }
        }
        List<Verdict> verdicts = new ArrayList<>();
        survey.bySubject.forEach((subject, reads) -> verdicts.add(
                new ScanFinding(reads, survey.prunedSubjects.contains(subject)).diagnosis(subject, survey.notes)));
        unjudged(
                        survey.uncountedBytes,
                        "of partitioned CSV, JSON or Avro was read without a partition filter. Spark does not count the rows that such a scan drops, so the waste cannot be measured.")
                .ifPresent(verdicts::add);
        unjudged(
                        TaskTotals.sum(ofUnknownConnectors, TaskMetric.INPUT_BYTES),
                        "was read through a connector whose plan does not show how it prunes.")
                .ifPresent(verdicts::add);
        survey.indirect.diagnoses(survey.bySubject.keySet()).forEach(verdicts::add);
        verdicts.addAll(DatabaseReads.examine(app, survey.coverage));
        verdicts.addAll(RecordReads.examine(app, context, survey.coverage));
        survey.coverage.verdicts().forEach(verdicts::add);
        return verdicts;
    }

    /** What the scans of one run have shown so far. */
    private static final class ScanSurvey {
        final Map<String, UnprunedScans> bySubject = new LinkedHashMap<>();
        final Set<String> prunedSubjects = new HashSet<>();
        final TableCoverage coverage;
        final ScanNotes notes;
        final IndirectFilters indirect;
        long uncountedBytes;
        private final Explanations explanations;
        private final Set<Scan> mergeTargets;
        private final Set<Stage> sharingCacheWithRdds;

        ScanSurvey(SparkApp app, RuleContext context) {
            Datasets datasets = Datasets.of(app);

            coverage = new TableCoverage(context);
            indirect = new IndirectFilters(app, context.lookups());
            notes = new ScanNotes(datasets, context.evidence().job());
            explanations = new Explanations(app.version(), context.lookups(), notes);
            mergeTargets = datasets.merges().stream()
                    .flatMap(merge -> merge.targetScans().stream())
                    .collect(Collectors.toSet());
            sharingCacheWithRdds = FilteredScan.sharingCacheWithRdds(app);
        }

        void judge(Scan scan) {
            String table = scan.name().text();
            FilteredScan read = readOf(scan, sharingCacheWithRdds);
            // A MERGE's target that has no partition filter at all is left to the MERGE rule.
            Statement unpruned = (isSuspect(read) ? explanations.of(read) : Optional.<Statement>empty())
                    .filter(found -> found.scan().suspect().hidden() || !mergeTargets.contains(scan))
                    .orElse(null);
            if (unpruned != null) {
                if (coverage.claim(table, read.stages())) {
                    bySubject
                            .computeIfAbsent(
                                    subject(table, unpruned.scan().suspect().column()),
                                    key -> new UnprunedScans(unpruned))
                            .add(unpruned);
                }
            } else if (isUncounted(read)) {
                uncountedBytes += scan.counts().bytes().orElse(0);
                coverage.couldNotJudge(table);
            } else if (!read.finished()) {
                coverage.couldNotJudge(table);
            } else if (!coverage.isJudged(table) && !read.limited()) {
                coverage.judged(table);
            }
            if (unpruned == null && !mergeTargets.contains(scan)) {
                indirect.judge(scan, coverage);
            }
            if (scan.counts().skipped().orElse(0) > scan.counts().files().orElse(0)
                    && scan.pushdown().columns().size() == 1) {
                prunedSubjects.add(
                        subject(table, scan.pushdown().columns().iterator().next()));
            }
        }
    }

    static Optional<Verdict> unjudged(long bytes, String reason) {
        return bytes == 0
                ? Optional.empty()
                : Optional.of(new Verdict.CouldNotLook(Figures.bytes(bytes) + " " + reason, bytes));
    }

    /** A scan that its own filter leaves nearly whole may still be filtered after a cache. */
    private static FilteredScan readOf(Scan scan, Set<Stage> sharingCacheWithRdds) {
        FilteredScan own = FilteredScan.of(scan);
        return scan.rowsRead() >= UnprunedScan.MIN_ROWS && own.keptShare() > UnprunedScan.MAX_KEPT
                ? FilteredScan.throughCache(scan, sharingCacheWithRdds).orElse(own)
                : own;
    }

    /** The cheap tests come first, so that a healthy scan is neither parsed nor looked up. */
    private static boolean isSuspect(FilteredScan read) {
        boolean dropsMost = read.countsOnlyMatches()
                ? RowClustering.of(read).clustered()
                : read.scan().rowsRead() >= UnprunedScan.MIN_ROWS && read.keptShare() <= UnprunedScan.MAX_KEPT;
        return dropsMost
                && read.scan().counts().files().orElse(2) > 1
                && !read.limited()
                && !read.scan().pushdown().dynamic()
                && read.text().selects();
    }

    private static boolean isUncounted(FilteredScan read) {
        Scan scan = read.scan();
        return read.countsOnlyMatches()
                && scan.counts().partitions().orElse(0) > 1
                && scan.counts().bytes().orElse(0) > SPARSE_BYTES_PER_ROW * (scan.rowsRead() + 1)
                && scan.pushdown().columns().isEmpty()
                && !read.limited()
                && !read.text().terms().isEmpty();
    }

    private static String subject(String table, @Nullable String column) {
        return column == null ? table : table + "." + column;
    }
}
