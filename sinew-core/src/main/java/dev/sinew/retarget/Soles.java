package dev.sinew.retarget;

import dev.sinew.feet.Sole;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The points of a foot that retargeting goes by. */
final class Soles {
    private Soles() {}

    /** What the foot turns about once its heel is up, in model space. */
    static Vector3f pivot(Sole sole, Pose pose, Vector3f dest) {
        return sole.toes() == Skeleton.NONE ? sole.ball(pose, dest) : pose.modelPosition(sole.toes(), dest);
    }

    /** The height of the lowest point that bears weight. Toes that have a joint give way, and do not count. */
    static float lowest(Sole sole, Pose pose, Vector3fc up, Vector3f scratch) {
        float lowest = Math.min(
                sole.heel(pose, scratch).dot(up), sole.ball(pose, scratch).dot(up));
        return sole.toes() == Skeleton.NONE
                ? Math.min(lowest, sole.toe(pose, scratch).dot(up))
                : lowest;
    }
}
