package dev.gluemeter.spark.eventlog;

import dev.gluemeter.text.Figures;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Collects the ways in which a log lost events. */
final class Damage {
    private final Set<String> notes = new LinkedHashSet<>();
    private long corruptLines;

    synchronized void note(String sentence) {
        notes.add(sentence);
    }

    synchronized void corruptLines(int count) {
        corruptLines += count;
    }

    List<String> sentences() {
        return Stream.concat(
                        notes.stream(),
                        corruptLines == 0
                                ? Stream.empty()
                                : Stream.of(Figures.count(corruptLines, "corrupt line") + " could not be read."))
                .toList();
    }
}
