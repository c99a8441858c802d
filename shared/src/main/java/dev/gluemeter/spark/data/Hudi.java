package dev.gluemeter.spark.data;

import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.expression.Expression;
import dev.gluemeter.spark.expression.Expression.Column;
import dev.gluemeter.spark.expression.FilterTerms;
import dev.gluemeter.spark.plan.Filter;
import dev.gluemeter.spark.plan.PlanPosition;
import dev.gluemeter.text.Fix;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Apache Hudi. It writes with RDDs, which no plan describes, so a write is known by the classes that started its stages.
 * It skips files by their statistics only where that was turned on, so only its partitions are relied on.
 */
public enum Hudi implements TableFormat {
    FORMAT;

    /** The type of a read that merges base files with log files, for which Spark shows no file scan. */
    private static final String MERGED = "hudi";

    private static final Pattern MERGED_SCAN = Pattern.compile("basePath='(\\w+:/[^']{1,2000})'");
    private static final Pattern TABLE_OF_SCAN = Pattern.compile("\\) (\\w+(?:\\.\\w+){1,2})$");
    private static final Pattern PATH = Pattern.compile("[\\[ (]path(?:=| -> )(\\w{1,20}:/[^,\\])]{1,2000})");
    private static final Pattern UPSERT = Pattern.compile("SparkUpsert(Delta)?CommitActionExecutor");
    private static final Pattern GLOBAL_INDEX = Pattern.compile("HoodieGlobal(Simple|Bloom)Index");

    @Override
    public Optional<Source> recognise(PlanNode scan) {
        if (PlainFiles.fileIndex(scan).startsWith("Hoodie")) {
            return PlainFiles.FORMAT.recognise(scan).map(files -> files.as(this));
        }
        Matcher path = MERGED_SCAN.matcher(scan.name());
        if (!scan.name().contains("HoodieTableMetaClient") || !path.find()) {
            return Optional.empty();
        }
        Matcher table = TABLE_OF_SCAN.matcher(scan.name());
        return Optional.of(new Source(
                this, table.find() ? Source.tableName(table.group(1)) : null, List.of(path.group(1)), MERGED));
    }

    @Override
    public boolean inWorkloadKey(Source source) {
        return !source.fileType().equals(MERGED);
    }

    @Override
    public String pruner() {
        return "Hudi";
    }

    @Override
    public Optional<PartitionDirectories> directories(Scan scan) {
        return isMerged(scan.node()) ? Optional.empty() : TableFormat.super.directories(scan);
    }

    /** A merged read is given the whole filter. If that tests one column and still drops rows, it is no partition column. */
    @Override
    public Pushdown pushdown(PlanPosition scan) {
        if (!isMerged(scan.node())) {
            return TableFormat.super.pushdown(scan);
        }
        Filter filter = Filter.above(scan);
        List<Expression> terms = filter.terms().stream()
                .filter(term -> !Filter.addedBySpark(term))
                .toList();
        Set<String> columns = terms.stream()
                .flatMap(term -> term.columns().stream())
                .map(Column::name)
                .collect(Collectors.toSet());
        return columns.size() == 1 && filter.rowsKept().orElse(0) < scan.node().rows()
                ? new Pushdown(Set.of(), false, false)
                : new Pushdown(columns, terms.stream().anyMatch(FilterTerms::byTime), false);
    }

    @Override
    public Optional<Boolean> wasPruned(Scan scan) {
        return isMerged(scan.node()) ? Optional.empty() : TableFormat.super.wasPruned(scan);
    }

    private static boolean isMerged(PlanNode scan) {
        return PlainFiles.fileIndex(scan).isEmpty();
    }

    @Override
    public boolean infersPushdownFromRows() {
        return true;
    }

    /** A stage that runs the operators of a plan, whose names are capitalised, is computing the script's own rows. */
    @Override
    public boolean isBookkeeping(Stage stage) {
        return stage.callers().contains("org.apache.hudi.")
                && !stage.hasRdd(rdd ->
                        rdd.name().equals("SQLExecutionRDD") || rdd.scope().matches("[A-Z].*"));
    }

    @Override
    public boolean writesFiles(Stage stage) {
        return stage.callers().contains("HoodieSparkSqlWriter")
                && stage.tasks().sum(TaskMetric.SHUFFLE_READ_RECORDS) > 0
                && stage.tasks().sum(TaskMetric.SHUFFLE_WRITE_RECORDS) == 0
                && stage.hasRdd(rdd -> rdd.callSite().startsWith("mapPartitionsWithIndex at BaseSpark"));
    }

    @Override
    public List<Write> commands(Datasets datasets) {
        return datasets.commands().stream()
                .filter(command -> command.node().arguments().contains("org.apache.hudi.")
                        || command.node().name().equals("Execute MergeIntoHoodieTableCommand"))
                .map(command -> {
                    Matcher path = PATH.matcher(command.node().arguments());
                    return Write.to(
                            command, verb(command, datasets), path.find() ? path.group(1) : null, datasets.names());
                })
                .toList();
    }

    private static Write.Verb verb(PlanPosition command, Datasets datasets) {
        List<String> callers =
                datasets.stagesOf(command.query()).stream().map(Stage::callers).toList();
        if (callers.stream().anyMatch(UPSERT.asPredicate())) {
            return Write.Verb.MERGE;
        }
        return callers.stream().anyMatch(stack -> stack.contains(".SparkDelete"))
                ? Write.Verb.DELETE
                : Write.Verb.WRITE;
    }

    /** Hudi lists the partitions to search, and later sizes the files of those to write, with a task for each partition. */
    @Override
    public List<Upsert> upserts(Datasets datasets) {
        return commands(datasets).stream()
                .filter(write -> write.verb() == Write.Verb.MERGE)
                .map(write -> upsert(write, datasets.stagesOf(write.query())))
                .toList();
    }

    private Upsert upsert(Write write, List<Stage> stages) {
        List<Stage> lookup = stages.stream()
                .takeWhile(stage -> !plansWrite(stage))
                .dropWhile(stage -> !GLOBAL_INDEX.matcher(stage.callers()).find())
                .filter(this::isBookkeeping)
                .toList();
        int searched = lookup.stream()
                .filter(stage -> stage.callers().contains("getLatestBaseFilesForAllPartitions"))
                .mapToInt(Stage::plannedTasks)
                .max()
                .orElse(0);
        int written = stages.stream()
                .filter(this::plansWrite)
                .mapToInt(Stage::plannedTasks)
                .findFirst()
                .orElse(searched);
        long rows = stages.stream()
                .filter(stage ->
                        !isBookkeeping(stage) && UPSERT.matcher(stage.callers()).find())
                .mapToLong(stage -> stage.tasks().sum(TaskMetric.SHUFFLE_WRITE_RECORDS))
                .max()
                .orElse(0);
        boolean bloom = lookup.stream().anyMatch(stage -> stage.callers().contains("GlobalBloom"));
        return new Upsert(
                write,
                write.query().outcome() == Outcome.SUCCEEDED,
                lookup,
                searched,
                written,
                rows,
                localIndex(bloom ? "BLOOM" : "SIMPLE"));
    }

    private boolean plansWrite(Stage stage) {
        return stage.callers().contains("getSmallFilesForPartitions") || writesFiles(stage);
    }

    private static Fix localIndex(String index) {
        return Fix.of(
                ("Change the index from GLOBAL_%1$s to %1$s, which searches only the partitions of the incoming rows. If keys can"
                                + " move, keep the index global: from Glue 5.0, RECORD_INDEX finds them without reading the table.")
                        .formatted(index),
                new Fix.Snippet("PySpark", ".option(\"hoodie.index.type\", \"" + index + "\")"),
                new Fix.Snippet("SQL", "SET hoodie.index.type = " + index));
    }

    @Override
    public Optional<Fix> compaction(Source table) {
        return Optional.of(Fix.of(
                "Turn on clustering in the job that writes the table, which merges small files. A merge-on-read table also needs"
                        + " compaction, which merges its log files.",
                new Fix.Snippet(
                        "PySpark",
                        ".option(\"hoodie.clustering.inline\", \"true\").option(\"hoodie.clustering.inline.max.commits\", \"4\")"),
                new Fix.Snippet("PySpark, for merge-on-read", ".option(\"hoodie.compact.inline\", \"true\")")));
    }
}
