package dev.gluemeter.aws.pipeline;

import dev.gluemeter.aws.collect.Aws;
import dev.gluemeter.tracking.alert.Alert;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import software.amazon.awssdk.services.sns.model.MessageAttributeValue;

/**
 * The SNS topic. An alert is two plain messages, as SNS drops the attributes of one that has a body for each protocol:
 * https://docs.aws.amazon.com/sns/latest/dg/sns-message-attributes.html
 */
public record Topic(Aws aws, String arn) {
    /** The attribute that subscriptions filter on. */
    public static final String FORMAT = "format";

    public static final String JSON = "json";
    public static final String TEXT = "text";

    /** The JSON goes first. If the text then fails and both are sent again, readers of JSON can drop the repeat by its id. */
    public void publish(Alert alert) {
        publish(alert, JSON, alert.json());
        publish(alert, TEXT, alert.text());
    }

    private void publish(Alert alert, String format, String body) {
        Map<String, MessageAttributeValue> attributes = new HashMap<>();
        BiConsumer<String, String> add = (name, value) -> attributes.put(
                name,
                MessageAttributeValue.builder()
                        .dataType("String")
                        .stringValue(value)
                        .build());
        add.accept(FORMAT, format);
        add.accept("kind", alert.kind().toString());
        add.accept("route", alert.route());
        add.accept("account", alert.account());
        add.accept("region", alert.region());
        if (alert.job() != null) {
            add.accept("job", alert.job());
        }
        aws.sns()
                .publish(request -> request.topicArn(arn)
                        .subject(alert.subject())
                        .message(body)
                        .messageAttributes(attributes));
    }
}
