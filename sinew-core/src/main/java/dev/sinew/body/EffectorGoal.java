package dev.sinew.body;

import dev.sinew.InputException;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * What one part of the body is asked to do, in model space. With no position or rotation of its own, its target is
 * where the incoming pose has it. A target that is not finite counts for nothing. Nothing here allocates.
 */
public final class EffectorGoal {
    final Slot slot;
    final Vector3f position = new Vector3f();
    final Quaternionf rotation = new Quaternionf();
    final Vector3f floorPoint = new Vector3f();
    final Vector3f floorNormal = new Vector3f();

    /** From the incoming pose (0) to {@link #position} and {@link #rotation} (1). */
    float positionShare, rotationShare;

    boolean relative;
    boolean hasFloor;
    float reachT = 1, reachR, pull, resist;

    EffectorGoal(Slot slot) {
        this.slot = slot;
    }

    /** Where the joint is to be; for a finger, its tip. */
    public EffectorGoal position(Vector3fc position) {
        return position(position.x(), position.y(), position.z());
    }

    /** Where the joint is to be, in model space; for a finger, its tip. */
    public EffectorGoal position(float x, float y, float z) {
        position.set(x, y, z);
        positionShare = 1;
        return this;
    }

    /** The joint's rotation, as {@link dev.sinew.skeleton.Pose#modelRotation} gives it. It needs {@link #reachR}. */
    public EffectorGoal rotation(Quaternionfc rotation) {
        if (Float.isFinite(this.rotation.set(rotation).lengthSquared())) {
            Rotations.normalize(this.rotation);
        }
        rotationShare = 1;
        relative = false;
        return this;
    }

    /** The rotation as a turn away from the humanoid's reference pose, which is the same whatever the bone's axes. */
    public EffectorGoal turnFromReference(Quaternionfc turn) {
        rotation(turn);
        relative = true;
        return this;
    }

    /** Takes away position and rotation, which pins the part to the incoming pose. */
    public EffectorGoal pin() {
        positionShare = 0;
        rotationShare = 0;
        return this;
    }

    /** Blends the goal's position from the incoming pose (0) to the target (1, the default). */
    public EffectorGoal reachT(float share) {
        reachT = checkShare("reachT", share);
        return this;
    }

    /** Blends the goal's orientation from the incoming pose (0, the default) to the target (1). */
    public EffectorGoal reachR(float share) {
        reachR = checkShare("reachR", share);
        return this;
    }

    /** How much of the way that its own limb cannot go the rest of the body follows, from 0 (the default) to 1. */
    public EffectorGoal pull(float share) {
        pull = checkShare("pull", share);
        return this;
    }

    /** For an elbow, knee, shoulder or the chest: how much it keeps its incoming bend, from 0 (the default) to 1. */
    public EffectorGoal resist(float share) {
        resist = checkShare("resist", share);
        return this;
    }

    /** For a hand or foot: a plane to stay in front of, with its fingers or toes, in place of the ground. */
    public EffectorGoal floor(Vector3fc point, Vector3fc normal) {
        if (!BodyGoals.touchesFloor(slot)) {
            throw new InputException(slot.key() + " can have no floor. Only hands and feet can.");
        }
        hasFloor = floorPoint.set(point).isFinite() && Vectors.normalize(floorNormal.set(normal));
        if (!hasFloor) {
            throw new InputException("the floor of " + slot.key() + " must be finite, with a normal that is not zero");
        }
        return this;
    }

    /** Goes back to the ground. */
    public EffectorGoal noFloor() {
        hasFloor = false;
        return this;
    }

    void reset() {
        pin().noFloor().reachT(1).reachR(0).pull(0).resist(0);
    }

    private float checkShare(String name, float share) {
        if (!(share >= 0 && share <= 1)) {
            throw new InputException(name + " of " + slot.key() + " is " + share + "; it must be from 0 to 1");
        }
        return share;
    }
}
