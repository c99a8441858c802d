package dev.gluemeter.rules.failure;

import dev.gluemeter.engine.rule.Confidence;
import dev.gluemeter.engine.rule.Diagnosis;
import dev.gluemeter.engine.rule.LogRule;
import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.engine.rule.Significance;
import dev.gluemeter.engine.rule.Verdict;
import dev.gluemeter.glue.GlueRun;
import dev.gluemeter.glue.JobType;
import dev.gluemeter.replay.Change;
import dev.gluemeter.spark.Failure;
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.Tasks;
import dev.gluemeter.text.Figures;
import dev.gluemeter.text.Fix;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Work that was done twice, because a task failed or its executor was lost. */
public final class TaskFailures implements LogRule {

    /** Time in failed tasks counts double when judging whether it matters, since a fix removes all of it. */
    static final int LOST_TIME_WEIGHT = 2;

    private static final Failure LOST_OUTPUT = Failure.of("FetchFailed", "");

    /** The task time that one stage lost. All of it is put down to the error that took the most. */
    private record Loss(Stage stage, Failure failure, long attempts, long millis, Change change) {}

    @Override
    public String id() {
        return "task-failures";
    }

    @Override
    public List<Verdict> examine(SparkApp app, RuleContext context) {
        List<Verdict> verdicts = new ArrayList<>(List.of(new Verdict.Examined(Verdict.WHOLE_JOB)));
        Map<String, List<Loss>> byError = new TreeMap<>();
        Set<Stage> explained = context.explained();
        for (Loss loss : losses(app, context.run())) {
            // A hot key or a huge file also exhausts memory, and an earlier rule has then given the real cause.
            boolean hasOtherCause = loss.failure().exhausted() && explained.contains(loss.stage());
            // Flex is cheap because its workers may be taken back.
            boolean priceOfFlex = loss.failure().lostExecutor() && context.run().flex();
            if (!hasOtherCause && !priceOfFlex) {
                byError.computeIfAbsent(ErrorName.of(loss.failure()).subject(), error -> new ArrayList<>())
                        .add(loss);
            }
        }
        // An error that failed-job has reported is not reported again.
        context.earlier().forEach(earlier -> byError.remove(earlier.advice().subject()));
        if (!byError.isEmpty()) {
            Significance significance = Significance.of(app);
            byError.forEach((error, losses) -> {
                if (significance.taskTimeMatters(LOST_TIME_WEIGHT * millis(losses))) {
                    verdicts.add(diagnose(error, losses, app, significance, context.run()));
                }
            });
        }
        return verdicts;
    }

    private static List<Loss> losses(SparkApp app, GlueRun run) {
        Set<Stage> ofFailedJobs = new HashSet<>();
        app.jobs().stream().filter(FailedSparkJobs::failed).forEach(job -> ofFailedJobs.addAll(job.stages()));
        Set<Integer> completed = new HashSet<>();
        List<Loss> losses = new ArrayList<>();
        for (Stage stage : app.stages()) {
            // Killing a run fails the tasks that are running, through no fault of theirs.
            boolean cutOff = FailedSparkJobs.killed(run) && stage.outcome() == Outcome.UNFINISHED;
            if (!ofFailedJobs.contains(stage) && !cutOff) {
                (completed.contains(stage.id()) ? Optional.of(redone(stage)) : failedAttempts(stage))
                        .ifPresent(losses::add);
            }
            if (stage.outcome() == Outcome.SUCCEEDED) {
                completed.add(stage.id());
            }
        }
        return losses;
    }

    /** A stage that had succeeded runs again only to replace shuffle files that were lost. */
    private static Loss redone(Stage stage) {
        Tasks tasks = stage.tasks();
        return new Loss(
                stage,
                LOST_OUTPUT,
                tasks.count(),
                tasks.sum(TaskMetric.DURATION),
                new Change.EditTasks(stage, millis -> new long[0]));
    }

    private static Optional<Loss> failedAttempts(Stage stage) {
        Tasks tasks = stage.tasks();
        if (tasks.count(Outcome.FAILED) == 0) {
            return Optional.empty();
        }
        int[] failed = tasks.with(Outcome.FAILED).toArray();
        Map<Failure, Long> millis = new LinkedHashMap<>();
        for (int task : failed) {
            millis.merge(tasks.failure(task).orElse(Failure.UNKNOWN), tasks.get(TaskMetric.DURATION, task), Long::sum);
        }
        return millis.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(worst -> new Loss(
                        stage,
                        worst.getKey(),
                        failed.length,
                        millis.values().stream().mapToLong(Long::longValue).sum(),
                        new Change.DropFailedAttempts(stage)));
    }

    private static Diagnosis diagnose(
            String error, List<Loss> losses, SparkApp app, Significance significance, GlueRun run) {
        Loss worst = Collections.max(losses, Comparator.comparingLong(Loss::millis));
        long lostExecutors = app.executors().stream()
                .filter(executor -> executor.loss() != null)
                .count();
        Diagnosis.Builder diagnosis = Diagnosis.of(FailureRemedy.cause(worst.failure(), "retries"), error)
                .scope(Verdict.WHOLE_JOB)
                .title("Tasks ran again: " + error)
                .evidence(Figures.count(
                                losses.stream().mapToLong(Loss::attempts).sum(), "task attempt")
                        + " failed or had to be redone, which burned " + significance.describe(millis(losses))
                        + worst.stage()
                                .callSite()
                                .map(site -> ", most of it in " + site)
                                .orElse("") + "."
                        + (lostExecutors == 0 ? "" : " The run lost " + Figures.count(lostExecutors, "executor") + "."))
                .why("Spark starts a failed task again from its beginning. Every attempt is billed.")
                .onlyIf("The cause is the job's own, and not a passing fault elsewhere.")
                .confidence(Confidence.MEDIUM);
        return diagnosis.fix(
                Fix.of(FailureRemedy.of(worst.failure())),
                run.type() == JobType.STREAMING
                        ? new Change.Unpriced(Duration.ofMillis(millis(losses)))
                        : Change.all(losses.stream().map(Loss::change).toList()));
    }

    private static long millis(List<Loss> losses) {
        return losses.stream().mapToLong(Loss::millis).sum();
    }
}
