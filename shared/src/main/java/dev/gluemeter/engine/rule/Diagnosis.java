package dev.gluemeter.engine.rule;

import dev.gluemeter.replay.Change;
import dev.gluemeter.script.match.ScriptPart;
import dev.gluemeter.spark.Stage;
import dev.gluemeter.spark.TaskMetric;
import dev.gluemeter.text.Fix;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Waste that a rule found, not yet priced. A rule gives at most one for a subject.
 *
 * @param explains the stages whose time it accounts for
 */
public record Diagnosis(Advice advice, Change change, Set<Stage> explains, FixSite site) implements Verdict {
    private static final Comparator<Stage> WEIGHT = Comparator.<Stage>comparingLong(
                    stage -> stage.tasks().sum(TaskMetric.DURATION))
            .thenComparingInt(Stage::id);

    public static Builder of(String cause, String subject) {
        return new Builder(cause, subject);
    }

    public String scope() {
        return advice.scope();
    }

    public boolean conditional() {
        return advice.condition() != null;
    }

    public Diagnosis with(Advice other) {
        return new Diagnosis(other, change, explains, site);
    }

    /** The stages that its fix changes or that it explains, the heaviest first. */
    public List<Stage> stages() {
        return touched().distinct().sorted(WEIGHT.reversed()).toList();
    }

    /** The first of its {@link #stages}. */
    public Optional<Stage> heaviestStage() {
        return touched().max(WEIGHT);
    }

    private Stream<Stage> touched() {
        return Stream.of(
                        change.parts(Change.EditTasks.class).stream().map(Change.EditTasks::stage),
                        change.parts(Change.DropFailedAttempts.class).stream().map(Change.DropFailedAttempts::stage),
                        explains.stream())
                .flatMap(stages -> stages);
    }

    /** See {@link Advice} for the parts. Left alone, it is sure, of high confidence, and may alert. */
    public static final class Builder {
        private final String cause;
        private final String subject;
        private final List<String> notes = new ArrayList<>();
        private String scope;
        private String title = "";
        private String evidence = "";
        private String why = "";
        private @Nullable String condition;
        private Confidence confidence = Confidence.HIGH;
        private Advice.Attention attention = Advice.Attention.ALERT;
        private Set<Stage> explains = Set.of();
        private FixSite site = FixSite.NONE;
        private List<Integer> lines = List.of();

        private Builder(String cause, String subject) {
            this.cause = cause;
            this.subject = subject;
            this.scope = subject;
        }

        public Builder scope(String scope) {
            this.scope = scope;
            return this;
        }

        public Builder title(String title) {
            this.title = title;
            return this;
        }

        public Builder evidence(String evidence) {
            this.evidence = evidence;
            return this;
        }

        public Builder why(String why) {
            this.why = why;
            return this;
        }

        /** A second condition is added to the first, and null adds none. */
        public Builder onlyIf(@Nullable String condition) {
            if (condition != null) {
                this.condition = this.condition == null ? condition : this.condition + " " + condition;
            }
            return this;
        }

        public Builder confidence(Confidence confidence) {
            this.confidence = confidence;
            return this;
        }

        public Builder attention(Advice.Attention attention) {
            this.attention = attention;
            return this;
        }

        public Builder note(String note) {
            notes.add(note);
            return this;
        }

        public Builder lines(List<Integer> lines) {
            this.lines = lines.stream().distinct().toList();
            return this;
        }

        public Builder at(FixSite site) {
            this.site = site;
            return this;
        }

        public Builder at(ScriptPart... parts) {
            return at(FixSite.of(parts));
        }

        public Builder explains(Collection<Stage> stages) {
            this.explains = Collections.unmodifiableSet(new HashSet<>(stages));
            return this;
        }

        /** A finding of low confidence is only a question, so it hides no later finding in its stages. */
        public Diagnosis fix(Fix fix, Change change) {
            return new Diagnosis(
                    new Advice(
                            cause,
                            subject,
                            scope,
                            title,
                            evidence,
                            why,
                            fix,
                            condition,
                            confidence,
                            attention,
                            List.copyOf(notes),
                            lines),
                    change,
                    confidence == Confidence.LOW ? Set.of() : explains,
                    site);
        }
    }
}
