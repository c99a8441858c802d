package dev.gluemeter.aws.lambda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluemeter.aws.emulator.StubRun;
import dev.gluemeter.aws.slack.SlackHandler;
import dev.gluemeter.settings.Settings;
import dev.gluemeter.tracking.alert.AlertKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class LambdaJarIT {
    @AutoClose
    private final TestStack stack = new TestStack(UnloggedJob.PREFIXES);

    @TempDir
    private Path layer;

    private LambdaProcess start(Class<?> handler, String role) throws IOException {
        Map<String, String> environment = stack.environment(role);
        Path settings = Files.writeString(
                layer.resolve(Settings.FILE_NAME), stack.settings().toJson());
        environment.put(Settings.PATH_VARIABLE, settings.toString());
        return new LambdaProcess(
                LambdaProcess.JAR,
                handler,
                environment,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "-Djava.io.tmpdir=" + layer);
    }

    @Test
    void thePackagedAnalyzerTurnsARunIntoAFindingAndOneAlert() throws Exception {
        stack.setTime(Instant.now());
        try (LambdaProcess analyzer = start(AnalyzerHandler.class, "analyzer")) {
            new SampleRun(stack)
                    .becomesAFindingAndOneAlert(event -> assertThat(analyzer.deliver(event))
                            .as(analyzer.output())
                            .isEqualTo("{\"batchItemFailures\":[]}"));
            assertThat(analyzer.deliver("not JSON")).isEqualTo("{\"batchItemFailures\":[{\"itemIdentifier\":\"0\"}]}");
            assertThat(analyzer.output().lines()).hasSize(4).allMatch(line -> line.startsWith("{\"level\":"));
        }
        assertThat(stack.account.calls())
                .noneMatch(call -> call.to("sts") && call.role().equals("analyzer"));
    }

    @Test
    void thePackagedAnalyzerParsesAScriptAndUnpacksItsParserUnderTmp() throws Exception {
        StubRun run = UnloggedJob.in(stack.account, UnloggedJob.SCRIPT)
                .run(Instant.now().plusSeconds(2), Duration.ofSeconds(1));
        try (LambdaProcess analyzer = start(AnalyzerHandler.class, "analyzer")) {
            assertThat(analyzer.deliver(run.event())).as(analyzer.output()).isEqualTo("{\"batchItemFailures\":[]}");
        }
        assertThat(stack.store.findings().ofJob("permits"))
                .anySatisfy(found -> assertThat(found.advice().lines()).containsExactly(4, 5));
        assertThat(layer.resolve("tree-sitter-lib")).isNotEmptyDirectory();
        try (ZipFile jar = new ZipFile(LambdaProcess.JAR.toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .contains("lib/aarch64-linux-gnu-tree-sitter.so", "lib/aarch64-linux-gnu-tree-sitter-python.so");
        }
    }

    @Test
    void thePackagedSweepDigestAndSlackFunctionsRun() throws Exception {
        stack.account.glue().job("nightly").run(Instant.now().minus(Duration.ofDays(7)), Duration.ofHours(1));
        try (LambdaProcess sweep = start(SweepHandler.class, "sweep")) {
            sweep.invoke("{\"detail-type\": \"Scheduled Event\"}");
        }
        try (LambdaProcess digest = start(DigestHandler.class, "digest")) {
            digest.invoke("{}");
        }
        try (LambdaProcess slack = start(SlackHandler.class, "slack")) {
            slack.deliver(stack.alerts(AlertKind.DIGEST).get(0).json());
        }
        assertThat(stack.runs("nightly")).hasSize(1);
        assertThat(stack.account.slack().posts()).singleElement().asString().contains("spent last week");
    }
}
