package dev.sinew.solver.gaze;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The geometry of turning a head, in <em>gaze space</em>: Z is where the incoming pose looks, and Y is its up. */
public final class GazeCone {
    /** In radians: the widest cone is short of a half turn, which has no one direction. */
    private static final float MAX_ANGLE = Trig.radians(179);

    /** In radians: from this angle, and fully this much further on, a goal counts as over a shoulder. */
    private static final float BEHIND_FROM = Trig.radians(110), BEHIND_OVER = Trig.radians(40);
    /**
     * The level turn fades in over this range of the direction's horizontal part, since yaw jumps at straight up and
     * down.
     */
    private static final float STEEP = 0.1f, SHALLOW = 0.5f;
    /** It fades in likewise over this range of the yaw's cosine, since yaw jumps straight behind. */
    private static final float BEHIND_COSINE = -0.9f, ASIDE_COSINE = -0.3f;

    private float angle = -1;
    private float sine;
    private float cosine;
    private float behindCosine;
    private float fullyBehindCosine;
    private final Quaternionf shortest = new Quaternionf();

    public void setAngle(float maxAngle) {
        if (maxAngle != angle) {
            angle = maxAngle;
            float half = Math.min(maxAngle, MAX_ANGLE);
            sine = Trig.sin(half);
            cosine = Trig.cos(half);
            float behind = Math.max(half, BEHIND_FROM);
            behindCosine = Trig.cos(behind);
            fullyBehindCosine = Trig.cos(Math.min(Trig.PI, behind + BEHIND_OVER));
        }
    }

    /**
     * Brings a unit direction into the cone, toward which it keeps leaning. But one far behind counts as off to the
     * {@code side} (1 or -1 in X; 0 for neither), so that the head turns over a shoulder and does not tip back.
     */
    public void limit(Vector3f direction, float side) {
        if (direction.z >= cosine) {
            return;
        }
        float behind = Scalars.smoothstep(-behindCosine, -fullyBehindCosine, -direction.z);
        direction.set(direction.x + side * behind, direction.y, 0);
        if (!Vectors.normalize(direction)) {
            direction.set(side < 0 ? -1 : 1, 0, 0);
        }
        direction.mul(sine).z = cosine;
    }

    /**
     * The turn from Z to a unit direction. With {@code level} it is a yaw and a pitch, which keeps the eyes level where
     * the shortest turn would roll the head; toward straight up, down or back, where yaw jumps, it is the shortest.
     */
    public Quaternionf turnTo(Vector3fc direction, boolean level, Quaternionf dest) {
        float x = direction.x(), y = direction.y(), z = direction.z();
        float horizontal = Scalars.sqrt(x * x + z * z);
        float share = level && horizontal > STEEP
                ? Scalars.smoothstep(STEEP, SHALLOW, horizontal)
                        * Scalars.smoothstep(BEHIND_COSINE * horizontal, ASIDE_COSINE * horizontal, z)
                : 0;
        if (share > 0) {
            Rotations.normalize(
                    dest.set(-y * (horizontal + z), x * (1 + horizontal), x * y, (horizontal + z) * (1 + horizontal)));
        }
        if (share == 1) {
            return dest;
        }
        // 1 + z, without the cancellation near z = -1.
        Rotations.normalize(shortest.set(-y, x, 0, z >= 0 ? 1 + z : (x * x + y * y) / (1 - z)));
        return share == 0 ? dest.set(shortest) : Rotations.slerp(shortest, dest, share, dest);
    }
}
