package dev.gluemeter.spark.data;

import dev.gluemeter.spark.Rdd;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.spark.plan.DatasetName;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A read that no plan describes, as of an RDD or of a CSV or JSON DynamicFrame. Only its stage's RDDs show it.
 *
 * @param recordsKept how many of its records were used; empty where the log does not show that
 */
public record RddRead(DatasetName name, Source source, Stage stage, OptionalLong recordsKept, boolean namedByScript)
        implements DataRead {
    /** The type of files that the script asked for one to a record, so that neither their size nor their number is a fault. */
    static final String WHOLE_FILES = "whole files";

    private static final String UNNAMED = "DynamicFrame or RDD input";
    private static final Pattern PATH = Pattern.compile("(?:(Json|CSV)File: )?((?:\\w{1,20}:)?/.*)");
    private static final Pattern NEXT_PATH = Pattern.compile(",(?=\\w+:/|/)");
    private static final Pattern FILE_SCAN = Pattern.compile("Scan (\\w{1,30})\\b.*");

    /** Empty if the stage reads no stored data. A reader that names its path is preferred to one that does not. */
    static Optional<RddRead> in(Stage stage, SparkApp app) {
        return in(stage)
                .or(() -> stage.tasks().sum(TaskMetric.INPUT_BYTES) > 0 && ofFrame(stage)
                        ? unnamed(UNNAMED, PlainFiles.FORMAT, "", stage)
                        : Optional.empty())
                .map(read -> new RddRead(
                        read.name, read.source, stage, KeptRecords.of(app).in(stage), false))
                .map(FrameNames.of(app)::name);
    }

    private static boolean ofFrame(Stage stage) {
        return stage.hasRdd(rdd -> rdd.callSite().contains("DynamicFrame"));
    }

    private static Optional<RddRead> in(Stage stage) {
        RddRead unnamed = null;
        for (Rdd rdd : stage.rdds()) {
            Optional<RddRead> read = rdd.name().equals("MapPartitionsRDD") ? Optional.empty() : of(rdd, stage);
            if (read.filter(DataRead::named).isPresent()) {
                return read;
            }
            unnamed = read.orElse(unnamed);
        }
        return Optional.ofNullable(unnamed);
    }

    private static Optional<RddRead> of(Rdd rdd, Stage stage) {
        Matcher path = rdd.name().indexOf('/') < 0 ? null : PATH.matcher(rdd.name());
        if (path != null && path.matches()) {
            List<String> locations = NEXT_PATH.splitAsStream(path.group(2)).toList();
            String fileType = rdd.scope().matches("wholeTextFiles|binaryFiles")
                    ? WHOLE_FILES
                    : Objects.requireNonNullElse(path.group(1), "").toLowerCase(Locale.ROOT);
            return Optional.of(new RddRead(
                    DatasetName.ofPath(locations.get(0)),
                    new Source(PlainFiles.FORMAT, null, locations, fileType),
                    stage,
                    OptionalLong.empty(),
                    false));
        }
        return switch (rdd.name()) {
            case "JDBCRDD" -> unnamed("JDBC source", Jdbc.FORMAT, "jdbc", stage);
            case "HadoopRDD", "NewHadoopRDD" -> unnamed(UNNAMED, PlainFiles.FORMAT, "", stage);
            case "FileScanRDD" -> {
                Matcher scan = FILE_SCAN.matcher(rdd.scope());
                String fileType = scan.matches() ? scan.group(1).toLowerCase(Locale.ROOT) : "";
                yield fileType.isEmpty()
                        ? Optional.empty()
                        : unnamed(fileType + " input", PlainFiles.FORMAT, fileType, stage);
            }
            default -> Optional.empty();
        };
    }

    private static Optional<RddRead> unnamed(String standIn, TableFormat format, String fileType, Stage stage) {
        return Optional.of(new RddRead(
                new DatasetName(standIn), Source.ofTable(format, null, fileType), stage, OptionalLong.empty(), false));
    }

    @Override
    public boolean named() {
        return namedByScript || DataRead.super.named();
    }

    @Override
    public List<Stage> stages() {
        return List.of(stage);
    }

    @Override
    public Optional<Scan> scan() {
        return Optional.empty();
    }

    @Override
    public long rowsKept() {
        return recordsKept.orElseGet(this::rowsRead);
    }

    /** Whether it reads files record by record for a DynamicFrame or an RDD, so that no later filter can reach it. */
    public boolean ignoresFilters() {
        return bytesRead() > 0 && (source.fileType().isEmpty() || ofFrame(stage));
    }
}
