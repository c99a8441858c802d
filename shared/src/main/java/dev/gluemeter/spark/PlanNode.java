package dev.gluemeter.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One operator of a physical plan, with what was measured of it. Its text and metadata hold the user's literals, so
 * they must be parsed and masked before they reach a finding.
 */
public final class PlanNode {
    public static final String ARGUMENTS = "Arguments";
    public static final String OUTPUT_ROWS = "number of output rows";

    private static final String ROWS_SHUFFLED = "shuffle records written";
    private static final PlanNode[] NO_CHILDREN = {};

    private final String name;
    private final String text;
    private final Map<String, String> metadata;
    private final PlanNode[] children;
    private final MetricSet metrics;
    private final long firstMetricId;
    private @Nullable List<Stage> stages;
    private @Nullable Long unionRows;

    public PlanNode(
            String name,
            String text,
            Map<String, String> metadata,
            List<PlanNode> children,
            MetricSet metrics,
            long firstMetricId) {
        this.name = name;
        this.text = text;
        this.metadata = metadata;
        this.children = children.isEmpty() ? NO_CHILDREN : children.toArray(new PlanNode[children.size()]);
        this.metrics = metrics;
        this.firstMetricId = firstMetricId;
    }

    /** The operator's name, such as {@code Filter} or {@code Scan parquet}, without trailing space. */
    public String name() {
        return name;
    }

    /** Whether it reads stored data, and not an RDD, a cache or rows that the query itself gives. */
    public boolean isScan() {
        return name.startsWith("BatchScan")
                || name.equals("HiveTableScan")
                || (name.startsWith("Scan ")
                        && !name.startsWith("Scan ExistingRDD")
                        && !name.startsWith("Scan OneRowRelation")
                        && !name.startsWith("Scan In-memory"));
    }

    public boolean isFilter() {
        return name.equals("Filter");
    }

    /** Spark's one-line description. */
    public String text() {
        return text;
    }

    /** What a command that writes was given, such as its target. For any other operator it is the {@link #text}. */
    public String arguments() {
        return metadata.getOrDefault(ARGUMENTS, text);
    }

    public Map<String, String> metadata() {
        return metadata;
    }

    /** The operator's inputs, followed by its subqueries. */
    public List<PlanNode> children() {
        return Arrays.asList(children);
    }

    public List<String> metricNames() {
        return metrics.names;
    }

    public boolean hasMetric(String metric) {
        return metrics.names.contains(metric);
    }

    /** A metric's total. It is empty where nothing was reported: Spark leaves out a metric that stayed at zero. */
    public OptionalLong metric(String metric) {
        int at = metrics.names.indexOf(metric);
        return at < 0 ? OptionalLong.empty() : metrics.accumulators.total(firstMetricId + metrics.distances[at]);
    }

    /** What each stage added to a metric. An operator can run in several stages, as when a sort samples its input first
     * or a stage is retried. */
    public Map<Stage, Long> metricByStage(String metric) {
        int at = metrics.names.indexOf(metric);
        Map<Stage, Long> added = new LinkedHashMap<>();
        if (at >= 0) {
            metrics.accumulators.byStage(
                    firstMetricId + metrics.distances[at], (stage, more) -> added.merge(stage, more, Long::sum));
        }
        return added;
    }

    /** What one stage added to a metric; empty if it reported none. */
    public OptionalLong metricIn(Stage stage, String metric) {
        int at = metrics.names.indexOf(metric);
        return at < 0
                ? OptionalLong.empty()
                : metrics.accumulators.addedBy(stage, firstMetricId + metrics.distances[at]);
    }

    public long rows() {
        return metric(OUTPUT_ROWS).orElse(0);
    }

    /** What one run of the operator hands on, though not every operator keeps a count; 0 where the plan does not tell. */
    public long rowsHandedOn() {
        PlanNode node = this;
        while (node.children.length > 0 && !node.hasMetric(OUTPUT_ROWS)) {
            if (node.hasMetric(ROWS_SHUFFLED)) {
                return node.metric(ROWS_SHUFFLED).orElse(0);
            }
            if (node.name.equals("Union")) {
                return node.unionRows();
            }
            if (node.name.contains("Limit") || node.name.startsWith("TakeOrdered")) {
                return 0;
            }
            node = node.children[0];
        }
        // A global sort samples its input first, which runs the operator twice.
        Collection<Long> byStage = node.metricByStage(OUTPUT_ROWS).values();
        return byStage.isEmpty() ? node.rows() : Collections.max(byStage);
    }

    /** Kept, since each scan beneath the union may ask. */
    private long unionRows() {
        Long known = unionRows;
        if (known == null) {
            known = Arrays.stream(children).mapToLong(PlanNode::rowsHandedOn).sum();
            unionRows = known;
        }
        return known;
    }

    /** The stages whose tasks reported any of this operator's metrics. */
    public List<Stage> stages() {
        List<Stage> known = stages;
        if (known == null) {
            List<Stage> found = new ArrayList<>();
            for (long distance : metrics.distances) {
                metrics.accumulators.addStages(firstMetricId + distance, found);
            }
            known = List.copyOf(found.size() < 2 ? found : new LinkedHashSet<>(found));
            stages = known;
        }
        return known;
    }

    /** A number that is the same wherever a reused exchange or a cache repeats this operator in a plan. It is empty for an
     * operator with no metrics. */
    public OptionalLong identity() {
        return metrics.names.isEmpty() ? OptionalLong.empty() : OptionalLong.of(firstMetricId);
    }

    /** This operator and all below it, parents first. */
    public List<PlanNode> nodes() {
        List<PlanNode> nodes = new ArrayList<>();
        addTo(nodes);
        return nodes;
    }

    private void addTo(List<PlanNode> nodes) {
        nodes.add(this);
        for (PlanNode child : children) {
            child.addTo(nodes);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
