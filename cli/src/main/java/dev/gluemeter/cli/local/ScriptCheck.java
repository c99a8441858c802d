package dev.gluemeter.cli.local;

import dev.gluemeter.cli.view.CheckedScript;
import dev.gluemeter.engine.Finding;
import dev.gluemeter.engine.rule.Diagnosis;
import dev.gluemeter.engine.rule.ScriptContext;
import dev.gluemeter.engine.rule.ScriptRule;
import dev.gluemeter.engine.rule.Verdict;
import dev.gluemeter.glue.JobId;
import dev.gluemeter.rules.Rules;
import dev.gluemeter.script.JobScript;
import dev.gluemeter.script.patch.PatchRecipe;
import dev.gluemeter.spark.SparkSettings;
import dev.gluemeter.spark.table.Catalog;
import dev.gluemeter.spark.table.Lookup;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the rules that need only a script.
 *
 * @param bookmarks null where it is not known whether they are on
 */
public record ScriptCheck(
        Function<String, JobId> jobOfFile,
        Map<String, String> arguments,
        Catalog catalog,
        @Nullable Boolean bookmarks) {
    /** With no account, each script is taken to be of the job that has its file's name. */
    public static ScriptCheck offline(PriceRegion region, @Nullable Boolean bookmarks) {
        return new ScriptCheck(
                file -> new JobId("", region.name(), file.replaceAll(".*/|\\.py$", "")),
                Map.of(),
                Catalog.NONE,
                bookmarks);
    }

    /** Scripts are followed on every core. Each thread parses the modules that it needs, since a syntax tree cannot be shared. */
    public List<CheckedScript> of(List<Path> scripts) {
        Map<Thread, ScriptFiles> files = new ConcurrentHashMap<>();
        List<String> texts = scripts.stream().map(ScriptFiles::read).toList();
        List<Lookup<JobScript>> parsed = IntStream.range(0, scripts.size())
                .parallel()
                .mapToObj(at -> files.computeIfAbsent(Thread.currentThread(), thread -> new ScriptFiles())
                        .parse(scripts.get(at), texts.get(at), arguments))
                .toList();
        return IntStream.range(0, scripts.size())
                .mapToObj(at -> check(scripts.get(at), parsed.get(at)))
                .toList();
    }

    private CheckedScript check(Path path, Lookup<JobScript> script) {
        String file = path.toString().replace(File.separatorChar, '/');
        if (script instanceof Lookup.Missing<JobScript> missing) {
            return new CheckedScript(file, List.of(), missing.reason(), null, Map.of());
        }
        JobId id = jobOfFile.apply(file);
        ScriptContext context = new ScriptContext(
                script.found().orElseThrow(),
                table -> catalog.layout(table, SparkSettings.NONE),
                catalog::partitions,
                bookmarks,
                null);
        List<Finding> findings = new ArrayList<>();
        Map<Finding, PatchRecipe> patches = new HashMap<>();
        for (ScriptRule rule : Rules.SCRIPT) {
            for (Verdict verdict : rule.check(context)) {
                if (verdict instanceof Diagnosis found) {
                    String fingerprint =
                            Finding.fingerprint(id, rule.id(), found.advice().subject());
                    Finding finding = new Finding(rule.id(), rule.kind(), fingerprint, found.advice(), null, null);
                    findings.add(finding);
                    Optional.ofNullable(found.site().patch()).ifPresent(recipe -> patches.put(finding, recipe));
                }
            }
        }
        findings.sort(Comparator.comparing(finding -> finding.advice().lines().get(0)));
        return new CheckedScript(file, findings.stream().distinct().toList(), null, context.script(), patches);
    }
}
