package dev.gluemeter.rules.scan;

import static dev.gluemeter.fixture.NodeSpec.node;
import static dev.gluemeter.fixture.StageSpec.stage;
import static dev.gluemeter.fixture.TaskSpec.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluemeter.engine.Analysis;
import dev.gluemeter.engine.Finding;
import dev.gluemeter.engine.rule.Advice;
import dev.gluemeter.fixture.LogBuilder;
import dev.gluemeter.fixture.NodeSpec;
import dev.gluemeter.fixture.Recorded;
import dev.gluemeter.fixture.Runs;
import dev.gluemeter.fixture.StageSpec;
import dev.gluemeter.fixture.TaskSpec;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordReadsTest {
    @Test
    void namesGluesOwnWaysToPruneWhereNearlyAllRecordsWereDropped() {
        Advice advice = analyze(log().job(read(19, reading()).and(1, reading().writes(1_000, 100_000))))
                .findings()
                .get(0)
                .advice();

        assertThat(advice.evidence()).contains("2,000,000 records", "at most 5%", "1 of 20 tasks");
        assertThat(advice.fix().text()).contains("push_down_predicate", "catalogPartitionPredicate");
        assertThat(advice.condition()).isNotNull();
    }

    @Test
    void looksPastThePlansThatSpark4LogsForMakingAnRdd() {
        List<Finding> findings = Runs.findings(Recorded.app("frame-window-spark4.0.gz"), new ScanNotPruned());

        assertThat(findings).extracting(finding -> finding.advice().cause()).containsExactly("filter-after-frame");
    }

    @Test
    void countsAFilterAfterToDfEvenBelowAnAggregation() {
        NodeSpec rows = node("Scan ExistingRDD", "Scan ExistingRDD[dt#1]").rows(2_000_000);
        NodeSpec filter = node("Filter", "Filter (dt#1 = 2026-04-26)", rows).rows(20_000);

        Analysis analysis = analyze(log().query(
                        node("HashAggregate", "HashAggregate", filter),
                        read(reading().writesShuffle(10, 1)).runs(rows, filter)));

        assertThat(analysis.findings().get(0).advice().evidence()).contains("about 1%");
    }

    @Test
    void staysSilentOnACopy() {
        Analysis analysis = analyze(log().job(read(reading().writes(1_000, 100_000))));

        assertThat(analysis.findings()).isEmpty();
        assertThat(analysis.skipped()).isEmpty();
    }

    @Test
    void listsTheBytesOfAnAggregationOrACountAsUnjudged() {
        StageSpec combined = read(reading().writesShuffle(1_000, 5));

        Analysis analysis =
                analyze(log().job(combined, stage(4, task(1)).after(combined).rdd("ShuffledRDD", "reduceByKey"))
                        .job(read(reading())));

        assertThat(analysis.findings()).isEmpty();
        assertThat(analysis.skipped().get(0).reason()).startsWith("4 GB was read as a DynamicFrame");
    }

    @Test
    void staysSilentWhereEveryTaskKeptAFewRecords() {
        assertThat(analyze(log().job(read(reading().writes(1_000, 500)))).findings())
                .isEmpty();
    }

    @Test
    void trustsAShuffleThatOnlyMovesRecords() {
        StageSpec moved =
                read(10, reading().writesShuffle(1_000, 500)).and(10, reading().writesShuffle(1_000, 5_000));

        assertThat(analyze(log().job(moved, stage(4, task(1)).after(moved).rdd("ShuffledRDD", "repartition")))
                        .findings())
                .hasSize(1);
    }

    private static TaskSpec reading() {
        return task(10).reads(100_000_000, 100_000);
    }

    private static StageSpec read(TaskSpec task) {
        return read(20, task);
    }

    private static StageSpec read(int tasks, TaskSpec task) {
        return stage(tasks, task).rdd("NewHadoopRDD", "newAPIHadoopRDD");
    }

    private static LogBuilder log() {
        return LogBuilder.cluster(2, 4);
    }

    private static Analysis analyze(LogBuilder log) {
        return Runs.analyze(Runs.evidence(log.app()), new ScanNotPruned());
    }
}
