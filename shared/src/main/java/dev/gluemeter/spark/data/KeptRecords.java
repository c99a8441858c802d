package dev.gluemeter.spark.data;

import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.expression.FilterTerms;
import dev.gluemeter.spark.plan.Filter;
import dev.gluemeter.spark.plan.Operators;
import dev.gluemeter.spark.plan.PlanPosition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;

/** Counts the records that the stage of an {@link RddRead} used, from what went into its tasks and what came out. */
final class KeptRecords {
    /** These operations hand on few records without filtering any. */
    private static final Pattern CONDENSING = Pattern.compile(
            "(?i).*(aggregate|ByKey|distinct|reduce|fold|sample|limit|take|join|glom|InPandas|InArrow).*");

    /** These shuffles move each record as it is, so the records that they write are those that were kept. */
    private static final Pattern MOVING =
            Pattern.compile("repartition|coalesce|sortBy(Key)?|groupBy(Key)?|cogroup|\\w*[jJ]oin");

    /** By stage, the operators at which its records become the rows of a query, as after {@code toDF()}. */
    private final Map<Stage, List<PlanPosition>> conversions = new HashMap<>();

    private final Set<Stage> beforeMovingShuffle = new HashSet<>();

    private KeptRecords(SparkApp app) {
        Operators.of(app).named(name -> name.startsWith("Scan ExistingRDD") || name.equals("Scan")).stream()
                .forEach(position -> position.node()
                        .stages()
                        .forEach(stage -> conversions
                                .computeIfAbsent(stage, key -> new ArrayList<>())
                                .add(position)));
        for (Stage stage : app.stages()) {
            if (stage.hasRdd(
                    rdd -> (rdd.name().equals("ShuffledRDD") || rdd.name().equals("CoGroupedRDD"))
                            && MOVING.matcher(rdd.scope()).matches())) {
                beforeMovingShuffle.addAll(stage.parents());
            }
        }
    }

    static KeptRecords of(SparkApp app) {
        return app.views().of(KeptRecords.class, () -> new KeptRecords(app));
    }

    /** A union gives a stage several, and a cache or a reused exchange gives one of them several places. */
    List<PlanPosition> conversionsIn(Stage stage) {
        return conversions.getOrDefault(stage, List.of());
    }

    /** Empty where few records came out, and something other than a filter may be the reason. */
    OptionalLong in(Stage stage) {
        long read = stage.tasks().sum(TaskMetric.INPUT_RECORDS);
        if (read == 0 || stage.outcome() != Outcome.SUCCEEDED || stage.usesCache()) {
            return OptionalLong.empty();
        }
        long shuffled = stage.tasks().sum(TaskMetric.SHUFFLE_WRITE_RECORDS);
        long out = stage.tasks().sum(TaskMetric.OUTPUT_RECORDS) + shuffled;
        if (out * 2 >= read) {
            return OptionalLong.of(Math.min(read, out));
        }
        if (conversions.containsKey(stage)) {
            return afterFilters(stage, conversionsIn(stage).get(0));
        }
        boolean condensed = stage.hasRdd(rdd -> CONDENSING.matcher(rdd.scope()).matches());
        return out == 0 || condensed || (shuffled > 0 && !beforeMovingShuffle.contains(stage))
                ? OptionalLong.empty()
                : OptionalLong.of(out);
    }

    /** A plan counts the rows that pass its filters. A limit, a sample, a check or a join's Bloom filter voids that count. */
    private static OptionalLong afterFilters(Stage stage, PlanPosition conversion) {
        List<PlanNode> filtering = conversion.filtering();
        PlanNode last = filtering.isEmpty() ? conversion.node() : filtering.get(filtering.size() - 1);
        long kept = last.metricIn(stage, PlanNode.OUTPUT_ROWS).orElse(0);
        Filter filter = Filter.above(conversion);
        boolean deliberate = kept == 0
                || conversion.underLimit()
                || filter.narrowedByJoin()
                || filter.terms().stream().anyMatch(term -> FilterTerms.samples(term) || FilterTerms.findsNulls(term));
        return deliberate ? OptionalLong.empty() : OptionalLong.of(kept);
    }
}
