package dev.gluemeter.lab.bench;

import com.github.luben.zstd.ZstdOutputStream;
import com.ning.compress.lzf.LZFOutputStream;
import dev.gluemeter.text.Figures;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4BlockOutputStream;
import org.xerial.snappy.SnappyOutputStream;

/** The logs that are timed. Each is made on first use, from one recording or from a shape, and kept. */
record BenchLogs(Path folder) {
    static final List<String> CODECS = List.of("gzip", "zstd", "lz4", "snappy", "lzf");
    private static final int SPARK_BLOCK_BYTES = 32 << 10;

    @FunctionalInterface
    interface Maker {
        void write(OutputStream out) throws IOException;
    }

    /** Real Spark's log of 400 joins, which lab/bench records. */
    Path recorded() {
        return folder.resolve("benchmark-joins");
    }

    /** Real Spark's log of queries that all differ, which lab/bench records. */
    Path varied() {
        return folder.resolve("benchmark-varied");
    }

    /** A folder with so many copies of a log. */
    Path folderOf(Path log, int copies) throws IOException {
        Path many = Files.createDirectories(folder.resolve(log.getFileName() + "-folder-" + copies));
        for (int copy = 0; copy < copies; copy++) {
            Files.copy(log, many.resolve("log-" + copy), StandardCopyOption.REPLACE_EXISTING);
        }
        return many;
    }

    Path repeated(Path log, int copies) throws IOException {
        return kept(log.getFileName() + "-x" + copies, out -> new RepeatedLog(log).write(copies, out));
    }

    Path killed(Path log, int tasks) throws IOException {
        return kept(
                log.getFileName() + "-killed-" + tasks, out -> KilledLog.write(Files.readAllLines(log), tasks, out));
    }

    /** A real log with a finding, of about 200 KB. */
    Path small(Path project) throws IOException {
        return tested(project, "ice-q3-timestamp");
    }

    /** One of the tests' logs, uncompressed. */
    Path tested(Path project, String name) throws IOException {
        return kept(name, out -> {
            try (InputStream in = new GZIPInputStream(
                    Files.newInputStream(project.resolve("shared/src/test/resources/logs/" + name + ".gz")))) {
                in.transferTo(out);
            }
        });
    }

    /** The recording up to the end of the first query past this size. */
    Path head(int bytes) throws IOException {
        return kept("joins-" + bytes, out -> {
            try (Stream<String> lines = Files.lines(recorded())) {
                long written = 0;
                for (String line : (Iterable<String>) lines::iterator) {
                    out.write((line + "\n").getBytes(StandardCharsets.UTF_8));
                    written += line.length();
                    if (written > bytes && line.contains("SQLExecutionEnd")) {
                        return;
                    }
                }
            }
        });
    }

    /** With Spark's default level and block size. */
    Path compressed(Path log, String codec) throws IOException {
        return kept(log.getFileName() + "." + codec, file -> {
            try (OutputStream out = switch (codec) {
                case "gzip" -> new GZIPOutputStream(file);
                case "zstd" -> new ZstdOutputStream(file, 1);
                case "lz4" -> new LZ4BlockOutputStream(file, SPARK_BLOCK_BYTES);
                case "snappy" -> new SnappyOutputStream(file, SPARK_BLOCK_BYTES);
                default -> new LZFOutputStream(file);
            }) {
                Files.copy(log, out);
            }
        });
    }

    Path shaped(LogShapes.Shape shape, int size) throws IOException {
        return kept(shape.name() + "-" + size, out -> {
            for (String line : (Iterable<String>) shape.log().apply(size).lines()::iterator) {
                out.write(line.getBytes(StandardCharsets.UTF_8));
            }
        });
    }

    static String size(Path log) throws IOException {
        return Figures.bytes(Files.size(log));
    }

    private Path kept(String name, Maker maker) throws IOException {
        Path log = folder.resolve(name);
        if (!Files.exists(log)) {
            Path draft = folder.resolve(name + ".draft");
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft), 1 << 20)) {
                maker.write(out);
            }
            Files.move(draft, log, StandardCopyOption.ATOMIC_MOVE);
        }
        return log;
    }
}
