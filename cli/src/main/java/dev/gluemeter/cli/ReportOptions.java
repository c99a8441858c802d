package dev.gluemeter.cli;

import dev.gluemeter.cli.data.AccountData;
import dev.gluemeter.cli.data.JsonOutput;
import dev.gluemeter.cli.html.Pages;
import dev.gluemeter.cli.text.AccountText;
import dev.gluemeter.cli.view.AccountSummary;
import dev.gluemeter.glue.spend.Days;
import dev.gluemeter.settings.Settings;
import dev.gluemeter.text.BadInputException;
import dev.gluemeter.text.Figures;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The period and the output, which {@code audit} and {@code report} share. */
final class ReportOptions {
    enum ReportFormat {
        TEXT,
        JSON,
        CSV,
        HTML
    }

    private static final int MOST_DAYS = 400;

    @Option(names = "--from", paramLabel = "DATE", description = "The first UTC day. Default: the month's first.")
    private @Nullable LocalDate from;

    @Option(names = "--to", paramLabel = "DATE", description = "The last UTC day. Default: today.")
    private @Nullable LocalDate to;

    @Option(names = "--days", paramLabel = "N", description = "The last N whole days, in place of the dates.")
    private @Nullable Integer days;

    @Option(names = "--tag", paramLabel = "KEY", description = "Also splits the spend by this job tag.")
    private @Nullable String tag;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), json, csv or html.")
    ReportFormat format = ReportFormat.TEXT;

    @Option(
            names = "--table",
            paramLabel = "NAME",
            description =
                    "For csv: jobs (the default), fixes, rates, unpriced, days, tags, confirmed, changes or problems.")
    private AccountData.@Nullable AccountList table;

    @Option(names = "--top", paramLabel = "N", description = "For text: the length of each list. Default: 10.")
    int top = 10;

    /** Gives the period. It also checks the other flags, so that a mistake is refused before any work is done. */
    Days period(Instant now) {
        Flags.within("--top", top, 1, 100_000);
        if (table != null && format != ReportFormat.CSV) {
            throw new BadInputException("--table needs --format csv.");
        }
        if (days != null) {
            if (from != null || to != null) {
                throw new BadInputException("Give --days, or --from and --to, but not both.");
            }
            return Days.before(now, Flags.within("--days", days, 1, MOST_DAYS));
        }
        LocalDate today = Days.of(now);
        LocalDate last = to == null || to.isAfter(today) ? today : to;
        Days period = new Days(from == null ? last.withDayOfMonth(1) : from, last);
        if (period.first().isBefore(today.minusDays(MOST_DAYS))) {
            throw new BadInputException(
                    "The period starts on " + period.first() + ", but no run is kept for over " + MOST_DAYS + " days.");
        }
        return period;
    }

    @Nullable
    String tag(Settings settings) {
        return tag == null ? settings.spendTag() : tag;
    }

    void print(AccountSummary account, Shell shell) {
        switch (format) {
            case TEXT -> AccountText.print(account, top, shell.terminal());
            case JSON -> JsonOutput.print(new AccountData(account).json(), shell.out());
            case CSV ->
                new AccountData(account)
                        .sheet(Objects.requireNonNullElse(table, AccountData.AccountList.JOBS))
                        .printCsv(shell.out());
            case HTML -> Pages.print(account, shell.out());
        }
        if (format != ReportFormat.TEXT && !account.problems().isEmpty()) {
            shell.say("The result is partial, after "
                    + Figures.count(account.problems().size(), "problem") + ". The first: "
                    + account.lists().unread().get(0));
        }
    }
}
