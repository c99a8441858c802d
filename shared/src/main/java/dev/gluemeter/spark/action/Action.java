package dev.gluemeter.spark.action;

import dev.gluemeter.spark.CallSite;
import dev.gluemeter.spark.Query;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.data.DataRead;
import dev.gluemeter.spark.data.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the script asked Spark for: a SQL statement, a DataFrame's action or write, or an RDD's action. Two are
 * equal only if they are the same object.
 */
public final class Action {
    private final Burst main;
    final List<Burst> preparation = new ArrayList<>(0);
    final List<DataRead> reads = new ArrayList<>(1);
    private final List<Write> writes;

    // These are kept, since one statement can have thousands of writes and of passes.
    final boolean changesRows;
    final boolean savesThroughConnector;

    /** Kept for {@link ActionName}, since steps and findings both ask. */
    volatile @Nullable String name;

    Action(Burst main, List<Write> writes) {
        this.main = main;
        this.writes = List.copyOf(writes);
        changesRows = writes.stream().anyMatch(Write::rowLevel);
        savesThroughConnector =
                writes.stream().anyMatch(write -> write.node().name().contains("SaveIntoDataSource"));
    }

    /** The work itself. */
    public Burst main() {
        return main;
    }

    /** What Spark did for it beforehand: listing its files, inferring their schema, or reading a table's own log. */
    public List<Burst> preparation() {
        return Collections.unmodifiableList(preparation);
    }

    /** The preparation, and then the work. */
    public List<Burst> bursts() {
        return preparation.isEmpty()
                ? List.of(main)
                : Stream.concat(preparation.stream(), Stream.of(main)).toList();
    }

    /** When its preparation began, or else its work. */
    public long start() {
        return (preparation.isEmpty() ? main : preparation.get(0)).start();
    }

    /** Those of its preparation, and then those of its work. */
    public List<Stage> stages() {
        return preparation.isEmpty()
                ? main.stages()
                : bursts().stream().flatMap(burst -> burst.stages().stream()).toList();
    }

    /** Of the user's data, by its own tasks. A pass that infers a schema is not among them. */
    public List<DataRead> reads() {
        return Collections.unmodifiableList(reads);
    }

    /** The outermost first. A write that no plan describes is not among them. */
    public List<Write> writes() {
        return writes;
    }

    /** The first of those whose target the log names. */
    public Optional<Write> namedWrite() {
        for (Write write : writes) {
            if (write.name().isPresent()) {
                return Optional.of(write);
            }
        }
        return Optional.empty();
    }

    /** Where the script called it, if the log says. */
    public Optional<CallSite> callSite() {
        for (Query query : main.queries()) {
            if (query.callSite() != null) {
                return Optional.of(query.callSite());
            }
        }
        for (Stage stage : main.stages()) {
            if (stage.callSite().isPresent()) {
                return stage.callSite();
            }
        }
        return Optional.empty();
    }
}
