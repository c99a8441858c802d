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
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.data.Scan;
import dev.gluemeter.spark.plan.Filter;
import dev.gluemeter.text.Figures;
import dev.gluemeter.text.Fix;
import java.util.List;
import java.util.stream.Stream;

/** Parquet files that Spark cuts into many splits, of which only the few that hold a row group get any rows. */
public final class FewRowGroups implements StageRule<Scan> {
    /** A shorter task may only have been slow to load classes and compile code. */
    private static final long LONG_MILLIS = 5_000;

    @Override
    public String id() {
        return "unsplittable-input";
    }

    /** A filter or a LIMIT leaves tasks without rows too, so a scan that has either is not judged. */
    @Override
    public Stream<Symptom<Scan>> symptoms(SparkApp app, RuleContext context) {
        Significance significance = Significance.of(app);
        return Datasets.of(app).scans().stream()
                .filter(scan -> scan.ran() && fewTasksRead(stage(scan), significance.slots()))
                .filter(scan -> scan.source().fileType().equals("parquet")
                        && 2 * scan.counts().files().orElse(Integer.MAX_VALUE)
                                <= stage(scan).plannedTasks()
                        && scan.filter().terms().stream().allMatch(Filter::addedBySpark)
                        && !scan.position().underLimit())
                .map(scan -> new Symptom<>(
                        Subject.of(scan.name(), "row groups"),
                        scan,
                        new FixEffect()
                                .spreads(
                                        stage(scan),
                                        TaskEdit.spread(stage(scan).plannedTasks(), 1),
                                        significance.unevenMillis(stage(scan)))));
    }

    private static boolean fewTasksRead(Stage stage, int slots) {
        return stage.tasks().max(TaskMetric.DURATION) >= LONG_MILLIS
                && stage.outcome() == Outcome.SUCCEEDED
                && stage.fileScans() == 1
                && stage.tasks().sum(TaskMetric.INPUT_RECORDS) > 0
                && 2 * readers(stage) <= Math.min(slots, stage.plannedTasks());
    }

    private static Stage stage(Scan scan) {
        return scan.stages().get(0);
    }

    private static long readers(Stage stage) {
        return stage.tasks()
                .with(Outcome.SUCCEEDED)
                .filter(task -> stage.tasks().get(TaskMetric.INPUT_RECORDS, task) > 0)
                .count();
    }

    /** What the stage then does with its rows may be wasteful too, so the finding hides no other. */
    @Override
    public Diagnosis describe(SymptomGroup<Scan> group) {
        Stage stage = stage(group.worst());
        long splitBytes = group.worst().counts().bytes().orElse(0) / stage.plannedTasks();
        return group.finding("few-row-groups")
                .explains(List.of())
                .title("Few tasks can read " + group.worst().name())
                .evidence("Only " + Figures.count(readers(stage)) + " of " + Figures.count(stage.plannedTasks(), "task")
                        + " got any rows, and the longest took "
                        + Figures.millis(stage.tasks().max(TaskMetric.DURATION)) + "." + group.repeats())
                .why(
                        "One task reads the whole of a Parquet row group, and these files have fewer than the cluster has slots.")
                .onlyIf("You can change how the files are written.")
                .confidence(Confidence.MEDIUM)
                .fix(
                        Fix.of(
                                "Have the producer write more files, or smaller row groups.",
                                new Fix.Snippet(
                                        "PySpark, in the producer",
                                        "<frame>.write.option(\"parquet.block.size\", " + Math.max(1, splitBytes >> 20)
                                                + " * 1024 * 1024).parquet(<path>)")),
                        group.effect().change());
    }
}
