package dev.gluemeter.lab.bench;

import dev.gluemeter.text.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Times the commands that read a log on disk. */
record LogBench(BenchLogs logs, Path gluemeter, Path duckdb) {
    private static final String DUCKDB_QUERY = """
            SELECT "Stage ID", count(*), sum("Task Metrics"."Executor Run Time") t,
                   max("Task Info"."Finish Time" - "Task Info"."Launch Time")
            FROM read_json('%s', format='newline_delimited', maximum_object_size=67108864,
              columns={Event:'VARCHAR', "Stage ID":'BIGINT', "Task Metrics":'STRUCT("Executor Run Time" BIGINT)',
                       "Task Info":'STRUCT("Launch Time" BIGINT, "Finish Time" BIGINT)'})
            WHERE Event = 'SparkListenerTaskEnd' GROUP BY 1 ORDER BY t DESC LIMIT 2""";

    private static final long LOOP_BYTES = 1_100_000_000L;
    private static final long LARGE_BYTES = 4_000_000_000L;

    void peers(String sparkClassPath) throws IOException, InterruptedException {
        Timing.header("Beside the peers");
        besideDuckDb(logs.recorded());
        besideDuckDb(logs.repeated(logs.recorded(), 9));
        Timing.of(3, "java", "-cp", sparkClassPath, "dev.gluemeter.lab.bench.HistoryServerReplay", logs.recorded())
                .print("History Server replay", BenchLogs.size(logs.recorded()));
    }

    void killed(Path small) throws IOException, InterruptedException {
        Timing.header("A killed run");
        besideDuckDb(logs.killed(small, 400_000));
    }

    void loop(Path recorded) throws IOException, InterruptedException {
        Timing.header("A loop of small queries");
        besideDuckDb(logs.repeated(recorded, Math.toIntExact(LOOP_BYTES / Files.size(recorded))));
    }

    void varied() throws IOException, InterruptedException {
        Timing.header("Queries that all differ");
        besideDuckDb(logs.varied());
    }

    /** Any plain log of SQL work that has ended, made long. */
    void other(Path log) throws IOException, InterruptedException {
        Timing.header(log.getFileName().toString());
        besideDuckDb(logs.repeated(log, Math.toIntExact(Math.max(1, LARGE_BYTES / Files.size(log)))));
    }

    private void besideDuckDb(Path log) throws IOException, InterruptedException {
        List<Timing> timings = Timing.inTurns(
                7,
                Map.of(),
                List.of(
                        List.of(gluemeter, "analyze", log, "--format", "json"),
                        List.of(
                                duckdb,
                                "-c",
                                DUCKDB_QUERY.formatted(log.toString().replace("'", "''")))));
        timings.get(0).print("`analyze`", BenchLogs.size(log));
        timings.get(1).print("DuckDB, one query", BenchLogs.size(log));
    }

    void outputs(Path small) throws IOException, InterruptedException {
        Timing.header("Command");
        for (Path log : List.of(small, logs.recorded())) {
            for (String format : List.of("text", "json", "html")) {
                analyze(9, log, format).print("`analyze`, " + format, BenchLogs.size(log));
            }
            Timing.of(9, gluemeter, "compare", log, log).print("`compare`", "2 x " + BenchLogs.size(log));
        }
        for (int copies : List.of(100, 1_000)) {
            analyze(3, logs.folderOf(small, copies), "html").print("`analyze`, a folder", Figures.count(copies, "log"));
        }
    }

    void codecs(Path small) throws IOException, InterruptedException {
        Timing.header("Codec");
        for (String codec : BenchLogs.CODECS) {
            for (Path log : List.of(small, logs.recorded())) {
                analyze(5, logs.compressed(log, codec), "json").print(codec, BenchLogs.size(log));
            }
        }
    }

    void shapes() throws IOException, InterruptedException {
        Timing.header("Shape, as HTML");
        for (LogShapes.Shape shape : LogShapes.ALL) {
            for (int size : List.of(shape.size() / 10, shape.size())) {
                Path log = logs.shaped(shape, size);
                analyze(3, log, "html").print(Figures.count(size) + " " + shape.unit(), BenchLogs.size(log));
            }
        }
    }

    private Timing analyze(int runs, Path log, String format) throws IOException, InterruptedException {
        return Timing.of(runs, gluemeter, "analyze", log, "--format", format);
    }
}
