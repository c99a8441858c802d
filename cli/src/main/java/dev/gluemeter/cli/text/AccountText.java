package dev.gluemeter.cli.text;

import dev.gluemeter.cli.text.Terminal.Style;
import dev.gluemeter.cli.view.AccountSummary;
import dev.gluemeter.engine.rule.Advice;
import dev.gluemeter.text.Figures;
import dev.gluemeter.tracking.report.JobReport;
import dev.gluemeter.tracking.report.Report;
import dev.gluemeter.tracking.report.SpendChange;
import java.util.List;

/** The result of {@code audit} and {@code report}: the money, the fixes, the jobs, then what was not seen. */
public final class AccountText {
    private AccountText() {}

    /** Each list stops after {@code top} entries. */
    public static void print(AccountSummary account, int top, Terminal out) {
        Report report = account.report();
        out.paragraph(Style.STRONG, "", "Glue jobs in " + account.where() + ", " + report.period());
        out.blank();
        spend(account, out);
        coverage(account, out);
        savings(report, out);
        fixes(account, top, out);
        jobs(account, top, out);
        account.trend().change().ifPresent(change -> changes(account, change, top, out));
        out.bullets("Cheaper rates, on today's runs", account.lists().cheaperRates(), top);
        out.bullets("Findings with no monthly figure", account.lists().unpriced(), top);
        out.bullets("Confirmed savings", account.lists().confirmed(), top);
        out.bullets(
                "Could not look into " + Figures.percent(report.blindShare()) + " of the spend",
                account.lists().blindSpots(),
                top);
        out.bullets("Could not read", account.lists().unread(), top);
        out.bullets("Not covered", account.limits());
    }

    private static void spend(AccountSummary account, Terminal out) {
        Report report = account.report();
        out.paragraph(
                "Spend      ",
                report.estimate() + " in " + Figures.count(account.runs(), "run") + " of "
                        + Figures.count(account.jobs().size(), "job"));
        account.trend()
                .change()
                .ifPresent(change -> out.paragraph(
                        "Change     ",
                        SpendChange.signed(change.usd()) + " (" + Figures.percent(change.share())
                                + ") in whole days, against " + change.before().estimate() + " in "
                                + change.before().period()));
        account.trend()
                .forecast()
                .ifPresent(forecast -> out.paragraph(
                        "Forecast   ",
                        forecast
                                + account.againstBudget(forecast)
                                        .map(words -> ": " + words)
                                        .orElse("")));
    }

    private static void coverage(AccountSummary account, Terminal out) {
        if (!account.report().jobs().isEmpty()) {
            out.paragraph("Jobs       ", account.states());
        }
        if (!account.problems().isEmpty()) {
            out.paragraph(
                    Style.WARNING,
                    "Partial    ",
                    account.lists().unread().get(0)
                            + (account.problems().size() > 1 ? " The other problems are listed below." : ""));
        }
        if (account.unanalysedShare() > 0) {
            out.paragraph(
                    "Left out   ",
                    Figures.percent(account.unanalysedShare()) + " of the spend was priced but not analysed");
        }
    }

    private static void savings(Report report, Terminal out) {
        FindingText.savings(
                report.sureSaving().amount() > 0 ? report.sureSaving() + " a month with the sure fixes" : null,
                report.conditionalSaving().amount() > 0 ? report.conditionalSaving() + " a month" : null,
                "Saving     ",
                out);
        if (!report.confirmed().isEmpty()) {
            out.paragraph("Confirmed  ", report.confirmedSaving() + " a month saved by earlier fixes");
        }
    }

    private static void fixes(AccountSummary account, int top, Terminal out) {
        List<Report.RankedFix> fixes = account.fixes();
        if (fixes.isEmpty()) {
            out.blank();
            out.paragraph(account.incomplete() ? Style.WARNING : Style.PLAIN, "", account.verdict());
        }
        for (int rank = 1; rank <= Math.min(top, fixes.size()); rank++) {
            Report.RankedFix fix = fixes.get(rank - 1);
            Advice advice = fix.finding().advice();
            out.blank();
            out.paragraph(
                    Style.STRONG,
                    rank + ". ",
                    AccountSummary.worth(fix) + " on " + account.name(fix.job()) + ": " + advice.title());
            out.paragraph("   Seen     ", advice.evidence());
            FindingText.fix(advice, out);
        }
        out.more(fixes.size() - top, "json");
    }

    private static void jobs(AccountSummary account, int top, Terminal out) {
        List<JobReport> jobs = account.jobs();
        if (jobs.isEmpty()) {
            return;
        }
        Columns table = new Columns("Job", "Runs", "Spend", "Saving a month", "State");
        jobs.stream()
                .limit(top)
                .forEach(job -> table.add(
                        account.name(job.job()),
                        Figures.count(job.spend().runs()),
                        job.spend().estimate().toString(),
                        account.saving(job),
                        account.state(job).label()));
        table.print(out);
        out.more(jobs.size() - top, "csv");
        if (account.tag() != null) {
            Columns tags = new Columns("Tag " + account.tag(), "Jobs", "Spend", "Sure saving", "Up to more");
            account.byTag().stream()
                    .limit(top)
                    .forEach(row -> tags.add(
                            row.label(),
                            Figures.count(row.report().jobs().size()),
                            row.report().estimate().toString(),
                            row.report().sureSaving().toString(),
                            row.report().conditionalSaving().toString()));
            tags.print(out);
            out.more(account.byTag().size() - top, "json");
        }
    }

    private static void changes(AccountSummary account, SpendChange change, int top, Terminal out) {
        if (change.jobs().isEmpty()) {
            return;
        }
        Columns table = new Columns("What changed", "Before", "Now", "Change");
        change.jobs().stream()
                .limit(top)
                .forEach(job -> table.add(
                        account.name(job.job()),
                        job.before().estimate().toString(),
                        job.after().estimate().toString(),
                        SpendChange.signed(job.usd())));
        table.print(out);
        out.more(change.jobs().size() - top, "json");
    }
}
