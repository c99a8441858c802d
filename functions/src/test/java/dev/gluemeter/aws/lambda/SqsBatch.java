package dev.gluemeter.aws.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gluemeter.text.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The event that Lambda gives for messages on a queue. They have their places in it as ids. */
public record SqsBatch(String json) {
    public static SqsBatch of(int delivery, String... bodies) {
        ObjectNode event = Json.MAPPER.createObjectNode();
        ArrayNode records = event.putArray("Records");
        for (int place = 0; place < bodies.length; place++) {
            records.addObject()
                    .put("messageId", Integer.toString(place))
                    .put("eventSource", "aws:sqs")
                    .put("body", bodies[place])
                    .putObject("attributes")
                    .put("ApproximateReceiveCount", Integer.toString(delivery));
        }
        return new SqsBatch(event.toString());
    }

    /** Gives the batch to the handler, and tells the ids of the messages that stay on the queue. */
    public List<String> failuresOf(RequestStreamHandler handler, Context context) {
        var reply = new ByteArrayOutputStream();
        try {
            handler.handleRequest(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)), reply, context);
            return Json.MAPPER
                    .readTree(reply.toByteArray())
                    .required("batchItemFailures")
                    .findValuesAsText("itemIdentifier");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
