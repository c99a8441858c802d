package dev.gluemeter.spark.action;

import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.data.DataRead;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.plan.Operators;
import dev.gluemeter.spark.plan.PythonWork;
import dev.gluemeter.spark.plan.StoredRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** One result that a run computed several times, and what computing it once would save. */
public final class Recomputation {
    private static final Pattern ONLY_MAX =
            Pattern.compile("\\w+Aggregate\\(keys?=\\[], functions=\\[partial_max\\([^()]*\\)].*");

    /** Reading a stored result is taken to be this many times faster than storing it. */
    private static final int READING_SPEED_UP = 4;

    private final List<Pass> passes;
    private final Pass kept;
    private final StoredRows result;
    private final Map<Stage, Double> spared = new LinkedHashMap<>();
    private final double grossMillis;
    private final double savedMillis;

    private Recomputation(List<Pass> passes) {
        this.passes = passes;
        kept = Collections.max(
                passes, Comparator.comparing((Pass pass) -> !pass.checks()).thenComparingLong(Pass::millis));
        result = StoredRows.of(kept.rows(), kept.stages());
        // A pass that a limit cut short says nothing of what the last stage costs.
        Pass lightest = passes.stream()
                .filter(pass -> PythonWork.rowsInto(pass.last()) * 2 >= PythonWork.rowsInto(kept.last())
                        || pass.earlier().isEmpty())
                .min(Comparator.comparingLong(Pass::lastMillis))
                .orElse(kept);
        for (Pass pass : passes) {
            // The first pass also warms the executors up, which some pass always will.
            double scale = Math.min(1, (double) kept.millis() / Math.max(1, pass.millis()));
            pass.earlier()
                    .forEach(stage -> spared.put(stage, scale * stage.tasks().sum(TaskMetric.DURATION)));
            spared.put(pass.last(), Math.min(pass.lastMillis(), lightest.lastMillis()) * sharedPart(pass, lightest));
        }
        kept.stages().forEach(spared::remove);
        spared.values().removeIf(millis -> millis < 1);
        grossMillis = spared.values().stream().mapToDouble(Double::doubleValue).sum();
        savedMillis = grossMillis - keepingMillis(lightest);
    }

    /** The results that are worth keeping, the best first. No stage belongs to two of them, or to {@code taken}. */
    public static List<Recomputation> in(SparkApp app, Set<Stage> taken) {
        Set<Stage> claimed = new HashSet<>(taken);
        claimed.addAll(searchesForNewest(app));
        List<Recomputation> found = new ArrayList<>();
        Pass.alike(app).stream()
                .map(passes -> ofScript(passes, claimed, Datasets.of(app)))
                .filter(passes -> passes.size() > 1)
                .map(Recomputation::new)
                .filter(repeat -> repeat.savedMillis > 0)
                .sorted(Comparator.comparingDouble(repeat -> -repeat.savedMillis))
                .forEachOrdered(repeat -> {
                    if (Collections.disjoint(claimed, repeat.spared.keySet())) {
                        repeat.passes.forEach(pass -> claimed.addAll(pass.stages()));
                        found.add(repeat);
                    }
                });
        return found;
    }

    /** A pass over a frame for one {@code max()} finds its newest partition. The cure for that is to read less. */
    private static List<Stage> searchesForNewest(SparkApp app) {
        return Operators.of(app).named(name -> name.startsWith("Scan ExistingRDD")).stream()
                .flatMap(at -> at.above()
                        .filter(above -> !above.rowForRow() && !above.isFilter())
                        .limit(1))
                .filter(at -> ONLY_MAX.matcher(at.node().text()).matches())
                .flatMap(at -> at.node().stages().stream())
                .toList();
    }

    /** In order of time. A MERGE reads its source and its target twice by design, and counts as one pass. */
    private static List<Pass> ofScript(List<Pass> passes, Set<Stage> claimed, Datasets datasets) {
        Set<Action> merges = new HashSet<>();
        return passes.stream()
                .filter(pass -> pass.succeeded()
                        && !pass.unseenTotal()
                        && pass.stages().stream()
                                .noneMatch(stage -> claimed.contains(stage) || datasets.isBookkeeping(stage)))
                .sorted(Comparator.comparingLong(pass -> pass.last().submitted()))
                .filter(pass -> !pass.inFormatsHands() || merges.add(pass.action()))
                .toList();
    }

    /**
     * How much of the lightest last stage is the result's own work. A check does nothing else. Otherwise a stage gains
     * only by the rows that it no longer sees, unless it parses them or calls slow functions.
     */
    private static double sharedPart(Pass pass, Pass lightest) {
        if (pass.checks()) {
            return 1;
        }
        double dropped = 1 - (double) pass.rows() / Math.max(1, PythonWork.rowsInto(pass.last()));
        double slow = lightest.writes() ? 0.5 : 1;
        return Math.max(dropped, pass.costly() ? slow : 0);
    }

    /** Storing the result, unless the run already does, and reading it back for each action that needs its rows. */
    private double keepingMillis(Pass lightest) {
        long users = passes.stream().filter(pass -> !pass.checks()).count();
        double storing = kept.ofColumnarFrame()
                ? (double) lightest.millis()
                : Math.min((double) result.storingMillis(), kept.millis() / 2.0);
        double reading = storing / READING_SPEED_UP;
        return written() || (users == 0 && !kept.ofRdd())
                ? Math.max(0, users - 1) * reading
                : storing + users * reading;
    }

    public List<Pass> passes() {
        return passes;
    }

    /** The pass that stays: the costliest of those that do more than check the result. */
    public Pass kept() {
        return kept;
    }

    public StoredRows result() {
        return result;
    }

    /** The most rows that any of its stages took in. */
    public long rowsIn() {
        return kept.stages().stream().mapToLong(PythonWork::rowsInto).max().orElse(0);
    }

    /** Whether one action writes all of its rows to files, from which the others could read them. */
    public boolean written() {
        return !withinOneAction()
                && !(kept.ofRdd() && kept.action().writes().isEmpty())
                && passes.stream().anyMatch(pass -> pass.last().tasks().sum(TaskMetric.OUTPUT_RECORDS) == pass.rows());
    }

    public boolean withinOneAction() {
        return passes.stream().allMatch(pass -> pass.action().equals(kept.action()));
    }

    /** The largest read that goes into it. */
    public Optional<DataRead> source() {
        Set<Stage> stages = new HashSet<>(kept.stages());
        return kept.action().reads().stream()
                .filter(read -> !Collections.disjoint(stages, read.stages()))
                .max(Comparator.comparingLong(DataRead::rowsRead));
    }

    /** The task time that each stage would lose, with the cost of keeping the result taken off. */
    public Map<Stage, Long> savedMillis() {
        Map<Stage, Long> saved = new LinkedHashMap<>();
        spared.forEach((stage, millis) -> saved.put(stage, Math.round(millis * savedMillis / grossMillis)));
        return saved;
    }
}
