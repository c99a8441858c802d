package dev.gluemeter.spark.plan;

import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.expression.Expression;
import dev.gluemeter.spark.expression.Expression.Alias;
import dev.gluemeter.spark.expression.Expression.Call;
import dev.gluemeter.spark.expression.Expression.Column;
import dev.gluemeter.spark.expression.Expression.Literal;
import dev.gluemeter.spark.expression.Expression.Unparsed;
import dev.gluemeter.spark.expression.FilterTerms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The filters that stand directly above an operator, taken as one. */
public final class Filter {
    private static final String BLOOM_FILTER = "might_contain";

    private static final Set<String> DERIVED = Set.of("isnotnull", BLOOM_FILTER, "dynamicpruningexpression");

    private static final Pattern HIDDEN = Pattern.compile("_\\w+_internal_\\w+");
    private static final Pattern AMAZON_BLOOM_FILTER = Pattern.compile("(?i)\\w*bloom_?filter\\w*");

    private final PlanPosition below;
    private final List<PlanNode> run;
    private @Nullable List<Expression> terms;

    private Filter(PlanPosition below) {
        this.below = below;
        run = below.filtering();
    }

    public static Filter above(PlanPosition position) {
        return new Filter(position);
    }

    /**
     * Whether Spark derived the term from a join or from another term, or a table format added it. Those count the rows
     * with a term that is always true, and drop deleted ones by a hidden column.
     */
    public static boolean addedBySpark(Expression term) {
        if (term instanceof Call call) {
            return DERIVED.contains(call.name())
                    || (call.name().equals("UDF") && call.children().isEmpty());
        }
        return term.equals(new Literal("true"))
                || term.columns().stream()
                        .anyMatch(column -> HIDDEN.matcher(column.name()).matches());
    }

    /** Empty if there is no filter, or the log does not say. */
    public OptionalLong rowsKept() {
        if (run.isEmpty()) {
            return OptionalLong.empty();
        }
        OptionalLong rows = run.get(run.size() - 1).metric(PlanNode.OUTPUT_ROWS);
        return rows.isPresent() || !wasLogged() ? rows : OptionalLong.of(0);
    }

    /**
     * Whether a missing count means that no row passed. A log that is cut short may instead lack the final plan,
     * whose ids the tasks reported under.
     */
    private boolean wasLogged() {
        return below.query().outcome() == Outcome.SUCCEEDED
                || below.above()
                        .skip(run.size())
                        .filter(above -> above.node().name().startsWith("WholeStageCodegen"))
                        .limit(1)
                        .anyMatch(codegen -> !codegen.node().stages().isEmpty());
    }

    /** What a row must meet, in the columns of the operator below. Terms that a scan applied in full are absent. */
    public List<Expression> terms() {
        if (terms == null) {
            Map<Column, Expression> derived = new HashMap<>();
            List<Expression> found = new ArrayList<>();
            for (PlanNode node : run) {
                if (node.isFilter()) {
                    String text = node.text();
                    Expression.parse(text.substring(text.indexOf(' ') + 1))
                            .replacing(column -> derived.getOrDefault(column, column))
                            .conjuncts()
                            .forEach(term -> found.add(
                                    isAmazonBloomFilter(term, node) ? new Call(BLOOM_FILTER, List.of(term)) : term));

                } else if (node.name().equals("Project")) {
                    addAliases(Expression.parseLists(node.text()), derived);
                } else if (node.name().endsWith("EvalPython")) {
                    addPythonResults(Expression.parseLists(node.text()), derived);
                }
            }
            terms = List.copyOf(found);
        }
        return terms;
    }

    /** Whether a join's Bloom filter is among the terms, so that the user's terms did not drop all the dropped rows. */
    public boolean narrowedByJoin() {
        return terms().stream()
                .anyMatch(term -> term instanceof Call call && call.name().equals(BLOOM_FILTER));
    }

    /**
     * Amazon's Spark has its own Bloom filter join, and does not document how it prints the term. The term is therefore known
     * either by its name or, if it cannot be read, by the subquery that builds the Bloom filter.
     */
    private static boolean isAmazonBloomFilter(Expression term, PlanNode filter) {
        if (term instanceof Call call
                && AMAZON_BLOOM_FILTER.matcher(call.name()).matches()) {
            return true;
        }
        return term instanceof Unparsed
                && (term.columns().stream()
                                .anyMatch(column -> AMAZON_BLOOM_FILTER
                                        .matcher(column.name())
                                        .matches())
                        || filter.children().stream()
                                .skip(1)
                                .flatMap(subquery -> subquery.nodes().stream())
                                .anyMatch(node -> node.name().startsWith("GenerateBloomFilter")));
    }

    /** Only renames are followed further, because a chain of computed columns can double in size at each step. */
    private static void addAliases(List<List<Expression>> lists, Map<Column, Expression> derived) {
        for (Expression item : lists.isEmpty() ? List.<Expression>of() : lists.get(0)) {
            if (item instanceof Alias alias) {
                derived.put(
                        alias.as(),
                        alias.value() instanceof Column renamed
                                ? derived.getOrDefault(renamed, renamed)
                                : alias.value());
            }
        }
    }

    /** The operator lists its calls, each printed as a column named after the call, and then their results. */
    private static void addPythonResults(List<List<Expression>> lists, Map<Column, Expression> derived) {
        for (int at = 0;
                lists.size() >= 2
                        && at < Math.min(lists.get(0).size(), lists.get(1).size());
                at++) {
            Expression call = lists.get(0).get(at) instanceof Column named
                    ? Expression.parse(named.name())
                    : lists.get(0).get(at);
            if (lists.get(1).get(at) instanceof Column result) {
                List<Expression> inputs = call.columns().stream()
                        .flatMap(input -> derived.getOrDefault(input, input).columns().stream())
                        .<Expression>map(input -> input)
                        .distinct()
                        .toList();
                derived.put(result, new Call(FilterTerms.PYTHON_UDF, inputs));
            }
        }
    }
}
