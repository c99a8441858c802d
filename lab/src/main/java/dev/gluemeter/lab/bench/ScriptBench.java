package dev.gluemeter.lab.bench;

import dev.gluemeter.text.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Times the commands that read scripts. */
record ScriptBench(Path project) {
    void all() throws IOException, InterruptedException {
        Timing.header("Scripts");
        Path gluemeter = project.resolve("gluemeter");
        Path sample = project.resolve("samples/newest-snapshot");
        Timing.of(9, gluemeter, "analyze", sample.resolve("eventlog.gz"), "--script", sample.resolve("script.py"))
                .print("`analyze --script`", "a sample");
        List<Path> jobs;
        try (Stream<Path> files = Files.list(project.resolve("lab/jobs"))) {
            jobs = files.filter(Files::isRegularFile).sorted().toList();
        }
        for (int count : List.of(1, 200, 2_000)) {
            Path folder = Files.createDirectories(project.resolve("lab/target/scripts-" + count));
            for (int script = 0; script < count; script++) {
                Files.write(folder.resolve("job" + script + ".py"), Files.readAllBytes(jobs.get(script % jobs.size())));
            }
            Timing.of(5, gluemeter, "check", folder).print("`check`", Figures.count(count, "script"));
        }
    }
}
