package dev.gluemeter.lab.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a recorded application longer: its work again and again, each time with new ids and later times. */
final class RepeatedLog {
    private static final Pattern SHIFTED =
            Pattern.compile("\"(?:(?<time>(?:Launch|Finish|Submission|Completion) Time|time|Timestamp)\":(?=\\d{13})"
                    + "|(?:(?:Stage|Job|Task|RDD) )?ID\":|(?:e|rootE)xecutionId\":|accumulatorId\":|spark\\.sql\\.execution\\.id\":\""
                    + "|(?<list>(?:Stage|Parent) IDs\":\\[)|(?<pairs>accumUpdates\":\\[))");
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final Pattern IN_LIST = Pattern.compile(",?(\\d+)");
    private static final Pattern IN_PAIRS = Pattern.compile(",?\\[(\\d+),-?\\d+]");

    private record Slot(int start, int end, long value, boolean time) {}

    private final byte[] log;
    private final int workStart;
    private final int workEnd;
    private final List<Slot> slots = new ArrayList<>();

    RepeatedLog(Path recorded) throws IOException {
        log = Files.readAllBytes(recorded);
        String text = new String(log, StandardCharsets.ISO_8859_1);
        workStart = text.lastIndexOf('\n', text.indexOf("SQLExecutionStart")) + 1;
        workEnd = text.lastIndexOf('\n', text.lastIndexOf("SparkListenerApplicationEnd")) + 1;
        if (workStart == 0 || workEnd == 0) {
            throw new IllegalArgumentException(recorded + " must be uncompressed, have a SQL query, and have ended");
        }
        for (Matcher key = SHIFTED.matcher(text).region(workStart, log.length); key.find(); ) {
            boolean many = key.group("list") != null || key.group("pairs") != null;
            Matcher number = (many ? (key.group("list") != null ? IN_LIST : IN_PAIRS) : NUMBER)
                    .matcher(text)
                    .region(key.end(), log.length);
            int group = many ? 1 : 0;
            for (boolean found = number.lookingAt();
                    found;
                    found = many && number.region(number.end(), log.length).lookingAt()) {
                slots.add(new Slot(
                        number.start(group),
                        number.end(group),
                        Long.parseLong(number.group(group)),
                        key.group("time") != null));
            }
        }
    }

    void write(int copies, OutputStream out) throws IOException {
        long ids = slots.stream()
                        .filter(slot -> !slot.time)
                        .mapToLong(Slot::value)
                        .max()
                        .orElseThrow()
                + 1;
        var times = slots.stream().filter(Slot::time).mapToLong(Slot::value).summaryStatistics();
        out.write(log, 0, workStart);
        for (int copy = 0; copy < copies; copy++) {
            int end = copy == copies - 1 ? log.length : workEnd;
            int written = workStart;
            for (Slot slot : slots) {
                if (slot.start < end) {
                    out.write(log, written, slot.start - written);
                    out.write(Long.toString(slot.value + copy * (slot.time ? times.getMax() - times.getMin() : ids))
                            .getBytes(StandardCharsets.US_ASCII));
                    written = slot.end;
                }
            }
            out.write(log, written, end - written);
        }
    }
}
