package dev.sinew.io;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Pose;
import java.util.List;
import org.joml.Vector3f;

/**
 * How like its source a retargeted clip is, from joint positions at 30 Hz.
 *
 * @param limbDegrees the mean angle between the eight limb bones and the source's
 * @param sliding in leg lengths a second, where the source's foot stands
 * @param lowestAnkle above its standing height, in leg lengths
 */
record Likeness(double limbDegrees, double sourceSliding, double sliding, double lowestAnkle) {
    private static final List<Slot> BONE_ENDS =
            List.of(Slot.LEFT_LOWER_ARM, Slot.LEFT_HAND, Slot.LEFT_LOWER_LEG, Slot.LEFT_FOOT);

    static Likeness of(Humanoid actor, Clip motion, Humanoid body, Clip moved) {
        Pose from = new Pose(actor.skeleton()), to = new Pose(body.skeleton());
        Vector3f up = body.up(new Vector3f());
        double angles = 0, lowest = Double.POSITIVE_INFINITY;
        int count = 0;
        for (int step = 0; step <= motion.duration() * 30; step++) {
            motion.sample(step / 30f, from);
            moved.sample(step / 30f, to);
            for (Slot left : BONE_ENDS) {
                for (Slot end : List.of(left, left.mirror())) {
                    if (actor.has(end) && body.has(end)) {
                        angles += Math.toDegrees(bone(actor, from, end).angle(bone(body, to, end)));
                        count++;
                    }
                }
            }
            for (Slot foot : List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT)) {
                lowest = Math.min(
                        lowest,
                        to.modelPosition(body.joint(foot), new Vector3f()).dot(up));
            }
        }
        Sliding truth = Sliding.of(actor, motion);
        return new Likeness(
                angles / count,
                truth.meanWhereStanding(truth),
                Sliding.of(body, moved).meanWhereStanding(truth),
                (lowest - body.ankleHeight()) / body.legLength());
    }

    /** The bone that ends at a slot, along the body's left, up and forward. */
    private static Vector3f bone(Humanoid body, Pose pose, Slot end) {
        Vector3f bone = pose.modelPosition(body.joint(end), new Vector3f())
                .sub(pose.modelPosition(body.joint(end.parent()), new Vector3f()));
        Vector3f up = body.up(new Vector3f()), forward = body.forward(new Vector3f());
        return new Vector3f(bone.dot(up.cross(forward, new Vector3f())), bone.dot(up), bone.dot(forward));
    }

    double slidingRatio() {
        return sourceSliding > 0 ? sliding / sourceSliding : 0;
    }
}
