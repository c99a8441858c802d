package dev.gluemeter.engine.sizing;

import dev.gluemeter.engine.forecast.Forecast;
import dev.gluemeter.engine.forecast.Prediction;
import dev.gluemeter.engine.rule.Diagnosis;
import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.replay.Change;
import dev.gluemeter.replay.TaskEdit;
import dev.gluemeter.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What the earlier rules' findings mean for sizing. */
public final class EarlierFixes {
    /** A stage that is shorter than this share of the run cannot explain its idle workers. */
    private static final double TRIVIAL_STAGE = 0.005;

    private static final int NAMED_CAUSES = 2;

    private EarlierFixes() {}

    /** The fixes that hold without a condition. */
    public static Change sure(RuleContext context) {
        return edits(context.earlier().stream()
                .filter(found -> !found.conditional())
                .map(Diagnosis::change)
                .toList());
    }

    /** Every fix but a conditional one to the driver's idle time alone. That time may have to stay, and fewer workers then still save money. */
    static Change all(RuleContext context) {
        return edits(context.earlier().stream()
                .filter(found -> !found.conditional()
                        || !found.change().parts().stream().allMatch(Change.ShortenGap.class::isInstance))
                .map(Diagnosis::change)
                .toList());
    }

    /** Sentences that name the findings whose fixes would each end a tenth of the idle slot time; empty if there are none. */
    public static String idleCauses(RuleContext context) {
        Forecast forecast = context.forecast();
        int slots = forecast.slots(context.run().capacity());
        double today = idle(forecast.of(Change.none()), slots);
        String titles = context.earlier().stream()
                .filter(found -> found.change().editsWork() && idle(forecast.of(found.change()), slots) < 0.9 * today)
                .limit(NAMED_CAUSES)
                .map(found -> '"' + found.advice().title() + '"')
                .collect(Collectors.joining(" and "));
        return titles.isEmpty()
                ? ""
                : " Part of the idle time has a cause in the job: see " + titles + ". Try that fix first.";
    }

    /** The parts of these changes that alter the tasks or the driver's work, and so apply on any size. */
    static Change edits(List<Change> changes) {
        return Change.all(changes).only(Change::editsWork);
    }

    /** Whether most idle slot time would go with the causes that have been found, such as one long gzip reader. */
    public static boolean explainIdleWorkers(RuleContext context) {
        Forecast forecast = context.forecast();
        int slots = forecast.slots(context.run().capacity());
        List<Change> cured = new ArrayList<>(all(context).parts());
        for (Diagnosis found : context.earlier()) {
            if (!found.change()
                    .editsWork()) { // The fix has no replay of its own, so take it to spread its stages evenly.
                found.explains().stream()
                        .filter(stage -> Figures.seconds(stage.duration())
                                >= TRIVIAL_STAGE * Figures.seconds(context.run().executionTime()))
                        .forEach(stage -> cured.add(new Change.EditTasks(stage, TaskEdit.spread(slots, 1))));
            }
        }
        return !cured.isEmpty()
                && idle(forecast.of(Change.all(cured)), slots) < idle(forecast.of(Change.none()), slots) / 2;
    }

    private static double idle(Prediction run, int slots) {
        return slots * Figures.seconds(run.time()) - Figures.seconds(run.taskTime());
    }
}
