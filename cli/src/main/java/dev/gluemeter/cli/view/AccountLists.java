package dev.gluemeter.cli.view;

import dev.gluemeter.engine.rule.Advice;
import dev.gluemeter.engine.rule.RuleKind;
import dev.gluemeter.glue.spend.Days;
import dev.gluemeter.glue.spend.WayIn;
import dev.gluemeter.text.Figures;
import dev.gluemeter.tracking.report.JobReport;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The lists of sentences that follow the fixes and the jobs. */
public record AccountLists(AccountSummary account) {
    private static final int MOST_NAMED = 5;

    /** Gives one entry for each cheaper rate and what it demands. */
    public List<String> cheaperRates() {
        return account.rates().stream()
                .collect(Collectors.groupingBy(
                        fix -> terms(fix.finding().advice()), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(rate -> rate.getKey() + " A month's saving is up to "
                        + some(rate.getValue(), fix -> fix.usdPerMonth() + " on " + account.name(fix.job())) + ".")
                .toList();
    }

    private static String terms(Advice advice) {
        return advice.fix().instruction() + (advice.condition() == null ? "" : " Only if: " + advice.condition());
    }

    /** Lists risks, and fixes with no monthly figure. Blind spots have a list of their own. */
    public List<String> unpriced() {
        return account.report().unpriced().stream()
                .filter(other -> other.finding().kind() != RuleKind.VISIBILITY)
                .sorted(Comparator.comparing(other -> other.finding().conditional()))
                .map(other -> account.name(other.job()) + ": "
                        + other.finding().advice().title() + ". "
                        + seenInScript(other.finding().advice())
                        + other.finding().advice().fix().instruction())
                .toList();
    }

    /** A finding from a script alone has no figure, so its lines and what is at stake are all that rank it. */
    private static String seenInScript(Advice advice) {
        return advice.lines().isEmpty() ? "" : advice.evidence() + " " + String.join(" ", advice.notes()) + " ";
    }

    public List<String> confirmed() {
        return account.report().confirmed().stream()
                .map(saving -> account.name(saving.job()) + ", fixed on " + Days.of(saving.fixedAt()) + ": "
                        + String.join("; ", saving.titles()) + ". " + saving.summary())
                .toList();
    }

    /** Gives one entry for each reason, because hundreds of jobs can share it. */
    public List<String> blindSpots() {
        return account.report().blindSpots().stream()
                .collect(Collectors.groupingBy(
                        job -> String.valueOf(job.blindSpot()), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(reason ->
                        some(
                                        reason.getValue(),
                                        job -> account.name(job.job()) + " ("
                                                + job.spend().estimate() + ")") + ": "
                                + (reason.getKey() + " "
                                                + reason.getValue().stream()
                                                        .map(JobReport::wayIn)
                                                        .reduce(WayIn.NONE, WayIn::plus)
                                                        .sentences())
                                        .strip())
                .toList();
    }

    public List<String> unread() {
        return account.problems().stream()
                .map(problem -> problem.subject() + ": " + problem.reason())
                .toList();
    }

    private static <T> String some(List<T> jobs, Function<T, String> words) {
        return jobs.stream().limit(MOST_NAMED).map(words).collect(Collectors.joining(", "))
                + (jobs.size() > MOST_NAMED ? " and " + Figures.count(jobs.size() - MOST_NAMED, "more job") : "");
    }
}
