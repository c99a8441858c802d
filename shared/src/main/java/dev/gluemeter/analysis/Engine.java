package dev.gluemeter.analysis;

import dev.gluemeter.diagnosis.Evidence;
import dev.gluemeter.diagnosis.Inquiry;
import dev.gluemeter.diagnosis.Rule;
import dev.gluemeter.glue.GlueRun;
import dev.gluemeter.replay.Forecast;
import dev.gluemeter.rules.sizing.Profiles;
import dev.gluemeter.settings.Settings;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.workload.RunRate;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;

/** Turns evidence into an analysis. The Lambda and the command line both call this, and nothing else. */
public record Engine(List<Rule> rules, Settings settings) {
    public Engine(Settings settings) {
        this(Rules.ALL, settings);
    }

    public Analysis analyze(Evidence evidence) {
        GlueRun run = evidence.run();
        SparkApp app = evidence.log().found().orElse(null);
        Forecast forecast = new Forecast(run, app, settings.billing());
        ForkJoinPool.commonPool().execute(ForkJoinTask.adapt(forecast::prepareSizes));
        RunRate rate = RunRate.of(run, evidence.job(), evidence.history(), evidence.runsPerMonth())
                .orElse(null);
        Pricing pricing = new Pricing(run.job(), forecast, rate);

        Examination examination = new Examination(new Inquiry(evidence, forecast, settings, List.of()), pricing);
        rules.forEach(examination::apply);

        Total total = examination.total();
        return new Analysis(
                evidence.assuming(Assumptions.of(evidence, forecast)),
                forecast.cost(),
                rate,
                total.sure(),
                total.conditional(),
                total.capacity(),
                examination.findings(),
                forecast.sizes(),
                examination.skipped(),
                examination.examined(),
                app == null ? 0 : examination.judgedShare(app.totals().inputBytes()),
                Profiles.of(examination.inquiry()).orElse(null));
    }
}
