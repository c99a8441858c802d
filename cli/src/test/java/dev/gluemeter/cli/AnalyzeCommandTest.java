package dev.gluemeter.cli;

import static dev.gluemeter.fixture.StageSpec.stage;
import static dev.gluemeter.fixture.TaskSpec.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gluemeter.fixture.LogBuilder;
import dev.gluemeter.fixture.NodeSpec;
import dev.gluemeter.fixture.Recorded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnalyzeCommandTest {
    @TempDir
    Path folder;

    private Path log;

    @BeforeEach
    void writeLog() throws IOException {
        log = Cases.write(Cases.timestampFilter(LogBuilder.START), folder.resolve("log"));
    }

    @Test
    void leadsWithTheMoneyAndThenTheFix() {
        Cli result = Cli.run("analyze", log, "--runs-per-month", 100).succeeds();
        assertThat(result.words())
                .containsSubsequence(
                        "8 x G.4X for 25 min",
                        "Cost $587 a month",
                        "Saving ",
                        "Where the money went",
                        "Read sales.orders: 5,600,000,000 rows",
                        "1. Saves ",
                        " confidence: ",
                        "Step 2 of 3",
                        "TIMESTAMP_NTZ '<start>'",
                        "Assumed");
        assertThat(result.out().lines().filter(line -> !line.contains("'<"))).allMatch(line -> line.length() <= 80);
        assertThat(result.err()).isEmpty();
    }

    @Test
    void aStepCountsEveryFolderThatItDoesNotList() throws IOException {
        LogBuilder folders = LogBuilder.cluster(1, 4);
        NodeSpec[] scans = IntStream.range(0, 30)
                .mapToObj(at -> NodeSpec.node("Scan parquet", "FileScan parquet [id#1]")
                        .metadata("Location", "InMemoryFileIndex(1 paths)[s3://lake/shop" + at + "]")
                        .rows(10))
                .toArray(NodeSpec[]::new);
        Path union = Cases.write(
                folders.query(
                        NodeSpec.node("Union", "Union", scans),
                        stage(4, task(60)).runs(scans)),
                folder.resolve("union"));

        assertThat(Cli.run("analyze", union).words()).contains("and 25 more, in --format json");
        assertThat(Cli.run("analyze", union, "--format", "html").out()).contains("and 10 more, in --format json");
        assertThat(Cli.run("analyze", union, "--format", "json").json().findValues("inputs"))
                .anyMatch(inputs -> inputs.size() == 30);
    }

    @Test
    void infersTheRunAndLabelsEachGuess() {
        JsonNode json = Cli.run("analyze", log, "--format", "json").json();
        assertThat(json.at("/cost/usd").asDouble()).isCloseTo(32 * 1500 / 3600.0 * 0.44, within(1e-4));
        assertThat(json.at("/totals/tasks").asInt()).isEqualTo(1120);
        assertThat(json.at("/findings/0/cause").asText()).isEqualTo("timestamp-vs-ntz-cast");
        assertThat(json.at("/findings/0/taskSecondsSaved").asDouble()).isPositive();
        assertThat(json.at("/findings/0/notes").toString()).containsPattern("22,\\d{3} needless S3 GET");
        assertThat(json.at("/sizes/0/executors").asInt()).isOne();
        assertThat(json.get("savingUsdPerMonth").isNull()).isTrue();
        assertThat(json.get("assumptions").toString())
                .contains("--worker-type", "--workers", "--glue-version", "--execution-seconds", "--region");
    }

    @Test
    void assumesNothingThatFlagsSay() {
        JsonNode json = Cli.run(
                        "analyze",
                        log,
                        "--format",
                        "json",
                        "--worker-type",
                        "g.4x",
                        "--workers",
                        8,
                        "--glue-version",
                        "5.0",
                        "--region",
                        "sa-east-1",
                        "--execution-seconds",
                        1800)
                .json();
        assertThat(json.at("/cost/usd").asDouble()).isCloseTo(16 * 0.69, within(1e-4));
        assertThat(json.get("assumptions").toString()).doesNotContain("--");
    }

    @Test
    void pricesExecutorsThatCameAndWentForTheirOwnTime() {
        JsonNode json = Cli.run("analyze", Recorded.path("dynamic-allocation.gz"), "--format", "json")
                .json();
        assertThat(json.at("/run/autoScaling").asBoolean()).isTrue();
        assertThat(json.get("assumptions").toString()).contains("Auto Scaling is assumed");
    }

    @Test
    void usesTheSettingsPrices() throws IOException {
        Path settings = Files.writeString(folder.resolve("settings.json"), "{\"discountPercent\": 50}");
        assertThat(Cli.run("analyze", log, "--format", "json", "--settings", settings)
                        .json()
                        .at("/cost/usdPerDpuHour")
                        .asDouble())
                .isEqualTo(0.22);
    }

    @Test
    void tellsACleanRunFromOneThatCouldNotBeJudged() throws IOException {
        String whole =
                Cli.run("analyze", Recorded.path("healthy-etl.gz")).succeeds().words();
        String damaged = Cli.run("analyze", damaged()).succeeds().words();
        assertThat(whole)
                .containsSubsequence(
                        "Checked",
                        "found none of these",
                        "scan-not-pruned",
                        "Costliest",
                        "from clicks",
                        "of the slots busy")
                .containsOnlyOnce("--job")
                .doesNotContain("Partial", "Could not look", "Not understood");
        assertThat(damaged).contains("Partial");
    }

    @Test
    void theGateFailsOnAFindingAndStillPrintsTheResult() {
        Cli result = Cli.run("analyze", log, "--fail-on", "merge-target-full-scan,scan-not-pruned", "--format", "json");
        assertThat(result.exit()).isOne();
        assertThat(result.err()).contains("Failed: scan-not-pruned on", "orders.created_at");
        assertThat(result.json().get("findings")).isNotEmpty();
    }

    @Test
    void theGatePassesThePrunedRun() throws IOException {
        Path fixed = Cases.write(Cases.timestampFilterFixed(LogBuilder.START), folder.resolve("fixed"));
        assertThat(Cli.run("analyze", fixed, "--fail-on", "scan-not-pruned")
                        .succeeds()
                        .err())
                .isEmpty();
    }

    @Test
    void theGateFailsOnADamagedLog() throws IOException {
        Cli result = Cli.run("analyze", damaged(), "--fail-on", "scan-not-pruned");
        assertThat(result.exit()).isOne();
        assertThat(result.err()).contains("could not look");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "json", "html"})
    void noControlCharacterOfANameIsPrinted(String format) throws IOException {
        Path named = Cases.write(
                Cases.idleWorkers(LogBuilder.START).set("spark.glue.JOB_NAME", Cases.MARKUP), folder.resolve("named"));
        assertThat(Cli.run("analyze", named, "--format", format).succeeds().out())
                .contains("onerror")
                .doesNotContain("\u001b", "\u009b");
    }

    @Test
    void aMissingEmptyOrForeignFileGetsOneMessage() throws IOException {
        Cli.run("analyze", folder.resolve("absent")).refuses(2, "absent");
        Cli.run("analyze", Files.createFile(folder.resolve("blank"))).refuses(2, "blank", "empty");
        Cli.run("analyze", Files.writeString(folder.resolve("a.csv"), "id,name\n1,x\n"))
                .refuses(2, "a.csv");
        Cli.run("analyze", Files.writeString(folder.resolve("a.json"), "{\"JobRun\": {}}\n"))
                .refuses(2, "a.json");
        Cli.run("analyze", Files.createDirectory(folder.resolve("hollow"))).refuses(2, "hollow");
    }

    @ParameterizedTest
    @CsvSource({
        "--workers, 1, from 2",
        "--workers, many, --workers",
        "--worker-type, G.3X, G.4X",
        "--glue-version, auto, not a Glue version",
        "--region, virginia, not a region",
        "--runs-per-month, NaN, takes a number",
        "--execution-seconds, -1, above 0",
        "--format, xml, --format",
        "--fail-on, pruning, scan-not-pruned",
        "--run, jr_1, needs --job",
        "--job, orders, no LOG",
        "--colour, on, analyze --help"
    })
    void aBadFlagGetsOneMessage(String flag, String value, String cause) {
        Cli.run("analyze", log, flag, value).refuses(2, cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--help", "analyze", "compare", "audit", "init", "doctor", "report", "findings", "mute"})
    void helpHasExamplesAndFitsTheTerminal(String command) {
        String help = (command.equals("--help") ? Cli.run(command) : Cli.run(command, "--help"))
                .succeeds()
                .out();
        assertThat(help).contains("Examples:", "--version");
        assertThat(help.lines()).allMatch(line -> line.length() <= 80);
    }

    @Test
    void aCommandMustBeNamed() {
        Cli.run().refuses(2, "--help");
        Cli.run("analyze").refuses(2, "Name an event log");
    }

    private Path damaged() throws IOException {
        String text = LogBuilder.cluster(1, 4).job(stage(8, task(1))).text();
        return Files.writeString(
                folder.resolve("damaged"),
                text.replaceFirst("\"Task Info\":\\{", "\"Task Info\":{{")
                        .replaceAll("(SparkListenerJobEnd\",)", "$1,"));
    }
}
