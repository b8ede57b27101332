package dev.sinew.smoothing;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Smooths a sensor's place and rotation while it is nearly still, and lets go as it moves. It measures the sensor's
 * noise, and strays from a reading by at most three standard deviations of that. So a clean signal passes as it is, and
 * the lag is shorter the faster the motion.
 */
public final class JitterFilter {
    /** In seconds, at rest. At 90 Hz it leaves a third of white noise. */
    private static final float HALF_LIFE = 0.04f;
    /** The greatest value of x / (1 + x^4). */
    private static final float PEAK = 0.57f;

    private final Vector3f position = new Vector3f(), lastPosition = new Vector3f(), step = new Vector3f();
    private final Quaternionf rotation = new Quaternionf(), lastRotation = new Quaternionf();
    private final Noise positionNoise = new Noise(), rotationNoise = new Noise();

    /** A signal's noise, from its third differences: those of smooth motion are next to nothing. */
    private static final class Noise {
        private static final int WINDOW = 32;
        /**
         * Three standard deviations along one axis, over the lower quartile of the differences' lengths. Their own
         * deviation is √20 times the noise's, and the quartile of a length in three dimensions is 1.1 times that.
         */
        private static final float BOUND_PER_QUARTILE = 0.61f;

        private final Vector3f lastStep = new Vector3f(), lastChange = new Vector3f(), change = new Vector3f();
        private final float[] recent = new float[WINDOW], sorted = new float[WINDOW];
        private int next;

        /** Takes the move since the last reading, and returns three deviations. Lost readings barely affect that. */
        float bound(Vector3fc step) {
            step.sub(lastStep, change);
            recent[next] = change.distance(lastChange);
            next = (next + 1) % WINDOW;
            lastStep.set(step);
            lastChange.set(change);
            System.arraycopy(recent, 0, sorted, 0, WINDOW);
            Arrays.sort(sorted);
            return BOUND_PER_QUARTILE * sorted[WINDOW / 4];
        }
    }

    /** Comes to rest on a reading at once. */
    public void settle(Vector3fc place, Quaternionfc turn) {
        lastPosition.set(position.set(place));
        lastRotation.set(rotation.set(turn));
    }

    /** Takes the next reading, and stays within {@code maxDistance} and {@code maxAngle} of it, whatever the noise. */
    public void follow(Vector3fc place, Quaternionfc turn, float maxDistance, float maxAngle, float dt) {
        float distance = Math.min(maxDistance, positionNoise.bound(place.sub(lastPosition, step)));
        Rotations.toVector(lastRotation.conjugate().premul(turn), step);
        float angle = Math.min(maxAngle, rotationNoise.bound(step));
        lastPosition.set(place);
        lastRotation.set(turn);
        float kept = Scalars.decay(HALF_LIFE, dt);
        place.lerp(position, kept * shareKept(position.distance(place), distance), position);
        Rotations.slerp(rotation, turn, 1 - kept * shareKept(Rotations.angle(rotation, turn), angle), rotation);
    }

    /** The gap times this share never exceeds {@code most}, and falls too gently for the filter to ring. */
    private static float shareKept(float gap, float most) {
        float x = PEAK * gap / most;
        return most > 0 ? 1 / (1 + x * x * x * x) : 0;
    }

    /** A live view. */
    public Vector3fc position() {
        return position;
    }

    /** A live view. */
    public Quaternionfc rotation() {
        return rotation;
    }
}
