package dev.gluemeter.cli.view;

import dev.gluemeter.engine.Finding;
import dev.gluemeter.engine.rule.RuleKind;
import dev.gluemeter.glue.JobId;
import dev.gluemeter.glue.billing.Usd;
import dev.gluemeter.glue.spend.MonthForecast;
import dev.gluemeter.settings.Settings;
import dev.gluemeter.text.Figures;
import dev.gluemeter.tracking.report.JobReport;
import dev.gluemeter.tracking.report.Report;
import dev.gluemeter.tracking.report.Trend;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code audit} and {@code report} show.
 *
 * @param places each account and region, in words
 * @param tag the job tag that spend is split by
 * @param limits a sentence for each thing that the figures do not cover
 */
public record AccountSummary(
        Report report,
        Trend trend,
        List<String> places,
        Settings settings,
        @Nullable String tag,
        Gaps gaps,
        List<String> limits) {
    public static final String ESTIMATE = "Costs are estimates from each run's time and the price list. They leave out"
            + " crawlers, interactive sessions, DataBrew, the Data Catalog, and what jobs spend on S3 and CloudWatch.";

    public static final Problem TAGS_DENIED =
            new Problem("Job tags", "Some could not be read. If access was denied, allow glue:GetTags on every job.");

    /** A job, or a whole account, that could not be read in full. */
    public record Problem(String subject, String reason) {}

    /**
     * What the result lacks.
     *
     * @param problems what could not be read. The figures leave it out.
     * @param unanalysed picks the jobs that were priced, but in which no fix was looked for
     * @param tagsUnread picks the jobs whose tags are not known
     */
    public record Gaps(List<Problem> problems, Predicate<JobReport> unanalysed, Predicate<JobReport> tagsUnread) {}

    /** The spend under one value of the tag. The value is null for the jobs that lack the tag, and for those not read. */
    public record TagRow(@Nullable String value, boolean read, Report report) {
        public String label() {
            return tagLabel(value, read);
        }
    }

    /** The least that a listed fix saves in a month. */
    private Usd floor() {
        return settings.reportUsdPerMonth();
    }

    public List<Problem> problems() {
        return gaps.problems();
    }

    /** Lists the fixes that remove waste, the most valuable first. */
    public List<Report.RankedFix> fixes() {
        return report.fixes(floor()).stream()
                .filter(fix -> fix.finding().kind() != RuleKind.RATE)
                .toList();
    }

    /** Lists the cheaper rates. They are not ranked with the fixes, because most jobs have one and each fix shrinks its worth. */
    public List<Report.RankedFix> rates() {
        return report.fixes(floor()).stream()
                .filter(fix -> fix.finding().kind() == RuleKind.RATE)
                .toList();
    }

    public AccountLists lists() {
        return new AccountLists(this);
    }

    /** The jobs that ran in the period, the costliest first. */
    public List<JobReport> jobs() {
        return report.jobs().stream()
                .filter(job -> !job.spend().days().isEmpty())
                .toList();
    }

    public long runs() {
        return report.jobs().stream().mapToLong(job -> job.spend().runs()).sum();
    }

    /** The costliest first. */
    public List<TagRow> byTag() {
        if (tag == null) {
            return List.of();
        }
        return jobs().stream()
                .collect(Collectors.groupingBy(
                        job -> List.of(Optional.ofNullable(tagValue(job)), tagsRead(job)),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(jobs ->
                        new TagRow(tagValue(jobs.get(0)), tagsRead(jobs.get(0)), new Report(report.period(), jobs)))
                .sorted(Comparator.comparing((TagRow row) -> row.report().total())
                        .reversed())
                .toList();
    }

    public @Nullable String tagValue(JobReport job) {
        return tag == null ? null : job.tags().get(tag);
    }

    /** The job's value of the tag, or else why it has none. */
    public String tagLabel(JobReport job) {
        return tagLabel(tagValue(job), tagsRead(job));
    }

    private static String tagLabel(@Nullable String value, boolean read) {
        return Objects.requireNonNullElse(value, read ? "(untagged)" : "(tags not read)");
    }

    private boolean tagsRead(JobReport job) {
        return !gaps.tagsUnread().test(job);
    }

    public JobState state(JobReport job) {
        if (job.blindSpot() != null) {
            return JobState.BLIND;
        }
        if (gaps.unanalysed().test(job)) {
            return JobState.NOT_ANALYSED;
        }
        return findings(job).stream().anyMatch(finding -> finding.kind() != RuleKind.RATE)
                ? JobState.FINDINGS
                : JobState.CLEAN;
    }

    /** The job's findings, without those that are worth too little to list. */
    public List<Finding> findings(JobReport job) {
        return job.savings().findings().stream()
                .filter(finding -> finding.usdPerMonth().orElse(floor()).atLeast(floor()))
                .toList();
    }

    /** How many jobs did not run in the period. */
    public int idleJobs() {
        return report.jobs().size() - jobs().size();
    }

    /** Accounts for every job, as in {@code 3 with findings, 20 blind, 2 that did not run}. */
    public String states() {
        Stream<String> ran = jobs().stream()
                .collect(Collectors.groupingBy(this::state, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(state -> state.getKey().counted(state.getValue()));
        return Stream.concat(
                        ran, idleJobs() == 0 ? Stream.of() : Stream.of(Figures.count(idleJobs()) + " that did not run"))
                .collect(Collectors.joining(", "));
    }

    /** The setting holds for one account and region, so a merged result is not held against it. */
    public Optional<Usd> budget() {
        return Optional.ofNullable(settings.monthlyBudgetUsd()).filter(budget -> places.size() == 1);
    }

    /** Such as {@code over the budget of $500}. A partial result is never said to be within it. */
    public Optional<String> againstBudget(MonthForecast forecast) {
        String over = forecast.total().atMost() ? "perhaps over" : "over";
        return budget().filter(budget ->
                        problems().isEmpty() || !budget.atLeast(forecast.total().usd()))
                .map(budget -> (budget.atLeast(forecast.total().usd()) ? "within" : over) + " the budget of " + budget);
    }

    /** The share of the spend in which no fix was looked for, from 0 to 1. Blind spots are counted apart. */
    public double unanalysedShare() {
        double usd = only(gaps.unanalysed().and(job -> job.blindSpot() == null))
                .total()
                .amount();
        return usd == 0 ? 0 : usd / report.total().amount();
    }

    /** Whether some of the spend, or some job, could not be judged. */
    public boolean incomplete() {
        return report.blindShare() > 0 || unanalysedShare() > 0 || !problems().isEmpty();
    }

    /** Names the job, with its account and region if there are several. */
    public String name(JobId job) {
        return name(job, places.size());
    }

    public static String name(JobId job, int places) {
        return places > 1 ? job.name() + " (" + job.account() + ", " + job.region() + ")" : job.name();
    }

    public static String worth(Report.RankedFix fix) {
        return worth(fix.finding());
    }

    public static String worth(Finding finding) {
        return finding.usdPerMonth()
                .map(usd -> (finding.conditional() ? "Saves up to " : "Saves ") + usd + " a month")
                .orElse("No monthly figure");
    }

    /** Names the one place, or else counts them. */
    public String where() {
        if (places.size() == 1) {
            return places.get(0);
        }
        List<List<String>> parts =
                places.stream().map(place -> List.of(place.split(", ", 2))).toList();
        return Figures.count(
                        parts.stream().map(place -> place.get(0)).distinct().count(), "account") + " and "
                + Figures.count(
                        parts.stream().map(place -> place.get(1)).distinct().count(), "region");
    }

    public String saving(JobReport job) {
        if (job.sureSaving().amount() > 0) {
            return job.sureSaving().toString();
        }
        if (job.conditionalSaving().amount() > 0) {
            return "up to " + job.conditionalSaving();
        }
        return "-";
    }

    /** Says what it means that no fix is listed. It calls only those jobs clean that were analysed and could be seen into. */
    public String verdict() {
        if (jobs().isEmpty()) {
            return problems().isEmpty() ? "No run is known in this period." : "Could not look: no run could be read.";
        }
        List<String> sentences = new ArrayList<>();
        if (report.blindShare() > 0) {
            sentences.add("Could not look into " + Figures.percent(report.blindShare()) + " of the spend.");
        }
        if (unanalysedShare() > 0) {
            sentences.add(Figures.percent(unanalysedShare()) + " of the spend was not analysed.");
        }
        boolean anyJudged = jobs().stream().anyMatch(gaps.unanalysed().negate().and(job -> job.blindSpot() == null));
        if (anyJudged) {
            sentences.add("No fix is worth " + floor() + " a month in the runs that were analysed.");
        }
        return sentences.isEmpty() ? "No run was analysed." : String.join(" ", sentences);
    }

    private Report only(Predicate<JobReport> which) {
        return new Report(report.period(), jobs().stream().filter(which).toList());
    }
}
