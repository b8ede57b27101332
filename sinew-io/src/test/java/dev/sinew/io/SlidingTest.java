package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.humanoid.Humanoid;
import org.junit.jupiter.api.Test;

class SlidingTest {
    private static final Humanoid BODY = Humanoid.detect(Mannequin.model().skeleton());

    @Test
    void slidingIsTheGroundSpeedInLegsWhereTheTruthStands() {
        Sliding truth = glide(0.1f), damaged = glide(0.3f);
        assertThat(damaged.steps()).isEqualTo(30);
        assertThat(damaged.meanWhereStanding(truth)).isCloseTo(0.3f, within(1e-4f));
        assertThat(truth.meanWhereStanding(damaged)).isZero();
        assertThat(glide(0.15f).shareLeft(truth, damaged)).isCloseTo(0.25f, within(1e-3f));
    }

    private static Sliding glide(float legsPerSecond) {
        Clip.Builder clip = Clip.builder(BODY.skeleton(), "glide");
        clip.translation(0, KeyTimes.of(0, 1), 0, 0, 0, legsPerSecond * BODY.legLength(), 0.5f, 0);
        return Sliding.of(BODY, clip.build());
    }
}
