package dev.gluemeter.spark.eventlog;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers the {@link TaskReports} of one chunk, for the stages that do not end in it. */
final class ChunkReports {
    /** A stage that has come this far is long, so its reports are thinned at once. A shorter one's mostly never need to be. */
    private static final int LONG_STAGE_TASKS = 500;

    private final Map<StageKey, TaskReports> byStage = new LinkedHashMap<>();
    private final Set<StageKey> longStages = new HashSet<>();

    /** The report's bytes must stay unchanged until {@link #drain}. */
    void add(Event.Task task, Line report) {
        byStage.computeIfAbsent(task.stage(), key -> new TaskReports()).add(report);
        if (task.attempt().partition() >= LONG_STAGE_TASKS) {
            longStages.add(task.stage());
        }
    }

    /** The stage's end repeats its tasks' reports, so they are dropped. */
    void ended(StageKey stage) {
        byStage.remove(stage);
    }

    /** Gives an event for each stage, and starts afresh. */
    List<Event> drain() {
        List<Event> events = new ArrayList<>();
        byStage.forEach((stage, reports) -> {
            if (longStages.contains(stage)) {
                reports.thin();
            }
            reports.detach();
            events.add(new Event.Reported(stage, reports));
        });
        byStage.clear();
        longStages.clear();
        return events;
    }
}
