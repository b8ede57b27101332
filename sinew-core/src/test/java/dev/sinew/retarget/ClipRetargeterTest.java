package dev.sinew.retarget;

import static dev.sinew.retarget.Motions.assertNear;
import static dev.sinew.retarget.Motions.clip;
import static dev.sinew.retarget.Motions.overPlantedFeet;
import static dev.sinew.retarget.Motions.rest;
import static dev.sinew.rig.Figures.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Property;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.Figures;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ClipRetargeterTest {
    private final Humanoid actor = new Build().body();
    private final Humanoid half = new Build().scaled(0.5f).rolledAtRandom(1).body();
    private final Retargeter retargeter = Retargeter.of(actor, half);

    private Vector3f at(Clip clip, float time, String joint) {
        return position(clip.sample(time, rest(half)), joint);
    }

    /** Glides ahead at 1 a second, swaying 0.1 to each side. */
    private Clip gliding(float seconds) {
        return clip(
                actor,
                seconds,
                (time, pose) ->
                        pose.setTranslation(1, new Vector3f(0.1f * (float) Math.sin(Math.PI * time), 0.98f, time)));
    }

    @Test
    void theFloorIsFoundUnderAJump() {
        Clip raised = clip(
                actor,
                2,
                (time, pose) -> pose.setTranslation(
                        1, new Vector3f(0, 0.98f - 3 + Math.max(0, 1 - 2 * (time - 1) * (time - 1)), 0)));
        Clip baked = ClipRetargeter.of(retargeter, raised).bake();
        assertThat(retargeter.floor()).isCloseTo(-3, within(1e-4f));
        assertThat(at(baked, 0, "leftFoot").y).isCloseTo(0.04f, within(1e-4f));
        assertThat(at(baked, 1, "leftFoot").y).isCloseTo(0.54f, within(1e-4f));
    }

    @Test
    void aCalibrationFrameIsNoticedAndDroppedOnRequest() {
        Clip capture = clip(actor, 1, (time, pose) -> pose.set(time == 0 ? pose : Figures.sway(time, pose)));
        ClipRetargeter baker = ClipRetargeter.of(retargeter, capture);
        assertThat(baker.hasCalibrationFrame()).isTrue();
        assertThat(at(baker.bake(), 0, "leftHand").y).isGreaterThan(0.69f);
        Clip dropped = baker.dropCalibrationFrame(true).bake();
        assertThat(dropped.duration()).isCloseTo(59 / 60f, within(1e-6f));
        assertThat(at(dropped, 0, "leftHand").y).isLessThan(0.55f);
        assertThat(ClipRetargeter.of(retargeter, gliding(1)).hasCalibrationFrame())
                .isFalse();
    }

    @Test
    void aRangeStartsAtZeroAndKeepsItsLastInstant() {
        Clip part = ClipRetargeter.of(retargeter.contacts(false), gliding(3))
                .range(1, 2.01f)
                .bake();
        assertThat(part.duration()).isCloseTo(1.01f, within(1e-6f));
        assertThat(at(part, 0, "hips").z).isCloseTo(0.5f, within(1e-5f));
        assertThat(at(part, 9, "hips").z).isCloseTo(1.005f, within(1e-5f));
        assertThatThrownBy(() -> ClipRetargeter.of(retargeter, gliding(1)).range(2, 3))
                .hasMessageContaining("lasts 1.0 s");
    }

    @Test
    void inPlaceTakesOutTheTravelAndKeepsTheSway() {
        Clip baked = ClipRetargeter.of(retargeter.contacts(false).inPlace(true), gliding(2))
                .bake();
        assertNear(at(baked, 0.5f, "hips"), new Vector3f(0.05f, 0.49f, 0), 1e-4f);
        assertNear(at(baked, 2, "hips"), new Vector3f(0, 0.49f, 0), 1e-4f);
    }

    @Test
    void inPlaceFollowsACourseThatBends() {
        Clip circle = clip(
                actor,
                6,
                (time, pose) -> pose.setTranslation(
                        1, new Vector3f(2 * (float) Math.sin(time), 0.98f, 2 * (float) Math.cos(time))));
        Clip baked = ClipRetargeter.of(retargeter.inPlace(true), circle).bake();
        for (float time = 0; time <= 6; time += 0.25f) {
            assertThat(at(baked, time, "hips").mul(1, 0, 1).length()).isLessThan(0.05f);
        }
    }

    @Test
    void tracksThatNeverChangeHaveOneKey() {
        Clip baked =
                ClipRetargeter.of(retargeter, clip(actor, 1, Figures::sway)).bake();
        assertThat(baked.curve(half.joint(Slot.LEFT_INDEX_DISTAL), Property.ROTATION)
                        .orElseThrow()
                        .times()
                        .count())
                .isOne();
        assertThat(baked.curve(half.joint(Slot.HEAD), Property.ROTATION)
                        .orElseThrow()
                        .times()
                        .count())
                .isEqualTo(31);
    }

    @Test
    void aLoopStillLoops() {
        Clip loop = clip(actor, 2, (time, pose) -> {
            float wave = (float) Math.sin(Math.PI * time);
            overPlantedFeet(actor, 0.1f * wave, -0.1f, 0, pose).setTranslation(0, new Vector3f(0, 0, 0.035f * wave));
        });
        Clip baked = ClipRetargeter.of(retargeter, loop).bake();
        Pose first = baked.sample(0, rest(half)), last = baked.sample(2, rest(half));
        assertThat(last.locals()).containsExactly(first.locals(), within(1e-4f));
    }
}
