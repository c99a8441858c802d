package dev.gluemeter.spark.action;

import dev.gluemeter.spark.ApiCall;
import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Query;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.data.DataRead;
import dev.gluemeter.spark.data.DatasetNames;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.data.Scan;
import dev.gluemeter.spark.data.Write;
import dev.gluemeter.spark.plan.DatasetName;
import dev.gluemeter.spark.plan.Join;
import dev.gluemeter.spark.plan.Operators;
import dev.gluemeter.text.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names an action as its author would, such as {@code count of orders joined to customers}. A name is built from tables,
 * folders, columns and operators. It never holds a query's text or a job's description, since those can hold secrets.
 */
public final class ActionName {
    private static final int MOST_SOURCES = 3;

    /** Spark's class for a command, such as {@code Execute RepairTableCommand} or {@code DropTable}. */
    private static final Pattern COMMAND =
            Pattern.compile("(?:Execute )?(?:\\w+\\.){0,12}(\\w{1,80}?)(?:Command|Exec)?\\$?");

    private static final Pattern BETWEEN_WORDS = Pattern.compile("(?<=[a-z])(?=[A-Z])");

    private ActionName() {}

    public static String of(Action action, SparkApp app) {
        if (action.name == null) {
            action.name = compose(action, app);
        }
        return action.name;
    }

    private static String compose(Action action, SparkApp app) {
        String sources = sources(action, app);
        Optional<Write> write = action.namedWrite();
        if (write.isEmpty()
                && !action.writes().isEmpty()
                && action.writes().stream().anyMatch(unnamed -> unnamed.verb() == Write.Verb.MERGE)) {
            return "MERGE into a table";
        }
        if (write.isPresent() && write.get().rowLevel()) {
            Write.Verb verb = write.get().verb();
            return verb
                    + (verb == Write.Verb.MERGE ? " into " : verb == Write.Verb.DELETE ? " from " : " of ")
                    + write.get().name().orElseThrow();
        }
        if (!action.writes().isEmpty()
                || action.main().stages().stream()
                        .anyMatch(stage -> stage.tasks().sum(TaskMetric.OUTPUT_RECORDS) > 0
                                && !Datasets.of(app).isBookkeeping(stage))) {
            return "write" + write.flatMap(Write::name).map(name -> " " + name).orElse("")
                    + (sources.isEmpty() ? "" : " from " + sources);
        }
        if (command(action).isEmpty()
                && Datasets.of(app).areBookkeeping(action.main().stages())) {
            return "a table's bookkeeping";
        }
        String verb = command(action).orElseGet(() -> verb(action));
        if (!sources.isEmpty()) {
            return verb + " of " + sources;
        }
        return operation(action, app)
                .map(operation -> verb + " with " + operation)
                .orElse(verb);
    }

    private static String verb(Action action) {
        if (action.main().jobs().stream().anyMatch(job -> job.listedPaths() > 0)) {
            return "listing of files";
        }
        return action.main().call() == ApiCall.OTHER && action.main().queries().isEmpty()
                ? "RDD action"
                : action.main().call().toString();
    }

    /** Such as {@code REPAIR TABLE}, for a statement that is no query. */
    static Optional<String> command(Action action) {
        if (action.main().queries().isEmpty()) {
            return Optional.empty();
        }
        Query query = action.main().queries().get(0);
        PlanNode root = query.plans().get(0);
        boolean isCommand = root.name().startsWith("Execute ")
                || (root.children().isEmpty()
                        && !root.name().contains("Scan")
                        && query.jobs().isEmpty());
        Matcher name = isCommand ? COMMAND.matcher(root.name()) : null;
        return name != null && name.matches()
                ? Optional.of(
                        BETWEEN_WORDS.matcher(name.group(1)).replaceAll(" ").toUpperCase(Locale.ROOT))
                : Optional.empty();
    }

    /** What it read, the most rows first. An action that read nothing itself is named by where its rows first came from. */
    private static String sources(Action action, SparkApp app) {
        List<? extends DataRead> reads = action.reads();
        if (reads.isEmpty()) {
            reads = action.main().queries().stream()
                    .flatMap(query -> Datasets.of(app).scansIn(query))
                    .filter(Scan::ran)
                    .toList();
        }
        boolean cached = action.reads().isEmpty() && (!reads.isEmpty() || usesCache(action));
        DatasetNames known = Datasets.of(app).names();
        List<String> names = reads.size() == 1
                ? List.of(known.shortText(reads.get(0).name()))
                : (reads.isEmpty() ? Actions.of(app).origins(action) : reads.stream())
                        .map(read -> Map.entry(read.name(), read.rowsRead()))
                        .sorted(Map.Entry.<DatasetName, Long>comparingByValue().reversed())
                        .map(read -> known.shortText(read.getKey()))
                        .distinct()
                        .toList();
        if (names.size() < 2) {
            return names.isEmpty() ? "" : (cached ? "cached " : "") + names.get(0);
        }
        List<String> others = new ArrayList<>(names.subList(1, Math.min(names.size(), MOST_SOURCES)));
        if (names.size() > MOST_SOURCES) {
            others.add(Figures.count(names.size() - MOST_SOURCES) + " more");
        }
        String last = others.remove(others.size() - 1);
        String link = joins(action) ? " joined to " : others.isEmpty() ? " and " : ", ";
        return (cached ? "cached " : "")
                + names.get(0)
                + link
                + (others.isEmpty() ? "" : String.join(", ", others) + " and ")
                + last;
    }

    private static boolean usesCache(Action action) {
        return action.main().stages().stream().anyMatch(Stage::usesCache);
    }

    private static boolean joins(Action action) {
        return action.main().queries().stream()
                .flatMap(query -> query.plans().get(0).nodes().stream())
                .anyMatch(Join::is);
    }

    /** For an action that reads no stored data: what its costliest shuffle is for. */
    private static Optional<String> operation(Action action, SparkApp app) {
        return action.main().stages().stream()
                .filter(stage -> stage.plannedTasks() > 1
                        && !stage.parents().isEmpty()
                        && !Datasets.of(app).isBookkeeping(stage))
                .max(Comparator.comparingLong(stage -> stage.tasks().sum(TaskMetric.DURATION)))
                .map(Operators.of(app)::operation);
    }
}
