package dev.gluemeter.spark.plan;

import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.expression.Expression;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One exchange of rows between stages. */
public record Shuffle(PlanPosition position) {
    /** What the rows are brought together for. */
    public enum Purpose {
        JOIN,
        AGGREGATE,
        WINDOW,
        SORT,
        REPARTITION
    }

    static final String OPERATOR = "Exchange";

    private static final Set<String> CARRIERS = Set.of(
            "ShuffleQueryStage",
            "AQEShuffleRead",
            "CustomShuffleReader",
            "ReusedExchange",
            "InputAdapter",
            "Sort",
            "Project");
    private static final Pattern PARTITIONING = Pattern.compile("(?:hash|range)partitioning\\(");

    /** Spark names a shuffle's origin from 3.1 on. Before, only {@code repartition(n)} can be told, by its round robin. */
    private static final Pattern COUNT_GIVEN =
            Pattern.compile(", REPARTITION_(?:BY|WITH)_NUM|^Exchange RoundRobinPartitioning\\(\\d+\\)(?!, RE)");

    static boolean is(PlanNode node) {
        return node.name().equals(OPERATOR);
    }

    /** Whether the operator only brings a shuffle's rows to the one that wants them. */
    static boolean carries(PlanNode node) {
        return CARRIERS.contains(node.name()) || node.name().startsWith("WholeStageCodegen");
    }

    PlanNode node() {
        return position.node();
    }

    /** The size of its rows in memory. */
    public long bytes() {
        return node().metric("data size").orElse(0);
    }

    public long rows() {
        return node().rowsHandedOn();
    }

    /** The stages that write it, and those that read it. */
    public List<Stage> stages() {
        return node().stages();
    }

    Set<Stage> readers() {
        return position.node().metricByStage("records read").keySet();
    }

    /** The columns that decide where a row goes. */
    public List<String> keys() {
        String text = position.node().text();
        Matcher partitioning = PARTITIONING.matcher(text);
        return partitioning.find()
                ? KeyColumns.of(
                        Expression.parseList(text.substring(partitioning.start()))
                                .get(0)
                                .children(),
                        node())
                : List.of();
    }

    public Optional<Join> join() {
        return consumer().filter(above -> Join.is(above.node())).map(Join::new);
    }

    public Purpose purpose() {
        String consumer = consumer().map(above -> above.node().name()).orElse("");
        if (join().isPresent()) {
            return Purpose.JOIN;
        }
        if (consumer.startsWith("Window")) {
            return Purpose.WINDOW;
        }
        if (consumer.contains("Aggregate") || consumer.contains("Group")) {
            return Purpose.AGGREGATE;
        }
        return position.node().text().startsWith("Exchange rangepartitioning") ? Purpose.SORT : Purpose.REPARTITION;
    }

    /** Such as {@code aggregate by city}. */
    public String name() {
        List<String> keys = keys();
        return join().map(Join::name)
                .orElse(purpose().name().toLowerCase(Locale.ROOT)
                        + (keys.isEmpty() ? "" : " by " + String.join(", ", keys)));
    }

    /** Shuffles that are worded alike have one {@link #name}. The name does not depend on the text after the partitioning. */
    long wording() {
        String text = node().text();
        Wording wording = new Wording().add(text.substring(0, text.lastIndexOf(')') + 1));
        consumer().ifPresent(above -> wording.add(above.node()));
        return wording.hash();
    }

    /** Whether the script gave the number of partitions, so that no setting changes it. */
    public boolean countGiven() {
        return COUNT_GIVEN.matcher(node().text()).find();
    }

    /** Whether the operator is a shuffle into this many partitions, at the script's own wish. */
    public static boolean givesCount(PlanNode node, int partitions) {
        String text = node.text();
        boolean sameCount = text.contains("(" + partitions + ")")
                || text.contains(", " + partitions + ")")
                || (partitions == 1 && text.startsWith("Exchange SinglePartition"));
        return is(node) && sameCount && COUNT_GIVEN.matcher(text).find();
    }

    public boolean toOneTask() {
        return position.node().text().startsWith("Exchange SinglePartition");
    }

    private Optional<PlanPosition> consumer() {
        return position.above().filter(above -> !carries(above.node())).findFirst();
    }
}
