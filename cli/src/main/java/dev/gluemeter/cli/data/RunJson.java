package dev.gluemeter.cli.data;

import static dev.gluemeter.cli.data.JsonOutput.rounded;
import static dev.gluemeter.cli.data.JsonOutput.usd;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gluemeter.engine.Analysis;
import dev.gluemeter.engine.Finding;
import dev.gluemeter.engine.Saving;
import dev.gluemeter.engine.forecast.Prediction;
import dev.gluemeter.engine.rule.Advice;
import dev.gluemeter.engine.steps.Step;
import dev.gluemeter.engine.steps.Steps;
import dev.gluemeter.engine.workload.RunRate;
import dev.gluemeter.glue.Capacity;
import dev.gluemeter.glue.GlueRun;
import dev.gluemeter.spark.Totals;
import dev.gluemeter.text.Figures;
import java.util.Objects;
import java.util.Optional;

/** The result of {@code analyze}. */
public final class RunJson {
    private RunJson() {}

    public static ObjectNode of(Analysis analysis) {
        ObjectNode json = JsonOutput.result();
        run(analysis.run(), json.putObject("run"));
        cost(analysis, json.putObject("cost"));
        totals(analysis.totals(), json.putObject("totals"));
        savings(analysis, json);
        Steps steps = analysis.steps();
        ArrayNode findings = json.putArray("findings");
        for (Finding finding : analysis.findings()) {
            finding(finding, findings.addObject())
                    .put(
                            "step",
                            steps.of(finding.fingerprint()).map(steps::number).orElse(null));
        }
        ArrayNode rows = json.putArray("steps");
        steps.all().forEach(step -> StepJson.write(step, rows.addObject().put("number", rows.size())));
        ArrayNode sizes = json.putArray("sizes");
        analysis.sizes().forEach(size -> size(size, sizes.addObject()));
        ArrayNode skipped = json.putArray("skipped");
        analysis.skipped().forEach(rule -> skipped(rule, steps, skipped.addObject()));
        json.put("judgedInputShare", rounded(analysis.judgedInputShare()))
                .put("partial", !analysis.damage().isEmpty());
        analysis.damage().forEach(json.putArray("damage")::add);
        analysis.assumptions().forEach(json.putArray("assumptions")::add);
        return json;
    }

    private static void cost(Analysis analysis, ObjectNode json) {
        json.put("dpuHours", rounded(analysis.cost().dpuHours()))
                .put("usd", usd(analysis.cost().usd()))
                .put("usdPerDpuHour", rounded(analysis.cost().usdPerDpuHour()))
                .put("usdPerMonth", usd(analysis.monthlyCost()));
    }

    private static void totals(Totals totals, ObjectNode json) {
        json.put("tasks", totals.tasks())
                .put("executorRunMillis", totals.executorRunMillis())
                .put("inputBytes", totals.inputBytes())
                .put("shuffleWriteBytes", totals.shuffleWriteBytes());
    }

    private static void savings(Analysis analysis, ObjectNode json) {
        RunRate rate = analysis.rate();
        Saving judged = analysis.conditionalSaving();
        json.put("wasteScore", analysis.wasteScore())
                .put("savingUsdPerRun", usd(analysis.saving().perRun()))
                .put("savingUsdPerMonth", usd(analysis.saving().perMonth()))
                .put("conditionalSavingUsdPerRun", usd(judged.perRun()))
                .put("conditionalSavingUsdPerMonth", usd(judged.perMonth()))
                .put("runsPerMonth", rate == null ? null : (Double) rounded(rate.runsPerMonth()))
                .put("runsPerMonthBasis", rate == null ? null : rate.basis());
        Capacity resized = analysis.capacityAfterFixes();
        json.set("capacityAfterFixes", resized == null ? null : capacity(resized, json.objectNode()));
    }

    private static void size(Prediction size, ObjectNode json) {
        capacity(size.capacity(), json)
                .put("executors", size.capacity().executors())
                .put("activeSeconds", Figures.seconds(size.activeTime()))
                .put("seconds", Figures.seconds(size.time()))
                .put("usd", usd(size.cost()));
    }

    private static void skipped(Analysis.Skipped rule, Steps steps, ObjectNode json) {
        Optional<Step> step = steps.all().stream()
                .filter(each -> each.name().equals(rule.step()))
                .findFirst();
        json.put("rule", rule.rule())
                .put("reason", rule.reason())
                .put("step", step.map(steps::number).orElse(null));
    }

    static ObjectNode finding(Finding finding, ObjectNode json) {
        Advice advice = finding.advice();
        Saving saving = finding.saving();
        json.put("rule", finding.rule())
                .put("cause", advice.cause())
                .put("subject", advice.subject())
                .put("fingerprint", finding.fingerprint())
                .put("severity", finding.severity().toString())
                .put("confidence", advice.confidence().toString())
                .put("priced", saving != null)
                .put("savingUsdPerRun", usd(finding.usdPerRun()))
                .put("savingUsdPerMonth", usd(finding.usdPerMonth().orElse(null)))
                .put("secondsSaved", saving == null ? 0 : Figures.seconds(saving.time()))
                .put("taskSecondsSaved", saving == null ? 0 : Figures.seconds(saving.taskTime()))
                .put(
                        "secondsAtStake",
                        finding.timeAtStake() == null ? null : (Double) Figures.seconds(finding.timeAtStake()))
                .put("title", advice.title())
                .put("evidence", advice.evidence())
                .put("why", advice.why())
                .put("conditional", finding.conditional())
                .put("condition", advice.condition())
                .put("fix", advice.fix().text());
        ArrayNode snippets = json.putArray("snippets");
        advice.fix()
                .snippets()
                .forEach(snippet ->
                        snippets.addObject().put("label", snippet.label()).put("code", snippet.code()));
        advice.notes().forEach(json.putArray("notes")::add);
        advice.lines().forEach(json.putArray("lines")::add);
        return json;
    }

    private static void run(GlueRun run, ObjectNode json) {
        json.put("job", run.job().name())
                .put("id", run.id().isEmpty() ? null : run.id())
                .put("region", run.job().region())
                .put("state", run.state().name())
                .put("started", run.started().toString())
                .put("executionSeconds", Figures.seconds(run.executionTime()))
                .put("glueVersion", Objects.toString(run.glueVersion(), null))
                .put("flex", run.flex())
                .put("autoScaling", run.autoScaled());
        capacity(run.capacity(), json);
    }

    private static ObjectNode capacity(Capacity capacity, ObjectNode json) {
        return json.put("workerType", Objects.toString(capacity.workerType(), null))
                .put("workers", capacity.workers())
                .put("dpus", capacity.dpus());
    }
}
