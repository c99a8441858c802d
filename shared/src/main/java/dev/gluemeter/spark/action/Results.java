package dev.gluemeter.spark.action;

import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.data.PlainFiles;
import dev.gluemeter.spark.data.Scan;
import dev.gluemeter.spark.data.Write;
import dev.gluemeter.spark.plan.DatasetName;
import dev.gluemeter.spark.plan.Join;
import dev.gluemeter.spark.plan.Operators;
import dev.gluemeter.spark.plan.PlanPosition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the operators of a run's plans that give the same rows. Spark plans each action anew, with only the columns that
 * it needs and its own ways to join and sort. A result is therefore known by a hash of what decides its rows: the files,
 * filters and keys beneath it, with their literals.
 */
final class Results {
    private static final String CHEAP = "";
    private static final Set<String> PARSED = Set.of("csv", "json", "xml", "avro", "jdbc");
    private static final Pattern CARRIER = Pattern.compile(
            "WholeStageCodegen.*|\\w*Exchange|\\w+QueryStage|InputAdapter|AQEShuffleRead|CustomShuffleReader|Sort"
                    + "|ColumnarToRow|RowToColumnar|AdaptiveSparkPlan|Coalesce|WindowGroupLimit");
    private static final Pattern JOIN_METHOD = Pattern.compile("^\\S+|, (Build\\w+|true|false)");
    private static final Pattern COLUMN_LISTS = Pattern.compile("\\[(?:[^\\[\\]#]*#[^\\[\\]]*)?]");
    private static final Pattern AND = Pattern.compile(" AND ", Pattern.LITERAL);
    private static final Pattern CUT_SHORT = Pattern.compile("\\.\\.\\.(?! \\d)");
    private static final Pattern DAY_IN_CALL = Pattern.compile("(?<![#\\w])20\\d\\d-?\\d\\d-?\\d\\d(?!\\w| AS )");
    private static final List<String> COSTLY_CALLS =
            List.of("sha2(", "sha1(", "md5(", "regexp_", "RLIKE", "_json", "xpath", "aes_", "levenshtein(", "UDF");

    /**
     * What one operator hands on.
     *
     * @param work the last step beneath it that is worth saving, such as {@code join}; empty if there is none
     * @param costly whether its stage parses rows or calls slow functions on them
     * @param partial whether it is the first half of an aggregate
     */
    record Result(PlanPosition position, long hash, String work, boolean costly, boolean partial) {
        Result with(long hash, String work, boolean costly) {
            return new Result(position, hash, work, costly, partial);
        }
    }

    /** @param cutShort whether Spark left out some of the paths or the filters */
    private record FilesRead(long hash, boolean cutShort) {
        static FilesRead of(Scan scan) {
            PlanNode node = scan.node();
            String files = node.metadata().get("Location");
            String what = files != null
                    ? files + node.metadata().get("PartitionFilters")
                    : COLUMN_LISTS.matcher(before(node.text(), "ReadSchema: ")).replaceFirst("");
            return new FilesRead(
                    Results.hash(0, what),
                    what.contains("...") && CUT_SHORT.matcher(what).find());
        }
    }

    private final List<Result> kept = new ArrayList<>();
    private final Map<Long, Integer> counts = new HashMap<>();
    private final Datasets datasets;
    private final Map<Scan, FilesRead> filesRead = new HashMap<>();
    // Plans repeat their texts, so what takes a search is kept by the text's hash.
    private final Map<Long, Long> joinTerms = new HashMap<>();
    private final Map<Long, Boolean> costlyTexts = new HashMap<>();

    private final Map<String, Boolean> carriers = new HashMap<>();
    private final Map<DatasetName, TreeSet<Long>> writeTimes = new HashMap<>();
    private final TreeSet<Long> unnamedWriteTimes = new TreeSet<>();

    private Results(SparkApp app) {
        datasets = Datasets.of(app);
        for (Write write : datasets.writes()) {
            long end = write.query().end();
            write.name().ifPresent(name -> written(name, end));
            if (write.location() != null) {
                written(datasets.names().ofFolder(write.location()), end);
            }
            if (write.name().isEmpty()) {
                unnamedWriteTimes.add(end);
            }
        }
        // The positions list parents first. Taken backwards, an operator's inputs are the top of this stack.
        Deque<Result> finished = new ArrayDeque<>();
        List<PlanPosition> positions = Operators.of(app).positions();
        for (int at = positions.size() - 1; at >= 0; at--) {
            List<Result> inputs = new ArrayList<>(2);
            while (inputs.size() < positions.get(at).node().children().size()) {
                inputs.add(finished.pop());
            }
            Result result = resultOf(positions.get(at), inputs);
            if (positions.get(at).parent() != null) {
                finished.push(result);
            }
        }
    }

    private void written(DatasetName name, long time) {
        writeTimes.computeIfAbsent(name, key -> new TreeSet<>()).add(time);
    }

    /** The results that two or more operators give, from the last plan to the first. A reused exchange or a cache can repeat one. */
    static Stream<Result> repeated(SparkApp app) {
        Results results = new Results(app);
        return results.kept.stream().filter(result -> results.counts.getOrDefault(result.hash, 0) > 1);
    }

    private Result resultOf(PlanPosition position, List<Result> inputs) {
        PlanNode node = position.node();
        String name = node.name();
        String text = node.text();
        Scan scan = datasets.scanAt(node);
        if (scan != null) {
            boolean parsed = PARSED.contains(scan.source().fileType());
            return keep(new Result(position, hash(scan), parsed ? Pass.READ : CHEAP, parsed, false));
        }
        if (inputs.isEmpty()) {
            // Only the ids of its columns tell one RDD or list of rows from another.
            return new Result(position, text.hashCode(), CHEAP, false, false);
        }
        Result first = inputs.get(0);
        Result same =
                new Result(position, first.hash, first.work, first.costly && !name.endsWith("Exchange"), first.partial);
        if (carriers.computeIfAbsent(name, key -> CARRIER.matcher(key).matches())) {
            return same;
        }
        if (name.equals("Project") || name.endsWith("EvalPython")) {
            return computed(forItsDays(same, text), !name.equals("Project") || isCostly(text));
        }
        if (name.endsWith("Aggregate")) {
            return aggregated(forItsDays(same, text), text);
        }
        if (Join.is(node)) {
            long sides = 31 * first.hash + inputs.get(1).hash;
            return keep(same.with(mix(mix(0, sides), joinTerms(text)), "join", same.costly));
        }
        return switch (name) {
            case "Filter" -> filtered(same, text);
            case "Window" ->
                keep(same.with(hash(same.hash, text.substring(text.indexOf("], ") + 1)), "window", same.costly));
            case "Generate" -> same.with(hash(same.hash, before(text, ", [")), same.work, same.costly);
            case "InMemoryTableScan" -> same.with(hash(same.hash, name), CHEAP, false);
            default -> same.with(hash(inTurn(inputs), text), same.work, same.costly);
        };
    }

    /** What a join says but for its method. */
    private long joinTerms(String text) {
        return joinTerms.computeIfAbsent(
                hash(0, text), unseen -> hash(0, JOIN_METHOD.matcher(text).replaceAll("")));
    }

    private static long inTurn(List<Result> inputs) {
        long hash = 0;
        for (Result input : inputs) {
            hash = 31 * hash + input.hash;
        }
        return hash;
    }

    /** A loop can give each turn its day in a computed column, as in {@code datediff(2026-01-01, born)}, with no filter. */
    private static Result forItsDays(Result input, String text) {
        Set<Long> days = new HashSet<>();
        for (int at = text.indexOf("20"); at >= 0; at = text.indexOf("20", at + 1)) {
            boolean inWord = at > 0 && (text.charAt(at - 1) == '#' || Character.isDigit(text.charAt(at - 1)));
            Matcher day = inWord
                    ? null
                    : DAY_IN_CALL.matcher(text).useTransparentBounds(true).region(at, text.length());
            if (day != null && day.lookingAt()) {
                days.add(hash(0, day.group()));
            }
        }
        return days.isEmpty()
                ? input
                : input.with(
                        input.hash + days.stream().mapToLong(Long::longValue).sum(), input.work, input.costly);
    }

    /** An action that does not need a computed column leaves it out, so later operators are known without it. */
    private Result computed(Result input, boolean costly) {
        if (!costly) {
            return input;
        }
        String work = input.work.equals(CHEAP) || input.work.equals(Pass.READ) ? "transformation" : input.work;
        keep(input.with(hash(input.hash, input.position.node().text()), work, true));
        return input.with(input.hash, work, true);
    }

    /** Only its keys decide the rows of an aggregate. One without keys gives a single row, so its functions do. */
    private Result aggregated(Result input, String text) {
        String keys = before(text.substring(text.indexOf('=') + 1), ", functions=");
        if (keys.equals("[]")) {
            return new Result(input.position, hash(input.hash, text), CHEAP, false, !input.partial);
        }
        Result result = new Result(input.position, hash(input.hash, keys), "aggregate", input.costly, !input.partial);
        return result.partial ? result : keep(result);
    }

    /** Spark adds tests for null and Bloom filters to suit each plan, so they do not count. */
    private Result filtered(Result input, String text) {
        long terms = 0;
        String condition = text.substring(text.indexOf(' ') + 1);
        for (String term : condition.contains(" AND ") ? AND.split(condition, -1) : new String[] {condition}) {
            boolean added = term.contains("might_contain(") || (term.contains("isnotnull(") && !term.contains(" "));
            terms += added ? 0 : hash(0, term);
        }
        if (terms == 0) {
            return input;
        }
        boolean costly = isCostly(text);
        String work =
                input.work.equals(Pass.READ) || (costly && input.work.equals(CHEAP)) ? "filtered read" : input.work;
        return keep(input.with(31 * input.hash + terms, work, input.costly || costly));
    }

    private Result keep(Result result) {
        if (!result.work.equals(CHEAP)) {
            kept.add(result);
            counts.merge(result.hash, 1, Integer::sum);
        }
        return result;
    }

    /** A read is of other data once the run has written to its table, or to a database that the plan does not name. */
    private long hash(Scan scan) {
        FilesRead files = filesRead.computeIfAbsent(scan.firstAlike(), FilesRead::of);
        long start = scan.query().start();
        TreeSet<Long> writes = writeTimes.get(scan.name());
        Long written = writes == null ? null : writes.floor(start);
        Long unnamed = scan.format() instanceof PlainFiles ? null : unnamedWriteTimes.floor(start);
        // Where Spark cut the paths or the filters short, only the size of the files can tell two reads apart.
        long size = scan.counts()
                .bytes()
                .orElse(files.cutShort ? scan.node().identity().orElse(0) : 0);
        return mix(mix(mix(files.hash, size), written == null ? -1 : written), unnamed == null ? -1 : unnamed);
    }

    private static long mix(long hash, long next) {
        return Long.rotateLeft((hash ^ next) * 0x9E3779B97F4A7C15L, 29);
    }

    /** Leaves out parentheses and the ids of columns, as in {@code (amount#12L)}, which differ from plan to plan. */
    private static long hash(long seed, String text) {
        long hash = seed;
        boolean inId = false;
        for (int at = 0, length = text.length(); at < length; at++) {
            char next = text.charAt(at);
            inId = next == '#' || (inId && next >= '0' && next <= '9');
            if (!inId && next != '(' && next != ')') {
                hash = mix(hash, next);
            }
        }
        return hash;
    }

    private boolean isCostly(String text) {
        return text.indexOf('(') >= 0
                && costlyTexts.computeIfAbsent(
                        hash(0, text), unseen -> COSTLY_CALLS.stream().anyMatch(text::contains));
    }

    private static String before(String text, String end) {
        int at = text.indexOf(end);
        return at < 0 ? text : text.substring(0, at);
    }
}
