package dev.gluemeter.spark.plan;

import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.expression.Expression;
import dev.gluemeter.spark.expression.Expression.Alias;
import dev.gluemeter.spark.expression.Expression.Call;
import dev.gluemeter.spark.expression.Expression.Column;
import dev.gluemeter.spark.expression.Expression.Comparison;
import dev.gluemeter.spark.expression.Expression.In;
import dev.gluemeter.spark.expression.Expression.Subquery;
import dev.gluemeter.spark.expression.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a plan does with the rows of a read. They are followed up through caches, shuffles and joins, as far as a filter
 * could be moved down to the read without changing the result. All expressions are in the read's own columns.
 */
public final class RowUse {
    /** The kinds of operator that drop rows. */
    public enum Dropper {
        FILTER,
        JOIN,
        /** A rank or a maximum over all rows, with a filter that keeps the greatest. */
        WINDOW
    }

    /**
     * One place where rows are dropped.
     *
     * @param terms what a row must meet. A {@link Subquery} stands for the values that a join or a window supplies.
     * @param share of the rows that reach it, the share that it hands on
     * @param toGreatest whether it keeps only the rows that equal a maximum over all rows
     * @param stages those that carry the rows to it
     */
    public record Narrowing(
            Dropper by,
            List<Expression> terms,
            double share,
            boolean toGreatest,
            boolean afterCache,
            List<Stage> stages) {}

    /**
     * An operator that wants nothing of the rows but the values of some columns.
     *
     * @param greatest whether it wants only the greatest value, and not a list of them
     */
    public record ValueSearch(List<Expression> values, boolean greatest) {}

    private static final int MAX_OPERATORS = 100;
    private static final Pattern CARRIER = Pattern.compile(
            "Filter|Coalesce|Sort|\\w*Exchange|AQEShuffleRead|CustomShuffleReader|\\w+QueryStage|AdaptiveSparkPlan|WindowGroupLimit");
    private static final Pattern CACHE = Pattern.compile("InMemoryTableScan|Scan In-memory.*");
    private static final Pattern AGGREGATE = Pattern.compile("\\w*Aggregate\\(keys?=\\[(.*?)], functions=\\[(.*)]\\)");
    private static final Pattern TOP_ROW = Pattern.compile("TakeOrderedAndProject\\(limit=1, orderBy=\\[([^\\]]*)].*");
    private static final String DESCENDING = " DESC NULLS LAST";

    /** One function over all rows. Its groups are the order of a rank, the argument of a maximum, and the result. */
    private static final Pattern GREATEST_OF_ALL = Pattern.compile("Window \\[(?:(?:dense_)?rank\\([^()]*\\) "
            + "windowspecdefinition\\((?:\\d+, )?((?:\\w+#\\d+L?" + DESCENDING + ", ){1,4})specifiedwindowframe\\([^#]*"
            + "|max\\((\\w+#\\d+L?)\\) windowspecdefinition\\((?:\\d+, )?specifiedwindowframe\\([^#]*unboundedfollowing[^#]*)"
            + " AS (\\w+#\\d+L?)].*");

    private final List<Narrowing> narrowings = new ArrayList<>();
    private final Map<Column, Expression> derived = new HashMap<>();
    private final Set<Stage> stages = new LinkedHashSet<>();
    private final PlanNode source;
    private PlanPosition reached;
    private long rows;
    private boolean cached;

    /** Whether rows went with no term to show for it, as in an anti join. The greatest of the rest may be in any partition. */
    private boolean droppedOthers;

    private RowUse(PlanPosition read) {
        source = read.node();
        reached = read;
        rows = read.node().rowsHandedOn();
        stages.addAll(read.node().stages());
        for (PlanPosition next : read.above().limit(MAX_OPERATORS).toList()) {
            if (!follow(next)) {
                break;
            }
            reached = next;
        }
    }

    public static RowUse of(PlanPosition read) {
        return new RowUse(read);
    }

    /** A quick test, which parses nothing, for a join that drops most rows, a window, or a search for the greatest. */
    public static boolean maySelectIndirectly(PlanPosition read) {
        return read.above()
                .limit(MAX_OPERATORS)
                .map(PlanPosition::node)
                .anyMatch(node -> Join.is(node)
                        ? node.rows() * 2
                                < Math.max(
                                        node.children().get(0).rowsHandedOn(),
                                        node.children().get(1).rowsHandedOn())
                        : node.name().equals("Window")
                                || node.text().startsWith("TakeOrderedAndProject(limit=1,")
                                || node.text().contains("=[], functions=[partial_max("));
    }

    /** In the order that the rows meet them. */
    public List<Narrowing> narrowings() {
        return narrowings;
    }

    /** Whether this may be a column of the read, and not a literal such as {@code ticket#12}, which parses as one. */
    public boolean mayRead(Column column) {
        return source.text().contains(column.name() + "#") || source.text().contains(" more field");
    }

    /** Whether the rows pass through a cache. */
    public boolean cached() {
        return cached;
    }

    /** The stages that carry the rows, as far as they were followed. */
    public List<Stage> stages() {
        return List.copyOf(stages);
    }

    /** Whether the rows are only counted, or a few of them are shown or tested for. */
    public boolean onlyPeeks() {
        return consumer().endsWith("(keys=[], functions=[partial_count(1)])")
                ? narrowings.isEmpty()
                : consumer().matches("(Collect|Local)Limit \\d{1,3}");
    }

    /** Present if the rows end in {@code max}, in {@code distinct} or in a sort for the first row. */
    public Optional<ValueSearch> search() {
        if (droppedOthers) {
            return Optional.empty();
        }
        Matcher top = TOP_ROW.matcher(consumer());
        if (top.matches()) {
            return Optional.of(top.group(1))
                    .filter(order -> !order.contains(" ASC "))
                    .map(order -> new ValueSearch(parse(order.replace(DESCENDING, "")), true));
        }
        Matcher aggregate = AGGREGATE.matcher(consumer());
        if (!aggregate.matches()
                || aggregate.group(1).isEmpty() == aggregate.group(2).isEmpty()) {
            return Optional.empty();
        }
        if (aggregate.group(2).isEmpty()) {
            boolean greatest = reached.above()
                    .map(above -> TOP_ROW.matcher(above.node().text()))
                    .anyMatch(sort -> sort.matches() && !sort.group(1).contains(" ASC "));
            return Optional.of(new ValueSearch(parse(aggregate.group(1)), greatest));
        }
        return Optional.of(parse(aggregate.group(2)))
                .filter(calls -> calls.stream()
                        .allMatch(value ->
                                value instanceof Call call && call.name().matches("(partial_)?max")))
                .map(calls -> new ValueSearch(calls, true));
    }

    private String consumer() {
        return reached.above().findFirst().map(above -> above.node().text()).orElse("");
    }

    /** Returns false if the rows cannot be followed through this operator. */
    private boolean follow(PlanPosition next) {
        PlanNode node = next.node();
        if (Join.is(node)) {
            return followJoin(new Join(next));
        }
        if (node.name().equals("Window")) {
            return followWindow(next);
        }
        boolean readsCache = CACHE.matcher(node.name()).matches();
        if (node.children().get(0) != reached.node()
                || !(readsCache
                        || next.rowForRow()
                        || CARRIER.matcher(node.name()).matches())) {
            return false;
        }
        cached |= readsCache;
        stages.addAll(node.stages());
        if (node.name().equals("Project")) {
            Expression.parseLists(node.text()).stream().flatMap(List::stream).forEach(this::define);
        } else if (next.isFilter()) {
            List<Expression> terms = termsOf(node).stream()
                    .filter(term -> !(term instanceof Call call && call.name().equals("isnotnull")))
                    .toList();
            narrow(Dropper.FILTER, terms, node, false);
        }
        return true;
    }

    /** A filter cannot be moved down the side of an outer join whose missing rows become nulls. */
    private boolean followJoin(Join join) {
        PlanNode node = join.node();
        int side = node.children().indexOf(reached.node());
        if (side < 0 || side > 1 || !join.canCopy(side == 0 ? Join.Side.RIGHT : Join.Side.LEFT)) {
            return false;
        }
        stages.addAll(node.stages());
        List<List<Expression>> keys = Expression.parseLists(node.text());
        boolean selects = join.keyed() && keys.size() >= 2 && node.text().matches("(?s).*], (Inner|LeftSemi)\\b.*");
        narrow(
                Dropper.JOIN,
                selects
                        ? keys.get(side).stream()
                                .<Expression>map(key -> new In(inOwnColumns(key), List.of(new Subquery())))
                                .toList()
                        : List.of(),
                node,
                isMaximum(node.children().get(1 - side)));
        return true;
    }

    private static boolean isMaximum(PlanNode input) {
        return input.rowsHandedOn() == 1
                && input.nodes().stream().anyMatch(node -> node.text().contains("=[], functions=[max("));
    }

    private boolean followWindow(PlanPosition window) {
        Matcher function = GREATEST_OF_ALL.matcher(window.node().text());
        PlanNode filter = window.filtering().stream()
                .filter(PlanNode::isFilter)
                .findFirst()
                .orElse(null);
        if (filter == null || !function.matches() || droppedOthers || !narrowings.isEmpty()) {
            return false;
        }
        boolean ranks = function.group(1) != null;
        String result = function.group(3);
        List<String> keepsGreatest = ranks
                ? List.of(result + " = 1)", result + " <= 1)", result + " < 2)")
                : List.of(function.group(2) + " = " + result + ")", result + " = " + function.group(2) + ")");
        if (keepsGreatest.stream().noneMatch(filter.text()::contains)
                || filter.text().contains(" OR ")) {
            return false;
        }
        String values = ranks ? function.group(1).replace(DESCENDING, "").replaceFirst(", $", "") : function.group(2);
        stages.addAll(filter.stages());
        narrow(
                Dropper.WINDOW,
                parse(values).stream()
                        .<Expression>map(value -> new Comparison(value, Operator.EQUAL, new Subquery()))
                        .toList(),
                filter,
                true);
        return false;
    }

    private void narrow(Dropper by, List<Expression> terms, PlanNode operator, boolean toGreatest) {
        long left = operator.rowsHandedOn();
        if (!terms.isEmpty()) {
            narrowings.add(new Narrowing(
                    by, terms, (double) left / Math.max(1, rows), toGreatest, cached, List.copyOf(stages)));
        }
        droppedOthers |= terms.isEmpty() && left < rows;
        rows = left;
    }

    private List<Expression> termsOf(PlanNode filter) {
        return inOwnColumns(
                        Expression.parse(filter.text().substring(filter.text().indexOf(' ') + 1)))
                .conjuncts();
    }

    private List<Expression> parse(String list) {
        return Expression.parseList(list).stream().map(this::inOwnColumns).toList();
    }

    private Expression inOwnColumns(Expression expression) {
        return expression.replacing(column -> derived.getOrDefault(column, column));
    }

    /** Only renames are followed further, because a chain of computed columns can double in size at each step. */
    private void define(Expression item) {
        if (item instanceof Alias alias) {
            derived.put(alias.as(), alias.value() instanceof Column ? inOwnColumns(alias.value()) : alias.value());
        }
    }
}
