package dev.sinew.clip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Random;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each joint turns about one axis and moves along it, so the pose at any time follows from one number. */
class SharedKeysTest {
    private static final int JOINTS = 20;

    /** The larger clip is too large to be given shared keys. */
    @ParameterizedTest
    @ValueSource(ints = {6, 600})
    void tracksWithTimesOfTheirOwnPlayAsTheyAreKeyed(int keys) {
        Random random = new Random(keys);
        Skeleton.Builder joints = Skeleton.builder();
        for (int joint = 0; joint < JOINTS; joint++) {
            joints.add("joint" + joint, joint - 1, 0, 1, 0);
        }
        Skeleton skeleton = joints.build();
        Clip.Builder builder = Clip.builder(skeleton, "sparse");
        Curve[] angles = new Curve[JOINTS];
        for (int joint = 0; joint < JOINTS; joint++) {
            float[] times = new float[keys], values = new float[keys];
            float[] turns = new float[4 * keys], places = new float[3 * keys];
            for (int key = 0; key < keys; key++) {
                times[key] = key + random.nextFloat(0.9f);
                values[key] = places[3 * key] = random.nextFloat(-1.5f, 1.5f);
                float sign = random.nextBoolean() ? 1 : -1;
                turns[4 * key] = sign * (float) Math.sin(values[key] / 2);
                turns[4 * key + 3] = sign * (float) Math.cos(values[key] / 2);
            }
            angles[joint] = Curve.ofNumbers(KeyTimes.of(times), Interpolation.LINEAR, values);
            builder.rotation(joint, KeyTimes.of(times), turns).translation(joint, KeyTimes.of(times), places);
        }
        Clip clip = builder.build();
        assertThat(clip.sampledTracks().stream()
                        .map(track -> track.curve().times())
                        .distinct())
                .hasSize(keys == 6 ? 1 : JOINTS);
        assertThat(clip.tracks()).allMatch(track -> track.curve().times().count() == keys);

        Pose pose = new Pose(skeleton);
        for (int trial = 0; trial < 200; trial++) {
            float time = random.nextFloat(-1, keys + 1);
            clip.sample(time, pose);
            for (int joint = 0; joint < JOINTS; joint++) {
                float angle = angles[joint].number(time);
                Quaternionf expected = new Quaternionf(new Quaterniond().rotationX(angle));
                assertThat(Rotations.angle(pose.rotation(joint, new Quaternionf()), expected))
                        .isLessThan(1e-5f);
                assertThat(pose.translation(joint, new Vector3f()).distance(angle, 0, 0))
                        .isLessThan(1e-5f);
            }
        }
    }
}
