package dev.gluemeter.engine.rule;

import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.text.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The symptoms of one subject. They make one finding, however often the run repeats them. */
public final class SymptomGroup<T> {
    private final List<Symptom<T>> worstFirst;
    private final FixEffect effect = new FixEffect();
    private final SparkApp app;
    private final RuleContext context;

    private SymptomGroup(List<Symptom<T>> symptoms, SparkApp app, RuleContext context) {
        this.app = app;
        this.context = context;
        this.worstFirst = symptoms.stream()
                .sorted(Comparator.comparingLong(this::slotMillis).reversed())
                .toList();
        worstFirst.forEach(symptom -> effect.add(symptom.effect()));
    }

    static <T> List<Verdict> verdicts(StageRule<T> rule, SparkApp app, RuleContext context) {
        List<Verdict> verdicts = new ArrayList<>(List.of(new Verdict.Examined(Verdict.WHOLE_JOB)));
        rule.looksAt(app).distinct().forEach(name -> verdicts.add(new Verdict.Examined(name.text())));
        Set<Stage> explained = context.explained();
        Map<Subject, List<Symptom<T>>> bySubject = new LinkedHashMap<>();
        rule.symptoms(app, context)
                .filter(symptom ->
                        !Datasets.of(app).areBookkeeping(symptom.effect().stages()))
                .forEachOrdered(symptom -> {
                    if (symptom.effect().stages().stream().anyMatch(explained::contains)) {
                        verdicts.add(new Verdict.Masked(symptom.subject().scope()));
                    } else {
                        bySubject
                                .computeIfAbsent(symptom.subject(), subject -> new ArrayList<>())
                                .add(symptom);
                    }
                });
        bySubject.values().stream()
                .map(symptoms -> new SymptomGroup<>(symptoms, app, context))
                .filter(rule::matters)
                .forEach(group -> verdicts.add(rule.describe(group)));
        return verdicts;
    }

    public SparkApp app() {
        return app;
    }

    public RuleContext context() {
        return context;
    }

    /** The facts of the symptom whose fix would save most. */
    public T worst() {
        return worstFirst.get(0).facts();
    }

    public Stream<T> all() {
        return worstFirst.stream().map(Symptom::facts);
    }

    /** Of fixing every symptom. */
    public FixEffect effect() {
        return effect;
    }

    /** The symptoms' stages in words, such as {@code 4.2 min of task time (38% of the run's)}. */
    public String taskTime() {
        return Significance.of(app).describe(TaskTotals.millis(effect.stages()));
    }

    /** A sentence to follow the evidence of the worst symptom; empty if that is the only one. */
    public String repeats() {
        return worstFirst.size() == 1
                ? ""
                : " That is the worst of " + Figures.count(worstFirst.size()) + " times in this run.";
    }

    /** Begins the finding, with its subject and the stages that it explains. */
    public Diagnosis.Builder finding(String cause) {
        Subject subject = worstFirst.get(0).subject();
        return Diagnosis.of(cause, subject.text()).scope(subject.scope()).explains(effect.explained());
    }

    /** Spreading a stage over more slots gains nothing where other work kept those slots busy. */
    public boolean significant() {
        Significance significance = Significance.of(app);
        return significance.taskTimeMatters(effect.taskMillis())
                || (significance.delayMatters(effect.delayMillis())
                        && (effect.spreadStages().isEmpty() || !significance.crowded(effect.spreadStages())));
    }

    private long slotMillis(Symptom<T> symptom) {
        return symptom.effect().taskMillis()
                + symptom.effect().delayMillis() * Significance.of(app).slots();
    }
}
