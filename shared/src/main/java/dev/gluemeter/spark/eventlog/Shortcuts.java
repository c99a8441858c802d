package dev.gluemeter.spark.eventlog;

/**
 * The switch for the reader's shortcuts, {@link Stencil}, {@link Recurring} and {@link Omission}. They change only how long reading
 * takes. The product always has them on, and the tests hold each result against the one with them off.
 */
enum Shortcuts {
    ON,
    OFF
}
