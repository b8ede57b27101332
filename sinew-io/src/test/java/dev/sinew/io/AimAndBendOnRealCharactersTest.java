package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class AimAndBendOnRealCharactersTest {
    private final Model model =
            Models.read(RealData.file("characters/quaternius_ual/AnimationLibrary_Godot_Standard.gltf"));
    private final Pose animated = new Pose(model.skeleton());
    private final Pose solved = new Pose(model.skeleton());

    private Rig rig(String text) {
        return RigFiles.parse(text, "test.rig.json").newRig(model.skeleton());
    }

    private Matrix4f frame(Rig rig, String bone) {
        return solved.modelMatrix(rig.joint(Bone.of(bone)), new Matrix4f()).normalize3x3();
    }

    private static float miss(Matrix4f frame, Vector3f origin, Vector3f forward, Vector3f goal) {
        Vector3f toGoal = goal.sub(frame.transformPosition(origin, new Vector3f()), new Vector3f());
        return Trig.degrees(Vectors.angle(frame.transformDirection(forward, new Vector3f()), toGoal));
    }

    @Test
    void aMuzzleStaysOnTargetThroughThePistolClips() {
        for (Clip clip : model.clips()) {
            if (!clip.name().startsWith("Pistol")) {
                continue;
            }
            Rig rig = rig("""
                    {"targets": {"muzzle": {"parent": "rightHand", "position": [0.02, 0.2, 0.07]}},
                     "components": [{"type": "aim", "bone": "rightHand", "base": "rightUpperArm", "followRatio": 0.1,
                                     "indirect": "muzzle", "forward": [0, 1, 0], "target": [0.6, 1.7, 3]}]}""");
            float worst = 0;
            for (float time = 0; time <= clip.duration(); time += 1 / 30f) {
                rig.solve(clip.sample(time, animated), 1 / 30f, solved);
                Vector3f muzzle = new Vector3f(0.02f, 0.2f, 0.07f), goal = new Vector3f(0.6f, 1.7f, 3);
                worst = Math.max(worst, miss(frame(rig, "rightHand"), muzzle, new Vector3f(0, 1, 0), goal));
            }
            assertThat(worst).as(clip.name()).isLessThan(0.1f);
        }
    }

    @Test
    void theSpineAimsARifleWithTheLeftHandOnItsForegripAndTheGazeOnTheTarget() {
        Rig rig = rig("""
                {"targets": {"enemy": {}, "rifle": {"parent": "upperChest", "position": [-0.04, 0.06, 0.13]},
                             "muzzle": {"parent": "rifle", "position": [0, 0.05, 0.7]},
                             "foregrip": {"parent": "rifle", "position": [0, 0, 0.25]}},
                 "components": [{"type": "limb", "tip": "leftHand", "target": "foregrip"},
                                {"type": "lookAt", "bones": 2, "target": "enemy"},
                                {"type": "limb", "tip": "rightHand", "target": "rifle"},
                                {"type": "aim", "bone": "upperChest", "bones": 3, "indirect": "muzzle",
                                 "forward": [0, 0, 1], "target": "enemy"}]}""");
        for (int degrees = -60; degrees <= 60; degrees++) {
            Vector3f goal = new Vector3f(0, 1.5f + degrees / 60f, 5).rotateY(Trig.radians(degrees));
            rig.target("enemy").position(goal);
            rig.solve(model.clip("Pistol_Idle_Loop").sample((degrees + 60) / 90f, animated), 1 / 60f, solved);
            Matrix4f chest = frame(rig, "upperChest");
            assertThat(miss(chest, new Vector3f(-0.04f, 0.11f, 0.83f), new Vector3f(0, 0, 1), goal))
                    .isLessThan(0.1f);
            Vector3f left = frame(rig, "leftHand").getTranslation(new Vector3f());
            assertThat(left.distance(chest.transformPosition(new Vector3f(-0.04f, 0.06f, 0.38f))))
                    .isLessThan(1e-4f);
            Vector3f right = frame(rig, "rightHand").getTranslation(new Vector3f());
            assertThat(right.distance(chest.transformPosition(new Vector3f(-0.04f, 0.06f, 0.13f))))
                    .isLessThan(1e-4f);
            assertThat(rig.components().get(1).status().reached()).isTrue();
        }
    }

    @Test
    void aChainAfterABendReachesThePointAndKeepsTheBendsShape() {
        for (int shape : new int[] {3, 13}) {
            Rig rig = rig("""
                    {"targets": {"point": {}, "lean": {}},
                     "components": [{"type": "chain", "base": "spine", "tip": "head", "target": "point"},
                       {"type": "bend", "base": "spine", "tip": "head", "target": "lean", "fitCurve": true, "shape": %d}]}""".formatted(shape));
            int head = rig.joint(Bone.of("head")), neck = rig.joint(Bone.of("neck"));
            Vector3f base = animated.modelPosition(rig.joint(Bone.of("spine")), new Vector3f());
            Vector3f goal = animated.modelPosition(head, new Vector3f()).sub(base);
            rig.target("lean").position(goal.rotateX(0.6f).add(base));
            Pose bent = rig.solve(animated, 0, new Pose(model.skeleton()));

            // The chain is left to carry the head 5 cm to the side and 5 mm in.
            bent.modelPosition(head, goal).sub(base);
            float reach = goal.length() - 0.005f;
            rig.target("point").position(goal.add(0.05f, 0, 0).normalize(reach).add(base));
            rig.reset();
            float kept = furthestTurn(rig.solve(animated, 0, solved), bent, neck);
            assertThat(solved.modelPosition(head, new Vector3f()).distance(goal))
                    .isLessThan(1e-4f);
            rig.components().get(1).enabled(false);
            rig.reset();
            float alone = furthestTurn(rig.solve(animated, 0, solved), bent, neck);
            assertThat(kept)
                    .as("degrees from the bend's curve, against the chain alone")
                    .isLessThan(alone);
        }
    }

    /** The most, in degrees, by which a joint from {@code top} down to the root differs between two poses. */
    private static float furthestTurn(Pose pose, Pose other, int top) {
        float most = 0;
        for (int joint = top; joint != Skeleton.NONE; joint = pose.skeleton().parent(joint)) {
            Quaternionf own = pose.rotation(joint, new Quaternionf());
            most = Math.max(most, Rotations.angle(own, other.rotation(joint, new Quaternionf())));
        }
        return Trig.degrees(most);
    }
}
