package dev.gluemeter.engine.forecast;

import dev.gluemeter.glue.Capacity;
import dev.gluemeter.glue.GlueRun;
import dev.gluemeter.glue.JobType;
import dev.gluemeter.glue.billing.Billing;
import dev.gluemeter.glue.billing.Cost;
import dev.gluemeter.replay.Change;
import dev.gluemeter.replay.Fidelity;
import dev.gluemeter.replay.RunReplay;
import dev.gluemeter.replay.Timing;
import dev.gluemeter.spark.Lazy;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.text.Figures;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Replays one run under a change, and bills the result. It remembers its answers, and threads may share it. The replay
 * is built on first use, so that another thread can build it while the first rules run.
 */
public final class Forecast {
    private final GlueRun run;
    private final @Nullable SparkApp app;
    private final Billing billing;
    private final Map<Change, Prediction> known = new ConcurrentHashMap<>();
    private final Lazy<RunReplay> replay;

    public Forecast(GlueRun run, @Nullable SparkApp app, Billing billing) {
        this.run = run;
        this.app = app;
        this.billing = billing;
        this.replay = new Lazy<>(() -> new RunReplay(run, app));
    }

    /** The run's own cost. */
    public Cost cost() {
        return billing.cost(asBilled());
    }

    public Fidelity fidelity() {
        return replay.get().fidelity();
    }

    /** How many tasks this capacity would run at once. */
    public int slots(Capacity capacity) {
        return replay.get().slots(capacity);
    }

    /** With {@link Change#none}, this is the run's own time and cost. */
    public Prediction of(Change change) {
        return known.computeIfAbsent(new Change.Together(change.parts()), this::predict);
    }

    /** The unchanged run on other numbers of its workers. Empty where the replay is unfit or the worker type unknown. */
    public List<Prediction> sizes() {
        return resizes().stream().map(this::of).toList();
    }

    /** Works out {@link #sizes} from the far end, so that a thread which asks for them meanwhile shares the work. */
    public void prepareSizes() {
        List<Change> resizes = resizes();
        for (int size = resizes.size() - 1; size >= 0; size--) {
            of(resizes.get(size));
        }
    }

    private List<Change> resizes() {
        return fidelity().grade() == Fidelity.Grade.UNFIT
                        || !run.capacity().hardware().known()
                ? List.of()
                : SampledSizes.around(run.capacity()).stream()
                        .<Change>map(Change.Resize::new)
                        .toList();
    }

    /** Where Glue gave no {@code DPUSeconds} for an elastic run, they are worked out from the executors in its log. */
    private GlueRun asBilled() {
        boolean byLog = run.elastic() && run.dpuSeconds() == null && fidelity().grade() != Fidelity.Grade.UNFIT;
        return byLog
                ? run.toBuilder()
                        .dpuSeconds(dpuSeconds(run, replay.get().loggedExecutors()))
                        .build()
                : run;
    }

    private Prediction predict(Change change) {
        Timing timing = replay.get().of(change);
        int batch = change.parts(Change.Batch.class).stream()
                .mapToInt(Change.Batch::runs)
                .reduce(1, Math::max);
        boolean avoided = change.parts(Change.AvoidRuns.class).stream()
                .anyMatch(avoid -> avoid.runs().contains(run));
        double keptShare = change.parts(Change.FewerRuns.class).stream()
                .mapToDouble(Change.FewerRuns::keptShare)
                .reduce(avoided ? 0 : 1, Math::min);
        GlueRun changed = withSettings(run, change)
                .executionTime(timing.time().multipliedBy(batch))
                .dpuSeconds(null)
                .build();
        boolean startsScaling = change.last(Change.AutoScale.class).isPresent();
        GlueRun billed = changed.toBuilder()
                .dpuSeconds(predictedDpuSeconds(changed, timing, startsScaling))
                .build();
        return new Prediction(
                changed.capacity(),
                timing.time(),
                timing.activeTime(),
                timing.criticalPath(),
                timing.taskTime(),
                billing.cost(billed).usd().times(Math.max(0, keptShare) / batch));
    }

    /** A copy of the run with the capacity, version, job type and execution class that the change gives it. */
    static GlueRun.Builder withSettings(GlueRun run, Change change) {
        GlueRun.Builder changed = run.toBuilder();
        change.last(Change.Resize.class).ifPresent(resize -> changed.capacity(resize.capacity()));
        change.last(Change.Upgrade.class).ifPresent(upgrade -> changed.version(upgrade.version()));
        change.last(Change.Flex.class).ifPresent(flex -> changed.executionClass("FLEX"));
        change.last(Change.PythonShell.class)
                .ifPresent(shell -> changed.type(JobType.PYTHON_SHELL)
                        .capacity(Capacity.ofDpus(shell.dpus()))
                        .executionClass(null));
        return changed;
    }

    /**
     * The changed run's DPU-seconds, or null where they are simply its capacity times its time. Where today's are
     * known, they are scaled by as much as the replay says that use would change.
     */
    private @Nullable Double predictedDpuSeconds(GlueRun changed, Timing timing, boolean startsScaling) {
        Double today = asBilled().dpuSeconds();
        if (changed.type() != run.type()) {
            return null;
        }
        if (changed.executionTime().isZero()) {
            return today;
        }
        boolean byExecutor = app != null && (run.elastic() || startsScaling);
        double modelled = byExecutor ? dpuSeconds(changed, timing.executors()) : changed.billedDpuSeconds();
        if (today == null) {
            return byExecutor && !run.elastic() ? modelled : null;
        }
        if (run.executionTime().isZero()) {
            return today;
        }
        if (app == null && run.autoScaled()) { // A lower ceiling saves only what was used above it.
            double sameUse = today * Figures.seconds(changed.billedTime()) / Figures.seconds(run.billedTime());
            return changed.capacity().dpus() < run.capacity().dpus() ? Math.min(sameUse, modelled) : sameUse;
        }
        double executorsToday = run.elastic()
                ? replay.get().replayedExecutors()
                : run.capacity().executors();
        return today * (modelled / dpuSeconds(run, executorsToday));
    }

    /** What the driver and this many of the run's executors use in its billed time. */
    private static double dpuSeconds(GlueRun run, double executors) {
        double share = Math.min(1, (1 + executors) / (1 + run.capacity().executors()));
        return run.capacity().dpus() * share * Figures.seconds(run.billedTime());
    }
}
