package dev.gluemeter.lab.cases;

import dev.gluemeter.lab.harness.Case;
import dev.gluemeter.lab.harness.CaseFile;
import java.util.List;

public final class BenchmarkCases implements CaseFile {
    private static final String JOIN = """
            SELECT c.region, count(*) AS orders, sum(o.amount * p.price) AS revenue
            FROM (SELECT id %% 500 AS customer, id %% 300 AS product, id + %d AS amount FROM range(0, 2000, 1, 20)) o
            JOIN (SELECT id AS customer, id %% 90 AS region FROM range(0, 500, 1, 20)) c USING (customer)
            JOIN (SELECT id AS product, id * 3 AS price FROM range(0, 300, 1, 20)) p USING (product)
            GROUP BY c.region""";

    @Override
    public List<Case> cases() {
        return List.of(joins(), varied());
    }

    private static Case varied() {
        return Case.named("benchmark-varied", "1,750 queries that all differ: a log of over 1 GB")
                .on("local[2]")
                .reading(VariedQueries.TABLES)
                .with("spark.sql.autoBroadcastJoinThreshold", -1)
                .with("spark.sql.shuffle.partitions", 4)
                .with("spark.buffer.pageSize", "256k")
                .with("spark.sql.ui.retainedExecutions", 10)
                .with("spark.scheduler.listenerbus.eventqueue.capacity", 200_000)
                .uncompressed()
                .running(spark -> {
                    VariedQueries queries = new VariedQueries(1);
                    for (int query = 0; query < 1_750; query++) {
                        spark.sql(queries.next()).collectAsList();
                    }
                });
    }

    private static Case joins() {
        return Case.named("benchmark-joins", "400 small three-way joins of 150 tasks each: a log of about 400 MB")
                .on("local[2]")
                .with("spark.sql.autoBroadcastJoinThreshold", -1)
                .with("spark.sql.adaptive.coalescePartitions.enabled", false)
                .with("spark.sql.shuffle.partitions", 30)
                .with("spark.buffer.pageSize", "256k")
                .with("spark.shuffle.compress", false)
                .with("spark.shuffle.sort.bypassMergeThreshold", 1)
                .with("spark.scheduler.listenerbus.eventqueue.capacity", 200_000)
                .uncompressed()
                .running(spark -> {
                    for (int query = 0; query < 400; query++) {
                        spark.sql(JOIN.formatted(query)).collectAsList();
                    }
                });
    }
}
