package dev.gluemeter.spark.data;

import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.expression.Expression;
import dev.gluemeter.spark.plan.DatasetName;
import dev.gluemeter.text.Fix;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that one write made.
 *
 * @param write null where no plan describes it, as with RDDs and DynamicFrames
 */
public record WrittenFiles(@Nullable Write write, List<Stage> stages) {
    /** Stands for the target of a write where the log does not name it. */
    public static final DatasetName UNNAMED = new DatasetName("output");

    private static final String FILES = "number of written files";

    private record AllWritten(List<WrittenFiles> all) {}

    public static List<WrittenFiles> in(SparkApp app) {
        return app.views().of(AllWritten.class, () -> new AllWritten(find(app))).all;
    }

    private static List<WrittenFiles> find(SparkApp app) {
        Datasets datasets = Datasets.of(app);
        List<WrittenFiles> found = new ArrayList<>();
        Set<Stage> unplanned = app.stages().stream()
                .filter(stage -> stage.tasks().sum(TaskMetric.OUTPUT_BYTES) > 0 && !datasets.isBookkeeping(stage))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        // The last write goes first: a table's creation comes before the insert that does its writing, and counts
        // nothing.
        List<Write> writes = new ArrayList<>(datasets.writes());
        Collections.reverse(writes);
        for (Write write : writes) {
            List<Stage> stages = (write.node().children().isEmpty()
                            ? datasets.stagesOf(write.query()).stream()
                            : write.query().jobs().stream().flatMap(job -> job.stages().stream()))
                    .filter(unplanned::remove)
                    .toList();
            if (!stages.isEmpty()) {
                found.add(new WrittenFiles(write, stages));
            }
        }
        unplanned.forEach(stage -> found.add(new WrittenFiles(null, List.of(stage))));
        return List.copyOf(found);
    }

    public DatasetName name() {
        return Optional.ofNullable(write).flatMap(Write::name).orElse(UNNAMED);
    }

    /** What the table's format offers in place of a repartition. */
    public Optional<Fix> formatsFix() {
        return Stream.ofNullable(write)
                .flatMap(known -> Source.FORMATS.stream().flatMap(format -> format.fewerFiles(known).stream()))
                .findFirst();
    }

    /** Whether the write counted its files. Otherwise {@link #files} is a lower bound: one for each task that wrote. */
    public boolean counted() {
        return metric(FILES).isPresent();
    }

    public long files() {
        return metric(FILES).orElseGet(this::tasks);
    }

    public long bytes() {
        return metric("written output").orElseGet(() -> TaskTotals.sum(stages, TaskMetric.OUTPUT_BYTES));
    }

    /** The partitions written; 0 if there are none, or they are not counted. */
    public long folders() {
        return metric("number of dynamic part").orElse(0);
    }

    public long commitMillis() {
        return metric("job commit time").orElse(0);
    }

    /** The tasks that wrote anything. */
    public long tasks() {
        return stages.stream()
                .map(Stage::tasks)
                .mapToLong(tasks -> tasks.with(Outcome.SUCCEEDED)
                        .filter(task -> tasks.get(TaskMetric.OUTPUT_BYTES, task) > 0)
                        .count())
                .sum();
    }

    /** Whether the rows were sorted across all the files, as by {@code orderBy}. */
    public boolean sorted() {
        return write != null
                && write.node().nodes().stream().anyMatch(node -> node.text().startsWith("Exchange rangepartitioning"));
    }

    /** The partition columns are the first list of columns in a partitioned write's description. */
    public List<String> partitionColumns() {
        return write == null || folders() == 0
                ? List.of()
                : Expression.parseLists(write.node().text()).stream()
                        .filter(list -> !list.isEmpty() && list.stream().allMatch(Expression.Column.class::isInstance))
                        .limit(1)
                        .flatMap(List::stream)
                        .map(Expression::masked)
                        .toList();
    }

    private OptionalLong metric(String name) {
        return write == null ? OptionalLong.empty() : write.node().metric(name);
    }
}
