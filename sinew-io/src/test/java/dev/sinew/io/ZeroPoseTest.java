package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.retarget.Retargeter;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same world motion gives the same result, whatever the source's zero pose and bone axes. */
class ZeroPoseTest {
    private static final List<Slot> BODY = List.copyOf(EnumSet.range(Slot.HIPS, Slot.RIGHT_HAND));

    private final Humanoid character = Humanoid.detect(
            Models.read(RealData.file("characters/quaternius_male_ue.glb")).skeleton());

    private static Clip capture(String name) {
        return Models.read(RealData.file("bvh/" + name + ".bvh")).clips().get(0);
    }

    private List<Pose> retargeted(Clip clip) {
        Retargeter retargeter =
                Retargeter.of(Humanoid.detect(clip.skeleton()), character).contacts(false);
        return IntStream.rangeClosed(1, 8)
                .mapToObj(i -> clip.sample(clip.duration() * i / 8, new Pose(clip.skeleton())))
                .map(pose -> retargeter.retarget(pose, 0, new Pose(character.skeleton())))
                .toList();
    }

    /** @param legs how far a joint may be off, in leg lengths */
    private void assertAlike(Clip one, Clip other, List<Slot> slots, float degrees, float legs) {
        List<Pose> expected = retargeted(one), actual = retargeted(other);
        for (int i = 0; i < expected.size(); i++) {
            for (Slot slot : slots.stream().filter(character::has).toList()) {
                int joint = character.joint(slot);
                Pose a = expected.get(i), b = actual.get(i);
                assertThat(Math.toDegrees(Rotations.angle(
                                a.modelRotation(joint, new Quaternionf()), b.modelRotation(joint, new Quaternionf()))))
                        .as("turn of %s", slot)
                        .isLessThan(degrees);
                assertThat(a.modelPosition(joint, new Vector3f()).distance(b.modelPosition(joint, new Vector3f())))
                        .as("place of %s", slot)
                        .isLessThan(legs * character.legLength());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"collarbones-lafan", "arms-up-zero-pose"})
    void aWalkGivesWhatItGivesFromATPose(String name) {
        assertAlike(
                Cases.model(name + "/same-motion-t-pose.bvh").clips().get(0),
                Cases.model(name + "/in.bvh").clips().get(0),
                BODY,
                1,
                0.01f);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cmu_02_01_walk", "accad_Female1_A05_PickUpBox", "fair_dab_zup", "pybvh_xsens_style"})
    void boneAxesChangeNothingAndNeitherDoesWhichUselessZeroPose(String name) {
        Clip clip = capture(name);
        Random random = new Random(name.hashCode());
        List<Slot> all = List.of(Slot.values());
        assertAlike(clip, ZeroPoses.rewritten(clip, ZeroPoses.Kind.SAME, random), all, 0.5f, 0.005f);
        Clip collapsed = ZeroPoses.rewritten(clip, ZeroPoses.Kind.COLLAPSED, random);
        assertAlike(collapsed, ZeroPoses.rewritten(clip, ZeroPoses.Kind.COLLAPSED, random), all, 0.5f, 0.005f);
        assertAlike(collapsed, ZeroPoses.rewritten(clip, ZeroPoses.Kind.FRAME, random), all, 0.5f, 0.005f);
    }

    @ParameterizedTest
    @EnumSource(ZeroPoses.Kind.class)
    void aCaptureWithNoTPoseGivesOneResult(ZeroPoses.Kind kind) {
        Clip clip = capture("rokoko_dance");
        assertAlike(clip, ZeroPoses.rewritten(clip, kind, new Random(1)), List.of(Slot.values()), 0.5f, 0.005f);
    }

    /** A T-pose also tells how the spine curves and how a hand with no fingers is rolled, which motion cannot. */
    @ParameterizedTest
    @EnumSource(ZeroPoses.Kind.class)
    void aCaptureThatLosesItsTPoseKeepsItsPosture(ZeroPoses.Kind kind) {
        List<Slot> slots = BODY.stream()
                .filter(slot -> slot.on(Slot.Side.LEFT) != Slot.LEFT_HAND)
                .toList();
        for (String name : List.of("cmu_02_01_walk", "cmu_09_01_run", "fair_dab_zup")) {
            Clip clip = capture(name);
            assertAlike(clip, ZeroPoses.rewritten(clip, kind, new Random(2)), slots, 20, 0.1f);
        }
    }
}
