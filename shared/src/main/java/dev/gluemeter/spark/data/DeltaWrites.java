package dev.gluemeter.spark.data;

import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Query;
import dev.gluemeter.spark.expression.FilterTerms;
import dev.gluemeter.spark.plan.Join;
import dev.gluemeter.spark.plan.PlanPosition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads the plans of Delta's writes. A MERGE, an UPDATE or a DELETE is a command that starts queries of its own: one
 * searches for the files that hold a match, and a later one reads those files to change them.
 */
final class DeltaWrites {
    private static final Map<String, Write.Verb> VERBS =
            Map.of("MergeInto", Write.Verb.MERGE, "Update", Write.Verb.UPDATE, "Delete", Write.Verb.DELETE);
    private static final Pattern ROW_LEVEL = Pattern.compile("Execute (MergeInto|Update|Delete)Command(Edge)?");

    /** The ways in which a command names its target. Each has one group. */
    private static final Pattern TARGET = Pattern.compile(String.join(
            "|",
            "DeltaDataSource@\\w+, (?:\\[|Map\\()(?:[^\\n]{0,2000}?, )?path(?:=| -> )([^,\\])]+)",
            "DeltaLog@\\w+, (`[^`]+`(?:\\.`[^`]+`){1,2}), ",
            "Delta\\[version=\\d+, (\\w+:/[^\\]]+)\\]",
            "\\bdelta\\.`(\\w+:/[^`]+)`",
            "DeltaTableV2\\([^,]+,(\\w+:/[^,]+),None",
            "(?s)DeltaTableV2\\([^,]+,[^,]+,Some\\(CatalogTable\\(.{0,2000}?\\)\\),Some\\(([\\w.`]+)\\)"));

    private DeltaWrites() {}

    /** Whether the scan reads files that a command has chosen, as opposed to those that a query's filter selects. */
    static boolean readsChosenFiles(PlanNode scan) {
        return scan.metadata().getOrDefault("Location", "").startsWith("TahoeBatchFileIndex");
    }

    static boolean changesRows(Write write) {
        return ROW_LEVEL.matcher(write.node().name()).matches() || readsChosenFiles(write.node());
    }

    static boolean feedsRewrite(Scan scan) {
        return readsChosenFiles(scan.node())
                && !searchesForMerge(scan)
                && scan.position()
                        .above()
                        .noneMatch(above -> above.node().name().endsWith("Aggregate"));
    }

    /** On Glue 4.0, {@code DeltaTable.merge} runs no command, so there each of its queries stands for the MERGE. */
    static List<Write> commands(Datasets datasets) {
        List<Write> writes = new ArrayList<>();
        Set<Scan> inCommands = new HashSet<>();
        for (PlanPosition command : datasets.commands()) {
            Matcher rowLevel = ROW_LEVEL.matcher(command.node().name());
            if (rowLevel.matches()) {
                List<Scan> targets = targetScans(command.query(), datasets);
                inCommands.addAll(targets);
                Optional<String> target = targets.stream()
                        .flatMap(scan -> scan.source().tableOrPath().stream())
                        .findFirst()
                        .or(() -> target(command.node()));
                writes.add(Write.to(
                        command,
                        VERBS.getOrDefault(rowLevel.group(1), Write.Verb.WRITE),
                        target.orElse(null),
                        datasets.names()));
            } else if (command.node().name().matches("Execute (SaveInto|DeltaDynamic).*|\\w+ExecV1")) {
                target(command.node())
                        .ifPresent(target -> writes.add(Write.to(command, Write.Verb.WRITE, target, datasets.names())));
            }
        }
        merges(datasets).stream()
                .filter(merge -> !inCommands.contains(merge.search()))
                .flatMap(merge -> merge.targetScans().stream())
                .forEach(scan -> writes.add(Write.to(
                        scan.position(),
                        Write.Verb.MERGE,
                        scan.source().tableOrPath().orElse(null),
                        datasets.names())));
        return writes;
    }

    private static List<Scan> targetScans(Query command, Datasets datasets) {
        return datasets.startedBy(command).stream()
                .flatMap(query -> datasets.scansOf(query).stream())
                .filter(scan -> readsChosenFiles(scan.node()))
                .toList();
    }

    private static Optional<String> target(PlanNode command) {
        Matcher target = TARGET.matcher(command.arguments());
        return !target.find()
                ? Optional.empty()
                : IntStream.rangeClosed(1, target.groupCount())
                        .boxed()
                        .flatMap(group -> Stream.ofNullable(target.group(group)))
                        .findFirst();
    }

    /** A search is followed by the scans of the files that it found, before the next search of the same table. */
    static List<Merge> merges(Datasets datasets) {
        List<List<Scan>> merges = new ArrayList<>();
        Map<List<String>, List<Scan>> latest = new HashMap<>();
        for (Scan scan : datasets.scans()) {
            if (searchesForMerge(scan)) {
                merges.add(new ArrayList<>(List.of(scan)));
                latest.put(scan.source().locations(), merges.get(merges.size() - 1));
            } else if (readsChosenFiles(scan.node()) && Merge.joinOf(scan).isPresent()) {
                latest.getOrDefault(scan.source().locations(), new ArrayList<>())
                        .add(scan);
            }
        }
        return merges.stream().map(DeltaWrites::merge).toList();
    }

    private static boolean searchesForMerge(Scan scan) {
        return readsChosenFiles(scan.node())
                && (Merge.antiJoinOf(scan).isPresent()
                        || scan.position()
                                .above()
                                .anyMatch(above -> above.node().text().contains(" AS _file_name_#")));
    }

    /** With {@code WHEN NOT MATCHED BY SOURCE} the search is an outer join, which keeps every row of the target. */
    private static Merge merge(List<Scan> scans) {
        Scan search = scans.get(0);
        Optional<Join> join = Merge.joinOf(search);
        boolean onlyInserts = Merge.antiJoinOf(search).isPresent();
        boolean bounded = search.pushdown().dynamic()
                || Delta.FORMAT.wasPruned(search).orElse(false)
                || search.filter().terms().stream().anyMatch(FilterTerms::byTime);
        return new Merge(
                search,
                scans,
                search.query().outcome() == Outcome.SUCCEEDED,
                !bounded && (onlyInserts || join.filter(Join::isInner).isPresent()),
                scans.size() > 1 ? OptionalLong.of(scans.get(1).rowsRead()) : OptionalLong.empty(),
                join.map(found -> found.rows(Join.Side.LEFT)).orElse(0L),
                Optional.empty());
    }
}
