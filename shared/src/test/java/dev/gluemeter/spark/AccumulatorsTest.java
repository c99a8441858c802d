package dev.gluemeter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class AccumulatorsTest {
    @Property(tries = 300, seed = "19")
    void eachIdHasItsHighestTotalHoweverTheIdsAreSpread(@ForAll Random random) {
        long spread = 1L << random.nextInt(34);
        Accumulators accumulators = new Accumulators();
        Map<Long, Long> highest = new HashMap<>();
        for (int left = random.nextInt(200); left > 0; left--) {
            long id = random.nextInt(4) == 0 ? random.nextLong(spread) : random.nextInt(50) - 2;
            long total = random.nextInt(1000);
            accumulators.add(id, total, null);
            highest.merge(id, total, Math::max);
        }
        accumulators.seal();

        LongStream.concat(highest.keySet().stream().mapToLong(id -> id), LongStream.of(-5, 0, 51, spread, 2 * spread))
                .forEach(id -> assertThat(accumulators.total(id))
                        .isEqualTo(highest.containsKey(id) ? OptionalLong.of(highest.get(id)) : OptionalLong.empty()));
    }
}
