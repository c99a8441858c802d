package dev.gluemeter.spark.data;

import static dev.gluemeter.fixture.NodeSpec.node;
import static dev.gluemeter.fixture.StageSpec.stage;
import static dev.gluemeter.fixture.TaskSpec.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluemeter.engine.rule.Sketch;
import dev.gluemeter.fixture.LogBuilder;
import dev.gluemeter.fixture.MemoryLog;
import dev.gluemeter.fixture.NodeSpec;
import dev.gluemeter.fixture.Recorded;
import dev.gluemeter.spark.expression.Expression;
import dev.gluemeter.spark.plan.DatasetName;
import dev.gluemeter.spark.plan.Operators;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetsTest {
    @Test
    void tiesEachScanOfAMergeToItsRowsFilesAndStage() {
        Datasets datasets = Datasets.of(Recorded.app("merge-bad.gz"));

        assertThat(datasets.scans())
                .map(scan -> scan.source().tableOrPath().orElse("-") + " " + scan.rowsRead() + " " + scan.rowsKept()
                        + " " + scan.counts().files().orElseThrow() + " " + scan.stages())
                .containsExactly(
                        "glue_catalog.sales.orders 57600 57600 90 [stage 9]",
                        "glue_catalog.sales.orders 2592000 2592000 90 [stage 0]",
                        "glue_catalog.sales.orders_audit 1296000 12000 93 [stage 1]",
                        "glue_catalog.sales.orders_audit 1296000 12000 93 [stage 10]");
        assertThat(datasets.writes()).map(Write::table).containsExactly("glue_catalog.sales.orders");
    }

    @ParameterizedTest
    @CsvSource({"Scan parquet, 3", "HiveTableScan, 3", "Scan ExistingRDD, 0", "Scan In-memory table orders, 0"})
    void aPlanThatOnlyMakesAnRddCountsIfItFiltersAStoredTable(String leaf, int operators) {
        String log = LogBuilder.cluster(1, 4)
                .query(node(
                        "DeserializeToObject",
                        "DeserializeToObject",
                        node("Filter", "Filter (a#1 > 2)", node(leaf, leaf))))
                .text();

        assertThat(Operators.of(MemoryLog.read(log.replaceAll("(?m)^.*SparkListenerJob.*\\n", "")))
                        .positions())
                .hasSize(operators);
    }

    @Test
    void listsAReusedScanOnceAndSeesDynamicPruning() {
        List<Scan> scans = Datasets.of(Recorded.app("pq-dpp.gz")).scans();

        assertThat(scans)
                .map(scan -> scan.source().tableOrPath().orElse("-"))
                .containsExactly("s3://acme-lake/curated/clicks", "s3://acme-lake/curated/calendar");
        assertThat(scans.get(0).pushdown().dynamic()).isTrue();
        assertThat(new PartitionDirectories(scans.get(0)).keys()).containsExactly("dt");
        assertThat(scans.get(1).positions()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            BatchScan | BatchScan[a#1] c.db.t [filters=a IS NOT NULL, a >= 1777201200000000] RuntimeFilters: [] | Iceberg c.db.t [a] true
            BatchScan c.db.t | BatchScan c.db.t[a#1] c.db.t (branch=null) [filters=(a = 'x' OR b = 2), groupedBy=] RuntimeFilters: [] | Iceberg c.db.t [] false
            BatchScan c.db.t | BatchScan c.db.t[a#1] IcebergScan(table=c.db.t, schemaId=0, snapshotId=1, branch=null, filters=a IN ('x', 'y'), runtimeFilters=, groupedBy=) RuntimeFilters: [] | Iceberg c.db.t [a] false
            BatchScan | BatchScan[a#1] CSVScan DataFilters: [], Format: csv, Location: InMemoryFileIndex(1 paths)[s3://b/in], PartitionFilters: [(dt#2 = 2026-04-26)], PushedFilters: [] | PlainFiles s3://b/in [dt] true
            Scan hive spark_catalog.db.t | Scan hive spark_catalog.db.t [a#1], HiveTableRelation [`db`.`t`, Serde, Data Cols: [a#1], Partition Cols: [r#2]], [isnotnull(r#2), (r#2 = eu)] | HiveTable db.t [r] false
            Scan hive db.t | Scan hive db.t [a#1], HiveTableRelation [`db`.`t`, Serde, Data Cols: [a#1], Partition Cols: [r#2]] | HiveTable db.t [] false
            Scan JDBCRelation((select * from t where k = 'x') q) [numPartitions=1] | Scan JDBCRelation | Jdbc - [] false
            """)
    void readsEachFormOfScan(String name, String text, String expected) {
        Scan scan = datasets(node(name, text)).scans().get(0);

        assertThat(scan.format().getClass().getSimpleName() + " "
                        + scan.source().tableOrPath().orElse("-") + " "
                        + scan.pushdown().columns() + " " + scan.pushdown().byTime())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Execute InsertIntoHadoopFsRelationCommand | s3://b/out, false, Parquet, [path=s3://b/out], Overwrite, [a] | s3://b/out
            Execute InsertIntoHiveTable | `spark_catalog`.`db`.`t`, org.apache.Serde, false, [a] | db.t
            AppendData | org.apache.Lambda@1f, IcebergWrite(table=c.db.t, format=PARQUET) | db.t
            AtomicCreateTableAsSelect | org.apache.iceberg.spark.SparkCatalog@4a02, db.t, Project [a#1] | db.t
            """)
    void findsTheTargetOfAWrite(String name, String arguments, String target) {
        assertThat(datasets(node(name, name + " " + arguments))
                        .writes()
                        .get(0)
                        .name()
                        .map(DatasetName::text))
                .contains(target);
    }

    @Test
    void putsAPythonCallInThePlaceOfItsResult() {
        NodeSpec scan = node("BatchScan", "BatchScan[a#1] c.db.t [filters=]");
        NodeSpec plan = node(
                "Filter",
                "Filter pythonUDF0#9: boolean",
                node("BatchEvalPython", "BatchEvalPython [<lambda>(a#1)#4], [pythonUDF0#9]", scan));

        assertThat(datasets(plan).scans().get(0).filter().terms())
                .map(Expression::masked)
                .containsExactly("python_udf(a)");
    }

    private static Datasets datasets(NodeSpec plan) {
        return Datasets.of(
                LogBuilder.cluster(1, 1).query(plan, stage(1, task(1))).app());
    }

    @ParameterizedTest
    @CsvSource({
        "s3://hr/exports/Ann Lee.csv, 1, s3://hr/exports",
        "s3://hr/Ann Lee.parquet, 1, s3://hr",
        "s3://lake/orders.parquet, 12, s3://lake/orders.parquet",
        "s3://lake/orders/dt=2026-04-26, 12, s3://lake/orders"
    })
    void namesAReadByItsFolderAndNeverByAFile(String location, int files, String name) {
        assertThat(datasets(Sketch.files("parquet", location, files, 1000))
                        .scans()
                        .get(0)
                        .name())
                .hasToString(name);
    }

    @Test
    void knowsAReadWithNoPlanAndAPassThatInfersASchema() {
        assertThat(Datasets.of(Recorded.app("rdd-textfile-gz.gz")).reads()).hasExactlyElementsOfTypes(RddRead.class);
        assertThat(Datasets.of(Recorded.app("read-mixed-inferred.gz")).reads())
                .filteredOn(SchemaPass.class::isInstance)
                .map(read -> read.name().text())
                .containsExactly("s3://acme-feeds/mixed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            IsNotNull(dt)                                | [] false
            IsNotNull(dt), EqualTo(dt,2026-04-26)        | [dt] true
            In(dt, [2026-04-26,2026-04-27])              | [dt] true
            GreaterThanOrEqual(id,7)                     | [id] false
            """)
    void readsTheFiltersThatAConnectorWasGiven(String filters, String expected) {
        Scan scan = datasets(node("BatchScan t", "BatchScan t[id#1] PushedFilters: [" + filters + "]"))
                .scans()
                .get(0);

        Pushdown pushed = Pushdown.ofPushedFilters(scan.node());

        assertThat(pushed.columns() + " " + pushed.byTime()).isEqualTo(expected);
    }
}
