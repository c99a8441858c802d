package dev.gluemeter.infra;

import dev.gluemeter.aws.slack.SlackHandler;
import dev.gluemeter.text.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Stands in for Lambda in {@code .ci/deploy}: hands the Slack function the message that is its one argument. */
final class SlackInvoker {
    private SlackInvoker() {}

    public static void main(String[] args) throws IOException {
        byte[] batch =
                Json.MAPPER.writeValueAsBytes(Map.of("Records", List.of(Map.of("messageId", "1", "body", args[0]))));
        var reply = new ByteArrayOutputStream();
        new SlackHandler().handleRequest(new ByteArrayInputStream(batch), reply, null);
        System.exit(Json.MAPPER
                .readTree(reply.toByteArray())
                .required("batchItemFailures")
                .size());
    }
}
