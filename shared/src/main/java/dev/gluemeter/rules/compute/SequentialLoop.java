package dev.gluemeter.rules.compute;

import dev.gluemeter.engine.rule.Confidence;
import dev.gluemeter.engine.rule.Diagnosis;
import dev.gluemeter.engine.rule.FixEffect;
import dev.gluemeter.engine.rule.FixSite;
import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.engine.rule.Significance;
import dev.gluemeter.engine.rule.StageRule;
import dev.gluemeter.engine.rule.Subject;
import dev.gluemeter.engine.rule.Symptom;
import dev.gluemeter.engine.rule.SymptomGroup;
import dev.gluemeter.replay.DriverGap;
import dev.gluemeter.script.match.ScriptPart;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.action.ActionName;
import dev.gluemeter.spark.action.Loop;
import dev.gluemeter.spark.plan.DatasetName;
import dev.gluemeter.text.Figures;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Many small queries of one shape, one after another, that never fill the cluster. */
public final class SequentialLoop implements StageRule<Loop> {
    private static final double BUSY_SHARE = 0.4;

    @Override
    public String id() {
        return "sequential-loop";
    }

    @Override
    public void prepare(SparkApp app) {
        Loop.in(app);
    }

    @Override
    public Stream<Symptom<Loop>> symptoms(SparkApp app, RuleContext context) {
        Set<Stage> explained = context.explained();
        return Loop.in(app).stream()
                .filter(loop -> !app.streaming() && busyShare(loop, app) < BUSY_SHARE)
                .map(loop -> new Symptom<>(subject(loop), loop, effect(loop, explained, app)));
    }

    private static double busyShare(Loop loop, SparkApp app) {
        return (double) loop.taskMillis()
                / Math.max(1, loop.millis() * Significance.of(app).slots());
    }

    private static Subject subject(Loop loop) {
        Set<DatasetName> sources = loop.sources();
        return loop.sameSources() && !sources.isEmpty()
                ? Subject.of(Collections.min(sources), "loop")
                : Subject.inJob("loop over tables");
    }

    /**
     * Passes that run together become the longest of them, with the tasks of all. Stages that another finding explains, such
     * as a lookup in every pass, stay as they are. If they are most of the work, that finding is the cause.
     */
    private static FixEffect effect(Loop loop, Set<Stage> explained, SparkApp app) {
        List<List<Stage>> unexplained = loop.passes().stream()
                .map(pass -> pass.stages().stream()
                        .filter(stage -> !explained.contains(stage))
                        .toList())
                .toList();
        List<List<Stage>> passes =
                2 * unexplained.stream().mapToLong(TaskTotals::millis).sum() >= loop.taskMillis()
                        ? unexplained
                        : loop.passes().stream().map(pass -> pass.stages()).toList();
        FixEffect effect = new FixEffect();
        int atOnce = Math.min(passes.size(), LoopRemedy.of(loop).atOnce());
        long start = loop.passes().get(0).start();
        for (int from = 0; from < passes.size(); from += atOnce) {
            List<List<Stage>> together = passes.subList(from, Math.min(passes.size(), from + atOnce));
            List<Stage> longest = Collections.max(together, Comparator.comparingLong(TaskTotals::millis));
            List<List<Stage>> others =
                    together.stream().filter(pass -> !pass.equals(longest)).toList();
            effect.merges(longest, others, Significance.of(app).slots());
            others.stream()
                    .flatMap(List::stream)
                    .flatMap(stage -> DriverGap.before(stage, app).stream())
                    .filter(gap -> gap.start() >= start)
                    .distinct()
                    .forEach(gap -> effect.shortens(gap, gap.millis()));
        }
        return effect;
    }

    @Override
    public boolean matters(SymptomGroup<Loop> group) {
        return Significance.of(group.app()).waitMatters(group.effect().delayMillis());
    }

    @Override
    public Diagnosis describe(SymptomGroup<Loop> group) {
        Loop loop = group.all().filter(Loop::writes).findFirst().orElse(group.worst());
        LoopRemedy remedy = LoopRemedy.of(loop);
        long more = group.all().mapToLong(each -> each.passes().size()).sum()
                - loop.passes().size();
        return group.finding(remedy.cause())
                .at(FixSite.of(ScriptPart.LOOP).in(loop.passes().get(0).main().stages()))
                .title("A loop runs " + Figures.count(loop.passes().size()) + " small queries one at a time")
                .evidence(Figures.count(loop.passes().size()) + " queries of one shape, starting with \""
                        + ActionName.of(loop.passes().get(0), group.app()) + "\", took " + Figures.millis(loop.millis())
                        + " and kept the "
                        + Figures.count(Significance.of(group.app()).slots(), "slot") + " busy for "
                        + Figures.percent(busyShare(loop, group.app())) + " of it."
                        + (more == 0 ? "" : " Another " + Figures.count(more) + " queries ran in the same way."))
                .why(
                        "Each query is planned, run and finished before the next starts, and none has enough tasks to fill the cluster.")
                .onlyIf(remedy.condition())
                .note(
                        "The saving takes the driver's time between the passes to go too, the script's own code included.")
                .confidence(Confidence.MEDIUM)
                .fix(remedy.fix(), group.effect().change());
    }
}
