package dev.gluemeter.spark.eventlog;

import dev.gluemeter.spark.TaskAttempt;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a stage's end would say, as far as its start and its tasks tell it. It is dropped when the end arrives. */
final class UnendedStage {
    /** The tasks that have started and not ended, by id. */
    private final Map<Long, TaskAttempt> running = new LinkedHashMap<>();

    final TaskReports reports = new TaskReports();
    private byte @Nullable [] start;

    void add(Event event) {
        if (event instanceof Event.Task task) {
            running.remove(task.id());
        } else if (event instanceof Event.TaskStart begun) {
            running.put(begun.task().id(), begun.task().attempt());

        } else if (event instanceof Event.StageStart stage) {
            start = stage.json();
        }
    }

    Collection<TaskAttempt> running() {
        return running.values();
    }

    /** The stage as its start describes it. It is empty if that line is lost or damaged. */
    Optional<Event.StageInfo> description(StageParser parser) {
        try {
            return start == null ? Optional.empty() : Optional.of(new Line(start).read(parser::read));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
