package dev.sinew.hand;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The way that each joint of a finger takes when it closes round something: from 0, wide open, to {@link #END}.
 *
 * @param hinge the unit normal of the plane that it closes in, in the hand's space; zero if there is no such plane
 */
record ClosingPath(Digit digit, Vector3fc hinge, FingerPose wide, FingerPose halfway, FingerPose closed) {
    static final float END = 2;

    Vector3f turn(int joint, float progress, Vector3f dest) {
        return progress < 1
                ? wide.joints[joint].lerp(halfway.joints[joint], progress, dest)
                : halfway.joints[joint].lerp(closed.joints[joint], progress - 1, dest);
    }

    /** The progress at which a joint's turn is nearest to this one. */
    float progressOf(int joint, Vector3f turn) {
        Vector3f middle = halfway.joints[joint];
        float late = share(middle, closed.joints[joint], turn), early = share(middle, wide.joints[joint], turn);
        return late * middle.distance(closed.joints[joint]) >= early * middle.distance(wide.joints[joint])
                ? 1 + late
                : 1 - early;
    }

    private static float share(Vector3f from, Vector3f to, Vector3f point) {
        float x = to.x - from.x, y = to.y - from.y, z = to.z - from.z;
        float along = x * (point.x - from.x) + y * (point.y - from.y) + z * (point.z - from.z);
        return along > 0 ? Math.min(1, along / (x * x + y * y + z * z)) : 0;
    }

    /** The most radians that the joint turns for one unit of progress. */
    float maxSpeed(int joint) {
        Vector3f middle = halfway.joints[joint];
        return Math.max(middle.distance(wide.joints[joint]), middle.distance(closed.joints[joint]));
    }
}
