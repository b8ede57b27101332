package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import org.joml.Matrix4f;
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
                {"targets": {"enemy": {}, "rifle": {"parent": "rightHand", "position": [0, 0.05, 0.03]},
                             "muzzle": {"parent": "rifle", "position": [0, 0.7, 0.05]},
                             "foregrip": {"parent": "rifle", "position": [0, -0.1, -0.05]}},
                 "components": [{"type": "limb", "tip": "leftHand", "target": "foregrip"},
                                {"type": "lookAt", "bones": 2, "target": "enemy"},
                                {"type": "aim", "bone": "upperChest", "bones": 3, "indirect": "muzzle",
                                 "forward": [0, 1, 0], "target": "enemy"}]}""");
        for (int degrees = -60; degrees <= 60; degrees++) {
            Vector3f goal = new Vector3f(0, 1.5f + degrees / 60f, 5).rotateY(Trig.radians(degrees));
            rig.target("enemy").position(goal);
            rig.solve(model.clip("Pistol_Idle_Loop").sample((degrees + 60) / 90f, animated), 1 / 60f, solved);
            Matrix4f hand = frame(rig, "rightHand");
            assertThat(miss(hand, new Vector3f(0, 0.75f, 0.08f), new Vector3f(0, 1, 0), goal))
                    .isLessThan(0.1f);
            Vector3f left = frame(rig, "leftHand").getTranslation(new Vector3f());
            assertThat(left.distance(hand.transformPosition(new Vector3f(0, -0.05f, -0.02f))))
                    .isLessThan(1e-4f);
            assertThat(rig.components().get(1).status().reached()).isTrue();
        }
    }

    @Test
    void aChainAfterABendReachesThePointAndKeepsTheBendsShape() {
        for (int shape : new int[] {3, 13}) {
            Rig rig = rig("""
                    {"targets": {"point": {}},
                     "components": [{"type": "chain", "base": "spine", "tip": "head", "target": "point"},
                       {"type": "bend", "base": "spine", "tip": "head", "target": "point", "fitCurve": true, "shape": %d}]}""".formatted(shape));
            int head = rig.joint(Bone.of("head")), middle = rig.joint(Bone.of("upperChest"));
            Vector3f base = animated.modelPosition(rig.joint(Bone.of("spine")), new Vector3f());
            Vector3f goal = animated.modelPosition(head, new Vector3f()).sub(base);
            rig.target("point").position(goal.rotateX(0.45f).add(base));
            rig.components().get(0).enabled(false);
            Vector3f bent = rig.solve(animated, 0, solved).modelPosition(middle, new Vector3f());

            // The bend lines the head up; the chain is left to move it 2 mm along that line.
            solved.modelPosition(head, goal).sub(base);
            rig.target("point").position(goal.normalize(goal.length() - 0.002f).add(base));
            rig.components().get(0).enabled(true);
            float kept = rig.solve(animated, 0, solved)
                    .modelPosition(middle, new Vector3f())
                    .distance(bent);
            assertThat(solved.modelPosition(head, new Vector3f()).distance(goal))
                    .isLessThan(1e-4f);
            rig.components().get(1).enabled(false);
            rig.reset();
            float alone = rig.solve(animated, 0, solved)
                    .modelPosition(middle, new Vector3f())
                    .distance(bent);
            assertThat(kept).as("the chest's way from the bend's curve").isLessThan(0.01f);
            assertThat(kept).as("against the chain alone").isLessThan(alone);
        }
    }
}
