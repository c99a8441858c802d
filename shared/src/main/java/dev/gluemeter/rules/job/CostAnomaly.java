package dev.gluemeter.rules.job;

import dev.gluemeter.billing.Usd;
import dev.gluemeter.diagnosis.Advice;
import dev.gluemeter.diagnosis.Diagnosis;
import dev.gluemeter.diagnosis.Fix;
import dev.gluemeter.diagnosis.Inquiry;
import dev.gluemeter.diagnosis.Verdict;
import dev.gluemeter.glue.GlueJob;
import dev.gluemeter.glue.GlueRun;
import dev.gluemeter.replay.Change;
import dev.gluemeter.spend.Anomaly;
import dev.gluemeter.spend.Days;
import dev.gluemeter.spend.JobDay;
import dev.gluemeter.spend.RunSpend;
import dev.gluemeter.spend.Spend;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/**
 * Shows in a run's analysis that it, or its day, cost far more than usual. A deployment alerts on {@link Anomaly}
 * directly, as its store reaches further back than Glue's list of runs.
 */
public final class CostAnomaly implements JobRule {
    @Override
    public String id() {
        return Anomaly.RULE;
    }

    @Override
    public Verdict examine(GlueJob job, Inquiry inquiry) {
        GlueRun run = inquiry.run();
        List<GlueRun> runs = Stream.concat(
                        Stream.of(run),
                        inquiry.evidence().history().runs().stream()
                                .filter(other -> !other.id().equals(run.id())))
                .toList();
        List<JobDay> days = Spend.of(runs, inquiry.settings().billing()).days();
        LocalDate today = Days.of(run.started());
        if (!Anomaly.canJudge(today, days)) {
            return new Verdict.CouldNotLook("A baseline needs 14 days of the job's runs.", 0);
        }
        Usd least = inquiry.settings().anomalyUsd();
        return Anomaly.ofRun(RunSpend.of(run, inquiry.settings().billing().cost(run)), days, least)
                .or(() -> days.stream()
                        .filter(day -> day.day().equals(today))
                        .findFirst()
                        .flatMap(day -> Anomaly.ofDay(day, days, least)))
                .<Verdict>map(anomaly -> Diagnosis.of(
                                anomaly.kind() == Anomaly.Kind.RUN ? "costly-run" : "costly-day", Verdict.WHOLE_JOB)
                        .title(anomaly.title())
                        .evidence(anomaly.evidence())
                        .why(String.join(" ", anomaly.changes()))
                        .attention(Advice.Attention.DIGEST)
                        .fix(
                                Fix.of(
                                        "Check that the change was meant. gluemeter compare shows this run beside a usual one."),
                                new Change.Unpriced(run.executionTime())))
                .orElse(FINE);
    }
}
