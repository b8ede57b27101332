package dev.sinew.solver;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * How far one joint may turn from its rest rotation: local rotation = rest rotation × a turn within the limit. Axes are
 * in the joint's own space, and angles are signed radians. Immutable; {@link Limits.Builder#set} vets it.
 */
public final class JointLimit {
    /** No limit at all, to which a twist range or a stiffness can be added. */
    public static final JointLimit FREE = new JointLimit();

    /** Lets an angle that was converted from degrees touch the end of its range. */
    private static final float SLACK = 1e-6f;

    private @Nullable Vector3fc hinge;
    private @Nullable Vector3fc along;
    private @Nullable Vector3fc across;
    private @Nullable Quaternionfc center;
    private float min;
    private float max;
    private float play;
    private float firstCone = Trig.PI;
    private float secondCone = Trig.PI;
    private float minTwist = -Trig.PI;
    private float maxTwist = Trig.PI;
    private float soft;
    private float stiffness;

    private JointLimit() {}

    /** Turns about one axis only, from {@code min} to {@code max} by the right-hand rule. */
    public static JointLimit hinge(Vector3fc axis, float min, float max) {
        return FREE.withTwist(0, 0).with(limit -> {
            limit.hinge = new Vector3f(axis);
            limit.min = min;
            limit.max = max;
        });
    }

    /** The bone may swing up to {@code angle} in any direction, and twist freely. */
    public static JointLimit cone(float angle) {
        return cone(angle, angle);
    }

    /** The bone may swing up to {@code first} about the {@link #withAcross across} axis, and {@code second} at right angles. */
    public static JointLimit cone(float first, float second) {
        return FREE.with(limit -> {
            limit.firstCone = first;
            limit.secondCone = second;
        });
    }

    /** This limit with a range for the roll about the bone. A hinge has no roll unless it is given one. */
    public JointLimit withTwist(float min, float max) {
        return with(limit -> {
            limit.minTwist = min;
            limit.maxTwist = max;
        });
    }

    /** This hinge with leave to tilt out of its plane by {@code angle} to either side, as real knees do. */
    public JointLimit withPlay(float angle) {
        return with(limit -> limit.play = angle);
    }

    /** This limit, eased in from {@code angle} before each end to as far beyond it. */
    public JointLimit withSoft(float angle) {
        return with(limit -> limit.soft = angle);
    }

    /** This limit with a reluctance to turn in a chain: from 0, the default, to 1, which keeps the joint as it is. */
    public JointLimit withStiffness(float stiffness) {
        return with(limit -> limit.stiffness = stiffness);
    }

    /** This limit with the bone's direction, which is the axis of cone and twist. By default it points at the child. */
    public JointLimit withAlong(Vector3fc axis) {
        return with(limit -> limit.along = new Vector3f(axis));
    }

    /** This cone with the axis of its first angle. By default it is X, or Y for a bone that lies along X. */
    public JointLimit withAcross(Vector3fc axis) {
        return with(limit -> limit.across = new Vector3f(axis));
    }

    /** This limit measured from rest rotation × {@code turn}, for a joint that does not rest amid its range. */
    public JointLimit withCenter(Quaternionfc turn) {
        return with(limit -> limit.center = new Quaternionf(turn));
    }

    /** The hinge's axis as it was given; empty for any other limit. */
    public Optional<Vector3fc> hinge() {
        return Optional.ofNullable(hinge);
    }

    /** The low end of a hinge's range. */
    public float min() {
        return min;
    }

    /** The high end of a hinge's range. */
    public float max() {
        return max;
    }

    /** How far a hinge may tilt out of its plane, in radians. */
    public float play() {
        return play;
    }

    /** The cone's angle about the {@link #withAcross across} axis; π with no cone. */
    public float firstCone() {
        return firstCone;
    }

    /** The cone's other angle; π with no cone. */
    public float secondCone() {
        return secondCone;
    }

    /** The low end of the roll about the bone, in radians. */
    public float minTwist() {
        return minTwist;
    }

    /** The high end of the roll about the bone, in radians. */
    public float maxTwist() {
        return maxTwist;
    }

    /** How far before each end the limit eases in, in radians. */
    public float soft() {
        return soft;
    }

    /** From 0 to 1; see {@link #withStiffness}. */
    public float stiffness() {
        return stiffness;
    }

    /** The bone's direction in the joint's own space, if it was given. */
    public Optional<Vector3fc> along() {
        return Optional.ofNullable(along);
    }

    /** The axis of a cone's first angle in the joint's own space, if it was given. */
    public Optional<Vector3fc> across() {
        return Optional.ofNullable(across);
    }

    /** The turn from rest that the limit is measured from, in the joint's own space, if it was given. */
    public Optional<Quaternionfc> center() {
        return Optional.ofNullable(center);
    }

    /**
     * Returns this limit if it makes sense.
     *
     * @throws InputException for an empty range, a zero axis or an angle out of bounds
     */
    @Internal
    public JointLimit check() {
        checkAxis("hinge", hinge);
        checkAxis("along", along);
        checkAxis("across", across);
        checkRange("range", min, max);
        checkRange("twist range", minTwist, maxTwist);
        checkAngle("cone", firstCone, 180);
        checkAngle("cone", secondCone, 180);
        checkAngle("play", play, 80);
        checkAngle("soft", soft, 180);
        if ((firstCone == 0) != (secondCone == 0)) {
            throw new InputException("a cone with one angle of 0 is flat. Use a hinge.");
        }
        if (play > 0 && hinge == null) {
            throw new InputException("only a hinge has play");
        }
        if (!(stiffness >= 0 && stiffness <= 1)) {
            throw new InputException("the stiffness is " + stiffness + "; it must be from 0 to 1");
        }
        if (center != null && !(center.lengthSquared() > 1e-12f && center.isFinite())) {
            throw new InputException("the center must be a rotation, finite and not zero");
        }
        return this;
    }

    private static void checkAxis(String name, @Nullable Vector3fc axis) {
        if (axis != null && !Vectors.normalize(new Vector3f(axis))) {
            throw new InputException("the " + name + " axis is zero or not finite. Give a direction, as [1, 0, 0] is.");
        }
    }

    private static void checkRange(String name, float min, float max) {
        String range = "the " + name + " from " + degrees(min) + " to " + degrees(max);
        if (!(Math.abs(min) <= 2 * Trig.PI + SLACK && Math.abs(max) <= 2 * Trig.PI + SLACK)) {
            throw new InputException(range + " must lie within a whole turn of 0");
        }
        if (min > max) {
            throw new InputException(range + " is empty. Put the lower angle first.");
        }
    }

    private static void checkAngle(String name, float angle, int mostDegrees) {
        if (!(angle >= 0 && angle <= Trig.radians(mostDegrees) + SLACK)) {
            throw new InputException(
                    "the " + name + " angle is " + degrees(angle) + "; it must be from 0 to " + mostDegrees);
        }
    }

    private static String degrees(float radians) {
        return Math.rint(Trig.degrees(radians) * 100.0) / 100 + " degrees";
    }

    private JointLimit with(Consumer<JointLimit> change) {
        JointLimit copy = new JointLimit();
        copy.hinge = hinge;
        copy.along = along;
        copy.across = across;
        copy.center = center;
        copy.min = min;
        copy.max = max;
        copy.play = play;
        copy.firstCone = firstCone;
        copy.secondCone = secondCone;
        copy.minTwist = minTwist;
        copy.maxTwist = maxTwist;
        copy.soft = soft;
        copy.stiffness = stiffness;
        change.accept(copy);
        return copy;
    }

    private List<@Nullable Object> parts() {
        return Arrays.asList(
                hinge,
                along,
                across,
                center,
                min,
                max,
                play,
                firstCone,
                secondCone,
                minTwist,
                maxTwist,
                soft,
                stiffness);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JointLimit limit && parts().equals(limit.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }
}
