package dev.gluemeter.spark.data;

import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.SparkJob;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.plan.DatasetName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All of a run's parallel listings of one table or folder, and all its reads of it.
 *
 * @param scans empty if the run never read it
 */
public record ListedFolder(DatasetName folder, FileListing listing, List<Scan> scans) {
    public static Stream<ListedFolder> in(SparkApp app) {
        List<SparkJob> jobs = app.jobs().stream()
                .filter(job -> job.firstListed().contains("/"))
                .toList();
        if (jobs.isEmpty()) {
            return Stream.empty();
        }
        Map<String, DatasetName> names = new HashMap<>();
        Map<DatasetName, List<Scan>> scans = new HashMap<>();
        for (Scan scan : Datasets.of(app).scans()) {
            scan.source().locations().stream()
                    .map(location -> names.computeIfAbsent(location, ListedFolder::table))
                    .distinct()
                    .forEach(name -> scans.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(scan));
        }
        Map<DatasetName, List<SparkJob>> listings = new LinkedHashMap<>();
        for (SparkJob job : jobs) {
            DatasetName listed = table(job.firstListed());
            DatasetName folder = Stream.iterate(
                            listed.text(), path -> path.contains("/"), path -> path.substring(0, path.lastIndexOf('/')))
                    .map(DatasetName::new)
                    .filter(scans::containsKey)
                    .findFirst()
                    .orElse(listed);
            // A write lists its own folder again, within its query.
            if (scans.containsKey(folder) || job.queryId() == null) {
                listings.computeIfAbsent(folder, key -> new ArrayList<>()).add(job);
            }
        }
        boolean readsKnown = readsKnown(app);
        return listings.entrySet().stream()
                .map(entry -> new ListedFolder(
                        entry.getKey(),
                        new FileListing(entry.getValue(), 0),
                        scans.getOrDefault(entry.getKey(), List.of())))
                .filter(listed -> readsKnown || !listed.scans.isEmpty());
    }

    /** The folder above any partitions. */
    private static DatasetName table(String path) {
        int value = path.indexOf('=');
        return DatasetName.ofPath(value < 0 ? path : path.substring(0, Math.max(0, path.lastIndexOf('/', value))));
    }

    /** Whether the log names the folder of every read of files. A DynamicFrame's could be of any that was listed. */
    private static boolean readsKnown(SparkApp app) {
        Set<Stage> named = new HashSet<>();
        Datasets.of(app).reads().stream()
                .filter(read -> read.scan().filter(ListedFolder::showsItsPaths).isPresent())
                .forEach(read -> named.addAll(read.stages()));
        return !app.endsInWork()
                && app.stages().stream()
                        .allMatch(stage -> named.contains(stage)
                                || stage.tasks().sum(TaskMetric.INPUT_BYTES) == 0
                                || stage.usesCache());
    }

    /** Spark cuts a long list of paths short. An Iceberg table shows none, but is never listed either. */
    private static boolean showsItsPaths(Scan scan) {
        return scan.format() instanceof Iceberg
                || !(scan.source().locations().isEmpty()
                        || PlainFiles.fileIndex(scan.node()).contains("..."));
    }

    /** The partition column, if what was listed are folders such as {@code dt=2026-01-01}. */
    public Optional<String> key() {
        String path = listing.jobs().get(0).firstListed();
        String last = path.substring(path.lastIndexOf('/') + 1);
        return last.matches("\\w{1,128}=.*") ? Optional.of(last.substring(0, last.indexOf('='))) : Optional.empty();
    }

    /** At most how many of the listed paths the run needed. Those that a join chose at run time could not be named beforehand. */
    public long needed() {
        long needed = 0;
        for (Scan scan : scans) {
            FileCounts counts = scan.counts();
            long read = (key().isPresent() ? counts.partitions() : counts.files()).orElse(listing.paths());
            needed += scan.pushdown().dynamic() || scan.pushdown().columns().isEmpty() ? listing.paths() : read;
        }
        return Math.min(needed, listing.paths());
    }
}
