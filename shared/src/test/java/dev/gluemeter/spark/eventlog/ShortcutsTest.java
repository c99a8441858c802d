package dev.gluemeter.spark.eventlog;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gluemeter.fixture.MemoryLog;
import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Query;
import dev.gluemeter.text.BadInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

/** A shortcut never changes an answer: each log is read with the shortcuts on, and held against them off. */
class ShortcutsTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> TRAPS =
            List.of("]},\"Task Metrics\":{", "],\"Stage IDs\":[9]", "]", "}", "[{", "\\", "\"Accumulables\":[", "é]}");

    private static final List<String> NUMBERS = List.of(
            "0",
            "7",
            "007",
            "-3",
            "1.5",
            "2e3",
            "",
            "x1",
            "4294967296",
            "999999999999999999",
            "99999999999999999999",
            "true",
            "a\\\"b",
            "a\"b",
            "a\tb",
            "a\nb",
            "é");

    @Provide
    Arbitrary<String> logs() {
        return Arbitraries.of("merge-bad.gz", "task-retries.gz", "size-sql-join-x3.gz", "ice-q3-timestamp.gz");
    }

    @Property(tries = 16, seed = "8")
    void keyOrderSpacingAndOddValuesChangeNothing(
            @ForAll("logs") String name, @ForAll @DoubleRange(min = 0.3, max = 1) double kept, @ForAll Random random)
            throws IOException {
        StringBuilder spaced = new StringBuilder();
        StringBuilder original = new StringBuilder();
        StringBuilder disturbed = new StringBuilder();
        for (String line : head(name, kept)) {
            spaced.append(JSON.writer(new Spaced()).writeValueAsString(JSON.readTree(line)))
                    .append('\n');
            original.append(line).append('\n');
            disturbed.append(disturb(JSON.readTree(line), random)).append('\n');
        }
        List<String> expected = read(original.toString().getBytes(StandardCharsets.UTF_8), Shortcuts.OFF);

        assertThat(Dump.of(MemoryLog.read(spaced.toString()))).isEqualTo(expected);
        assertThat(Dump.of(MemoryLog.read(original.toString()))).isEqualTo(expected);
        assertThat(Dump.of(MemoryLog.read(disturbed.toString()))).isEqualTo(expected);
    }

    @Property(tries = 40, seed = "11")
    void theOrderOfAnEventsOwnKeysChangesNothing(@ForAll Random random) throws IOException {
        StringBuilder original = new StringBuilder();
        StringBuilder shuffled = new StringBuilder();
        for (String line : head("ice-q3-timestamp.gz", 1)) {
            ObjectNode event = (ObjectNode) JSON.readTree(line);
            if (event.has("modifiedConfigs")) {
                event.putObject("modifiedConfigs").put("spark.sql.shuffle.partitions", "7");
            }
            original.append(event).append('\n');
            shuffled.append(shuffle(event, random)).append('\n');
        }

        assertThat(Dump.of(MemoryLog.read(shuffled.toString())))
                .isEqualTo(Dump.of(MemoryLog.read(original.toString())));
    }

    @Property(tries = 40, seed = "10")
    void oddNumbersAmongLikeTasksChangeNothing(@ForAll("logs") String name, @ForAll Random random) throws IOException {
        byte[] log = head(name, 1).stream()
                .map(line -> line.contains("SparkListenerTaskEnd") ? withOddNumbers(line, random) : line)
                .collect(Collectors.joining("\n"))
                .getBytes(StandardCharsets.UTF_8);

        assertThat(read(log, Shortcuts.ON)).isEqualTo(read(log, Shortcuts.OFF));
    }

    /** A loop's stages, RDDs, metrics and job properties recur, and so are read by stencil. */
    @Property(tries = 12, seed = "14")
    void oddNumbersAmongRecurringValuesChangeNothing(@ForAll Random random) throws IOException {
        byte[] log = head("waste-sequential-loop.gz", 0.6).stream()
                .map(line -> random.nextInt(3) == 0 ? withOneOddNumber(line, random) : line)
                .collect(Collectors.joining("\n"))
                .getBytes(StandardCharsets.UTF_8);

        assertThat(read(log, Shortcuts.ON)).hasSizeGreaterThan(50).isEqualTo(read(log, Shortcuts.OFF));
    }

    @Test
    void stageStartsThatLackAKeyDoNotSpoilTheOthers() throws IOException {
        String head = "Submitted\",\"Stage Info\":\\{\"Stage ID\":\\d+,\"Stage ";
        String log = String.join("\n", head("waste-sequential-loop.gz", 1));
        for (int damaged = 0; damaged < 3; damaged++) {
            log = log.replaceFirst("(" + head + ")Attempt", "$1Bttempt");
        }

        assertThat(read(log.getBytes(StandardCharsets.UTF_8), Shortcuts.ON))
                .anyMatch(line -> line.contains("damage=[3 "))
                .isEqualTo(read(log.getBytes(StandardCharsets.UTF_8), Shortcuts.OFF));
    }

    private static String withOneOddNumber(String line, Random random) {
        List<MatchResult> numbers =
                Pattern.compile("\\d+|false").matcher(line).results().toList();
        MatchResult changed = numbers.get(random.nextInt(numbers.size()));
        String other = random.nextBoolean()
                ? Integer.toString(random.nextInt(50))
                : NUMBERS.get(random.nextInt(NUMBERS.size()));
        return line.substring(0, changed.start()) + other + line.substring(changed.end());
    }

    @Property(tries = 150, seed = "13")
    void damageAnywhereGivesTheSameResult(
            @ForAll("logs") String name, @ForAll @DoubleRange(min = 0.3, max = 1) double kept, @ForAll Random random)
            throws IOException {
        byte[] log = head(name, kept).stream()
                .map(line -> random.nextInt(6) == 0 ? damaged(line, random) : line)
                .collect(Collectors.joining("\n"))
                .getBytes(StandardCharsets.UTF_8);

        assertThat(read(log, Shortcuts.ON)).isEqualTo(read(log, Shortcuts.OFF));
    }

    /** Puts garbage into the line, in place of nothing, a few characters or all the rest. */
    private static String damaged(String line, Random random) {
        int from = random.nextInt(line.length());
        int to = Math.min(line.length(), from + List.of(0, 1, 40, line.length()).get(random.nextInt(4)));
        List<String> garbage = random.nextBoolean() ? TRAPS : NUMBERS;
        return line.substring(0, from) + garbage.get(random.nextInt(garbage.size())) + line.substring(to);
    }

    /** All that was read of the log, or the message with which it was refused. */
    private static List<String> read(byte[] log, Shortcuts shortcuts) {
        try {
            return Dump.of(EventLog.read(List.of(new MemoryLog("log", log)), () -> false, shortcuts));
        } catch (BadInputException refusal) {
            return List.of(refusal.getMessage());
        }
    }

    private static String withOddNumbers(String line, Random random) {
        return Pattern.compile("\\d+|driver|false|_LOCAL|ResultTask")
                .matcher(line)
                .replaceAll(
                        found -> random.nextInt(60) == 0 ? NUMBERS.get(random.nextInt(NUMBERS.size())) : found.group());
    }

    @Property(tries = 16, seed = "9")
    void rowsAreTheSumOfTheTasksUpdatesWhereverTheLogStops(
            @ForAll("logs") String name, @ForAll @DoubleRange(min = 0.3, max = 1) double kept) throws IOException {
        List<String> lines = head(name, kept);
        Map<Long, Long> updates = new HashMap<>();
        Set<Long> planned = new HashSet<>();
        for (String line : lines) {
            if (line.contains("sparkPlanInfo")) {
                planned.clear();
                JSON.readTree(line).findValues("accumulatorId").forEach(id -> planned.add(id.asLong()));
            }
            for (JsonNode metric : JSON.readTree(line).path("Task Info").path("Accumulables")) {
                if (metric.path("Name").asText().equals(PlanNode.OUTPUT_ROWS)) {
                    updates.merge(
                            metric.get("ID").asLong(), metric.get("Update").asLong(), Long::sum);
                }
            }
        }
        updates.keySet().retainAll(planned); // A running subquery is ahead of the last plan that was logged.
        Map<OptionalLong, Long> rows = new HashMap<>();
        for (Query query : MemoryLog.read(String.join("\n", lines)).queries()) {
            query.plans()
                    .get(0)
                    .nodes()
                    .forEach(node -> rows.put(
                            node.identity(),
                            node.metricByStage(PlanNode.OUTPUT_ROWS).values().stream()
                                    .mapToLong(Long::longValue)
                                    .sum()));
        }

        assertThat(rows.values().stream().filter(count -> count > 0))
                .containsExactlyInAnyOrderElementsOf(updates.values());
    }

    private static List<String> head(String name, double share) throws IOException {
        List<String> lines = RecordedText.of(name).lines().toList();
        return lines.subList(0, (int) (lines.size() * share));
    }

    /** Shuffles the keys of some objects, and gives others a key whose value looks like the end of a shortcut. */
    private static JsonNode disturb(JsonNode node, Random random) {
        node.forEach(child -> disturb(child, random));
        if (node instanceof ObjectNode object && random.nextInt(6) == 0) {
            if (object.has("ID")
                    || object.has("RDD ID")
                    || object.has("JVMHeapMemory")
                    || object.has("Merged Fetch Fallback Count")) {
                String trap = TRAPS.get(random.nextInt(TRAPS.size()));
                object.set(
                        "Odd",
                        random.nextBoolean()
                                ? object.textNode(trap)
                                : object.objectNode()
                                        .set("Task ", object.arrayNode().add(trap)));
            }
            shuffle(object, random);
        }
        return node;
    }

    private static ObjectNode shuffle(ObjectNode object, Random random) {
        List<Map.Entry<String, JsonNode>> fields =
                new ArrayList<>(object.deepCopy().properties());
        Collections.shuffle(fields, random);
        object.removeAll();
        fields.forEach(field -> object.set(field.getKey(), field.getValue()));
        return object;
    }

    private static final class Spaced extends MinimalPrettyPrinter {
        @Override
        public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
            json.writeRaw(": ");
        }
    }
}
