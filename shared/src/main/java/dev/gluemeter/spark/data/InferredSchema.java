package dev.gluemeter.spark.data;

import dev.gluemeter.spark.ApiCall;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.expression.Expression.Column;
import dev.gluemeter.spark.plan.DatasetName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pass of {@code spark.read} over CSV or JSON files, to find their columns' types.
 *
 * @param scan the later read of those files that has the most columns; null where the log does not show which it is
 */
public record InferredSchema(
        DatasetName name,
        boolean csv,
        DataRead pass,
        @Nullable Scan scan) {
    private static final int LONGEST_SCHEMA = 4000;
    private static final DatasetName UNNAMED = new DatasetName("JSON input");

    public static Stream<InferredSchema> in(SparkApp app) {
        Datasets datasets = Datasets.of(app);
        Set<Stage> inQueries = new HashSet<>();
        app.jobs().stream().filter(job -> job.queryId() != null).forEach(job -> inQueries.addAll(job.stages()));
        // A pass over CSV comes right after a look at the first line. That look names the folder, and the pass may not.
        Map<Integer, DatasetName> headersByStage = new HashMap<>();
        List<InferredSchema> passes = new ArrayList<>();
        for (DataRead read : datasets.reads()) {
            Stage stage = read.stages().get(0);
            if (stage.call() != ApiCall.LOAD || !parsesFiles(read) || datasets.isBookkeeping(stage)) {
                continue;
            }
            DatasetName header = headersByStage.get(stage.id() - 1);
            if (inQueries.contains(stage)
                    ? read.source().fileType().equals("text")
                    : isMultiLineCsv(stage) && !read.name().equals(header)) {
                headersByStage.put(stage.id(), read.name());
            } else if (!inQueries.contains(stage)) {
                DatasetName name = read.named() ? read.name() : Objects.requireNonNullElse(header, UNNAMED);
                passes.add(new InferredSchema(
                        name, header != null || read.source().fileType().equals("csv"), read, null));
            }
        }
        return passes.isEmpty() ? Stream.empty() : withScans(passes, widestScans(datasets));
    }

    /** A pass that names no folder is known if it is the only such one, and a single folder is left over. */
    private static Stream<InferredSchema> withScans(List<InferredSchema> passes, Map<DatasetName, Scan> scans) {
        Set<DatasetName> leftOver = new HashSet<>(scans.keySet());
        passes.forEach(pass -> leftOver.remove(pass.name));
        boolean known = leftOver.size() == 1
                && passes.stream().filter(pass -> pass.name.equals(UNNAMED)).count() == 1;
        return passes.stream().map(pass -> {
            DatasetName name =
                    known && pass.name.equals(UNNAMED) ? leftOver.iterator().next() : pass.name;
            return new InferredSchema(name, pass.csv, pass.pass, scans.get(name));
        });
    }

    /** With that option, the look at the first line is no query, and is logged just like the pass. */
    private static boolean isMultiLineCsv(Stage stage) {
        return stage.hasRdd(rdd -> rdd.name().startsWith("CSVFile"));
    }

    private static Map<DatasetName, Scan> widestScans(Datasets datasets) {
        return datasets.scans().stream()
                .filter(scan -> Set.of("csv", "json").contains(scan.source().fileType()))
                .collect(Collectors.toMap(
                        Scan::name,
                        scan -> scan,
                        BinaryOperator.maxBy(
                                Comparator.comparing(scan -> schema(scan).length()))));
    }

    private static boolean parsesFiles(DataRead read) {
        return Set.of("text", "csv", "json").contains(read.source().fileType());
    }

    private static String schema(Scan scan) {
        return scan.node().metadata().getOrDefault("ReadSchema", "");
    }

    /** The columns that the run went on to read, such as {@code sku int}. The files may have others. */
    public List<String> columns() {
        String schema = scan == null ? "" : schema(scan);
        List<String> columns = new ArrayList<>();
        if (!schema.endsWith(">") || schema.length() > LONGEST_SCHEMA || schema.contains(" more field")) {
            return columns;
        }
        int depth = 0;
        int start = "struct<".length();
        for (int at = start; at < schema.length(); at++) {
            char next = schema.charAt(at);
            depth += (next == '<' || next == '(' ? 1 : 0) - (next == '>' || next == ')' ? 1 : 0);
            if (depth < 0 || (depth == 0 && next == ',')) {
                String[] parts = schema.substring(start, at).split(":", 2);
                if (parts.length < 2 || !parts[0].matches("[\\p{L}\\p{N}_ .-]+") || !parts[1].matches("[\\w<>(),:]+")) {
                    return List.of();
                }
                columns.add(new Column(parts[0], 0).quoted() + " " + parts[1]);
                start = at + 1;
            }
        }
        return columns;
    }
}
