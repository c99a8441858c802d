package dev.gluemeter.lab.bench;

import dev.gluemeter.aws.emulator.OrganisationStub;
import dev.gluemeter.aws.emulator.StubJob;
import dev.gluemeter.aws.emulator.StubRun;
import dev.gluemeter.aws.emulator.TestAccount;
import dev.gluemeter.aws.lambda.TestStack;
import dev.gluemeter.text.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times what reads a whole account, against the tests' emulators, with the budget of Glue calls lifted. */
record AccountBench(Path gluemeter, Path smallLog) {
    private static final int JOBS_WITH_LOGS = 20;
    private static final int JOBS_OF_A_MEMBER = 100;
    private static final long FIRST_MEMBER = 444455556666L;

    void all() throws IOException, InterruptedException {
        Timing.header("Account, as HTML");
        Path settings = Files.writeString(Files.createTempFile("settings", ".json"), TestAccount.UNHURRIED.toJson());
        for (int jobs : List.of(500, 5_000)) {
            try (TestStack stack = new TestStack()) {
                fill(stack, jobs);
                String input = Figures.count(jobs, "job");
                long start = System.nanoTime();
                stack.sweep();
                System.out.printf(
                        Locale.ROOT,
                        "| The first sweep | %s | %.2f s | | | |%n",
                        input,
                        (System.nanoTime() - start) / 1e9);
                for (String command : List.of("audit", "report")) {
                    time(command, settings, stack.account).print("`" + command + "`", input);
                }
            }
        }
        for (int accounts : List.of(3, 30)) {
            organisation(accounts, settings);
        }
        Files.delete(settings);
    }

    private void organisation(int accounts, Path settings) throws IOException, InterruptedException {
        try (TestAccount home = TestAccount.start()) {
            for (int number = 0; number < accounts * JOBS_OF_A_MEMBER; number++) {
                StubJob job = home.organisation()
                        .glue(Long.toString(FIRST_MEMBER + number % accounts), TestAccount.REGION)
                        .job("job-" + number);
                run(job, number, Instant.now());
            }
            time("audit", settings, home, "--org-role=" + OrganisationStub.ROLE)
                    .print(
                            "`audit --org-role`",
                            Figures.count(accounts, "account") + " of " + Figures.count(JOBS_OF_A_MEMBER, "job"));
        }
    }

    private Timing time(String command, Path settings, TestAccount account, String... more)
            throws IOException, InterruptedException {
        List<Object> line =
                new ArrayList<>(List.of(gluemeter, command, "--days=30", "--format=html", "--settings=" + settings));
        line.addAll(List.of(more));
        return Timing.of(3, account.environment("admin"), line.toArray());
    }

    private static StubRun run(StubJob job, int number, Instant now) {
        return job.run(now.minus(Duration.ofDays(1 + number % 28)), Duration.ofMinutes(10 + number % 20));
    }

    private void fill(TestStack stack, int jobs) throws IOException {
        byte[] log = Files.readAllBytes(smallLog);
        stack.setTime(Instant.now());
        stack.account.stack("GlueMeter", Map.of("TableName", stack.table));
        for (int number = 0; number < jobs; number++) {
            boolean logged = number < JOBS_WITH_LOGS;
            String name = "job-" + number;
            StubJob job = logged ? stack.loggedJob(name) : stack.account.glue().job(name);
            StubRun run = run(job, number, stack.now());
            if (logged) {
                stack.logged(run, log);
            }
        }
    }
}
