@import dev.gluemeter.cli.view.FindingRow
@import dev.gluemeter.engine.steps.StepKind
@param dev.gluemeter.cli.view.StepRow step
@param int colour
@param java.util.List<FindingRow> findings
@param dev.gluemeter.cli.html.Timeline timeline
<details class="step" id="step-${step.number()}">
    <summary>
        ${step.number()}. ${step.name()}: <b>${step.usd()}</b> <span class="quiet">for ${step.use()}</span>
        @if(step.step().kind() != StepKind.MINIMUM)
            <svg viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true"><path class="${colour < 0 ? "rest" : "c" + colour}" d="${timeline.periods(step.step())}"/></svg>
        @endif
    </summary>
    <p class="quiet">${step.when()}</p>
    @template.parts.remarks(step.details(20))
    @for(int at = 0; at < findings.size(); at++)
        @if(findings.get(at).step() != null && findings.get(at).step().number() == step.number())
            <p><a href="#fix-${at + 1}">${findings.get(at).heading()}</a></p>
        @endif
    @endfor
</details>
