package dev.gluemeter.cli.account;

import dev.gluemeter.aws.collect.Aws;
import dev.gluemeter.aws.collect.Denial;
import dev.gluemeter.aws.pipeline.Topic;
import dev.gluemeter.aws.store.Health;
import dev.gluemeter.cli.view.Check;
import dev.gluemeter.glue.GlueJob;
import dev.gluemeter.text.BadInputException;
import dev.gluemeter.text.Figures;
import dev.gluemeter.tracking.alert.AccountAlerts;
import dev.gluemeter.tracking.alert.Address;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** Checks a deployment. A check that cannot be made fails with the reason, and the others go on. */
public final class Doctor {
    /** The sweep runs every hour, so this long without one means that several in a row have failed. */
    private static final Duration LONGEST_WITHOUT_SWEEP = Duration.ofHours(3);

    private static final Duration LONGEST_WITHOUT_RUN = Duration.ofDays(2);
    private static final int MOST_NAMES = 5;
    private static final String SUBSCRIBE =
            "Run `gluemeter init --email ADDRESS` and deploy, then confirm the mails that SNS sends to it.";

    private final Account account;
    private final List<Check> checks = new ArrayList<>();

    private Doctor(Account account) {
        this.account = account;
    }

    /**
     * Without credentials nothing can be checked, so that failure is thrown.
     *
     * @param testRoute where to send a test alert; null to send none
     */
    public static List<Check> examine(Account account, String stackName, @Nullable String testRoute) {
        Doctor doctor = new Doctor(account);
        doctor.checks.add(Check.ok("credentials", "They are for " + account.place() + "."));
        doctor.check(
                "stack",
                () -> DeployedStack.find(account, stackName)
                        .ifPresentOrElse(
                                stack -> doctor.deployment(stack, testRoute),
                                () -> doctor.checks.add(Check.failed(
                                        "stack",
                                        "There is no stack named " + stackName + ".",
                                        "Run `npx cdk deploy` in infra/, or give --region or --stack."))));
        doctor.check("logging", doctor::logging);
        return doctor.checks;
    }

    private void deployment(DeployedStack stack, @Nullable String testRoute) {
        String state = stack.name() + " is " + stack.status() + ".";
        checks.add(
                Set.of("CREATE_COMPLETE", "UPDATE_COMPLETE", "IMPORT_COMPLETE").contains(stack.status())
                        ? Check.ok("stack", state)
                        : Check.warning(
                                "stack",
                                state,
                                "See its events in CloudFormation, and deploy again if the last change failed."));
        Health health = stack.store().health();
        check("dead letters", () -> deadLetters(stack));
        stack.findOutput("SlackBacklogUrl").ifPresent(url -> check("slack", () -> slack(url)));
        check("alerts", () -> audience("alerts", stack.output("TopicArn"), "No one would be told of any waste."));
        check(
                "alarms",
                () -> audience(
                        "alarms",
                        stack.output("AlarmTopicArn"),
                        "No one would hear of it if GlueMeter stopped working."));
        check("last run", () -> lastRun(health));
        check("sweep", () -> sweep(health));
        check("access", () -> denials(health));
        if (testRoute != null) {
            check("test alert", () -> testAlert(stack, testRoute));
        }
    }

    private void deadLetters(DeployedStack stack) {
        int before = checks.size();
        for (String url : stack.output("DeadLetterQueueUrls").split(",", -1)) {
            long waiting = messages(url);
            if (waiting > 0) {
                checks.add(
                        Check.failed(
                                "dead letters",
                                url + " holds " + Figures.count(waiting, "message") + ".",
                                "Find the cause in the functions' logs, mend it, and redrive the queue as docs/operations.md shows."));
            }
        }
        if (checks.size() == before) {
            checks.add(Check.ok("dead letters", "There are none."));
        }
    }

    /** A post takes a moment, so an alert that is on the queue has most likely failed, and waits for another try. */
    private void slack(String queueUrl) {
        long waiting = messages(queueUrl);
        checks.add(
                waiting == 0
                        ? Check.ok("slack", "No alert is waiting.")
                        : Check.failed(
                                "slack",
                                "Slack has not taken " + Figures.count(waiting, "alert") + ".",
                                "The Slack function's log says why. Check that the secret exists, and holds a live webhook."));
    }

    private void audience(String name, String topic, String ifNone) {
        long subscribers = subscribers(topic);
        checks.add(
                subscribers == 0
                        ? Check.warning(name, ifNone, SUBSCRIBE)
                        : Check.ok(name, "Their topic has " + Figures.count(subscribers, "subscriber") + "."));
    }

    /** An email address counts only once its owner has confirmed it. */
    private long subscribers(String topic) {
        return Long.parseLong(account.aws()
                .sns()
                .getTopicAttributes(get -> get.topicArn(topic))
                .attributes()
                .getOrDefault("SubscriptionsConfirmed", "0"));
    }

    private long messages(String queueUrl) {
        return account
                .aws()
                .sqs()
                .getQueueAttributes(get -> get.queueUrl(queueUrl)
                        .attributeNames(
                                QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES,
                                QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE))
                .attributes()
                .values()
                .stream()
                .mapToLong(Long::parseLong)
                .sum();
    }

    private void lastRun(Health health) {
        String mend = "If a job has ended since, look at the analyzer's log and at the EventBridge rule.";
        checks.add(health.lastRun()
                .map(run -> {
                    String detail = "A run of " + run.job() + " ended " + ago(run.ended()) + ".";
                    return within(LONGEST_WITHOUT_RUN, run.ended())
                            ? Check.ok("last run", detail)
                            : Check.warning("last run", detail, mend);
                })
                .orElse(Check.warning("last run", "No run has been seen yet.", mend)));
    }

    private void sweep(Health health) {
        Optional<Health.LastSweep> last = health.lastSweep();
        if (last.isEmpty()) {
            checks.add(Check.warning(
                    "sweep",
                    "None has finished yet.",
                    "Wait an hour. If that does not help, look at the sweep's log."));
            return;
        }
        Health.LastSweep sweep = last.get();
        String detail = "The last one covered " + Figures.count(sweep.jobs(), "job") + ", " + ago(sweep.time()) + ".";
        if (!within(LONGEST_WITHOUT_SWEEP, sweep.time())) {
            checks.add(
                    Check.failed("sweep", detail, "Look at the sweep's log, and check that its schedule is enabled."));
        } else if (sweep.behind() + sweep.failed() > 0) {
            checks.add(Check.warning(
                    "sweep",
                    detail + " It had no time for " + sweep.behind() + ", and could not read " + sweep.failed() + ".",
                    "It goes on where it stopped. Its log names the jobs that it could not read."));
        } else {
            checks.add(Check.ok("sweep", detail));
        }
    }

    /** A denial is remembered for a week, so one that has not recurred for a day may be mended already. */
    private void denials(Health health) {
        List<Health.Denied> denials = health.denials();
        if (denials.isEmpty()) {
            checks.add(Check.ok("access", "The functions have been denied nothing this week."));
        }
        for (Health.Denied denied : denials) {
            checks.add(new Check(
                    "access",
                    within(Duration.ofDays(1), denied.lastSeen())
                            ? Check.CheckResult.FAILED
                            : Check.CheckResult.WARNING,
                    "A function was denied " + denied.action() + " " + ago(denied.lastSeen()) + ".",
                    new Denial(denied.action(), denied.resource()).sentence()));
        }
    }

    private void logging() {
        List<GlueJob> jobs = account.watchedJobs();
        int before = checks.size();
        warnOfLogging(
                jobs.stream().filter(Setup::blind),
                "Event logs are off in ",
                "`gluemeter init` lists the costliest, with the arguments to add.");
        warnOfLogging(
                jobs.stream().filter(Setup::unsure),
                "A log path is set without --enable-spark-ui in ",
                "Their logs are looked for. To be sure that Glue writes them, set --enable-spark-ui to true.");
        if (checks.size() == before) {
            checks.add(Check.ok("logging", "Every Spark job writes an event log."));
        }
    }

    private void warnOfLogging(Stream<GlueJob> jobs, String opening, String mend) {
        List<String> names = jobs.map(job -> job.id().name()).sorted().toList();
        if (!names.isEmpty()) {
            checks.add(Check.warning(
                    "logging",
                    opening + Figures.count(names.size(), "Spark job") + ": "
                            + names.stream().limit(MOST_NAMES).collect(Collectors.joining(", "))
                            + (names.size() > MOST_NAMES ? " and others." : "."),
                    mend));
        }
    }

    private void testAlert(DeployedStack stack, String route) {
        Aws aws = account.aws();
        new Topic(aws, stack.output("TopicArn"))
                .publish(AccountAlerts.test(Address.ofAccount(route, aws.account(), aws.region()), account.now()));
        String published = "It was published for the route " + route;
        boolean unheard = checks.stream()
                .anyMatch(check -> check.name().equals("alerts") && check.result() == Check.CheckResult.WARNING);
        checks.add(
                unheard
                        ? Check.warning("test alert", published + ", but no one will get it.", SUBSCRIBE)
                        : Check.ok("test alert", published + ". Look for it in Slack and in email."));
    }

    private void check(String name, Runnable check) {
        try {
            check.run();
        } catch (RuntimeException e) {
            if (!(e instanceof BadInputException || AwsFailure.is(e))) {
                throw e;
            }
            checks.add(Check.failed(name, "Could not look.", AwsFailure.describe(e)));
        }
    }

    private boolean within(Duration longest, Instant time) {
        return time.plus(longest).isAfter(account.now());
    }

    private String ago(Instant time) {
        Duration since = Collections.max(List.of(Duration.ZERO, Duration.between(time, account.now())));
        return (since.toDays() > 2 ? Figures.count(since.toDays(), "day") : Figures.time(since)) + " ago";
    }
}
