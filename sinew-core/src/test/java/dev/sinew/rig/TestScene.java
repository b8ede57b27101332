package dev.sinew.rig;

import dev.sinew.ground.Ground;
import dev.sinew.math.Orientation;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A rig on one {@link Variant} of the test figure. A scenario speaks in the plain figure's metres and axes, and this
 * converts, so that every variant gets the same problem.
 */
public final class TestScene {
    private static final Skeleton PERSON = Figures.person();

    public final Rig rig;
    public final Pose animated;
    public final Pose solved;
    /** The target that the contract moves along the scenario's path. */
    public final Target moving = Target.inWorld();

    private final Variant variant;
    private final Pose plain = new Pose(PERSON);
    private final Matrix4f toWorld;
    private final Matrix4f fromWorld;

    public TestScene(Variant variant) {
        this.variant = variant;
        rig = new Rig(variant.skeleton()).place(variant.placement());
        animated = new Pose(rig.skeleton());
        solved = new Pose(rig.skeleton());
        toWorld = variant.placement().mul(variant.toModel());
        fromWorld = toWorld.invert(new Matrix4f());
        animate(0);
    }

    /** Sets {@link #animated} to {@link Figures#sway} at this time. */
    public void animate(float time) {
        variant.pose(Figures.sway(time, plain), animated);
    }

    /** The weight at which the scenario's component runs. */
    public float weight() {
        return rig.components().get(0).weight();
    }

    public Pose solve(float dt) {
        return rig.solve(animated, dt, solved);
    }

    public Vector3f world(Vector3fc point) {
        return toWorld.transformPosition(point, new Vector3f());
    }

    /** The placement that moves the character by a way in the plain figure's space. */
    public Matrix4f placement(Vector3fc way) {
        return variant.placement().translateLocal(toWorld.transformDirection(way, new Vector3f()));
    }

    /** A vector of the plain figure's space, in model space. */
    public Vector3f vector(float x, float y, float z) {
        return variant.toModel().transformDirection(new Vector3f(x, y, z));
    }

    /** A target that stays at a point. */
    public Target fixed(float x, float y, float z) {
        return Target.inWorld().position(world(new Vector3f(x, y, z)));
    }

    /** The world rotation that turns this joint as {@code rotation} turns the plain figure's. */
    public Quaternionf rotation(String joint, Quaternionf rotation) {
        Orientation frame = new Orientation();
        frame.set(variant.placement(), new Vector3f(), new Vector3f(), new Vector3f());
        animated.appendLocal(0, frame);
        return frame.toOuter(rotation.mul(variant.axes(PERSON.joint(joint)), new Quaternionf()), new Quaternionf());
    }

    /** A direction of the plain figure at rest, along this joint's own axes. */
    public Vector3f axis(String joint, float x, float y, float z) {
        return new Vector3f(x, y, z).rotate(variant.axes(PERSON.joint(joint)).conjugate());
    }

    /** Metres in model units. */
    public float length(float metres) {
        return metres * variant.unit();
    }

    /** A ground given in the plain figure's space, in this world. */
    public Ground ground(Ground plainGround) {
        Vector3f from = new Vector3f(), along = new Vector3f(), normal = new Vector3f();
        return (origin, direction, maxDistance, layers, dest) -> {
            float scale = fromWorld.transformDirection(direction, along).length();
            fromWorld.transformPosition(origin, from);
            if (!plainGround.raycast(from, along.div(scale), maxDistance * scale, layers, dest)) {
                return false;
            }
            dest.normal().mulTransposeDirection(fromWorld, normal);
            dest.set(dest.distance() / scale, normal.x, normal.y, normal.z);
            return true;
        };
    }

    /** Where a joint is in one of this scene's poses, in the plain figure's space, by separate forward kinematics. */
    public Vector3f position(Pose pose, String joint) {
        return variant.toModel().invert().transformPosition(Figures.position(pose, joint));
    }

    /** The farthest, in metres, that any joint of the solved pose is from the same joint in another scene. */
    float distanceTo(TestScene other) {
        float farthest = 0;
        for (String joint : PERSON.names()) {
            farthest = Math.max(farthest, position(solved, joint).distance(other.position(other.solved, joint)));
        }
        return farthest;
    }
}
