package dev.gluemeter.spark.plan;

import java.util.regex.Pattern;

/** Makes paths and table names the same from run to run. */
public final class Locations {
    /** S3's longest key. */
    private static final int LONGEST = 1024;

    // A secret key may hold a slash or an @, but what follows a colon is no password if it is a port.
    private static final Pattern USER = Pattern.compile("(?<=://)(?:[^/:?;]*:(?!\\d+[/?;]).*|[^/?;]*)@");
    private static final Pattern JDBC_USER = Pattern.compile("^(jdbc:oracle:\\w+:).*@");
    private static final Pattern OPTIONS = Pattern.compile("(?s)[?;].*");
    private static final Pattern VALUES = Pattern.compile("(?<==)[^/]+|\\{[^}]*}?|\\[[^\\]/]*]|(?<![^/])[^/=]*@[^/]*");
    /** The look-ahead spares trying every form at a character that starts none. */
    private static final Pattern VARYING = Pattern.compile("(?=[\\p{XDigit}j])(?:"
            + String.join(
                    "|",
                    "jr_\\p{XDigit}+(_attempt_\\d+)?",
                    "\\p{XDigit}{8}([-_]\\p{XDigit}{4}){3}[-_]\\p{XDigit}{12}",
                    "\\p{XDigit}{16,}",
                    "(?<!\\p{Alnum})(?=\\p{XDigit}*\\d)\\p{XDigit}{6,}(-\\p{XDigit}+)*(?!\\p{Alnum})",
                    "\\d{6,}([-_T]\\d+)*(\\.\\d+)?Z?",
                    "(19|20)\\d\\d(([-_/T:.+ ]|%3A|%20)?\\d\\d){1,9}(?!\\d)(\\.\\d+(\\+\\d\\d:\\d\\d)?)?Z?",
                    "\\d\\d[-_.]\\d\\d[-_.](19|20)\\d\\d(?!\\d)",
                    "(?<=part-|part-r-|part_)\\d+",
                    "(?<=/)\\d+(?=/|$)")
            + ")");

    private static final Pattern HADOOP_SCHEME = Pattern.compile("^s3[an]:");
    private static final Pattern LAST_SLASHES = Pattern.compile("(?<!/)/+$");
    private static final Pattern STARS = Pattern.compile("\\*(?:[-_:.+]?\\*)+");

    private Locations() {}

    /** The location with {@code *} for its dates, ids and partition values, and without credentials. */
    public static String normalise(String location) {
        String bare = location.strip();
        if (bare.indexOf('@') >= 0) {
            bare = USER.matcher(JDBC_USER.matcher(bare).replaceFirst("$1")).replaceFirst("");
        }
        String path = OPTIONS.matcher(bare.substring(0, Math.min(bare.length(), LONGEST)))
                .replaceFirst("");
        path = HADOOP_SCHEME.matcher(path).replaceFirst("s3:");
        path = path.endsWith("/") ? LAST_SLASHES.matcher(path).replaceFirst("") : path;
        int bucketEnd = path.contains("://") ? path.indexOf('/', path.indexOf("://") + 3) : 0;
        if (bucketEnd < 0) {
            return path;
        }
        String key = VARYING.matcher(VALUES.matcher(path.substring(bucketEnd)).replaceAll("*"))
                .replaceAll("*");
        return path.substring(0, bucketEnd) + STARS.matcher(key).replaceAll("*");
    }
}
