package dev.gluemeter.rules.compute;

import dev.gluemeter.engine.rule.FixEffect;
import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.engine.rule.SymptomGroup;
import dev.gluemeter.glue.Capacity;
import dev.gluemeter.glue.GlueRun;
import dev.gluemeter.glue.edit.JobEdit;
import dev.gluemeter.replay.Change;
import dev.gluemeter.spark.SparkSettings;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.Tasks;
import dev.gluemeter.spark.plan.Operators;
import dev.gluemeter.spark.plan.Shuffle;
import dev.gluemeter.text.Figures;
import dev.gluemeter.text.Fix;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One way to give a stage's tasks enough memory.
 *
 * @param change null where no saving can be shown
 */
record SpillRemedy(
        Fix fix, @Nullable Change change, @Nullable String condition) {

    private static final Fix SMALLER_CACHE = Fix.of(
            "Cache only the columns and rows that are used again, and unpersist() each cache after its last use. A cache that must stay large can go on disk.",
            new Fix.Snippet("PySpark", "<frame>.persist(pyspark.StorageLevel.DISK_ONLY)"));
    private static final int MAX_DIVISOR = 32;
    private static final String RESTORE = " Put the old values back after the action that runs this step.";

    /** Smaller tasks do not raise the hourly price, so another worker type is weighed only where they cannot be had. */
    static SpillRemedy cheapest(SymptomGroup<MemoryPressure> group) {
        Stage stage = group.worst().stage();
        FixEffect effect = group.effect();
        if (group.worst().sign() == MemoryPressure.Sign.GC_BESIDE_CACHE) {
            return new SpillRemedy(
                    SMALLER_CACHE,
                    effect.change(),
                    "The cache is still held when this step runs, and is large. The log shows neither.");
        }
        List<Shuffle> shuffles = Operators.of(group.app()).readBy(stage);
        double overflow = overflow(stage.tasks());
        int divisor = (int) Math.min(MAX_DIVISOR, Math.ceil(2 * overflow));
        return smallerTasks(stage, shuffles, divisor)
                .map(fix -> new SpillRemedy(
                        fix,
                        effect.taskMillis() == 0 ? null : effect.change(),
                        "The added tasks cost less time than the spill does."))
                .or(() -> overflow <= 2 ? roomierWorkers(effect, group.context()) : Optional.empty())
                .orElseGet(() -> new SpillRemedy(
                        Fix.of(
                                "Drop the columns and rows that are not needed before this step, or give it a key with more"
                                        + " values. More partitions would not divide its data, and no worker type with more memory"
                                        + " is shown to pay for itself."),
                        null,
                        null));
    }

    /** How many times its memory the largest task needed. */
    private static double overflow(Tasks tasks) {
        long peak = tasks.max(TaskMetric.PEAK_EXECUTION_MEMORY);
        return peak == 0 ? 2 : 1 + (double) tasks.max(TaskMetric.MEMORY_SPILL_BYTES) / peak;
    }

    private static Optional<Fix> smallerTasks(Stage stage, List<Shuffle> shuffles, int divisor) {
        Tasks tasks = stage.tasks();
        long partitions = (long) stage.plannedTasks() * divisor;
        if (tasks.max(TaskMetric.SHUFFLE_READ_BYTES) == 0) {
            boolean files = stage.fileScans() > 0;
            return Optional.of(
                    files
                            ? Fix.of(
                                    "Read the input in smaller pieces." + RESTORE,
                                    Fix.Snippet.sparkSettings(Map.of(
                                            "spark.sql.files.maxPartitionBytes",
                                            piece(tasks, TaskMetric.INPUT_BYTES, divisor))))
                            : Fix.of("Read the input in about " + Figures.count(partitions, "partition") + "."));
        }
        boolean fewKeys = tasks.median(TaskMetric.SHUFFLE_READ_RECORDS) == 0;
        if (fewKeys || shuffles.stream().anyMatch(Shuffle::toOneTask)) {
            return Optional.empty();
        }
        if (shuffles.isEmpty() || shuffles.stream().anyMatch(Shuffle::countGiven)) {
            return Optional.of(Fix.of("Raise this step's number of partitions from "
                    + Figures.count(stage.plannedTasks()) + " to " + Figures.count(partitions) + "."));
        }
        Map<String, String> changes = new TreeMap<>();
        changes.put(
                "spark.sql.adaptive.advisoryPartitionSizeInBytes",
                piece(tasks, TaskMetric.SHUFFLE_READ_BYTES, divisor));
        SparkSettings today = shuffles.get(0).position().query().settings();
        if (today.integer("spark.sql.shuffle.partitions").orElse(200) < partitions) {
            changes.put("spark.sql.shuffle.partitions", Long.toString(partitions));
        }
        return Optional.of(Fix.of(
                "Shuffle into at least " + Figures.count(partitions, "partition") + " in place of "
                        + Figures.count(stage.plannedTasks())
                        + ". Unlike a worker type with more memory, that leaves the hourly price as it is." + RESTORE,
                Fix.Snippet.sparkSettings(changes)));
    }

    private static Optional<SpillRemedy> roomierWorkers(FixEffect effect, RuleContext context) {
        GlueRun run = context.run();

        return Optional.ofNullable(run.capacity().workerType())
                .filter(type -> type.known() && !run.flex() && run.glueVersion() != null)
                .flatMap(type -> type.withMoreMemory(run.versionOrAssumed()))
                .map(type -> Capacity.of(type, run.capacity().workers()))
                .map(capacity -> new SpillRemedy(
                        JobEdit.NONE
                                .capacity(capacity)
                                .fix(
                                        run.job(),
                                        "Use " + capacity
                                                + ", with twice the memory per core. More partitions would not"
                                                + " divide this step's data."),
                        Change.all(List.of(effect.change(), new Change.Resize(capacity))),
                        capacity.workerType() + " is offered in the job's region."))
                .filter(remedy -> !context.forecast()
                        .of(Objects.requireNonNull(remedy.change()))
                        .cost()
                        .atLeast(context.forecast().of(Change.none()).cost()));
    }

    private static String piece(Tasks tasks, TaskMetric bytes, int divisor) {
        return Math.max(1, Math.min(64, (tasks.max(bytes) / divisor) >> 20)) + "m";
    }
}
