package dev.gluemeter.spark.eventlog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Picks, from the tasks of one chunk, those that last reported each SQL metric. A stage's end gives the metrics' totals,
 * but a killed run's stage has no end. A task reports a running total, and only for the metrics that it added to, so the
 * latest report of each metric says all that the end would have. The reports are parsed only if the end never comes.
 */
final class LatestReports {
    private static final byte[] OPENING = Line.ascii("{\"ID\":");
    private static final byte[] INTERNAL = Line.ascii(",\"Name\":\"internal.");

    private final Map<StageKey, List<Line>> reports = new LinkedHashMap<>();

    /** Notes a task's array of metrics, with its brackets. The line must stay unchanged until {@link #drain}. */
    void add(StageKey stage, Line report) {
        reports.computeIfAbsent(stage, key -> new ArrayList<>()).add(report);
    }

    /** The stage's end repeats its tasks' reports, so they are dropped. */
    void ended(StageKey stage) {
        reports.remove(stage);
    }

    /** Gives an event for each stage, and starts afresh. */
    List<Event> drain() {
        List<Event> events = new ArrayList<>();
        reports.forEach((stage, lines) -> events.add(new Event.TaskReports(stage, latest(lines))));
        reports.clear();
        return events;
    }

    private static Map<Long, byte[]> latest(List<Line> reports) {
        Map<Long, byte[]> latest = new HashMap<>();
        for (int at = reports.size() - 1; at >= 0; at--) {
            byte[] copy = null;
            for (Long id : ids(reports.get(at))) {
                if (!latest.containsKey(id)) {
                    copy = copy != null ? copy : reports.get(at).copy();
                    latest.put(id, copy);
                }
            }
        }
        return latest;
    }

    /** Spark writes each metric's id first, where it can be picked out. A report in any other layout is parsed. */
    private static List<Long> ids(Line report) {
        List<Long> ids = new ArrayList<>();
        byte[] bytes = report.bytes();
        for (int at = report.find('{', report.start()); at >= 0; at = report.find('{', at)) {
            if (!report.has(OPENING, at)) {
                return parsedIds(report);
            }
            long id = 0;
            for (at += OPENING.length; Stencil.isDigit(bytes[at]); at++) {
                id = 10 * id + bytes[at] - '0';
            }
            if (bytes[at] != ',') {
                return parsedIds(report);
            }
            if (!report.has(INTERNAL, at)) {
                ids.add(id);
            }
        }
        return ids;
    }

    private static List<Long> parsedIds(Line report) {
        List<Long> ids = new ArrayList<>();
        MetricParser.report(report).forEach((id, total) -> ids.add(id));
        return ids;
    }
}
