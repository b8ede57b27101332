package dev.sinew.hand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class SolidTest {
    @Test
    void distancesToPointsAreSigned() {
        assertThat(Solid.sphere(1).distance(3, 4, 0)).isEqualTo(4);
        assertThat(Solid.capsule(1, 4).distance(3, 6, 0)).isEqualTo(4);
        assertThat(Solid.box(2, 4, 6).distance(4, -6, 1)).isEqualTo(5);
        assertThat(Solid.box(2, 4, 6).distance(0.5f, 0, 0)).isEqualTo(-0.5f);
    }

    @Test
    void theDistanceToALineIsTheLeastOfItsPoints() {
        Random random = new Random(9);
        for (Solid solid : List.of(Solid.sphere(0.5f), Solid.capsule(0.2f, 1), Solid.box(1, 0.1f, 0.6f))) {
            for (int line = 0; line < 1000; line++) {
                Vector3f from = point(random), to = point(random), at = new Vector3f();
                float least = Float.MAX_VALUE;
                for (int step = 0; step <= 1000; step++) {
                    from.lerp(to, step / 1000f, at);
                    least = Math.min(least, solid.distance(at.x, at.y, at.z));
                }
                assertThat(solid.distance(from, to)).as("%s", solid).isCloseTo(least, within(2e-3f));
            }
        }
    }

    private static Vector3f point(Random random) {
        return new Vector3f(random.nextFloat(-1, 1), random.nextFloat(-1, 1), random.nextFloat(-1, 1));
    }
}
