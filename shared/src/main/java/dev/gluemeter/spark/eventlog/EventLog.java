package dev.gluemeter.spark.eventlog;

import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.text.BadInputException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/**
 * Reads a Spark event log into a {@link SparkApp}. A log that cannot be used at all throws {@link BadInputException},
 * and lesser damage is reported in the result. A failure to fetch the bytes throws {@link UncheckedIOException}, and is
 * worth another try.
 */
public final class EventLog {
    private EventLog() {}

    /** Reads a file, a zip, a rolling log's folder, or a folder that holds only a rolling log's folder. */
    public static SparkApp read(Path path) {
        try {
            return read(LocalLog.parts(path));
        } catch (UncheckedIOException e) {
            String cause = e.getCause() instanceof AccessDeniedException
                    ? "permission denied"
                    : String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
            throw new BadInputException("Cannot read " + path + ": " + cause, e);
        }
    }

    public static SparkApp read(List<? extends LogPart> parts) {
        return read(parts, () -> false);
    }

    /**
     * Reads one file, or the files of one rolling log in any order.
     *
     * @param outOfTime once true, reading stops and the result is marked partial
     */
    public static SparkApp read(List<? extends LogPart> parts, BooleanSupplier outOfTime) {
        return read(parts, outOfTime, Shortcuts.ON);
    }

    static SparkApp read(List<? extends LogPart> parts, BooleanSupplier outOfTime, Shortcuts shortcuts) {
        try {
            return readText(parts, List.of(), outOfTime, shortcuts);
        } catch (ZippedLog.ZipFound zip) {
            if (parts.size() > 1) {
                throw zip;
            }
            return ZippedLog.read(parts.get(0), (files, choices) -> readText(files, choices, outOfTime, shortcuts));
        }
    }

    private static SparkApp readText(
            List<? extends LogPart> parts, List<String> assumptions, BooleanSupplier outOfTime, Shortcuts shortcuts) {
        Damage damage = new Damage();
        List<LogPart> ordered = RollingLog.inOrder(parts, damage);
        Interner names = new Interner();
        AppBuilder app = new AppBuilder(ordered.get(0).name(), names, damage, shortcuts);
        Chunks whole = new Chunks(ordered, damage, outOfTime);
        ParallelChunkParser.run(whole, () -> new EventParser(names, shortcuts), app);

        return app.build(whole.ending(), assumptions);
    }
}
