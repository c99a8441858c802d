package dev.gluemeter.engine;

import dev.gluemeter.engine.rule.Diagnosis;
import dev.gluemeter.engine.rule.LogRule;
import dev.gluemeter.engine.rule.Lookups;
import dev.gluemeter.engine.rule.Rule;
import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.engine.rule.Verdict;
import dev.gluemeter.engine.steps.StepLedger;
import dev.gluemeter.engine.steps.Steps;
import dev.gluemeter.glue.billing.Usd;
import dev.gluemeter.script.match.Citation;
import dev.gluemeter.script.patch.PatchRecipe;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.action.ActionName;
import dev.gluemeter.spark.action.Unknown;
import dev.gluemeter.spark.data.RddRead;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs rules one after another, and keeps what they say. A rule that fails is listed as skipped, and the rest go on. */
final class RuleRunner {
    private static final int MOST_UNKNOWNS = 50;

    private final RuleContext first;
    private final Pricing pricing;
    private final ScriptedRun scripted;
    private final Map<String, PatchRecipe> patches = new HashMap<>();
    private final List<Diagnosis> diagnoses = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Set<Analysis.Skipped> skipped = new LinkedHashSet<>();
    private final Map<String, Set<String>> examined = new TreeMap<>();
    private final Map<String, Set<String>> masked = new HashMap<>();
    private RuleContext context;
    private long unjudgedBytes;

    RuleRunner(RuleContext first, Pricing pricing, ScriptedRun scripted) {
        this.scripted = scripted;
        this.first = first;
        this.context = first;
        this.pricing = pricing;
    }

    void apply(Rule rule) {
        attempt(rule.id(), () -> keep(rule, rule.examine(context())));
    }

    /** Fixes that were each priced alone may still fail to combine. The total is then the best of them. */
    CombinedSaving total() {
        return attempt("total", () -> CombinedSaving.of(context(), pricing))
                .orElseGet(() -> CombinedSaving.ofBestAlone(context(), pricing));
    }

    /** Empty if the work throws. The fault is then listed under this name. */
    private <T> Optional<T> attempt(String rule, Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (Lookups.LookupFailedException e) {
            throw e.failure();
        } catch (RuntimeException | StackOverflowError fault) {
            // Its message may quote the log, and so is left out.
            String place = Arrays.stream(fault.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("dev.gluemeter."))
                    .findFirst()
                    .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                    .orElse("");
            skipped.add(new Analysis.Skipped(
                    rule,
                    "It failed on this run (" + fault.getClass().getSimpleName() + place
                            + "). That is a fault in GlueMeter: please report it.",
                    null,
                    fault));
            return Optional.empty();
        }
    }

    /** With all that has been found so far. */
    RuleContext context() {
        if (context.earlier().size() < diagnoses.size()) {
            context = first.after(diagnoses);
        }
        return context;
    }

    /** The most valuable first, and otherwise in the rules' order. */
    List<Finding> findings() {
        return attempt("total", () -> SharedStages.claimOnce(findings, diagnoses, pricing)).orElse(findings).stream()
                .sorted(Comparator.comparing(
                                (Finding found) -> found.usdPerMonth().orElse(found.usdPerRun()))
                        .thenComparing(Finding::usdPerRun)
                        .reversed())
                .toList();
    }

    /** If the log cannot be split into steps, the run is one step, as if it had no log. */
    Steps steps(Supplier<StepLedger> ledger) {
        Map<String, Diagnosis> found = new HashMap<>();
        IntStream.range(0, findings.size())
                .forEach(at -> found.put(findings.get(at).fingerprint(), diagnoses.get(at)));
        Usd cost = first.forecast().cost().usd();
        return attempt("steps", () -> ledger.get().steps(cost, found, scripted.match()))
                .orElseGet(() -> new StepLedger(first.run(), null).steps(cost));
    }

    Map<String, PatchRecipe> patches() {
        return Map.copyOf(patches);
    }

    List<Analysis.Skipped> skipped() {
        return List.copyOf(skipped);
    }

    /** By rule, the scopes in which the absence of a finding shows that there is no waste. */
    Map<String, Set<String>> examined() {
        masked.forEach(
                (rule, scopes) -> examined.getOrDefault(rule, new HashSet<>()).removeAll(scopes));
        return examined;
    }

    double judgedShare(long inputBytes) {
        return Math.max(0, 1 - (double) unjudgedBytes / Math.max(1, inputBytes));
    }

    /** Prices everything before it keeps anything, so that a rule's verdicts are kept whole or not at all. */
    private List<Diagnosis> keep(Rule rule, List<Verdict> verdicts) {
        List<Diagnosis> found = verdicts.stream()
                .filter(Diagnosis.class::isInstance)
                .map(verdict -> pricing.qualify(placed(rule, (Diagnosis) verdict)))
                .toList();
        findings.addAll(found.stream().map(one -> pricing.finding(rule, one)).toList());
        diagnoses.addAll(found);
        long unjudged = 0;
        for (Verdict verdict : verdicts) {
            if (verdict instanceof Verdict.Examined looked) {
                examined.computeIfAbsent(rule.id(), id -> new HashSet<>()).add(looked.scope());
            } else if (verdict instanceof Verdict.Masked hidden) {
                masked.computeIfAbsent(rule.id(), id -> new HashSet<>()).add(hidden.scope());
            } else if (verdict instanceof Verdict.CouldNotLook blind) {
                skipped.add(new Analysis.Skipped(rule.id(), blind.reason(), null, null));
                unjudged += blind.inputBytes();
            }
        }
        unjudgedBytes = Math.max(unjudgedBytes, unjudged);
        first.evidence()
                .log()
                .found()
                .filter(app -> !rule.mustUnderstand().isEmpty())
                .ifPresent(app -> noteUnknowns(rule, app));
        return found;
    }

    /** A read counts as understood after all if the rule judged its table, or a finding accounts for its stages. */
    private void noteUnknowns(Rule rule, SparkApp app) {
        if (rule instanceof LogRule logRule && !logRule.appliesTo(first.run().type())) {
            return;
        }
        Set<String> judged = examined.getOrDefault(rule.id(), Set.of());
        Set<Stage> explained = context().explained();
        Unknown.in(app).stream()
                .filter(unknown -> rule.mustUnderstand().contains(unknown.part()))
                .filter(unknown -> !(unknown.read() instanceof RddRead read
                        && (judged.contains(read.name().text()) || explained.contains(read.stage()))))
                .map(unknown -> {
                    String step = ActionName.of(unknown.action(), app);
                    return new Analysis.Skipped(rule.id(), "Step \"" + step + "\": " + unknown.sentence(), step, null);
                })
                .distinct()
                .limit(MOST_UNKNOWNS)
                .forEach(skipped::add);
    }

    /** Adds the lines that the fix is about. A fault in finding them costs the finding nothing else. */
    private Diagnosis placed(Rule rule, Diagnosis diagnosis) {
        Citation citation = attempt("lines", () -> scripted.cite(diagnosis)).orElse(Citation.NONE);
        diagnosis
                .site()
                .recipe(citation.steps())
                .ifPresent(recipe -> patches.put(
                        Finding.fingerprint(
                                first.run().job(), rule.id(), diagnosis.advice().subject()),
                        recipe));
        return citation.lines().isEmpty()
                ? diagnosis
                : diagnosis.with(diagnosis.advice().at(citation.lines()));
    }
}
