package dev.sinew.smoothing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class JitterFilterTest {
    /** The root mean square distance from a true path along X, at 90 Hz with this much noise on each axis. */
    private static double error(DoubleUnaryOperator path, float noise) {
        JitterFilter filter = new JitterFilter();
        Random random = new Random(3);
        double sum = 0;
        for (int frame = 0; frame < 990; frame++) {
            float x = (float) path.applyAsDouble(frame / 90.0);
            Vector3f read = new Vector3f(
                    (float) random.nextGaussian(), (float) random.nextGaussian(), (float) random.nextGaussian());
            filter.follow(read.mul(noise).add(x, 0, 0), new Quaternionf(), 0.01f, 0.02f, 1 / 90f);
            sum += frame < 90 ? 0 : filter.position().distanceSquared(x, 0, 0);
        }
        return Math.sqrt(sum / 900);
    }

    @Test
    void aStillDeviceKeepsUnderHalfOfItsNoise() {
        for (float noise : new float[] {0.0003f, 0.001f, 0.003f}) {
            assertThat(error(time -> 1, noise)).isLessThan(0.5 * Math.sqrt(3) * noise);
        }
    }

    @Test
    void aMovingDeviceIsWithinAboutItsNoiseAndACleanOnePassesAsItIs() {
        for (double speed : new double[] {0.02, 0.1, 1, 4}) {
            assertThat(error(time -> speed * time, 0.001f)).isLessThan(0.003);
        }
        assertThat(error(time -> 0.3 * Math.sin(6 * time), 0)).isLessThan(1e-4);
    }
}
