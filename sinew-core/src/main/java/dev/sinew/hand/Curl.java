package dev.sinew.hand;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * How a finger other than the thumb closes and spreads. A full curl ends at the same angles however bent the straight
 * pose is, so a hand that was modelled relaxed does not close through its palm.
 */
final class Curl {
    /** Degrees at each joint of a fist, by the number of bones. A joint at the fingertip takes the spare one. */
    private static final float[][] FIST = {{115}, {90, 105}, {85, 100, 62, 20}, {75, 80, 55, 40}};
    /** Degrees at each joint of a finger that is pulled tight round something. */
    private static final float[] TIGHT = {90, 118, 95, 70};
    /** Degrees toward the thumb at full spread, by finger. */
    private static final float[] FULL_SPREAD = {0, 16, 3, -10, -24};
    /** The same for fingers that are pressed together, measured from the hand's own direction. */
    private static final float[] PRESSED = {0, -4, -1, 2, 5};
    /** How far a knuckle bends back to make room for something large. */
    private static final float KNUCKLE_EXTENSION = Trig.radians(25);
    /**
     * The knuckle's direction counts alone once its part in the palm's plane is this long. Under that, each unit
     * missing adds this much of the hand's direction.
     */
    private static final float CLEAR_DIRECTION = 0.7f, HAND_DIRECTION_GAIN = 4;
    /** The least share of a fist's angle that a curl turns a joint by, however bent it rests. */
    private static final float MIN_TRAVEL = 0.1f;

    final Digit digit;
    private final boolean unbend;
    private final Vector3f hinge;
    private final Vector3f spreadAxis;
    private final float splay;
    private final float[] bent = new float[Digit.MAX_JOINTS];
    private final float[] travel = new float[Digit.MAX_JOINTS];
    private final Quaternionf yaw = new Quaternionf();
    private final Quaternionf flex = new Quaternionf();

    /** With {@code unbend}, a curl of 0 is a straight line rather than the straight pose. */
    Curl(Digit digit, Palm palm, boolean unbend) {
        this.digit = digit;
        this.unbend = unbend;
        spreadAxis = palm.spreadAxis();
        // A finger that rests closed shows no direction in the palm's plane, and then goes by the hand's.
        Vector3f flat = Vectors.reject(digit.direction(0), palm.inward(), new Vector3f());
        flat = Digit.unit(flat.fma(Math.max(0, CLEAR_DIRECTION - flat.length()) * HAND_DIRECTION_GAIN, palm.along()));
        splay = Vectors.signedAngle(palm.along(), flat, spreadAxis);
        hinge = flat.cross(palm.inward(), new Vector3f());
        for (int i = 0; i < digit.joints.length; i++) {
            if (i < digit.bones) {
                bent[i] = Vectors.signedAngle(i == 0 ? flat : digit.direction(i - 1), digit.direction(i), hinge);
            }
            float full = Trig.radians(FIST[digit.bones - 1][i]);
            travel[i] = unbend ? full - bent[i] : Math.max(full - bent[i], MIN_TRAVEL * full);
        }
    }

    /** How far the straight pose is bent, over all its joints, in radians. */
    float restingBend() {
        return bent[0] + bent[1] + bent[2] + bent[3];
    }

    /** The finger at a curl from 0 to 1 and a spread from -1 to 1. */
    FingerPose pose(float curl, float spread, FingerPose dest) {
        for (int i = 0; i < dest.joints.length; i++) {
            hinge.mul(Scalars.lerp(unbend ? -bent[i] : 0, travel[i], curl), dest.joints[i]);
        }
        // Closing takes the fingers side by side, as the ligaments of a knuckle do.
        int place = digit.finger.place;
        float fan = spread >= 0 ? Trig.radians(FULL_SPREAD[place]) : splay - Trig.radians(PRESSED[place]);
        float sideways = spread * fan * (1 - curl) - splay * curl;
        if (sideways != 0) {
            Rotations.axisAngle(spreadAxis, sideways, yaw).mul(Rotations.fromVector(dest.joints[0], flex));
            Rotations.toVector(yaw, dest.joints[0]);
        }
        return dest;
    }

    /** From bent back, through straight, to tighter than a fist. */
    ClosingPath closing() {
        FingerPose wide = new FingerPose();
        for (int i = 0; i < digit.bones; i++) {
            hinge.mul(-Math.max(0, bent[i]) - (i == 0 ? KNUCKLE_EXTENSION : 0), wide.joints[i]);
        }
        FingerPose closed = new FingerPose();
        for (int i = 0; i < digit.bones; i++) {
            hinge.mul(Trig.radians(TIGHT[i]) - bent[i], closed.joints[i]);
        }
        return new ClosingPath(digit, hinge, wide, pose(0, 0, new FingerPose()), closed);
    }
}
