package dev.sinew.solver.chain;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.solver.limit.AngleRange;
import dev.sinew.solver.limit.FittedLimit;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * One pivot of a {@link Linkage}: a ball, free or within a cone and twist range, or an axle with a range. Its frame is
 * that of the link above × mount × turn. Whatever moves it keeps it within its limit.
 */
public final class Link {
    /** Floats that {@link #save} writes. */
    static final int STRIDE = 4;

    final Quaternionf mount = new Quaternionf();
    final Quaternionf turn = new Quaternionf();
    /** To the next link or the tip, in this link's frame. */
    final Vector3f offset = new Vector3f();

    // In the linkage's space, as of the last forward pass.
    public final Quaternionf frame = new Quaternionf();
    final Vector3f position = new Vector3f();

    /** How readily it turns, above 0 and up to 1. */
    final float weight;
    /** Whether it is the play or the twist of the hinge above it. */
    final boolean sharesJoint;

    /** A ball's limit, if it has a cone or a twist range. */
    final @Nullable FittedLimit limit;
    /** Whether that is a round, hard cone and no more, for which these two spare all trigonometry. */
    final boolean isPlainCone;

    final float coneSine;
    final float coneCosine;
    /** How far a ball's soft limit is moved, for the stage that the solve is in. */
    float margin;

    // An axle's turn is origin × a turn by angle about axis. A plane makes an axle of a ball.
    boolean isAxle;
    final Vector3f axis = new Vector3f();
    final Quaternionf origin = new Quaternionf();
    float angle;
    float low;
    float high;
    private float middle;
    private float half;
    private final float soft;

    // Where the animation has it, within the limit.
    final Quaternionf start = new Quaternionf();
    private float startAngle;

    private final Quaternionf other = new Quaternionf();
    private final Vector3f own = new Vector3f();

    Link(float weight, boolean sharesJoint, float soft, @Nullable FittedLimit limit) {
        this.weight = weight;
        this.sharesJoint = sharesJoint;
        this.soft = soft;
        this.limit = limit;
        float cone = limit == null ? Trig.PI : limit.limit.firstCone();
        isPlainCone = limit != null && soft == 0 && limit.twist.isFree() && cone == limit.limit.secondCone();
        coneSine = Trig.sin(cone / 2);
        coneCosine = Trig.cos(cone / 2);
    }

    void makeBall() {
        isAxle = false;
        margin = 0;
        confine();
    }

    /** Makes it an axle about {@link #axis} from {@link #origin}, at {@code at} or the nearer end of its range. */
    void makeAxle(float middle, float half, float at) {
        isAxle = true;
        this.middle = middle;
        this.half = half >= Trig.PI - 1e-6f ? Float.POSITIVE_INFINITY : half;
        setMargin(0);
        setAngle(unwrap(at));
    }

    /** Makes a ball an axle about an axis of its own frame, with the range that its limit leaves that way. */
    void flatten(Vector3fc ownAxis) {
        axis.set(ownAxis);
        origin.set(turn);
        float back = freeAngle(-1), ahead = freeAngle(1);
        makeAxle((ahead - back) / 2, (ahead + back) / 2, 0);
    }

    /** Strides out to the first angle that breaks the limit, then halves the gap. */
    private float freeAngle(float sign) {
        FittedLimit bound = limit;
        float inside = 0, stride = Trig.PI / 8;
        boolean bracketed = false;
        while (bound != null && stride > 1e-6f && inside < 2 * Trig.PI) {
            Rotations.axisAngle(axis, sign * (inside + stride), other).premul(origin);
            if (bound.excess(other.x, other.y, other.z, other.w) > FittedLimit.ROUNDING / 2) {
                bracketed = true;
            } else {
                inside += stride;
            }
            stride *= bracketed ? 0.5f : 1;
        }
        return bracketed ? inside : 2 * Trig.PI;
    }

    void markStart() {
        start.set(turn);
        startAngle = angle;
    }

    boolean isLimited() {
        return isAxle || limit != null;
    }

    boolean isSoft() {
        return soft > 0;
    }

    /** 1 or -1 for an axle that stands near one end of its range and so can only bend that way, as a knee; else 0. */
    float openSide() {
        return isAxle && Math.abs(middle - angle) > half / 2 ? Math.signum(middle - angle) : 0;
    }

    /** Moves a soft limit out to the far end of its zone. */
    void loosen() {
        setMargin(soft);
    }

    /** Eases the link into its soft limit, and lets it go no further than that, or than the start of the zone. */
    void ease() {
        if (isAxle && Float.isFinite(half)) {
            float size = AngleRange.ease(Math.abs(angle - middle), half, soft, 0, true);
            setMargin(size - half);
            setAngle(middle + Math.copySign(size, angle - middle));
        } else if (!isAxle && limit != null) {
            limit.confine(turn, 0, true);
            setMargin(Math.min(0, limit.excess(turn.x, turn.y, turn.z, turn.w)));
        }
    }

    void setMargin(float wanted) {
        margin = Scalars.clamp(wanted, -soft, soft);
        float reach = half + Scalars.clamp(margin, -half, half);
        low = middle - reach;
        high = middle + reach;
    }

    void setAngle(float wanted) {
        angle = Scalars.clamp(wanted, low, high);
        Rotations.axisAngle(axis, angle, turn).premul(origin);
    }

    private float unwrap(float direction) {
        return middle + Trig.wrap(direction - middle);
    }

    /** Turns a ball about an axis of its own frame, by twice the arc tangent of half the vector's length. */
    void turnBySmallVector(float x, float y, float z) {
        Rotations.normalize(turn.mul(x / 2, y / 2, z / 2, 1));
        confine();
    }

    /** Turns by {@code by} about a unit axis of the linkage's space, as far as the link can turn that way. */
    void turnAbout(Vector3fc unitAxis, float by) {
        Rotations.unrotate(frame, unitAxis, own);
        if (isAxle) {
            setAngle(angle + by * own.dot(axis));
        } else {
            Rotations.normalize(turn.mul(Rotations.axisAngle(own, by, other)));
            confine();
        }
    }

    /** Makes {@code share} of the turn that takes one direction of its own frame nearest to another. */
    void swing(Vector3fc from, Vector3fc to, float share) {
        if (!isAxle) {
            Rotations.fromTo(from, to, other);
            Rotations.normalize(turn.mul(share < 1 ? Rotations.scale(other, share, other) : other));
            confine();
            return;
        }
        // A direction along the axle says nothing about the angle.
        float confidence =
                Scalars.smoothstep(0, 1e-5f, acrossAxle(from)) * Scalars.smoothstep(0, 1e-5f, acrossAxle(to));
        float best = angle + Vectors.signedAngle(from, to, axis);
        best = Float.isFinite(half) ? Scalars.clamp(unwrap(best), low, high) : best;
        setAngle(Scalars.lerp(angle, best, share * confidence));
    }

    private float acrossAxle(Vector3fc direction) {
        return Vectors.reject(direction, axis, own).lengthSquared() / (direction.lengthSquared() + 1e-20f);
    }

    void confine() {
        if (isPlainCone) {
            float squared = turn.x * turn.x + turn.z * turn.z;
            if (squared > coneSine * coneSine) {
                float swing = coneSine / Scalars.sqrt(squared), cosine = FittedLimit.length(turn.y, turn.w);
                float y = cosine > 1e-12f ? turn.y / cosine : 0, w = cosine > 1e-12f ? turn.w / cosine : 1;
                turn.set(turn.x * swing, y * coneCosine, turn.z * swing, w * coneCosine);
            }
        } else if (limit != null) {
            limit.confine(turn, margin, false);
        }
    }

    /** Goes {@code spread} of the way from the start to a legal pose, which three numbers from -1 to 1 pick. */
    void randomize(float a, float b, float c, float spread) {
        if (isAxle) {
            float far = Float.isFinite(half) ? middle + a * half : startAngle + a * Trig.PI;
            setAngle(Scalars.lerp(startAngle, far, spread));
            return;
        }
        if (limit == null) {
            Rotations.fromVector(own.set(a, b / 4, c).mul(2), other).premul(start);
        } else {
            float roll = limit.twist.isFree() ? b : limit.twist.middle() + b * limit.twist.half();
            Rotations.fromVector(own.set(a * limit.limit.firstCone(), 0, c * limit.limit.secondCone()), other)
                    .mul(0, Trig.sin(roll / 2), 0, Trig.cos(roll / 2));
        }
        Rotations.normalize(Rotations.slerp(start, other, spread, turn));
        confine();
    }

    /** Writes how far it is from its start, which still means something once the animation has moved on. */
    void save(float[] to, int at) {
        if (isAxle) {
            other.set(angle - startAngle, 0, 0, 0);
        } else {
            turn.mul(-start.x, -start.y, -start.z, start.w, other);
        }
        to[at] = other.x;
        to[at + 1] = other.y;
        to[at + 2] = other.z;
        to[at + 3] = other.w;
    }

    void restore(float[] from, int at) {
        if (isAxle) {
            setAngle(startAngle + from[at]);
        } else {
            Rotations.normalize(turn.set(saved(from, at)));
            confine();
        }
    }

    void restart() {
        turn.set(start);
        angle = startAngle;
    }

    float distanceFromStart() {
        return isAxle ? Math.abs(gapTo(startAngle)) : Rotations.angle(start, turn);
    }

    /** The angle to what was saved, by a way that the limit allows. */
    float distanceTo(float[] from, int at) {
        if (isAxle) {
            return Math.abs(gapTo(startAngle + from[at]));
        }
        float direct = Rotations.angle(turn, saved(from, at));
        return isLongWayTo(other) ? 2 * Trig.PI - direct : direct;
    }

    /** Goes {@code share} of that way. */
    void moveToward(float[] from, int at, float share) {
        if (isAxle) {
            setAngle(angle + share * gapTo(startAngle + from[at]));
            return;
        }
        boolean longWay = isLongWayTo(saved(from, at));
        Rotations.toVector(other.premul(-turn.x, -turn.y, -turn.z, turn.w), own);
        float direct = own.length();
        own.mul(longWay && direct > 0 ? share * (direct - 2 * Trig.PI) / direct : share);
        Rotations.normalize(turn.mul(Rotations.fromVector(own, other)));
        confine();
    }

    /** Whether the short way leads through a half turn from the middle, where a limit would bar it. */
    private boolean isLongWayTo(Quaternionf end) {
        // With a free twist, only a swing can be barred.
        boolean barred = limit != null
                && (!limit.twist.isFree()
                        || Math.min(Math.abs(turn.w), Math.abs(end.w)) > Math.max(Math.abs(turn.y), Math.abs(end.y)));
        return barred && turn.dot(end) * turn.w * end.w < 0;
    }

    private float gapTo(float wanted) {
        return Float.isFinite(half) ? wanted - angle : Trig.wrap(wanted - angle);
    }

    private Quaternionf saved(float[] from, int at) {
        return other.set(from[at], from[at + 1], from[at + 2], from[at + 3]).mul(start);
    }
}
