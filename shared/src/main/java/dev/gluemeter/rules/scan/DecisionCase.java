package dev.gluemeter.rules.scan;

import java.util.List;
import java.util.function.Predicate;

/**
 * One row of a decision table. The first row that applies gives the answer.
 *
 * @param name the situation in words, for the reader of the table
 */
record DecisionCase<T>(String name, Predicate<T> applies, Predicate<T> answer) {
    /** The answer is no if no row applies. */
    static <T> boolean decide(List<DecisionCase<T>> table, T facts) {
        for (DecisionCase<T> row : table) {
            if (row.applies.test(facts)) {
                return row.answer.test(facts);
            }
        }
        return false;
    }

    static <T> DecisionCase<T> when(String name, Predicate<T> applies, Predicate<T> answer) {
        return new DecisionCase<>(name, applies, answer);
    }

    static <T> DecisionCase<T> always(String name, Predicate<T> applies) {
        return when(name, applies, facts -> true);
    }

    static <T> DecisionCase<T> never(String name, Predicate<T> applies) {
        return when(name, applies, facts -> false);
    }

    static <T> DecisionCase<T> otherwise(Predicate<T> answer) {
        return when("anything else", facts -> true, answer);
    }
}
