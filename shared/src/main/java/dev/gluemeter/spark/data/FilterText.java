package dev.gluemeter.spark.data;

import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.expression.Expression;
import dev.gluemeter.spark.expression.Expression.Alias;
import dev.gluemeter.spark.expression.Expression.Column;
import dev.gluemeter.spark.expression.Expression.Literal;
import dev.gluemeter.spark.expression.FilterTerms;
import dev.gluemeter.spark.plan.Filter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the filter of a read says, whatever rows it kept. The ids of its columns agree only with each other. */
public final class FilterText {
    private final Scan scan;
    private final Filter filter;
    private final Map<String, Expression> derived;
    private @Nullable List<Expression> terms;
    private @Nullable Boolean selects;
    private @Nullable Boolean narrowedByJoin;

    /** @param derived the columns that were computed between the scan and the filter's input, by name */
    FilterText(Scan scan, Filter filter, Map<String, Expression> derived) {
        this.scan = scan;
        this.filter = filter;
        this.derived = derived;
    }

    /** The terms that the user wrote, in the scan's own columns. */
    public List<Expression> terms() {
        if (terms == null) {
            Predicate<Column> scanned = scan.mayRead();
            // A literal such as ticket#12 parses as a column, and is turned back into a literal here.
            Function<Column, Expression> own = column -> scanned.test(column) ? column : new Literal(column.name());
            terms = filter.terms().stream()
                    .filter(term -> !Filter.addedBySpark(term))
                    .map(term -> term.replacing(column ->
                            derived.getOrDefault(column.name(), column).replacing(own)))
                    .toList();
        }
        return terms;
    }

    /** The columns that the scan hands on. */
    public List<Column> columns() {
        return scan.columns();
    }

    /** Whether the user picks rows by their values, and does not draw a sample. */
    public boolean selects() {
        if (selects == null) {
            selects = !terms().isEmpty() && terms().stream().noneMatch(FilterTerms::samples);
        }
        return selects;
    }

    /** See {@link Filter#narrowedByJoin}. */
    public boolean narrowedByJoin() {
        if (narrowedByJoin == null) {
            narrowedByJoin = filter.narrowedByJoin();
        }
        return narrowedByJoin;
    }

    /**
     * Another name under which the query sees this column, or a value of it that the terms test. Spark moves a filter below a
     * view and rewrites it in the table's columns, so the view's own column shows only if the query also selects it.
     */
    public Optional<String> aliasOf(String column, List<Expression> tests) {
        Set<Expression> tested =
                tests.stream().flatMap(term -> term.nodes().stream()).collect(Collectors.toSet());
        return aliases(scan.position().passage().stream())
                .filter(alias -> tested.contains(alias.value())
                        && alias.value().columns().stream()
                                .anyMatch(source -> source.name().equals(column)))
                .filter(alias -> !alias.as().name().equals(column) || !(alias.value() instanceof Column))
                .map(alias -> alias.as().masked())
                .filter(name -> Character.isLetter(name.charAt(0)))
                .findFirst();
    }

    static Stream<Alias> aliases(Stream<PlanNode> operators) {
        return operators
                .filter(above -> above.name().equals("Project"))
                .flatMap(project ->
                        Expression.parseLists(project.text()).stream().flatMap(List::stream))
                .filter(Alias.class::isInstance)
                .map(Alias.class::cast);
    }
}
