package dev.gluemeter.spark.eventlog;

import java.io.IOException;

/**
 * A bulky value that one kind of line holds and that its reader does not need. As a shortcut, the value is cut out
 * before Jackson sees the line. Damage inside the value never counts, with the shortcut or without.
 *
 * <p>The value is found by the bytes that open it and that follow it. No other value of the event ends in the same two
 * brackets, so nothing else is cut out, whatever the order of the keys. If those bytes also stand inside the value, what
 * is left is not JSON, and the whole line is parsed instead. So is a line with other spacing.
 */
final class Omission {
    /** A job's start describes its stages, and so do the stages' own events. */
    static final Omission STAGES_OF_JOB = new Omission("\"Stage Infos\":[", "}],\"Stage IDs\":[");

    /** A query's start holds its first plan, which is parsed apart, and only if no later plan replaces it. */
    static final Omission PLAN_OF_QUERY = new Omission("\"sparkPlanInfo\":{", "]},\"time\":");

    /** Reads a line, and fails unless it is one whole JSON value. */
    @FunctionalInterface
    interface WholeReader<T> {
        T read(Line line) throws IOException;
    }

    private final byte[] opening;
    private final byte[] closing;

    private Omission(String opening, String closing) {
        this.opening = Line.ascii(opening);
        this.closing = Line.ascii(closing);
    }

    <T> T read(Line line, WholeReader<T> reader, Shortcuts shortcuts) throws IOException {
        try {
            return reader.read(shortcuts == Shortcuts.ON ? withoutValue(line) : line);
        } catch (IOException e) {
            return reader.read(shortcuts == Shortcuts.ON ? line : withoutValue(line));
        }
    }

    private Line withoutValue(Line line) {
        int open = line.find(opening, line.start());
        int close = open < 0 ? -1 : line.find(closing, open + opening.length);
        return close < 0 ? line : line.without(open + opening.length, close + 1);
    }
}
