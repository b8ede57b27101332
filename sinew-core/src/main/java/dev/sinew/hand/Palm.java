package dev.sinew.hand;

import dev.sinew.humanoid.Slot.Side;
import dev.sinew.math.Vectors;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A hand's three unit axes, in the hand's space.
 *
 * @param along from the wrist to the knuckles
 * @param across along the knuckles, toward the thumb's side
 * @param inward out of the palm: the way that the fingers close
 */
record Palm(Vector3fc along, Vector3fc across, Vector3fc inward) {
    /** In finger lengths: knuckles nearer to the wrist than this give a poor direction for the hand. */
    private static final float MIN_PALM_LENGTH = 0.6f;
    /** In finger lengths: the shortest row of knuckles that gives a direction. */
    private static final float MIN_KNUCKLE_ROW = 0.02f;
    /**
     * A thumb that lies against the row of knuckles by more than this cosine shows the fingers to be in reverse order.
     */
    private static final float REVERSED_COSINE = -0.3f;

    /**
     * Works the axes out from the straight hand.
     *
     * @param fingers those other than the thumb, in order
     * @param side which hand this is as the hand's space shows it, or {@link Side#CENTER} if that is not known
     * @param hint a guess at {@link #inward}, for a hand with too few fingers to show it
     */
    static Palm of(Vector3fc wrist, List<Digit> fingers, @Nullable Digit thumb, Side side, Vector3fc hint) {
        Vector3f along = new Vector3f();
        Vector3f centre = new Vector3f();
        for (Digit finger : fingers) {
            // Where the wrist's joint lies close to the knuckles, the first bones make up the distance.
            float lacking = Math.max(0, MIN_PALM_LENGTH * finger.length - wrist.distance(finger.points[0]));
            along.add(finger.points[0]).sub(wrist).fma(2 * lacking, finger.direction(0));
            centre.fma(1f / fingers.size(), finger.points[0]);
        }
        if (!Vectors.normalize(along) && (thumb == null || !Vectors.normalize(along.set(thumb.chord())))) {
            along.set(1, 0, 0);
        }
        Vector3f toThumb = new Vector3f();
        if (thumb != null && !fingers.isEmpty()) {
            Vectors.reject(
                    thumb.points[0]
                            .lerp(thumb.points[thumb.bones], 0.5f, toThumb)
                            .sub(centre),
                    along,
                    toThumb);
        }
        Vector3f across = knuckleLine(fingers, along);
        boolean hasKnuckleLine = Vectors.normalize(across);
        if (hasKnuckleLine && across.dot(toThumb) < REVERSED_COSINE * toThumb.length()) {
            across.negate();
        } else if (!hasKnuckleLine && !Vectors.normalize(across.set(toThumb))) {
            Vector3f inward = Vectors.reject(hint, along, new Vector3f());
            if (!Vectors.normalize(inward)) {
                Vectors.perpendicular(along, inward);
            }
            return new Palm(along, inward.cross(along, across).mul(side == Side.RIGHT ? -1 : 1), inward);
        }
        // A left hand has along × across coming out of its palm, and a right hand out of its back.
        Vector3f normal = along.cross(across, new Vector3f());
        boolean left = side == Side.CENTER ? leaning(normal, toThumb, fingers, hint) >= 0 : side == Side.LEFT;
        return new Palm(along, across, left ? normal : normal.negate());
    }

    /** From the last finger's knuckle to the first's; zero if they are too close to tell. */
    private static Vector3f knuckleLine(List<Digit> fingers, Vector3fc along) {
        Vector3f line = new Vector3f();
        for (int point = 0; point < 2 && fingers.size() > 1; point++) {
            Digit first = fingers.get(0), last = fingers.get(fingers.size() - 1);
            Vectors.reject(first.points[point].sub(last.points[point], line), along, line);
            if (line.length() > MIN_KNUCKLE_ROW * first.length) {
                return line;
            }
        }
        return line.zero();
    }

    /** Positive if the thumb lies, and the fingers sag, toward {@code normal}. The hint only breaks a tie. */
    private static float leaning(Vector3fc normal, Vector3fc toThumb, List<Digit> fingers, Vector3fc hint) {
        float sum = Digit.unit(new Vector3f(toThumb)).dot(normal) + 0.01f * hint.dot(normal);
        for (Digit finger : fingers) {
            sum += finger.chord().sub(finger.direction(0)).dot(normal) / fingers.size();
        }
        return sum;
    }

    /** The same hand with palm and back exchanged, if {@code flip}. */
    Palm flipped(boolean flip) {
        return flip ? new Palm(along, across, inward.negate(new Vector3f())) : this;
    }

    /** The unit direction with these parts of the three axes. */
    Vector3f direction(float alongPart, float acrossPart, float inwardPart) {
        return Digit.unit(
                along.mul(alongPart, new Vector3f()).fma(acrossPart, across).fma(inwardPart, inward));
    }

    /** The axis about which a positive angle turns {@link #along} toward the thumb's side. */
    Vector3f spreadAxis() {
        return along.cross(across, new Vector3f());
    }
}
