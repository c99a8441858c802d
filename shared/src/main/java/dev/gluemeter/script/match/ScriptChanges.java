package dev.gluemeter.script.match;

import dev.gluemeter.script.FrameStep;
import dev.gluemeter.script.FrameStep.Effect;
import dev.gluemeter.script.JobScript;
import dev.gluemeter.spark.ApiCall;
import dev.gluemeter.spark.CallSite;
import dev.gluemeter.spark.SparkApp;
import dev.gluemeter.spark.action.Actions;
import dev.gluemeter.spark.data.DataRead;
import dev.gluemeter.spark.data.Datasets;
import dev.gluemeter.spark.plan.DatasetName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks in a log for signs that it is the run of another script, or of another version of this one. */
final class ScriptChanges {
    private static final Pattern IMPORT = Pattern.compile("(?m)^[ \\t]*+(?:from|import) +([\\w.]+).*");
    private static final Pattern LIBRARY = Pattern.compile(
            "(awsglue\\w*|pyspark|delta|boto3|botocore|pandas|numpy|sys|os|re|json|time|datetime|dateutil|pytz|logging|typing|functools|math|uuid)\\b.*");

    private final JobScript script;
    private final List<MatchResult> imports;

    /** Whether the script imports or calls no code that could run queries of its own. */
    private final boolean wholeProgram;

    private final Map<String, List<FrameStep>> byMethod;
    private final Map<CallSite, Boolean> confirmed = new HashMap<>();

    ScriptChanges(JobScript script) {
        this.script = script;
        byMethod = script.steps().stream().collect(Collectors.groupingBy(FrameStep::method));
        imports = IMPORT.matcher(script.text()).results().toList();
        wholeProgram = imports.stream()
                .allMatch(found -> LIBRARY.matcher(found.group(1)).matches());
    }

    /** Whether the script has that call on that line. */
    boolean confirms(CallSite site) {
        return confirmed.computeIfAbsent(
                site,
                key -> mayBeOwn(site) && sameCalls(site).anyMatch(step -> ScriptCall.spans(step, site.line(), script)));
    }

    /** A sentence on the first sign, if there is one. */
    Optional<String> in(SparkApp app) {
        Datasets datasets = Datasets.of(app);
        Set<DatasetName> read = datasets.reads().stream()
                .filter(DataRead::named)
                .map(DataRead::name)
                .collect(Collectors.toCollection(TreeSet::new));
        Set<DatasetName> written = datasets.writes().stream()
                .flatMap(write -> write.name().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        read.removeAll(written);
        return Actions.of(app).all().stream()
                .flatMap(action -> action.callSite().stream())
                .distinct()
                .filter(this::contradicts)
                .findFirst()
                .map(site ->
                        "The run called " + site.action() + " on line " + site.line() + ", and the script does not.")
                .or(() -> stranger(written, Effect.WRITE)
                        .map(name -> "The run wrote " + name + ", and the script does not."))
                .or(() -> stranger(read, Effect.READ)
                        .map(name -> "The run read " + name + ", and the script does not, unless through a view."));
    }

    private boolean contradicts(CallSite site) {
        boolean written =
                script.text().lines().skip(site.line() - 1L).limit(1).anyMatch(line -> line.contains(site.action()));
        return mayBeOwn(site)
                && ScriptCall.kind(site.action()) != ApiCall.OTHER
                && !confirms(site)
                && !written
                && (wholeProgram || sameCalls(site).findAny().isPresent());
    }

    /** A log does not say which file is the script, but it is none that the script imports. */
    private boolean mayBeOwn(CallSite site) {
        String module = site.file().replace(".py", "");
        return site.file().endsWith(".py")
                && !module.matches("dynamicframe|context|data_sink|data_source|__init__")
                && imports.stream()
                        .noneMatch(found ->
                                List.of(found.group().split("\\W+", -1)).contains(module));
    }

    private Stream<FrameStep> sameCalls(CallSite site) {
        return byMethod.getOrDefault(site.action(), List.of()).stream();
    }

    /** Imported code may use other data too. A name then counts only if one of the script's own is missing in its place. */
    private Optional<DatasetName> stranger(Set<DatasetName> logged, Effect effect) {
        List<FrameStep> own = script.steps(effect);
        boolean explained = wholeProgram
                && script.steps(Effect.UNKNOWN).stream()
                        .allMatch(step -> step.method().matches("SET|USE|DROP|ALTER|MSCK|REFRESH|CREATE"));
        List<DatasetName> some = logged.stream().limit(ScriptMatch.MOST_CALLS).toList();
        boolean replaced = own.stream()
                .anyMatch(step -> !step.site().conditional()
                        && !step.readsDynamicFrame()
                        && some.stream().allMatch(name -> NameFit.of(step, name) == NameFit.NO));
        List<FrameStep> users = Stream.concat(
                        own.stream(),
                        script.steps(Effect.WRITE).stream()
                                .filter(write -> write.method().matches("MERGE|UPDATE|DELETE|execute")))
                .toList();
        return some.stream()
                .filter(name -> (replaced || (explained && !quotes(name)))
                        && NameFit.best(users, name).isEmpty())
                .findFirst();
    }

    /** Whether a string ends in the name's last part, as for a call such as {@code textFile}, which makes no step. */
    private boolean quotes(DatasetName name) {
        return Pattern.compile("[\"'/.]" + Pattern.quote(name.shortText()) + "[\"'/`]", Pattern.CASE_INSENSITIVE)
                .matcher(script.text())
                .find();
    }
}
