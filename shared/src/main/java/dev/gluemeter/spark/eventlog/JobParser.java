package dev.gluemeter.spark.eventlog;

import dev.gluemeter.spark.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a Spark job's start or end. */
final class JobParser {
    private static final int ID = 0;
    private static final int TIME = 1;
    private static final int QUERY_ID = 2;
    private static final int FIRST_STAGE = 3;
    private static final Pattern LISTING =
            Pattern.compile("Listing leaf files and directories for (\\d{1,9}) paths(?::<br/>)?([^,]{0,2000})");

    private record StartForm(int stages, boolean inQuery, int listedPaths, String firstListed) {}

    private final Recurring<StartForm> starts;
    private final Recurring<Optional<Failure>> ends;
    private final Shortcuts shortcuts;

    JobParser(Shortcuts shortcuts) {
        this.shortcuts = shortcuts;
        starts = new Recurring<>(FIRST_STAGE, JobParser::startForm, shortcuts);
        ends = new Recurring<>(TIME + 1, JobParser::failure, shortcuts);
    }

    Event.JobStart start(Line line) throws IOException {
        StartForm form = Omission.STAGES_OF_JOB.read(line, starts::read, shortcuts);
        List<Integer> stageIds = new ArrayList<>(form.stages);
        for (int stage = 0; stage < form.stages; stage++) {
            stageIds.add(starts.number(FIRST_STAGE + stage));
        }
        return new Event.JobStart(
                starts.number(ID),
                JsonCursor.time(starts.figure(TIME)),
                stageIds,
                form.inQuery ? Long.valueOf(starts.figure(QUERY_ID)) : null,
                form.listedPaths,
                form.firstListed);
    }

    Event.JobEnd end(Line line) throws IOException {
        Failure failure = ends.read(line).orElse(null);
        return new Event.JobEnd(ends.number(ID), JsonCursor.time(ends.figure(TIME)), failure);
    }

    private static StartForm startForm(JsonCursor in, ReadValues values) throws IOException {
        int stages = 0;
        boolean inQuery = false;
        String description = "";
        for (String key = in.firstKey(); key != null; key = in.nextKey()) {
            switch (key) {
                case "Job ID" -> values.add(ID, in);
                case "Submission Time" -> values.add(TIME, in);
                case "Stage IDs" -> stages = values.addEach(FIRST_STAGE, in);
                case "Properties" -> {
                    for (String property = in.firstKey(); property != null; property = in.nextKey()) {
                        switch (property) {
                            case "spark.sql.execution.id" -> {
                                values.add(QUERY_ID, in);
                                inQuery = !in.text().isEmpty();
                            }
                            case "spark.job.description" -> description = values.text(in);
                            default -> values.passName(in);
                        }
                    }
                }
                default -> {}
            }
        }
        values.require(ID);
        values.require(TIME);
        Matcher listing = LISTING.matcher(description);
        return listing.lookingAt()
                ? new StartForm(stages, inQuery, Integer.parseInt(listing.group(1)), listing.group(2))
                : new StartForm(stages, inQuery, 0, "");
    }

    private static Optional<Failure> failure(JsonCursor in, ReadValues values) throws IOException {
        Fields result = new Fields(Map.of());
        for (String key = in.firstKey(); key != null; key = in.nextKey()) {
            switch (key) {
                case "Job ID" -> values.add(ID, in);
                case "Completion Time" -> values.add(TIME, in);
                case "Job Result" -> result = values.fields(in);
                default -> {}
            }
        }
        values.require(ID);
        values.require(TIME);
        return result.text("Result").equals("JobFailed")
                ? Optional.of(Failure.of(result.text("Message")))
                : Optional.empty();
    }
}
