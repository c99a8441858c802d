package dev.gluemeter.rules.iceberg;

import dev.gluemeter.diagnosis.Inquiry;
import dev.gluemeter.diagnosis.Verdict;
import dev.gluemeter.operator.Operators;
import dev.gluemeter.operator.Rewrite;
import dev.gluemeter.plan.Plans;
import dev.gluemeter.plan.Scan;
import dev.gluemeter.plan.Source;
import dev.gluemeter.rules.work.BatchRule;
import dev.gluemeter.rules.work.Gap;
import dev.gluemeter.rules.work.Suspects;
import dev.gluemeter.rules.work.Verdicts;
import dev.gluemeter.rules.work.Weight;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Delete files that have piled up, planning slowed by small manifests, and changes that rewrite far more than they touch. */
public final class IcebergMaintenance implements BatchRule {
    @Override
    public String id() {
        return "iceberg-maintenance";
    }

    @Override
    public List<Verdict> examine(SparkApp app, Inquiry inquiry) {
        Map<String, List<Scan>> tables = Plans.of(app).scans().stream()
                .filter(scan -> scan.source().kind() == Source.Kind.ICEBERG && scan.ran())
                .collect(Collectors.groupingBy(Scan::name, TreeMap::new, Collectors.toList()));
        if (tables.isEmpty()) {
            return List.of();
        }
        Verdicts verdicts = new Verdicts();
        Weight weight = Weight.of(app);
        Set<Stage> explained = inquiry.explained();
        NavigableMap<Long, Gap> gaps = new TreeMap<>();
        Gap.all(app).forEach(gap -> gaps.put(gap.end(), gap));
        tables.forEach((table, scans) -> {
            List<Scan> open = scans.stream()
                    .filter(scan -> scan.stages().stream().noneMatch(explained::contains))
                    .toList();
            verdicts.examined(table);
            DeleteFiles.diagnose(table, open, weight).ifPresent(verdicts::found);
            SlowPlanning.diagnose(table, open, weight, gaps).ifPresent(verdicts::found);
        });
        Operators operators = Operators.of(app);
        Stream<Rewrite> rewrites = Plans.of(app).writes().stream()
                .flatMap(write -> Rewrite.of(write, operators).stream())
                .filter(rewrite -> rewrite.stages().stream().noneMatch(explained::contains))
                .filter(CopyOnWrite::excessive);
        for (List<Rewrite> group : Suspects.bySubject(rewrites, Rewrite::table, Rewrite::rowsRewritten)) {
            CopyOnWrite.diagnose(group, weight).ifPresent(verdicts::found);
        }
        return verdicts.list();
    }
}
