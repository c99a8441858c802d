package dev.gluemeter.spark;

/**
 * One RDD of a stage.
 *
 * @param name its class, or for a file read the path as given. A cached query's name is its plan, literals included.
 * @param scope the operation or plan node that made it, such as {@code textFile} or {@code Exchange}
 * @param callSite as Spark logged it, library frames included
 * @param partitions 0 where the log does not say
 * @param cached whether the script asked for it to be kept
 */
public record Rdd(int id, String name, String scope, String callSite, int partitions, boolean cached) {
    public boolean isCoalesce() {
        return name.equals("CoalescedRDD");
    }
}
