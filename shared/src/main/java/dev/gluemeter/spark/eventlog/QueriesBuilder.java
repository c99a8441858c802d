package dev.gluemeter.spark.eventlog;

import dev.gluemeter.spark.Outcome;
import dev.gluemeter.spark.Query;
import dev.gluemeter.spark.SparkJob;
import dev.gluemeter.spark.SparkSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Gathers SQL executions. A plan is parsed only once its query has ended and no other can take its place. Events come one at
 * a time, but any number of threads may {@link #parseEnded} meanwhile.
 */
final class QueriesBuilder {
    private record EndedQuery(QueryDraft draft, int place, Event.@Nullable QueryEnd end) {}

    private final Map<Long, QueryDraft> running = new LinkedHashMap<>();
    private final Queue<EndedQuery> unparsed = new ConcurrentLinkedQueue<>();
    private final List<QueryDraft.ParsedQuery> parsed = Collections.synchronizedList(new ArrayList<>());
    private final Damage damage;
    private int ended;

    QueriesBuilder(Damage damage) {
        this.damage = damage;
    }

    void add(Event.OfQuery event) {
        if (event instanceof Event.Plan plan && plan.first()) {
            running.put(plan.queryId(), new QueryDraft(plan));
            Limits.checkCount((long) running.size() + ended, Limits.ITEMS, "SQL execution");
        }
        if (event instanceof Event.Plan plan && running.containsKey(plan.queryId())) {
            running.get(plan.queryId()).add(plan);
        } else if (event instanceof Event.QueryEnd end && running.containsKey(end.queryId())) {
            unparsed.add(new EndedQuery(running.remove(end.queryId()), ended++, end));
        }
    }

    /** Notes the ids of the row-count metrics that a stage of this query reported. */
    void counted(long queryId, List<Long> rowCountIds) {
        QueryDraft query = running.get(queryId);
        if (query != null) {
            query.counted.addAll(rowCountIds);
        }
    }

    /** Parses the plans of the queries that have ended, and that no other thread has taken. */
    void parseEnded(PlanParser parser) {
        for (EndedQuery query; (query = unparsed.poll()) != null; ) {
            try {
                parsed.add(query.draft.parse(parser, query.place, query.end));
            } catch (IOException e) {
                JsonCursor.refuseIfPastLimit(e);
                damage.corruptLines(1);
            }
        }
    }

    /** Parses the plans that are left, those of unended queries too, and gives the latest start of any query. */
    long endRunning(PlanParser parser) {
        running.values().forEach(query -> unparsed.add(new EndedQuery(query, ended++, null)));
        running.clear();
        parseEnded(parser);
        parsed.sort(Comparator.comparingInt(QueryDraft.ParsedQuery::place));
        return parsed.stream().mapToLong(query -> query.start().time()).max().orElse(0);
    }

    List<Query> build(SparkSettings settings, List<SparkJob> jobs, long logEnd) {
        Map<Long, List<SparkJob>> jobsByQuery = new HashMap<>();
        for (SparkJob job : jobs) {
            if (job.queryId() != null) {
                jobsByQuery
                        .computeIfAbsent(job.queryId(), id -> new ArrayList<>())
                        .add(job);
            }
        }
        Map<Map<String, String>, SparkSettings> merged = new HashMap<>();
        return parsed.stream()
                .map(query -> {
                    List<SparkJob> own = List.copyOf(jobsByQuery.getOrDefault(query.id(), List.of()));
                    long start = query.start().time();
                    return new Query(
                            query.id(),
                            Objects.requireNonNullElse(query.start().rootId(), query.id()),
                            query.start().callSite(),
                            start,
                            Math.max(
                                    start,
                                    query.end() == null ? logEnd : query.end().time()),
                            query.end() == null
                                    ? Outcome.UNFINISHED
                                    : query.end().outcome(),
                            merged.computeIfAbsent(
                                    query.start().changes(), changes -> settings.with(new SparkSettings(changes))),
                            query.plans(),
                            own);
                })
                .sorted(Comparator.comparingLong(Query::start).thenComparingLong(Query::id))
                .toList();
    }
}
