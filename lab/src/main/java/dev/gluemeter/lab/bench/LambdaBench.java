package dev.gluemeter.lab.bench;

import dev.gluemeter.aws.emulator.StubJob;
import dev.gluemeter.aws.lambda.AnalyzerHandler;
import dev.gluemeter.aws.lambda.LambdaProcess;
import dev.gluemeter.aws.lambda.TestStack;
import dev.gluemeter.text.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Times the packaged analyzer under AWS's runtime interface client, held to one core. */
record LambdaBench(BenchLogs logs, Path jar) {
    /** Those of Lambda's Java 21 runtime at 1,024 MB, which leaves out the optimising compiler. */
    private static final String[] JVM = {
        "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx870m", "-XX:ActiveProcessorCount=2"
    };

    void all() throws IOException, InterruptedException {
        Timing.header("Lambda, on one core");
        Path usual = logs.head(20_000_000);
        time(out -> Files.copy(usual, out), 10);
        RepeatedLog huge = new RepeatedLog(logs.recorded());
        time(out -> huge.write(50, out), 0);
    }

    private void time(BenchLogs.Maker log, int warmRuns) throws IOException, InterruptedException {
        try (TestStack stack = new TestStack();
                LogServer s3 = new LogServer(log)) {
            Map<String, String> environment = stack.environment("analyzer");
            environment.put("AWS_ENDPOINT_URL_S3", s3.endpoint());
            StubJob job = stack.loggedJob("joins");
            List<Timing> timings = new ArrayList<>();
            long start = System.nanoTime();
            try (LambdaProcess lambda = new LambdaProcess(jar, AnalyzerHandler.class, environment, JVM)) {
                ProcessHandle process = lambda.handle();
                new ProcessBuilder("taskset", "-acp", "0", Long.toString(process.pid()))
                        .start()
                        .waitFor();
                double cpu = 0;
                for (int run = 0; run <= warmRuns; run++) {
                    Instant began = Instant.now().minus(Duration.ofHours(warmRuns - run + 1L));
                    lambda.deliver(job.run(began, Duration.ofMinutes(30)).event());
                    double total =
                            Figures.seconds(process.info().totalCpuDuration().orElseThrow());
                    timings.add(new Timing((System.nanoTime() - start) / 1e9, total - cpu, peakMib(process), 0));
                    cpu = total;
                    start = System.nanoTime();
                }
                if (stack.runs(job.name()).stream().anyMatch(run -> run.spend().log() == null)) {
                    throw new IllegalStateException("A log was not read: " + lambda.output());
                }
            }
            timings.remove(0).print("Cold start and first run", Figures.bytes(s3.size()));
            timings.sort(Comparator.comparingDouble(Timing::seconds));
            if (warmRuns > 0) {
                timings.get(warmRuns / 2).print("A later run", Figures.bytes(s3.size()));
            }
        }
    }

    private static long peakMib(ProcessHandle process) throws IOException {
        String status = Files.readString(Path.of("/proc", Long.toString(process.pid()), "status"));
        return Long.parseLong(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1")) / 1024;
    }
}
