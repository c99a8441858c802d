package dev.gluemeter.rules.scan;

import dev.gluemeter.engine.rule.Advice;
import dev.gluemeter.engine.rule.Confidence;
import dev.gluemeter.engine.rule.Diagnosis;
import dev.gluemeter.engine.rule.FixEffect;
import dev.gluemeter.engine.rule.FixSite;
import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.engine.rule.Verdict;
import dev.gluemeter.replay.Change;
import dev.gluemeter.rules.scan.FrameUse.Want;
import dev.gluemeter.script.match.ScriptPart;
import dev.gluemeter.script.patch.PatchKind;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.data.DataRead;
import dev.gluemeter.spark.data.FramePass;
import dev.gluemeter.spark.data.Jdbc;
import dev.gluemeter.spark.data.RddRead;
import dev.gluemeter.spark.data.RowClustering;
import dev.gluemeter.spark.expression.Expression.Column;
import dev.gluemeter.spark.rewrite.FrameFix;
import dev.gluemeter.spark.rewrite.PartitionPredicate;
import dev.gluemeter.spark.rewrite.Placeholders;
import dev.gluemeter.text.Figures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges the reads that no filter can reach: those of DynamicFrames and RDDs. */
final class RecordReads {
    private static final String UNNAMED = "DynamicFrame input";
    private static final int COLUMNS_IN_NAME = 3;

    private RecordReads() {}

    static List<Verdict> examine(SparkApp app, RuleContext context, TableCoverage coverage) {
        Map<String, List<UnprunedFrame>> wasteful = new LinkedHashMap<>();
        long unjudgedBytes = 0;
        for (List<FrameUse> uses : frames(app)) {
            String subject = subject(uses);
            UnprunedFrame frame = unpruned(uses, app, context).orElse(null);
            List<RddRead> unseen = uses.stream()
                    .filter(use -> use.pass().conversion() == null)
                    .map(use -> use.pass().read())
                    .filter(read -> read.recordsKept().isEmpty())
                    .toList();
            if (frame != null) {
                if (coverage.claim(subject, frame.stages())) {
                    wasteful.computeIfAbsent(subject, name -> new ArrayList<>()).add(frame);
                }
            } else if (unseen.isEmpty() || uses.stream().anyMatch(RecordReads::plainlyNeedsAll)) {
                coverage.judged(subject);
                coverage.judged(uses.get(0).pass().read().name().text());
            } else {
                unjudgedBytes += unseen.stream()
                        .filter(RddRead::ignoresFilters)
                        .mapToLong(RddRead::bytesRead)
                        .sum();
                coverage.couldNotJudge(subject);
                coverage.couldNotJudge(unseen.get(0).name().text());
            }
        }
        List<Verdict> verdicts = new ArrayList<>();
        Map<String, Diagnosis> inScript = wasteful.isEmpty() ? Map.of() : foundInScript(context);
        wasteful.forEach((subject, frames) -> verdicts.add(diagnose(subject, frames, inScript.get(subject))));
        ScanNotPruned.unjudged(
                        unjudgedBytes,
                        "was read as a DynamicFrame or an RDD, in stages that do not show how many records were used. Reading it with spark.read or spark.table would show that.")
                .ifPresent(verdicts::add);
        return verdicts;
    }

    private static Optional<UnprunedFrame> unpruned(List<FrameUse> uses, SparkApp app, RuleContext context) {
        return UnprunedFrame.of(uses)
                .flatMap(found -> found.with(table(uses)
                        .flatMap(name ->
                                context.lookups().layout(name, app.settings()).found())
                        .orElse(null)));
    }

    /** By subject. */
    private static Map<String, Diagnosis> foundInScript(RuleContext context) {
        Map<String, Diagnosis> found = new HashMap<>();
        for (Verdict verdict : new NarrowedFrame().examineScript(context)) {
            if (verdict instanceof Diagnosis diagnosis) {
                found.put(diagnosis.advice().subject(), diagnosis);
            }
        }
        return found;
    }

    private static boolean plainlyNeedsAll(FrameUse use) {
        return use.want() == Want.ALL
                && (use.pass().conversion() != null
                        || use.pass().read().recordsKept().isPresent());
    }

    /** A frame that is read only to find the newest value counts as a pass over the one of its size that is filtered. */
    private static List<List<FrameUse>> frames(SparkApp app) {
        List<List<FrameUse>> frames = FramePass.byFrame(app).stream()
                .filter(passes -> passes.get(0).read().format() != Jdbc.FORMAT)
                .<List<FrameUse>>map(
                        passes -> passes.stream().map(FrameUse::of).collect(Collectors.toCollection(ArrayList::new)))
                .collect(Collectors.toCollection(ArrayList::new));
        Map<Object, List<FrameUse>> bySize = new HashMap<>();
        frames.stream()
                .filter(uses -> uses.stream().anyMatch(FrameUse::selects))
                .forEach(uses -> bySize.putIfAbsent(size(uses), uses));
        frames.removeIf(uses -> uses.stream().allMatch(FrameUse::searches)
                && bySize.containsKey(size(uses))
                && Objects.requireNonNull(bySize.get(size(uses))).addAll(uses));
        return frames;
    }

    private static Object size(List<FrameUse> uses) {
        FramePass pass = uses.get(0).pass();
        return List.of(pass.read().rowsRead(), pass.stage().plannedTasks(), pass.columns());
    }

    private static Optional<String> table(List<FrameUse> uses) {
        return uses.stream()
                .flatMap(use -> Stream.ofNullable(use.pass().read().source().table()))
                .findFirst();
    }

    /** A log seldom names a frame's table. Its first columns then tell it from the job's other frames. */
    private static String subject(List<FrameUse> uses) {
        return uses.stream()
                .map(use -> use.pass().read())
                .filter(DataRead::named)
                .map(read -> read.name().text())
                .findFirst()
                .or(() -> uses.stream()
                        .map(use -> use.pass().columns())
                        .filter(columns -> !columns.isEmpty())
                        .findFirst()
                        .map(columns -> columns.stream()
                                .limit(COLUMNS_IN_NAME)
                                .map(name -> new Column(name, 0).masked())
                                .collect(Collectors.joining(", ", "DynamicFrame (", ", ...)"))))
                .orElse(UNNAMED);
    }

    /** @param inScript what the script alone shows of this table, if anything. It sees filters that no plan does. */
    private static Diagnosis diagnose(String subject, List<UnprunedFrame> frames, @Nullable Diagnosis inScript) {
        UnprunedFrame lead = Collections.max(
                frames,
                Comparator.comparing(UnprunedFrame::showsPartitions)
                        .thenComparing(frame -> TaskTotals.millis(frame.stages())));
        FixEffect effect = new FixEffect();
        frames.forEach(frame -> frame.shrink(effect));
        List<String> columns = lead.layout() == null || lead.onKnownKeys() ? lead.columns() : List.of();
        PartitionPredicate predicate = lead.showsFilters() && !columns.isEmpty()
                ? PartitionPredicate.anyOf(
                        lead.selections().stream().map(FrameUse::terms).toList())
                : PartitionPredicate.UNKNOWN;
        Diagnosis advised = inScript != null && (columns.isEmpty() || lead.wantsNewest())
                ? inScript
                : advise(subject, lead, columns, predicate);
        Advice advice = advised.advice();
        Diagnosis.Builder finding = Diagnosis.of(advice.cause(), subject)
                .at(advised.site())
                .title((subject.equals(UNNAMED) ? "A DynamicFrame" : subject) + " reads every partition, and keeps "
                        + (advice.cause().equals(FrameFix.NEWEST_PARTITION) ? "only the newest" : "only a few"))
                .evidence(evidence(lead))
                .why(advice.why())
                .onlyIf(advice.condition())
                .confidence(Collections.max(List.of(
                        confidence(lead),
                        inScript == null ? Confidence.LOW : inScript.advice().confidence())))
                .explains(effect.stages());
        notes(lead, predicate).forEach(finding::note);
        if (frames.size() > 1) {
            finding.note("The saving is of " + frames.size()
                    + " such frames, and the rest is of the costliest. Give each a predicate of its own.");
        }
        return finding.fix(advice.fix(), effect.change());
    }

    /** The cause, the fix and its place, from the log alone. */
    private static Diagnosis advise(
            String subject, UnprunedFrame frame, List<String> columns, PartitionPredicate predicate) {
        String table = table(frame.uses()).orElse(null);
        FrameFix fix = frame.wantsNewest()
                ? FrameFix.newest(table, columns.isEmpty() ? List.of(Placeholders.PARTITION_COLUMN) : columns)
                : FrameFix.filtered(table, columns, predicate.sql());
        boolean searchesValues = !frame.wantsNewest() && frame.uses().stream().anyMatch(FrameUse::searches);
        return Diagnosis.of(fix.cause(), subject)
                .at(FixSite.of(ScriptPart.READ)
                        .on(columns)
                        .patchedBy(frame.wantsNewest() ? PatchKind.NEWEST_PARTITION : PatchKind.PUSH_DOWN))
                .why(fix.why())
                .onlyIf(fix.condition())
                .fix(searchesValues ? fix.withValuesFromCatalog() : fix.fix(), Change.none());
    }

    private static Confidence confidence(UnprunedFrame frame) {
        return !frame.showsPartitions() ? Confidence.LOW : frame.onKnownKeys() ? Confidence.HIGH : Confidence.MEDIUM;
    }

    private static String evidence(UnprunedFrame frame) {
        long passes = passes(frame, use -> true);
        long searches = passes(frame, FrameUse::searches);
        RowClustering clustering = frame.selections().get(0).clustering();
        return "Tasks read " + Figures.count(frame.records(), "record")
                + (passes > 1 ? " in each of " + passes + " passes" : "")
                + ", in " + Figures.millis(TaskTotals.millis(frame.stages())) + " of task time. The job needs "
                + (clustering.clustered() && frame.needed() == clustering.fruitfulShare() ? "at most " : "about ")
                + Figures.percent(frame.needed()) + " of them."
                + (searches == 0 || frame.columns().isEmpty()
                        ? ""
                        : " " + (searches == 1 ? "One pass only looks" : searches + " passes only look")
                                + " up values of " + String.join(", ", frame.columns()) + ".")
                + (frame.layout() == null
                        ? ""
                        : " The table is " + frame.layout().describe() + ".")
                + (clustering.clustered()
                        ? " Only " + Figures.count(clustering.fruitfulTasks()) + " of "
                                + Figures.count(clustering.tasks(), "task") + " found a row."
                        : "");
    }

    private static long passes(UnprunedFrame frame, Predicate<FrameUse> which) {
        return frame.uses().stream()
                .filter(which)
                .map(use -> use.pass().stage())
                .distinct()
                .count();
    }

    private static List<String> notes(UnprunedFrame frame, PartitionPredicate predicate) {
        List<String> notes = new ArrayList<>();
        frame.uses().stream()
                .flatMap(use -> use.pass().stage().callSite().stream())
                .findFirst()
                .ifPresent(site -> notes.add("The read is run by " + site + "."));
        if (!frame.wantsNewest() && !predicate.examples().isEmpty()) {
            notes.add("In this run: " + Placeholders.describe(predicate.examples()) + ".");
        }
        if (frame.wantsNewest() && frame.columns().isEmpty()) {
            notes.add(
                    "The log holds no plan of this query. One pass reduced the frame to a single value, which is taken for its newest partition.");
        }
        if (frame.uses().stream().anyMatch(use -> use.want() == Want.NOTHING)) {
            notes.add("The frame is also counted or sampled. That would then see only the partitions that are read.");
        }
        return notes;
    }
}
