package dev.gluemeter.engine.steps;

import dev.gluemeter.glue.billing.Usd;
import dev.gluemeter.script.match.ScriptMatch;
import dev.gluemeter.script.match.ScriptPart;
import dev.gluemeter.spark.CallSite;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.plan.DatasetName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A step while its repeats are being added up. Times are those of the log. */
final class StepDraft {
    /** Pauses shorter than this share of the run are closed, which bounds the number of periods. */
    private static final double SHORTEST_PAUSE = 0.005;

    record Stretch(long from, long to) {
        long millis() {
            return to - from;
        }

        Duration sinceStart(long time) {
            return Duration.ofMillis(Math.max(0, time - from));
        }
    }

    final StepKind kind;
    final String name;
    final Map<DatasetName, Step.Transfer> reads = new HashMap<>(2);
    final Map<DatasetName, Step.Transfer> writes = new HashMap<>(2);
    final ActivityTimes activities = new ActivityTimes();
    private final List<Stretch> stretches = new ArrayList<>(1);
    /** A stage of each of its actions. */
    final List<Stage> stages = new ArrayList<>(1);

    int times;
    long taskMillis;

    /** In workers multiplied by milliseconds. Only its ratio to the other steps' matters. */
    double billed;

    @Nullable
    CallSite callSite;

    StepDraft(StepKind kind, String name) {
        this.kind = kind;
        this.name = name;
    }

    void ran(long from, long to, double billedThen) {
        stretches.add(new Stretch(from, to));
        billed += billedThen;
    }

    static void add(Step.Transfer transfer, Map<DatasetName, Step.Transfer> transfers) {
        transfers.merge(transfer.name(), transfer, Step.Transfer::plus);
    }

    void absorb(StepDraft other) {
        other.reads.values().forEach(read -> add(read, reads));
        other.writes.values().forEach(write -> add(write, writes));
        activities.add(other.activities, 1);
        stretches.addAll(other.stretches);
        times += other.times;
        taskMillis += other.taskMillis;

        billed += other.billed;
    }

    /**
     * @param run the run's own start and end
     * @param slots the slots that the run had in a stretch, multiplied by its milliseconds
     */
    Step build(Usd usd, Stretch run, ToDoubleFunction<Stretch> slots, ScriptMatch script) {
        stretches.sort(Comparator.comparingLong(Stretch::from));
        List<Stretch> whole = merged(0);
        double slotMillis = whole.stream().mapToDouble(slots).sum();

        return new Step(
                kind,
                name,
                largestFirst(reads),
                largestFirst(writes),
                times,
                run.sinceStart(stretches.get(0).from()),
                Duration.ofMillis(whole.stream().mapToLong(Stretch::millis).sum()),
                Duration.ofMillis(taskMillis),
                slotMillis <= 0 ? 0 : Math.min(1, taskMillis / slotMillis),
                usd,
                activities.durations(),
                merged(SHORTEST_PAUSE * run.millis()).stream()
                        .map(stretch -> new Step.Period(run.sinceStart(stretch.from()), run.sinceStart(stretch.to())))
                        .toList(),
                callSite,
                script.cite(ScriptPart.ACTION, stages, Optional.empty(), List.of())
                        .lines());
    }

    /** The stretches, with those that overlap or have no more than this pause between them made one. */
    private List<Stretch> merged(double pause) {
        List<Stretch> merged = new ArrayList<>();
        for (Stretch next : stretches) {
            Stretch last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
            if (last != null && next.from() - last.to() <= pause) {
                merged.set(merged.size() - 1, new Stretch(last.from(), Math.max(last.to(), next.to())));
            } else {
                merged.add(next);
            }
        }
        return merged;
    }

    private static List<Step.Transfer> largestFirst(Map<DatasetName, Step.Transfer> transfers) {
        return transfers.values().stream()
                .sorted(Comparator.comparingLong(Step.Transfer::rows).reversed().thenComparing(Step.Transfer::name))
                .toList();
    }
}
