package dev.gluemeter.replay;

import dev.gluemeter.glue.GlueRun;
import dev.gluemeter.spark.Lazy;
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Reschedules an application's recorded tasks. Everything that does not depend on the change is worked out once. */
final class Replay {

    @SuppressWarnings("ArrayRecordComponent") // Its instances are never compared.
    private record Unedited(Cluster cluster, ExecutorDemand.Need need, ReplayedPhase[] spans) {}

    /** What some changes make of the tasks, on any cluster. */
    private record Edited(List<Change> changes, Map<Stage, TaskDurations> stages, BitSet phases, long taskTime) {}

    private final SparkApp app;
    private final Cluster stated;
    private final SlotTimeline timeline;
    private final List<Phase> phases;
    private final Map<Stage, Integer> phaseOf = new HashMap<>();
    private final Map<Stage, TaskDurations> recorded = new HashMap<>();
    private final boolean autoScaled;

    /** The driver's time before each phase, and after the last. */
    private final long[] gaps;

    private final long taskTime;
    private final ReplayedPhase[] unchanged;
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
        this.gaps = new long[phases.size() + 1];
        this.unchanged = new ReplayedPhase[phases.size()];
        long free = app.start();
        for (int index = 0; index < phases.size(); index++) {
            Phase phase = phases.get(index);
            gaps[index] = Math.max(0, phase.start - free);
            free = phase.end;
            unchanged[index] = phase.unchanged();
            for (PhaseNode step : phase.steps()) {
                if (step.stage != null) {
                    phaseOf.put(step.stage, index);
                    recorded.put(step.stage, step.work);
                }
            }
        }
        gaps[phases.size()] = Math.max(0, app.end() - free);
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

    Timing of(Change change, Cluster cluster) {
        boolean scales = autoScaled || change.last(Change.AutoScale.class).isPresent();
        Edited edited = edited(change);
        long tasks = edited.taskTime;
        ExecutorDemand.Need need = scales ? ExecutorDemand.Need.TRACED : ExecutorDemand.Need.IGNORED;
        long[] before = gaps(change);
        long[] starts = new long[phases.size()];
        ReplayedPhase[] spans = unedited(cluster, need).clone();
        long time = 0;
        long waits = 0;
        for (int index = 0; index < spans.length; index++) {
            if (edited.phases.get(index)) {
                spans[index] = phases.get(index).replay(cluster, edited.stages, need);
            }
            starts[index] = time + before[index];
            time = starts[index] + spans[index].millis();
            waits += spans[index].millis() - spans[index].criticalPath();
        }
        long active = spans.length == 0 ? 0 : time - before[0];
        long total = time + before[spans.length];
        if (!scales) {
            double executors = timeline.meanExecutors(app.start(), app.end(), cluster);
            return Timing.ofMillis(total, active, active - waits, tasks, executors);
        }
        ExecutorLifetimes lifetimes = scaling.get().follow(starts, spans, cluster.executors(), release);
        long delay = autoScaled
                ? 0
                : lifetimes.waitMillis(); // A run that was auto-scaled has its waits for workers in its log.
        double executorMillis = lifetimes.executorMillis(total) + (double) delay * cluster.executors();
        return Timing.ofMillis(
                total + delay, active + delay, active - waits, tasks, executorMillis / Math.max(1, total + delay));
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

    private long[] gaps(Change fixes) {
        List<Change.ShortenGap> changes = fixes.parts(Change.ShortenGap.class);
        long[] shortened = gaps.clone();
        long[] ends = changes.isEmpty()
                ? new long[0]
                : phases.stream().mapToLong(phase -> phase.end).toArray();
        for (Change.ShortenGap change : changes) {
            int found = Arrays.binarySearch(ends, change.before());
            int gap = found < 0 ? -found - 1 : phases.get(found).start == change.before() ? found : found + 1;
            shortened[gap] =
                    Math.max(0, shortened[gap] - Math.max(0, change.by().toMillis()));
        }
        return shortened;
    }

    /** The phases with no task edited. The last answer is kept, as each size is tried with and without the fixes. */
    private ReplayedPhase[] unedited(Cluster cluster, ExecutorDemand.Need need) {
        if (cluster.equals(stated) && need == ExecutorDemand.Need.IGNORED) {
            return unchanged;
        }
        Unedited kept = lastUnedited;
        if (kept == null || !kept.cluster.equals(cluster) || kept.need != need) {
            kept = new Unedited(
                    cluster,
                    need,
                    phases.stream().map(phase -> phase.on(cluster, need)).toArray(ReplayedPhase[]::new));
            lastUnedited = kept;
        }
        return kept.spans;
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
