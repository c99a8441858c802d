package dev.gluemeter.aws.slack;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.gluemeter.aws.collect.Aws;
import dev.gluemeter.aws.collect.DeniedException;
import dev.gluemeter.aws.lambda.Variables;
import dev.gluemeter.aws.pipeline.FunctionLog;
import dev.gluemeter.aws.pipeline.QueuedMessage;
import dev.gluemeter.aws.store.Table;
import dev.gluemeter.settings.Settings;
import dev.gluemeter.text.BadInputException;
import dev.gluemeter.tracking.alert.Alert;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The function behind Slack's queue. An alert that it could not post stays on the queue, and the others go on. */
public final class SlackHandler implements RequestStreamHandler {
    /** No post is begun after this much time, so that the last one ends within the function's two minutes. */
    private static final Duration BATCH_TIME = Duration.ofSeconds(40);

    private final Courier courier;
    private final Clock clock;
    private final FunctionLog log;

    public SlackHandler() {
        this(Variables.settings(System.getenv()));
    }

    private SlackHandler(Settings settings) {
        this(
                Aws.of(null, null, settings),
                settings,
                variable(Variables.TABLE),
                Clock.systemUTC(),
                new FunctionLog(System.out));
    }

    public SlackHandler(Aws aws, Settings settings, String table, Clock clock, FunctionLog log) {
        this.courier = new Courier(aws, settings, new Posts(new Table(aws.dynamoDb(), table), clock), clock, log);
        this.clock = clock;
        this.log = log;
    }

    @Override
    public void handleRequest(InputStream batch, OutputStream reply, @Nullable Context context) throws IOException {
        Instant deadline = clock.instant().plus(BATCH_TIME);
        QueuedMessage.handleEach(batch, reply, message -> !clock.instant().isAfter(deadline) && handle(message));
    }

    private boolean handle(QueuedMessage message) {
        try {
            return courier.deliver(alert(message.body()));
        } catch (BadInputException | DeniedException e) {
            log.error("slack-failed", Map.of("message", message.id(), "reason", String.valueOf(e.getMessage())), e);
        } catch (RuntimeException e) {
            log.error("slack-failed", Map.of("message", message.id()), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return false;
    }

    private static Alert alert(String body) {
        Alert alert = Alert.parse(body);
        if (alert.schemaVersion() != Alert.SCHEMA_VERSION) {
            throw new BadInputException("The message is not a GlueMeter alert of schema version " + Alert.SCHEMA_VERSION
                    + ". The subscription must use raw message delivery.");
        }
        return alert;
    }

    private static String variable(String name) {
        return Objects.requireNonNull(System.getenv(name), name + " is not set");
    }
}
