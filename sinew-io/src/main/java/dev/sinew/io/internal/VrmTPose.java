package dev.sinew.io.internal;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.humanoid.Slot.Side;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Stands a body in VRM's T-pose: legs straight down, toes ahead, arms and fingers straight out, palms down, and thumbs
 * half way to the front. Players take a VRM animation's rest pose to be this, whatever its nodes say.
 */
public final class VrmTPose {
    private final Humanoid body;
    private final Pose pose;
    private final Vector3fc up;
    private final Vector3fc forward;

    private VrmTPose(Humanoid body) {
        this.body = body;
        pose = body.referencePose(new Pose(body.skeleton()));
        up = body.up(new Vector3f());
        forward = body.forward(new Vector3f());
    }

    /** For a body with hands. A VRM avatar stands so already. */
    public static Pose of(Humanoid body) {
        VrmTPose standing = new VrmTPose(body);
        if (body.skeleton().hints().slots().isEmpty()) {
            float ankles = standing.ankleHeight();
            for (Side side : List.of(Side.LEFT, Side.RIGHT)) {
                standing.leg(side);
                standing.arm(side);
            }
            standing.raise(ankles - standing.ankleHeight());
        }
        return standing.pose;
    }

    public static boolean isFinger(Slot slot) {
        Slot above = slot.parent();
        return above != null && (above.on(Side.LEFT) == Slot.LEFT_HAND || isFinger(above));
    }

    private void leg(Side side) {
        Slot knee = Slot.LEFT_LOWER_LEG.on(side), foot = Slot.LEFT_FOOT.on(side), toes = Slot.LEFT_TOES.on(side);
        Quaternionf flat = pose.modelRotation(body.joint(foot), new Quaternionf());
        point(Slot.LEFT_UPPER_LEG.on(side), knee, up.negate(new Vector3f()));
        point(knee, foot, up.negate(new Vector3f()));
        pose.setModelRotation(body.joint(foot), flat);
        if (carries(foot, toes) && between(foot, toes).dot(forward) > 0) {
            roll(foot, up, between(foot, toes), forward);
        }
    }

    private void arm(Side side) {
        Vector3f out = up.cross(forward, new Vector3f()).mul(side == Side.LEFT ? 1 : -1);
        Slot elbow = Slot.LEFT_LOWER_ARM.on(side), hand = Slot.LEFT_HAND.on(side);
        point(Slot.LEFT_UPPER_ARM.on(side), elbow, out);
        point(elbow, hand, out);
        point(hand, Slot.LEFT_MIDDLE_PROXIMAL.on(side), out);
        Slot index = Slot.LEFT_INDEX_PROXIMAL.on(side), little = Slot.LEFT_LITTLE_PROXIMAL.on(side);
        if (carries(hand, index) && carries(hand, little)) {
            roll(hand, out, between(little, index), forward);
        }
        Vector3f halfWay = new Vector3f(out).add(forward);
        for (Slot slot : Slot.values()) {
            Slot above = slot.parent();
            if (above != null && slot.side() == side && isFinger(above)) {
                point(above, slot, slot.key().contains("Thumb") ? halfWay : out);
            }
        }
    }

    /** In some rigs a foot or a finger hangs from elsewhere. */
    private boolean carries(Slot bone, Slot end) {
        return body.has(bone) && body.has(end) && body.skeleton().isAncestor(body.joint(bone), body.joint(end));
    }

    private void point(Slot bone, Slot end, Vector3fc direction) {
        if (carries(bone, end)) {
            pose.turnInModel(body.joint(bone), Rotations.fromTo(between(bone, end), direction, new Quaternionf()));
        }
    }

    private void roll(Slot bone, Vector3fc axis, Vector3fc from, Vector3fc to) {
        float angle = Vectors.signedAngle(from, to, axis);
        pose.turnInModel(body.joint(bone), Rotations.axisAngle(axis, angle, new Quaternionf()));
    }

    private void raise(float height) {
        pose.setModelPosition(body.joint(Slot.HIPS), position(Slot.HIPS).fma(height, up));
    }

    private float ankleHeight() {
        return position(Slot.LEFT_FOOT).add(position(Slot.RIGHT_FOOT)).dot(up) / 2;
    }

    private Vector3f between(Slot from, Slot to) {
        return position(to).sub(position(from));
    }

    private Vector3f position(Slot slot) {
        return pose.modelPosition(body.joint(slot), new Vector3f());
    }
}
