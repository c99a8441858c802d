package dev.gluemeter.spark.eventlog;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Parses a log on every core, and hands on the results one at a time, in the log's order. Each thread reads, parses
 * and hands on for itself, so that bytes stay in its core's cache and no thread waits to be woken.
 */
final class ParallelChunkParser {
    private static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());
    /** How much parsed log may wait for an earlier chunk before the threads stop to hand results on. */
    private static final int BACKLOG_BYTES = 16 << 20;

    private record WaitingChunk(Chunk.Parsed parsed, int bytes) {}

    private final Map<Long, WaitingChunk> waiting = new ConcurrentHashMap<>();
    private final AtomicLong backlog = new AtomicLong();
    private final ReentrantLock handing = new ReentrantLock();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final AppBuilder app;
    private long due;

    private ParallelChunkParser(AppBuilder app) {
        this.app = app;
    }

    /** Parses every chunk, adds the results to the application in order, and closes the chunks. */
    static void run(Chunks chunks, Supplier<EventParser> parsers, AppBuilder app) {
        ParallelChunkParser parser = new ParallelChunkParser(app);
        try (chunks) {
            IntStream.range(0, THREADS).parallel().forEach(thread -> parser.work(chunks, parsers.get()));
        }
        if (parser.failure.get() instanceof Error error) {
            throw error;
        }
        if (parser.failure.get() instanceof RuntimeException exception) {
            throw exception;
        }
        parser.handOn();
    }

    private void work(Chunks chunks, EventParser parser) {
        try {
            Runnable plans = app.planWorker();
            byte[] buffer = new byte[Chunks.BYTES];
            for (Chunk chunk; failure.get() == null && (chunk = chunks.next(buffer)) != null; ) {
                buffer = chunk.bytes(); // One that grew for a long line is kept, as more such lines will come.
                waiting.put(chunk.number(), new WaitingChunk(chunk.parse(parser), chunk.length()));
                if (backlog.addAndGet(chunk.length()) > BACKLOG_BYTES || !handing.isLocked()) {
                    handOn();
                }
                plans.run();
            }
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        }
    }

    private void handOn() {
        handing.lock();
        try {
            for (WaitingChunk next; (next = waiting.remove(due)) != null; due++) {
                app.add(next.parsed);
                backlog.addAndGet(-next.bytes);
            }
        } finally {
            handing.unlock();
        }
    }
}
