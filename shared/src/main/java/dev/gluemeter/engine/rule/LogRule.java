package dev.gluemeter.engine.rule;

import dev.gluemeter.glue.JobType;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.table.Lookup;
import java.util.List;

/** A rule that needs the event log, and is skipped without one. */
public interface LogRule extends Rule {
    List<Verdict> examine(SparkApp app, RuleContext context);

    /** Asks for a slow view that {@link #examine} will need. A second thread may call this while the earlier rules run. */
    default void prepare(SparkApp app) {}

    default boolean appliesTo(JobType type) {
        return type.usesSpark();
    }

    @Override
    default List<Verdict> examine(RuleContext context) {
        Lookup<SparkApp> log = context.evidence().log();
        if (!appliesTo(context.run().type())) {
            return List.of();
        }
        if (log instanceof Lookup.Missing<SparkApp> missing) {
            return List.of(new Verdict.CouldNotLook(missing.reason(), 0));
        }
        return examine(log.found().orElseThrow(), context);
    }
}
