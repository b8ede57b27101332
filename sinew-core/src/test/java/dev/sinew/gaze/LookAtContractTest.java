package dev.sinew.gaze;

import dev.sinew.math.Trig;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3f;

class LookAtContractTest extends ComponentContract {
    private static final String WORLD_TRAIL = "the trail is an angle in the world, which uneven scale distorts";

    private static Vector3f roundTheHead(float share) {
        float angle = 2 * Trig.PI * share;
        return new Vector3f(2 * Trig.sin(angle), 1.9f + 0.5f * Trig.sin(2 * angle), 2 * Trig.cos(angle));
    }

    private static float gazeError(TestScene scene, Vector3f goal) {
        return gazeError(scene, goal, new Vector3d(1));
    }

    /** {@code axes} has a 0 for the normal of a plane that the gaze keeps to. */
    private static float gazeError(TestScene scene, Vector3f goal, Vector3d axes) {
        Vector3d gaze = Figures.matrix(scene.solved, scene.rig.skeleton().joint("head"))
                .transformDirection(new Vector3d(0, 0, 1));
        return (float) gaze.mul(axes).angle(new Vector3d(goal.sub(scene.position(scene.solved, "head"))).mul(axes));
    }

    private static LookAt straightAhead(TestScene scene) {
        int head = scene.rig.skeleton().joint("head");
        return new LookAt()
                .bones(3)
                .point(scene.animated.pointToModel(head, scene.axis("head", 0, 0, 3), new Vector3f()));
    }

    private static LookAt limited(TestScene scene) {
        Limits.Builder limits = Limits.builder(scene.rig.skeleton());
        for (String joint : List.of("upperChest", "neck", "head")) {
            JointLimit limit = JointLimit.cone(0.2f).withTwist(-0.35f, 0.35f).withAlong(scene.axis(joint, 0, 1, 0));
            limits.set(joint, joint.equals("neck") ? limit.withSoft(0.1f) : limit);
        }
        scene.rig.limits(limits.build());
        return new LookAt().bones(3).target(scene.moving);
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario(
                                "three bones, target passing behind",
                                scene -> new LookAt().bones(3).target(scene.moving))
                        .path(share -> roundTheHead(0.98f * share))
                        .alreadyMet(LookAtContractTest::straightAhead)
                        .error(LookAtContractTest::gazeError)
                        .hash("b87e32d8ce6675c"),
                new Scenario("smoothed head", scene -> new LookAt().smooth(0.1f).target(scene.moving))
                        .path(share -> new Vector3f(Trig.sin(9 * share), 1.6f + Trig.sin(5 * share), 1))
                        .error(LookAtContractTest::gazeError)
                        .differsUnder(Variant.UNEVEN_ANCESTOR, WORLD_TRAIL)
                        .differsUnder(Variant.UNEVEN_PLACEMENT, WORLD_TRAIL)
                        .hash("dff8da836125a769"),
                new Scenario("limited neck", LookAtContractTest::limited)
                        .path(share -> roundTheHead(0.98f * share))
                        .error(LookAtContractTest::gazeError)
                        .hash("ca7803dffee458e5"),
                new Scenario(
                                "nodding in a plane",
                                scene -> new LookAt()
                                        .bones(2)
                                        .plane(new Vector3f(1, 0, 0))
                                        .target(scene.moving))
                        .path(share -> new Vector3f(0.3f, 1.6f + Trig.sin(7 * share), 1))
                        .differsUnder(
                                Variant.MOVED_ANCESTOR, "the plane stays with the character while the ancestor turns")
                        .error((scene, goal) -> gazeError(scene, goal, new Vector3d(0, 1, 1)))
                        .hash("29fe52fd87c6c0ef"));
    }
}
