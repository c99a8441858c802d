package dev.gluemeter.spark;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where in the script an action was called, such as {@code parquet at etl.py:41}. */
public record CallSite(String action, String file, int line) {
    private static final Pattern SHORT_FORM =
            Pattern.compile("([\\w$]{1,80}) at (?:\\S{0,500}/)?([\\w$.-]{1,120}\\.(?:py|scala|java|kt)):(\\d{1,7})");
    private static final Pattern LIBRARY = Pattern.compile(
            "(\\w*MethodAccessorImpl|DirectMethodHandleAccessor|Method|Thread|ThreadPoolExecutor|FutureTask|CompletableFuture"
                    + "|DynamicFrame|DynamicFrameReader|GlueContext|DataSink|DataSource|HadoopDataSource|JobBookmarkUtils"
                    + "|FileFormatWriter|SparkHadoopWriter|PythonRDD|SerDeUtil|Glue\\w*(Writer|Sink|Source)|Hoodie\\w+|SparkTableUtil"
                    + "|DatabricksLogging|DeltaLogging|SparkHoodie\\w+|SparkRDD\\w+Client|SparkMetadataTable\\w+|\\w+ActionExecutor|UpsertPartitioner|DataSourceUtils)\\.(java|scala)");

    /** Parses a call site in the user's own code. Any other description is dropped, as it may hold SQL with literals. */
    public static Optional<CallSite> parse(String text) {
        Matcher site = SHORT_FORM.matcher(text);
        if (!site.matches() || LIBRARY.matcher(site.group(2)).matches()) {
            return Optional.empty();
        }
        int line = Integer.parseInt(site.group(3));
        return line == 0 ? Optional.empty() : Optional.of(new CallSite(site.group(1), site.group(2), line));
    }

    @Override
    public String toString() {
        return action + " at " + file + ":" + line;
    }
}
