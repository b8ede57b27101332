package dev.sinew.bend;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Turns a target's offset and roll into angles that never jump. They are taken as they are, except where they are discontinuous: behind the base, close to it, and where the roll passes a half turn. There they move at a bounded speed.
 */
final class BendFollower {
    /** The cosine of 135°: a target further round than this is behind the base. */
    private static final float BEHIND = -0.7071f;
    /**
     * A frame is crossed in substeps, so that a swing starts at the same moment at any frame rate. The most are those
     * of a 30 Hz frame.
     */
    private static final int SUBSTEP_RATE = 1920, MAX_SUBSTEPS = 64;
    /** In chain lengths: nearer to the base than this, a target's direction changes too fast to follow freely. */
    private static final float NEAR_BASE = 0.25f;

    private final Vector3f angles = new Vector3f();
    private final Vector3f lastOffset = new Vector3f();
    private float lastRoll;
    private boolean lagging;

    private final Vector3f between = new Vector3f();
    private final Vector3f wanted = new Vector3f();

    /** Has the next move be made at the bounded speed. */
    void lag() {
        lagging = true;
    }

    boolean isLagging() {
        return lagging;
    }

    /**
     * The angles about X and Y and the roll, as a live view.
     *
     * @param size the length that an offset counts as short against
     * @param speed in radians a second; 0 is no bound
     */
    Vector3fc follow(Vector3fc offset, float roll, float size, float speed, float dt, boolean fresh) {
        if (fresh) {
            angles.zero();
        }
        boolean clear = isContinuousAt(lastOffset, size)
                && isContinuousAt(offset, size)
                && Math.abs(roll - lastRoll) <= Trig.PI;
        if (fresh || speed == 0 || (clear && !lagging)) {
            stepToward(offset, roll, size, Float.POSITIVE_INFINITY);
        } else {
            int steps = (int) Scalars.clamp(dt * SUBSTEP_RATE + 0.5f, 1, MAX_SUBSTEPS);
            for (int left = steps - 1; left >= 0; left--) {
                float back = (float) left / steps;
                float rolled = left == 0 ? roll : Trig.wrap(roll + back * Trig.wrap(lastRoll - roll));
                stepToward(offset.lerp(lastOffset, back, between), rolled, size, speed * dt / steps);
            }
        }
        lastOffset.set(offset);
        lastRoll = roll;
        return angles;
    }

    private static boolean isContinuousAt(Vector3fc offset, float size) {
        float distance = offset.length();
        return distance > NEAR_BASE * size && offset.z() > BEHIND * distance;
    }

    private void stepToward(Vector3fc offset, float roll, float size, float step) {
        wanted.set(angles.x, angles.y, roll);
        // A target on the base has no direction, so the bend stays.
        if (offset.length() > 1e-4f * size) {
            BendFrame.angles(offset, wanted);
        }
        float distance = wanted.distance(angles);
        lagging = distance > step;
        angles.set(lagging ? angles.lerp(wanted, step / distance) : wanted);
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(angles);
        visitor.vector(lastOffset);
        lastRoll = visitor.number(lastRoll);
        lagging = visitor.flag(lagging);
    }
}
