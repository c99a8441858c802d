package dev.gluemeter.script.match;

import dev.gluemeter.script.ColumnFilter;
import dev.gluemeter.script.FrameStep;
import dev.gluemeter.script.FrameStep.Effect;
import dev.gluemeter.script.JobScript;
import dev.gluemeter.script.ScriptValue;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.action.Action;
import dev.gluemeter.spark.data.RddRead;
import dev.gluemeter.spark.plan.StageShape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the script's reads behind those that a log leaves unnamed. A frame is known by the id of its first RDD. */
final class FrameSources {
    private final JobScript script;
    private final Map<Integer, Set<FrameStep>> options = new HashMap<>();

    FrameSources(JobScript script) {
        this.script = script;
    }

    /** The reads of the script that can be the one that this stage runs; none if nothing is known of it. */
    Set<FrameStep> of(Stage stage) {
        return options.getOrDefault(StageShape.firstRdd(stage), Set.of());
    }

    /** Takes in what one action shows, given the calls that can have made it. */
    void learn(Action action, List<ScriptCall> calls) {
        SortedMap<Integer, Stage> sources = new TreeMap<>();
        action.reads().stream()
                .filter(read -> read instanceof RddRead && !read.named())
                .forEach(read -> sources.putIfAbsent(
                        StageShape.firstRdd(read.stages().get(0)), read.stages().get(0)));
        Map<Integer, Set<FrameStep>> seen = new HashMap<>();
        for (ScriptCall call : sources.isEmpty() ? List.<ScriptCall>of() : calls) {
            List<FrameStep> reads = unnamedReads(call, action);
            if (call.opaque() && sources.size() > reads.size()) {
                if (call.step().effect() == Effect.UNKNOWN && calls.size() > 1) {
                    continue;
                }
                return; // Code that is not understood has read something itself.
            }
            boolean inOrder = sources.size() == reads.size() && usedInOrder(reads, call);
            int at = 0;
            for (Map.Entry<Integer, Stage> source : sources.entrySet()) {
                if (reads.size() > 1 && StageShape.has(source.getValue(), "UnionRDD")) {
                    options.put(source.getKey(), new HashSet<>());
                }
                (inOrder ? List.of(reads.get(at++)) : reads)
                        .stream()
                                .filter(read -> hasColumns(source.getValue(), action, filteredColumns(read, call)))
                                .forEach(read -> seen.computeIfAbsent(source.getKey(), id -> new HashSet<>())
                                        .add(read));
            }
        }
        seen.forEach((id, reads) ->
                options.computeIfAbsent(id, key -> new HashSet<>(reads)).retainAll(reads));
        eliminate(sources.keySet());
    }

    /** Where an action has as many frames as reads, the read that one frame must be is no other's. */
    private void eliminate(Set<Integer> sources) {
        List<Set<FrameStep>> all = sources.stream()
                .flatMap(id -> Stream.ofNullable(options.get(id)))
                .toList();
        if (all.stream().flatMap(Set::stream).distinct().count() == sources.size()) {
            Set<FrameStep> taken = all.stream()
                    .filter(reads -> reads.size() == 1)
                    .flatMap(Set::stream)
                    .collect(Collectors.toSet());
            all.stream().filter(reads -> reads.size() > 1).forEach(reads -> reads.removeAll(taken));
        }
    }

    /** In the script's order. A DataFrame's read is unnamed too once it has become an RDD or a DynamicFrame. */
    private List<FrameStep> unnamedReads(ScriptCall call, Action action) {
        return script.steps(Effect.READ).stream()
                .filter(call.lineage()::contains)
                .filter(read -> read.readsDynamicFrame()
                        || action.reads().stream()
                                .noneMatch(logged -> logged.named() && NameFit.of(read, logged.name()) != NameFit.NO))
                .toList();
    }

    /** Glue may make a frame's RDD when it is read or when it is first used. The ids tell the order only if both agree. */
    private boolean usedInOrder(List<FrameStep> reads, ScriptCall call) {
        Set<FrameStep> used = new LinkedHashSet<>();
        script.steps().stream()
                .filter(step -> reads.size() > 1
                        && !(step.effect() == Effect.PROJECT
                                && step.inputs().size() == 1
                                && !step.method().equals("toDF")))
                .filter(step -> step.effect() != Effect.READ && step.effect() != Effect.FILTER)
                .takeWhile(step -> used.size() < reads.size())
                .flatMap(step -> step.inputs().stream())
                .forEach(input ->
                        input.lineage().stream().filter(reads::contains).forEach(used::add));
        return reads.size() == 1
                || (List.copyOf(used).equals(reads)
                        && reads.stream().noneMatch(read -> read.inLoop() && call.opaque()));
    }

    /** The columns that filters test right after this read alone has become a DataFrame. */
    private static Set<String> filteredColumns(FrameStep read, ScriptCall call) {
        Set<String> columns = new HashSet<>();
        for (FrameStep step : call.reads().size() > 1 ? call.lineage() : Set.<FrameStep>of()) {
            Set<FrameStep> before = step.effect() == Effect.FILTER ? step.lineage() : Set.of();
            if (before.contains(read)
                    && before.stream()
                            .allMatch(earlier -> earlier.inputs().size() < 2 && earlier.effect() != Effect.UNKNOWN)
                    && before.stream().anyMatch(earlier -> earlier.method().equals("toDF"))) {
                ColumnFilter.columns(step.condition())
                        .map(ScriptValue.ColumnRef::name)
                        .filter(name -> !name.contains(".")
                                && before.stream()
                                        .noneMatch(earlier -> earlier.columns().containsKey(name)))
                        .forEach(columns::add);
            }
        }
        return columns;
    }

    /** True too where no plan lists all of the frame's columns. */
    private static boolean hasColumns(Stage stage, Action action, Set<String> columns) {
        return columns.isEmpty()
                || action.main().queries().stream()
                        .flatMap(query -> query.plans().get(0).nodes().stream())
                        .filter(node -> node.name().startsWith("Scan ExistingRDD")
                                && node.stages().contains(stage))
                        .map(node -> node.text().toLowerCase(Locale.ROOT).replace('[', ','))
                        .allMatch(text -> text.contains(" more field")
                                || columns.stream().allMatch(name -> text.contains("," + name + "#")));
    }
}
