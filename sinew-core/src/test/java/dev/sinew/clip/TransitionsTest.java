package dev.sinew.clip;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Figures;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.Garbage;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class TransitionsTest {
    private static final Skeleton PERSON = Figures.person();

    /** The root moves along X and turns about Y, each evenly from one value to another in a second. */
    private static Clip glide(float from, float to) {
        Quaternionf first = new Quaternionf().rotationY(from), last = new Quaternionf().rotationY(to);
        return Clip.builder(PERSON, "glide")
                .translation(0, KeyTimes.of(0, 1), from, 0, 0, to, 0, 0)
                .rotation(0, KeyTimes.of(0, 1), 0, first.y, 0, first.w, 0, last.y, 0, last.w)
                .build();
    }

    private static void assertAt(Pose pose, float value, float tolerance) {
        assertThat(pose.translation(0, new Vector3f()).x).isCloseTo(value, within(tolerance));
        assertThat(Rotations.toVector(pose.rotation(0, new Quaternionf()), new Vector3f()).y)
                .isCloseTo(value, within(tolerance));
    }

    @Test
    void twoPosesBlendIntoEitherOfThemOrAThird() {
        for (int into = 0; into < 3; into++) {
            Pose[] poses = {
                glide(0, 1).sample(0, new Pose(PERSON)), glide(0, 1).sample(1, new Pose(PERSON)), new Pose(PERSON)
            };
            assertAt(new PoseBlend().mix(poses[0], poses[1], 0.25f, poses[into]), 0.25f, 1e-4f);
        }
        Pose pose = new Pose(PERSON);
        assertThatThrownBy(() -> new PoseBlend().mix(pose, pose, Float.NaN, pose))
                .isInstanceOf(InputException.class);
    }

    @Test
    void anInertialBlendKeepsPlaceAndSpeedAndEndsOnTheNewClip() {
        float dt = 0.002f;
        Player player = new Player(glide(0, 1));
        InertialBlend inertia = new InertialBlend(PERSON);
        Pose pose = new Pose(PERSON);
        for (int frame = 1; frame <= 400; frame++) {
            if (frame == 101) {
                player.play(glide(0.5f, -0.5f));
                inertia.start(0.4f);
            }
            inertia.apply(dt, player.advance(dt, pose));
            if (frame <= 103) {
                assertAt(pose, frame * dt, 2e-4f);
            } else if (frame == 201) {
                // Half way, the cubic has half of the gap of -0.296, and an eighth of 0.4 s at a gap in speed of 2.
                assertAt(pose, 0.298f - 0.148f + 0.1f, 1e-3f);
            }
        }
        assertThat(inertia.isBlending()).isFalse();
        assertThat(pose.locals()).isEqualTo(player.sample(new Pose(PERSON)).locals());
        assertThat(Garbage.bytes(
                        100,
                        frame -> (frame % 7 == 0 ? inertia.start(0.1f) : inertia).apply(dt, player.advance(dt, pose))))
                .isZero();
    }

    @Test
    void eventsFireOnceForEachPassInOrderEitherWay() {
        Clip clip = glide(0, 1);
        StringBuilder heard = new StringBuilder();
        Runnable middle = () -> heard.append('m');
        Player player = new Player(clip)
                .addEvent(clip, 1, () -> heard.append('z'))
                .addEvent(clip, 0.5f, middle)
                .addEvent(clip, 0, () -> heard.append('a'))
                .addEvent(glide(1, 0), 0.5f, () -> heard.append('?'));
        Pose pose = new Pose(PERSON);
        for (float dt : new float[] {0, 0.25f, 0.25f, 0, 0.25f, 0.25f, 0.25f, 2}) {
            player.advance(dt, pose);
        }
        assertThat(heard.toString()).isEqualTo("amzamzamza");

        heard.setLength(0);
        player.seek(0.75).speed(-1).advance(1, pose);
        assertThat(heard.toString()).isEqualTo("maz");

        heard.setLength(0);
        assertThat(player.removeEvent(middle)).isTrue();
        player.speed(1).looping(false).seek(0.25).advance(5, pose);
        player.advance(5, pose);
        assertThat(heard.toString()).isEqualTo("z");
        assertThatThrownBy(() -> player.addEvent(clip, 2, middle)).hasMessageContaining("from 0 to 1.0");
    }
}
