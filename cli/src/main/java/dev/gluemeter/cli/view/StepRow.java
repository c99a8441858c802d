package dev.gluemeter.cli.view;

import dev.gluemeter.engine.steps.Activity;
import dev.gluemeter.engine.steps.Step;
import dev.gluemeter.engine.steps.StepKind;
import dev.gluemeter.text.Figures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A step in words.
 *
 * @param number its place among the run's {@code count} steps, from 1
 * @param share of the run's cost, from 0 to 1
 */
public record StepRow(Step step, int number, int count, String usd, double share) {
    private static final double LEAST_ACTIVITY = 0.05;

    public String name() {
        return step.name()
                + (step.times() > 1 && step.kind() == StepKind.QUERY
                        ? " (" + Figures.count(step.times()) + " times)"
                        : "");
    }

    /** A moment's pause is not worth a place in a short list. */
    public boolean notable() {
        return step.kind() == StepKind.QUERY || step.time().toMillis() >= 500;
    }

    /** Such as {@code Step 2 of 5}. */
    public String place() {
        return "Step " + number + " of " + count;
    }

    /** How long it took, and how busy it kept the cluster. */
    public String use() {
        return Figures.time(step.time())
                + switch (step.kind()) {
                    case QUERY -> ", with " + Figures.percent(step.busyShare()) + " of the slots busy";
                    case DRIVER -> ", with no task running";
                    case START_UP, MINIMUM, OTHER -> "";
                };
    }

    public String when() {
        return place() + ", from " + Figures.time(step.start()) + ": " + use()
                + (!step.lines().isEmpty()
                        ? ", run by " + Figures.lines(step.lines())
                        : step.callSite() == null ? "" : ", run by " + step.callSite());
    }

    /** What it read and wrote, of which only so many of each, and where its time went. */
    public List<Remark> details(int most) {
        List<Remark> details = new ArrayList<>(transfers("Read", step.reads(), most));
        details.addAll(transfers("Wrote", step.writes(), most));
        if (!step.activities().isEmpty()) {
            details.add(new Remark("Time", activities()));
        }
        return details;
    }

    private static List<Remark> transfers(String label, List<Step.Transfer> transfers, int most) {
        List<Remark> remarks = new ArrayList<>();
        transfers.stream()
                .limit(most)
                .forEach(one -> remarks.add(new Remark(remarks.isEmpty() ? label : "", describe(one))));
        if (transfers.size() > most) {
            remarks.add(new Remark("", "and " + Figures.count(transfers.size() - most) + " more, in --format json"));
        }
        return remarks;
    }

    /** A figure of 0 is left out, as the log may only lack it. */
    private static String describe(Step.Transfer transfer) {
        String figures = Stream.of(
                        transfer.rows() > 0 ? Figures.count(transfer.rows(), "row") : null,
                        transfer.bytes() > 0 ? Figures.bytes(transfer.bytes()) : null)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(", "));
        return transfer.name() + (figures.isEmpty() ? "" : ": " + figures);
    }

    private String activities() {
        double all = (double) step.activities().values().stream()
                .mapToLong(Duration::toMillis)
                .sum();
        List<String> parts = new ArrayList<>();
        double rest = 0;
        for (Map.Entry<Activity, Duration> activity : step.activities().entrySet().stream()
                .sorted(Map.Entry.<Activity, Duration>comparingByValue().reversed())
                .toList()) {
            double part = (double) activity.getValue().toMillis() / all;
            if (part >= LEAST_ACTIVITY) {
                parts.add(activity.getKey() + " " + Math.round(100 * part) + "%");
            } else {
                rest += part;
            }
        }
        return String.join(", ", parts) + (rest < 0.005 ? "" : ", the rest " + Math.round(100 * rest) + "%");
    }
}
