package dev.gluemeter.engine.rule;

import dev.gluemeter.engine.forecast.Forecast;
import dev.gluemeter.glue.GlueRun;
import dev.gluemeter.settings.Settings;
import dev.gluemeter.spark.Stage;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a rule may consult.
 *
 * @param forecast for a rule that must choose among changes
 * @param earlier what the rules before this one found. Causes come before symptoms.
 * @param explained the stages whose time those findings account for, so that one cause gives one finding
 */
public record RuleContext(
        Evidence evidence,
        Forecast forecast,
        Settings settings,
        Lookups lookups,
        List<Diagnosis> earlier,
        Set<Stage> explained) {
    /** For the first rule. */
    public RuleContext(Evidence evidence, Forecast forecast, Settings settings) {
        this(evidence, forecast, settings, new Lookups(evidence), List.of(), Set.of());
    }

    /** For a rule that comes after these findings. */
    public RuleContext after(List<Diagnosis> found) {
        Set<Stage> stages = new HashSet<>();
        found.forEach(diagnosis -> stages.addAll(diagnosis.explains()));
        return new RuleContext(
                evidence, forecast, settings, lookups, List.copyOf(found), Collections.unmodifiableSet(stages));
    }

    public GlueRun run() {
        return evidence.run();
    }
}
