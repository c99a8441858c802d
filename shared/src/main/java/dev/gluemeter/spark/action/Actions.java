package dev.gluemeter.spark.action;

import dev.gluemeter.spark.ApiCall;
import dev.gluemeter.spark.Lazy;
import dev.gluemeter.spark.Query;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.data.DataRead;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.data.SchemaPass;
import dev.gluemeter.spark.data.Write;
import dev.gluemeter.spark.plan.StageShape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The actions of a run, found once. */
public final class Actions {
    /** A statement with no task that is over this soon, such as making a view, counts as the driver's own time. */
    private static final long BRIEF_MILLIS = 1000;

    private final List<Action> actions = new ArrayList<>();
    private final Map<Stage, Action> byStage = new HashMap<>();

    private final Map<Stage, Burst> preparationByStage = new HashMap<>();
    private final SparkApp app;
    private final Lazy<Map<Stage, DataRead>> origins = new Lazy<>(this::traceOrigins);

    private Actions(SparkApp app) {
        this.app = app;
        Datasets datasets = Datasets.of(app);
        Map<Long, Write> writes = new HashMap<>();
        datasets.writes().forEach(write -> writes.put(write.query().id(), write));
        Map<Stage, Stage> realReads = new HashMap<>();
        for (DataRead read : datasets.reads()) {
            if (read instanceof SchemaPass pass) {
                pass.stages()
                        .forEach(stage ->
                                realReads.put(stage, pass.realRead().stages().get(0)));
            }
        }
        List<Burst> preparing = new ArrayList<>();
        for (Burst burst : Burst.in(app)) {
            List<Write> own = new ArrayList<>(0);
            for (Query query : burst.queries()) {
                Optional.ofNullable(writes.get(query.id())).ifPresent(own::add);
            }
            if (own.isEmpty() && prepares(burst, datasets)) {
                preparing.add(burst);
            } else if (!burst.stages().isEmpty() || !own.isEmpty() || burst.end() - burst.start() >= BRIEF_MILLIS) {
                add(burst, own);
            }
        }
        attach(preparing, realReads);
        datasets.reads().stream().filter(read -> !(read instanceof SchemaPass)).forEach(this::credit);
    }

    /** A read belongs to the first action whose own work ran it. */
    private void credit(DataRead read) {
        for (Stage stage : read.stages()) {
            Action action = byStage.get(stage);
            if (action != null && action.main().start() <= stage.submitted()) {
                action.reads.add(read);
                return;
            }
        }
    }

    public static Actions of(SparkApp app) {
        return app.views().of(Actions.class, () -> new Actions(app));
    }

    /** In order of start. */
    public List<Action> all() {
        return Collections.unmodifiableList(actions);
    }

    /** The action that the stage ran for. */
    public Action of(Stage stage) {
        return Objects.requireNonNull(byStage.get(stage));
    }

    /** The burst that the stage ran in. */
    public Burst burstOf(Stage stage) {
        return preparationByStage.getOrDefault(stage, of(stage).main());
    }

    /** The reads that the action's rows first came from, also through a cache or an earlier action's shuffle. */
    Stream<DataRead> origins(Action action) {
        return action.main().stages().stream().map(origins.get()::get).filter(Objects::nonNull);
    }

    /** One read for each stage that has any: its own, or else that of a cache that it uses, or else of a parent. */
    private Map<Stage, DataRead> traceOrigins() {
        Map<Stage, DataRead> found = new HashMap<>();
        Map<Integer, DataRead> byCache = new HashMap<>();
        Datasets.of(app).reads().forEach(read -> read.stages().forEach(stage -> found.putIfAbsent(stage, read)));
        for (Stage stage : app.stages()) {
            List<Integer> caches = StageShape.caches(stage);
            DataRead read = found.get(stage);
            for (int at = 0; read == null && at < caches.size(); at++) {
                read = byCache.get(caches.get(at));
            }
            for (int at = 0; read == null && at < stage.parents().size(); at++) {
                read = found.get(stage.parents().get(at));
            }
            if (read != null) {
                found.put(stage, read);
                for (Integer cache : caches) {
                    byCache.putIfAbsent(cache, read);
                }
            }
        }
        return found;
    }

    private static boolean prepares(Burst burst, Datasets datasets) {
        // A writer's methods have a reader's names. Inferring a schema takes no shuffle, which tells most of them
        // apart.
        return (burst.call() == ApiCall.LOAD
                        && burst.stages().stream()
                                .allMatch(stage -> stage.parents().isEmpty()))
                || (burst.queries().isEmpty() && burst.jobs().stream().anyMatch(job -> job.listedPaths() > 0))
                || (datasets.areBookkeeping(burst.stages())
                        && burst.queries().stream()
                                .limit(1)
                                .noneMatch(query -> query.plans().get(0).name().startsWith("Execute ")));
    }

    private void add(Burst burst, List<Write> writes) {
        Action action = new Action(burst, writes);
        actions.add(action);
        burst.stages().forEach(stage -> byStage.put(stage, action));
    }

    /** A schema's pass goes with the read of the same files. Other preparation goes with the next action, if there is one. */
    private void attach(List<Burst> preparing, Map<Stage, Stage> realReads) {
        NavigableMap<Long, Action> byStart = new TreeMap<>();
        actions.stream()
                .filter(action ->
                        !preparing.isEmpty() && !action.main().stages().isEmpty())
                .forEach(action -> byStart.putIfAbsent(action.main().start(), action));
        for (Burst burst : preparing) {
            Optional<Action> served = burst.stages().stream()
                    .flatMap(stage -> Stream.ofNullable(realReads.get(stage)))
                    .flatMap(stage -> Stream.ofNullable(byStage.get(stage)))
                    .findFirst()
                    .or(() -> Optional.ofNullable(byStart.ceilingEntry(burst.start()))
                            .map(Map.Entry::getValue));
            served.ifPresentOrElse(
                    action -> {
                        action.preparation.add(burst);
                        for (Stage stage : burst.stages()) {
                            byStage.put(stage, action);
                            preparationByStage.put(stage, burst);
                        }
                    },
                    () -> add(burst, List.of()));
        }
        actions.sort(Comparator.comparingLong(action -> action.main().start()));
    }
}
