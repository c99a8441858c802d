package dev.gluemeter.engine.rule;

import static dev.gluemeter.fixture.StageSpec.stage;
import static dev.gluemeter.fixture.TaskSpec.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluemeter.fixture.LogBuilder;
import dev.gluemeter.replay.Change;
import dev.gluemeter.spark.Stage;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class FixEffectTest {
    @Test
    void manySmallClaimsOnOneStageMultiplyAndAreRoundedOnce() {
        Stage stage =
                LogBuilder.cluster(1, 4).job(stage(50, task(10))).app().stages().get(0);
        FixEffect effect = new FixEffect();
        for (int scan = 0; scan < 100; scan++) {
            effect.shrinksInput(stage, 0.99, 0);
        }
        long[] before = new long[50];
        Arrays.fill(before, 10_000);

        long[] after =
                effect.change().parts(Change.EditTasks.class).get(0).edit().apply(before);

        assertThat(after).hasSize(19);
        assertThat(Arrays.stream(after).sum()).isBetween(182_000L, 184_000L);
    }
}
