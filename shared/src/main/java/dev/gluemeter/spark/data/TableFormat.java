package dev.gluemeter.spark.data;

import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.plan.PlanPosition;
import dev.gluemeter.text.Fix;
import java.util.List;
import java.util.Optional;

/**
 * All that depends on how a table is stored. The default methods describe a folder of files with partition directories,
 * so a format overrides only what differs. Each format is an enum with one constant, listed after {@code permits}.
 */
public sealed interface TableFormat permits Iceberg, Delta, Hudi, HiveTable, Jdbc, PlainFiles, OtherConnector {
    /** How a filter can spare a read some of its data. */
    enum Pruning {
        /** Spark leaves out directories, and sees through any function of their keys. */
        BY_DIRECTORY,
        /** The format leaves out files by its own metadata, given a bare column that is compared with a constant. */
        BY_METADATA,
        /** A database applies the filters that Spark sends it. */
        IN_DATABASE,
        /** The plan does not show it. */
        UNKNOWN
    }

    /** What the scan reads, if it is a scan of this format. {@link PlainFiles} is asked only when no other knows it. */
    Optional<Source> recognise(PlanNode scan);

    default Pruning pruning() {
        return Pruning.BY_DIRECTORY;
    }

    /** The name of what chooses the files, as the subject of a sentence in a finding. */
    default String pruner() {
        return "Spark";
    }

    /** What the plan shows of partition directories. A format that prunes both by them and by metadata overrides this. */
    default Optional<PartitionDirectories> directories(Scan scan) {
        return pruning() == Pruning.BY_DIRECTORY ? Optional.of(new PartitionDirectories(scan)) : Optional.empty();
    }

    /** Whether the scan left out a real part of its table. Empty where the log does not show that. */
    default Optional<Boolean> wasPruned(Scan scan) {
        // A filter on a directory's key always prunes. One that is checked against metadata may rule out nothing.
        return pruning() == Pruning.BY_DIRECTORY
                ? Optional.of(!scan.pushdown().columns().isEmpty())
                : Optional.empty();
    }

    /** Whether the scan feeds a rewrite of whole files, which uses every row: it changes some and copies the others. */
    default boolean feedsRewrite(Scan scan) {
        return false;
    }

    /** The write, if it is to a table of this format and Spark's own operators do not describe it in full. */
    default Optional<Write> recogniseWrite(PlanPosition write, DatasetNames names) {
        return Optional.empty();
    }

    /** The run's writes of this format that are {@linkplain Datasets#commands commands}, whose targets no operator names. */
    default List<Write> commands(Datasets datasets) {
        return List.of();
    }

    /** The run's writes that find the rows to change through the format's index. */
    default List<Upsert> upserts(Datasets datasets) {
        return List.of();
    }

    /** The run's MERGEs into tables of this format. One MERGE may span several queries. */
    default List<Merge> merges(Datasets datasets) {
        return List.of();
    }

    /** The run's statements that rewrote whole files of this format to change some of their rows. */
    default List<CopyOnWriteUpdate> copyOnWriteUpdates(Datasets datasets) {
        return List.of();
    }

    /** Whether the stage is the format's own work, such as on its log or its index, which the script does not shape. */
    default boolean isBookkeeping(Stage stage) {
        return false;
    }

    /** Whether this input of a plan is read for such work. A query that has no scan of the user's beside it is bookkeeping. */
    default boolean isBookkeeping(PlanPosition leaf) {
        return false;
    }

    /** Whether this stage, which the format's library started, is the one that writes the table's files. */
    default boolean writesFiles(Stage stage) {
        return false;
    }

    /** False for a read that the first release could not name, since naming it must not change a stored workload's key. */
    default boolean inWorkloadKey(Source source) {
        return true;
    }

    /** What the scan was given to prune by. */
    default Pushdown pushdown(PlanPosition scan) {
        return pruning() == Pruning.BY_METADATA
                ? Pushdown.ofPushedFilters(scan.node())
                : Pushdown.ofPartitionFilters(scan.node());
    }

    /** Whether {@link #pushdown} also goes by how many rows were kept, so that scans with one text can differ in it. */
    default boolean infersPushdownFromRows() {
        return false;
    }

    default FileCounts files(PlanNode scan) {
        return FileCounts.ofFileScan(scan);
    }

    /** How to make this write leave fewer files. Empty unless it is of this format, and the script cannot repartition for it. */
    default Optional<Fix> fewerFiles(Write write) {
        return Optional.empty();
    }

    /** How to merge the table's small files. Empty where the format has no command for it. */
    default Optional<Fix> compaction(Source table) {
        return Optional.empty();
    }
}
