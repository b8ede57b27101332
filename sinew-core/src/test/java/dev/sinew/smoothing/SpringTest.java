package dev.sinew.smoothing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpringTest {
    @Test
    void fromRestItIsHalfWayAfterOneHalfLife() {
        assertThat(new Spring().follow(10, 0.3f, 0.3f)).isCloseTo(5, within(1e-5f));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 30, 240, 2400})
    void itSolvesItsEquationAtAnyFrameRate(int frames) {
        // x'' = k² (g - x) - 2 k x', for a goal g = 1 + 3 t, by small Euler steps.
        double k = Spring.RATE_TIMES_HALF_LIFE / 0.4, x = 0, v = 2, h = 1e-6;
        for (int i = 0; i < 1_000_000; i++) {
            v += h * (k * k * (1 + 3 * i * h - x) - 2 * k * v);
            x += h * v;
        }
        Spring spring = new Spring();
        spring.velocity = 2;
        for (int i = 0; i < frames; i++) {
            spring.follow(1 + 3f * i / frames, 1 + 3f * (i + 1) / frames, 0.4f, 1f / frames);
        }
        assertThat((double) spring.value).isCloseTo(x, within(1e-3));
        assertThat((double) spring.velocity).isCloseTo(v, within(1e-3));
    }

    @Test
    void aVectorTrailsASteadyGoalByTheLagThatWasAskedFor() {
        VectorSpring spring = new VectorSpring();
        Vector3f velocity = new Vector3f(1, -2, 3);
        for (int frame = 1; frame <= 120; frame++) {
            spring.follow(velocity.mul(frame / 30f, new Vector3f()), Spring.halfLifeForLag(0.25f), 1 / 30f);
        }
        assertThat(spring.value(new Vector3f()).distance(velocity.mul(3.75f, new Vector3f())))
                .isLessThan(1e-4f);
        assertThat(spring.velocity(new Vector3f()).distance(velocity)).isLessThan(1e-3f);
    }

    @Test
    void withNoHalfLifeItSettlesAndWithNoTimeItStays() {
        Spring spring = new Spring();
        assertThat(spring.follow(4, 0, 0)).isEqualTo(4);
        assertThat(spring.follow(9, 1, 0)).isEqualTo(4);
        assertThat(spring.velocity).isZero();
    }
}
