package dev.gluemeter.cli.view;

import dev.gluemeter.engine.steps.Step;
import dev.gluemeter.engine.steps.StepKind;
import dev.gluemeter.engine.steps.Steps;
import dev.gluemeter.spark.data.WrittenFiles;
import dev.gluemeter.spark.plan.DatasetName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One step in two runs. It is null in a run that lacks it. */
public record StepPair(@Nullable Step before, @Nullable Step after) {
    private static final int LARGEST_COMPARED = 20;

    /**
     * The signs that two steps are one, the surest first. A name holds what the step reads, so a fix that reads another
     * table, adds a join or caches a read gives the step another name.
     */
    private static final List<BiPredicate<Step, Step>> LIKENESSES = List.of(
            (one, other) -> one.name().equals(other.name()),
            (one, other) -> !writes(one).isEmpty() && writes(one).equals(writes(other)),
            (one, other) -> sameVerb(one, other) && uncached(one).equals(uncached(other)),
            (one, other) -> !reads(one).isEmpty() && reads(one).equals(reads(other)) && !writeApart(one, other),
            (one, other) -> sameVerb(one, other) && !Collections.disjoint(reads(one), reads(other)),
            (one, other) -> sameVerb(one, other)
                    && (reads(one).isEmpty() || reads(other).isEmpty()));

    /** Each step of either run is in one pair. The largest change in dollars comes first. */
    static List<StepPair> match(Steps before, Steps after) {
        List<Step> earlier = new ArrayList<>(before.byCost());
        List<Step> later = new ArrayList<>(after.byCost());
        List<StepPair> pairs = new ArrayList<>();
        LIKENESSES.forEach(alike -> pair(earlier, later, alike, pairs));
        pair(earlier, later, (one, other) -> pairs.stream().anyMatch(pair -> pair.precedes(one, other)), pairs);
        earlier.forEach(step -> pairs.add(new StepPair(step, null)));
        later.forEach(step -> pairs.add(new StepPair(null, step)));
        pairs.sort(Comparator.comparingDouble(pair -> -Math.abs(usd(pair.after) - usd(pair.before))));
        return pairs;
    }

    private static void pair(
            List<Step> earlier, List<Step> later, BiPredicate<Step, Step> alike, List<StepPair> pairs) {
        for (Step step : List.copyOf(earlier)) {
            later.stream()
                    .filter(other -> step.kind() == other.kind() && alike.test(step, other))
                    .findFirst()
                    .ifPresent(other -> {
                        pairs.add(new StepPair(step, other));
                        earlier.remove(step);
                        later.remove(other);
                    });
        }
    }

    /** A wait is named after the step before it, and so is renamed with it. */
    private boolean precedes(Step earlierWait, Step laterWait) {
        return before != null
                && after != null
                && earlierWait.kind() == StepKind.DRIVER
                && earlierWait.name().replace(before.name(), after.name()).equals(laterWait.name());
    }

    private static boolean sameVerb(Step one, Step other) {
        return one.kind() == StepKind.QUERY
                && !writeApart(one, other)
                && one.name().split(" ", 2)[0].equals(other.name().split(" ", 2)[0]);
    }

    private static boolean writeApart(Step one, Step other) {
        return !writes(one).isEmpty()
                && !writes(other).isEmpty()
                && !writes(one).equals(writes(other));
    }

    private static String uncached(Step step) {
        return step.name().replace(" cached ", " ");
    }

    private static Set<String> reads(Step step) {
        return names(step.reads());
    }

    private static Set<String> writes(Step step) {
        return names(step.writes());
    }

    /** A stand-in, such as {@code parquet input}, names nothing. It is words with no path or database in them. */
    private static Set<String> names(List<Step.Transfer> transfers) {
        return transfers.stream()
                .limit(LARGEST_COMPARED)
                .map(Step.Transfer::name)
                .filter(name -> !name.equals(WrittenFiles.UNNAMED))
                .map(DatasetName::text)
                .filter(name -> !name.matches("\\w+( \\w+)+"))
                .collect(Collectors.toSet());
    }

    static double usd(@Nullable Step step) {
        return step == null ? 0 : step.usd().amount();
    }

    /** Its name in the later run, with the earlier one if that differs. */
    public String name() {
        String name = Objects.requireNonNull(after == null ? before : after).name();
        return before == null || before.name().equals(name) ? name : name + " (was " + before.name() + ")";
    }
}
