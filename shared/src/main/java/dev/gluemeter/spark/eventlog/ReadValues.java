package dev.gluemeter.spark.eventlog;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What a reader took from one JSON value, and from where. A {@link Stencil} is made from this, so the reader must take
 * every value through it. Digits that it does not take may be any others.
 */
final class ReadValues {
    /** Stands for a figure's index where the value is a name that nothing reads, and so may be any other name. */
    static final int ANY_NAME = -1;

    /** Stands for a figure's index where the value must stay as it is. */
    static final int FIXED = -2;

    /** Where a value stands in the buffer, without its quotes, and the index of the figure that it was added to. */
    record ValuePlace(int figure, int start, int end, boolean quoted) {}

    private final List<ValuePlace> places = new ArrayList<>();
    private long[] figures;

    /** @param count how many figures there are at least */
    ReadValues(int count) {
        figures = new long[count];
    }

    /** Adds the number here to the figure with this index. */
    void add(int figure, JsonCursor in) throws IOException {
        figures = figure < figures.length ? figures : Arrays.copyOf(figures, 2 * figure + 1);
        figures[figure] += in.number();
        note(figure, in, 0);
    }

    /** Adds each number of the array here to a figure of its own, from this index on. Tells how many there are. */
    int addEach(int firstFigure, JsonCursor in) throws IOException {
        int count = 0;
        for (boolean more = in.firstItem(); more; more = in.nextItem()) {
            add(firstFigure + count++, in);
        }
        return count;
    }

    Fields fields(JsonCursor in) throws IOException {
        int start = in.offset();
        Fields fields = in.fields();
        places.add(new ValuePlace(FIXED, start, in.skip(), false));
        return fields;
    }

    String text(JsonCursor in) throws IOException {
        return textAfter(0, in);
    }

    /** Gives the whole text here, of which so many leading bytes mean nothing to the reader. */
    String textAfter(int unread, JsonCursor in) throws IOException {
        note(FIXED, in, unread);
        return in.text();
    }

    boolean flag(JsonCursor in) throws IOException {
        note(FIXED, in, 0);
        return in.flag();
    }

    void passName(JsonCursor in) throws IOException {
        note(ANY_NAME, in, 0);
    }

    private void note(int figure, JsonCursor in, int unread) throws IOException {
        Line value = in.scalar();
        int quote = value.bytes()[value.start()] == '"' ? 1 : 0;
        places.add(new ValuePlace(figure, value.start() + quote + unread, value.end() - quote, quote == 1));
    }

    void require(int figure) throws IOException {
        if (!has(figure)) {
            throw new IOException("No figure " + figure);
        }
    }

    boolean has(int figure) {
        return places.stream().anyMatch(place -> place.figure == figure);
    }

    long[] figures() {
        return figures;
    }

    /** In the order in which they stand. */
    List<ValuePlace> places() {
        return places;
    }
}
