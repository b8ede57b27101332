package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import java.util.EnumSet;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rigs as authoring tools and pose estimators write them. */
class OddRigsTest {
    private static String mapped(Humanoid body, Slot slot) {
        return body.skeleton().name(body.joint(slot));
    }

    private static float distance(Pose pose, String a, String b) {
        Skeleton skeleton = pose.skeleton();
        return pose.modelPosition(skeleton.joint(a), new Vector3f())
                .distance(pose.modelPosition(skeleton.joint(b), new Vector3f()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rigify-deform-only", "rigify-all-bones"})
    void deformBonesThatLostTheirConstraintsKeepTheirPlacesOnTheBody(String name) {
        Model character = Cases.model(name + "/character.glb");
        Clip walk = ModelRetargeter.onto(character)
                .retarget(Cases.model(name + "/walk.bvh"))
                .get(0)
                .clip();
        assertThat(mapped(Humanoid.detect(character.skeleton()), Slot.HIPS)).isEqualTo("DEF-spine");
        Pose rest = new Pose(character.skeleton()), pose = walk.sample(walk.duration(), new Pose(character.skeleton()));
        Map.of(
                        "DEF-spine.001", "DEF-spine",
                        "DEF-pelvis.L", "DEF-spine",
                        "DEF-thigh.R", "DEF-spine",
                        "DEF-breast.L", "DEF-spine.003",
                        "DEF-shoulder.R", "DEF-spine.003")
                .forEach((joint, holder) -> assertThat(distance(pose, joint, holder))
                        .as(joint)
                        .isCloseTo(distance(rest, joint, holder), within(1e-4f)));
    }

    @Test
    void metacarpalsAreNoFingerJoints() {
        Humanoid body = Humanoid.detect(Cases.model("mocapnet-fingers/in.bvh").skeleton());
        assertThat(EnumSet.range(Slot.LEFT_THUMB_METACARPAL, Slot.LEFT_LITTLE_DISTAL).stream()
                        .map(slot -> mapped(body, slot).replace("finger", "").replace(".l", "")))
                .containsExactly(
                        "lthumb", "1-2", "1-3", "2-1", "2-2", "2-3", "3-1", "3-2", "3-3", "4-1", "4-2", "4-3", "5-1",
                        "5-2", "5-3");
    }

    @Test
    void anUnnamedHeadIsTheParentOfBothEyes() {
        Humanoid body = Humanoid.detect(Cases.model("openpose-head/in.bvh").skeleton());
        assertThat(Stream.of(Slot.HEAD, Slot.LEFT_EYE, Slot.RIGHT_EYE).map(slot -> mapped(body, slot)))
                .containsExactly("Nose", "LEye", "REye");
    }

    @Test
    void aWristIsPreferredToThePalmAfterIt() {
        Humanoid knight = Humanoid.detect(
                Models.read(RealData.file("characters/kaykit_knight.glb")).skeleton());
        assertThat(mapped(knight, Slot.LEFT_HAND)).isEqualTo("wrist.l");
    }
}
