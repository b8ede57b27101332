package dev.sinew.feet;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The lie of the ground along the body's way, with its steps evened out. All is in model space. */
final class Terrain {
    /** In leg lengths: how far each way the ground is evened out, which is about two treads of a stair. */
    private static final float RADIUS = 0.72f;
    /** In seconds: how far beyond that it looks for steps, which is most of a swing. */
    private static final float LOOK_AHEAD = 0.3f;
    /** A controller may trail the ground by what it covers in these seconds, up to the second in leg lengths. */
    private static final float CONTROLLER_LAG = 0.3f, MAX_CONTROLLER_GAP = 0.75f;

    /** The rise over run of 22°. */
    private static final float STEEP_GRADE = 0.4f;

    final GroundSample under = new GroundSample();
    /** The evened height under the body, and its rise over run the way that the body goes. */
    float height, grade;

    boolean hasSteps;
    /** Whether a stride over it is planned: it has steps, or is so steep that following each foot would fold the legs. */
    boolean needsPlan;

    private final GroundProfile profile = new GroundProfile();
    private final float radius;
    /** The height about which the ground is looked for under the body. */
    private float expected;

    private final Vector3f gradient = new Vector3f();

    /** @param bodyLength the greatest distance between two feet */
    Terrain(float legLength, float bodyLength) {
        radius = RADIUS * Math.max(legLength, bodyLength);
    }

    /** Finds the ground under the body. */
    void sound(GroundProbe probe, Vector3fc centre, boolean fresh) {
        expected = fresh ? 0 : expected;
        probe.expect(centre, expected, gradient.zero());
        probe.probe(centre, under);
    }

    /** Scans the way if {@code wanted}, and tells the probe where to expect the ground. */
    void survey(GroundProbe probe, BodyTravel travel, boolean wanted) {
        float gap = Math.min(CONTROLLER_LAG * travel.speed, MAX_CONTROLLER_GAP * probe.legLength);
        expected = wanted ? Scalars.clamp(under.height, -gap, gap) : 0;
        boolean scanned = wanted
                && profile.scan(probe, under.point, travel.direction, radius, radius + LOOK_AHEAD * travel.speed);
        hasSteps = scanned && profile.hasSteps;
        height = scanned ? profile.meanHeight(radius) : under.height;
        grade = scanned ? profile.grade(radius) : 0;
        needsPlan = hasSteps || isSteep();
        Vector3fc normal = under.standingNormal(probe.up);
        Vectors.reject(normal, probe.up, gradient).div(-normal.dot(probe.up));
        if (scanned) {
            gradient.fma(grade - gradient.dot(travel.direction), travel.direction);
        }
        probe.expect(under.point, expected, gradient);
    }

    boolean isSteep() {
        return Math.abs(grade) > STEEP_GRADE;
    }

    /** How far the evened ground at a point is above that under the body. */
    float riseAt(Vector3fc point) {
        return gradient.dot(point) - gradient.dot(under.point);
    }

    void visitState(StateVisitor visitor) {
        expected = visitor.number(expected);
    }
}
