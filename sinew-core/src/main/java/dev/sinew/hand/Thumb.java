package dev.sinew.hand;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * The thumb's pose in each shape. Thumbs rest at any angle, so no fixed turn would do: each pose is solved at set-up
 * for where the tip belongs among this hand's own fingers. The outer joints bend until the thumb spans the distance,
 * the base swings it there, and then rolls it so that its pad faces what it presses on.
 *
 * <p>The numbers in the poses are their data: a bend, from 0 to 1 of {@link #BENT}, and directions as parts of the
 * {@linkplain Palm#direction palm's axes}.
 */
final class Thumb {
    /** Degrees at each joint at a bend of 1, by the number of bones. The base has no hinge. */
    private static final float[][] BENT = {{0}, {0, 65}, {0, 45, 62, 10}, {0, 30, 40, 45}};
    /** In finger lengths: between the bones of a thumb and a finger that it lies on, and between pinching tips. */
    private static final float CONTACT_GAP = 0.22f, PINCH_GAP = 0.04f;

    /** In radians: the most that the base rolls to turn the pad. More faces it better, and twists the mesh. */
    private static final float MAX_ROLL = Trig.radians(50);
    /** In radians: how far the thumb swings out at full spread. */
    private static final float SPREAD = Trig.radians(18);
    /** The bend of a pinching thumb, and the range of the finger's curl in which their tips are brought together. */
    private static final float PINCH_BEND = 0.4f, MIN_PINCH_CURL = 0.3f, MAX_PINCH_CURL = 0.85f;

    final Digit digit;
    private final Palm palm;
    private final Vector3f spreadAxis;
    private final Vector3f hinge;
    private final FingerPose straight;
    private final Map<HandShape, FingerPose> poses = new EnumMap<>(HandShape.class);
    private final FingerPose fist;
    private float pinchCurl = HandShape.PINCH.curl(Finger.INDEX);

    /** Fits the thumb to {@code fingers}, the others in order. With {@code unbend}, it opens with them. */
    Thumb(Digit digit, Palm palm, List<Curl> fingers, boolean unbend) {
        this.digit = digit;
        this.palm = palm;
        spreadAxis = palm.spreadAxis();
        // Laid beside the fingers, a thumb's pad would face them and, less so, the way that the palm does.
        Quaternionf toRest = Rotations.fromTo(palm.along(), digit.chord(), new Quaternionf());
        Vector3f pad = Rotations.rotate(toRest, palm.direction(0, -0.85f, 0.5f), new Vector3f());
        hinge = Digit.unit(digit.chord().cross(pad));

        straight = unbend ? aim(0, palm.direction(0.7f, 0.7f, 0.2f), null) : new FingerPose();
        poses.put(HandShape.RELAXED, aim(0.25f, palm.direction(0.85f, 0.3f, 0.45f), null));
        poses.put(HandShape.THUMBS_UP, aim(-0.2f, palm.direction(0.3f, 1, 0.15f), null));
        if (fingers.isEmpty()) {
            fist = aim(1, palm.direction(0.7f, -0.3f, 0.6f), null);
        } else {
            Curl first = fingers.get(0), second = fingers.get(Math.min(1, fingers.size() - 1));
            fist = lieOn(first, second, HandShape.FIST, 1, 0.62f);
            poses.put(HandShape.POINT, lieOn(second, second, HandShape.POINT, 0, 0.62f));
            poses.put(HandShape.GRIP, lieOn(first, second, HandShape.GRIP, 0.6f, 0.85f));
            poses.put(HandShape.TRIGGER, lieOn(second, second, HandShape.TRIGGER, 0, 0.88f));
            poses.put(HandShape.PINCH, pinch(first));
        }
    }

    /** How far the first finger curls to meet the thumb's tip. */
    float pinchCurl() {
        return pinchCurl;
    }

    /** The thumb at a curl, on a path from straight to the fist that passes through the shape's own pose. */
    FingerPose pose(HandShape shape, float curl, float spread, FingerPose dest) {
        // The open hand has no pose of its own on the way, and borrows one that clears the fingers.
        HandShape via = poses.containsKey(shape) ? shape : HandShape.RELAXED;
        float own = via.curl(Finger.THUMB);
        dest.set(Objects.requireNonNull(poses.get(via)));
        if (curl < own) {
            dest.mix(straight, 1 - curl / own);
        } else if (curl > own) {
            dest.mix(fist, (curl - own) / (1 - own));
        }
        dest.joints[0].fma(spread * SPREAD * (1 - curl), spreadAxis);
        return dest;
    }

    /** From out at the side, round to face the fingers, and then across the palm. */
    ClosingPath closing() {
        Vector3f pad = palm.direction(0.8f, -0.6f, 0);
        FingerPose wide = aim(0, palm.direction(0.15f, 1, 0.25f), null);
        FingerPose opposed = aim(0, palm.direction(0.2f, 0.3f, 1), pad);
        FingerPose closed = aim(0, palm.direction(0.9f, 0, 0.45f), pad);
        FingerPose bent = bend(1.3f);
        for (int i = 1; i < digit.joints.length; i++) {
            closed.joints[i].set(bent.joints[i]);
        }
        return new ClosingPath(digit, new Vector3f(), wide, opposed, closed);
    }

    /** Lays the tip on the backs of two fingers, {@code between} them and {@code share} of their length along. */
    private FingerPose lieOn(Curl first, Curl second, HandShape shape, float between, float share) {
        Vector3f goal = onBack(first, shape, share).lerp(onBack(second, shape, share), between);
        return reach(goal, 0.4f, 1.15f, palm.direction(0, -0.9f, -0.3f));
    }

    private Vector3f onBack(Curl curl, HandShape shape, float share) {
        Digit finger = curl.digit;
        FingerPose turns = curl.pose(shape.curl(finger.finger), 0, new FingerPose());
        float left = share * finger.length;
        int bone = 0;
        while (bone < finger.bones - 1 && left > finger.points[bone].distance(finger.points[bone + 1])) {
            left -= finger.points[bone].distance(finger.points[bone + 1]);
            bone++;
        }
        Vector3f start = finger.point(bone, turns);
        Vector3f direction = Digit.unit(finger.point(bone + 1, turns).sub(start));
        Vector3f back =
                Digit.unit(palm.inward().cross(palm.along(), new Vector3f()).cross(direction));
        return start.fma(left, direction).fma(CONTACT_GAP * finger.length, back);
    }

    /** Curls the finger until its tip comes within the reach of a slightly bent thumb. */
    private FingerPose pinch(Curl curl) {
        Digit finger = curl.digit;
        FingerPose turns = new FingerPose();
        DoubleUnaryOperator distance = amount ->
                finger.point(finger.bones, curl.pose((float) amount, 0, turns)).distance(digit.points[0]);
        pinchCurl = bisect(span(PINCH_BEND), distance, MIN_PINCH_CURL, MAX_PINCH_CURL);
        Vector3f tip = finger.point(finger.bones, curl.pose(pinchCurl, 0, turns));
        Vector3f onward = Digit.unit(new Vector3f(tip).sub(finger.point(finger.bones - 1, turns)));
        return reach(tip.fma(PINCH_GAP * finger.length, onward), 0, 1.4f, palm.direction(0.5f, -0.6f, -0.6f));
    }

    private FingerPose reach(Vector3fc goal, float leastBend, float mostBend, Vector3fc pad) {
        Vector3f toGoal = goal.sub(digit.points[0], new Vector3f());
        float bend = bisect(toGoal.length(), amount -> span((float) amount), leastBend, mostBend);
        return aim(bend, Digit.unit(toGoal), pad);
    }

    /** Bends the thumb, swings its tip into a direction from its base, and rolls its pad toward {@code pad}. */
    private FingerPose aim(float bend, Vector3fc direction, @Nullable Vector3fc pad) {
        FingerPose turns = bend(bend);
        Vector3f chord = Digit.unit(digit.point(digit.bones, turns).sub(digit.points[0]));
        // By way of the fingers' direction, so that the roll does not depend on where the thumb rests.
        Quaternionf swing = Rotations.fromTo(chord, digit.chord(), new Quaternionf())
                .premul(Rotations.fromTo(digit.chord(), palm.along(), new Quaternionf()))
                .premul(Rotations.fromTo(palm.along(), direction, new Quaternionf()));
        if (pad != null) {
            Vector3f facing = Rotations.rotate(swing, hinge, new Vector3f()).cross(direction);
            float roll = Scalars.clamp(Vectors.signedAngle(facing, pad, direction), -MAX_ROLL, MAX_ROLL);
            swing.premul(Rotations.axisAngle(direction, roll, new Quaternionf()));
        }
        Rotations.toVector(Rotations.normalize(swing), turns.joints[0]);
        return turns;
    }

    /** The outer joints at a bend measured from a straight line, not from the straight pose. */
    private FingerPose bend(float amount) {
        FingerPose turns = new FingerPose();
        for (int i = 1; i < digit.joints.length; i++) {
            float already =
                    i < digit.bones ? Vectors.signedAngle(digit.direction(i - 1), digit.direction(i), hinge) : 0;
            hinge.mul(amount * Trig.radians(BENT[digit.bones - 1][i]) - already, turns.joints[i]);
        }
        return turns;
    }

    private float span(float bend) {
        return digit.point(digit.bones, bend(bend)).distance(digit.points[0]);
    }

    /** Where a falling function comes down to {@code value}, or the nearer end of the range. */
    private static float bisect(float value, DoubleUnaryOperator function, float from, float to) {
        float low = from, high = to;
        for (int i = 0; i < 24; i++) {
            float middle = (low + high) / 2;
            if (function.applyAsDouble(middle) > value) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
