package dev.gluemeter.spark.eventlog;

import static dev.gluemeter.fixture.StageSpec.stage;
import static dev.gluemeter.fixture.TaskSpec.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluemeter.fixture.LogBuilder;
import dev.gluemeter.fixture.MemoryLog;
import dev.gluemeter.fixture.Recorded;
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Tasks;
import dev.gluemeter.text.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedLogTest {
    private static final String LOG =
            LogBuilder.cluster(1, 4).job(stage(8, task(1))).text();

    @Test
    void countsACorruptLineThatIsNeeded() {
        SparkApp app = MemoryLog.read(LOG.replaceFirst("\"Task Metrics\":\\{", "\"Task Metrics\":#"));

        assertThat(app.totals().tasks()).isEqualTo(7);
        assertThat(app.health().damage()).hasSize(2).contains("1 corrupt line could not be read.");
    }

    @Test
    void countsTwoLinesThatRanIntoOne() {
        assertThat(MemoryLog.read(LOG.replaceFirst("\\[]}}\n", "[]}}")).health().damage())
                .contains("1 corrupt line could not be read.");
    }

    @Test
    void countsATaskThatIsCutShortAmongItsLike() {
        int lastTask = LOG.lastIndexOf("SparkListenerTaskEnd");
        int items = LOG.indexOf('[', lastTask) + 1;
        SparkApp app = MemoryLog.read(LOG.substring(0, items) + "\n" + LOG.substring(items));

        assertThat(app.totals().tasks()).isEqualTo(7);
        assertThat(app.health().damage()).contains("2 corrupt lines could not be read.");
    }

    @Test
    void countsATaskThatIsCutShortAndRunsIntoTheNext() {
        int last = LOG.lastIndexOf("{\"Event\":\"SparkListenerTaskEnd");
        int items = LOG.indexOf('[', LOG.lastIndexOf("SparkListenerTaskEnd", last)) + 1;
        SparkApp app = MemoryLog.read(LOG.substring(0, items) + LOG.substring(last));

        assertThat(app.totals().tasks()).isEqualTo(6);
        assertThat(app.health().damage()).contains("1 corrupt line could not be read.");
    }

    @Test
    void refusesTimesInSeconds() {
        assertThatThrownBy(() -> MemoryLog.read(LOG.replaceAll(":(\\d{10})\\d{3}\\b", ":$1")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("not in milliseconds");
    }

    @Test
    void reportsDroppedEvents() {
        SparkApp app = MemoryLog.read(LOG.replaceFirst(".*SparkListenerTaskEnd.*\n", ""));

        assertThat(app.health().damage()).singleElement().asString().contains("lacks the ends of 1 task");
    }

    @Test
    void keepsWhatCameBeforeACorruptBlock() throws IOException {
        byte[] log = Files.readAllBytes(Recorded.path("codec-lz4.lz4"));
        Arrays.fill(log, log.length * 3 / 4, log.length * 3 / 4 + 50, (byte) 7);
        SparkApp app = MemoryLog.read(log);

        assertThat(app.totals().tasks()).isBetween(1L, 100L);
        assertThat(app.health().damage()).singleElement().asString().contains("block is corrupt");
    }

    @Test
    void neverTakesABrokenConnectionForABrokenLog() throws IOException {
        byte[] head = Arrays.copyOf(Files.readAllBytes(Recorded.path("healthy-etl.gz")), 30_000);
        InputStream broken = new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException("Connection reset");
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return read();
            }
        };

        assertThatThrownBy(() -> EventLog.read(
                        List.of(part(() -> new SequenceInputStream(new ByteArrayInputStream(head), broken)))))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("Connection reset");
    }

    @Test
    void stopsWhenTimeRunsOut() {
        byte[] log = LogBuilder.cluster(1, 4).job(stage(2000, task(1))).bytes();
        SparkApp app = EventLog.read(List.of(new MemoryLog("log", log)), () -> true);

        assertThat(app.totals().tasks()).isBetween(1L, 1999L);
        assertThat(app.health().damage()).singleElement().asString().startsWith("Time ran out");
    }

    @Test
    void aKilledRunsLogIsFetchedOnce() {
        byte[] log = LogBuilder.cluster(100, 4)
                .job(stage(2000, task(10)))
                .cutAfter(45)
                .bytes();
        AtomicInteger fetches = new AtomicInteger();
        LogPart counted = new LogPart() {
            @Override
            public String name() {
                return "log";
            }

            @Override
            public InputStream open() {
                fetches.incrementAndGet();
                return new ByteArrayInputStream(log);
            }
        };

        assertThat(EventLog.read(List.of(counted)).stages().get(0).tasks().count(Outcome.UNFINISHED))
                .isEqualTo(400);
        assertThat(fetches).hasValue(1);
    }

    @Test
    void countsNoTaskTwiceWheneverTimeRunsOut() {
        byte[] log = LogBuilder.cluster(100, 4)
                .job(stage(4000, task(10)))
                .cutAfter(95)
                .bytes();
        Duration whole = MemoryLog.read(log).taskTime();
        AtomicInteger chunks = new AtomicInteger();
        EventLog.read(List.of(new MemoryLog("log", log)), () -> chunks.incrementAndGet() < 0);
        assertThat(chunks.get()).isGreaterThan(6);

        for (int allowed = 0; allowed < chunks.get(); allowed++) {
            AtomicInteger left = new AtomicInteger(allowed);
            SparkApp app = EventLog.read(List.of(new MemoryLog("log", log)), () -> left.decrementAndGet() < 0);

            Tasks tasks = app.stages().get(0).tasks();
            assertThat(IntStream.range(0, tasks.count()).map(tasks::partition)).doesNotHaveDuplicates();
            assertThat(app.taskTime()).isLessThanOrEqualTo(whole);
            assertThat(app.health().damage())
                    .filteredOn(note -> note.startsWith("Time ran out"))
                    .hasSize(1);
        }
    }

    @Test
    void countsExecutorsThatOnlyItsTasksName() {
        String log = LogBuilder.cluster(50, 4)
                .set("spark.executor.cores", "4")
                .job(stage(200, task(60)))
                .text();
        SparkApp app = MemoryLog.read(log.replaceAll(".*SparkListenerExecutorAdded.*\n", ""));

        assertThat(app.executors())
                .containsExactlyInAnyOrderElementsOf(MemoryLog.read(log).executors());
        assertThat(app.slots()).isEqualTo(200);
        assertThat(app.health().damage()).singleElement().asString().contains("arrival of 50 executors");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 7})
    void garbageInATasksSqlMetricsIsHarmlessInAnyTask(int task) {
        AtomicInteger seen = new AtomicInteger();
        String log = LOG.lines()
                .map(line -> line.contains("SparkListenerTaskEnd") && seen.getAndIncrement() == task
                        ? line.replace("\"Accumulables\":[", "\"Accumulables\":[#{garbage\"")
                        : line)
                .collect(Collectors.joining("\n"));

        assertThat(log).contains("garbage");
        assertThat(Dump.of(MemoryLog.read(log))).isEqualTo(Dump.of(MemoryLog.read(LOG)));
    }

    @Test
    void refusesTwoApplications() {
        String other = LogBuilder.cluster(1, 4)
                .startedAt(Instant.parse("2026-12-02T00:00:00Z"))
                .text();

        assertThatThrownBy(() -> MemoryLog.read(LOG + other))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("more than one application");
    }

    @Test
    void refusesALineThatNeverEnds() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return 'x';
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                return length;
            }
        };

        assertThatThrownBy(() -> EventLog.read(List.of(part(() -> new SequenceInputStream(
                        new ByteArrayInputStream(LOG.getBytes(StandardCharsets.UTF_8)), endless)))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("a line of more than 64 MiB");
    }

    @Test
    void refusesNestingPastTheLimit() {
        String deep = "{\"Event\":\"SparkListenerJobEnd\",\"a\":" + "[".repeat(Limits.NESTING) + "\n";

        assertThatThrownBy(() -> MemoryLog.read(LOG + deep + LOG))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("nested more than 2,000 deep");
    }

    private static LogPart part(Supplier<InputStream> bytes) {
        return new LogPart() {
            @Override
            public String name() {
                return "log";
            }

            @Override
            public InputStream open() {
                return bytes.get();
            }
        };
    }
}
