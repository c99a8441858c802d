package dev.gluemeter.rules.compute;

import dev.gluemeter.engine.rule.Confidence;
import dev.gluemeter.engine.rule.Diagnosis;
import dev.gluemeter.engine.rule.FixEffect;
import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.engine.rule.Significance;
import dev.gluemeter.engine.rule.StageRule;
import dev.gluemeter.engine.rule.Subject;
import dev.gluemeter.engine.rule.Symptom;
import dev.gluemeter.engine.rule.SymptomGroup;
import dev.gluemeter.replay.TaskEdit;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.action.ActionName;
import dev.gluemeter.spark.action.NarrowStage;
import dev.gluemeter.spark.plan.StageShape;
import dev.gluemeter.text.Figures;
import java.util.Comparator;
import java.util.stream.Stream;

/** Heavy work in one or two tasks, while the other slots wait. A small result in one file is healthy. */
public final class SerialStage implements StageRule<NarrowStage> {
    private static final long MANY_ROWS = 100_000;

    /** Fewer rows than {@link #MANY_ROWS} are heavy work if they take this long. */
    private static final long LONG_MILLIS = 5_000;

    private static final int CONNECTIONS = 8;

    /** Spreading a task further than this would gain only the last few hundredths of its time. */
    private static final int MOST_PIECES = 32;

    @Override
    public String id() {
        return "serial-stage";
    }

    @Override
    public Stream<Symptom<NarrowStage>> symptoms(SparkApp app, RuleContext context) {
        return NarrowStage.in(app)
                .filter(SerialStage::heavy)
                .flatMap(narrow -> SerialCause.of(narrow).stream()
                        .map(cause ->
                                new Symptom<>(Subject.inJob(cause.subject()), narrow, effect(narrow, cause, app))));
    }

    /** A database is slow to insert rows, and Python's RDDs count batches of them. */
    private static boolean heavy(NarrowStage narrow) {
        if (narrow.writesToJdbc()) {
            return narrow.stage().plannedTasks() <= 2 && narrow.rows() >= MANY_ROWS / 10;
        }
        return narrow.rows() >= MANY_ROWS
                || (narrow.millis() >= LONG_MILLIS
                        && narrow.rows() >= (StageShape.runsPython(narrow.stage()) ? 100 : MANY_ROWS / 10));
    }

    private static FixEffect effect(NarrowStage narrow, SerialCause cause, SparkApp app) {
        int most = switch (cause) {
            case JDBC_WRITE -> CONNECTIONS;
            case COALESCE, COALESCE_BEFORE_SMALL_WRITE -> narrow.stage().coalescedFrom();
            case WINDOW, REPARTITION, SMALL_INPUT ->
                MOST_PIECES * narrow.stage().plannedTasks();
        };
        int tasks = Math.min(most, Significance.of(app).slots());
        long sooner = narrow.millis() - narrow.stage().tasks().time().toMillis() / tasks;
        return new FixEffect().spreads(narrow.stage(), TaskEdit.spread(tasks, 1), Math.max(0, sooner));
    }

    /** Where only some of a job's coalesces have a sure fix, the finding gives the one that suits them all. */
    @Override
    public Diagnosis describe(SymptomGroup<NarrowStage> group) {
        NarrowStage narrow = group.worst();
        SerialCause cause = group.all()
                .flatMap(each -> SerialCause.of(each).stream())
                .max(Comparator.naturalOrder())
                .orElseThrow();
        String tasks = Figures.count(narrow.stage().plannedTasks(), "task");
        return group.finding(cause.cause())
                .at(cause.part())
                .title("The cluster waits for " + tasks + ": " + cause.subject())
                .evidence("In \"" + ActionName.of(narrow.action(), group.app()) + "\", " + tasks + " took "
                        + Figures.millis(narrow.millis()) + " over " + Figures.count(narrow.rows(), "row")
                        + ", on a cluster with "
                        + Figures.count(Significance.of(group.app()).slots(), "slot") + "."
                        + group.repeats())
                .why(cause.why())
                .onlyIf(cause.condition())
                .note(
                        "The saving takes the same work to be spread evenly. A shuffle that the fix adds is not deducted.")
                .confidence(cause == SerialCause.SMALL_INPUT ? Confidence.MEDIUM : Confidence.HIGH)
                .fix(cause.fix(), group.effect().change());
    }
}
