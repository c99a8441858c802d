package dev.gluemeter.lab.bench;

import static dev.gluemeter.fixture.NodeSpec.node;
import static dev.gluemeter.fixture.StageSpec.stage;
import static dev.gluemeter.fixture.TaskSpec.task;

import dev.gluemeter.fixture.LogBuilder;
import dev.gluemeter.fixture.NodeSpec;
import dev.gluemeter.fixture.StageSpec;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Made-up logs that are extreme in one way each. */
final class LogShapes {
    /** @param size how many of the unit the large log has; the small one has a tenth */
    record Shape(String name, String unit, int size, IntFunction<LogBuilder> log) {}

    private static final int TABLES = 50;

    static final List<Shape> ALL = List.of(
            new Shape(
                    "tasks",
                    "tasks in one stage",
                    1_000_000,
                    tasks -> LogBuilder.cluster(20, 4).job(uneven(tasks))),
            new Shape("jobs", "Spark jobs", 50_000, jobs -> jobs(jobs, TABLES)),
            new Shape("tables", "tables, each with a finding", 20_000, tables -> jobs(tables, tables)),
            new Shape("union", "files in one union", 50_000, LogShapes::union),
            new Shape("plans", "KB in each of 20 plans", 10_000, LogShapes::plans),
            new Shape("executors", "executors", 1_000, LogShapes::executors));

    private LogShapes() {}

    private static StageSpec uneven(int tasks) {
        Random random = new Random(tasks);
        StageSpec stage = new StageSpec();
        for (int task = 0; task < tasks; task++) {
            double seconds = Math.exp(random.nextGaussian() / 2);
            stage.and(
                    1,
                    task(seconds)
                            .reads((long) (seconds * 30e6), (long) (seconds * 1e5))
                            .writesShuffle((long) (seconds * 1e5), 1000));
        }
        return stage;
    }

    private static LogBuilder jobs(int jobs, int tables) {
        LogBuilder log = LogBuilder.cluster(4, 4);
        for (int job = 0; job < jobs; job++) {
            NodeSpec scan = scan(job, tables);
            NodeSpec filter = filter(job, scan);
            log.query(
                            filter,
                            stage(1 + job % 5, task(0.3 + job % 7 / 10.0).reads(5_000_000, 400_000))
                                    .runs(scan, filter))
                    .idle(0.05);
        }
        return log;
    }

    /** A union of many filtered scans, each about a kilobyte of plan. */
    private static LogBuilder plans(int kilobytes) {
        LogBuilder log = LogBuilder.cluster(4, 4);
        for (int query = 0; query < 20; query++) {
            StageSpec stage = stage(2, task(60).reads(1_000_000_000, 1_000_000L * kilobytes));
            NodeSpec[] branches = new NodeSpec[kilobytes];
            for (int branch = 0; branch < kilobytes; branch++) {
                NodeSpec scan = scan(branch, TABLES);
                branches[branch] = filter(branch, scan);
                stage.runs(scan, branches[branch]);
            }
            log.query(node("Union", "Union", branches), stage);
        }
        return log;
    }

    /** Each file has its own scan and RDD, and all of them go into one join. */
    private static LogBuilder union(int files) {
        StageSpec stage = stage(4, task(600).reads(5_000_000L * files, 50_000L * files))
                .rdd("FileScanRDD", "Scan csv ")
                .rdds(files);
        NodeSpec[] scans = new NodeSpec[files];
        for (int file = 0; file < files; file++) {
            scans[file] = node("Scan csv ", "FileScan csv [id#%d] Format: CSV".formatted(file))
                    .metadata("Location", "InMemoryFileIndex(1 paths)[s3://lake/in/%d.csv]".formatted(file))
                    .rows(200_000);
            stage.runs(scans[file]);
        }
        NodeSpec join = node(
                        "BroadcastHashJoin",
                        "BroadcastHashJoin [id#0], [key#1], Inner, BuildRight, false",
                        node("Union", "Union", scans),
                        node("LocalTableScan", "LocalTableScan [key#1]").rows(10))
                .rows(200_000L * files);
        return LogBuilder.cluster(20, 4).query(join, stage.runs(join));
    }

    private static LogBuilder executors(int executors) {
        LogBuilder log = LogBuilder.cluster(executors, 4);
        for (int job = 0; job < 10; job++) {
            StageSpec read = uneven(executors * (4 + job));
            log.job(
                            read,
                            stage(executors * 4, task(2).readsShuffle(1_000_000, 1000))
                                    .after(read))
                    .idle(2);
        }
        return log;
    }

    private static NodeSpec scan(int number, int tables) {
        String table = "glue_catalog.sales.t" + number % tables;
        String columns = IntStream.range(0, 30)
                .mapToObj(column -> "column_" + column + "#" + (number + column))
                .collect(Collectors.joining(", "));
        return node(
                        "BatchScan " + table,
                        "BatchScan %s[%s, at#%d] %s (branch=null) [filters=at IS NOT NULL, groupedBy=] RuntimeFilters: []"
                                .formatted(table, columns, number, table))
                .rows(2_000_000)
                .metric("number of result data files", 90);
    }

    private static NodeSpec filter(int number, NodeSpec scan) {
        return node("Filter", "Filter (cast(at#%d as timestamp) >= 2026-04-26 11:00:00)".formatted(number), scan)
                .rows(20_000);
    }
}
