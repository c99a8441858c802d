package dev.gluemeter.rules.io;

import dev.gluemeter.engine.rule.Confidence;
import dev.gluemeter.engine.rule.Diagnosis;
import dev.gluemeter.engine.rule.FixEffect;
import dev.gluemeter.engine.rule.RuleContext;
import dev.gluemeter.engine.rule.Significance;
import dev.gluemeter.engine.rule.StageRule;
import dev.gluemeter.engine.rule.Subject;
import dev.gluemeter.engine.rule.Symptom;
import dev.gluemeter.engine.rule.SymptomGroup;
import dev.gluemeter.replay.DriverGap;
import dev.gluemeter.script.match.ScriptPart;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.action.Unknown;
import dev.gluemeter.spark.data.DataRead;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.data.FileListing;
import dev.gluemeter.spark.data.OpenedFiles;
import dev.gluemeter.spark.data.TableFormat;
import dev.gluemeter.text.Figures;
import dev.gluemeter.text.Fix;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A read that spends its time opening files. */
public final class SmallFilesRead implements StageRule<OpenedFiles> {
    private static final long MIN_FILES = 200;

    /** Where partitions cannot be counted, or each holds one file, it takes more files than a few years have days. */
    private static final long MIN_FILES_IF_PARTITIONED = 1500;

    private static final int EXCESS = 4;

    @Override
    public String id() {
        return "small-files-read";
    }

    @Override
    public Set<Unknown.Part> mustUnderstand() {
        return Set.of(Unknown.Part.CONNECTOR);
    }

    @Override
    public Stream<Symptom<OpenedFiles>> symptoms(SparkApp app, RuleContext context) {
        int slots = Significance.of(app).slots();
        return Datasets.of(app).reads().stream()
                .filter(read -> read.counts().files().orElse(MIN_FILES) >= MIN_FILES)
                .flatMap(read -> OpenedFiles.by(read).stream())
                .filter(opened -> opened.files()
                        >= (partitionsUnknown(opened) || overPartitioned(opened)
                                ? MIN_FILES_IF_PARTITIONED
                                : MIN_FILES))
                .filter(opened -> FileOpenCost.small(opened.files(), opened.bytes())
                        && opened.files() >= EXCESS * filesAfter(opened, slots))
                .map(opened -> new Symptom<>(Subject.of(opened.read().name()), opened, effect(opened, slots, app)));
    }

    /** A listing of the files themselves goes with them, and one of their folders stays. */
    private static FixEffect effect(OpenedFiles opened, int slots, SparkApp app) {
        DataRead read = opened.read();
        FileListing listing = FileListing.before(read, app);
        FixEffect effect = new FixEffect()
                .saves(
                        read.stages(),
                        FileOpenCost.savedMillis(
                                read.taskMillis(), opened.files(), filesAfter(opened, slots), opened.bytes()))
                .savesShare(2 * listing.paths() >= opened.files() ? listing.stages() : List.of(), 1);
        DriverGap.before(read.stages().get(0), app).ifPresent(gap -> effect.shortens(gap, listing.driverMillis()));
        return effect;
    }

    /** Compaction stays within a partition, so it cannot help where each has only a file or two. */
    private static boolean overPartitioned(OpenedFiles opened) {
        return opened.files() < EXCESS * opened.folders();
    }

    private static boolean partitionsUnknown(OpenedFiles opened) {
        TableFormat format = opened.read().format();
        return opened.folders() == 0
                && format.pruning() == TableFormat.Pruning.BY_METADATA
                && opened.read().scan().flatMap(format::directories).isEmpty();
    }

    private static long filesAfter(OpenedFiles opened, int slots) {
        return Math.max(
                slots, FileOpenCost.filesNeeded(opened.bytes(), overPartitioned(opened) ? 1 : opened.folders()));
    }

    @Override
    public Diagnosis describe(SymptomGroup<OpenedFiles> group) {
        OpenedFiles opened = group.worst();
        Significance significance = Significance.of(group.app());
        return group.finding(overPartitioned(opened) ? "tiny-partitions" : "tiny-files")
                .at(ScriptPart.READ)
                .title(opened.read().name() + " is read from many small files")
                .evidence(Figures.count(opened.files(), "file") + " of "
                        + Figures.bytes(opened.bytes() / opened.files()) + " on average"
                        + (opened.folders() > 1 ? ", in " + Figures.count(opened.folders(), "partition") + "," : "")
                        + " took " + significance.describe(opened.read().taskMillis()) + "."
                        + listing(opened.read(), group.app()) + group.repeats())
                .why(
                        "Each file has to be listed, requested and opened, which for a small one takes longer than reading it.")
                .onlyIf(
                        partitionsUnknown(opened)
                                ? "The table's partitions hold several files each, which the log does not show."
                                : null)
                .onlyIf(overPartitioned(opened) ? "The table's other readers do not need partitions this fine." : null)
                .note(FileOpenCost.NOTE)
                .note("The cost of compacting is not deducted.")
                .confidence(Confidence.MEDIUM)
                .fix(fix(opened, significance.slots()), group.effect().change());
    }

    private static String listing(DataRead read, SparkApp app) {
        long millis = FileListing.before(read, app).millis();
        return (millis < 100 ? "" : " Listing them took " + Figures.millis(millis) + ".")
                + DriverGap.before(read.stages().get(0), app)
                        .filter(gap -> gap.millis() >= 5000)
                        .map(gap -> " The driver worked alone for " + Figures.millis(gap.millis())
                                + " before the read, which includes any listing of its own.")
                        .orElse("");
    }

    private static Fix fix(OpenedFiles opened, int slots) {
        if (overPartitioned(opened)) {
            return Fix.of("Partition the table more coarsely, so that each partition holds about 128 MB or more.");
        }
        String compact = "Have the producer write about " + Figures.count(filesAfter(opened, slots), "file")
                + " in their place, or compact them once before they are read.";
        DataRead read = opened.read();
        return read.scan().isPresent()
                ? read.format().compaction(read.source()).orElse(Fix.of(compact))
                : Fix.of(
                        compact
                                + " A DynamicFrame can also group CSV and JSON files into fewer tasks, which gains a part of that.",
                        new Fix.Snippet(
                                "DynamicFrame",
                                "connection_options={\"paths\": [<paths>], \"groupFiles\": \"inPartition\"}"));
    }
}
