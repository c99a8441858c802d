package dev.gluemeter.spark.data;

import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Query;
import dev.gluemeter.spark.plan.DatasetName;
import dev.gluemeter.spark.plan.PlanPosition;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One write of a query's result.
 *
 * @param table as the plan names it; null for a write by path, or where the plan does not say
 * @param location not normalised, and may hold credentials; null where the plan does not say
 * @param name empty where the plan names neither a table nor a folder
 */
public record Write(
        PlanPosition position,
        Verb verb,
        @Nullable String table,
        @Nullable String location,
        Optional<DatasetName> name) {
    /** The kind of statement. {@link #WRITE} stands for every insert, overwrite and creation. */
    public enum Verb {
        WRITE,
        MERGE,
        UPDATE,
        DELETE
    }

    private static final Pattern WRITE = Pattern.compile(
            "Execute (InsertInto\\w+|\\w+AsSelectCommand|SaveIntoDataSourceCommand)|AppendData\\w*|Overwrite\\w+"
                    + "|\\w+TableAsSelect|ReplaceData|WriteDelta|WriteToDataSourceV2");

    private static final Pattern QUOTED_TABLE = Pattern.compile("(?<=[ \\[])`[^`]{1,255}`(?:\\.`[^`]{1,255}`){1,2}");
    private static final Pattern CREATED_TABLE = Pattern.compile("@\\p{XDigit}{1,8}, ([\\w.`-]{1,500}), ");
    private static final Pattern HIVE_TABLE = Pattern.compile("Database: (\\w{1,255})\\W{1,4}TableName: (\\w{1,255})");
    private static final Pattern PATH =
            Pattern.compile("(?:Command |[\\[ (]path(?:=| -> ))(\\w{1,20}:/[^,\\])]{1,2000})");

    private Write(
            PlanPosition position, Verb verb, @Nullable String table, @Nullable String location, DatasetNames names) {
        this(
                position,
                verb,
                table,
                location,
                table != null
                        ? Optional.of(names.ofTable(table))
                        : Optional.ofNullable(location).map(names::ofFolder));
    }

    static boolean isNamed(String operator) {
        return WRITE.matcher(operator).matches();
    }

    static Write at(PlanPosition position, DatasetNames names) {
        for (TableFormat format : Source.FORMATS) {
            Optional<Write> write = format.recogniseWrite(position, names);
            if (write.isPresent()) {
                return write.get();
            }
        }
        return to(position, Verb.WRITE, table(position.node()).orElse(null), names);
    }

    /** The target is a table or a path, as the plan writes it. */
    static Write to(PlanPosition position, Verb verb, @Nullable String target, DatasetNames names) {
        Matcher path = PATH.matcher(position.node().text());
        String table = target == null ? null : Source.tableName(target);
        return table != null && table.contains("/")
                ? new Write(position, verb, null, table, names)
                : new Write(position, verb, table, path.find() ? path.group(1) : null, names);
    }

    public Query query() {
        return position.query();
    }

    public PlanNode node() {
        return position.node();
    }

    /** Whether it replaces what its target held, or the partitions that it writes. */
    public boolean overwrites() {
        return node().name().startsWith("Overwrite")
                || node().name().endsWith("ReplaceTableAsSelect")
                || node().text().contains(", Overwrite");
    }

    /** Whether it is a MERGE, an UPDATE or a DELETE. */
    public boolean rowLevel() {
        return verb != Verb.WRITE;
    }

    private static Optional<String> table(PlanNode node) {

        if (node.name().endsWith("TableAsSelect")) {
            Matcher created = CREATED_TABLE.matcher(node.text());
            return created.find() ? Optional.of(created.group(1)) : Optional.empty();
        }
        Matcher quoted = QUOTED_TABLE.matcher(node.text());
        if (node.text().indexOf('`') >= 0 && quoted.find()) {
            return Optional.of(quoted.group());
        }
        Matcher hive = HIVE_TABLE.matcher(node.text());
        return hive.find() ? Optional.of(hive.group(1) + "." + hive.group(2)) : Optional.empty();
    }
}
