package dev.gluemeter.lab.proof;

import dev.gluemeter.lab.harness.Case;
import dev.gluemeter.lab.harness.GlueScript;
import dev.gluemeter.lab.harness.Recorder;
import dev.gluemeter.lab.harness.Sessions;
import dev.gluemeter.lab.harness.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.util.Utils;

/**
 * Proves what {@code --patch} prints for a script in {@code lab/jobs}. Once {@code patch} has applied it, the script must
 * write the same rows from under half the input, and have no finding left.
 *
 * @param parts how many outputs the script writes, each from a read of its own
 * @param wasteful how many of those reads need a patch
 */
record PatchProof(String name, int parts, int wasteful) {
    /** Only Spark 3.5 casts a column without zone. Spark 3.3 has no such type, and 4.0 casts the literal. */
    private static final int WASTEFUL_FILTERS = Setting.release().equals("3.5") ? 6 : 5;

    static final List<PatchProof> ALL = List.of(
            new PatchProof("patch-sql", 6, WASTEFUL_FILTERS),
            new PatchProof("patch-pyspark", 6, WASTEFUL_FILTERS),
            new PatchProof("patch-frames", 3, 3));

    private static final String RULE = "scan-not-pruned";
    private static final String OUTPUT = "s3://acme-lake/patched";

    ProofResult check() throws Exception {
        Path script = Files.writeString(
                Setting.work().resolve(name + ".py"), GlueScript.named(name).source());
        String gluemeter = Setting.project().resolve("gluemeter").toString();
        List<List<Row>> written = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        Path bad = record(script, "", written);
        Path diff = run(gluemeter, "analyze", bad.toString(), "--script", script.toString(), "--patch");
        if (name.endsWith("frames")
                && Files.mismatch(diff, run(gluemeter, "check", script.toString(), "--patch")) >= 0) {
            faults.add("The script alone gives another patch.");
        }
        run("patch", "--fuzz=0", script.toString(), diff.toString());
        Path fixed = record(script, "-patched", written);
        if (written.get(0).size() != parts || !written.get(0).equals(written.get(1))) {
            faults.add("The rows differ, or a part has none: " + written);
        }
        long before = MergeProof.rowsRead(bad);
        long after = MergeProof.rowsRead(fixed);
        if (Advised.all(bad, RULE).size() != wasteful || Advised.on(fixed, RULE).isPresent() || after * 2 > before) {
            faults.add("Not every read was found and pruned:\n" + Files.readString(diff));
        }
        return new ProofResult(name, wasteful + " patches: " + after + " rows read for " + before, faults);
    }

    private Path record(Path script, String suffix, List<List<Row>> written) throws Exception {
        Utils.deleteRecursively(Setting.s3().resolve("acme-lake/patched").toFile());
        Case run =
                new GlueScript(name + suffix, Files.readString(script)).toCase().reading(Moments.INPUT);
        Path log = Recorder.record(run, Setting.logs());
        Sessions.run(
                "contents",
                Map.of(),
                spark -> written.add(spark.sql("SELECT part, count(1), sum(hash(id)) FROM parquet.`" + OUTPUT
                                + "` GROUP BY part ORDER BY part")
                        .collectAsList()));
        return log;
    }

    /** Gives the file that holds the command's output. */
    private static Path run(String... command) throws IOException, InterruptedException {
        Path output = Files.createTempFile(Setting.work(), "output", "");
        Process process = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (process.waitFor() != 0) {
            throw new IllegalStateException(List.of(command) + " failed: " + Files.readString(output));
        }
        return output;
    }
}
