package dev.gluemeter.rules.scan;

import static dev.gluemeter.fixture.NodeSpec.node;
import static dev.gluemeter.fixture.StageSpec.stage;
import static dev.gluemeter.fixture.TaskSpec.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluemeter.engine.Finding;
import dev.gluemeter.fixture.LogBuilder;
import dev.gluemeter.fixture.NodeSpec;
import dev.gluemeter.fixture.Runs;
import dev.gluemeter.fixture.TaskSpec;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.data.Scan;
import dev.gluemeter.spark.plan.DatasetName;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Scans that differ only in their ids are diagnosed once, which must change no finding. */
class AlikeScansTest {
    private static final List<String> FILTERS = List.of(
            "(cast(at#%2$s as timestamp) >= 2026-04-26 00:00:00)",
            "(cast(at#%2$s as timestamp) >= 2026-04-27 00:00:00)",
            "(date_format(at#%2$s, yyyy-MM-dd, Some(UTC)) = 2026-04-26)",
            "(date_format(at#%3$s, yyyy-MM-dd, Some(UTC)) = 2026-04-26)",
            "(lower(region#%1$s) = west)",
            "(region#%1$s = ticket#%3$s)");

    @Property(tries = 25, seed = "19")
    void findingsAreThoseOfScansThatShareNothing(@ForAll long seed) {
        SparkApp alike = loop(new Random(seed), false);
        SparkApp apart = loop(new Random(seed), true);

        assertThat(distinctTexts(alike)).isLessThan(25);
        assertThat(distinctTexts(apart)).isEqualTo(40);
        assertThat(findings(alike)).isNotEmpty().isEqualTo(findings(apart));
    }

    @Test
    void aPathThatLooksLikeAColumnsIdStaysEachScansOwn() {
        LogBuilder log = LogBuilder.cluster(1, 4);
        for (String folder : List.of("batch#1", "batch#2")) {
            NodeSpec scan = node("Scan parquet", "FileScan parquet [id#1]")
                    .metadata("Location", "InMemoryFileIndex(1 paths)[s3://lake/" + folder + "]")
                    .rows(10);
            log.query(scan, stage(1, task(1)).runs(scan));
        }

        assertThat(Datasets.of(log.app()).namesRead())
                .map(DatasetName::text)
                .containsExactly("s3://lake/batch#1", "s3://lake/batch#2");
    }

    @Test
    void wideScansThatFilterOnDifferentColumnsOfOneNameAreNotAlike() {
        LogBuilder log = LogBuilder.cluster(1, 4);
        List<String> columns = IntStream.range(0, 100).mapToObj(id -> "c#" + id).toList();
        for (int filtered : List.of(98, 99, 99)) {
            NodeSpec scan = node("Scan parquet", "FileScan parquet " + columns).rows(10);
            log.query(
                    node("Filter", "Filter (c#" + filtered + " = 7)", scan),
                    stage(1, task(1)).runs(scan));
        }

        assertThat(distinctTexts(log.app())).isEqualTo(2);
    }

    /** @param apart whether each scan gets a note of its own, which no rule reads */
    private static SparkApp loop(Random random, boolean apart) {
        LogBuilder log = LogBuilder.cluster(2, 4);
        for (int pass = 0; pass < 40; pass++) {
            Object[] ids = {10 * pass + 1, 10 * pass + 2, 10 * pass + 3};
            NodeSpec scan = ScanLog.iceberg("region#%s, at#%s".formatted(ids[0], ids[1]), "", "")
                    .rows(ScanLog.ROWS)
                    .metric("number of result data files", 100)
                    .metadata("Note", apart ? "pass " + pass : "");
            NodeSpec input = random.nextInt(3) == 0
                    ? node(
                            "Project",
                            "Project [region#%1$s, at#%2$s, to_date(at#%2$s) AS at#%3$s]".formatted(ids),
                            scan)
                    : scan;
            long kept = List.of(2_000, 20_000, 1_900_000).get(random.nextInt(3));
            int fruitful = List.of(0, 1, 20).get(random.nextInt(3));
            NodeSpec filter = node(
                            "Filter",
                            "Filter "
                                    + FILTERS.get(random.nextInt(FILTERS.size()))
                                            .formatted(ids),
                            input)
                    .rows(kept);
            TaskSpec reader = task(1 + random.nextInt(9)).reads(1_000_000, ScanLog.ROWS / 20);
            log.query(
                    filter,
                    stage(20 - fruitful, reader)
                            .and(fruitful, reader.writes(1_000, kept / Math.max(1, fruitful)))
                            .runs(scan, filter));
        }
        return log.app();
    }

    private static long distinctTexts(SparkApp app) {
        return Datasets.of(app).scans().stream()
                .map(Scan::firstAlike)
                .distinct()
                .count();
    }

    private static List<Finding> findings(SparkApp app) {
        return Runs.analyze(Runs.evidence(app), new ScanNotPruned()).findings();
    }

    @Test
    void alikeHudiScansEachInferTheirPushdownFromTheirOwnRows() {
        LogBuilder log = LogBuilder.cluster(1, 4);
        String relation = "Scan MergeOnReadSnapshotRelation(HoodieTableMetaClient{basePath='s3://lake/pay'})";
        for (long kept : List.of(1_000L, 10L)) {
            NodeSpec scan = node(relation, relation + " [day#" + kept + "]").rows(1_000);
            NodeSpec filter =
                    node("Filter", "Filter (day#" + kept + " = 7)", scan).rows(kept);
            log.query(filter, stage(1, task(1)).runs(scan, filter));
        }
        SparkApp app = log.app();

        assertThat(distinctTexts(app)).isOne();
        assertThat(Datasets.of(app).scans())
                .map(scan -> scan.pushdown().columns())
                .containsExactly(Set.of("day"), Set.of());
    }
}
