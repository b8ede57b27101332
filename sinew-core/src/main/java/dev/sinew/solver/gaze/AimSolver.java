package dev.sinew.solver.gaze;

import dev.sinew.InputException;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import dev.sinew.solver.internal.BoneAxis;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Turns a bone, and some joints above it, so that a ray which the bone carries passes through a goal. The ray may start
 * anywhere, as a muzzle does. It is a closed form with no history, and solving allocates nothing.
 */
public final class AimSolver {
    /** Sines of the angle from straight up or down, 2° and 15°, between which levelling fades in: there, no roll is level. */
    private static final float NO_LEVEL = 0.035f, FULL_LEVEL = 0.26f;

    private final Limits limits;
    private final Skeleton skeleton;
    private final int bone;
    private final int[] joints;
    private final boolean[] hinged;
    private @Nullable Vector3f plane;
    private @Nullable Vector3f level;

    // The ray, in the bone's own space.
    private final Vector3f rayOrigin = new Vector3f();
    private final Vector3f rayDirection;
    private final Vector3f rayTop = new Vector3f();

    // From the joint that is turning, in its parent's space.
    private final Vector3f origin = new Vector3f();
    private final Vector3f direction = new Vector3f();
    private final Vector3f top = new Vector3f();
    private final Vector3f toGoal = new Vector3f();
    private final Vector3f axis = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf turn = new Quaternionf();
    private final Quaternionf roll = new Quaternionf();

    /**
     * A solver whose ray runs along the bone.
     *
     * @param count how many joints share the turn: the bone and its parents
     */
    public AimSolver(Limits limits, int bone, int count) {
        this.limits = limits;
        this.bone = bone;
        skeleton = limits.skeleton();
        int top = bone, found = 1;
        for (; found < count && skeleton.parent(top) != Skeleton.NONE; found++) {
            top = skeleton.parent(top);
        }
        if (found != count) {
            throw new InputException(count + " is out of range: it must be from 1 to " + depth(bone) + ", which is "
                    + skeleton.describe(bone) + " and the joints above it");
        }
        joints = skeleton.chain(top, bone);
        hinged = new boolean[count];
        for (int i = 0; i < count; i++) {
            hinged[i] = limits.isHinge(joints[i])
                    && limits.get(joints[i]).orElseThrow().play() == 0;
        }
        rayDirection = along(skeleton, bone);
    }

    private int depth(int joint) {
        int depth = 0;
        for (int above = joint; above != Skeleton.NONE; above = skeleton.parent(above)) {
            depth++;
        }
        return depth;
    }

    /** The way a bone runs at rest, in its own space: to its main child, or for an end, straight on from its parent. */
    public static Vector3f along(Skeleton skeleton, int joint) {
        Vector3f axis = BoneAxis.of(skeleton, joint).div(skeleton.restScale(joint, new Vector3f()));
        return Vectors.normalize(axis) ? axis : axis.set(0, 1, 0);
    }

    /** The joints that turn, parents first, in a new array. */
    public int[] joints() {
        return joints.clone();
    }

    /** Sets the ray, in the bone's own space. Its top counts only with {@link #level}. */
    public AimSolver ray(Vector3fc origin, Vector3fc direction, Vector3fc top) {
        rayTop.set(top);
        rayOrigin.set(origin);
        rayDirection.set(direction);
        return this;
    }

    /** Keeps the ray's top toward this direction of model space; with null each turn is the shortest. */
    public AimSolver level(@Nullable Vector3fc up) {
        level = up == null ? null : new Vector3f(up);
        return this;
    }

    /** Lets joints turn only about this normal, in model space; null frees them. */
    public AimSolver plane(@Nullable Vector3fc normal) {
        Vector3f unit = normal == null ? null : new Vector3f(normal);
        if (unit != null && !Vectors.normalize(unit)) {
            throw new InputException("the plane's normal must be finite and not zero");
        }
        plane = unit;
        return this;
    }

    /**
     * Turns the joints toward {@code goal}, in model space. Each takes an even share of what is left to turn, within its
     * limit, and the bone takes the rest. What the bone's limit holds back goes to those above it that have room.
     *
     * @return false if the goal gives the bone no direction, being on it or not finite
     */
    public boolean solve(Pose pose, Vector3fc goal) {
        boolean seen = false, held = false;
        for (int i = 0; i < joints.length; i++) {
            seen = turn(pose, i, goal, 1f / (joints.length - i));
            held = limits.clampSoftly(pose, joints[i], turn);
        }
        for (int i = joints.length - 2; i >= 0 && held; i--) {
            turn(pose, i, goal, 1);
            held = limits.clamp(pose, joints[i], turn);
        }
        return seen;
    }

    /** The angle in radians between the ray and the way from its origin to a model-space goal; in the plane, if any. */
    public float error(Pose pose, Vector3fc goal) {
        goal.sub(pose.pointToModel(bone, rayOrigin, origin), toGoal);
        pose.vectorToModel(bone, rayDirection, direction);
        if (plane != null) {
            Vectors.reject(toGoal, plane, toGoal);
            Vectors.reject(direction, plane, direction);
        }
        return Vectors.angle(direction, toGoal);
    }

    private boolean turn(Pose pose, int index, Vector3fc goal, float share) {
        int joint = joints[index];
        measure(pose, index, goal);
        boolean flat = findAxis(pose, index);
        if (flat) {
            Vectors.reject(origin, axis, origin);
            Vectors.reject(direction, axis, direction);
            Vectors.reject(toGoal, axis, toGoal);
        }
        float distanceSquared = toGoal.lengthSquared();
        if (!(distanceSquared > 1e-8f * pose.translation(joint, scratch).lengthSquared())
                || !Float.isFinite(distanceSquared)
                || !Vectors.normalize(direction)) {
            return false;
        }
        // A turn keeps distances from the joint, so the point of the ray that lands on the goal is as far out as it:
        // |origin + t direction| = |goal|. For a goal too near for that, it is the ray's point nearest the joint.
        float lead = origin.dot(direction);
        float room =
                distanceSquared - Vectors.reject(origin, direction, scratch).lengthSquared();
        origin.fma(Math.max(0, Scalars.sqrt(Math.max(0, room)) - lead), direction);
        if (!Vectors.normalize(origin) || !Vectors.normalize(toGoal)) {
            return false;
        }
        if (level != null && !flat) {
            Rotations.fromTo(origin, toGoal, turn);
            turn.premul(Rotations.axisAngle(toGoal, rollToLevel(pose, joint, level), roll));
            if (Rotations.angle(turn) > 1e-6f) {
                pose.turnInParent(joint, Rotations.scale(turn, share, turn));
            }
        } else if (origin.distanceSquared(toGoal) > 1e-12f) {
            if (flat) {
                Rotations.axisAngle(axis, share * Vectors.signedAngle(origin, toGoal, axis), turn);
            } else {
                Rotations.scale(Rotations.fromTo(origin, toGoal, turn), share, turn);
            }
            pose.turnInParent(joint, turn);
        }
        return true;
    }

    /**
     * The angle about the line to the goal that levels the ray after {@link #turn}. A turn about that line keeps the
     * ray on the goal. It is level when its side s is square to up u: with a the line, (s·a)(u·a) + |s⊥||u⊥| cos φ = 0.
     */
    private float rollToLevel(Pose pose, int joint, Vector3fc modelUp) {
        Vector3f up = pose.vectorFromModel(skeleton.parent(joint), modelUp, axis);
        Vector3f side = Rotations.rotate(turn, top.cross(direction), top);
        if (!Vectors.normalize(up) || !Vectors.normalize(side)) {
            return 0;
        }
        float upAcross = Vectors.reject(up, toGoal, scratch).length();
        float across = upAcross * Vectors.reject(side, toGoal, scratch).length();
        if (!(across > 1e-6f)) {
            return 0;
        }
        float cosine = Scalars.clamp(-side.dot(toGoal) * up.dot(toGoal) / across, -1, 1);
        float angle = Vectors.signedAngle(side, up, toGoal) - Trig.atan2(Scalars.sqrt(1 - cosine * cosine), cosine);
        return (angle < -Trig.PI ? angle + 2 * Trig.PI : angle) * Scalars.smoothstep(NO_LEVEL, FULL_LEVEL, upAcross);
    }

    private void measure(Pose pose, int index, Vector3fc goal) {
        origin.set(rayOrigin);
        direction.set(rayDirection);
        top.set(rayTop);
        for (int i = joints.length - 1; i >= index; i--) {
            pose.pointToParent(joints[i], origin, origin);
            Rotations.rotate(pose.rotation(joints[i], turn), direction.mul(pose.scale(joints[i], scratch)), direction);
            Rotations.rotate(turn, top.mul(scratch), top);
        }
        pose.pointFromModel(skeleton.parent(joints[index]), goal, toGoal);
        toGoal.sub(pose.translation(joints[index], scratch));
        origin.sub(scratch);
    }

    /** Finds the one axis that the joint may turn about, if it is held to one. A normal goes by the transpose. */
    private boolean findAxis(Pose pose, int index) {
        int joint = joints[index];
        if (plane != null) {
            for (int i = 0; i < 3; i++) {
                pose.vectorToModel(skeleton.parent(joint), scratch.zero().setComponent(i, 1), scratch);
                axis.setComponent(i, scratch.dot(plane));
            }
            return Vectors.normalize(axis);
        }
        if (hinged[index]) {
            Rotations.rotate(pose.rotation(joint, turn), limits.hingeAxis(joint, axis), axis);
        }
        return hinged[index];
    }
}
