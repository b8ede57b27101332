package dev.sinew.io.mannequin;

import dev.sinew.math.Trig;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Sculpts a {@link Surface} from cross-sections along a line. The sections are the control points of a quadratic
 * B-spline, so the surface rounds them off, and both ends close in a dome.
 */
final class Loft {
    private final Vector3fc origin;
    private final Vector3fc axis;
    private final Vector3fc across;
    private final Vector3fc out;
    private final List<float[]> sections = new ArrayList<>();
    private float squareness = 1;

    private Loft(Vector3fc origin, Vector3fc axis, Vector3fc across, Vector3fc out) {
        this.origin = origin;
        this.axis = axis;
        this.across = across;
        this.out = out;
    }

    /** Along Y at {@code x}. Width is in X; depth and shift are in Z. */
    static Loft upright(float x) {
        return new Loft(new Vector3f(x, 0, 0), new Vector3f(0, 1, 0), new Vector3f(1, 0, 0), new Vector3f(0, 0, 1));
    }

    /** Along a direction that is not upright. Width is level; depth and shift are upwards. */
    static Loft lying(Vector3fc origin, Vector3fc direction) {
        Vector3f axis = new Vector3f(direction).normalize();
        Vector3f across = new Vector3f(0, 1, 0).cross(axis).normalize();
        return new Loft(origin, axis, across, new Vector3f(axis).cross(across));
    }

    /** Adds the next section, {@code distance} along the line. */
    Loft at(double distance, double halfWidth, double halfDepth, double shift) {
        sections.add(new float[] {(float) distance, (float) halfWidth, (float) halfDepth, (float) shift});
        return this;
    }

    /** Adds a round section. */
    Loft at(double distance, double radius) {
        return at(distance, radius, radius, 0);
    }

    /** The exponent of the sections' superellipse: 1 is an ellipse, and less is nearer a rectangle. */
    Loft squared(double exponent) {
        squareness = (float) exponent;
        return this;
    }

    /** With {@code sides} points in a ring and {@code steps} rings for each section. */
    Surface surface(int sides, int steps) {
        List<float[]> controls = new ArrayList<>(sections);
        controls.add(0, pole(sections.get(0)));
        controls.add(pole(sections.get(sections.size() - 1)));
        List<Vector3f> points = new ArrayList<>();
        points.add(point(controls.get(0), 0, 0));
        for (int ring = 0; ring <= sections.size() * steps; ring++) {
            int span = Math.min(ring / steps, sections.size() - 1);
            float[] section = blend(controls, span, (float) ring / steps - span);
            for (int i = 0; i < sides; i++) {
                float turn = 2 * Trig.PI * i / sides;
                points.add(point(section, square(Trig.cos(turn)), square(Trig.sin(turn))));
            }
        }
        points.add(point(controls.get(controls.size() - 1), 0, 0));
        return new Surface(points, sides);
    }

    private static float[] pole(float[] section) {
        return new float[] {section[0], 0, 0, section[3]};
    }

    private static float[] blend(List<float[]> controls, int span, float t) {
        float before = (1 - t) * (1 - t) / 2;
        float after = t * t / 2;
        float[] section = new float[4];
        for (int i = 0; i < section.length; i++) {
            section[i] = before * controls.get(span)[i]
                    + (1 - before - after) * controls.get(span + 1)[i]
                    + after * controls.get(span + 2)[i];
        }
        return section;
    }

    private float square(float x) {
        return Math.copySign((float) StrictMath.pow(Math.abs(x), squareness), x);
    }

    private Vector3f point(float[] section, float x, float y) {
        return new Vector3f(origin)
                .add(new Vector3f(axis).mul(section[0]))
                .add(new Vector3f(across).mul(section[1] * x))
                .add(new Vector3f(out).mul(section[2] * y + section[3]));
    }
}
