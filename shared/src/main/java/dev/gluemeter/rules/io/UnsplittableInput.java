package dev.gluemeter.rules.io;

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
import dev.gluemeter.script.match.ScriptPart;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.data.Source;
import dev.gluemeter.spark.data.WholeFileTask;
import dev.gluemeter.spark.plan.StageGraph;
import dev.gluemeter.spark.table.Listings;
import dev.gluemeter.text.Figures;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A gzip, XML or multiLine file that one task reads while the other slots wait. */
public final class UnsplittableInput implements StageRule<WholeFileTask> {
    /** How much longer than an even spread a stage must take. */
    private static final double NARROW = 1.5;

    private static final int PIECES_PER_SLOT = 4;

    @Override
    public String id() {
        return "unsplittable-input";
    }

    @Override
    public Stream<Symptom<WholeFileTask>> symptoms(SparkApp app, RuleContext context) {
        Significance significance = Significance.of(app);
        return Datasets.of(app).reads().stream()
                .<WholeFileTask>mapMulti((read, found) -> read.stages()
                        .forEach(stage -> WholeFileTask.in(read, stage, app).ifPresent(found)))
                .filter(task -> task.millis() >= NARROW * significance.evenMillis(task.stage()))
                .filter(task -> task.bytes()
                        >= NARROW * task.stage().tasks().sum(TaskMetric.INPUT_BYTES) / significance.slots())
                .map(task -> new Symptom<>(Subject.of(task.read().name()), task, effect(task, app)));
    }

    private static FixEffect effect(WholeFileTask task, SparkApp app) {
        Significance significance = Significance.of(app);
        FixEffect effect = new FixEffect();
        Stream.concat(Stream.of(task.stage()), narrowFollowers(task, app))
                .forEach(stage -> effect.spreads(
                        stage,
                        TaskEdit.spread(PIECES_PER_SLOT * significance.slots(), 1),
                        significance.unevenMillis(stage)));
        return effect;
    }

    /** Repartitions that were meant to make up for the one reader, but into too few tasks. One task is a wish for one file. */
    private static Stream<Stage> narrowFollowers(WholeFileTask task, SparkApp app) {
        Significance significance = Significance.of(app);
        long rows = task.stage().tasks().sum(TaskMetric.INPUT_RECORDS);
        return StageGraph.of(app).readersOf(task.stage()).stream()
                .filter(next ->
                        next.parents().size() == 1 && 2 * next.tasks().sum(TaskMetric.SHUFFLE_READ_RECORDS) >= rows)
                .filter(next -> next.plannedTasks() > 1 && NARROW * next.plannedTasks() <= significance.slots())
                .filter(next -> next.tasks().max(TaskMetric.SHUFFLE_READ_RECORDS)
                        <= 2 * next.tasks().median(TaskMetric.SHUFFLE_READ_RECORDS))
                .filter(next -> significance.delayMatters(significance.unevenMillis(next)));
    }

    /** The input is listed only for a symptom that matters. The listing may show that the task read many smaller files. */
    @Override
    public boolean matters(SymptomGroup<WholeFileTask> group) {
        return group.significant() && !group.worst().readAGroupOf(listed(group));
    }

    private static List<Listings.StoredFile> listed(SymptomGroup<WholeFileTask> group) {
        return group.context().lookups().files(group.worst().read());
    }

    @Override
    public Diagnosis describe(SymptomGroup<WholeFileTask> group) {
        WholeFileTask task = group.worst();
        Source source = task.read().source();
        UnsplittableCause cause = UnsplittableCause.of(
                task.fileAmong(listed(group)).map(List::of).orElse(source.locations()),
                source.fileType(),
                task.exceedsASplit(group.app()) ? UnsplittableCause.UNKNOWN : UnsplittableCause.BELOW_A_SPLIT);

        int slots = Significance.of(group.app()).slots();
        Optional<Stage> follower = narrowFollowers(task, group.app()).findFirst();
        String afterwards =
                follower.isEmpty() ? "" : " Then remove the repartition after the read, or raise it to " + slots + ".";
        return group.finding(cause.cause())
                .at(ScriptPart.READ)
                .title("One task reads a whole file of " + task.read().name())
                .evidence("One task took " + Figures.millis(task.millis()) + " to read " + Figures.bytes(task.bytes())
                        + ". The read had "
                        + Figures.count(task.stage().plannedTasks(), "task") + " for " + Figures.count(slots, "slot")
                        + "."
                        + follower.map(next -> " It then fed only " + Figures.count(next.plannedTasks(), "task")
                                        + ", which took " + Figures.time(next.duration()) + ".")
                                .orElse("")
                        + group.repeats())
                .why(cause.why())
                .onlyIf(
                        task.read().named()
                                ? null
                                : "That task read one file, and not a group of files. The log does not name them.")
                .confidence(cause.inferred() ? Confidence.MEDIUM : Confidence.HIGH)
                .fix(
                        cause.fix(slots, source.fileType(), afterwards),
                        group.effect().change());
    }
}
