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

    /** In seconds: the half-life with which the ground of one scan gives way to that of the next. */
    private static final float HAND_OVER_HALF_LIFE = 0.05f;
    /** The cosine of 15°. After a sharper turn the last scan is of another way, on which uphill may be downhill. */
    private static final float SAME_WAY = 0.966f;

    final GroundSample under = new GroundSample();
    /** The evened height under the body, and its rise over run the way that the body goes. */
    float height, grade;

    boolean hasSteps;
    /** Whether a stride over it is planned: it has steps, or is so steep that following each foot would fold the legs. */
    boolean needsPlan;

    private final GroundSurvey survey = new GroundSurvey();
    private final float radius;
    /** The height about which the ground is looked for under the body. */
    private float expected;

    /** What is left of the differences between scans. */
    private float heightGap, gradeGap;

    private final Vector3f gradient = new Vector3f();

    /** @param bodyLength the greatest distance between two feet */
    Terrain(float legLength, float bodyLength) {
        radius = RADIUS * Math.max(legLength, bodyLength);
    }

    void forget() {
        expected = 0;
        survey.forget();
    }

    /** Finds the ground under the body. */
    void sound(GroundProbe probe, Vector3fc centre, boolean fresh) {
        if (fresh) {
            forget();
        }
        probe.expect(centre, expected, gradient.zero());
        probe.probe(centre, under);
    }

    /** Scans the way if {@code wanted}, and tells the probe where to expect the ground. */
    void survey(GroundProbe probe, BodyTravel travel, boolean wanted, float dt) {
        float gap = Math.min(CONTROLLER_LAG * travel.speed, MAX_CONTROLLER_GAP * probe.legLength);
        expected = wanted ? Scalars.clamp(under.height, -gap, gap) : 0;
        boolean scanned = wanted && under.found;
        if (scanned) {
            evenOut(probe, travel, dt);
        } else {
            survey.forget();
            hasSteps = false;
            height = under.height;
            grade = 0;
        }
        needsPlan = hasSteps || isSteep();
        Vector3fc normal = under.standingNormal(probe.up);
        Vectors.reject(normal, probe.up, gradient).div(-normal.dot(probe.up));
        if (scanned) {
            gradient.fma(grade - gradient.dot(travel.direction), travel.direction);
        }
        probe.expect(under.point, expected, gradient);
    }

    private void evenOut(GroundProbe probe, BodyTravel travel, float dt) {
        GroundProfile profile = survey.profile;
        float ahead = radius + LOOK_AHEAD * travel.speed;
        boolean kept = survey.isKept();
        if (!survey.follow(probe, under, travel.direction, radius, ahead, dt)) {
            float lastHeight = profile.meanHeight(radius), lastGrade = profile.grade(radius);
            survey.scan(probe, under, travel.direction, radius, ahead, GroundSurvey.LIFETIME * travel.speed);
            heightGap += lastHeight - profile.meanHeight(radius);
            gradeGap += lastGrade - profile.grade(radius);
        }
        boolean handsOver = kept && survey.alignment > SAME_WAY && Float.isFinite(heightGap + gradeGap);
        float left = handsOver ? Scalars.decay(HAND_OVER_HALF_LIFE, dt) : 0;
        heightGap = Math.abs(left * heightGap) > probe.noise() ? left * heightGap : 0;
        gradeGap = Math.abs(left * gradeGap) * probe.legLength > probe.noise() ? left * gradeGap : 0;
        height = profile.meanHeight(radius) + heightGap;
        grade = profile.grade(radius) + gradeGap;
        hasSteps = survey.hasSteps(probe, radius, ahead);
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
        heightGap = visitor.number(heightGap);
        gradeGap = visitor.number(gradeGap);
        survey.visitState(visitor);
    }
}
