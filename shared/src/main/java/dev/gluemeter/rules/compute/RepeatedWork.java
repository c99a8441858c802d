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
import dev.gluemeter.script.match.ScriptPart;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.action.ActionName;
import dev.gluemeter.spark.action.Pass;
import dev.gluemeter.spark.action.Recomputation;
import dev.gluemeter.spark.data.Jdbc;
import dev.gluemeter.text.Figures;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A read, a join or an aggregate that is computed again for each action that uses it. */
public final class RepeatedWork implements StageRule<Recomputation> {
    private static final int NAMED_ACTIONS = 4;

    @Override
    public String id() {
        return "repeated-work";
    }

    @Override
    public void prepare(SparkApp app) {
        if (!app.streaming()) {
            Pass.alike(app);
        }
    }

    @Override
    public Stream<Symptom<Recomputation>> symptoms(SparkApp app, RuleContext context) {
        return app.streaming()
                ? Stream.empty()
                : Recomputation.in(app, context.explained()).stream().map(RepeatedWork::symptom);
    }

    private static Symptom<Recomputation> symptom(Recomputation repeat) {
        FixEffect effect = new FixEffect();
        repeat.savedMillis().forEach((stage, millis) -> effect.saves(List.of(stage), millis));
        return new Symptom<>(
                repeat.source()
                        .map(read -> Subject.of(read.name()))
                        .orElse(Subject.inJob(repeat.kept().work())),
                repeat,
                effect);
    }

    @Override
    public Diagnosis describe(SymptomGroup<Recomputation> group) {
        Recomputation repeat = group.worst();
        ReuseRemedy remedy = ReuseRemedy.of(repeat, group.app());
        long millis = TaskTotals.millis(repeat.passes().stream()
                .flatMap(pass -> pass.stages().stream())
                .distinct()
                .toList());
        long others = group.all().count() - 1;
        FixSite actions = FixSite.of(ScriptPart.ACTION)
                .in(repeat.passes().stream().map(Pass::last).toList());
        return group.finding(remedy.cause)
                .at(repeat.withinOneAction() ? FixSite.NONE : actions)
                .title("The same " + repeat.kept().work()
                        + repeat.source().map(read -> " of " + read.name()).orElse("")
                        + " is done " + Figures.count(repeat.passes().size(), "time"))
                .evidence("It ran for " + actions(repeat, group.app()) + ". That took "
                        + Significance.of(group.app()).describe(millis) + ". The result is "
                        + Figures.count(repeat.result().rows(), "row")
                        + (repeat.result().bytes() > 0
                                ? ", or about " + Figures.bytes(repeat.result().bytes())
                                : "") + "."
                        + (others > 0
                                ? " The saving also covers " + Figures.count(others, "smaller repeat") + "."
                                : ""))
                .why(
                        repeat.withinOneAction()
                                ? "The query uses the result in several places, and Spark computes it for each."
                                : "Spark keeps no result unless it is told to, so each action starts again from the source.")
                .onlyIf(remedy.condition)
                .onlyIf(
                        repeat.source()
                                        .filter(read -> read.format() instanceof Jdbc)
                                        .isPresent()
                                ? "The later reads are not meant to see changes in the database."
                                : null)
                .note(
                        "The costliest pass stays. The time to store the result and read it back is estimated, and deducted.")
                .confidence(Confidence.MEDIUM)
                .fix(remedy.fix, group.effect().change());
    }

    /** Such as {@code count of orders (2 times); write totals from orders}. */
    private static String actions(Recomputation repeat, SparkApp app) {
        var times = repeat.passes().stream()
                .collect(Collectors.groupingBy(
                        pass -> ActionName.of(pass.action(), app), LinkedHashMap::new, Collectors.counting()));
        return times.entrySet().stream()
                        .limit(NAMED_ACTIONS)
                        .map(name -> name.getKey()
                                + (name.getValue() > 1 ? " (" + Figures.count(name.getValue(), "time") + ")" : ""))
                        .collect(Collectors.joining("; "))
                + (times.size() > NAMED_ACTIONS
                        ? "; and " + Figures.count(times.size() - NAMED_ACTIONS, "more step")
                        : "");
    }
}
