package dev.gluemeter.engine.steps;

import dev.gluemeter.engine.rule.Diagnosis;
import dev.gluemeter.glue.GlueRun;
import dev.gluemeter.glue.LogCoverage;
import dev.gluemeter.glue.billing.Usd;
import dev.gluemeter.replay.Change;
import dev.gluemeter.replay.DriverGap;
import dev.gluemeter.script.match.ScriptMatch;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.action.Action;
import dev.gluemeter.spark.action.ActionName;
import dev.gluemeter.spark.action.Actions;
import dev.gluemeter.spark.action.Burst;
import dev.gluemeter.text.Figures;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Splits a run's cost into steps. Each moment is charged by the workers billed for it: all of them on a run of fixed size,
 * and those that it held where workers come and go.
 */
public final class StepLedger {
    private static final int MOST_STEPS = 50;

    /** A wait that is this long is a step of its own, named after the action before it. */
    private static final long NAMED_WAIT_MILLIS = 2_000;

    private static final String SHORT_WAITS = "the script's own code between steps";

    private final GlueRun run;
    private final @Nullable SparkApp app;
    private final Map<List<Object>, StepDraft> drafts = new LinkedHashMap<>();
    private final Map<Action, StepDraft> byAction = new HashMap<>();
    private final NavigableMap<Long, StepDraft> byTime = new TreeMap<>();
    private final StepDraft.Stretch span;

    public StepLedger(GlueRun run, @Nullable SparkApp app) {
        this.run = run;
        this.app = app;
        long millis = run.executionTime().toMillis();
        if (app == null) {
            span = new StepDraft.Stretch(0, millis);
            charge(
                    run.type().usesSpark() ? StepKind.OTHER : StepKind.DRIVER,
                    run.type().usesSpark() ? "time that no event log covers" : "the script",
                    0,
                    millis,
                    1);
        } else {
            span = chargeUnlogged(app);
            chargeLogged(app);
        }
        // Glue's minimum is for the driver and one executor, where it does not bill the whole capacity.
        long extra = run.billedTime().toMillis() - millis;
        charge(
                StepKind.MINIMUM,
                "billed minimum, past the run's end",
                span.to(),
                span.to() + extra,
                byWorkersHeld() ? 2 : 1);
        if (drafts.isEmpty()) {
            draft(StepKind.OTHER, "a run that took no time").ran(span.from(), span.to(), 0);
        }
    }

    private boolean byWorkersHeld() {
        return run.elastic() && app != null && !app.executors().isEmpty();
    }

    /** Time outside a whole log is Glue's start-up. Time that a log has lost could have been anything. */
    private StepDraft.Stretch chargeUnlogged(SparkApp log) {
        LogCoverage coverage = new LogCoverage(run, log);
        long unlogged = Math.max(0, coverage.unlogged().toMillis());
        if (coverage.shortfall().isPresent()) {
            charge(StepKind.OTHER, "time that the event log does not cover", log.end(), log.end() + unlogged, 1);
            return new StepDraft.Stretch(log.start(), log.end() + unlogged);
        }
        charge(StepKind.START_UP, "start-up", log.start() - unlogged, log.start(), 1);
        return new StepDraft.Stretch(log.start() - unlogged, log.end());
    }

    private void chargeLogged(SparkApp log) {
        HeldOverTime workers = new HeldOverTime(log, 1, byWorkersHeld() ? 1 : 0);
        // A run that is said to be shorter than its log pays for each moment of the log in proportion.
        double scale =
                Math.min(1, Figures.seconds(run.executionTime()) / Math.max(0.001, Figures.seconds(log.duration())));
        List<Action> actions = Actions.of(log).all();
        SharedTime shared = new SharedTime(
                actions.stream().flatMap(action -> action.bursts().stream()).toList(), workers);
        ActionFigures figures = new ActionFigures(log);
        NavigableMap<Long, Long> busy = new TreeMap<>();
        for (Action action : actions) {
            StepDraft step = draft(StepKind.QUERY, ActionName.of(action, log));
            figures.add(action, step);
            byAction.put(action, step);
            action.main().stages().stream().limit(1).forEach(step.stages::add);
            for (Burst burst : action.bursts()) {
                step.ran(burst.start(), burst.end(), scale * shared.billedTo(burst));
                byTime.put(burst.start(), step);
                busy.merge(burst.start(), burst.end(), Math::max);
            }
        }
        busy.merge(log.end(), log.end(), Math::max);
        long free = Math.max(log.start(), Math.min(busy.firstKey(), log.start() + DriverGap.START_UP_MILLIS));
        charge(StepKind.START_UP, "start-up", log.start(), free, scale * workers.mean(log.start(), free));
        for (Map.Entry<Long, Long> burst : busy.entrySet()) {
            if (burst.getKey() > free) {
                charge(
                        StepKind.DRIVER,
                        waitName(free, burst.getKey()),
                        free,
                        burst.getKey(),
                        scale * workers.mean(free, burst.getKey()));
            }
            free = Math.max(free, burst.getValue());
        }
    }

    private String waitName(long from, long to) {
        if (to - from < NAMED_WAIT_MILLIS) {
            return SHORT_WAITS;
        }
        Map.Entry<Long, StepDraft> before = byTime.floorEntry(from);
        return "the script's own code"
                + (before == null || before.getValue().kind != StepKind.QUERY
                        ? " after start-up"
                        : " after " + before.getValue().name);
    }

    private void charge(StepKind kind, String name, long from, long to, double workers) {
        if (to > from) {
            StepDraft step = draft(kind, name);
            step.ran(from, to, workers * (to - from));
            step.times = kind == StepKind.DRIVER ? step.times + 1 : 1;
            byTime.putIfAbsent(from, step);
        }
    }

    private StepDraft draft(StepKind kind, String name) {
        return drafts.computeIfAbsent(List.of(kind, name), key -> new StepDraft(kind, name));
    }

    /** Prices the steps of a run that has no findings and no script. */
    public Steps steps(Usd cost) {
        return steps(cost, Map.of(), ScriptMatch.NONE);
    }

    /**
     * Prices the steps.
     *
     * @param findings by fingerprint
     */
    public Steps steps(Usd cost, Map<String, Diagnosis> findings, ScriptMatch script) {
        double billed =
                drafts.values().stream().mapToDouble(step -> step.billed).sum();
        HeldOverTime slots = app == null ? null : new HeldOverTime(app, 0, app.slotsPerExecutor());
        Map<StepDraft, StepDraft> rows = rows();
        Map<StepDraft, Step> built = new LinkedHashMap<>();
        rows.values()
                .forEach(row -> built.computeIfAbsent(
                        row,
                        draft -> draft.build(
                                cost.times(billed > 0 ? draft.billed / billed : 1.0 / drafts.size()),
                                span,
                                stretch -> slots == null ? 0 : slots.between(stretch.from(), stretch.to()),
                                script)));
        Map<String, Step> byFingerprint = new HashMap<>();
        findings.forEach((fingerprint, diagnosis) -> draftOf(diagnosis)
                .map(rows::get)
                .map(built::get)
                .ifPresent(step -> byFingerprint.put(fingerprint, step)));
        return new Steps(
                built.values().stream()
                        .sorted(Comparator.comparing(Step::start))
                        .toList(),
                byFingerprint);
    }

    /** For each step, the row that shows it: its own if it is among the costliest, and otherwise one for the rest of its kind. */
    private Map<StepDraft, StepDraft> rows() {
        List<StepDraft> byCost = drafts.values().stream()
                .sorted(Comparator.comparingDouble(step -> -step.billed))
                .toList();
        Map<StepDraft, StepDraft> rows = new LinkedHashMap<>();
        StepDraft queries = new StepDraft(StepKind.QUERY, "smaller steps");
        StepDraft waits = new StepDraft(StepKind.DRIVER, "the script's own code at other times");
        for (StepDraft step : byCost) {
            StepDraft row = switch (step.kind) {
                case QUERY -> rows.size() < MOST_STEPS ? step : queries;
                case DRIVER -> rows.size() < MOST_STEPS ? step : waits;
                case START_UP, MINIMUM, OTHER -> step;
            };
            if (!row.equals(step)) {
                row.absorb(step);
            }
            rows.put(step, row);
        }
        return rows;
    }

    /** The step of the heaviest stage that the fix changes, or else of the longest wait that it shortens. */
    private Optional<StepDraft> draftOf(Diagnosis diagnosis) {
        return diagnosis
                .heaviestStage()
                .map(stage ->
                        byAction.get(Actions.of(Objects.requireNonNull(app)).of(stage)))
                .or(() -> diagnosis.change().parts(Change.ShortenGap.class).stream()
                        .max(Comparator.comparing(Change.ShortenGap::by))
                        .map(gap -> byTime.floorEntry(gap.before() - gap.by().toMillis() / 2))
                        .map(Map.Entry::getValue));
    }
}
