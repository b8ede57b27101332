package dev.sinew.rig.definition;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.shape.parts.PosedCapsule;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Axes for every joint that mean the same on every rig: X to the left, Y up and Z forward while the body stands in its
 * reference pose, with its arms out and its palms down. What is no humanoid has the model's axes at rest. Immutable.
 */
public final class ReferenceAxes {
    /** In model space. */
    private final Orientation body = new Orientation();
    /** For each joint, the body's axes along the joint's own. */
    private final Orientation[] inJoint;
    /** For each joint, the turn from the body's axes to its own. */
    private final Quaternionf[] toJoint;

    private final Vector3f[] positions;

    ReferenceAxes(Skeleton skeleton, @Nullable Humanoid humanoid) {
        Pose pose = new Pose(skeleton);
        if (humanoid != null) {
            humanoid.referencePose(pose);
            Vector3f up = humanoid.up(new Vector3f()), forward = humanoid.forward(new Vector3f());
            Vector3f left = up.cross(forward, new Vector3f());
            body.set(
                    Rotations.fromAxes(left, up, forward, new Quaternionf()),
                    PosedCapsule.handedness(humanoid, pose) < 0);
            for (Slot.Side side : List.of(Slot.Side.LEFT, Slot.Side.RIGHT)) {
                Vector3f out = body.toOuter(new Vector3f(side == Slot.Side.LEFT ? 1 : -1, 0, 0), new Vector3f());
                holdArmOut(humanoid, pose, side, out, forward);
            }
        }
        inJoint = new Orientation[skeleton.jointCount()];
        toJoint = new Quaternionf[inJoint.length];
        positions = new Vector3f[inJoint.length];
        for (int joint = 0; joint < inJoint.length; joint++) {
            Orientation own = pose.modelOrientation(joint, new Orientation());
            inJoint[joint] = new Orientation()
                    .set(own.toInner(body.rotation(), new Quaternionf()), own.mirrored() != body.mirrored());
            toJoint[joint] = body.rotation().conjugate(new Quaternionf()).mul(own.rotation());
            positions[joint] = body.toInner(pose.modelPosition(joint, new Vector3f()), new Vector3f());
        }
    }

    /** A reference pose may have its arms out, down or anywhere between. */
    private static void holdArmOut(Humanoid humanoid, Pose pose, Slot.Side side, Vector3fc out, Vector3fc forward) {
        int upper = humanoid.joint(Slot.LEFT_UPPER_ARM.on(side)), lower = humanoid.joint(Slot.LEFT_LOWER_ARM.on(side));
        int hand = humanoid.joint(Slot.LEFT_HAND.on(side));
        Quaternionf turn = new Quaternionf();
        pose.turnInModel(upper, Rotations.fromTo(between(pose, upper, lower), out, turn));
        pose.turnInModel(lower, Rotations.fromTo(between(pose, lower, hand), out, turn));
        int[] knuckles = List.of(
                        Slot.LEFT_INDEX_PROXIMAL,
                        Slot.LEFT_MIDDLE_PROXIMAL,
                        Slot.LEFT_RING_PROXIMAL,
                        Slot.LEFT_LITTLE_PROXIMAL)
                .stream()
                .mapToInt(slot -> humanoid.joint(slot.on(side)))
                .filter(joint -> joint != Skeleton.NONE)
                .toArray();
        if (hand == Skeleton.NONE || knuckles.length < 2) {
            return;
        }
        Vector3f along = new Vector3f();
        for (int knuckle : knuckles) {
            along.add(between(pose, hand, knuckle));
        }
        pose.turnInModel(hand, Rotations.fromTo(along, out, turn));
        Vector3f toThumbSide = between(pose, knuckles[knuckles.length - 1], knuckles[0]);
        pose.turnInModel(hand, Rotations.axisAngle(out, Vectors.signedAngle(toThumbSide, forward, out), turn));
    }

    private static Vector3f between(Pose pose, int from, int to) {
        return to == Skeleton.NONE
                ? new Vector3f()
                : pose.modelPosition(to, new Vector3f()).sub(pose.modelPosition(from, new Vector3f()));
    }

    /** The body's axes in model space. */
    public Orientation body(Orientation dest) {
        return dest.set(body);
    }

    /** Steps from a joint's own frame into the reference axes that it carries. */
    public Orientation enter(int joint, Orientation frame) {
        Orientation step = inJoint[joint];
        frame.append(
                step.rotation().x(),
                step.rotation().y(),
                step.rotation().z(),
                step.rotation().w());
        return frame.set(frame.rotation(), frame.mirrored() != step.mirrored());
    }

    /** Changes the model rotation of a joint's reference axes into that of the joint. */
    public Quaternionf leave(int joint, Quaternionf rotation) {
        return rotation.mul(toJoint[joint]);
    }

    /** Adds {@code share} of the way from one joint to another in the reference pose, along these axes. */
    public Vector3f addOffset(int from, int to, float share, Vector3f dest) {
        return dest.fma(share, positions[to]).fma(-share, positions[from]);
    }
}
