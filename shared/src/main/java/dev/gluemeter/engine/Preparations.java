package dev.gluemeter.engine;

import dev.gluemeter.engine.rule.Rule;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;

/**
 * Slow work that depends on no finding, which a second thread does while the rules run. Each piece only fills a cache. A fault
 * in one needs no report here, since the rules' thread meets it again when it asks for the same thing.
 */
final class Preparations implements AutoCloseable {
    private final Queue<FutureTask<?>> waiting = new ConcurrentLinkedQueue<>();
    private final Map<Rule, FutureTask<?>> byRule = new HashMap<>();
    private CompletableFuture<?> worker = CompletableFuture.allOf();

    void add(Runnable work) {
        waiting.add(new FutureTask<>(work, true));
    }

    void add(Rule rule, Runnable work) {
        FutureTask<?> task = new FutureTask<>(work, true);
        waiting.add(task);
        byRule.put(rule, task);
    }

    /** Nothing else waits for a thread of its own to be free, as work in a shared pool would, so it cannot be part of a deadlock. */
    void start() {
        worker = CompletableFuture.runAsync(
                () -> workUntil(() -> false), task -> new Thread(task, "preparations").start());
    }

    /** Does the rule's preparation. If the other thread is at it, this one does later pieces and does not sit idle. */
    void before(Rule rule) {
        FutureTask<?> own = byRule.get(rule);
        if (own != null) {
            own.run();
            workUntil(own::isDone);
        }
    }

    private void workUntil(BooleanSupplier done) {
        for (FutureTask<?> next; !done.getAsBoolean() && (next = waiting.poll()) != null; ) {
            next.run();
        }
    }

    @Override
    public void close() {
        waiting.clear();
        worker.join();
    }
}
