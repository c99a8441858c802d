package dev.gluemeter.engine;

import java.util.function.Supplier;
import dev.gluemeter.spark.Views;
import dev.gluemeter.engine.rule.LogRule;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.engine.steps.StepLedger;
import dev.gluemeter.engine.workload.Workload;
import dev.gluemeter.engine.forecast.Forecast;
import dev.gluemeter.engine.rule.Evidence;
import dev.gluemeter.engine.rule.Rule;
import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.engine.sizing.RunProfiles;
import dev.gluemeter.engine.steps.Steps;
import dev.gluemeter.engine.workload.RunRate;
import dev.gluemeter.glue.GlueRun;
import dev.gluemeter.glue.billing.Usd;
import dev.gluemeter.settings.Settings;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Turns evidence into an analysis. The Lambda and the command line both call this, and nothing else. */
public record Engine(List<Rule> rules, Settings settings) {
    public Analysis analyze(Evidence collected) {
        ScriptedRun scripted = ScriptedRun.of(collected);
        Evidence evidence = scripted.evidence();
        SparkApp app = evidence.log().found().orElse(null);
 Forecast forecast = new Forecast(evidence.run(), app, settings.billing());
        Views ofRun = new Views();
        Supplier<StepLedger> ledger = () -> ofRun.of(StepLedger.class, () -> new StepLedger(evidence.run(), app));
        // Nothing else waits for a thread of its own to be free, as work in a shared pool would, so it cannot be part of a deadlock.
        CompletableFuture<?> prepared = app == null
                ? CompletableFuture.allOf()
                : CompletableFuture.runAsync(() -> prepare(evidence, app, forecast, ledger), task -> new Thread(task, "prepare").start());
        try {
            return analyze(scripted, forecast, ledger);
        } finally {
            // A fault on that thread needs no report here: this thread meets it again when it asks for the same thing.
            prepared.exceptionally(fault -> null).join();
        }
    }

    /** Fills caches with slow work that depends on no finding. It starts with what the rules need last, so that they seldom wait. */
    private void prepare(Evidence evidence, SparkApp app, Forecast forecast, Supplier<StepLedger> ledger) {
        forecast.prepareSizes();
        ledger.get();
        evidence.workload();
        for (int at = rules.size() - 1; at >= 0; at--) {
            if (rules.get(at) instanceof LogRule rule && rule.appliesTo(evidence.run().type())) {
                rule.prepare(app);
            }
        }
    }

    private Analysis analyze(ScriptedRun scripted, Forecast forecast, Supplier<StepLedger> ledger) {
        Evidence evidence = scripted.evidence();
        GlueRun run = evidence.run();
        RunRate rate = RunRate.of(run, evidence.job(), evidence.history(), evidence.runsPerMonth())
                .orElse(null);
        JobMonth month = new JobMonth(evidence, settings.billing(), forecast::cost, rate);
        Pricing pricing = new Pricing(run.job(), forecast, rate, month);

        RuleRunner runner = new RuleRunner(new RuleContext(evidence, forecast, settings), pricing, scripted);
        rules.forEach(runner::apply);

        CombinedSaving total = runner.total();
        List<Finding> findings = runner.findings();
        Steps steps = runner.steps(ledger);
        Usd lostRuns = Finding.lostRunsPerMonth(findings);
        return new Analysis(
                evidence.assuming(ReplayAssumptions.of(evidence, forecast)),
                forecast.cost(),
                rate,
                month.cost(lostRuns),
                month.withLostRuns(total.sure(), lostRuns),
                month.besideLostRuns(total.conditional(), lostRuns),
                total.capacity(),
                findings,
                runner.patches(),
                steps,
                forecast.sizes(),
                runner.skipped(),
                runner.examined(),
                evidence.log()
                        .found()
                        .map(app -> runner.judgedShare(app.totals().inputBytes()))
                        .orElse(0.0),
                RunProfiles.of(runner.context()).orElse(null));
    }
}
