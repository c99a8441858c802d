package dev.gluemeter.aws.slack;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.gluemeter.aws.collect.Aws;
import dev.gluemeter.aws.emulator.Call;
import dev.gluemeter.aws.emulator.Fault;
import dev.gluemeter.aws.emulator.TestAccount;
import dev.gluemeter.aws.lambda.SqsBatch;
import dev.gluemeter.aws.pipeline.FunctionLog;
import dev.gluemeter.aws.store.Table;
import dev.gluemeter.fixture.Jobs;
import dev.gluemeter.settings.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlackHandlerTest {
    private static final Settings SETTINGS = Settings.parse("""
            {"slackSecret": "gluemeter/slack",
             "routes": [{"tag": "team", "value": "payments", "slackSecret": "gluemeter/payments"}]}""");

    @AutoClose
    private final TestAccount account = TestAccount.start();

    @AutoClose
    private final Aws aws = account.aws("slack");

    private final String table = account.table("gluemeter");
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();

    @BeforeEach
    void secrets() {
        account.secret("gluemeter/slack", account.slack().webhook("T0/everyone-s3cr3t"));
        account.secret("gluemeter/payments", account.slack().webhook("T0/payments-s3cr3t"));
    }

    @AfterEach
    void noUrlIsEverLogged() {
        assertThat(logged()).doesNotContain("s3cr3t");
    }

    private String logged() {
        return log.toString(StandardCharsets.UTF_8);
    }

    private SlackHandler handler(Settings settings, Duration later) {
        return new SlackHandler(
                aws,
                settings,
                table,
                Clock.fixed(Jobs.NOW.plus(later), ZoneOffset.UTC),
                new FunctionLog(new PrintStream(log, true, StandardCharsets.UTF_8)));
    }

    private static String alert(String id, String route) {
        return Alerts.alert(id, route, "alert " + id).json();
    }

    /** The places in the batch of the messages that stay on the queue. */
    private static List<String> send(SlackHandler handler, String... bodies) {
        return SqsBatch.of(1, bodies).failuresOf(handler, null);
    }

    private List<String> send(String... bodies) {
        return send(handler(SETTINGS, Duration.ZERO), bodies);
    }

    private List<String> posts() {
        return account.slack().posts().stream()
                .map(post -> post.webhook().replaceAll("T0/|-s3cr3t", "") + ": "
                        + post.message().path("text").asText())
                .toList();
    }

    private void failFirst(int count, String action, Fault fault) {
        AtomicInteger left = new AtomicInteger(count);
        account.inject(call -> call.action().equals(action) && left.getAndDecrement() > 0 ? fault : Fault.NONE);
    }

    @Test
    void routesToTeamsWithADefaultAndDropsRepeats() {
        assertThat(send(
                        alert("a", "team=payments"),
                        alert("b", "default"),
                        alert("c", "team=gone"),
                        alert("a", "team=payments")))
                .isEmpty();
        assertThat(send(handler(SETTINGS, Duration.ofDays(3)), alert("b", "default")))
                .isEmpty();

        assertThat(posts()).containsExactly("payments: alert a", "everyone: alert b", "everyone: alert c");
    }

    @Test
    void withNoSlackAnAlertIsLetGo() {
        assertThat(send(handler(Settings.DEFAULTS, Duration.ZERO), alert("a", "default")))
                .isEmpty();
        assertThat(account.calls()).isEmpty();
    }

    @Test
    void copiesThatArriveTogetherGiveOnePost() {
        var threads = Executors.newFixedThreadPool(6);
        IntStream.range(0, 6)
                .mapToObj(copy -> CompletableFuture.supplyAsync(() -> send(alert("a", "default")), threads))
                .toList()
                .forEach(CompletableFuture::join);
        threads.shutdown();

        assertThat(send(alert("a", "default"))).isEmpty();
        assertThat(posts()).hasSize(1);
    }

    @Test
    void anOutageHoldsOnlyTheAlertsThatItHit() {
        failFirst(1, "slack:Post", Fault.ERROR);

        assertThat(send(alert("a", "default"), alert("b", "team=payments"))).containsExactly("0");
        assertThat(send(alert("a", "default"))).isEmpty();
        assertThat(posts()).containsExactly("payments: alert b", "everyone: alert a");
    }

    @Test
    void waitsOutAShortRetryAfter() {
        failFirst(1, "slack:Post", Fault.THROTTLE);

        assertThat(send(alert("a", "default"))).isEmpty();

        List<Call> tries = account.calls("slack:Post");
        assertThat(Duration.between(tries.get(0).at(), tries.get(1).at()))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
        assertThat(posts()).hasSize(1);
    }

    @Test
    void aWebhookThatKeepsThrottlingIsLeftAloneForAsLongAsItAsks() {
        failFirst(3, "slack:Post", Fault.THROTTLE);

        assertThat(send(alert("a", "default"), alert("b", "default"), alert("c", "team=payments")))
                .containsExactly("0", "1");
        assertThat(send(alert("a", "default"))).containsExactly("0");
        assertThat(send(handler(SETTINGS, Duration.ofSeconds(1)), alert("a", "default"), alert("b", "default")))
                .isEmpty();
        assertThat(account.calls("slack:Post")).hasSize(6);
    }

    @Test
    void theClaimOfAHandlerThatCrashedRunsOut() {
        new Posts(new Table(aws.dynamoDb(), table), Clock.fixed(Jobs.NOW, ZoneOffset.UTC)).claim("a");

        assertThat(send(alert("a", "default"))).containsExactly("0");
        assertThat(send(handler(SETTINGS, Duration.ofMinutes(2)), alert("a", "default")))
                .isEmpty();
        assertThat(posts()).hasSize(1);
    }

    @Test
    void aClaimWhoseReplyWasLostStillHolds() {
        failFirst(1, "dynamodb:PutItem", Fault.LOSE_REPLY);

        assertThat(send(alert("a", "default"))).isEmpty();
        assertThat(posts()).hasSize(1);
    }

    @Test
    void aPostThatCannotBeRecordedIsNotSentAgain() {
        account.inject(
                call -> call.action().equals("dynamodb:PutItem") && !posts().isEmpty() ? Fault.DENY : Fault.NONE);

        assertThat(send(alert("a", "default"))).isEmpty();
        assertThat(logged()).contains("slack-post-not-recorded");
    }

    @Test
    void blocksThatAreRefusedGoAsPlainText() {
        account.slack().refuseBlocks();

        assertThat(send(alert("a", "default"))).isEmpty();
        assertThat(posts()).singleElement().asString().contains("alert a", "console.aws.amazon.com");
    }

    @ParameterizedTest
    @ValueSource(strings = {" %s\n", "\"%s\"", "{\"url\":\"%s\"}", "SLACK_WEBHOOK=%s"})
    void readsASecretAsPeopleSaveIt(String form) {
        String url = account.slack().webhook("T0/everyone-s3cr3t");
        account.secret("gluemeter/slack", form.replace("%s", form.startsWith("{") ? url.replace("/", "\\/") : url));

        assertThat(send(alert("a", "default"))).isEmpty();
        assertThat(posts()).containsExactly("everyone: alert a");
    }

    @Test
    void aSecretThatIsNotOneHttpsUrlIsRefused() {
        assertThat(Webhook.in("https://hooks.slack.com/services/T0/B0/s3cr3t")).isPresent();
        assertThat(Webhook.in("http://hooks.slack.com/services/T0/B0/s3cr3t")).isEmpty();
        assertThat(Webhook.in("https://a.example/1 https://a.example/2")).isEmpty();
    }

    @Test
    void namesWhatToMendAndKeepsTheAlert() {
        account.secret("gluemeter/slack", "xoxb-s3cr3t");
        account.inject(call -> call.request().toString().contains("gluemeter/payments") ? Fault.DENY : Fault.NONE);

        assertThat(send(alert("a", "default"), alert("b", "team=payments"), "s3cr3t", "{\"Type\": \"Notification\"}"))
                .containsExactly("0", "1", "2", "3");
        assertThat(logged())
                .contains(
                        "must hold one https webhook URL",
                        "secretsmanager:GetSecretValue",
                        "not a GlueMeter alert",
                        "raw message delivery");
    }

    @Test
    void aWebhookThatHangsUpKeepsTheAlert() throws IOException {
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", HttpExchange::close);
        server.start();
        try {
            account.secret(
                    "gluemeter/slack", "http://127.0.0.1:" + server.getAddress().getPort() + "/s3cr3t");

            assertThat(send(alert("a", "default"))).containsExactly("0");
            assertThat(logged()).contains("slack-post-failed", "\"status\":0");
        } finally {
            server.stop(0);
        }
    }
}
