package dev.gluemeter.lab.bench;

import dev.gluemeter.text.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** One command's wall time, CPU time and peak resident memory, by GNU time, and the size of what it prints. */
record Timing(double seconds, double cpuSeconds, long peakMib, long outputBytes) {
    static Timing of(int runs, Object... command) throws IOException, InterruptedException {
        return of(runs, Map.of(), command);
    }

    static Timing of(int runs, Map<String, String> environment, Object... command)
            throws IOException, InterruptedException {
        return inTurns(runs, environment, List.of(List.of(command))).get(0);
    }

    /** The commands take turns, so that a machine whose speed drifts is fair to each. A first round fills the file cache. */
    static List<Timing> inTurns(int runs, Map<String, String> environment, List<List<Object>> commands)
            throws IOException, InterruptedException {
        Map<List<Object>, List<Timing>> timings = new LinkedHashMap<>();
        for (int round = 0; round <= runs; round++) {
            for (List<Object> command : commands) {
                timings.computeIfAbsent(command, key -> new ArrayList<>()).add(once(environment, command));
            }
        }
        return timings.values().stream()
                .map(all -> median(all.subList(1, all.size())))
                .toList();
    }

    /** The run with the median wall time, with the highest peak of all. */
    private static Timing median(List<Timing> runs) {
        Timing median = runs.stream()
                .sorted(Comparator.comparingDouble(Timing::seconds))
                .toList()
                .get(runs.size() / 2);
        return new Timing(
                median.seconds,
                median.cpuSeconds,
                runs.stream().mapToLong(Timing::peakMib).max().orElseThrow(),
                median.outputBytes);
    }

    private static Timing once(Map<String, String> environment, List<Object> command)
            throws IOException, InterruptedException {
        Path figures = Files.createTempFile("timing", ".txt");
        Path output = Files.createTempFile("output", ".txt");
        ProcessBuilder process = new ProcessBuilder(
                        Stream.concat(Stream.of("time", "-f", "%U %S %M", "-o", figures), command.stream())
                                .map(Object::toString)
                                .toList())
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        process.environment().putAll(environment);
        long start = System.nanoTime();
        int exit = process.start().waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        String[] cells = Files.readString(figures).strip().split(" ", -1);
        long written = Files.size(output);
        Files.delete(figures);
        Files.delete(output);
        if (exit != 0) {
            throw new IllegalStateException("Exit " + exit + " from " + command);
        }
        return new Timing(
                seconds,
                Double.parseDouble(cells[0]) + Double.parseDouble(cells[1]),
                Long.parseLong(cells[2]) / 1024,
                written);
    }

    /** Starts a Markdown table. */
    static void header(String title) {
        System.out.println(
                "\n| " + title + " | Input | Wall | CPU | Peak memory | Output |\n|---|--:|--:|--:|--:|--:|");
    }

    void print(String what, String input) {
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.2f s | %.2f s | %,d MiB | %s |%n",
                what,
                input,
                seconds,
                cpuSeconds,
                peakMib,
                outputBytes == 0 ? "" : Figures.bytes(outputBytes));
    }
}
