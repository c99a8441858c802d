package dev.gluemeter.lab.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Prints the tables of docs/performance.md. Started by lab/bench, which says where things are. */
public final class Bench {
    private static final List<String> GROUPS =
            List.of("peers", "killed", "loop", "varied", "outputs", "scripts", "codecs", "shapes", "lambda", "account");

    private Bench() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path project = Path.of(property("project"));
        BenchLogs logs = new BenchLogs(Path.of(property("logs")));
        LogBench onLogs = new LogBench(logs, project.resolve("gluemeter"), Path.of(property("duckdb")));
        for (String group : args.length == 0 ? GROUPS : List.of(args)) {
            switch (group) {
                case "peers" -> onLogs.peers(property("spark"));
                case "killed" -> onLogs.killed(logs.small(project));
                case "loop" -> onLogs.loop(logs.tested(project, "waste-sequential-loop"));
                case "varied" -> onLogs.varied();
                case "scripts" -> new ScriptBench(project).all();
                case "outputs" -> onLogs.outputs(logs.small(project));
                case "codecs" -> onLogs.codecs(logs.small(project));
                case "shapes" -> onLogs.shapes();
                case "lambda" -> new LambdaBench(logs, project.resolve("functions/target/gluemeter-lambda.jar")).all();
                case "account" -> new AccountBench(project.resolve("gluemeter"), logs.small(project)).all();
                default -> {
                    if (!Files.isRegularFile(Path.of(group))) {
                        throw new IllegalArgumentException(group + " is neither a log nor one of " + GROUPS);
                    }
                    onLogs.other(Path.of(group));
                }
            }
        }
        System.exit(0); // The emulators' threads would run on.
    }

    private static String property(String name) {
        return Objects.requireNonNull(System.getProperty("bench." + name), name);
    }
}
