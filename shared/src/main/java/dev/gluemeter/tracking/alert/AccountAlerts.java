package dev.gluemeter.tracking.alert;

import dev.gluemeter.glue.billing.Usd;
import dev.gluemeter.glue.spend.Days;
import dev.gluemeter.glue.spend.MonthForecast;
import dev.gluemeter.settings.Settings;
import dev.gluemeter.text.Excerpt;
import dev.gluemeter.text.Figures;
import dev.gluemeter.tracking.lifecycle.SavingTotals;
import dev.gluemeter.tracking.report.Report;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The alerts about a whole account and region. */
public final class AccountAlerts {
    private static final int LISTED = 10;

    private AccountAlerts() {}

    /**
     * The summary of what the first sweep found.
     *
     * @param floor the least that a fix must save in a month to be listed
     * @param unread the number of jobs whose runs could not all be read
     */
    public static Alert backfill(Address to, Report report, Usd floor, int unread, Instant now) {
        List<Alert.Section> sections = new ArrayList<>();
        List<String> spend = new ArrayList<>(List.of(spent(report) + "."));
        if (unread > 0) {
            spend.add("It leaves out runs of " + Figures.count(unread, "job")
                    + " that could not be read. See gluemeter doctor.");
        }
        sections.add(Alert.Section.of("Estimated spend", spend));
        add(sections, "Costliest jobs", costliest(report));
        add(sections, "Open savings (see gluemeter findings)", fixes(report, floor));
        add(sections, "With no monthly figure", unpriced(report));
        add(sections, blindTitle(report), blindSpots(report));
        return to.alert(
                AlertKind.BACKFILL,
                "",
                now,
                report.estimate() + " spent in the "
                        + Figures.count(report.period().stream().count(), "day") + " before GlueMeter; "
                        + toSave(report),
                sections);
    }

    /**
     * A week's spend and savings.
     *
     * @param recent covers the week, the one before it, and the days that a forecast needs
     * @param held the alerts that are waiting because of a daily cap
     */
    public static Alert digest(Address to, Report recent, Days week, List<Alert> held, Settings settings, Instant now) {
        Report report = new Report(week, recent.jobs());
        Report month = new Report(Days.monthToDate(now), recent.jobs());
        List<Alert.Section> sections = new ArrayList<>();
        sections.add(Alert.Section.of(
                "Estimated spend", List.of(againstWeekBefore(report, recent), monthToDate(month, recent, now))));
        add(sections, "Costliest jobs", costliest(report));
        if (settings.spendTag() != null) {
            add(
                    sections,
                    "Month to date by " + settings.spendTag(),
                    month.byTag(settings.spendTag()).stream()
                            .map(tag -> tag.estimate() + ": " + Objects.requireNonNullElse(tag.value(), "(no tag)"))
                            .toList());
        }
        add(sections, "Open savings (see gluemeter findings)", fixes(report, settings.reportUsdPerMonth()));
        add(
                sections,
                "Confirmed savings: " + report.confirmedSaving() + " a month so far",
                report.confirmed().stream()
                        .map(fix -> fix.job().name() + ", " + Days.of(fix.fixedAt()) + ": " + fix.summary())
                        .toList());
        add(
                sections,
                "Held back by the daily cap",
                held.stream().map(Alert::headline).toList());
        add(sections, "With no monthly figure", unpriced(report));
        add(sections, blindTitle(report), blindSpots(report));
        return to.alert(
                AlertKind.DIGEST,
                to.route() + " " + week.first(),
                now,
                report.estimate() + " spent last week; " + toSave(report),
                sections);
    }

    private static String againstWeekBefore(Report week, Report recent) {
        LocalDate first = week.period().first();
        Report before = new Report(new Days(first.minusDays(7), first.minusDays(1)), recent.jobs());
        return spent(week) + ", after " + before.estimate() + " the week before.";
    }

    private static String monthToDate(Report month, Report recent, Instant now) {
        return "Month to date: " + month.estimate()
                + MonthForecast.of(recent.byDay(), Days.of(now))
                        .map(forecast -> ", on course for " + forecast.total())
                        .orElse("")
                + ".";
    }

    /**
     * Empty unless the month's forecast passes the budget. The id goes by the month, so a month has one such alert.
     *
     * @param recent covers the {@linkplain MonthForecast#span days that the forecast needs}
     */
    public static Optional<Alert> overBudget(Address to, Report recent, Usd budget, Settings settings, Instant now) {
        return MonthForecast.of(recent.byDay(), Days.of(now))
                .filter(forecast -> !budget.atLeast(forecast.total().usd()))
                .map(forecast -> {
                    Report month = new Report(Days.monthToDate(now), recent.jobs());
                    List<Alert.Section> sections = new ArrayList<>();
                    add(
                            sections,
                            "Forecast",
                            List.of(
                                    forecast + ".",
                                    "It takes each remaining day to cost what that weekday lately has."));
                    add(sections, "Costliest jobs this month", costliest(month));
                    add(sections, "Open savings (see gluemeter findings)", fixes(month, settings.reportUsdPerMonth()));
                    String news = forecast.monthName() + " is on course for " + forecast.total()
                            + ", against a budget of " + budget;
                    return to.alert(AlertKind.BUDGET, forecast.month().toString(), now, news, sections);
                });
    }

    /** An alert that shows whether a route works. Each has a new id, so none is dropped as a repeat. */
    public static Alert test(Address to, Instant now) {
        return to.alert(
                AlertKind.TEST,
                to.route() + " " + now,
                now,
                "test alert",
                List.of(Alert.Section.of("It works", List.of("Alerts for the route " + to.route() + " arrive here."))));
    }

    private static String spent(Report report) {
        long runs = report.jobs().stream().mapToLong(job -> job.spend().runs()).sum();
        return report.estimate() + " on " + Figures.count(runs, "run") + " from " + report.period();
    }

    private static String toSave(Report report) {
        return FindingAlerts.toSave(new SavingTotals(report.sureSaving(), report.conditionalSaving()));
    }

    private static List<String> costliest(Report report) {
        return report.jobs().stream()
                .filter(job -> job.spend().total().amount() > 0)
                .map(job -> job.spend().estimate() + ": " + job.job().name())
                .toList();
    }

    private static List<String> fixes(Report report, Usd floor) {
        return report.fixes(floor).stream()
                .map(fix -> (fix.finding().conditional() ? "Up to " : "") + fix.usdPerMonth() + " a month: "
                        + fix.job().name() + ": " + fix.finding().advice().title())
                .toList();
    }

    private static List<String> unpriced(Report report) {
        return report.unpriced().stream()
                .map(found ->
                        found.job().name() + ": " + found.finding().advice().title())
                .toList();
    }

    private static String blindTitle(Report report) {
        return "Spend that cannot be seen into: " + Figures.percent(report.blindShare());
    }

    private static List<String> blindSpots(Report report) {
        List<String> jobs = report.blindSpots().stream()
                .map(job -> job.spend().estimate() + ": " + job.job().name() + ". " + job.blindSpot())
                .toList();
        return jobs.isEmpty() ? List.of("No job is known to lack its event logs.") : jobs;
    }

    private static void add(List<Alert.Section> sections, String title, List<String> lines) {
        List<String> shown = new ArrayList<>(
                lines.stream().limit(LISTED).map(line -> Excerpt.of(line, 270)).toList());
        if (lines.size() > LISTED) {
            shown.add("And " + Figures.count(lines.size() - LISTED) + " more.");
        }
        if (!shown.isEmpty()) {
            sections.add(Alert.Section.of(title, shown));
        }
    }
}
