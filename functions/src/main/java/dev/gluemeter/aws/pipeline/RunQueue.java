package dev.gluemeter.aws.pipeline;

import dev.gluemeter.aws.collect.Aws;

/** The analyzer's queue. */
public record RunQueue(Aws aws, String url) {
    private static final int WAIT_SECONDS = 300;
    private static final int MOST_WAITS = 6;

    void add(RunEvent event) {
        send(event, 0);
    }

    /**
     * Puts the event back for five minutes, as a new message so that waiting does not count toward the dead letters.
     * Returns false, and sends nothing, if the event has waited long enough.
     */
    boolean postpone(RunEvent event) {
        if (event.waits() >= MOST_WAITS) {
            return false;
        }
        send(new RunEvent(event.job(), event.runId(), event.backfill(), event.waits() + 1), WAIT_SECONDS);
        return true;
    }

    private void send(RunEvent event, int delaySeconds) {
        aws.sqs()
                .sendMessage(request ->
                        request.queueUrl(url).messageBody(event.json()).delaySeconds(delaySeconds));
    }
}
