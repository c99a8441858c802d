package dev.gluemeter.spark.eventlog;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The bytes of a buffer from {@code start} up to {@code end}. */
@SuppressWarnings("ArrayRecordComponent") // A view of a buffer, never compared.
record Line(byte[] bytes, int start, int end) {
    /** Reads one kind of line. */
    @FunctionalInterface
    interface Reader<T> {
        T read(JsonCursor in) throws IOException;
    }

    private static final byte[] OPENING = ascii("{\"Event\":\"");
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long ONES = 0x0101010101010101L;
    private static final int STRIDE = 4 * Long.BYTES;

    Line(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }

    /** The event's name without its package. Empty for a blank line. */
    String event() throws IOException {
        int from = start + OPENING.length;
        int quote = has(OPENING, start) ? find('"', from) : -1;
        String name = quote >= 0 ? new String(bytes, from, quote - from, StandardCharsets.ISO_8859_1) : parseEvent();
        return name.startsWith("SparkListener") ? name : name.substring(name.lastIndexOf('.') + 1);
    }

    private String parseEvent() throws IOException {
        try (JsonCursor in = open()) {
            for (String key = in.firstKey(); key != null; key = in.nextKey()) {
                if (key.equals("Event")) {
                    return in.text();
                }
            }
            if (in.blank()) {
                return "";
            }
            throw new IOException("No event");
        }
    }

    JsonCursor open() throws IOException {
        return new JsonCursor(this);
    }

    /** Runs the reader over the line, and fails unless the line is one whole JSON value. */
    <T> T read(Reader<T> reader) throws IOException {
        try (JsonCursor in = open()) {
            T value = reader.read(in);
            in.finish();
            return value;
        }
    }

    /** A copy of the line without the bytes from {@code from} up to {@code to}. */
    Line without(int from, int to) {
        byte[] kept = Arrays.copyOfRange(bytes, start, end - (to - from));
        System.arraycopy(bytes, to, kept, from - start, end - to);
        return new Line(kept);
    }

    byte[] copy() {
        return Arrays.copyOfRange(bytes, start, end);
    }

    /** The offset of the next such ASCII character, or -1. */
    int find(char wanted, int from) {
        for (int at = skip(from, 0, wanted, wanted); at < end; at++) {
            if (bytes[at] == wanted) {
                return at;
            }
        }
        return -1;
    }

    /** The offset of the next closing bracket. It is -1 if an opening bracket or the line's end comes first. */
    int closingBracket(int from) {
        for (int at = from; at < end; ) {
            at = skip(at, '[' ^ ']', ']', '\n');
            for (int stop = Math.min(end, at + STRIDE); at < stop; at++) {
                if (bytes[at] == ']' || bytes[at] == '[' || bytes[at] == '\n') {
                    return bytes[at] == ']' ? at : -1;
                }
            }
        }
        return -1;
    }

    /** Skips 32 bytes at a time, up to the first stride that may hold one of two characters. Bytes are compared without
     * their {@code ignoredBits}, which lets one comparison find both brackets. Most of a log passes through here. */
    private int skip(int from, int ignoredBits, char one, char other) {
        long ignored = ignoredBits * ONES;
        long ones = one * ONES | ignored;
        long others = other * ONES | ignored;
        int at = from;
        for (; at < end - STRIDE; at += STRIDE) {
            long found = holds(word(at) | ignored, ones, others)
                    | holds(word(at + 8) | ignored, ones, others)
                    | holds(word(at + 16) | ignored, ones, others)
                    | holds(word(at + 24) | ignored, ones, others);
            if ((found & ONES << 7) != 0) {
                break;
            }
        }
        return at;
    }

    private long word(int at) {
        return (long) WORDS.get(bytes, at);
    }

    /** Tests eight bytes at once. If one equals either wanted character, some byte of the result has its high bit set. */
    private static long holds(long word, long ones, long others) {
        return (((word ^ ones) - ONES) | ((word ^ others) - ONES)) & ~word;
    }

    /** The offset of the next occurrence of these bytes, or -1. */
    int find(byte[] wanted, int from) {
        int at = find((char) wanted[0], from);
        while (at >= 0 && !has(wanted, at)) {
            at = find((char) wanted[0], at + 1);
        }
        return at;
    }

    boolean has(byte[] expected, int at) {
        return at + expected.length <= end
                && Arrays.equals(bytes, at, at + expected.length, expected, 0, expected.length);
    }

    /** Whether the line ends in a closing brace, white space aside. */
    boolean closes() {
        int last = end - 1;
        while (last > start && Character.isWhitespace(bytes[last])) {
            last--;
        }
        return bytes[last] == '}';
    }
}
