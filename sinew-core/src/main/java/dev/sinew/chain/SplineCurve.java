package dev.sinew.chain;

import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import java.util.Arrays;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A centripetal Catmull-Rom curve, which has no cusp or loop between two knots (Yuksel, Schaefer and Keyser, 2011). Its
 * end spans are parabolas. The parameter is i at knot i; past the last knot it adds the distance along a straight line.
 */
final class SplineCurve {
    /** A span is searched in this many pieces. */
    private static final int PIECES = 4;

    private static final int NEWTON_STEPS = 12;

    /** In spans, and as a share of the squared radius. After a Newton step this small, about its square is left. */
    private static final float LAST_STEP = 1e-3f, LAST_GAP = 4e-3f;

    /** As a share of the second span: a first span that is shorter than this counts less and less as one. */
    private static final float SHORT_SPAN = 0.25f;

    /** The caller sets these, and then calls {@link #fit}. */
    final Vector3f[] knots;

    private final int spans;

    /** The root of each span's chord, which is how long the span takes. */
    private final float[] durations;

    /** Against that time: at each knot, and on average over each span. */
    private final Vector3f[] velocities, meanVelocities;

    /** A span is knot + u (linear + u (square + u cube)), for u from 0 to 1. */
    private final Vector3f[] linear, square, cube;

    private final Vector3f onward = new Vector3f();
    private final Vector3f offset = new Vector3f(), endSlope = new Vector3f();

    SplineCurve(int knotCount) {
        spans = knotCount - 1;
        knots = vectors(knotCount);
        velocities = vectors(knotCount);
        meanVelocities = vectors(spans);
        linear = vectors(spans);
        square = vectors(spans);
        cube = vectors(spans);
        durations = new float[spans];
    }

    static Vector3f[] vectors(int count) {
        Vector3f[] vectors = new Vector3f[count];
        Arrays.setAll(vectors, i -> new Vector3f());
        return vectors;
    }

    /** Passes the curve through three or more knots. False if they are all in one place, or too far apart. */
    boolean fit() {
        for (int i = 0; i < spans; i++) {
            durations[i] =
                    Scalars.sqrt(knots[i + 1].sub(knots[i], meanVelocities[i]).length());
            meanVelocities[i].mul(durations[i] > 0 ? 1 / durations[i] : 0);
        }
        findVelocities();
        for (int i = 0; i < spans; i++) {
            Vector3f chord = knots[i + 1].sub(knots[i], offset), last = velocities[i + 1].mul(durations[i], endSlope);
            velocities[i].mul(durations[i], linear[i]);
            chord.mul(3, square[i]).fma(-2, linear[i]).sub(last);
            chord.mul(-2, cube[i]).add(linear[i]).add(last);
        }
        boolean leads = Vectors.normalize(onward.set(velocities[spans]));
        for (int i = spans - 1; i >= 0 && !leads; i--) {
            leads = Vectors.normalize(onward.set(meanVelocities[i]));
        }
        return leads && Float.isFinite(lengthLeft(0, knots[0]));
    }

    private void findVelocities() {
        for (int i = 1; i < spans; i++) {
            float both = durations[i - 1] + durations[i];
            meanVelocities[i - 1].lerp(meanVelocities[i], both > 0 ? durations[i - 1] / both : 0, velocities[i]);
        }
        // A second knot that lies on the first is the curve's start, and no corner.
        float first = durations[0] * durations[0], second = durations[1] * durations[1];
        if (first < SHORT_SPAN * second) {
            Vector3f asStart = meanVelocities[1].mul(2, offset).sub(spans > 2 ? velocities[2] : meanVelocities[1]);
            velocities[1].lerp(asStart, 1 - Scalars.smoothstep(0, SHORT_SPAN * second, first));
        }
        meanVelocities[0].mul(2, velocities[0]).sub(velocities[1]);
        meanVelocities[spans - 1].mul(2, velocities[spans]).sub(velocities[spans - 1]);
    }

    /** The parameter at the last knot. */
    int end() {
        return spans;
    }

    Vector3f point(float parameter, Vector3f dest) {
        if (parameter >= spans) {
            return knots[spans].fma(parameter - spans, onward, dest);
        }
        int span = (int) parameter;
        return point(span, parameter - span, dest);
    }

    private Vector3f point(int span, float u, Vector3f dest) {
        Vector3f a = knots[span], b = linear[span], c = square[span], d = cube[span];
        return dest.set(cubic(a.x, b.x, c.x, d.x, u), cubic(a.y, b.y, c.y, d.y, u), cubic(a.z, b.z, c.z, d.z, u));
    }

    private static float cubic(float a, float b, float c, float d, float u) {
        return (a + b * u) + (c + d * u) * (u * u);
    }

    private static float slope(float b, float c, float d, float u) {
        return b + (2 * c + 3 * d * u) * u;
    }

    /** From a point of the curve to the last knot, along the chords; negative past that knot. */
    float lengthLeft(float parameter, Vector3fc point) {
        if (parameter >= spans) {
            return spans - parameter;
        }
        int next = (int) parameter + 1;
        float length = point.distance(knots[next]);
        for (int span = next; span < spans; span++) {
            length += durations[span] * durations[span];
        }
        return length;
    }

    /**
     * Finds where the curve first leaves a sphere about one of its points.
     *
     * @param from the parameter of {@code center}
     * @param dest gets the point that is found
     * @return its parameter
     */
    float advance(float from, Vector3fc center, float radius, Vector3f dest) {
        float squared = radius * radius, insideGap = -squared;
        if (!(squared > 0)) {
            dest.set(center);
            return from;
        }
        for (int span = (int) Math.min(from, spans); span < spans; span++) {
            float inside = Math.max(0, from - span);
            for (int piece = (int) (inside * PIECES) + 1; piece <= PIECES; piece++) {
                float u = (float) piece / PIECES, gap = point(span, u, dest).distanceSquared(center) - squared;
                if (gap >= 0) {
                    float near = Scalars.sqrt(insideGap + squared), far = Scalars.sqrt(gap + squared);
                    float guess = Scalars.lerp(inside, u, far > near ? (radius - near) / (far - near) : 1);
                    return span + refine(span, inside, guess, u, center, squared, dest);
                }
                inside = u;
                insideGap = gap;
            }
        }
        // On the straight line: |offset + s onward| = radius.
        float along = knots[spans].sub(center, offset).dot(onward);
        float across = offset.fma(-along, onward).lengthSquared();
        float past = Math.max(0, Scalars.sqrt(Math.max(0, squared - across)) - along);
        knots[spans].fma(past, onward, dest);
        return spans + past;
    }

    /** Newton's method, with bisection where a step would leave the bracket. */
    private float refine(
            int span, float inside, float u, float outside, Vector3fc center, float squared, Vector3f dest) {
        Vector3f a = knots[span], b = linear[span], c = square[span], d = cube[span];
        float fromX = a.x - center.x(), fromY = a.y - center.y(), fromZ = a.z - center.z();
        for (int step = 0; step < NEWTON_STEPS; step++) {
            float x = cubic(fromX, b.x, c.x, d.x, u),
                    y = cubic(fromY, b.y, c.y, d.y, u),
                    z = cubic(fromZ, b.z, c.z, d.z, u);
            float gap = x * x + y * y + z * z - squared;
            float move = gap
                    / (2 * (x * slope(b.x, c.x, d.x, u) + y * slope(b.y, c.y, d.y, u) + z * slope(b.z, c.z, d.z, u)));
            if (Math.abs(move) < LAST_STEP && Math.abs(gap) < LAST_GAP * squared) {
                u -= move;
                break;
            }
            inside = gap < 0 ? u : inside;
            outside = gap < 0 ? outside : u;
            u = u - move > inside && u - move < outside ? u - move : (inside + outside) / 2;
        }
        point(span, u, dest);
        return u;
    }
}
