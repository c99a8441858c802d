package dev.gluemeter.spark.eventlog;

import dev.gluemeter.spark.Failure;
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.SparkSettings;
import dev.gluemeter.spark.SparkVersion;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the events that the analysis needs, and passes over the rest by name. Used by one thread at a time. */
final class EventParser {
    private static final byte[] TASK_START = Line.ascii("{\"Event\":\"SparkListenerTaskStart\"");
    private static final Event OTHER = new Event.Other();
    
    private static final Pattern RELEASED = Pattern.compile(
            "killed by driver|[Dd]ecommission|idle|deleted by a user or the framework|exit code 0\\b|Exit status: 0\\b");
    

    private final ChunkReports reports = new ChunkReports();
    private final TaskParser taskStarts;
    private final TaskParser tasks;
    private final StageParser stages;
    private final JobParser jobs;
 private final MetricParser metrics;

    EventParser(Interner names, Shortcuts shortcuts) {
        
        taskStarts = new TaskParser(names, shortcuts, (task, report) -> {});
        tasks = new TaskParser(names, shortcuts, reports::add);
        stages = new StageParser(names, shortcuts);
 jobs = new JobParser(shortcuts);
 metrics = new MetricParser(shortcuts);
    }

    /** Reads the first of these lines by a shortcut, or gives null if none applies. It is tried before the line's end
     * is searched for, so that most bytes are looked at only once. */
    Chunk.@Nullable Recognised recognise(Line lines) {
        if (!lines.has(TASK_START, lines.start())) {
            return tasks.recognise(lines);
        }
        Chunk.Recognised known = taskStarts.recognise(lines);
        return known != null && known.event() instanceof Event.Task task
                ? new Chunk.Recognised(new Event.TaskStart(task), known.next())
                : null;
    }

    /** Turns one line into an event, or into null if nothing needs it. */
    @Nullable
    Event parse(Line line) throws IOException {
        String event = line.event();
        return switch (event) {
            case "SparkListenerTaskStart" -> taskStart(line);
            case "SparkListenerTaskEnd" -> tasks.read(line);
            case "SparkListenerStageSubmitted" -> new Event.StageStart(StageParser.key(line), line.copy());
            case "SparkListenerStageCompleted" -> stageEnd(line);
            case "SparkListenerJobStart" -> jobs.read(line);
            case "SparkListenerSQLExecutionStart", "SparkListenerSQLAdaptiveExecutionUpdate" -> plan(line, event);
            case "StreamingQueryListener$QueryStartedEvent", "StreamingQueryListener$QueryProgressEvent" ->
                new Event.Streaming();
            case "SparkListenerDriverAccumUpdates" -> line.read(this::driverTotals);
            case "SparkListenerEnvironmentUpdate" -> line.read(EventParser::environment);
            case "SparkListenerLogStart",
                    "DBCEventLoggingListenerMetadata",
                    "SparkListenerApplicationStart",
                    "SparkListenerApplicationEnd",
                    "SparkListenerExecutorAdded",
                    "SparkListenerExecutorRemoved",
                    "SparkListenerBlockManagerAdded",
                    "SparkListenerStageExecutorMetrics",
                    "SparkListenerJobEnd",
                    "SparkListenerSQLExecutionEnd" -> line.read(in -> small(event, in.fields()));
            default -> event.startsWith("SparkListener") ? OTHER : null;
        };
    }

    /** The events that sum up a chunk's lines. It must be called before the chunk's bytes are reused. */
    List<Event> endOfChunk() {
        return reports.drain();
    }

    /** Nearly every start is repeated by its task's end, so a damaged one does not make the log partial. */
    private @Nullable Event taskStart(Line line) {
        try {
            return new Event.TaskStart(taskStarts.read(line));
        } catch (IOException e) {
            return null;
        }
    }

    private Event stageEnd(Line line) throws IOException {
        Event.StageInfo stage = line.read(stages::read);
        if (stage.info().outcome() != Outcome.UNFINISHED) {
            reports.ended(stage.stage());
        }
        return stage;
    }

    private static Event small(String event, Fields fields) throws IOException {
        String executor = fields.text("Executor ID");
        return switch (event) {
            case "SparkListenerApplicationStart" ->
                new Event.AppStart(fields.text("App ID"), fields.text("App Name"), fields.time("Timestamp"));
            case "SparkListenerApplicationEnd" -> new Event.AppEnd(fields.time("Timestamp"));
            case "SparkListenerExecutorAdded" ->
                new Event.ExecutorAdded(
                        executor,
                        (int) Math.min(Limits.CORES, Math.max(0, fields.number("Total Cores"))),
                        fields.time("Timestamp"));
            case "SparkListenerExecutorRemoved" ->
                new Event.ExecutorRemoved(executor, loss(fields.text("Removed Reason")), fields.time("Timestamp"));
            case "SparkListenerBlockManagerAdded" -> new Event.StorageAdded(executor, fields.number("Maximum Memory"));
            case "SparkListenerStageExecutorMetrics" -> new Event.HeapPeak(executor, fields.number("JVMHeapMemory"));
            case "SparkListenerJobEnd" ->
                new Event.JobEnd(
                        (int) fields.required("Job ID"),
                        fields.time("Completion Time"),
                        fields.text("Result").equals("JobFailed") ? Failure.of(fields.text("Message")) : null);
            case "SparkListenerSQLExecutionEnd" ->
                new Event.QueryEnd(
                        fields.required("executionId"),
                        fields.time("time"),
                        fields.text("errorMessage").isEmpty() ? Outcome.SUCCEEDED : Outcome.FAILED);
            default -> new Event.LogStart(SparkVersion.parse(fields.text("Spark Version")));
        };
    }

    private static @Nullable Failure loss(String reason) {
        return RELEASED.matcher(reason).find() ? null : Failure.of("ExecutorLostFailure", reason);
    }

    private static Event environment(JsonCursor in) throws IOException {
        SparkSettings settings = SparkSettings.NONE;
        for (String key = in.firstKey(); key != null; key = in.nextKey()) {
            if (key.equals("Spark Properties")) {
                settings = settings.with(new SparkSettings(in.strings(SparkSettings::allows)));
            } else if (key.equals("System Properties")) {
                settings = SparkSettings.ofJvm(in.strings(SparkSettings::allowsOfJvm))
                        .with(settings);
            }
        }
        return new Event.Environment(settings);
    }

    

    private Event driverTotals(JsonCursor in) throws IOException {
        MetricReadings totals = new MetricReadings();
        for (String key = in.firstKey(); key != null; key = in.nextKey()) {
            if (key.equals("accumUpdates")) {
                totals = metrics.pairs(in);
            }
        }
        return new Event.DriverTotals(totals);
    }

    private static Event plan(Line line, String event) throws IOException {
        try (JsonCursor in = line.open()) {
            for (String key = in.firstKey(); key != null; key = in.nextKey()) {
                if (key.equals("executionId") && line.closes()) {
                    return new Event.Plan(in.number(), event.endsWith("Start"), line.copy());
                }
            }
        }
        throw new IOException("No whole plan");
    }
}
