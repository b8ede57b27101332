package dev.sinew.retarget;

import dev.sinew.legs.Leg;
import dev.sinew.legs.Legs;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Aligns what creatures have and humanoids' slots do not cover. Each leg reaches the same way as the source's, and a
 * tail lies as the source's does, since either may be modelled anyhow. The zigzag of a leg, the back and the neck are the
 * creature's build, and stay.
 */
final class CreatureAlignment {
    private final Pose from;
    private final Pose to;
    private final Orientation frame;

    /** @param to the character's reference pose, which is changed */
    CreatureAlignment(Pose from, Pose to, Orientation frame) {
        this.from = from;
        this.to = to;
        this.frame = frame;
    }

    /** A leg swings fore and aft, or round the body if it sprawls. Its sole stays as it is. */
    void legs(@Nullable Legs leaders, @Nullable Legs legs, boolean mirror) {
        if (leaders == null || legs == null || leaders.count() != legs.count()) {
            return;
        }
        for (int i = 0; i < legs.count(); i++) {
            Leg leader = leaders.get(mirror ? i ^ 1 : i), leg = legs.get(i);
            if (leader.sprawls == leg.sprawls) {
                Vector3fc axis = leg.sprawls ? legs.axes.up() : legs.axes.left();
                float swing = Vectors.signedAngle(between(to, leg.hip, leg.foot), led(leader.hip, leader.foot), axis);
                Quaternionf sole = to.modelRotation(leg.foot, new Quaternionf());
                to.turnInModel(leg.hip, Rotations.axisAngle(axis, swing, new Quaternionf()));
                if (!leg.sprawls) {
                    to.setModelRotation(leg.foot, sole);
                }
            }
        }
    }

    /** Each bone points as those that it follows do. */
    void tail(List<Integer> leaders, List<Integer> joints, List<JointPair> pairs) {
        for (JointPair pair : pairs) {
            if (joints.contains(pair.joint()) && leaders.contains(pair.source()) && leaders.contains(pair.next())) {
                Vector3f wanted =
                        along(from, leaders, pair.source()).lerp(along(from, leaders, pair.next()), pair.share());
                Vector3f own = along(to, joints, pair.joint());
                to.turnInModel(pair.joint(), Rotations.fromTo(own, frame.toOuter(wanted, wanted), new Quaternionf()));
            }
        }
    }

    /** The unit direction of a joint's bone. The last with nothing after it is taken to go on from the one before. */
    private static Vector3f along(Pose pose, List<Integer> chain, int joint) {
        int next = chain.indexOf(joint) + 1;
        int[] children = pose.skeleton().children(joint);
        Vector3f bone = next < chain.size()
                ? between(pose, joint, chain.get(next))
                : children.length > 0
                        ? between(pose, joint, children[0])
                        : between(pose, pose.skeleton().parent(joint), joint);
        Vectors.normalize(bone);
        return bone;
    }

    private Vector3f led(int top, int end) {
        return frame.toOuter(between(from, top, end), new Vector3f());
    }

    private static Vector3f between(Pose pose, int top, int end) {
        return pose.modelPosition(end, new Vector3f()).sub(pose.modelPosition(top, new Vector3f()));
    }
}
