package dev.sinew.tracking;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The character in a T-pose, in model space. Throughout the package a joint's <em>turn</em> is its model rotation
 * relative to this pose, so that no bone's own axes matter.
 */
final class Avatar {
    final Humanoid body;
    final BodyShape shape;
    final Skeleton skeleton;
    final Limits limits;
    final Pose tPose;
    final Vector3fc up, forward, left;
    /** Takes X, Y and Z to left, up and forward. */
    final Quaternionfc axes;

    final int hips, head;
    /** The highest joint that carries the head and both arms. */
    final int chest;
    /** The height of a person whose head joint is as high: what distances are shares of, however big the skull. */
    final float size;

    private final Quaternionf rotation = new Quaternionf();

    Avatar(Humanoid body, BodyShape shape, Limits limits) {
        this.shape = shape;
        this.body = body;
        this.limits = limits;
        skeleton = body.skeleton();
        up = body.up(new Vector3f());
        forward = body.forward(new Vector3f());
        left = up.cross(forward, new Vector3f());
        axes = axesOf(body);
        hips = body.joint(Slot.HIPS);
        head = body.joint(Slot.HEAD);
        if (!skeleton.isAncestor(hips, head)) {
            throw new InputException("the head, " + skeleton.describe(head) + ", is not under the hips");
        }
        int fork = skeleton.parent(head);
        while (fork != hips
                && !(skeleton.isAncestor(fork, body.joint(Slot.LEFT_UPPER_ARM))
                        && skeleton.isAncestor(fork, body.joint(Slot.RIGHT_UPPER_ARM)))) {
            fork = skeleton.parent(fork);
        }
        chest = fork;
        tPose = body.referencePose(new Pose(skeleton));
        for (Slot.Side side : new Slot.Side[] {Slot.Side.LEFT, Slot.Side.RIGHT}) {
            int elbow = body.joint(Slot.LEFT_LOWER_ARM.on(side));
            aim(tPose, body.joint(Slot.LEFT_UPPER_ARM.on(side)), elbow, outward(side));
            aim(tPose, elbow, wrist(side), outward(side));
        }
        size = place(head).dot(up) / (Role.HEAD.up - DeviceMounts.EYES_ABOVE);
        if (!(size > 0)) {
            throw new InputException("the head, " + skeleton.describe(head) + ", is not above the feet");
        }
    }

    static Quaternionf axesOf(Humanoid body) {
        Vector3f up = body.up(new Vector3f()), forward = body.forward(new Vector3f());
        return Rotations.fromAxes(up.cross(forward, new Vector3f()), up, forward, new Quaternionf());
    }

    /** The hand or, lacking one, whatever ends the forearm. */
    int wrist(Slot.Side side) {
        int hand = body.joint(Slot.LEFT_HAND.on(side)), elbow = body.joint(Slot.LEFT_LOWER_ARM.on(side));
        return hand != Skeleton.NONE
                ? hand
                : IntStream.range(elbow, skeleton.jointCount())
                        .filter(joint -> skeleton.parent(joint) == elbow)
                        .findFirst()
                        .orElseThrow(() -> new InputException("the character has no "
                                + Slot.LEFT_HAND.on(side).key() + ": no joint lies under " + skeleton.describe(elbow)));
    }

    Vector3f outward(Slot.Side side) {
        return left.mul(side == Slot.Side.LEFT ? 1 : -1, new Vector3f());
    }

    /** The joint that a device places. */
    int placed(Role role) {
        return switch (role) {
            case HEAD -> head;
            case HIPS -> hips;
            case CHEST -> chest;
            case LEFT_HAND, RIGHT_HAND -> wrist(side(role));
            case LEFT_FOOT, RIGHT_FOOT -> body.joint(Slot.LEFT_FOOT.on(side(role)));
            case LEFT_ELBOW, RIGHT_ELBOW -> body.joint(Slot.LEFT_LOWER_ARM.on(side(role)));
            case LEFT_KNEE, RIGHT_KNEE -> body.joint(Slot.LEFT_LOWER_LEG.on(side(role)));
        };
    }

    /** The joint that a device turns with. */
    int carrier(Role role) {
        return switch (role) {
            case LEFT_ELBOW, RIGHT_ELBOW -> body.joint(Slot.LEFT_UPPER_ARM.on(side(role)));
            case LEFT_KNEE, RIGHT_KNEE -> body.joint(Slot.LEFT_UPPER_LEG.on(side(role)));
            default -> placed(role);
        };
    }

    static Slot.Side side(Role role) {
        return role.left > 0 ? Slot.Side.LEFT : Slot.Side.RIGHT;
    }

    /** Where the joint is in the T-pose, in a new vector. */
    Vector3f place(int joint) {
        return tPose.modelPosition(joint, new Vector3f());
    }

    Quaternionf turn(Pose pose, int joint, Quaternionf dest) {
        return pose.modelRotation(joint, dest)
                .mul(tPose.modelRotation(joint, rotation).conjugate());
    }

    void setTurn(Pose pose, int joint, Quaternionfc turn) {
        pose.setModelRotation(joint, tPose.modelRotation(joint, rotation).premul(turn));
    }

    /** Turns a joint so that another lies in this direction from it. This allocates. */
    static void aim(Pose pose, int joint, int tip, Vector3fc direction) {
        Vector3f bone = pose.modelPosition(tip, new Vector3f()).sub(pose.modelPosition(joint, new Vector3f()));
        pose.turnInModel(joint, Rotations.fromTo(bone, direction, new Quaternionf()));
    }
}
