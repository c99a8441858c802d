package dev.gluemeter.replay;

import dev.gluemeter.glue.Capacity;
import dev.gluemeter.glue.GlueRun;
import dev.gluemeter.glue.GlueVersion;
import dev.gluemeter.spark.Stage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a fix would do to a run. A rule returns one, and the engine prices it. */
public sealed interface Change {
    static Change none() {
        return all(List.of());
    }

    static Change all(List<? extends Change> changes) {
        List<Change> parts = new ArrayList<>();
        for (Change change : changes) {
            if (change instanceof Together all) {
                parts.addAll(all.changes);
            } else {
                parts.add(change);
            }
        }
        return new Together(List.copyOf(parts));
    }

    /** The single changes that this one is made of, in order. */
    default List<Change> parts() {
        return this instanceof Together all ? all.changes : List.of(this);
    }

    default <T extends Change> List<T> parts(Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (Change part : parts()) {
            if (kind.isInstance(part)) {
                found.add(kind.cast(part));
            }
        }
        return found;
    }

    default Change only(Predicate<Change> wanted) {
        return new Together(parts().stream().filter(wanted).toList());
    }

    /** The last part of this kind, which overrules any earlier one. */
    default <T extends Change> Optional<T> last(Class<T> kind) {
        return parts(kind).stream().reduce((earlier, later) -> later);
    }

    /** Whether it changes what the tasks or the driver do, so that its saving comes from the replay of a log. */
    default boolean editsWork() {
        return this instanceof Together all
                ? all.changes.stream().anyMatch(Change::editsWork)
                : this instanceof EditTasks || this instanceof DropFailedAttempts || this instanceof ShortenGap;
    }

    /** Whether it chooses the job's workers. Two such changes are alternatives. */
    default boolean setsCapacity() {
        return this instanceof Together all
                ? all.changes.stream().anyMatch(Change::setsCapacity)
                : this instanceof Resize || this instanceof AutoScale || this instanceof PythonShell;
    }

    /** Several single changes, made together. Make one with {@link Change#all}. */
    record Together(List<Change> changes) implements Change {
        /** A loop's fix has a part for each of its stages, so only the first and the last are hashed. */
        @Override
        public int hashCode() {
            return changes.isEmpty()
                    ? 0
                    : Objects.hash(changes.size(), changes.get(0), changes.get(changes.size() - 1));
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Together all && all.changes.equals(changes);
        }
    }

    /** A stage's tasks become others. Edits to one stage apply in turn. */
    record EditTasks(Stage stage, TaskEdit edit) implements Change {}

    /** A stage's failed attempts never happen. */
    record DropFailedAttempts(Stage stage) implements Change {}

    /** The driver's own work in the gap that ends at {@code before} takes less time. */
    record ShortenGap(long before, Duration by) implements Change {}

    /** This many S3 GET requests are spared. Glue does not bill them, so they are priced in a note and not in the saving. */
    record FewerRequests(long gets) implements Change {}

    /** The job gets other workers. */
    record Resize(Capacity capacity) implements Change {}

    /** Workers come and go with demand, up to the present count. */
    record AutoScale() implements Change {}

    /** The run is billed at the Flex rate. */
    record Flex() implements Change {}

    /** The run is billed at another version's rate. */
    record Upgrade(GlueVersion version) implements Change {}

    /** The script runs as a Python shell job, in the same time. */
    record PythonShell(double dpus) implements Change {}

    /** Only this share of the runs happen. */
    record FewerRuns(double keptShare) implements Change {}

    /** These recent runs of the job, which were of no use, do not happen. The analysed run may be one of them. */
    record AvoidRuns(List<GlueRun> runs) implements Change {}

    /** The work of this many runs is done in one, which pays the minimum once. */
    record Batch(int runs) implements Change {}

    /** No saving can honestly be bounded. The finding gives the time at stake and no dollars. */
    record Unpriced(Duration atStake) implements Change {}
}
