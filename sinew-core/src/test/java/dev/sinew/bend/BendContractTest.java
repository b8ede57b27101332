package dev.sinew.bend;

import dev.sinew.math.Trig;
import dev.sinew.rig.Bone;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.Scenario.Check;
import dev.sinew.rig.Target;
import dev.sinew.rig.TestScene;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3f;

class BendContractTest extends ComponentContract {
    private static final String NO_GOAL = "a bend that is not fitted adds its angles to any pose, and has no goal";

    /** The goal is held at the chain's length, 0.5, up the hips' axis. */
    private static float lockedTipError(TestScene scene, Vector3f goal) {
        Matrix4d hips = Figures.matrix(scene.solved, scene.rig.skeleton().joint("hips"));
        Vector3d inHips = hips.invert(new Matrix4d()).transformPosition(new Vector3d(goal));
        return tipError(scene, "hips", new Vector3f(hips.transformPosition(inHips.setComponent(1, 0.5))));
    }

    private static float tipError(TestScene scene, String seenFrom, Vector3f goal) {
        Vector3f base = scene.position(scene.solved, seenFrom);
        Vector3d tip = new Vector3d(scene.position(scene.solved, "head").sub(base)), to = new Vector3d(goal.sub(base));
        return (float) Math.atan2(tip.cross(to, new Vector3d()).length(), tip.dot(to));
    }

    private static Target on(TestScene scene, String bone) {
        return Target.on(scene.rig, Bone.of(bone));
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario(
                                "tail, target all round the base",
                                scene -> Bend.of("tail1", "tail6").shape(7).target(scene.moving))
                        .path(share -> new Vector3f(Trig.sin(6 * share), 0.95f, -0.12f - Trig.cos(6 * share)))
                        .error((scene, goal) -> 0f)
                        .excusedFrom(Check.GOAL_MET, NO_GOAL)
                        .hash("6a7555334e061fb7"),
                new Scenario(
                                "fitted spine",
                                scene -> Bend.of("spine", "head")
                                        .fitCurve(true)
                                        .alignBones(2)
                                        .target(scene.moving))
                        .path(share -> new Vector3f(Trig.sin(7 * share), 1.8f, 0.6f * Trig.cos(5 * share)))
                        .error((scene, goal) -> tipError(scene, "spine", goal))
                        .hash("2e64f9a0afe905f"),
                new Scenario(
                                "fitted beyond its reach",
                                scene -> Bend.of("spine", "head")
                                        .fitCurve(true)
                                        .shape(17)
                                        .lockDistance(true)
                                        .targetBase(on(scene, "hips"))
                                        .target(scene.moving))
                        .path(share -> new Vector3f(0.1f, 1.5f, Trig.sin(5 * share)))
                        .error(BendContractTest::lockedTipError)
                        .hash("3ad1537d00cbbc90"),
                new Scenario(
                                "tail turned and twisted as a hand is",
                                scene -> Bend.of("tail1", "tail6")
                                        .useRotation(true)
                                        .scale(0.5f, 0.8f)
                                        .twistBones(3)
                                        .twistPropagation(0.7f)
                                        .target(on(scene, "leftHand")))
                        .error((scene, goal) -> 0f)
                        .excusedFrom(Check.GOAL_MET, NO_GOAL)
                        .hash("230e8ab296c0a8fe"));
    }
}
