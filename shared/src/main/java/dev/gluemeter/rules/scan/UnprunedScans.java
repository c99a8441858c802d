package dev.gluemeter.rules.scan;

import dev.gluemeter.engine.rule.FixEffect;
import dev.gluemeter.spark.TaskTotals;
import dev.gluemeter.spark.data.FilteredScan;
import java.util.ArrayList;
import java.util.List;

/** The unpruned reads of one table by one column. A loop can make thousands, so only a few are kept whole. */
final class UnprunedScans {
    /** At most this many statements are listed for their values, and as many again for a form that is not yet listed. */
    private static final int MAX_LISTED = 5;

    /** Sums over some of the reads. */
    static final class ScanTotals {
        final FixEffect effect = new FixEffect();
        int scans;
        long rowsRead;
        long rowsKept;
        long needlessPieces;
        boolean countsOnlyMatches;

        private void add(UnprunedScan scan) {
            FilteredScan read = scan.read();
            scans++;
            rowsRead += read.scan().rowsRead();
            rowsKept += read.rowsKept();
            needlessPieces += read.needlessPieces(scan.needed());
            countsOnlyMatches |= read.countsOnlyMatches();
            UnprunedScan.shrink(read, scan.needed(), effect);
        }
    }

    /** Every read whose rewrite is listed. */
    final ScanTotals all = new ScanTotals();

    /** The part of {@link #all} whose fix has no condition. */
    final ScanTotals sure = new ScanTotals();

    private final List<Statement> listed = new ArrayList<>();
    private Statement costliest;
    private int unlisted;
    private boolean clustered;

    UnprunedScans(Statement first) {
        costliest = first;
    }

    void add(Statement statement) {
        if (!isListed(statement)) {
            boolean newForm = listed.stream().noneMatch(other -> other.remedy().equals(statement.remedy()));
            if (listed.size() < (newForm ? 2 * MAX_LISTED : MAX_LISTED)) {
                listed.add(statement);
            } else {
                unlisted++;
                if (newForm) {
                    return; // No saving is claimed for a read whose rewrite the finding does not show.
                }
            }
        }
        UnprunedScan scan = statement.scan();
        if (TaskTotals.millis(scan.read().stages())
                > TaskTotals.millis(costliest.scan().read().stages())) {
            costliest = statement;
        }
        clustered |= scan.clustering().clustered();
        all.add(scan);
        if (statement.conditions().isEmpty()) {
            sure.add(scan);
        }
    }

    private boolean isListed(Statement statement) {
        for (Statement other : listed) {
            if (statement.sameAs(other)) {
                return true;
            }
        }
        return false;
    }

    Statement costliest() {
        return costliest;
    }

    /** In the order in which they ran. */
    List<Statement> listed() {
        return listed;
    }

    /** How many reads belong to no listed statement. */
    int unlisted() {
        return unlisted;
    }

    /** Whether any read found its rows in a few files. */
    boolean clustered() {
        return clustered;
    }
}
