package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.legs.contact.ContactRule;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.List;
import org.joml.Vector3f;

/**
 * How much a clip's feet slide: the ground speed of the slower of ankle and toes, in leg lengths a second, for each step
 * of 1/30 s. Real feet roll, and so have some. Immutable.
 */
public final class Sliding {
    /** Steps a second. */
    public static final int RATE = SampledClip.USUAL_RATE;
    /** A foot slower than this, in leg lengths a second, stands. */
    public static final float STANDING = ContactRule.ROLLING;

    private final float[] left;
    private final float[] right;

    private Sliding(float[] left, float[] right) {
        this.left = left;
        this.right = right;
    }

    /** Measures a clip that travels by itself. A foot with no joint for its toes has its {@link FootShape#ball} measured. */
    public static Sliding of(Humanoid body, Clip clip) {
        int steps = (int) (clip.duration() * RATE + 1e-3f);
        List<FootShape> soles = List.of(FootShape.of(body, Slot.LEFT_FOOT), FootShape.of(body, Slot.RIGHT_FOOT));
        float[][] speeds = new float[2][steps];
        Vector3f up = body.up(new Vector3f());
        Pose from = new Pose(clip.skeleton()), to = clip.sample(0, new Pose(clip.skeleton()));
        Vector3f a = new Vector3f(), b = new Vector3f();
        for (int step = 0; step < steps; step++) {
            from.set(to);
            clip.sample((step + 1f) / RATE, to);
            for (int side = 0; side < 2; side++) {
                FootShape sole = soles.get(side);
                to.modelPosition(sole.foot(), a).sub(from.modelPosition(sole.foot(), b));
                float ankle = Vectors.reject(a, up, a).length();
                sole.pivot(to, a).sub(sole.pivot(from, b));
                speeds[side][step] = Math.min(ankle, Vectors.reject(a, up, a).length()) * RATE / body.legLength();
            }
        }
        return new Sliding(speeds[0], speeds[1]);
    }

    public int steps() {
        return left.length;
    }

    /** The speed of the left or right foot from {@code step / RATE} seconds to the next step. */
    public float speed(Slot foot, int step) {
        if (foot != Slot.LEFT_FOOT && foot != Slot.RIGHT_FOOT) {
            throw new InputException(foot.key() + " is no foot");
        }
        return (foot == Slot.LEFT_FOOT ? left : right)[step];
    }

    /** The mean speed over the steps in which that foot stands in {@code truth}; 0 if there are none. */
    public float meanWhereStanding(Sliding truth) {
        if (truth.steps() != steps()) {
            throw new InputException("the clips differ in length: " + steps() + " steps and " + truth.steps());
        }
        double sum = 0;
        int count = 0;
        for (Slot foot : List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT)) {
            for (int step = 0; step < steps(); step++) {
                if (truth.speed(foot, step) < STANDING) {
                    sum += speed(foot, step);
                    count++;
                }
            }
        }
        return count == 0 ? 0 : (float) (sum / count);
    }

    /**
     * The share that this repaired clip leaves of the sliding that {@code damaged} added to {@code truth}: 1 if it
     * repaired nothing, and below 0 if it slides less than the truth. NaN if none was added.
     */
    public float shareLeft(Sliding truth, Sliding damaged) {
        float own = truth.meanWhereStanding(truth);
        float added = damaged.meanWhereStanding(truth) - own;
        return added > 0 ? (meanWhereStanding(truth) - own) / added : Float.NaN;
    }
}
