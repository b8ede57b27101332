package dev.sinew.solver;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.gaze.GazeCone;
import dev.sinew.solver.gaze.GazeLimiter;
import dev.sinew.solver.internal.MotionPlane;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Turns a bone so that its forward axis points at a goal, sharing the turn evenly with the joints above it. The bone
 * makes up for the way that they move it, so the ray from its origin passes through the goal.
 */
public final class LookAtSolver {
    /**
     * Lets a caller that has a memory steady the gaze. Directions are unit vectors in <em>gaze space</em>, where Z is
     * the way that the incoming pose looks and Y is its up.
     */
    public interface Steering {
        /** Over which shoulder to look for a goal behind: 1 or -1, as the sign of X. */
        float side(Vector3fc direction);

        /**
         * May change a direction before it is used: first the one for the joints above, if any, then the bone's own.
         *
         * @param direction within the limit; zero if the goal is at the eye, and if left so, nothing turns
         */
        void steer(boolean forBone, Vector3f direction);
    }

    /** Limits move the bone, and so change the way to a near goal; each round leaves a fraction of that. */
    private static final int PARALLAX_ROUNDS = 6;

    private final Skeleton skeleton;
    final int[] joints;
    private final int parent;
    final Vector3f forward;
    final Quaternionf gazeInBone = new Quaternionf();
    final boolean level;
    private final GazeCone cone = new GazeCone();
    private @Nullable GazeLimiter limiter;
    private @Nullable MotionPlane plane;
    private float weight = 1;
    /** The local rotations that a solve at less than full weight started from. */
    private Quaternionf[] incoming = {};

    // In the space of the first joint's parent, as the incoming pose has them.
    private final Orientation[] parentFrames;
    private final Orientation gaze = new Orientation();
    private final Vector3f goalInParent = new Vector3f();

    private final Vector3f direction = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Vector3f normal = new Vector3f();
    private final Vector3f unlimited = new Vector3f();
    private final Quaternionf share = new Quaternionf();
    private final Quaternionf shared = new Quaternionf();
    private final Quaternionf turn = new Quaternionf();

    /**
     * A solver with no limit on the turn.
     *
     * @param count how many joints share the turn: the bone and its parents
     * @param forward the way the bone looks, in its own space
     * @param up in its own space, to keep it from rolling as it turns sideways and up at once; null for the shortest turn
     */
    public LookAtSolver(Skeleton skeleton, int bone, int count, Vector3fc forward, @Nullable Vector3fc up) {
        if (count < 1) {
            throw new InputException(count + " joints cannot share a turn; give at least 1");
        }
        int top = bone;
        for (int i = 1; i < count; i++) {
            top = skeleton.parent(top);
            if (top == Skeleton.NONE) {
                throw new InputException(count + " joints cannot share the turn: " + skeleton.describe(bone)
                        + " has only " + (i - 1) + " above it");
            }
        }
        this.skeleton = skeleton;
        joints = skeleton.chain(top, bone);
        parent = skeleton.parent(top);
        parentFrames = new Orientation[count];
        Arrays.setAll(parentFrames, i -> new Orientation());
        this.forward = new Vector3f(forward);
        if (!Vectors.normalize(this.forward)) {
            throw new InputException("the forward axis of " + skeleton.describe(bone) + " is zero");
        }
        Vector3f y = up == null ? new Vector3f() : Vectors.reject(up, this.forward, new Vector3f());
        level = up != null && y.lengthSquared() > 1e-4f * up.lengthSquared() && Vectors.normalize(y);
        if (!level) {
            Vectors.perpendicular(this.forward, y);
        }
        Rotations.fromAxes(y.cross(this.forward, scratch), y, this.forward, gazeInBone);
        cone.setAngle(Trig.PI);
    }

    /** The joints that turn, parents first, in a new array. */
    public int[] joints() {
        return joints.clone();
    }

    /** Keeps the gaze within this angle, in radians from 0 to π, of the incoming pose's. */
    public LookAtSolver maxAngle(float angle) {
        if (!(angle >= 0 && angle <= Trig.PI)) {
            throw new InputException("maxAngle is " + angle + "; it must be from 0 to π");
        }
        cone.setAngle(angle);
        return this;
    }

    /** Blends each joint from the incoming pose (0) to the solved one (1). The first value below 1 allocates. */
    public LookAtSolver weight(float weight) {
        if (!(weight >= 0 && weight <= 1)) {
            throw new InputException("the weight is " + weight + "; it must be from 0 to 1");
        }
        if (weight < 1 && incoming.length == 0) {
            incoming = new Quaternionf[joints.length];
            Arrays.setAll(incoming, i -> new Quaternionf());
        }
        this.weight = weight;
        return this;
    }

    /** Keeps the joints within their limits; what one cannot turn, the others take. This allocates. */
    public LookAtSolver limits(Limits limits) {
        if (!limits.skeleton().names().equals(skeleton.names())) {
            throw new InputException("the limits were made for another skeleton than this solver's");
        }
        limiter = Arrays.stream(joints).anyMatch(limits::has) ? new GazeLimiter(limits, joints, forward) : null;
        return this;
    }

    /**
     * Keeps the motion in 2D: the joints turn about this model-space normal only, and gaze and goal count as their
     * shadows on the plane. Null is 3D. This allocates.
     */
    public LookAtSolver plane(@Nullable Vector3fc normal) {
        plane = normal == null ? null : new MotionPlane(skeleton, parent, normal);
        return this;
    }

    /**
     * Turns the joints toward {@code goal}, in model space. A goal that is not finite, or at the bone, leaves the pose.
     *
     * @return the angle left between the gaze and the goal, in radians
     */
    public float solve(Pose pose, Vector3fc goal) {
        if (weight == 1) {
            apply(pose, goal, null);
        } else if (weight > 0) {
            applyInPart(pose, goal);
        }
        return error(pose, goal);
    }

    private void applyInPart(Pose pose, Vector3fc goal) {
        for (int i = 0; i < joints.length; i++) {
            pose.rotation(joints[i], incoming[i]);
        }
        apply(pose, goal, null);
        for (int i = 0; i < joints.length; i++) {
            if (!incoming[i].equals(pose.rotation(joints[i], turn))) {
                pose.setRotation(joints[i], Rotations.normalize(Rotations.slerp(incoming[i], turn, weight, turn)));
            }
        }
    }

    /** The angle in the pose between the gaze and a model-space goal, in radians. */
    public float error(Pose pose, Vector3fc goal) {
        int bone = joints[joints.length - 1];
        goal.sub(pose.modelPosition(bone, scratch), direction);
        pose.vectorToModel(bone, forward, scratch);
        if (plane != null) {
            Vectors.reject(scratch, plane.inModel, scratch);
            Vectors.reject(direction, plane.inModel, direction);
        }
        return Vectors.angle(scratch, direction);
    }

    /** {@link #solve} at full weight, without measuring the result, and with a say in the directions. */
    @Internal
    public void apply(Pose pose, Vector3fc goal, @Nullable Steering steering) {
        if (!pose.pointFromModel(parent, goal, goalInParent).isFinite()) {
            return;
        }
        measureFrames(pose);
        if (plane != null && !flattenGaze(plane.normal(pose, normal))) {
            return;
        }
        if (limiter != null) {
            limiter.keepIncoming(pose);
        }
        int last = joints.length - 1;
        boolean seen = findDirection(pose);
        float side = findSide(direction, steering);
        shared.identity();
        if (last > 0 && findTurn(seen, side, steering, false)) {
            // Turns about one axis commute, so each joint can take its share in the frames as they were.
            Rotations.scale(turn, 1f / joints.length, share);
            for (int i = 0; i < last; i++) {
                pose.turnInParent(joints[i], parentFrames[i].turnToInner(share, turn));
                shared.mul(share);
            }
            seen = seen && findDirection(pose);
        }
        if (findTurn(seen, side, steering, true) || shared.w < 1) {
            turn.premul(shared.conjugate());
            pose.turnInParent(joints[last], parentFrames[last].turnToInner(turn, turn));
        }
        if (limiter != null && limiter.keepUnlimited(pose)) {
            limit(pose, limiter, side);
        }
    }

    private void limit(Pose pose, GazeLimiter legal, float side) {
        boolean moves = joints.length > 1 && findDirection(pose);
        cone.limit(unlimited.set(direction), side);
        legal.fit(pose, shared.identity());
        for (int round = 0; moves && round < PARALLAX_ROUNDS && findDirection(pose); round++) {
            cone.limit(direction, side);
            gaze.turnToOuter(Rotations.fromTo(unlimited, direction, turn), turn);
            moves = !turn.equals(shared, 2e-6f);
            legal.fit(pose, shared.set(turn));
        }
    }

    /** Makes the plane's normal the Y of gaze space, so that every turn is a yaw. False if the gaze lies along it. */
    private boolean flattenGaze(Vector3fc up) {
        Vectors.reject(gaze.toOuter(direction.set(0, 0, 1), direction), up, direction);
        if (direction.lengthSquared() < 1e-8f) {
            return false;
        }
        gaze.set(Rotations.fromAxes(up.cross(direction.normalize(), scratch), up, direction, turn), false);
        return true;
    }

    float findSide(Vector3fc direction, @Nullable Steering steering) {
        return !level && plane == null ? 0 : steering != null ? steering.side(direction) : direction.x() < 0 ? -1 : 1;
    }

    /** Whether it has neither limits nor a plane. */
    boolean isBare() {
        return limiter == null && plane == null;
    }

    private void measureFrames(Pose pose) {
        gaze.identity();
        for (int i = 0; i < joints.length; i++) {
            parentFrames[i].set(gaze);
            pose.appendLocal(joints[i], gaze);
        }
        gaze.append(gazeInBone.x, gazeInBone.y, gazeInBone.z, gazeInBone.w);
    }

    /** Sets {@link #direction}, in gaze space, from where the bone is now; zero and false if the goal is there too. */
    private boolean findDirection(Pose pose) {
        pose.translation(joints[joints.length - 1], scratch);
        for (int i = joints.length - 2; i >= 0; i--) {
            pose.pointToParent(joints[i], scratch, scratch);
        }
        goalInParent.sub(scratch, direction);
        if (plane != null) {
            Vectors.reject(direction, normal, direction);
        }
        if (direction.lengthSquared() > 1e-8f * scratch.lengthSquared() && Vectors.normalize(direction)) {
            gaze.toInner(direction, direction);
            direction.y = plane == null ? direction.y : 0;
            return true;
        }
        direction.zero();
        return false;
    }

    /** Sets {@link #turn} to the whole turn, in the parent's space; the identity, and false, if there is none to make. */
    private boolean findTurn(boolean seen, float side, @Nullable Steering steering, boolean forBone) {
        if (!steer(seen ? scratch.set(direction) : scratch.zero(), side, steering, forBone)) {
            turn.identity();
            return false;
        }
        gaze.turnToOuter(turnTo(scratch, turn), turn);
        return true;
    }

    boolean steer(Vector3f way, float side, @Nullable Steering steering, boolean forBone) {
        if (way.lengthSquared() > 0) {
            cone.limit(way, side);
        }
        if (steering != null) {
            steering.steer(forBone, way);
        }
        return !(way.z >= 0 && way.x * way.x + way.y * way.y < 1e-12f);
    }

    Quaternionf turnTo(Vector3fc way, Quaternionf dest) {
        return cone.turnTo(way, level, dest);
    }
}
