package dev.gluemeter.spark;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One Spark application. Every list is in order of start.
 *
 * @param end the last time that the log mentions
 * @param driverPeakHeapBytes 0 if no peak was logged
 * @param streaming whether it ran a streaming query, and so waits between batches by design
 */
public record SparkApp(
        SparkVersion version,
        String name,
        long start,
        long end,
        SparkSettings settings,
        List<Executor> executors,
        List<SparkJob> jobs,
        List<Stage> stages,
        List<Query> queries,
        long driverPeakHeapBytes,
        boolean streaming,
        LogHealth health,
        Views views) {
    public static final String INTERACTIVE = "The log is of a shell, whose idle time is a person typing.";
    private static final Pattern TYPED = Pattern.compile("<(?:console|stdin|pastie|ipython-input)|/ipykernel_");
    private static final Pattern GLUE_NAME = Pattern.compile("nativespark-(.+)-(jr_\\p{XDigit}+(?:_attempt_\\d+)?)");

    private record Typed(boolean byPerson) {}

    /** The id of the Glue run. Glue puts it in the settings, and in the application's default name. */
    public Optional<String> glueRunId() {
        return settings.get("spark.glue.JOB_RUN_ID").or(() -> glueNamePart(2));
    }

    public Optional<String> glueJobName() {
        return settings.get("spark.glue.JOB_NAME").or(() -> glueNamePart(1));
    }

    private Optional<String> glueNamePart(int group) {
        Matcher parts = GLUE_NAME.matcher(name);
        return parts.matches() ? Optional.of(parts.group(group)) : Optional.empty();
    }

    /**
     * Whether a person typed its commands. The name does not tell, since scripts and scheduled notebooks get a shell's name
     * too. What does is how Spark was started, or where the calls came from.
     */
    public boolean interactive() {
        return views.of(Typed.class, () -> new Typed(wasTyped())).byPerson;
    }

    private boolean wasTyped() {
        if (glueRunId().isPresent()) {
            return false;
        }
        Set<String> sites = new HashSet<>();
        return settings.get("spark.databricks.clusterSource")
                .map("UI"::equals)
                .orElseGet(() -> settings.startedAsShell()
                        || stages.stream()
                                .anyMatch(stage -> stage.hasRdd(rdd -> sites.add(rdd.callSite())
                                        && TYPED.matcher(rdd.callSite()).find())));
    }

    /**
     * Whether the log stops while a query or a Spark job is running. A job that its finished query left behind does not
     * count, since adaptive execution abandons those that it no longer needs.
     */
    public boolean endsInWork() {
        return endsInWork(jobs, queries);
    }

    public static boolean endsInWork(List<SparkJob> jobs, List<Query> queries) {
        long unfinished =
                jobs.stream().filter(job -> job.outcome() == Outcome.UNFINISHED).count();
        return queries.stream().anyMatch(query -> query.outcome() == Outcome.UNFINISHED)
                || (unfinished > 0
                        && unfinished
                                > queries.stream()
                                        .flatMap(query -> query.jobs().stream())
                                        .filter(job -> job.outcome() == Outcome.UNFINISHED)
                                        .count());
    }

    public Duration duration() {
        return Duration.ofMillis(end - start);
    }

    public Totals totals() {
        return stages.stream().map(stage -> Totals.of(stage.tasks())).reduce(Totals.NONE, Totals::plus);
    }

    public Duration taskTime() {
        return Duration.ofMillis(TaskTotals.millis(stages));
    }

    /** The cores of the largest executor; 0 if the log does not give them. */
    public int coresPerExecutor() {
        return executors.stream().mapToInt(Executor::cores).max().orElse(0);
    }

    /** How many tasks one executor runs at once; at least 1. */
    public int slotsPerExecutor() {
        return Math.max(
                1,
                coresPerExecutor()
                        / Math.max(1, settings.integer("spark.task.cpus").orElse(1)));
    }

    /** The most executors that were alive at once. */
    public int peakExecutors() {
        long[] left = executors.stream().mapToLong(Executor::removed).sorted().toArray();
        int peak = 0;
        int gone = 0;
        for (int arrived = 0; arrived < executors.size(); arrived++) {
            while (gone < arrived && left[gone] <= executors.get(arrived).added()) {
                gone++;
            }
            peak = Math.max(peak, arrived + 1 - gone);
        }
        return peak;
    }

    /** How many tasks could run at once at the peak. */
    public int slots() {
        return peakExecutors() * slotsPerExecutor();
    }
}
