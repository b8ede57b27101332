package dev.sinew.feet;

import static dev.sinew.legs.contact.Footprint.BALL;
import static dev.sinew.legs.contact.Footprint.HEEL;
import static dev.sinew.legs.contact.Footprint.TOE;
import static dev.sinew.math.Scalars.smoothstep;

import dev.sinew.legs.contact.Footprint;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Lengthens a leg by rolling its foot up over the ball. All is in model space. */
final class HeelLift {
    /** The most that the foot rolls, in radians. More lengthens the leg further, but looks like tiptoe. */
    private static final float MAX_ROLL = Trig.radians(20);
    /** The share that is used of the roll which would put the ankle on the line to the hip. */
    private static final float USABLE_ROLL = 0.6f;
    /** In leg lengths: a sole that is shorter than this, seen from above, has no axis to roll about. */
    private static final float SHORTEST_SOLE = 0.01f;

    // The roll fades out across each of these ranges. A narrow range makes the heel snap; a wide one lifts it wrongly.
    /** In leg lengths: the height of the toes over the heel, from a flat foot to one that stands on its heel. */
    private static final float FLAT = 0.02f, ON_HEEL = 0.08f;
    /** In leg lengths: how far the ankle is ahead of the hip, from under the body to out in front. */
    private static final float UNDER_HIP = 0.05f, IN_FRONT = 0.35f;
    /** The cosine of the sole's pitch, from a foot on tiptoe to a level one. */
    private static final float ON_TIPTOE = 0.3f, LEVEL = 0.7f;

    private final Vector3f axis = new Vector3f();
    // The ankle moves on a circle: centre + radial cos θ + tangent sin θ.
    private final Vector3f centre = new Vector3f();
    private final Vector3f radial = new Vector3f();
    private final Vector3f tangent = new Vector3f();
    private float maxAngle;

    private final Vector3f scratch = new Vector3f();

    /** Works out how far this foot may roll about {@code pivot}, and gives where its ankle would then be. */
    Vector3f prepare(Footprint foot, Vector3fc pivot, Vector3fc hip, Vector3fc up, float legLength, Vector3f dest) {
        float length = foot.points[TOE].sub(foot.points[HEEL], scratch).length();
        float level = up.cross(scratch, axis).length();
        maxAngle = 0;
        if (level < SHORTEST_SOLE * legLength) {
            return dest.set(foot.ankle);
        }
        axis.div(level);
        Vectors.reject(foot.ankle.sub(pivot, radial), axis, radial);
        foot.ankle.sub(radial, centre);
        axis.cross(radial, tangent);

        // A foot does not roll if it is on its heel, out in front, or on tiptoe already.
        float onHeel = (Math.min(foot.clearances[BALL], foot.clearances[TOE]) - foot.clearances[HEEL]) / legLength;
        float ahead = foot.ankle.sub(hip, dest).dot(axis.cross(up, scratch)) / legLength;
        float share = (1 - smoothstep(FLAT, ON_HEEL, onHeel))
                * (1 - smoothstep(UNDER_HIP, IN_FRONT, ahead))
                * smoothstep(ON_TIPTOE, LEVEL, level / length);
        hip.sub(centre, scratch);
        // Rolling helps less and less as the ankle nears the line to the hip, and the angle would change abruptly.
        maxAngle =
                share * Scalars.clamp(USABLE_ROLL * Trig.atan2(scratch.dot(tangent), scratch.dot(radial)), 0, MAX_ROLL);
        return ankleAt(maxAngle, dest);
    }

    /**
     * Rolls {@code ankle} just until it is within {@code reach} of the hip, and gives the turn; false if there is none.
     */
    boolean roll(Vector3fc hip, float reach, Vector3f ankle, Quaternionf dest) {
        if (maxAngle <= 0 || hip.distance(ankle) <= reach * (1 + 1e-5f)) {
            return false;
        }
        // With h from the centre to the hip, distance² = h² + r² - 2 (h·radial cos θ + h·tangent sin θ).
        float x = hip.sub(centre, scratch).dot(radial), y = scratch.dot(tangent);
        float needed = (scratch.lengthSquared() + radial.lengthSquared() - reach * reach) / 2;
        float angle = Math.min(maxAngle, Trig.atan2(y, x) - Trig.acos(needed / Scalars.sqrt(x * x + y * y)));
        if (!(angle > 0)) {
            return false;
        }
        ankleAt(angle, ankle);
        Rotations.axisAngle(axis, angle, dest);
        return true;
    }

    private Vector3f ankleAt(float angle, Vector3f dest) {
        return centre.fma(Trig.cos(angle), radial, dest).fma(Trig.sin(angle), tangent);
    }
}
