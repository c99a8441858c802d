package dev.gluemeter.engine.sizing;

import dev.gluemeter.glue.GlueRun;
import dev.gluemeter.spark.Executor;
import dev.gluemeter.spark.Failure;
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.SparkApp;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a run may have run short of memory or disk. A process that runs out of memory is often killed before it
 * can say so, and a smaller size would make that worse, so a failure that only might be memory counts too.
 */
public final class ResourceShortage {
    private ResourceShortage() {}

    /** Goes by the run's error message alone. */
    public static boolean in(GlueRun run) {
        return suggestedBy(run.failure());
    }

    /** Also counts tasks and executors that failed in a run that succeeded, since that run was as close to the edge. */
    static boolean in(GlueRun run, @Nullable SparkApp app) {
        if (app == null) {
            return in(run);
        }
        return in(run)
                || app.jobs().stream().anyMatch(job -> suggestedBy(job.failure()))
                || app.stages().stream()
                        .filter(stage -> stage.tasks().count(Outcome.FAILED) > 0)
                        .flatMap(stage -> stage.tasks().failures().stream())
                        .anyMatch(ResourceShortage::suggestedBy)
                || app.executors().stream()
                        .map(Executor::loss)
                        .anyMatch(loss -> suggestedBy(loss) && !takenBack(run, loss));
    }

    /** Auto Scaling and Flex take workers back, which may be logged as a lost executor. */
    private static boolean takenBack(GlueRun run, @Nullable Failure loss) {
        return run.elastic() && loss != null && loss.lostExecutor();
    }

    private static boolean suggestedBy(@Nullable Failure failure) {
        return failure != null && (failure.exhausted() || failure.mayBeMemory());
    }
}
