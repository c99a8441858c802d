package dev.gluemeter.engine;

import dev.gluemeter.engine.forecast.Forecast;
import dev.gluemeter.engine.rule.Evidence;
import dev.gluemeter.engine.rule.LogRule;
import dev.gluemeter.engine.rule.Rule;
import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.engine.sizing.RunProfiles;
import dev.gluemeter.engine.steps.StepLedger;
import dev.gluemeter.engine.steps.Steps;
import dev.gluemeter.engine.workload.RunRate;
import dev.gluemeter.glue.GlueRun;
import dev.gluemeter.glue.billing.Usd;
import dev.gluemeter.settings.Settings;
import dev.gluemeter.spark.Lazy;
import dev.gluemeter.spark.SparkApp;
import java.util.List;
import java.util.function.Supplier;

/** Turns evidence into an analysis. The Lambda and the command line both call this, and nothing else. */
public record Engine(List<Rule> rules, Settings settings) {
    public Analysis analyze(Evidence collected) {
        ScriptedRun scripted = ScriptedRun.of(collected);
        Evidence evidence = scripted.evidence();
        SparkApp app = evidence.log().found().orElse(null);
        Forecast forecast = new Forecast(evidence.run(), app, settings.billing());
        Lazy<StepLedger> ledger = new Lazy<>(() -> new StepLedger(evidence.run(), app));
        try (Preparations preparations = new Preparations()) {
            if (app != null) {
                preparations.askFor(forecast::fidelity);
                for (Rule rule : rules) {
                    if (rule instanceof LogRule logRule
                            && logRule.appliesTo(evidence.run().type())) {
                        preparations.add(rule, () -> logRule.prepare(app));
                    }
                }
                preparations.add(forecast::prepareSizes);
                preparations.askFor(evidence::workload);
                preparations.askFor(ledger);
                preparations.start();
            }
            return analyze(scripted, forecast, ledger, preparations);
        }
    }

    private Analysis analyze(
            ScriptedRun scripted, Forecast forecast, Supplier<StepLedger> ledger, Preparations preparations) {
        Evidence evidence = scripted.evidence();
        GlueRun run = evidence.run();
        RunRate rate = RunRate.of(run, evidence.job(), evidence.history(), evidence.runsPerMonth())
                .orElse(null);
        JobMonth month = new JobMonth(evidence, settings.billing(), forecast::cost, rate);
        Pricing pricing = new Pricing(run.job(), forecast, rate, month);

        RuleRunner runner = new RuleRunner(new RuleContext(evidence, forecast, settings), pricing, scripted);
        for (Rule rule : rules) {
            preparations.before(rule);
            runner.apply(rule);
        }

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
