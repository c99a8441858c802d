package dev.gluemeter.spark.eventlog;

import dev.gluemeter.spark.Failure;
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.TaskAttempt;
import dev.gluemeter.spark.TaskMetric;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a task's start or end. */
@SuppressWarnings("EnumOrdinal") // TaskAttempt holds its metrics by ordinal.
final class TaskParser {
    /** A task's numbers are held in one array of figures: first its {@link TaskMetric}s, then those indexed here. */
    private static final int STAGE = TaskMetric.values().length;

    private static final int STAGE_ATTEMPT = STAGE + 1;
    private static final int ID = STAGE + 2;
    private static final int PARTITION = STAGE + 3;
    private static final int LAUNCH = STAGE + 4;
    private static final int FINISH = STAGE + 5;
    private static final int SPECULATIVE = STAGE + 6;
    private static final int PEAK_HEAP = STAGE + 7;
    private static final int EXECUTOR = STAGE + 8;
    private static final Set<String> KILLS = Set.of("TaskKilled", "TaskCommitDenied");
    private static final int STENCILS = 6;
    private static final byte[] SQL_METRICS = Line.ascii("\"Accumulables\"");

    /**
     * An earlier task's line, with what a stencil's figures cannot carry.
     *
     * @param executor null where the executor's id is a number, which is then among the figures
     */
    private record LearntTask(
            Stencil stencil, Outcome outcome, @Nullable String executor) {}

    private final List<LearntTask> likeliestFirst = new ArrayList<>();
    private final long[] figures = new long[EXECUTOR + 1];
    private final Interner names;
    private final Shortcuts shortcuts;
    private final BiConsumer<Event.Task, Line> reports;

    /** @param reports is given each task's array of SQL metrics, unparsed */
    TaskParser(Interner names, Shortcuts shortcuts, BiConsumer<Event.Task, Line> reports) {
        this.names = names;
        this.shortcuts = shortcuts;
        this.reports = reports;
    }

    /** Reads the first of these lines if it fits the stencil of an earlier task. */
    Chunk.@Nullable Recognised recognise(Line lines) {
        for (int rank = 0; rank < likeliestFirst.size(); rank++) {
            LearntTask known = likeliestFirst.get(rank);
            Stencil.FittedLine fit = known.stencil.fitTask(lines, figures);
            if (fit != null) {
                if (rank > 0) {
                    Collections.swap(likeliestFirst, 0, rank);
                }
                String executor = known.executor == null ? Long.toString(figures[EXECUTOR]) : known.executor;
                try {
                    Event.Task task = task(figures, executor, known.outcome, null);
                    if (fit.array() != null) {
                        reports.accept(task, fit.array());
                    }
                    return new Chunk.Recognised(task, fit.next());
                } catch (IOException impossibleFigures) {
                    return null; // The caller then parses the line, which reports the damage.
                }
            }
        }
        return null;
    }

    /**
     * Parses the line. If only its SQL metrics are damaged, the task is read all the same, just as a stencil would read
     * it.
     */
    Event.Task read(Line line) throws IOException {
        try {
            return parse(line);
        } catch (IOException e) {
            int key = line.find(SQL_METRICS, line.start());
            int open = key < 0 ? -1 : line.find('[', key);
            int close = open < 0 ? -1 : line.closingBracket(open + 1);
            if (close < 0) {
                throw e;
            }
            Event.Task task = parse(line.without(open + 1, close));
            reports.accept(task, new Line(line.bytes(), open, close + 1));
            return task;
        }
    }

    private Event.Task parse(Line line) throws IOException {
        ParsedTask task = line.read(TaskParser::taskLine);
        task.values.require(STAGE);
        task.values.require(LAUNCH);
        long[] figures = Arrays.stream(task.values.figures())
                .map(figure -> Math.max(0, figure))
                .toArray();
        String reason = task.end.text("Reason");
        if (reason.equals("Resubmitted")) {
            // A finished task lost its output. Spark counts that as a failed attempt, but it took no more time.
            figures[LAUNCH] = figures[FINISH];
            Arrays.fill(figures, 0, STAGE, 0);
        }
        Outcome outcome = outcome(reason);
        Failure failure = outcome == Outcome.FAILED ? names.shared(failure(reason, task.end)) : null;
        Event.Task event = task(figures, task.executor, outcome, failure);
        Line report = task.totalsOpen < 0 ? null : new Line(line.bytes(), task.totalsOpen, task.totalsClose + 1);
        if (report != null) {
            reports.accept(event, report);
        }
        if ((outcome == Outcome.SUCCEEDED || outcome == Outcome.UNFINISHED) && shortcuts == Shortcuts.ON) {
            learn(Stencil.ofTask(line, report, task.values), task, outcome);
        }
        return event;
    }

    private void learn(@Nullable Stencil stencil, ParsedTask task, Outcome outcome) {
        if (stencil != null) {
            boolean numbered = task.executor.equals(Long.toString(task.values.figures()[EXECUTOR]));
            likeliestFirst.add(0, new LearntTask(stencil, outcome, numbered ? null : task.executor));
            likeliestFirst
                    .subList(Math.min(STENCILS, likeliestFirst.size()), likeliestFirst.size())
                    .clear();
        }
    }

    private static Event.Task task(long[] figures, String executor, Outcome outcome, @Nullable Failure failure)
            throws IOException {
        long[] metrics = Arrays.copyOf(figures, STAGE);
        metrics[TaskMetric.CPU_TIME.ordinal()] /= 1_000_000;
        metrics[TaskMetric.SHUFFLE_WRITE_TIME.ordinal()] /= 1_000_000;
        metrics[TaskMetric.DURATION.ordinal()] =
                Math.max(0, JsonCursor.time(figures[FINISH]) - JsonCursor.time(figures[LAUNCH]));
        if ((figures[STAGE] | figures[STAGE_ATTEMPT] | figures[PARTITION]) >>> (Integer.SIZE - 1) != 0) {
            throw new IOException("No stage or partition");
        }
        return new Event.Task(
                new StageKey((int) figures[STAGE], (int) figures[STAGE_ATTEMPT]),
                figures[ID],
                executor,
                figures[PEAK_HEAP],
                new TaskAttempt(
                        (int) figures[PARTITION],
                        figures[LAUNCH],
                        outcome,
                        figures[SPECULATIVE] != 0,
                        failure,
                        metrics));
    }

    private static Outcome outcome(String reason) {
        if (reason.equals("Success")) {
            return Outcome.SUCCEEDED;
        }
        if (reason.isEmpty()) {
            return Outcome.UNFINISHED;
        }
        return KILLS.contains(reason) ? Outcome.KILLED : Outcome.FAILED;
    }

    private static Failure failure(String reason, Fields end) {
        String errorClass = end.text("Class Name");
        return Failure.of(
                errorClass.isEmpty() ? reason : errorClass,
                end.text("Description") + end.text("Loss Reason") + end.text("Message"));
    }

    private static ParsedTask taskLine(JsonCursor in) throws IOException {
        ParsedTask task = new ParsedTask();
        for (String key = in.firstKey(); key != null; key = in.nextKey()) {
            switch (key) {
                case "Stage ID" -> task.values.add(STAGE, in);
                case "Stage Attempt ID" -> task.values.add(STAGE_ATTEMPT, in);
                case "Task Type" -> task.values.passName(in);
                case "Task End Reason" -> task.end = in.fields();
                case "Task Info" -> info(in, task);
                case "Task Executor Metrics" -> executorMetrics(in, task);
                case "Task Metrics" -> metrics(in, task);
                default -> {}
            }
        }
        return task;
    }

    private static void info(JsonCursor in, ParsedTask task) throws IOException {
        for (String key = in.firstKey(); key != null; key = in.nextKey()) {
            switch (key) {
                case "Task ID" -> task.values.add(ID, in);
                case "Index" -> task.values.add(PARTITION, in);
                case "Launch Time" -> task.values.add(LAUNCH, in);
                case "Finish Time" -> task.values.add(FINISH, in);
                case "Speculative" -> task.values.add(SPECULATIVE, in);
                case "Host", "Locality" -> task.values.passName(in);
                case "Executor ID" -> {
                    task.values.add(EXECUTOR, in);
                    task.executor = in.text();
                }
                case "Accumulables" -> {
                    task.totalsOpen = in.offset();
                    task.totalsClose = in.skip();
                }
                default -> {}
            }
        }
    }

    private static void executorMetrics(JsonCursor in, ParsedTask task) throws IOException {
        for (String key = in.firstKey(); key != null; key = in.nextKey()) {
            if (key.equals("JVMHeapMemory")) {
                task.values.add(PEAK_HEAP, in);
            }
        }
    }

    private static void metrics(JsonCursor in, ParsedTask task) throws IOException {
        for (String key = in.firstKey(); key != null; key = in.nextKey()) {
            TaskMetric metric = metric(key);
            if (metric != null) {
                task.values.add(metric.ordinal(), in);
            } else if (key.endsWith(" Metrics")) {
                metrics(in, task);
            }
        }
    }

    private static @Nullable TaskMetric metric(String key) {
        return switch (key) {
            case "Executor Run Time" -> TaskMetric.RUN_TIME;
            case "Executor CPU Time" -> TaskMetric.CPU_TIME;
            case "Executor Deserialize Time" -> TaskMetric.DESERIALIZE_TIME;
            case "JVM GC Time" -> TaskMetric.GC_TIME;
            case "Result Size" -> TaskMetric.RESULT_BYTES;
            case "Peak Execution Memory" -> TaskMetric.PEAK_EXECUTION_MEMORY;
            case "Memory Bytes Spilled" -> TaskMetric.MEMORY_SPILL_BYTES;
            case "Disk Bytes Spilled" -> TaskMetric.DISK_SPILL_BYTES;
            case "Bytes Read" -> TaskMetric.INPUT_BYTES;
            case "Records Read" -> TaskMetric.INPUT_RECORDS;
            case "Bytes Written" -> TaskMetric.OUTPUT_BYTES;
            case "Records Written" -> TaskMetric.OUTPUT_RECORDS;
            case "Remote Bytes Read", "Local Bytes Read" -> TaskMetric.SHUFFLE_READ_BYTES;
            case "Total Records Read" -> TaskMetric.SHUFFLE_READ_RECORDS;
            case "Fetch Wait Time" -> TaskMetric.SHUFFLE_FETCH_TIME;
            case "Shuffle Bytes Written" -> TaskMetric.SHUFFLE_WRITE_BYTES;
            case "Shuffle Records Written" -> TaskMetric.SHUFFLE_WRITE_RECORDS;
            case "Shuffle Write Time" -> TaskMetric.SHUFFLE_WRITE_TIME;
            default -> null;
        };
    }

    private static final class ParsedTask {
        final ReadValues values = new ReadValues(EXECUTOR + 1);
        Fields end = new Fields(Map.of());
        String executor = "";
        int totalsOpen = -1;
        int totalsClose;
    }
}
