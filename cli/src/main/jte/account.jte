@import dev.gluemeter.cli.html.DailySpend
@import dev.gluemeter.cli.view.AccountSummary
@import dev.gluemeter.text.Figures
@param AccountSummary account
@param DailySpend daily
!{var report = account.report();}
@template.parts.page(title = "Glue spend, " + report.period(), body = @`
    @template.account.style()
    <h1>Glue spend</h1>
    <p class="quiet">${report.period().toString()}, in ${account.where()}</p>
    @template.account.tiles(account)
    @if(!account.problems().isEmpty())
        <p class="card warning"><strong>Partial result.</strong> ${Figures.count(account.problems().size(), "problem")} in reading, <a href="#unread">listed below</a>. The first: ${account.lists().unread().get(0)}</p>
    @endif
    <h2>Daily spend</h2>
    <section class="card whole">
        @template.account.days("Spend by UTC day", daily)
        <details class="small">
            <summary>Each day's figure</summary>
            <dl id="days">
                @for(var day : daily.byDay().entrySet())
                    <div><dt>${day.getKey().toString()}</dt><dd>${day.getValue().toString()}</dd></div>
                @endfor
            </dl>
        </details>
    </section>
    @if(account.trend().change().isPresent())
        @template.account.change(account, account.trend().change().get())
    @endif
    @template.account.fixes(account)
    @if(!account.byTag().isEmpty())
        @template.account.teams(account)
    @endif
    @if(!account.jobs().isEmpty())
        @template.account.jobs(account)
    @endif
    @template.parts.sentences("Cheaper rates, on today's runs", account.lists().cheaperRates(), 20)
    @template.parts.sentences("Findings with no monthly figure", account.lists().unpriced(), 20)
    @template.parts.sentences("Confirmed savings", account.lists().confirmed())
    @template.parts.sentences("Blind spots", account.lists().blindSpots(), 20)
    <div id="unread">@template.parts.sentences("Could not read", account.lists().unread(), 500)</div>
    @template.parts.sentences("Not covered", account.limits())
    @if(account.places().size() > 1)
        <p class="quiet small">Read: ${String.join("; ", account.places())}.</p>
    @endif
    @template.account.script()
`)
