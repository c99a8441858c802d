package dev.gluemeter.spark.eventlog;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.gluemeter.text.Figures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Walks one line's JSON. A value that the caller does not read is passed over. */
final class JsonCursor implements AutoCloseable {
    private static final long LATEST_TIME = 10_000_000_000_000L;
    private static final JsonFactory JSON = new SeekingParser.SeekingFactory(new JsonFactoryBuilder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.NESTING)
                    .maxStringLength(Limits.LINE_BYTES)
                    .build()));

    private final Line line;
    private final JsonParser parser;
    private final boolean blank;

    JsonCursor(Line line) throws IOException {
        this.line = line;
        parser = JSON.createParser(line.bytes(), line.start(), line.end() - line.start());
        blank = parser.nextToken() == null;
    }

    /** Refuses the log if Jackson failed on nesting past the limit, which would otherwise count as a corrupt line. */
    static void refuseIfPastLimit(IOException e) {
        if (e instanceof StreamConstraintsException
                && String.valueOf(e.getMessage()).contains("nesting")) {
            throw Limits.exceeded("JSON nested more than " + Figures.count(Limits.NESTING) + " deep");
        }
    }

    boolean blank() {
        return blank;
    }

    /** Steps to the first value of the object here, and gives its key. Null for an empty object or other value. */
    @Nullable
    String firstKey() throws IOException {
        return parser.isExpectedStartObjectToken() ? key() : null;
    }

    @Nullable
    String nextKey() throws IOException {
        parser.skipChildren();
        return key();
    }

    private @Nullable String key() throws IOException {
        String key = parser.nextFieldName();
        if (key != null) {
            parser.nextToken();
        }
        return key;
    }

    /** Steps to the first value of the array here, if there is one. */
    boolean firstItem() throws IOException {
        return parser.isExpectedStartArrayToken() && parser.nextToken() != JsonToken.END_ARRAY;
    }

    boolean nextItem() throws IOException {
        parser.skipChildren();
        return parser.nextToken() != JsonToken.END_ARRAY;
    }

    /** The offset of the current value in the line's buffer. */
    int offset() {
        return line.start() + (int) parser.currentTokenLocation().getByteOffset();
    }

    /** The bytes of the plain value here, with its quotes. Of an object or an array, it is the opening bracket. */
    Line scalar() throws IOException {
        parser.finishToken();
        return new Line(
                line.bytes(),
                offset(),
                line.start() + (int) parser.currentLocation().getByteOffset());
    }

    /** The line from the opening bracket here on. Null at any other value, and where {@link #closeBefore} would not work. */
    @Nullable
    Line fromBracket() {
        return parser instanceof SeekingParser seeking
                        && (seeking.isExpectedStartObjectToken() || seeking.isExpectedStartArrayToken())
                ? new Line(line.bytes(), seeking.position() - 1, line.end())
                : null;
    }

    /** Passes over the object or array that {@link #fromBracket} gave, which is known to end just before this offset. */
    void closeBefore(int end) throws IOException {
        ((SeekingParser) parser).seek(end - 1);
        parser.nextToken();
    }

    /** Passes over the array or object here, and gives the offset of its closing bracket. */
    int skip() throws IOException {
        parser.skipChildren();
        return offset();
    }

    /** The current value as text. It is empty for null, an object or an array. */
    String text() throws IOException {
        return parser.getValueAsString("");
    }

    /** The current value as a number, even if it is quoted, as SQL metrics are. Anything else is 0. */
    long number() throws IOException {
        return parser.getValueAsLong();
    }

    int integer() throws IOException {
        return parser.getValueAsInt();
    }

    boolean flag() throws IOException {
        return parser.getValueAsBoolean();
    }

    long time() throws IOException {
        return time(number());
    }

    static long time(long millis) throws IOException {
        if (millis < 0 || millis > LATEST_TIME) {
            throw new IOException("No time: " + millis);
        }
        return millis;
    }

    List<Integer> integers() throws IOException {
        List<Integer> values = new ArrayList<>();
        for (boolean more = firstItem(); more; more = nextItem()) {
            values.add(integer());
        }
        return values;
    }

    /** The plain values of the object here whose keys are wanted. */
    Map<String, String> strings(Predicate<String> wanted) throws IOException {
        return strings(wanted, text -> text);
    }

    Map<String, String> strings(Predicate<String> wanted, UnaryOperator<String> kept) throws IOException {
        Map<String, String> values = new HashMap<>();
        for (String key = firstKey(); key != null; key = nextKey()) {
            if (wanted.test(key)) {
                values.put(key, kept.apply(text()));
            }
        }
        return values.isEmpty() ? Map.of() : Map.copyOf(values);
    }

    /** The plain values of the object here and of the objects in it, each under its own key. Arrays are left out. */
    Fields fields() throws IOException {
        Map<String, String> values = new HashMap<>();
        addFields(values);
        return new Fields(values);
    }

    private void addFields(Map<String, String> values) throws IOException {
        for (String key = firstKey(); key != null; key = nextKey()) {
            if (parser.isExpectedStartObjectToken()) {
                addFields(values);
            } else {
                values.put(key, text());
            }
        }
    }

    /** Fails if the line goes on after its object, as where two lines ran into one. */
    void finish() throws IOException {
        if (parser.nextToken() != null) {
            throw new IOException("More than one value");
        }
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
