package dev.gluemeter.lab.cases;

import dev.gluemeter.lab.harness.Input;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes up SQL queries that differ in their tables, columns, filters, joins and sums, so that no cache can flatter. */
final class VariedQueries {
    private static final int TABLE_COUNT = 12;
    private static final int COLUMN_COUNT = 24;

    /** Small and wide, with four days each. Every second one is Iceberg, and the others are Parquet folders. */
    static final Input TABLES = new Input("benchmark-tables", "1", spark -> {
        for (int table = 0; table < TABLE_COUNT; table++) {
            String values = IntStream.range(0, COLUMN_COUNT)
                    .mapToObj(column -> "pmod(hash(id, %1$d), 1000) AS value_%1$d".formatted(column))
                    .collect(Collectors.joining(", "));
            var rows = spark.sql("SELECT id, timestamp_seconds(1780272000 + id * 864) AS at, "
                    + "date_add(DATE '2026-06-01', int(id / 100)) AS day, " + values + " FROM range(0, 400, 1, 1)");
            if (table % 2 == 0) {
                rows.createOrReplaceTempView("rows");
                spark.sql(ScanTables.create("wide_" + table, "days(at)", "copy-on-write", "SELECT * FROM rows"));
            } else {
                rows.write().mode("overwrite").partitionBy("day").parquet(folder(table));
            }
        }
    });

    private final Random random;

    VariedQueries(long seed) {
        random = new Random(seed);
    }

    String next() {
        int reads = 3 + random.nextInt(5);
        StringBuilder from = new StringBuilder(read(0));
        for (int read = 1; read < reads; read++) {
            from.append(" %s JOIN %s ON r%d.id = r%d.id"
                    .formatted(oneOf("", "", "LEFT", "FULL"), read(read), random.nextInt(read), read));
        }
        String sums = IntStream.range(0, reads)
                .mapToObj(read -> "%s(r%d.a %s r%d.b) AS total_%d"
                        .formatted(oneOf("sum", "max", "min", "avg"), read, oneOf("+", "-", "*"), read, read))
                .collect(Collectors.joining(", "));
        return "SELECT r0.id %% %d AS bucket, %s FROM %s GROUP BY 1 %s"
                .formatted(2 + random.nextInt(50), sums, from, oneOf("", "", "ORDER BY 2", "ORDER BY 2 LIMIT 5"));
    }

    private String read(int number) {
        int table = random.nextInt(TABLE_COUNT);
        String source = table % 2 == 0 ? "glue_catalog.lake.wide_" + table : "parquet.`" + folder(table) + "`";
        List<String> filters = new ArrayList<>(List.of(
                column() + " > " + random.nextInt(300),
                column() + " % " + (3 + random.nextInt(20)) + " != 0",
                "at >= TIMESTAMP '2026-06-0%d 0%d:00:00'".formatted(1 + random.nextInt(3), random.nextInt(10)),
                "date_format(at, 'yyyy-MM-dd') >= '2026-06-0%d'".formatted(1 + random.nextInt(3)),
                "day >= DATE '2026-06-0%d'".formatted(1 + random.nextInt(3))));
        Collections.shuffle(filters, random);
        String where = String.join(" AND ", filters.subList(0, 1 + random.nextInt(3)));
        return random.nextInt(3) == 0
                ? "(SELECT id, sum(%s) AS a, max(%s) AS b FROM %s WHERE %s GROUP BY id) r%d"
                        .formatted(column(), column(), source, where, number)
                : "(SELECT id, %s + %s AS a, %s AS b FROM %s WHERE %s) r%d"
                        .formatted(column(), column(), column(), source, where, number);
    }

    private String column() {
        return "value_" + random.nextInt(COLUMN_COUNT);
    }

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String folder(int table) {
        return "s3://acme-lake/raw/wide_" + table;
    }
}
