package dev.gluemeter.engine.rule;

import dev.gluemeter.replay.Change;
import dev.gluemeter.replay.DriverGap;
import dev.gluemeter.replay.TaskEdit;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.Tasks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a fix would do to a run's stages, and to the driver's time between them. It holds time, and never dollars. */
public final class FixEffect {
    /** The shares of a stage's tasks and of its time that are left. */
    private record Shrinkage(double tasks, double time) implements TaskEdit {
        Shrinkage then(Shrinkage other) {
            return new Shrinkage(tasks * other.tasks, time * other.time);
        }

        @Override
        public long[] apply(long[] millis) {
            return TaskEdit.spread((int) Math.ceil(millis.length * tasks), time).apply(millis);
        }
    }

    private final Map<Stage, Long> savedMillis = new LinkedHashMap<>();
    private final Map<Stage, TaskEdit> spreads = new LinkedHashMap<>();
    private final Map<DriverGap, Long> shortened = new LinkedHashMap<>();
    private final Set<Stage> alsoExplained = new HashSet<>();
    private final Map<Stage, Shrinkage> shrunk = new LinkedHashMap<>();
    private long spreadMillis;
    private long shrunkMillis;

    /** Takes this much task time off the stages, from each in proportion to its time. */
    public FixEffect saves(Collection<Stage> stages, long millis) {
        return savesShare(stages, (double) millis / Math.max(1, TaskTotals.millis(stages)));
    }

    /** Takes this share of their task time off the stages. Of two claims on one stage, the larger stands. */
    public FixEffect savesShare(Collection<Stage> stages, double share) {
        for (Stage stage : stages) {
            savedMillis.merge(
                    stage, Math.round(Math.min(1, share) * stage.tasks().sum(TaskMetric.DURATION)), Math::max);
        }
        return this;
    }

    /**
     * Leaves the stage this share of its input, and so of its tasks. Each task that is left still pays to start. Two such
     * claims on one stage multiply, as when a union reads two tables.
     *
     * @param fixedMillis task time that stays whatever is read, such as the work on the rows that are kept
     */
    public FixEffect shrinksInput(Stage stage, double share, double fixedMillis) {
        Tasks tasks = stage.tasks();
        double before = Math.max(1, (double) tasks.sum(TaskMetric.DURATION));
        int left = (int) Math.max(1, Math.ceil(tasks.count() * share));
        double start = (double) tasks.usualOverheadMillis();
        double after = share * (before - fixedMillis) + fixedMillis + (left - tasks.count() * share) * start;
        double timeShare = Math.min(1, after / before);
        shrunk.merge(stage, new Shrinkage(share, timeShare), Shrinkage::then);
        shrunkMillis += Math.round(before * (1 - timeShare));
        return this;
    }

    /** Spreads the stage's work over more tasks, so that it would end about this much sooner. */
    public FixEffect spreads(Stage stage, TaskEdit edit, long soonerMillis) {
        spreads.put(stage, edit);
        spreadMillis += soonerMillis;
        return this;
    }

    /**
     * Runs several queries as one, whose stages get the others' work. Stages are paired from the last one back. No task gets
     * shorter than the longest that it is made of.
     */
    public FixEffect merges(List<Stage> query, List<List<Stage>> others, int slots) {
        Map<Stage, List<Stage>> joining = new LinkedHashMap<>();
        for (List<Stage> other : query.isEmpty() ? List.<List<Stage>>of() : others) {
            for (int at = 0; at < other.size(); at++) {
                Stage moved = other.get(at);
                Stage host = query.get(Math.max(0, query.size() - other.size() + at));
                joining.computeIfAbsent(host, key -> new ArrayList<>(List.of(host)))
                        .add(moved);
                spreads(
                        moved,
                        millis -> new long[0],
                        moved.duration().toMillis() - moved.tasks().time().toMillis() / slots);
            }
        }
        joining.forEach((host, stages) -> {
            long millis = TaskTotals.millis(stages);
            long longest = stages.stream()
                    .mapToLong(stage -> stage.tasks().max(TaskMetric.DURATION))
                    .max()
                    .orElse(0);
            double times = (double) millis / Math.max(1, host.tasks().time().toMillis());
            spreads(host, TaskEdit.spread((int) (millis / Math.max(1, longest)), times), 0);
        });
        return this;
    }

    /** Takes this much off a time in which only the driver works. Later rules leave that gap alone, even if it is 0. */
    public FixEffect shortens(DriverGap gap, long millis) {
        shortened.merge(gap, millis, Long::sum);
        return this;
    }

    /** Names further stages that suffer from the same cause, so that later rules leave them alone too. */
    public FixEffect alsoExplains(Collection<Stage> stages) {
        alsoExplained.addAll(stages);
        return this;
    }

    void add(FixEffect other) {
        other.savedMillis.forEach((stage, millis) -> savedMillis.merge(stage, millis, Math::max));
        spreads.putAll(other.spreads);
        spreadMillis += other.spreadMillis;
        other.shrunk.forEach((stage, left) -> shrunk.merge(stage, left, Shrinkage::then));
        shrunkMillis += other.shrunkMillis;
        other.shortened.forEach(this::shortens);
        alsoExplained.addAll(other.alsoExplained);
    }

    /** The stages whose tasks it changes. */
    public List<Stage> stages() {
        Set<Stage> stages = new LinkedHashSet<>(savedMillis.keySet());
        stages.addAll(spreads.keySet());
        stages.addAll(shrunk.keySet());
        return List.copyOf(stages);
    }

    List<Stage> explained() {
        return Stream.concat(stages().stream(), alsoExplained.stream()).toList();
    }

    /** The task time that it saves. */
    public long taskMillis() {
        return shrunkMillis
                + savedMillis.values().stream().mapToLong(Long::longValue).sum();
    }

    /** The waiting that it saves, by the clock. */
    public long delayMillis() {
        return spreadMillis
                + shortened.values().stream().mapToLong(Long::longValue).sum();
    }

    Set<Stage> spreadStages() {
        return spreads.keySet();
    }

    public Change change() {
        List<Change> changes = new ArrayList<>();
        shrunk.forEach((stage, left) -> changes.add(new Change.EditTasks(stage, left)));
        savedMillis.forEach((stage, saved) -> changes.add(new Change.EditTasks(
                stage,
                TaskEdit.scale(1 - (double) saved / Math.max(1, stage.tasks().sum(TaskMetric.DURATION))))));
        spreads.forEach((stage, edit) -> changes.add(new Change.EditTasks(stage, edit)));
        shortened.forEach((gap, millis) -> changes.add(gap.shorten(millis)));
        return Change.all(changes);
    }
}
