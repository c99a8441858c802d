package dev.gluemeter.aws.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gluemeter.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Predicate;

/**
 * A message that Lambda took from a queue. Lambda's own event types are not used, since they load a second JSON library
 * at each cold start.
 *
 * @param delivery 1 for the first time that the message is received
 */
public record QueuedMessage(String id, String body, int delivery) {
    /**
     * Hands on each message of a batch, and replies with those that were not handled, so that only they come again:
     * https://docs.aws.amazon.com/lambda/latest/dg/services-sqs-errorhandling.html
     */
    public static void handleEach(InputStream batch, OutputStream reply, Predicate<QueuedMessage> handled)
            throws IOException {
        ObjectNode result = Json.MAPPER.createObjectNode();
        ArrayNode failures = result.putArray("batchItemFailures");
        for (JsonNode item : Json.MAPPER.readTree(batch).required("Records")) {
            QueuedMessage message = new QueuedMessage(
                    item.path("messageId").asText(),
                    item.path("body").asText(),
                    item.at("/attributes/ApproximateReceiveCount").asInt(1));
            if (!handled.test(message)) {
                failures.addObject().put("itemIdentifier", message.id);
            }
        }
        Json.MAPPER.writeValue(reply, result);
    }
}
