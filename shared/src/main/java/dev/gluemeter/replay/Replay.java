package dev.gluemeter.replay;

import dev.gluemeter.glue.GlueRun;
import dev.gluemeter.spark.Lazy;
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reschedules an application's recorded tasks. Everything that does not depend on the change is worked out once. */
final class Replay {

    /** Every phase on one cluster, with the sums of their times and of their critical paths. */
    private record Unedited(
            Cluster cluster, ExecutorDemand.Need need, List<ReplayedPhase> spans, long millis, long paths) {
        static Unedited of(Cluster cluster, ExecutorDemand.Need need, Stream<ReplayedPhase> phases) {
            List<ReplayedPhase> spans = phases.toList();
            long millis = 0;
            long paths = 0;
            for (ReplayedPhase span : spans) {
                millis += span.millis();
                paths += span.criticalPath();
            }
            return new Unedited(cluster, need, spans, millis, paths);
        }
    }

    /** What some changes make of the tasks, on any cluster. */
    private record Edited(List<Change> changes, Map<Stage, TaskDurations> stages, BitSet phases, long taskTime) {}

    private final SparkApp app;
    private final Cluster stated;
    private final SlotTimeline timeline;
    private final List<Phase> phases;
    private final Map<Stage, Integer> phaseOf = new HashMap<>();
    private final Map<Stage, TaskDurations> recorded = new HashMap<>();
    private final boolean autoScaled;

    private final PhaseGaps gaps;
    private final long taskTime;
    private final Unedited unchanged;
    private final Lazy<Scaling> scaling;
    private volatile @Nullable Unedited lastUnedited;
    private volatile @Nullable Edited lastEdited;
    private Scaling.Release release = Scaling.Release.WHEN_EMPTY;

    Replay(SparkApp app, GlueRun run, Cluster stated) {
        this.app = app;
        this.stated = stated;
        this.timeline = new SlotTimeline(app, run, stated);
        this.phases = Phase.of(app, timeline, stated);
        this.scaling = new Lazy<>(() -> new Scaling(app, phases, phaseOf));
        this.autoScaled = run.autoScaled();
        this.taskTime = app.taskTime().toMillis();
        this.gaps = PhaseGaps.of(app, phases);
        this.unchanged =
                Unedited.of(stated, ExecutorDemand.Need.IGNORED, phases.stream().map(Phase::unchanged));
        for (int index = 0; index < phases.size(); index++) {
            for (PhaseNode step : phases.get(index).steps()) {
                if (step.stage != null) {
                    phaseOf.put(step.stage, index);
                    recorded.put(step.stage, step.work);
                }
            }
        }
        if (autoScaled) {
            learnRelease();
        }
    }

    /** The time in phases that a plain replay of the unchanged run gets wrong. */
    long misfit() {
        return phases.stream().mapToLong(Phase::misfit).sum();
    }

    /** How many executors were alive, on average. */
    double recordedExecutors() {
        return timeline.meanExecutors(app.start(), app.end(), stated);
    }

    /** On a fixed cluster it takes time only for what the change touches, since a run can have thousands of findings. */
    Timing of(Change change, Cluster cluster) {
        boolean scales = autoScaled || change.last(Change.AutoScale.class).isPresent();
        ExecutorDemand.Need need = scales ? ExecutorDemand.Need.TRACED : ExecutorDemand.Need.IGNORED;
        Edited edited = edited(change);
        Unedited unedited = unedited(cluster, need);
        PhaseGaps idle = gaps.after(change);
        List<ReplayedPhase> spans = scales ? new ArrayList<>(unedited.spans) : null;
        long active = unedited.millis + idle.between();
        long path = unedited.paths + idle.between();
        for (int index = -1; (index = edited.phases.nextSetBit(index + 1)) >= 0; ) {
            ReplayedPhase span = phases.get(index).replay(cluster, edited.stages, need);
            active += span.millis() - unedited.spans.get(index).millis();
            path += span.criticalPath() - unedited.spans.get(index).criticalPath();
            if (spans != null) {
                spans.set(index, span);
            }
        }
        long total = active + idle.outside();
        if (spans == null) {
            double executors = timeline.meanExecutors(app.start(), app.end(), cluster);
            return Timing.ofMillis(total, active, path, edited.taskTime, executors);
        }
        ExecutorLifetimes lifetimes = scaling.get().follow(idle, spans, cluster.executors(), release);
        // A run that was auto-scaled has its waits for workers in its log.
        long delay = autoScaled ? 0 : lifetimes.waitMillis();
        double executorMillis = lifetimes.executorMillis(total) + (double) delay * cluster.executors();
        return Timing.ofMillis(
                total + delay, active + delay, path, edited.taskTime, executorMillis / Math.max(1, total + delay));
    }

    /** The last answer is kept, as the same fixes are tried on several sizes. */
    private Edited edited(Change change) {
        Change ofTasks =
                change.only(part -> part instanceof Change.EditTasks || part instanceof Change.DropFailedAttempts);
        Edited kept = lastEdited;
        if (kept != null && kept.changes.equals(ofTasks.parts())) {
            return kept;
        }
        Map<Stage, TaskDurations> edits = edits(ofTasks);
        BitSet touched = new BitSet();
        long tasks = taskTime;
        for (Map.Entry<Stage, TaskDurations> edit : edits.entrySet()) {
            touched.set(Objects.requireNonNull(phaseOf.get(edit.getKey())));
            tasks -= taskTimeSaved(edit.getKey(), edit.getValue());
        }
        Edited edited = new Edited(ofTasks.parts(), edits, touched, tasks);
        lastEdited = edits.isEmpty() ? kept : edited;
        return edited;
    }

    private Map<Stage, TaskDurations> edits(Change fixes) {
        Map<Stage, TaskDurations> edits = new HashMap<>();
        for (Change.DropFailedAttempts drop : fixes.parts(Change.DropFailedAttempts.class)) {
            Stage stage = drop.stage();
            if (recorded.containsKey(stage)) {
                IntPredicate kept = task -> stage.tasks().outcome(task) != Outcome.FAILED;
                edits.put(stage, TaskDurations.of(stage, timeline.peakSlots(), kept));
            }
        }
        for (Change.EditTasks change : fixes.parts(Change.EditTasks.class)) {
            TaskDurations work = edits.getOrDefault(change.stage(), recorded.get(change.stage()));
            if (work != null) {
                edits.put(change.stage(), TaskDurations.of(change.edit().apply(work.millis())));
            }
        }
        return edits;
    }

    /** The saving is scaled to the logged task time, which also counts handovers and speculative copies. */
    private long taskTimeSaved(Stage stage, TaskDurations edited) {
        long whole = Objects.requireNonNull(recorded.get(stage)).total();
        return whole == 0
                ? 0
                : Math.round(stage.tasks().sum(TaskMetric.DURATION) * (1 - (double) edited.total() / whole));
    }

    /** The phases with no task edited. The last answer is kept, as each size is tried with and without the fixes. */
    private Unedited unedited(Cluster cluster, ExecutorDemand.Need need) {
        if (cluster.equals(stated) && need == ExecutorDemand.Need.IGNORED) {
            return unchanged;
        }
        Unedited kept = lastUnedited;
        if (kept == null || !kept.cluster.equals(cluster) || kept.need != need) {
            kept = Unedited.of(cluster, need, phases.stream().map(phase -> phase.on(cluster, need)));
            lastUnedited = kept;
        }
        return kept;
    }

    /** Takes whichever way of releasing executors comes closer to what this run really did. */
    private void learnRelease() {
        double holding = of(Change.none(), stated).executors();
        release = Scaling.Release.AT_ONCE;
        double releasing = of(Change.none(), stated).executors();
        if (Math.abs(holding - recordedExecutors()) < Math.abs(releasing - recordedExecutors())) {
            release = Scaling.Release.WHEN_EMPTY;
        }
    }
}
