package dev.gluemeter.rules.scan;

import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.engine.rule.Verdict;
import dev.gluemeter.spark.Stage;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The tables that a scan rule judged. One read that it could not judge keeps a table from counting as examined. */
final class TableCoverage {
    private final Set<String> judged = new LinkedHashSet<>();
    private final Set<String> unjudged = new HashSet<>();
    private final Set<String> masked = new LinkedHashSet<>();
    private final Set<Stage> explained;

    TableCoverage(RuleContext context) {
        explained = context.explained();
    }

    void judged(String table) {
        judged.add(table);
    }

    boolean isJudged(String table) {
        return judged.contains(table);
    }

    void couldNotJudge(String table) {
        unjudged.add(table);
    }

    /** Records waste in these stages. Returns false if an earlier rule has explained one of them, so that it is no finding. */
    boolean claim(String table, List<Stage> stages) {
        boolean free = explained.isEmpty() || Collections.disjoint(explained, stages);
        (free ? judged : masked).add(table);
        return free;
    }

    Stream<Verdict> verdicts() {
        return Stream.concat(
                judged.stream()
                        .filter(table -> !unjudged.contains(table) && !masked.contains(table))
                        .map(Verdict.Examined::new),
                masked.stream().map(Verdict.Masked::new));
    }
}
