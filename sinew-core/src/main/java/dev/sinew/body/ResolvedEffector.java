package dev.sinew.body;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** An effector on one skeleton, with its goal for the solve under way, in model space. */
final class ResolvedEffector {
    /** Below this reach or pull an effector's weight fades out, so that its part does not jump free at 0. */
    private static final float FADE_OUT_SHARE = 0.2f;

    /** The joint that it turns; {@link Skeleton#NONE} if the body lacks the part. */
    final int joint;
    /** The joint that it places: the same, or the end of a finger. */
    final int point;

    final Vector3f start = new Vector3f();
    final Vector3f position = new Vector3f();
    /** From the target that it was given to {@link #position}, where a floor is in the way. */
    final Vector3f lift = new Vector3f();

    final Quaternionf rotation = new Quaternionf();
    /** From going along with the body (0) to being held at {@link #position} and {@link #rotation} (1). */
    float positionWeight, rotationWeight;

    float pull, resist;
    /** From being pinned to the incoming pose (0) to having a target (1). */
    float targeted;

    private final Quaternionf reference = new Quaternionf();
    private final Quaternionf scratch = new Quaternionf();

    ResolvedEffector(Pose referencePose, int joint, int point) {
        this.joint = joint;
        this.point = point;
        if (joint != Skeleton.NONE) {
            referencePose.modelRotation(joint, reference);
        }
    }

    void release() {
        lift.zero();
        positionWeight = 0;
        rotationWeight = 0;
        pull = 0;
        resist = 0;
        targeted = 0;
    }

    /** Follows {@link #release}. */
    void begin(Pose pose, EffectorGoal goal) {
        resist = goal.resist;
        if (joint == Skeleton.NONE) {
            return;
        }
        position.set(pose.modelPosition(point, start));
        if (goal.positionShare > 0 && goal.reachT > 0) {
            targeted = goal.positionShare;
            mix(position, goal.position, goal.reachT * goal.positionShare);
        }
        if (Float.isFinite(position.lengthSquared())) {
            positionWeight = weightOf(goal.reachT);
            pull = positionWeight > 0 ? goal.pull : 0;
        } else {
            position.set(start);
        }
        if (goal.reachR > 0 && (goal.rotationShare == 0 || goal.rotation.isFinite())) {
            rotationWeight = weightOf(goal.reachR);
            pose.modelRotation(joint, rotation);
            if (goal.rotationShare > 0) {
                scratch.set(goal.rotation);
                mix(rotation, goal.relative ? scratch.mul(reference) : scratch, goal.reachR * goal.rotationShare);
            }
        }
    }

    /** Moves the goal out of a floor. A pinned part has no target of its own to fall short of. */
    void lift(Vector3f by) {
        position.add(by);
        lift.fma(targeted, by);
    }

    /** How hard it drags the body, from 0 to 1. */
    float strength() {
        return positionWeight * weightOf(pull);
    }

    /** Turns a position that the body gave the part into the one that the effector wants. */
    Vector3f blendToGoal(Vector3f carried) {
        return mix(carried, position, positionWeight);
    }

    Quaternionf blendToGoal(Quaternionf carried) {
        return mix(carried, rotation, rotationWeight);
    }

    static float weightOf(float share) {
        return Scalars.smoothstep(0, FADE_OUT_SHARE, share);
    }

    /** Moves {@code from} toward {@code to}, exactly at both ends. */
    static Vector3f mix(Vector3f from, Vector3f to, float share) {
        return share <= 0 ? from : share >= 1 ? from.set(to) : from.lerp(to, share);
    }

    static Quaternionf mix(Quaternionf from, Quaternionf to, float share) {
        if (share <= 0) {
            return from;
        }
        return share >= 1 ? from.set(to) : Rotations.normalize(Rotations.slerp(from, to, share, from));
    }
}
