package dev.gluemeter.rules.compute;

import dev.gluemeter.engine.rule.Confidence;
import dev.gluemeter.engine.rule.Diagnosis;
import dev.gluemeter.engine.rule.FixEffect;
import dev.gluemeter.engine.rule.FixSite;
import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.engine.rule.StageRule;
import dev.gluemeter.engine.rule.Subject;
import dev.gluemeter.engine.rule.Symptom;
import dev.gluemeter.engine.rule.SymptomGroup;
import dev.gluemeter.script.match.ScriptPart;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.plan.LopsidedJoin;
import dev.gluemeter.text.Figures;
import dev.gluemeter.text.Fix;
import java.util.stream.Stream;

/** A large input that is shuffled and sorted only to meet a small one. */
public final class MissedBroadcast implements StageRule<LopsidedJoin> {
    /** The small side's size in memory. This leaves it room to grow on the smallest driver. */
    private static final long MAX_SMALL_BYTES = 100_000_000;

    private static final long MIN_LARGE_BYTES = 64_000_000;
    private static final int RATIO = 20;
    private static final Fix FIX = Fix.of(
            "Broadcast the small side.",
            new Fix.Snippet("PySpark", "pyspark.sql.functions.broadcast(<small side>)"),
            new Fix.Snippet("SQL", "SELECT /*+ BROADCAST(<small side>) */ <columns>"));

    @Override
    public String id() {
        return "missed-broadcast";
    }

    @Override
    public void prepare(SparkApp app) {
        LopsidedJoin.in(app);
    }

    @Override
    public Stream<Symptom<LopsidedJoin>> symptoms(SparkApp app, RuleContext context) {
        return LopsidedJoin.in(app).stream()
                .filter(pair -> pair.large().bytes() >= Math.max(MIN_LARGE_BYTES, RATIO * pair.smallBytes()))
                .filter(pair -> pair.smallBytes() <= MAX_SMALL_BYTES && pair.broadcastSparesShuffle(app))
                .map(pair -> new Symptom<>(Subject.of(pair.join(), app), pair, effect(pair)));
    }

    private static FixEffect effect(LopsidedJoin pair) {
        return new FixEffect()
                .saves(pair.writers(), pair.writingMillis())
                .saves(pair.join().stages(), pair.readingMillis());
    }

    @Override
    public Diagnosis describe(SymptomGroup<LopsidedJoin> group) {
        LopsidedJoin pair = group.worst();
        boolean off = pair.join().broadcastsOff();
        String cause = off ? "turns broadcasts off" : "is below what Spark took the small side's size to be";
        return group.finding(off ? "broadcast-disabled" : "above-broadcast-threshold")
                .at(
                        off
                                ? FixSite.NONE
                                : FixSite.of(ScriptPart.JOIN)
                                        .on(group.worst().join().keys()))
                .title("The " + pair.join().name() + " shuffles a large side to meet a small one")
                .evidence(Figures.bytes(pair.large().bytes()) + " was shuffled to meet "
                        + Figures.bytes(pair.smallBytes())
                        + " (" + Figures.count(pair.smallRows(), "row") + ") on the " + pair.small()
                        + ". The stages took "
                        + group.taskTime() + "." + group.repeats())
                .why("spark.sql.autoBroadcastJoinThreshold " + cause
                        + ". A copy of the small side on each executor would leave the large side where it is.")
                .onlyIf("The small side stays under a few hundred MB. The hint broadcasts it at any size, and one that"
                        + " outgrows memory fails the run.")
                .note("The saving is the shuffle and sort time that the log measures, and a microsecond for each row.")
                .confidence(Confidence.MEDIUM)
                .fix(FIX, group.effect().change());
    }
}
