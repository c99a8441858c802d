package dev.gluemeter.aws.emulator;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** SNS's {@code Publish}, with its limits, raw delivery to queues, and a count of subscribers. */
public final class SnsStub {
    /** The subject is null where none was given. */
    public record Published(String topic, String subject, String message, Map<String, String> attributes) {}

    private record Subscription(String queueUrl, Map<String, String> filter) {}

    private final TestAccount account;
    private final Map<String, List<Subscription>> topics = new ConcurrentHashMap<>();
    private final Queue<Published> published = new ConcurrentLinkedQueue<>();

    SnsStub(TestAccount account) {
        this.account = account;
    }

    /** Makes a topic, and gives its ARN. */
    public String topic(String name) {
        String arn = TestAccount.arn("sns", name);
        topics.putIfAbsent(arn, new CopyOnWriteArrayList<>());
        return arn;
    }

    /** The queue gets the bare messages that have all these attributes. */
    public void subscribe(String topic, String queueUrl, Map<String, String> filter) {
        topics.get(topic).add(new Subscription(queueUrl, filter));
    }

    public List<Published> published() {
        return List.copyOf(published);
    }

    Reply answer(Call call) {
        JsonNode request = call.request();
        if (call.action().equals("sns:GetTopicAttributes")) {
            return Reply.xml(
                    "GetTopicAttributes",
                    "<Attributes><entry><key>SubscriptionsConfirmed</key><value>"
                            + topics.get(request.path("TopicArn").asText()).size() + "</value></entry></Attributes>");
        }
        Map<String, String> attributes = new TreeMap<>();
        for (int i = 1; request.has("MessageAttributes.entry." + i + ".Name"); i++) {
            String entry = "MessageAttributes.entry." + i;
            attributes.put(
                    request.get(entry + ".Name").asText(),
                    request.path(entry + ".Value.StringValue").asText());
        }
        var message = new Published(
                request.path("TopicArn").asText(),
                request.path("Subject").asText(null),
                request.path("Message").asText(),
                attributes);
        if (!topics.containsKey(message.topic())) {
            return Reply.error("sns", 404, "NotFound", "Topic does not exist");
        }
        if ((message.subject() != null && !message.subject().matches("\\P{Cntrl}{1,99}"))
                || attributes.containsValue("")
                || message.message().isEmpty()
                || (message.message() + attributes).getBytes(StandardCharsets.UTF_8).length > 262_144) {
            return Reply.error("sns", 400, "InvalidParameter", "Invalid subject, attribute or message");
        }
        published.add(message);
        for (Subscription subscription : topics.get(message.topic())) {
            if (attributes.entrySet().containsAll(subscription.filter().entrySet())) {
                account.admin()
                        .sqs()
                        .sendMessage(
                                send -> send.queueUrl(subscription.queueUrl()).messageBody(message.message()));
            }
        }
        return Reply.xml("Publish", "<MessageId>" + UUID.randomUUID() + "</MessageId>");
    }
}
