package dev.gluemeter.aws.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.gluemeter.aws.pipeline.Analyzer;
import dev.gluemeter.aws.pipeline.QueuedMessage;
import dev.gluemeter.aws.pipeline.RunEvent;
import dev.gluemeter.engine.Engine;
import dev.gluemeter.rules.Rules;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Map;

/** Takes Glue's events from SQS, and reports failures one by one, so that only those events are retried. */
public final class AnalyzerHandler implements RequestStreamHandler {
    private final Wiring wiring;
    private final Analyzer analyzer;

    public AnalyzerHandler() {
        this(Wiring.ofLambda());
    }

    AnalyzerHandler(Wiring wiring) {
        this(wiring, new Engine(Rules.ALL, wiring.settings()));
    }

    AnalyzerHandler(Wiring wiring, Engine engine) {
        this.wiring = wiring;
        this.analyzer = wiring.analyzer(engine);
    }

    @Override
    public void handleRequest(InputStream batch, OutputStream reply, Context context) throws IOException {
        Instant deadline = wiring.deadline(context);
        QueuedMessage.handleEach(
                batch, reply, message -> !wiring.clock().instant().isAfter(deadline) && handle(message, deadline));
    }

    private boolean handle(QueuedMessage message, Instant deadline) {
        RunEvent event = RunEvent.parse(message.body()).orElse(null);
        if (event == null) {
            wiring.log().warn("not-an-event", Map.of("messageId", message.id()));
            return false;
        }
        return wiring.succeeds(event.fields(), () -> {
            analyzer.handle(event, message.delivery(), deadline);
            return true;
        });
    }
}
