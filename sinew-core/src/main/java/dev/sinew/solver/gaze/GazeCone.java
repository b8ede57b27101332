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
    /** Short of a half turn, which has no one direction. */
    private static final float WIDEST = Trig.radians(179);

    private static final float BEHIND_FROM = Trig.radians(110), BEHIND_OVER = Trig.radians(40);

    private float angle = -1;
    private float sine;
    private float cosine;
    private float behindCosine;
    private float fullyBehindCosine;
    private final Quaternionf shortest = new Quaternionf();

    public void setAngle(float maxAngle) {
        if (maxAngle != angle) {
            angle = maxAngle;
            float half = Math.min(maxAngle, WIDEST);
            sine = Trig.sin(half);
            cosine = Trig.cos(half);
            float behind = Math.max(half, BEHIND_FROM);
            behindCosine = Trig.cos(behind);
            fullyBehindCosine = Trig.cos(Math.min(Trig.PI, behind + BEHIND_OVER));
        }
    }

    /**
     * Brings a unit direction into the cone, toward which it keeps leaning. But one far behind counts as off to the
     * {@code side} (1 or -1 in X; 0 for neither), since nobody looks at the ceiling to see what is at their back.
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
        float flat = Scalars.sqrt(x * x + z * z);
        float share = level && flat > 0.1f
                ? Scalars.smoothstep(0.1f, 0.5f, flat) * Scalars.smoothstep(-0.9f * flat, -0.3f * flat, z)
                : 0;
        if (share > 0) {
            Rotations.normalize(dest.set(-y * (flat + z), x * (1 + flat), x * y, (flat + z) * (1 + flat)));
        }
        if (share == 1) {
            return dest;
        }
        // 1 + z, without the cancellation near z = -1.
        Rotations.normalize(shortest.set(-y, x, 0, z >= 0 ? 1 + z : (x * x + y * y) / (1 - z)));
        return share == 0 ? dest.set(shortest) : Rotations.slerp(shortest, dest, share, dest);
    }
}
