package dev.gluemeter.engine.rule;

import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.plan.DatasetName;
import java.util.List;
import java.util.stream.Stream;

/**
 * A rule that finds waste in a run's stages. It gives only symptoms, and the words for a group of them. The engine drops
 * the symptoms that an earlier rule has explained, groups the rest by subject, leaves out trivial groups, and records
 * what was examined.
 *
 * @param <T> the facts of one symptom
 */
public interface StageRule<T> extends BatchRule {
    Stream<Symptom<T>> symptoms(SparkApp app, RuleContext context);

    /** Starts from {@link SymptomGroup#finding}. */
    Diagnosis describe(SymptomGroup<T> group);

    /** Whether the group deserves a finding. By default that goes by the time that its fix would save. */
    default boolean matters(SymptomGroup<T> group) {
        return group.significant();
    }

    /** The tables and folders whose earlier findings this run can show to be fixed. By default they are all that it read. */
    default Stream<DatasetName> looksAt(SparkApp app) {
        return Datasets.of(app).namesRead().stream();
    }

    @Override
    default List<Verdict> examine(SparkApp app, RuleContext context) {
        return SymptomGroup.verdicts(this, app, context);
    }
}
