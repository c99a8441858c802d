package dev.gluemeter.aws.lambda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluemeter.aws.emulator.Call;
import dev.gluemeter.aws.emulator.Fault;
import dev.gluemeter.aws.emulator.SnsStub;
import dev.gluemeter.aws.emulator.StubJob;
import dev.gluemeter.aws.emulator.StubRun;
import dev.gluemeter.aws.store.StoredAlert;
import dev.gluemeter.aws.store.StoredRun;
import dev.gluemeter.fixture.CaseTwo;
import dev.gluemeter.glue.billing.Usd;
import dev.gluemeter.glue.schedule.Schedule;
import dev.gluemeter.glue.spend.Days;
import dev.gluemeter.tracking.alert.Alert;
import dev.gluemeter.tracking.report.JobReport;
import dev.gluemeter.tracking.report.Report;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.services.dynamodb.model.DeleteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.sns.model.PublishRequest;
import software.amazon.awssdk.services.sqs.model.SendMessageRequest;

/**
 * Two days of an account in which everything goes wrong. {@code -Dsoak.runs=10000} is the full size. The runs and the
 * fate of their events are seeded; which call a fault hits also depends on how the threads interleave.
 */
class SoakTest {
    private static final int RUNS = Integer.getInteger("soak.runs", 200);
    private static final int JOBS = Math.max(12, RUNS / 50);
    private static final int WAVES = 4;
    private static final Duration WAVE = Duration.ofHours(11);
    private static final byte[] BAD = CaseTwo.bad().bytes();

    private record Delivery(String body, int count) {}

    @AutoClose
    private final TestStack stack = new TestStack("\"alertsPerRoutePerDay\": 1000");

    @AutoClose("shutdownNow")
    private final ExecutorService lambda = Executors.newFixedThreadPool(4);

    private final Random random = new Random(Long.getLong("soak.seed", 1));
    private final Random faults = new Random(random.nextLong());
    private final Map<String, AtomicInteger> writes = new ConcurrentHashMap<>();
    private final Map<String, Integer> happened = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> runIds = new TreeMap<>();
    private final Map<String, Long> dpuSeconds = new TreeMap<>();
    private final Set<String> wasteful = new TreeSet<>();
    private final List<Runnable> endings = new ArrayList<>();
    private final List<Delivery> events = new ArrayList<>();

    @Test
    void noRunOrAlertIsLostOrCountedTwice() throws Exception {
        List<StubJob> jobs = IntStream.range(0, JOBS).mapToObj(this::job).toList();
        stack.sweep();
        stack.account.inject(this::fault);
        stack.afterCall(this::crashSometimes);
        for (int wave = 0; wave < WAVES; wave++) {
            List.copyOf(endings).forEach(Runnable::run);
            endings.clear();
            for (int i = 0; i < RUNS / WAVES; i++) {
                // The first job has a quarter of the runs, all at once.
                addRun(jobs.get(i % 4 == 0 ? 0 : i <= JOBS ? i % JOBS : random.nextInt(JOBS)), wave < WAVES - 1);
            }
            stack.pass(WAVE);
            work();
        }
        for (int round = 0; round < 20 && !work(); round++) {
            stack.pass(Duration.ofMinutes(20));
        }
        stack.account.inject(call -> Fault.NONE);
        stack.afterCall(call -> {});
        work(); // At full size no sweep has survived so far, so this one still finds lost events to queue.
        for (int day = 0; day < 2; day++) {
            stack.pass(Duration.ofDays(1));
            assertThat(work()).isTrue();
        }

        everyRunIsStoredOnceAndSpendMatches();
        everyAlertArrivedOnce();
        assertThat(happened.keySet()).contains("THROTTLE", "ERROR", "LOSE_REPLY", "dropped", "duplicated");
        assertThat(writes.keySet())
                .contains(
                        "runs",
                        "carried",
                        "marks",
                        "days",
                        "jobs",
                        "findings",
                        "outbox",
                        "quotas",
                        "health",
                        "slack",
                        "delete",
                        "queue",
                        "json",
                        "text")
                .allMatch(kind -> happened.containsKey("crash after " + kind));
        System.out.printf(
                "Soak of %d runs of %d jobs: %d calls, %d alerts, %d Slack posts, %s%n",
                RUNS,
                JOBS,
                stack.account.calls().size(),
                stack.alerts().stream().map(Alert::id).distinct().count(),
                stack.slackPosts().size(),
                new TreeMap<>(happened));
    }

    private StubJob job(int number) {
        String name = "job-" + number;
        return number % 40 < 4
                ? stack.loggedJob(name).tag(Schedule.TAG, "500")
                : stack.account.glue().job(name).workers("G.4X", 8);
    }

    private void addRun(StubJob job, boolean mayOutlast) {
        int number = Integer.parseInt(job.name().substring(4));
        boolean logged = number % 40 < 4;
        boolean outlasts = mayOutlast && !logged && random.nextInt(20) == 0;
        Duration time =
                logged ? CaseTwo.BAD_TIME : Duration.ofSeconds(outlasts ? WAVE.toSeconds() : 1 + random.nextInt(3000));
        String state = logged
                ? "SUCCEEDED"
                : List.of("FAILED", "TIMEOUT", "STOPPED", "ERROR", "SUCCEEDED").get(Math.min(4, random.nextInt(30)));
        StubRun run = job.run(stack.now().plusSeconds(1 + random.nextInt(number == 0 ? 600 : 36_000)), time);
        runIds.computeIfAbsent(job.name(), name -> new TreeSet<>()).add(run.id());
        dpuSeconds.merge(job.name(), 32 * Math.max(60, time.toSeconds()), Long::sum);
        if (logged) {
            stack.logged(run, BAD);
            wasteful.add(job.name());
        }
        Runnable ending = () -> announce(run.ended(state, time), state);
        if (outlasts) {
            run.running().set("ExecutionTime", 0);
            endings.add(ending);
        } else {
            ending.run();
        }
    }

    private void announce(StubRun run, String state) {
        int fate = random.nextInt(10);
        int copies = fate == 0 || state.equals("ERROR") ? 0 : fate == 1 ? 2 : 1;
        note(List.of("dropped", "sent once", "duplicated").get(copies));
        events.addAll(Collections.nCopies(copies, new Delivery(run.event(), 1)));
    }

    /** Delivers the waiting events in any order, with two sweeps among them. True if nothing is left over. */
    private boolean work() throws Exception {
        Queue<Delivery> again = new ConcurrentLinkedQueue<>();
        List<Callable<Boolean>> invocations = new ArrayList<>();
        for (Delivery event : events) {
            invocations.add(() -> {
                if (!TestStack.survives(() -> stack.analyze(event.body(), event.count()))) {
                    again.add(new Delivery(event.body(), event.count() + 1));
                }
                return true;
            });
        }
        Collections.shuffle(invocations, random);
        invocations.addAll(invocations.size() * 9 / 10, Collections.nCopies(2, this::sweeps));
        boolean done = true;
        for (Future<Boolean> invocation : lambda.invokeAll(invocations)) {
            done &= invocation.get();
        }
        events.clear();
        events.addAll(again);
        stack.takeQueued().forEach(message -> events.add(new Delivery(message.messageBody(), 1)));
        return stack.deliverToSlack() && done && events.isEmpty();
    }

    private boolean sweeps() {
        try {
            return TestStack.survives(() -> {
                stack.sweep();
                return true;
            });
        } catch (IllegalStateException e) {
            return false;
        }
    }

    private Fault fault(Call call) {
        int die = faults.nextInt(call.to("slack") ? 12 : call.to("sns") ? 30 : 600);
        Fault fault =
                die < 3 ? List.of(Fault.THROTTLE, Fault.ERROR, Fault.LOSE_REPLY).get(die) : Fault.NONE;
        if (fault != Fault.NONE) {
            note(fault == Fault.LOSE_REPLY && call.to("slack") ? "post's outcome lost" : fault.toString());
        }
        return fault;
    }

    /** After the first and fourth write of each kind, and then after one in a hundred. */
    private void crashSometimes(SdkRequest call) {
        kindOfWrite(call).ifPresent(kind -> {
            int count =
                    writes.computeIfAbsent(kind, first -> new AtomicInteger()).incrementAndGet();
            if (count == 1 || count == 4 || (count % 100 == 0 && count < 1000) || count % 1000 == 0) {
                note("crash after " + kind);
                throw new TestStack.Crash();
            }
        });
    }

    private static Optional<String> kindOfWrite(SdkRequest call) {
        if (call instanceof PutItemRequest put) {
            return Optional.of(put.item().get("pk").s().replaceFirst("#.*", ""));
        }
        if (call instanceof PublishRequest publish) {
            return Optional.of(publish.messageAttributes().get("format").stringValue());
        }
        return Optional.ofNullable(
                call instanceof DeleteItemRequest ? "delete" : call instanceof SendMessageRequest ? "queue" : null);
    }

    private void note(String what) {
        happened.merge(what, 1, Integer::sum);
    }

    private void everyRunIsStoredOnceAndSpendMatches() {
        runIds.forEach((job, ids) -> assertThat(stack.runs(job))
                .allMatch(StoredRun::handled)
                .extracting(run -> run.spend().id())
                .containsExactlyInAnyOrderElementsOf(ids));
        assertThat(stack.store.days().marked()).isEmpty();
        Report report = stack.store.report(Days.monthToDate(stack.now()), stack.now());
        assertThat(report.jobs()).hasSameSizeAs(runIds.keySet());
        for (JobReport job : report.jobs()) {
            assertThat(job.spend().runs())
                    .isEqualTo(runIds.get(job.job().name()).size());
            assertCost(job.spend().total(), dpuSeconds.get(job.job().name()));
        }
        assertCost(
                report.total(),
                dpuSeconds.values().stream().mapToLong(each -> each).sum());
        System.out.printf("Spend: %.4f%n", report.total().amount());
    }

    private static void assertCost(Usd stored, long dpuSeconds) {
        BigDecimal exact = new BigDecimal("0.44")
                .multiply(BigDecimal.valueOf(dpuSeconds))
                .divide(BigDecimal.valueOf(3600), 6, RoundingMode.HALF_UP);
        assertThat(BigDecimal.valueOf(stored.amount()).subtract(exact).abs()).isLessThan(new BigDecimal("0.0001"));
    }

    private void everyAlertArrivedOnce() {
        List<Alert> alerts = stack.alerts().stream().distinct().toList();
        assertThat(alerts).extracting(Alert::id).doesNotHaveDuplicates();
        assertThat(alerts.stream()
                        .flatMap(alert -> alert.findings().stream())
                        .map(item -> item.fingerprint() + " " + item.notice()))
                .doesNotHaveDuplicates();
        assertThat(alerts.stream()
                        .filter(alert -> alert.findings().stream()
                                .anyMatch(item -> item.rule().equals("scan-not-pruned") && item.notice() == 1))
                        .map(Alert::job))
                .containsExactlyInAnyOrderElementsOf(wasteful);
        assertThat(stack.store.outbox().all()).allMatch(entry -> entry.state() == StoredAlert.Delivery.SENT);
        assertThat(stack.store.findings().all())
                .allMatch(finding -> finding.pending(stack.now()).isEmpty());
        assertThat(stack.account.sns().published().stream().map(SnsStub.Published::message))
                .containsAll(alerts.stream().map(Alert::text).toList());

        List<String> posts = stack.slackPosts();
        assertThat(Set.copyOf(posts)).hasSameSizeAs(alerts);
        assertThat(posts.size() - alerts.size()).isLessThanOrEqualTo(happened.getOrDefault("post's outcome lost", 0));
    }
}
