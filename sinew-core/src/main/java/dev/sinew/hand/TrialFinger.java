package dev.sinew.hand;

import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import org.joml.Matrix3f;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A finger's points in a solid's space, on which turns are tried far more cheaply than on a pose. Joints are turned from
 * the knuckle out, and those beyond the one being turned are wide open.
 */
final class TrialFinger {
    private static final int BONES = Digit.MAX_JOINTS;

    /** Where each bone starts, then the tip. */
    final Vector3f[] points = vectors(BONES + 1);

    /** For each joint, from it to each later point, in the hand's space and before its own turn. */
    private final Vector3f[][] levers = new Vector3f[BONES][];
    /** For each joint, what takes a vector of the hand's space through the turns before it and into the solid's. */
    private final Matrix3f[] frames = new Matrix3f[BONES + 1];

    private final Quaternionf turn = new Quaternionf();
    private final Vector3f scratch = new Vector3f();

    TrialFinger() {
        Arrays.setAll(levers, joint -> vectors(BONES + 1));
        Arrays.setAll(frames, joint -> new Matrix3f());
    }

    private static Vector3f[] vectors(int count) {
        Vector3f[] vectors = new Vector3f[count];
        Arrays.setAll(vectors, i -> new Vector3f());
        return vectors;
    }

    /** Measures the finger on {@code pose}, where it is left straight, for a solid at this place in model space. */
    void read(Pose pose, ClosingPath closing, Vector3fc centre, Quaternionfc rotation) {
        Digit digit = closing.digit();
        digit.straighten(pose);
        for (int axis = 0; axis < 3; axis++) {
            digit.vectorToModel(pose, scratch.zero().setComponent(axis, 1));
            frames[0].setColumn(axis, Rotations.unrotate(rotation, scratch, scratch));
        }
        for (int i = 0; i <= digit.bones; i++) {
            digit.modelPoint(pose, i, points[i]);
        }
        for (int joint = digit.bones - 1; joint >= 0; joint--) {
            Vector3f bone = points[joint + 1].sub(points[joint], levers[joint][joint + 1]);
            digit.vectorFromModel(pose, bone);
            for (int i = joint + 2; i <= digit.bones; i++) {
                Rotations.rotate(turn, levers[joint + 1][i], levers[joint][i]).add(bone);
            }
            digit.limit(joint, Rotations.fromVector(closing.wide().joints[joint], turn));
        }
        Rotations.unrotate(rotation, points[0].sub(centre), points[0]);
    }

    /** Moves the points beyond a joint by its turn in the hand's space. The joints before it must have been kept. */
    void turn(Digit digit, int joint, Quaternionfc by) {
        digit.limit(joint, turn.set(by));
        for (int i = joint + 1; i <= digit.bones; i++) {
            frames[joint]
                    .transform(Rotations.rotate(turn, levers[joint][i], points[i]))
                    .add(points[joint]);
        }
    }

    /** Keeps the last {@link #turn}, which was this joint's, so that the next joint can be turned. */
    void keep(int joint) {
        frames[joint].rotate(turn, frames[joint + 1]);
    }
}
