package dev.gluemeter.spark.eventlog;

import dev.gluemeter.spark.Accumulators;
import dev.gluemeter.spark.Executor;
import dev.gluemeter.spark.LogHealth;
import dev.gluemeter.spark.Query;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.SparkJob;
import dev.gluemeter.spark.SparkSettings;
import dev.gluemeter.spark.SparkVersion;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.Views;
import dev.gluemeter.text.BadInputException;
import java.time.temporal.ValueRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds a log's events, in order, into the application. */
final class AppBuilder {
    /** A time in this range was written in seconds: it is then from 2011 to 2100, but as milliseconds is in 1970. */
    private static final ValueRange SECONDS = ValueRange.of(1_300_000_000L, 4_100_000_000L);

    private final String source;
    private final Interner names;
    private final Damage damage;
    private final Shortcuts shortcuts;
    private final Accumulators accumulators = new Accumulators();
    private final ExecutorsBuilder executors = new ExecutorsBuilder();
    private final StagesBuilder stages = new StagesBuilder(accumulators);
    private final JobsBuilder jobs = new JobsBuilder();
    private final QueriesBuilder queries;
    private SparkVersion version = SparkVersion.UNKNOWN;
    private SparkSettings settings = SparkSettings.NONE;
    private Event.@Nullable AppStart start;
    private long firstTime = Long.MAX_VALUE;
    private long lastTime;
    private boolean recognised;
    private boolean ended;
    private boolean streaming;

    AppBuilder(String source, Interner names, Damage damage, Shortcuts shortcuts) {
        this.source = source;
        this.names = names;
        this.damage = damage;
        this.shortcuts = shortcuts;
        this.queries = new QueriesBuilder(damage);
    }

    /** Makes a worker for one thread. Each run of it parses the plans that are due, while other threads add chunks. */
    Runnable planWorker() {
        PlanParser parser = planParser();
        return () -> queries.parseEnded(parser);
    }

    private PlanParser planParser() {
        return new PlanParser(names, accumulators, shortcuts);
    }

    void add(Chunk.Parsed chunk) {
        recognised |= !chunk.events().isEmpty();
        if (!recognised && (chunk.corruptLines() > 0 || !chunk.startsFile())) {
            throw foreign();
        }
        damage.corruptLines(chunk.corruptLines());

        for (Event event : chunk.events()) {
            add(event);
        }
    }

    private void add(Event event) {
        if (event instanceof Event.Task task) {
            stages.add(task);
            saw(task.attempt().launch());
            saw(task.attempt().finish());
            executors.ran(task);
        } else if (event instanceof Event.TaskStart begun) {
            stages.follow(begun.task().stage(), begun);
        } else if (event instanceof Event.Reported reported) {
            stages.add(reported);
        } else if (event instanceof Event.StageStart stage) {
            jobs.submit(stages.start(stage));
        } else if (event instanceof Event.StageInfo stage) {
            stages.end(stage);
            Long queryId = stages.draft(stage.stage()).queryId;
            if (queryId != null) {
                queries.counted(queryId, stage.totals().rowCountIds());
            }
            saw(stage.info().completed());
        } else if (event instanceof Event.JobStart job) {
            jobs.start(job);
            saw(job.time());
        } else if (event instanceof Event.JobEnd job) {
            jobs.end(job);
            saw(job.time());
        } else if (event instanceof Event.OfQuery query) {
            queries.add(query);
            saw(query instanceof Event.QueryEnd end ? end.time() : -1);
        } else if (event instanceof Event.DriverTotals driver) {
            driver.totals().forEach((id, total) -> accumulators.add(id, total, null));
        } else if (event instanceof Event.OfExecutor executor) {
            executors.add(executor);
            saw(executor instanceof Event.ExecutorAdded added ? added.time() : -1);
            saw(executor instanceof Event.ExecutorRemoved removed ? removed.time() : -1);
        } else {
            addToApp(event);
        }
    }

    private void addToApp(Event event) {
        if (event instanceof Event.LogStart log) {
            version = log.version();
        } else if (event instanceof Event.Environment environment) {
            settings = settings.with(environment.settings());
        } else if (event instanceof Event.Streaming) {
            streaming = true;
        } else if (event instanceof Event.AppEnd end) {
            ended = true;
            saw(end.time());
        } else if (event instanceof Event.AppStart app) {
            if (start != null && !start.id().equals(app.id())) {
                throw new BadInputException(
                        source + " holds the events of more than one application. Give one run's log.");
            }
            if (start != null) {
                damage.note("The log holds the application's events more than once.");
            }
            start = app;
            saw(app.time());
        }
    }

    private void saw(long time) {
        if (time > 0) {
            firstTime = Math.min(firstTime, time);
            lastTime = Math.max(lastTime, time);
        }
    }

    SparkApp build(LogEnding ending, List<String> assumptions) {
        if (!recognised) {
            throw foreign();
        }
        stages.endRunning(new StageParser(names, Shortcuts.OFF), this::saw);
        saw(queries.endRunning(planParser()));
        if (SECONDS.isValidValue(firstTime)) {
            throw new BadInputException(
                    source + " has a time in seconds, not in milliseconds. Give the log as Spark wrote it.");
        }
        List<Stage> allStages = stages.build(lastTime, damage);
        accumulators.seal();
        List<SparkJob> allJobs = jobs.build(lastTime);
        List<Query> allQueries = queries.build(settings, allJobs, lastTime);
        List<Executor> allExecutors = executors.build(settings, lastTime, damage);
        if (ending != LogEnding.NOT_REACHED) {
            noteEarlyEnd(ending, allJobs, allQueries);
        }
        return new SparkApp(
                version,
                start == null ? "" : start.name(),
                Math.min(firstTime, lastTime),
                lastTime,
                settings,
                allExecutors,
                allJobs,
                allStages,
                allQueries,
                executors.driverPeakHeapBytes(),
                streaming,
                new LogHealth(ended, damage.sentences(), assumptions),
                new Views());
    }

    /** A log that lacks only the application's end is whole, since Glue's last upload often misses that event. */
    private void noteEarlyEnd(LogEnding ending, List<SparkJob> allJobs, List<Query> allQueries) {
        if (SparkApp.endsInWork(allJobs, allQueries)) {
            damage.note("The log ends while Spark is still at work.");
        } else if (!ended && allJobs.isEmpty() && allQueries.isEmpty()) {
            damage.note("The log stops before its first Spark job.");
        } else if (!ended && ending == LogEnding.CUT_IN_WORK) {
            damage.note("The log is cut short, and what followed is lost.");
        }
    }

    private BadInputException foreign() {
        return new BadInputException(
                source
                        + " is not a Spark event log: it does not start with Spark's events, one JSON object to a line, in UTF-8.");
    }
}
