package dev.gluemeter.rules.compute;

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
import dev.gluemeter.engine.rule.Verdict;
import dev.gluemeter.glue.LogCoverage;
import dev.gluemeter.replay.Change;
import dev.gluemeter.replay.DriverGap;
import dev.gluemeter.rules.compute.DriverWait.WaitCause;
import dev.gluemeter.script.match.ScriptPart;
import dev.gluemeter.spark.Executor;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.data.Write;
import dev.gluemeter.spark.plan.DatasetName;
import dev.gluemeter.text.Figures;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Long waits for the driver with the executors still up. */
public final class DriverIdle implements StageRule<DriverWait> {
    private static final long FLOOR_MILLIS = 10_000;
    private static final long LONG_MILLIS = 600_000;
    private static final int NAMED_GAPS = 3;

    @Override
    public String id() {
        return "driver-idle";
    }

    @Override
    public List<Verdict> examine(SparkApp app, RuleContext context) {
        Optional<String> doubt = doubt(app, context);
        if (doubt.isPresent()) {
            Stream<Verdict> commits =
                    StageRule.super.examine(app, context).stream().filter(Diagnosis.class::isInstance);
            return Stream.concat(commits, Stream.of(new Verdict.CouldNotLook(doubt.get(), 0)))
                    .toList();
        }
        return SparkUnused.in(app) ? List.of() : StageRule.super.examine(app, context);
    }

    /** Why a gap may be no waste of the script's. A commit then still counts, since it lies inside a query that was logged. */
    static Optional<String> doubt(SparkApp app, RuleContext context) {
        if (app.interactive()) {
            return Optional.of(SparkApp.INTERACTIVE);
        }
        return new LogCoverage(context.run(), app).partial()
                ? Optional.of("The log is partial, so a gap in it may have been work.")
                : Optional.empty();
    }

    @Override
    public Stream<DatasetName> looksAt(SparkApp app) {
        return Datasets.of(app).writes().stream().flatMap(write -> write.name().stream());
    }

    @Override
    public void prepare(SparkApp app) {
        app.interactive();
    }

    @Override
    public Stream<Symptom<DriverWait>> symptoms(SparkApp app, RuleContext context) {
        NavigableMap<Long, Long> claimed = new TreeMap<>();
        context.earlier().stream()
                .flatMap(earlier -> earlier.change().parts(Change.ShortenGap.class).stream())
                .forEach(part -> claimed.merge(part.before(), part.by().toMillis(), Long::sum));
        boolean onlyCommits = doubt(app, context).isPresent();
        return DriverGap.all(app).stream()
                .filter(gap -> gap.millis() >= DriverWait.SHORTEST_MILLIS)
                .flatMap(gap -> DriverWait.in(gap, app)
                        .filter(wait ->
                                (!onlyCommits || wait.cause() == WaitCause.COMMIT) && keptExecutors(app, wait.gap()))
                        .flatMap(wait ->
                                wait
                                        .less(claimed.subMap(gap.start(), false, gap.end(), true)
                                                .values())
                                        .stream()))
                .filter(DriverWait::longEnough)
                .map(wait -> new Symptom<>(
                        subject(wait),
                        wait,
                        new FixEffect().shortens(wait.gap(), wait.gap().millis())));
    }

    private static Subject subject(DriverWait wait) {
        return switch (wait.cause()) {
            case OWN_CODE -> Subject.inJob(Verdict.WHOLE_JOB);
            case COLLECT -> Subject.inJob("collected rows");
            case COMMIT ->
                wait.write()
                        .flatMap(Write::name)
                        .map(name -> Subject.of(name, "commit"))
                        .orElse(Subject.inJob("commit"));
        };
    }

    /** Every script has some code of its own, so a wait of no known cause must be a larger part of the run. */
    @Override
    public boolean matters(SymptomGroup<DriverWait> group) {
        long millis = group.effect().delayMillis();
        return group.worst().cause() == WaitCause.OWN_CODE
                ? millis >= FLOOR_MILLIS && share(group) >= (millis < LONG_MILLIS ? 0.25 : 0.1)
                : Significance.of(group.app()).waitMatters(millis);
    }

    private static double share(SymptomGroup<DriverWait> group) {
        SparkApp app = group.app();
        return group.all()
                        .mapToDouble(wait -> executorMillis(
                                app, wait.gap().start(), wait.gap().end()))
                        .sum()
                / Math.max(1, executorMillis(app, app.start(), app.end()));
    }

    @Override
    public Diagnosis describe(SymptomGroup<DriverWait> group) {
        WaitRemedy remedy = WaitRemedy.of(group.worst(), group.context().run());
        long gaps = group.all().count();
        List<Stage> before = group.all()
                .filter(wait -> wait.cause() != WaitCause.OWN_CODE)
                .flatMap(wait -> Stream.ofNullable(wait.action()))
                .flatMap(action -> action.main().stages().stream().limit(1))
                .toList();
        return group.finding(remedy.cause())
                .at(FixSite.of(ScriptPart.ACTION).in(before))
                .title(remedy.title())
                .evidence("For " + Figures.millis(group.effect().delayMillis()) + " no Spark job ran, which is "
                        + Figures.percent(share(group)) + " of the executors' time. "
                        + (gaps == 1 ? "The gap: " : "The longest of " + Figures.count(gaps, "gap") + ": ")
                        + group.all().limit(NAMED_GAPS).map(DriverWait::span).collect(Collectors.joining("; "))
                        + "." + group.worst().followed(group.app()))
                .why(remedy.why())
                .onlyIf(remedy.condition())
                .confidence(Confidence.MEDIUM)
                .fix(remedy.fix(), group.effect().change());
    }

    /** Whether most executors stayed through the gap. If not, Auto Scaling has already dealt with it. */
    private static boolean keptExecutors(SparkApp app, DriverGap gap) {
        return 2 * executorMillis(app, gap.end() - 1, gap.end()) > executorMillis(app, gap.start(), gap.start() + 1);
    }

    private static double executorMillis(SparkApp app, long from, long to) {
        double millis = 0;
        for (Executor executor : app.executors()) {
            millis += Math.max(0, Math.min(to, executor.removed()) - Math.max(from, executor.added()));
        }
        return millis;
    }
}
