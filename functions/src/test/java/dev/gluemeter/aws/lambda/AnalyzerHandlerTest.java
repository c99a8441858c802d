package dev.gluemeter.aws.lambda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluemeter.aws.emulator.Fault;
import dev.gluemeter.aws.emulator.StubJob;
import dev.gluemeter.aws.emulator.StubRun;
import dev.gluemeter.aws.store.Health;
import dev.gluemeter.aws.store.StoredRun;
import dev.gluemeter.engine.rule.Rule;
import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.engine.rule.Verdict;
import dev.gluemeter.fixture.CaseTwo;
import dev.gluemeter.fixture.LogBuilder;
import dev.gluemeter.fixture.NodeSpec;
import dev.gluemeter.fixture.StageSpec;
import dev.gluemeter.fixture.TaskSpec;
import dev.gluemeter.glue.billing.Usd;
import dev.gluemeter.glue.schedule.Schedule;
import dev.gluemeter.glue.spend.Days;
import dev.gluemeter.tracking.alert.AlertKind;
import dev.gluemeter.tracking.lifecycle.TrackedFinding;
import dev.gluemeter.tracking.report.Report;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;

class AnalyzerHandlerTest {
    private static final byte[] BAD = CaseTwo.bad().bytes();

    @AutoClose
    private final TestStack stack = new TestStack();

    private final StubJob job = stack.loggedJob("orders").tag(Schedule.TAG, "100");

    private StubRun justEnded() {
        return job.run(stack.now().minus(CaseTwo.BAD_TIME).minusSeconds(120), CaseTwo.BAD_TIME);
    }

    private StoredRun.Review result() {
        assertThat(stack.runs("orders")).hasSize(1);
        assertThat(stack.runs("orders").get(0).spend().usd().toString()).isEqualTo("$5.87");
        return stack.runs("orders").get(0).result();
    }

    @Test
    void aFinishedRunBecomesAFindingAndOneAlert() throws Exception {
        new SampleRun(stack)
                .becomesAFindingAndOneAlert(event ->
                        assertThat(stack.analyze(event, 1)).as(stack::logLines).isTrue());
    }

    @Test
    void aLateLogIsWaitedForWhileTheRunIsAlreadyPriced() {
        StubRun run = justEnded();
        stack.analyze(run);
        assertThat(result()).isNull();

        stack.logged(run, BAD);
        assertThat(stack.drain()).isEqualTo(1);
        assertThat(result().log()).isEqualTo(StoredRun.LogState.READ);
        assertThat(stack.alerts(AlertKind.FINDINGS)).hasSize(1);
    }

    @Test
    void aLogThatNeverComesIsGivenUpOn() {
        stack.analyze(justEnded());
        assertThat(stack.drain()).isBetween(2, 6);
        assertThat(result().reason()).startsWith("No event log of this run is in s3://");
        assertThat(stack.store
                        .report(Days.monthToDate(stack.now()), stack.now())
                        .blindShare())
                .isEqualTo(1);
    }

    @Test
    void aRunWithoutSparkIsPricedAndIsNoBlindSpot() {
        stack.analyze(stack.account
                .glue()
                .job("shell")
                .command("pythonshell")
                .maxCapacity(1)
                .run(TestStack.START.minusSeconds(4000), Duration.ofHours(1)));
        Report report = stack.store.report(Days.monthToDate(stack.now()), stack.now());
        assertThat(stack.runs("shell").get(0).result().log()).isEqualTo(StoredRun.LogState.NO_SPARK);
        assertThat(report.total()).isEqualTo(new Usd(0.44));
        assertThat(report.blindSpots()).isEmpty();
    }

    @Test
    void anEventThatIsAheadOfGlueWaitsForTheRunsEnd() {
        StubRun run = stack.logged(justEnded(), BAD);
        String event = run.event();
        run.running();
        assertThat(stack.analyze(event, 1)).isTrue();
        assertThat(stack.runs("orders")).isEmpty();

        run.ended("SUCCEEDED", CaseTwo.BAD_TIME);
        stack.drain();
        assertThat(result().log()).isEqualTo(StoredRun.LogState.READ);
    }

    @Test
    void aLogTooLargeForTheTimeLeftGivesAPartialResult() {
        LogBuilder large = CaseTwo.bad().job(StageSpec.stage(20_000, TaskSpec.task(0.01)));
        StubRun run = stack.logged(justEnded(), large.bytes());
        stack.afterCall(call -> stack.pass(Duration.ofMinutes(call instanceof ListObjectsV2Request ? 14 : 0)));
        stack.analyze(run);
        assertThat(result().log()).isEqualTo(StoredRun.LogState.PARTIAL);
        assertThat(stack.takeQueued()).isEmpty();
    }

    @Test
    void aLogThatKeepsKillingTheFunctionIsLeftOut() {
        StubRun run = stack.logged(justEnded(), BAD);
        stack.afterCall(call -> {
            if (call instanceof ListObjectsV2Request) {
                throw new TestStack.Crash();
            }
        });
        assertThat(IntStream.rangeClosed(1, 4)
                        .mapToObj(delivery -> TestStack.survives(() -> stack.analyze(run.event(), delivery))))
                .containsExactly(false, false, false, true);
        assertThat(result().reason()).contains("failed on this run several times");
    }

    @Test
    void onlyTheMessagesThatFailedAreReported() {
        StubRun deleted = stack.account.glue().job("deleted").run(TestStack.START, Duration.ofMinutes(1));
        stack.account.glue().delete("deleted");
        var batch = SqsBatch.of(
                1,
                "not JSON",
                deleted.event(),
                "{}",
                stack.logged(justEnded(), BAD).event());
        assertThat(stack.analyze(batch, Duration.ofMinutes(15))).containsExactly("0", "2");
        assertThat(result().log()).isEqualTo(StoredRun.LogState.READ);
        assertThat(stack.logLines()).contains("\"event\":\"run-gone\"", "\"event\":\"not-an-event\"");
    }

    @Test
    void aDeniedLogNamesTheGrantAndTheRunIsKept() {
        stack.account.inject(call -> call.action().equals("s3:GetObject") ? Fault.DENY : Fault.NONE);
        stack.analyze(stack.logged(justEnded(), BAD));
        assertThat(result().reason()).contains("allow s3:GetObject on s3://");
        assertThat(stack.store.health().denials())
                .extracting(Health.Denied::action)
                .containsExactly("s3:GetObject");
    }

    @Test
    void aDeniedRunStaysOnTheQueue() {
        stack.account.inject(call -> call.action().equals("glue:GetJobRun") ? Fault.DENY : Fault.NONE);
        assertThat(stack.analyze(justEnded().event(), 1)).isFalse();
        assertThat(stack.logLines()).contains("\"grant\":\"glue:GetJobRun\"");
        assertThat(stack.store.health().denials()).hasSize(1);
    }

    @Test
    void aThrottledCatalogLookupFailsTheDeliveryAndTheRetryHasTheFinding() {
        StubRun run = stack.logged(
                justEnded(),
                CaseTwo.bad().set("spark.sql.catalog.glue_catalog.type", "glue").bytes());
        stack.account.inject(call -> call.action().equals("glue:GetTable") ? Fault.THROTTLE : Fault.NONE);

        assertThat(stack.analyze(run.event(), 1)).isFalse();
        assertThat(stack.account.calls("glue:GetTable")).isNotEmpty();
        assertThat(result()).isNull();

        stack.account.inject(call -> Fault.NONE);
        assertThat(stack.analyze(run.event(), 2)).isTrue();
        assertThat(stack.store.findings().ofJob("orders"))
                .extracting(TrackedFinding::rule)
                .contains("scan-not-pruned");
    }

    @Test
    void aFaultInARuleIsLoggedWithoutItsMessageAndFailsTheTest() {
        TestStack faulty = new TestStack(List.of(new Rule() {
            @Override
            public String id() {
                return "broken";
            }

            @Override
            public List<Verdict> examine(RuleContext context) {
                throw new ArithmeticException("hunter2");
            }
        }));
        faulty.analyze(faulty.logged(
                faulty.loggedJob("orders").run(faulty.now().minus(Duration.ofHours(1)), CaseTwo.BAD_TIME), BAD));

        assertThatThrownBy(faulty::close).isInstanceOf(AssertionError.class);
        assertThat(faulty.logLines())
                .contains("\"event\":\"rule-fault\"", "\"rule\":\"broken\"", "java.lang.ArithmeticException")
                .doesNotContain("hunter2");
    }

    @Test
    void aJobOutsideTheFilterIsNotEvenLookedUp() {
        try (TestStack filtered = new TestStack("\"excludeJobs\": [\"ord*\"]")) {
            filtered.analyze(justEnded());
            assertThat(filtered.account.calls()).isEmpty();
        }
    }

    @Test
    void aPlantedPasswordReachesNoItemLogLineOrAlert() {
        String password = "hunter2Sesame";
        String url = "jdbc:postgresql://admin:" + password + "@db.internal/shop?password=" + password;
        NodeSpec jdbc = NodeSpec.node(
                        "Scan JDBCRelation(customers) [numPartitions=1]",
                        "Scan JDBCRelation((select * from customers where pin = '" + password
                                + "') q) [numPartitions=1] [id#1] PushedFilters: [*EqualTo(pin," + password
                                + ")], ReadSchema: struct<id:int>")
                .metadata("url", url)
                .rows(50_000_000);
        byte[] log = CaseTwo.bad("(note#183 = " + password + ")")
                .query(
                        jdbc,
                        StageSpec.stage(1, TaskSpec.task(900).reads(5_000_000_000L, 50_000_000))
                                .runs(jdbc)
                                .rdd(url, "Scan JDBCRelation(customers)"))
                .job(StageSpec.stage(1, TaskSpec.task(300).fails("java.sql.SQLException", "No login with " + url)))
                .set("spark.hadoop.javax.jdo.option.ConnectionPassword", password)
                .set("spark.sql.catalog.shop.url", url)
                .bytes();
        job.argument("--db-password", password).argument("--conf", "spark.secret=" + password);
        Duration time = Duration.ofMinutes(46);
        for (String state : List.of("SUCCEEDED", "FAILED")) {
            StubRun run = job.run(stack.now().minus(Duration.ofHours(1)), time)
                    .ended(state, time)
                    .argument("--url", url);
            stack.analyze(stack.logged(
                    run.set("ErrorMessage", "SQLException: no login with " + url + " as " + password), log));
        }
        assertThat(stack.analyze("{\"detail\": " + password, 1)).isFalse();
        stack.sweep();
        stack.pass(Duration.ofDays(7));
        stack.digest();

        assertThat(stack.runs("orders")).hasSize(2).allMatch(run -> run.result().log() == StoredRun.LogState.READ);
        assertThat(String.join("", stack.slackPosts())).contains("TIMESTAMP_NTZ");
        assertThat(List.of(
                                stack.items(),
                                stack.logLines(),
                                stack.account.sns().published(),
                                stack.slackPosts(),
                                stack.takeQueued())
                        .toString())
                .contains("scan-not-pruned")
                .doesNotContainIgnoringCase(password);
    }
}
