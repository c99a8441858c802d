package dev.gluemeter.spark.eventlog;

import dev.gluemeter.spark.ApiCall;
import dev.gluemeter.spark.CallSite;
import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.Rdd;
import dev.gluemeter.spark.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a stage's start or end. */
final class StageParser {
    /**
     * What a stage's name says.
     *
     * @param byLibrary false where the script started the stage, which PySpark shows as line 0 of a class of the JVM
     */
    private record StageName(@Nullable CallSite callSite, ApiCall call, boolean byLibrary) {
        static StageName of(String name) {
            CallSite callSite = CallSite.parse(name).orElse(null);
            return new StageName(callSite, ApiCall.of(name), callSite == null && !name.endsWith(":0"));
        }
    }

    private static final int ID = 0;
    private static final int ATTEMPT = 1;

    private final Map<String, StageName> stageNames = new HashMap<>();
    private final Interner names;
    private final RddParser rddParser;
    private final MetricParser metrics;
    private final Recurring<Boolean> heads;

    StageParser(Interner names, Shortcuts shortcuts) {
        this.names = names;
        rddParser = new RddParser(names, shortcuts);
        metrics = new MetricParser(shortcuts);
        heads = new Recurring<>(ATTEMPT + 1, StageParser::namesStage, shortcuts);
    }

    /** Reads only the stage's id and attempt, and leaves the rest of the line unparsed. */
    StageKey key(Line line) throws IOException {
        heads.readHead(line);
        if (heads.number(ID) < 0 || heads.number(ATTEMPT) < 0) {
            throw new IOException("No stage");
        }
        return new StageKey(heads.number(ID), heads.number(ATTEMPT));
    }

    /** Every head has the same form, since a stencil of one that lacks a figure would also fit those that have it. */
    private static boolean namesStage(JsonCursor in, ReadValues values) throws IOException {
        for (String outer = in.firstKey(); outer != null; outer = in.nextKey()) {
            for (String key = outer.equals("Stage Info") ? in.firstKey() : null; key != null; key = in.nextKey()) {
                if (key.equals("Stage ID") || key.equals("Stage Attempt ID")) {
                    values.add(key.equals("Stage ID") ? ID : ATTEMPT, in);
                }
                if (values.has(ID) && values.has(ATTEMPT)) {
                    return true;
                }
            }
        }
        throw new IOException("No stage");
    }

    Event.StageInfo read(JsonCursor in) throws IOException {
        Event.StageInfo stage = null;
        for (String key = in.firstKey(); key != null; key = in.nextKey()) {
            if (key.equals("Stage Info")) {
                stage = info(in);
            }
        }
        if (stage == null || stage.stage().id() < 0) {
            throw new IOException("No stage");
        }
        return stage;
    }

    private Event.StageInfo info(JsonCursor in) throws IOException {
        int id = -1;
        int attempt = 0;
        int planned = 0;
        long submitted = -1;
        long completed = -1;
        boolean failed = false;
        String name = "";
        String callers = "";
        List<Rdd> rdds = List.of();
        List<Integer> parentRdds = new ArrayList<>();
        List<Integer> parentIds = List.of();
        MetricReadings totals = new MetricReadings();
        for (String key = in.firstKey(); key != null; key = in.nextKey()) {
            switch (key) {
                case "Stage ID" -> id = in.integer();
                case "Stage Attempt ID" -> attempt = in.integer();
                case "Stage Name" -> name = in.text();
                case "Number of Tasks" -> planned = Math.max(0, in.integer());
                case "Submission Time" -> submitted = in.time();
                case "Completion Time" -> completed = in.time();
                case "Failure Reason" -> failed = true;
                case "Details" -> callers = named(name).byLibrary ? names.shared(in.text()) : "";
                case "Parent IDs" -> parentIds = in.integers();
                case "Accumulables" -> totals = metrics.accumulables(in);
                case "RDD Info" -> rdds = rddParser.read(in, parentRdds);
                default -> {}
            }
        }
        Outcome ended = failed ? Outcome.FAILED : Outcome.SUCCEEDED;
        Outcome outcome = completed < 0 ? Outcome.UNFINISHED : ended;
        StageName named = named(name);
        Stage.Info info = new Stage.Info(
                id, attempt, named.callSite, named.call, planned, submitted, completed, outcome, rdds, callers);
        return new Event.StageInfo(
                new StageKey(id, attempt), info, List.copyOf(parentIds), outside(rdds, parentRdds), totals);
    }

    private StageName named(String name) {
        return stageNames.computeIfAbsent(name, StageName::of);
    }

    /** Those of the parents that are not among the stage's own RDDs. */
    private static List<Integer> outside(List<Rdd> own, List<Integer> parents) {
        int[] ids = new int[own.size()];
        Arrays.setAll(ids, at -> own.get(at).id());
        Arrays.sort(ids);
        parents.removeIf(parent -> Arrays.binarySearch(ids, parent) >= 0);
        return List.copyOf(parents);
    }
}
