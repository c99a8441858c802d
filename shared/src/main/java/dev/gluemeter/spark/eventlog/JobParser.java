package dev.gluemeter.spark.eventlog;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a Spark job's start. */
final class JobParser {
    private static final int QUERY_ID = 0;
    private static final Pattern LISTING =
            Pattern.compile("Listing leaf files and directories for (\\d{1,9}) paths(?::<br/>)?([^,]{0,2000})");

    /** What a job's properties say, which are mostly the session's settings over again. */
    private record JobProperties(boolean inQuery, String description) {}

    private final Recurring<JobProperties> properties;
    private final Shortcuts shortcuts;

    JobParser(Shortcuts shortcuts) {
        this.shortcuts = shortcuts;
        properties = new Recurring<>(QUERY_ID + 1, JobParser::properties, shortcuts);
    }

    Event.JobStart read(Line line) throws IOException {
        return Omission.STAGES_OF_JOB.read(line, this::start, shortcuts);
    }

    private Event.JobStart start(JsonCursor in) throws IOException {
        int id = -1;
        long time = -1;
        List<Integer> stageIds = List.of();
        JobProperties found = new JobProperties(false, "");
        for (String key = in.firstKey(); key != null; key = in.nextKey()) {
            switch (key) {
                case "Job ID" -> id = in.integer();
                case "Submission Time" -> time = in.number();
                case "Stage IDs" -> stageIds = in.integers();
                case "Properties" -> found = properties.read(in);
                default -> {}
            }
        }
        Matcher listing = LISTING.matcher(found.description);
        boolean lists = listing.lookingAt();
        return new Event.JobStart(
                id,
                JsonCursor.time(time),
                stageIds,
                found.inQuery ? Long.valueOf(properties.figure(QUERY_ID)) : null,
                lists ? Integer.parseInt(listing.group(1)) : 0,
                lists ? listing.group(2) : "");
    }

    private static JobProperties properties(JsonCursor in, ReadValues values) throws IOException {
        boolean inQuery = false;
        String description = "";
        for (String key = in.firstKey(); key != null; key = in.nextKey()) {
            switch (key) {
                case "spark.sql.execution.id" -> {
                    values.add(QUERY_ID, in);
                    inQuery = !in.text().isEmpty();
                }
                case "spark.job.description" -> description = values.text(in);
                default -> values.passName(in);
            }
        }
        return new JobProperties(inQuery, description);
    }
}
