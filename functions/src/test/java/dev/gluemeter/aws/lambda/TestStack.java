package dev.gluemeter.aws.lambda;

import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.Context;
import dev.gluemeter.aws.collect.Aws;
import dev.gluemeter.aws.emulator.StubJob;
import dev.gluemeter.aws.emulator.StubRun;
import dev.gluemeter.aws.emulator.TestAccount;
import dev.gluemeter.aws.pipeline.FunctionLog;
import dev.gluemeter.aws.pipeline.Topic;
import dev.gluemeter.aws.slack.SlackHandler;
import dev.gluemeter.aws.store.Store;
import dev.gluemeter.aws.store.StoredRun;
import dev.gluemeter.engine.Engine;
import dev.gluemeter.engine.rule.Rule;
import dev.gluemeter.rules.Rules;
import dev.gluemeter.settings.Settings;
import dev.gluemeter.tracking.alert.Alert;
import dev.gluemeter.tracking.alert.AlertKind;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.SdkResponse;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.SendMessageRequest;

/** The real handlers on a {@link TestAccount}, with a clock that the test moves. The test plays Lambda's part. */
public final class TestStack implements AutoCloseable {
    /** A Tuesday, far from a turn of the month. */
    public static final Instant START = Instant.parse("2026-12-15T12:00:00Z");

    public final TestAccount account = TestAccount.start();
    public final String table = account.table("store");
    public final Store store = new Store(account.admin().dynamoDb(), table);

    private final String topic = account.sns().topic("alerts");
    private final String runQueue = account.queue("runs");
    private final String slackQueue = account.queue("slack");
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final FunctionLog log = new FunctionLog(new PrintStream(output, true, StandardCharsets.UTF_8));
    private final Queue<SendMessageRequest> queued = new ConcurrentLinkedQueue<>();
    private final List<Aws> clients = new ArrayList<>();
    private final MovedClock clock = new MovedClock(START);
    private final Settings settings;
    private final AnalyzerHandler analyzer;
    private final SweepHandler sweep;
    private final SlackHandler slack;
    private volatile Consumer<SdkRequest> afterCall = request -> {};
    private volatile Consumer<SdkResponse> afterReply = reply -> {};

    /** Each is a member of the settings file, such as {@code "alertUsdPerMonth": 5}. */
    public TestStack(String... members) {
        this(Rules.ALL, members);
    }

    TestStack(List<Rule> rules, String... members) {
        settings = Settings.parse(Stream.concat(
                        Stream.of("\"glueCallsPerSecond\": 100000", "\"slackSecret\": \"gluemeter/slack\""),
                        Stream.of(members))
                .collect(Collectors.joining(",", "{", "}")));
        account.secret("gluemeter/slack", account.slack().webhook("default"));
        account.sns().subscribe(topic, slackQueue, Map.of(Topic.FORMAT, Topic.JSON));
        analyzer = new AnalyzerHandler(wiring("analyzer"), new Engine(rules, settings));
        sweep = new SweepHandler(wiring("sweep"));
        slack = new SlackHandler(aws("slack"), settings, table, clock, log);
    }

    public Instant now() {
        return clock.instant();
    }

    public void setTime(Instant time) {
        clock.set(time);
    }

    public void pass(Duration time) {
        setTime(now().plus(time));
    }

    /** Told of each call that succeeds, before its caller is. */
    void afterCall(Consumer<SdkRequest> listener) {
        afterCall = listener;
    }

    void afterReply(Consumer<SdkResponse> listener) {
        afterReply = listener;
    }

    /** A job on 8 x G.4X that writes event logs. */
    public StubJob loggedJob(String name) {
        return account.glue().job(name).workers("G.4X", 8).logsTo(account.logs());
    }

    public StubRun logged(StubRun run, byte[] log) {
        account.put(account.logs() + run.id(), log);
        return run;
    }

    /** Whether the analyzer took the message off the queue. */
    public boolean analyze(String body, int delivery) {
        return analyze(SqsBatch.of(delivery, body), Duration.ofMinutes(15)).isEmpty();
    }

    public void analyze(StubRun run) {
        assertThat(analyze(run.event(), 1)).as(this::logLines).isTrue();
    }

    /** The ids of the messages that failed. */
    List<String> analyze(SqsBatch batch, Duration timeLeft) {
        return batch.failuresOf(analyzer, context(timeLeft));
    }

    public void sweep() {
        sweep.handleRequest(null, null, context(Duration.ofMinutes(15)));
    }

    public void digest() {
        new DigestHandler(wiring("digest")).handleRequest(null, null, context(Duration.ofMinutes(5)));
    }

    /** What the handlers have put on the analyzer's queue since this was last called. */
    List<SendMessageRequest> takeQueued() {
        return Stream.generate(queued::poll).takeWhile(Objects::nonNull).toList();
    }

    /** Delivers those, and any that follow from them, each after its delay. Gives their number. */
    public int drain() {
        int delivered = 0;
        for (; !queued.isEmpty(); delivered++) {
            SendMessageRequest next = queued.remove();
            pass(Duration.ofSeconds(next.delaySeconds()));
            assertThat(analyze(next.messageBody(), 1)).as(this::logLines).isTrue();
        }
        return delivered;
    }

    /** Gives what is on Slack's queue to its handler once. False if any must be given again. */
    boolean deliverToSlack() {
        var sqs = account.admin().sqs();
        List<Message> kept = new ArrayList<>();
        Supplier<List<Message>> receive = () -> sqs.receiveMessage(
                        get -> get.queueUrl(slackQueue).maxNumberOfMessages(10).visibilityTimeout(600))
                .messages();
        for (List<Message> messages = receive.get(); !messages.isEmpty(); messages = receive.get()) {
            for (Message message : messages) {
                if (survives(() ->
                        SqsBatch.of(1, message.body()).failuresOf(slack, null).isEmpty())) {
                    sqs.deleteMessage(delete -> delete.queueUrl(slackQueue).receiptHandle(message.receiptHandle()));
                } else {
                    kept.add(message);
                }
            }
        }
        kept.forEach(message -> sqs.changeMessageVisibility(change -> change.queueUrl(slackQueue)
                .receiptHandle(message.receiptHandle())
                .visibilityTimeout(0)));
        return kept.isEmpty();
    }

    /** All that Slack has been sent, after the queue has been emptied into it. */
    public List<String> slackPosts() {
        assertThat(deliverToSlack()).as(this::logLines).isTrue();
        return account.slack().posts().stream()
                .map(post -> post.message().toString())
                .toList();
    }

    /** As published, repeats included. */
    public List<Alert> alerts() {
        return account.sns().published().stream()
                .filter(message -> message.attributes().get(Topic.FORMAT).equals(Topic.JSON))
                .map(message -> Alert.parse(message.message()))
                .toList();
    }

    public List<Alert> alerts(AlertKind kind) {
        return alerts().stream().filter(alert -> alert.kind() == kind).toList();
    }

    public List<Map<String, AttributeValue>> items() {
        return account.admin().dynamoDb().scanPaginator(scan -> scan.tableName(table)).items().stream()
                .toList();
    }

    public List<StoredRun> runs(String job) {
        return store.runs().latest(job, 100_000);
    }

    public String logLines() {
        return output.toString(StandardCharsets.UTF_8);
    }

    /** For a handler in another process. */
    public Map<String, String> environment(String role) {
        Map<String, String> environment = new HashMap<>(account.environment(role));
        environment.putAll(Map.of(Variables.TABLE, table, Variables.TOPIC_ARN, topic, Variables.QUEUE_URL, runQueue));
        return environment;
    }

    Settings settings() {
        return settings;
    }

    /** The death of a function's process: no handler catches it. */
    static final class Crash extends Error {
        private static final long serialVersionUID = 1;
    }

    static boolean survives(BooleanSupplier handler) {
        try {
            return handler.getAsBoolean();
        } catch (Crash e) {
            return false;
        }
    }

    private static Context context(Duration timeLeft) {
        return (Context) Proxy.newProxyInstance(
                TestStack.class.getClassLoader(), new Class<?>[] {Context.class}, (proxy, method, arguments) ->
                        (int) timeLeft.toMillis());
    }

    private Wiring wiring(String role) {
        return new Wiring(aws(role), settings, environment(role), clock, log);
    }

    private Aws aws(String role) {
        ExecutionInterceptor watch = new ExecutionInterceptor() {
            @Override
            public void afterExecution(
                    software.amazon.awssdk.core.interceptor.Context.AfterExecution call,
                    ExecutionAttributes attributes) {
                if (call.request() instanceof SendMessageRequest message) {
                    queued.add(message);
                }
                afterReply.accept(call.response());
                afterCall.accept(call.request());
            }
        };
        Aws aws = new Aws(
                Region.of(TestAccount.REGION),
                client -> {
                    client.credentialsProvider(
                            StaticCredentialsProvider.create(AwsBasicCredentials.create(role, "test")));
                    client.endpointOverride(account.endpoint());
                    client.overrideConfiguration(client.overrideConfiguration().toBuilder()
                            .addExecutionInterceptor(watch)
                            .build());
                },
                settings);
        clients.add(aws);
        return aws;
    }

    /** Also fails the test if a rule threw, since the analyzer itself goes on without that rule. */
    @Override
    public void close() {
        clients.forEach(Aws::close);
        account.close();
        assertThat(logLines().lines()).noneMatch(line -> line.contains("\"event\":\"rule-fault\""));
    }
}
