package dev.sinew.io;

import static dev.sinew.io.GltfTest.document;
import static dev.sinew.io.GltfTest.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Clauses of VRM 1.0 and VRMC_vrm_animation. */
class VrmRulesTest {
    private static final Model MANNEQUIN = Mannequin.model();

    private static Model mapped(String extension, String version, String bones) {
        return read(document("'nodes':[{'children':[1,2]},{},{}],'extensions':{'" + extension + "':{'specVersion':'"
                + version + "','humanoid':{'humanBones':{" + bones + "}}}}"));
    }

    /** The mannequin's idle as a VRM animation, by way of a skeleton that rests with these joints turned. */
    private static Model animationVia(Map<String, Quaternionf> turns, String withoutSlot) {
        Skeleton upright = MANNEQUIN.skeleton();
        Pose rest = new Pose(upright);
        Skeleton.Builder posed = Skeleton.builder();
        for (int joint = 0; joint < upright.jointCount(); joint++) {
            posed.add(
                    upright.name(joint),
                    upright.parent(joint),
                    rest.translation(joint, new Vector3f()),
                    turns.getOrDefault(upright.name(joint), new Quaternionf()),
                    new Vector3f(1));
        }
        ModelRetargeter retargeter = ModelRetargeter.onto(
                        Model.of("posed", posed.build(), List.of()),
                        BoneMap.parse("{\"humanoid\": {\"" + withoutSlot + "\": null}}", "map"))
                .clip("idle");
        return retargeter.model(retargeter.retarget(MANNEQUIN), "idle.vrma");
    }

    private static Vector3f between(Skeleton skeleton, String from, String to) {
        Pose rest = new Pose(skeleton);
        return rest.modelPosition(skeleton.joint(to), new Vector3f())
                .sub(rest.modelPosition(skeleton.joint(from), new Vector3f()))
                .normalize();
    }

    @Test
    void aNodeIsOneBoneAndAnotherVersionIsAWarning() {
        Model twice = mapped("VRMC_vrm", "1.0", "'hips':{'node':0},'spine':{'node':0}");
        assertThat(twice.skeleton().hints().slots()).containsOnlyKeys("hips");
        assertThat(twice.warnings()).singleElement().asString().contains("spine.node", "another bone");
        assertThat(mapped("VRMC_vrm", "2.0", "").warnings())
                .singleElement()
                .asString()
                .contains("specVersion");
    }

    @Test
    void aChangedAnimationMovesOnlyItsHipsScalesNothingAndTurnsNoEye() {
        Model model = mapped("VRMC_vrm_animation", "1.0", "'hips':{'node':0},'spine':{'node':1},'leftEye':{'node':2}");
        Clip.Builder clip = Clip.builder(model.skeleton(), "c");
        for (int joint = 0; joint < 3; joint++) {
            clip.translation(joint, KeyTimes.of(0, 1), 0, 0, 0, 1, 0, 0)
                    .rotation(joint, KeyTimes.of(0), 0, 0, 0, 1)
                    .scale(joint, KeyTimes.of(0), 1, 1, 1);
        }
        List<String> warnings = new ArrayList<>();
        Model written = read(Models.bytes(model.withAddedClip(clip.build()), "b.vrma", warnings::add));
        assertThat(written.clips().get(0).tracks().stream().map(track -> track.joint() + " " + track.property()))
                .containsExactly("0 TRANSLATION", "0 ROTATION", "1 ROTATION");
        assertThat(warnings).singleElement().asString().endsWith("leftEye, spine");
    }

    @Test
    void anAnimationRestsInVrmsTPoseHoweverTheCharacterDoes() {
        Skeleton skeleton = animationVia(
                        Map.of(
                                "leftUpperArm", new Quaternionf().rotateZ(-0.7f),
                                "leftHand", new Quaternionf().rotateZ(-0.3f).rotateX(0.8f),
                                "leftIndexProximal", new Quaternionf().rotateZ(-0.5f),
                                "leftUpperLeg", new Quaternionf().rotateZ(0.1f),
                                "rightUpperLeg", new Quaternionf().rotateZ(-0.1f),
                                "leftFoot", new Quaternionf().rotateY(0.3f)),
                        "jaw")
                .skeleton();
        Map.of(
                        "leftUpperArm leftHand", new Vector3f(1, 0, 0),
                        "leftHand leftMiddleProximal", new Vector3f(1, 0, 0),
                        "leftIndexProximal leftIndexDistal", new Vector3f(1, 0, 0),
                        "rightThumbMetacarpal rightThumbDistal", new Vector3f(-1, 0, 1).normalize(),
                        "leftUpperLeg leftFoot", new Vector3f(0, -1, 0))
                .forEach((ends, direction) -> assertThat(between(skeleton, ends.split(" ", 2)[0], ends.split(" ", 2)[1])
                                .distance(direction))
                        .as(ends)
                        .isLessThan(1e-3f));
        assertThat(between(skeleton, "leftLittleProximal", "leftIndexProximal").y)
                .isCloseTo(0, within(1e-3f));
        assertThat(between(skeleton, "leftFoot", "leftToes").x).isCloseTo(0, within(1e-3f));
    }

    @Test
    void aGapInAFingerIsFilled() {
        Skeleton skeleton = animationVia(Map.of(), "leftRingIntermediate").skeleton();
        assertThat(skeleton.path(skeleton.joint("leftRingDistal")))
                .endsWith("leftHand/leftRingProximal/leftRingIntermediate/leftRingDistal");
    }
}
