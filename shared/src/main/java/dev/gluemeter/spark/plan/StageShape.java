package dev.gluemeter.spark.plan;

import dev.gluemeter.spark.Rdd;
import dev.gluemeter.spark.Stage;
import java.util.Comparator;
import java.util.List;

/** What the RDDs of a stage say about it, whether or not a plan describes it too. */
public final class StageShape {
    private StageShape() {}

    /** The repartition of an RDD or a DynamicFrame is a shuffle, and then a coalesce that narrows nothing. */
    public static boolean repartitionsRdd(Stage stage) {
        return has(stage, "ShuffledRDD") && stage.coalescedFrom() == stage.plannedTasks();
    }

    /** Whether one of its RDDs is of this class. */
    public static boolean has(Stage stage, String rddClass) {
        return stage.hasRdd(rdd -> rdd.name().equals(rddClass));
    }

    /** Whether it passes an RDD's records through a Python function. */
    public static boolean runsPythonRdd(Stage stage) {
        return has(stage, "PythonRDD");
    }

    /** Whether it runs any Python: an RDD's function, or a UDF of any kind. */
    public static boolean runsPython(Stage stage) {
        return runsPythonRdd(stage)
                || stage.hasRdd(rdd -> rdd.scope().endsWith("Python")
                        || rdd.scope().endsWith("InPandas")
                        || rdd.scope().endsWith("InArrow"));
    }

    /** The id of the RDD that it starts from; -1 if the log lists none. */
    public static int firstRdd(Stage stage) {
        int first = stage.rdds().isEmpty() ? -1 : Integer.MAX_VALUE;
        for (Rdd rdd : stage.rdds()) {
            first = Math.min(first, rdd.id());
        }
        return first;
    }

    /** The ids of the cached RDDs that it fills or reads. */
    public static List<Integer> caches(Stage stage) {
        return stage.usesCache()
                ? stage.rdds().stream().filter(Rdd::cached).map(Rdd::id).toList()
                : List.of();
    }

    /** An RDD's scope is the method that made it, such as {@code groupByKey}. A plan's operators are capitalised. */
    static String firstOperation(Stage stage) {
        return stage.rdds().stream()
                .sorted(Comparator.comparingInt(Rdd::id))
                .map(Rdd::scope)
                .filter(scope -> scope.matches("[a-z]\\w{1,40}"))
                .findFirst()
                .orElse(stage.parents().isEmpty() ? "input stage" : "shuffle");
    }
}
