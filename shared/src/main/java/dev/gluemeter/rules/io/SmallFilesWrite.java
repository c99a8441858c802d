package dev.gluemeter.rules.io;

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
import dev.gluemeter.glue.JobType;
import dev.gluemeter.replay.Change;
import dev.gluemeter.replay.DriverGap;
import dev.gluemeter.script.match.ScriptPart;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.action.Unknown;
import dev.gluemeter.spark.data.WrittenFiles;
import dev.gluemeter.spark.plan.DatasetName;
import dev.gluemeter.text.Figures;
import dev.gluemeter.text.Fix;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A write that makes far more files than its data and its partitions need. */
public final class SmallFilesWrite implements StageRule<WrittenFiles> {
    private static final long MIN_FILES = 100;

    /** This many files burden every later reader, however little they cost to write. */
    private static final long MANY_FILES = 500;

    private static final int EXCESS = 4;

    @Override
    public String id() {
        return "small-files-write";
    }

    @Override
    public Set<Unknown.Part> mustUnderstand() {
        return Set.of(Unknown.Part.COMMAND);
    }

    /** A stream is told too, with no saving, since its readers suffer all the same. */
    @Override
    public boolean appliesTo(JobType type) {
        return type.usesSpark();
    }

    @Override
    public Stream<DatasetName> looksAt(SparkApp app) {
        return WrittenFiles.in(app).stream().map(WrittenFiles::name);
    }

    @Override
    public void prepare(SparkApp app) {
        WrittenFiles.in(app);
    }

    @Override
    public Stream<Symptom<WrittenFiles>> symptoms(SparkApp app, RuleContext context) {
        return WrittenFiles.in(app).stream()
                .filter(written -> written.files() >= Math.max(MIN_FILES, EXCESS * filesNeeded(written, app)))
                .filter(written -> FileOpenCost.small(written.files(), written.bytes()))
                .map(written -> new Symptom<>(Subject.of(written.name()), written, effect(written, app)));
    }

    private static FixEffect effect(WrittenFiles written, SparkApp app) {
        long files = written.files();
        long needed = filesNeeded(written, app);
        FixEffect effect = new FixEffect()
                .saves(
                        written.stages(),
                        FileOpenCost.savedMillis(TaskTotals.millis(written.stages()), files, needed, written.bytes()));
        DriverGap.after(written.stages().get(0), app)
                .filter(gap -> written.commitMillis() > 0)
                .ifPresent(gap -> effect.shortens(gap, written.commitMillis() * (files - needed) / files));
        return effect;
    }

    /** An unpartitioned write keeps a file for each slot, since with fewer tasks it would take longer. */
    private static long filesNeeded(WrittenFiles written, SparkApp app) {
        return FileOpenCost.filesNeeded(
                written.bytes(),
                written.folders() > 1 ? written.folders() : Significance.of(app).slots());
    }

    @Override
    public boolean matters(SymptomGroup<WrittenFiles> group) {
        return group.significant() || group.all().anyMatch(written -> written.files() >= MANY_FILES);
    }

    @Override
    public Diagnosis describe(SymptomGroup<WrittenFiles> group) {
        WrittenFiles written = group.worst();
        boolean partitioned = written.folders() > 1;
        Significance significance = Significance.of(group.app());
        return group.finding(partitioned ? "partitionBy-without-repartition" : "too-many-tasks")
                .at(
                        partitioned
                                ? FixSite.of(ScriptPart.ACTION)
                                : FixSite.of(ScriptPart.PARTITION_COUNT, ScriptPart.ACTION))
                .explains(List.of())
                .title(written.name() + " is written as many small files")
                .evidence(evidence(written, significance) + group.repeats())
                .why("Each task writes a file of its own"
                        + (partitioned ? " into every partition that it holds rows of." : ".")
                        + " Every file is a request to S3 now, and another for each later reader.")
                .onlyIf(
                        partitioned && written.folders() < significance.slots()
                                ? "One task for each partition is enough to write it."
                                : null)
                .onlyIf(
                        written.sorted()
                                ? "The rows need not stay sorted across files: a repartition undoes the orderBy."
                                : null)
                .onlyIf(
                        written.counted()
                                ? null
                                : "The files do not each belong to a partition of their own, which the log does not show.")
                .note(FileOpenCost.NOTE)
                .note("The added shuffle is not deducted, and what later readers gain is not counted.")
                .confidence(Confidence.MEDIUM)
                .fix(
                        written.formatsFix().orElseGet(() -> fix(written, group.app())),
                        group.context().run().type() == JobType.STREAMING
                                ? new Change.Unpriced(
                                        Duration.ofMillis(group.effect().taskMillis()))
                                : group.effect().change());
    }

    private static String evidence(WrittenFiles written, Significance significance) {
        return Figures.count(written.tasks(), "task") + " wrote " + Figures.count(written.files(), "file") + " of "
                + Figures.bytes(written.bytes() / written.files()) + " on average"
                + (written.folders() > 1 ? " into " + Figures.count(written.folders(), "partition") : "")
                + ", in " + significance.describe(TaskTotals.millis(written.stages())) + "."
                + (written.commitMillis() < 100
                        ? ""
                        : " Committing them took " + Figures.millis(written.commitMillis()) + ".");
    }

    private static Fix fix(WrittenFiles written, SparkApp app) {
        String where = " just before the write. Any sortWithinPartitions goes after it.";
        if (written.folders() <= 1) {
            long tasks = filesNeeded(written, app);
            return Fix.of(
                    "Repartition to " + Figures.count(tasks, "task") + where
                            + " Do not use coalesce, which would narrow the work before it too.",
                    new Fix.Snippet("PySpark", "<frame>.repartition(" + tasks + ")"));
        }
        List<String> columns =
                written.partitionColumns().isEmpty() ? List.of("<partition columns>") : written.partitionColumns();
        String hint = app.version().atLeast(3, 2) ? "REBALANCE" : "REPARTITION";
        return Fix.of(
                "Repartition by the partition columns" + where,
                new Fix.Snippet("PySpark", "<frame>.repartition(\"" + String.join("\", \"", columns) + "\")"),
                new Fix.Snippet(
                        "SQL",
                        "SELECT /*+ " + hint + "(" + String.join(", ", columns) + ") */ <columns> FROM <source>"));
    }
}
