package dev.gluemeter.spark.plan;

import dev.gluemeter.spark.Lazy;
import dev.gluemeter.spark.PlanNode;
import dev.gluemeter.spark.Query;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the operators in a run's plans, which are walked once. One that a reused exchange or a cache repeats is found once. */
public final class Operators {
    private static final Set<String> RDD_TOPS = Set.of("DeserializeToObject", "Scan");

    private final List<PlanPosition> positions = new ArrayList<>();
    private final Map<String, List<PlanPosition>> byName = new HashMap<>();
    private final Map<Long, String> shuffleNames = new ConcurrentHashMap<>();
    private final Lazy<Map<Stage, List<Shuffle>>> shuffles = new Lazy<>(this::shufflesByReader);
    private final Lazy<List<Join>> joins =
            new Lazy<>(() -> distinct(Join::isNamed, Join::is).map(Join::new).toList());

    private Operators(SparkApp app) {
        for (Query query : app.queries()) {
            if (!onlyMakesRdd(query)) {
                query.plans().forEach(plan -> walk(query, plan, null));
            }
        }
    }

    /**
     * Spark 4 logs a plan for {@code df.rdd}, which runs later, inside another action's stages. Unless it filters a stored
     * table, it says nothing of which rows are used, and its read would pass for one that uses them all.
     */
    private static boolean onlyMakesRdd(Query query) {
        PlanNode top = query.plans().get(0);
        if (!query.jobs().isEmpty() || !RDD_TOPS.contains(top.name())) {
            return false;
        }
        List<PlanNode> nodes = top.nodes();
        return nodes.stream().noneMatch(PlanNode::isScan) || nodes.stream().noneMatch(PlanNode::isFilter);
    }

    public static Operators of(SparkApp app) {
        return app.views().of(Operators.class, () -> new Operators(app));
    }

    /** Every operator, in order of query and parents first, as often as a plan repeats it. */
    public List<PlanPosition> positions() {
        return Collections.unmodifiableList(positions);
    }

    /** Those of the {@link #positions} whose operators have such a name. */
    public List<PlanPosition> named(Predicate<String> wanted) {
        List<List<PlanPosition>> kinds =
                byName.keySet().stream().filter(wanted).map(byName::get).toList();
        return kinds.size() == 1
                ? Collections.unmodifiableList(kinds.get(0))
                : kinds.stream()
                        .flatMap(List::stream)
                        .sorted(Comparator.comparingInt(PlanPosition::order))
                        .toList();
    }

    public List<Join> joins() {
        return joins.get();
    }

    public List<PythonCall> pythonCalls() {
        return distinct(PythonCall.OPERATOR::equals, PythonCall::is)
                .map(PythonCall::new)
                .toList();
    }

    /** The shuffles that the stage reads. Empty for an RDD's stage, and before Spark 3. */
    public List<Shuffle> readBy(Stage stage) {
        return shuffles.get().getOrDefault(stage, List.of());
    }

    private Map<Stage, List<Shuffle>> shufflesByReader() {
        Map<Stage, List<Shuffle>> byReader = new HashMap<>();
        for (PlanPosition position : named(Shuffle.OPERATOR::equals)) {
            Shuffle shuffle = new Shuffle(position);
            for (Stage reader : shuffle.readers()) {
                byReader.computeIfAbsent(reader, key -> new ArrayList<>(1)).add(shuffle);
            }
        }
        return byReader;
    }

    /** What the stage does, such as {@code join on customer_id} or {@code groupByKey}. */
    public String operation(Stage stage) {
        return readBy(stage).stream()
                .findFirst()
                .map(shuffle -> shuffleNames.computeIfAbsent(shuffle.wording(), unseen -> shuffle.name()))
                .orElseGet(() -> StageShape.firstOperation(stage));
    }

    /** Whether the shuffle's rows go to more than one operator. */
    public boolean reused(Shuffle shuffle) {
        return shuffle.readers().stream()
                        .flatMap(stage -> readBy(stage).stream())
                        .filter(other ->
                                other.node().identity().equals(shuffle.node().identity()))
                        .distinct()
                        .count()
                > 1;
    }

    private void walk(Query query, PlanNode node, @Nullable PlanPosition parent) {
        PlanPosition position = new PlanPosition(query, node, parent, positions.size());
        positions.add(position);
        byName.computeIfAbsent(node.name(), name -> new ArrayList<>()).add(position);
        for (PlanNode child : node.children()) {
            walk(query, child, position);
        }
    }

    private Stream<PlanPosition> distinct(Predicate<String> name, Predicate<PlanNode> wanted) {
        Set<Long> seen = new HashSet<>();
        return named(name).stream()
                .filter(position -> wanted.test(position.node()))
                .filter(position -> position.node().identity().stream().allMatch(seen::add));
    }
}
