package dev.sinew.clip;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.Garbage;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClipTest {
    private static final float HALF_ROOT = 0.70710677f;
    private static final KeyTimes SECOND = KeyTimes.of(0, 1);

    private final Skeleton skeleton = oneJoint();
    private final Pose pose = new Pose(skeleton);

    @ParameterizedTest
    @CsvSource({"STEP, 0.999, 0", "STEP, 1, 10", "LINEAR, 0.25, 2.5", "LINEAR, -1, 0", "LINEAR, 7, 10"})
    void keysStepOrBlendAndHoldAtBothEnds(Interpolation interpolation, float time, float x) {
        assertThat(clip(Property.TRANSLATION, interpolation, 0, 0, 0, 10, 0, 0)
                        .sample(time, pose)
                        .locals()[0])
                .isEqualTo(x);
    }

    @Test
    void cubicTangentsAreScaledByTheIntervalAndRotationsStayUnit() {
        assertThat(Curve.ofNumbers(KeyTimes.of(0, 2), Interpolation.CUBIC, 0, 0, 1, 0, 1, 0)
                        .number(1))
                .isEqualTo(0.75f);
        float[] keys = new float[24];
        keys[7] = 1;
        keys[17] = HALF_ROOT;
        keys[19] = HALF_ROOT;
        assertRotation(
                clip(Property.ROTATION, Interpolation.CUBIC, keys), 0.5f, new Quaternionf(0, 0.38268f, 0, 0.92388f));
    }

    @ParameterizedTest
    @ValueSource(floats = {0.001f, 0.28f, 0.29f, 0.63f, 0.64f, 1.5708f, 3.1f})
    void rotationsGoTheShortWayAtAnEvenPaceDespiteASignFlip(float angle) {
        Quaternionf end = new Quaternionf().rotationZ(angle);
        Clip clip = clip(Property.ROTATION, Interpolation.LINEAR, 0, 0, 0, 1, 0, 0, -end.z, -end.w);
        for (float time : new float[] {0.2f, 0.5f, 0.9f}) {
            assertRotation(clip, time, new Quaternionf(0, 0, Math.sin(angle * time / 2), Math.cos(angle * time / 2)));
        }
    }

    @Test
    void aPlayerLoopsBothWaysOrStopsWithoutGarbage() {
        Player player = new Player(clip(Property.TRANSLATION, Interpolation.LINEAR, 0, 0, 0, 8, 0, 0));
        assertThat(player.advance(1, pose).locals()[0]).isEqualTo(8);
        assertThat(player.advance(2.25f, pose).locals()[0]).isEqualTo(2);
        assertThat(player.speed(-2).advance(0.25f, pose).locals()[0]).isEqualTo(6);
        assertThat(Garbage.bytes(1000, i -> player.advance(0.013f, pose))).isZero();
        assertThat(player.looping(false).advance(9, pose).locals()[0]).isZero();
        assertThat(player.isFinished()).isTrue();
        assertThat(player.speed(1).seek(5).time()).isOne();
    }

    @ParameterizedTest
    @CsvSource({"3, 1, 4", "1.01, 30, 32", "0, 30, 1", "0.0001, 30, 2", "833.33333, 120, 100001", "0.7, 30, 22"})
    void spanningKeysTheLastInstantOnce(float duration, double rate, int count) {
        KeyTimes times = KeyTimes.spanning(duration, 1 / rate);
        assertThat(times.count()).isEqualTo(count);
        assertThat(times.last()).isEqualTo(duration);
        assertThat(times.keyAt(times.time(count / 2))).isEqualTo(count / 2);
    }

    @Test
    void aRecorderKeepsWhatDiffersFromRestAndAlignsSigns() {
        ClipRecorder recorder = new ClipRecorder(skeleton, KeyTimes.evenly(3, 1));
        recorder.add(pose.setTranslation(0, new Vector3f(1, 2, 3)));
        recorder.add(pose);
        recorder.add(pose.setRotation(0, new Quaternionf(0.6f, 0, 0, -0.8f)));
        Clip clip = recorder.build("take");
        assertThat(clip.duration()).isEqualTo(2);
        assertThat(clip.tracks()).hasSize(2);
        assertThat(clip.tracks().get(0).curve().values()).containsExactly(1, 2, 3);
        assertThat(clip.tracks().get(1).curve().values())
                .containsExactly(new float[] {0, 0, 0, 1, 0, 0, 0, 1, -0.6f, 0, 0, 0.8f}, within(1e-7f));
    }

    private void assertRotation(Clip clip, float time, Quaternionf expected) {
        Quaternionf sampled = clip.sample(time, pose).rotation(0, new Quaternionf());
        Quaternionf ofCurve = clip.tracks().get(0).curve().rotation(time, new Quaternionf());
        assertThat(sampled.equals(expected, 1e-5f)).as("%s", sampled).isTrue();
        assertThat(ofCurve.equals(expected, 1e-5f)).as("%s", ofCurve).isTrue();
    }

    private Clip clip(Property property, Interpolation interpolation, float... values) {
        return Clip.builder(skeleton, "")
                .track(0, property, SECOND, interpolation, values)
                .build();
    }

    private static Skeleton oneJoint() {
        Skeleton.Builder builder = Skeleton.builder();
        builder.add("root", Skeleton.NONE, 0, 0, 0);
        return builder.build();
    }
}
