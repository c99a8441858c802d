package dev.gluemeter.spark.eventlog;

import dev.gluemeter.spark.Executor;
import dev.gluemeter.spark.SparkSettings;
import dev.gluemeter.text.Figures;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers when each executor came and went, and how much memory it had and used. */
final class ExecutorsBuilder {
    private final Map<String, Event.ExecutorAdded> added = new LinkedHashMap<>();
    private final Map<String, Event.ExecutorRemoved> removed = new HashMap<>();
    private final Map<String, Long> storage = new HashMap<>();
    private final Map<String, Long> heap = new HashMap<>();

    /** What the tasks say of the executor that ran them. */
    private static final class TaskTraces {
        long firstLaunch = Long.MAX_VALUE;
        long peakHeapBytes;
    }

    private final Map<String, TaskTraces> traces = new LinkedHashMap<>();

    void ran(Event.Task task) {
        TaskTraces trace = traces.get(task.executor());
        if (trace == null) {
            trace = new TaskTraces();
            traces.put(task.executor(), trace);
            Limits.checkCount(traces.size(), Limits.ITEMS, "executor");
        }
        trace.firstLaunch = Math.min(trace.firstLaunch, task.attempt().launch());
        trace.peakHeapBytes = Math.max(trace.peakHeapBytes, task.peakHeapBytes());
    }

    void add(Event.OfExecutor event) {
        if (event instanceof Event.ExecutorAdded arrival) {
            added.putIfAbsent(arrival.executor(), arrival);
        } else if (event instanceof Event.ExecutorRemoved departure) {
            removed.putIfAbsent(departure.executor(), departure);
        } else if (event instanceof Event.StorageAdded memory) {
            storage.put(memory.executor(), memory.bytes());
        } else if (event instanceof Event.HeapPeak peak) {
            heap.merge(peak.executor(), peak.bytes(), Math::max);
        }
        Limits.checkCount(
                Math.max(Math.max(added.size(), removed.size()), Math.max(storage.size(), heap.size())),
                Limits.ITEMS,
                "executor");
    }

    long driverPeakHeapBytes() {
        return peakHeapBytes("driver");
    }

    private long peakHeapBytes(String executor) {
        TaskTraces trace = traces.get(executor);
        return Math.max(heap.getOrDefault(executor, 0L), trace == null ? 0 : trace.peakHeapBytes);
    }

    /** An executor that ran tasks was there, and was billed, even if the event of its arrival is lost. */
    private void addUnannounced(SparkSettings settings, Damage damage) {
        int announced = added.size();
        int cores = added.values().stream()
                .map(Event.ExecutorAdded::cores)
                .max(Comparator.naturalOrder())
                .or(() -> settings.integer("spark.executor.cores").filter(count -> count > 0 && count <= Limits.CORES))
                .orElse(0);
        traces.forEach((id, trace) -> {
            if (!id.isEmpty()) {
                added.putIfAbsent(id, new Event.ExecutorAdded(id, cores, trace.firstLaunch));
            }
        });
        if (added.size() > announced) {
            damage.note("The log lacks the arrival of " + Figures.count(added.size() - announced, "executor")
                    + " that its tasks name. Each is counted from its first task.");
        }
    }

    List<Executor> build(SparkSettings settings, long end, Damage damage) {
        addUnannounced(settings, damage);
        return added.values().stream()
                .sorted(Comparator.comparingLong(Event.ExecutorAdded::time))
                .map(arrival -> {
                    String id = arrival.executor();
                    Event.ExecutorRemoved departure = removed.get(id);
                    return new Executor(
                            id,
                            arrival.cores(),
                            arrival.time(),
                            Math.max(arrival.time(), departure == null ? end : departure.time()),
                            departure == null ? null : departure.loss(),
                            storage.getOrDefault(id, 0L),
                            peakHeapBytes(id));
                })
                .toList();
    }
}
