package dev.sinew.solver.limit;

import dev.sinew.InputException;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.internal.BoneAxis;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A {@link JointLimit} on its joint. It works on the joint's <i>turn</i>, in a frame that has the bone along Y and the
 * hinge, or the cone's first axis, along X: local rotation = before × turn × after. A hinge's turn is X, then Z (its
 * play), then Y (its twist); a cone's is a swing, then a twist about Y. Immutable.
 */
public final class FittedLimit {
    /** In radians: less than this is rounding. Clamping leaves it, so that clamping twice changes nothing. */
    public static final float ROUNDING = 2e-6f;
    /** A bone within this cosine (41°) of X lies along it, and takes Y as its default across axis. */
    private static final float ALONG_X = 0.75f;
    /** An axis within this cosine (0.8°) of the bone does not cross it. */
    private static final float ALONG_BONE = 0.9999f;

    public final JointLimit limit;
    public final Quaternionfc before;
    public final Quaternionfc after;
    /** X and Y of the frame, in the joint's own space. */
    public final Vector3fc across;

    public final Vector3fc along;
    public final boolean isHinge;
    /** A hinge with neither play nor twist. */
    public final boolean isPlainHinge;

    public final boolean hasCone;
    public final AngleRange range;
    public final AngleRange play;
    public final AngleRange twist;
    public final float soft;
    /** A turn whose w is larger than this is too small to break the limit, which spares the trigonometry. */
    public final float minLegalW;
    /** The turn's x, y, z and w are the dot products of these four rows with the local rotation. */
    private final float[] rows = new float[16];

    public FittedLimit(Skeleton skeleton, int joint, JointLimit limit) {
        this.limit = limit.check();
        isHinge = limit.hinge().isPresent();
        range = AngleRange.of(limit.min(), limit.max());
        play = new AngleRange(0, limit.play());
        twist = AngleRange.of(limit.minTwist(), limit.maxTwist());
        soft = limit.soft();
        isPlainHinge = isHinge && limit.play() == 0 && limit.minTwist() == 0 && limit.maxTwist() == 0;
        hasCone = Math.min(limit.firstCone(), limit.secondCone()) < Trig.PI;

        // Neither the swing nor the twist of a turn is larger than the whole.
        float room = Math.min(
                Math.min(limit.firstCone(), limit.secondCone()), Math.min(-limit.minTwist(), limit.maxTwist()));
        minLegalW = isHinge || room < 0.01f ? 2 : Trig.cos(room / 2) + 1e-5f;

        Vector3f y = unit(limit.along().orElseGet(() -> BoneAxis.of(skeleton, joint)));
        Vector3f x = unit(limit.hinge()
                .or(limit::across)
                .orElseGet(() -> Math.abs(y.x) > ALONG_X ? new Vector3f(0, 1, 0) : new Vector3f(1, 0, 0)));
        if (Math.abs(x.dot(y)) > ALONG_BONE) {
            if (!isPlainHinge) {
                throw new InputException("the " + (isHinge ? "hinge" : "across")
                        + " axis lies along the bone. Give one that crosses it"
                        + (isHinge ? ", or leave out twist and play." : "."));
            }
            Vectors.perpendicular(x, y);
        }
        Vectors.normalize(isHinge ? Vectors.reject(y, x, y) : Vectors.reject(x, y, x));
        across = x;
        along = y;
        Quaternionf frame = Rotations.fromAxes(x, y, x.cross(y, new Vector3f()), new Quaternionf());
        Quaternionf zero = skeleton.restRotation(joint, new Quaternionf());
        limit.center().ifPresent(zero::mul);
        before = Rotations.normalize(zero.mul(frame));
        after = frame.conjugate();
        for (int i = 0; i < 4; i++) {
            Quaternionf part = new Quaternionf(i == 0 ? 1 : 0, i == 1 ? 1 : 0, i == 2 ? 1 : 0, i == 3 ? 1 : 0);
            part.premul(before).mul(after);
            System.arraycopy(new float[] {part.x, part.y, part.z, part.w}, 0, rows, 4 * i, 4);
        }
    }

    private static Vector3f unit(Vector3fc axis) {
        Vector3f unit = new Vector3f(axis);
        Vectors.normalize(unit);
        return unit;
    }

    /** Part {@code i} (x, y, z or w) of the turn of a local rotation. */
    public float part(int i, float x, float y, float z, float w) {
        return rows[4 * i] * x + rows[4 * i + 1] * y + rows[4 * i + 2] * z + rows[4 * i + 3] * w;
    }

    public Quaternionf toTurn(Quaternionfc local, Quaternionf dest) {
        float x = local.x(), y = local.y(), z = local.z(), w = local.w();
        return dest.set(part(0, x, y, z, w), part(1, x, y, z, w), part(2, x, y, z, w), part(3, x, y, z, w));
    }

    public Quaternionf toLocal(Quaternionf turn) {
        return Rotations.normalize(turn.premul(before).mul(after));
    }

    /** The most by which any angle of the turn (x, y, z, w) lies beyond its limit; negative if all are inside. */
    public float excess(float x, float y, float z, float w) {
        if (isPlainHinge) {
            float offAxis = 2 * Trig.atan2(length(y, z), length(x, w));
            float beyond = range.excess(hingeAngle(x, y, z, w));
            return offAxis > ROUNDING ? Math.max(offAxis, beyond) : beyond;
        }
        if (isHinge) {
            return Math.max(
                    range.excess(hingeAngle(x, y, z, w)),
                    Math.max(play.excess(playAngle(x, y, z, w)), twist.excess(rollAngle(x, y, z, w))));
        }
        float excess = twist.isFree() ? -Trig.PI : twist.excess(2 * Trig.atan2(y, w));
        if (!hasCone) {
            return excess;
        }
        float swing = 2 * Trig.atan2(length(x, z), length(y, w));
        return Math.max(excess, swing - coneToward(x * w + z * y, z * w - x * y));
    }

    /** Brings a turn within the limit, as {@link AngleRange#ease} does each angle, and returns whether it changed. */
    public boolean confine(Quaternionf turn, float margin, boolean eased) {
        return isHinge ? confineHinge(turn, margin, eased) : confineCone(turn, margin, eased);
    }

    private boolean confineHinge(Quaternionf turn, float margin, boolean eased) {
        float x = turn.x, y = turn.y, z = turn.z, w = turn.w;
        float angle = hingeAngle(x, y, z, w);
        float bend = range.confine(angle, soft, margin, eased);
        if (isPlainHinge) {
            if (bend == angle && length(y, z) < ROUNDING / 2) {
                return false;
            }
            Rotations.axisAngle(1, 0, 0, bend, turn);
            return true;
        }
        float tilted = playAngle(x, y, z, w), rolled = rollAngle(x, y, z, w);
        float tilt = play.confine(tilted, soft, margin, eased), roll = twist.confine(rolled, soft, margin, eased);
        if (bend == angle && tilt == tilted && roll == rolled) {
            return false;
        }
        Rotations.axisAngle(1, 0, 0, bend, turn)
                .mul(0, 0, Trig.sin(tilt / 2), Trig.cos(tilt / 2))
                .mul(0, Trig.sin(roll / 2), 0, Trig.cos(roll / 2));
        return true;
    }

    private boolean confineCone(Quaternionf turn, float margin, boolean eased) {
        float cosine = length(turn.y, turn.w), sine = length(turn.x, turn.z);
        float twistSine = cosine > 1e-12f ? turn.y / cosine : 0, twistCosine = cosine > 1e-12f ? turn.w / cosine : 1;
        float x = turn.x * twistCosine + turn.z * twistSine, z = turn.z * twistCosine - turn.x * twistSine;
        boolean changed = false;
        if (hasCone) {
            float swing = 2 * Trig.atan2(sine, cosine);
            float kept = AngleRange.ease(swing, coneToward(x, z), soft, margin, eased);
            if (kept < swing) {
                float scale = Trig.sin(kept / 2) / sine;
                x *= scale;
                z *= scale;
                cosine = Trig.cos(kept / 2);
                changed = true;
            }
        }
        if (!twist.isFree()) {
            float rolled = 2 * Trig.atan2(twistSine, twistCosine);
            float roll = twist.confine(rolled, soft, margin, eased);
            if (roll != rolled) {
                twistSine = Trig.sin(roll / 2);
                twistCosine = Trig.cos(roll / 2);
                changed = true;
            }
        }
        if (changed) {
            turn.set(x, 0, z, cosine).mul(0, twistSine, 0, twistCosine);
        }
        return changed;
    }

    /** The cone's angle for a swing about the axis (x, 0, z), of any length: the ellipse's radius that way. */
    public float coneToward(float x, float z) {
        float first = limit.firstCone(), second = limit.secondCone();
        float scaled = length(x * second, z * first);
        return first == second || scaled < 1e-15f ? Math.min(first, second) : first * second * length(x, z) / scaled;
    }

    public float hingeAngle(float x, float y, float z, float w) {
        return isPlainHinge ? 2 * Trig.atan2(x, w) : Trig.atan2(2 * (y * z + w * x), 1 - 2 * (x * x + z * z));
    }

    public static float playAngle(float x, float y, float z, float w) {
        return Trig.asin(2 * (w * z - x * y));
    }

    /** A hinge's twist. */
    public static float rollAngle(float x, float y, float z, float w) {
        return Trig.atan2(2 * (x * z + w * y), 1 - 2 * (y * y + z * z));
    }

    public static float length(float a, float b) {
        return Scalars.sqrt(a * a + b * b);
    }
}
