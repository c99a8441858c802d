package dev.gluemeter.aws.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import dev.gluemeter.aws.catalog.GlueCatalog;
import dev.gluemeter.aws.collect.Aws;
import dev.gluemeter.aws.collect.Collector;
import dev.gluemeter.aws.collect.Denial;
import dev.gluemeter.aws.collect.GlueJobs;
import dev.gluemeter.aws.pipeline.Analyzer;
import dev.gluemeter.aws.pipeline.CostWatch;
import dev.gluemeter.aws.pipeline.FindingNotifier;
import dev.gluemeter.aws.pipeline.FunctionLog;
import dev.gluemeter.aws.pipeline.JobSweep;
import dev.gluemeter.aws.pipeline.Notifier;
import dev.gluemeter.aws.pipeline.RunQueue;
import dev.gluemeter.aws.pipeline.Sweep;
import dev.gluemeter.aws.pipeline.Topic;
import dev.gluemeter.aws.pipeline.WeeklyDigest;
import dev.gluemeter.aws.store.Health;
import dev.gluemeter.aws.store.Store;
import dev.gluemeter.engine.Engine;
import dev.gluemeter.settings.Settings;
import dev.gluemeter.text.BadInputException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Puts the parts together from a function's environment. */
record Wiring(Aws aws, Settings settings, Map<String, String> environment, Clock clock, FunctionLog log) {
    /** This much of the function's time is kept for storing the results, after a log or a listing is cut short. */
    private static final Duration RESERVE = Duration.ofMinutes(2);

    static Wiring ofLambda() {
        Map<String, String> environment = System.getenv();
        Settings settings = Variables.settings(environment);
        Aws aws = Aws.of(null, null, settings);
        Optional.ofNullable(environment.get(Variables.TOPIC_ARN)).ifPresent(aws::owns);
        return new Wiring(aws, settings, environment, Clock.systemUTC(), new FunctionLog(System.out));
    }

    Analyzer analyzer(Engine engine) {
        GlueJobs glue = new GlueJobs(aws, clock);
        Collector collector = new Collector(
                aws,
                glue,
                new GlueCatalog(aws),
                script -> settings.reach(aws.account(), aws.region()).allowsScript(script),
                clock);
        return new Analyzer(
                glue, collector, store(), queue(), findingNotifier(), costWatch(), engine, settings, clock, log);
    }

    Sweep sweep() {
        GlueJobs glue = new GlueJobs(aws, clock);
        JobSweep jobSweep = new JobSweep(glue, store(), queue(), costWatch(), settings, clock);
        return new Sweep(glue, store(), jobSweep, notifier(), findingNotifier(), settings, clock, log);
    }

    WeeklyDigest digest() {
        return new WeeklyDigest(store(), notifier(), settings, clock);
    }

    /** When to cut the work short: two minutes before the function's timeout, or after three quarters of a short one. */
    Instant deadline(Context context) {
        Duration left = Duration.ofMillis(context.getRemainingTimeInMillis());
        return clock.instant().plus(left).minus(Collections.min(List.of(RESERVE, left.dividedBy(4))));
    }

    /**
     * Runs a handler's work, and keeps any denials for {@code doctor}. A failure is logged here and goes no further, as
     * Lambda would log its message, which can quote users' data.
     */
    boolean succeeds(Map<String, ?> fields, BooleanSupplier work) {
        try {
            try {
                return work.getAsBoolean();
            } finally {
                aws.denials().drain().forEach(this::keep);
            }
        } catch (RuntimeException | StackOverflowError e) {
            log.error("failed", fields, e);
            return false;
        }
    }

    /** Runs a scheduled function's work, and throws if it fails, so that the failure shows in the Errors metric. */
    void require(String task, BooleanSupplier work) {
        if (!succeeds(Map.of("task", task), work)) {
            throw new IllegalStateException("The " + task + " failed. The lines above with level ERROR say where.");
        }
    }

    private void keep(Denial denial) {
        log.warn("access-denied", Map.of("grant", denial.action(), "resource", denial.resource()));
        store().health().denied(new Health.Denied(denial.action(), denial.resource(), clock.instant()));
    }

    private Store store() {
        return new Store(aws.dynamoDb(), variable(Variables.TABLE));
    }

    private RunQueue queue() {
        return new RunQueue(aws, variable(Variables.QUEUE_URL));
    }

    private Notifier notifier() {
        return new Notifier(store().outbox(), new Topic(aws, variable(Variables.TOPIC_ARN)), clock, log);
    }

    private FindingNotifier findingNotifier() {
        return new FindingNotifier(store(), notifier(), settings.alertsPerRoutePerDay(), clock, log);
    }

    private CostWatch costWatch() {
        return new CostWatch(store(), notifier(), settings, clock);
    }

    private String variable(String name) {
        return Optional.ofNullable(environment.get(name))
                .orElseThrow(() -> new BadInputException("The environment variable " + name + " is not set."));
    }
}
