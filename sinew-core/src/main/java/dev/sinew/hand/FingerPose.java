package dev.sinew.hand;

import dev.sinew.math.StateVisitor;
import java.util.Arrays;
import org.joml.Vector3f;

/**
 * A pose of one finger: for each joint, its turn away from the straight pose as axis × angle, in the space of the
 * straight hand. Such vectors mix by plain interpolation, whatever the bones' own axes.
 */
final class FingerPose {
    final Vector3f[] joints = new Vector3f[Digit.MAX_JOINTS];

    FingerPose() {
        Arrays.setAll(joints, joint -> new Vector3f());
    }

    /** One for each finger. */
    static FingerPose[] ofHand() {
        return Finger.ALL.stream().map(finger -> new FingerPose()).toArray(FingerPose[]::new);
    }

    FingerPose set(FingerPose other) {
        for (int i = 0; i < joints.length; i++) {
            joints[i].set(other.joints[i]);
        }
        return this;
    }

    /** Goes {@code share} of the way to another pose. */
    FingerPose mix(FingerPose other, float share) {
        if (share >= 1) {
            return set(other);
        }
        for (int i = 0; i < joints.length; i++) {
            joints[i].lerp(other.joints[i], share);
        }
        return this;
    }

    /** Goes toward another pose, each joint by no more than {@code angle}. */
    void approach(FingerPose other, float angle) {
        float farthest = 0;
        for (int i = 0; i < joints.length; i++) {
            farthest = Math.max(farthest, joints[i].distance(other.joints[i]));
        }
        mix(other, farthest > angle ? angle / farthest : 1);
    }

    void visitState(StateVisitor visitor) {
        for (Vector3f joint : joints) {
            visitor.vector(joint);
        }
    }
}
