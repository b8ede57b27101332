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
    private static final float MOST = Trig.radians(20);

    private final Vector3f axis = new Vector3f();
    // The ankle moves on a circle: centre + outward cos θ + onward sin θ.
    private final Vector3f centre = new Vector3f();
    private final Vector3f outward = new Vector3f();
    private final Vector3f onward = new Vector3f();
    private float most;

    private final Vector3f scratch = new Vector3f();

    /** Works out how far this foot may roll about {@code pivot}, and gives where its ankle would then be. */
    Vector3f prepare(Footprint foot, Vector3fc pivot, Vector3fc hip, Vector3fc up, float legLength, Vector3f dest) {
        float length = foot.points[TOE].sub(foot.points[HEEL], scratch).length();
        float level = up.cross(scratch, axis).length();
        most = 0;
        if (level < 0.01f * legLength) {
            return dest.set(foot.ankle);
        }
        axis.div(level);
        Vectors.reject(foot.ankle.sub(pivot, outward), axis, outward);
        foot.ankle.sub(outward, centre);
        axis.cross(outward, onward);

        // Not a foot that is on its heel, out in front, or on tiptoe already.
        float onHeel = (Math.min(foot.clearances[BALL], foot.clearances[TOE]) - foot.clearances[HEEL]) / legLength;
        float ahead = foot.ankle.sub(hip, dest).dot(axis.cross(up, scratch)) / legLength;
        float share = (1 - smoothstep(0.02f, 0.08f, onHeel))
                * (1 - smoothstep(0.05f, 0.35f, ahead))
                * smoothstep(0.3f, 0.7f, level / length);
        hip.sub(centre, scratch);
        // Rolling helps less and less as the ankle nears the line to the hip, and the angle would change abruptly.
        most = share * Scalars.clamp(0.6f * Trig.atan2(scratch.dot(onward), scratch.dot(outward)), 0, MOST);
        return ankleAt(most, dest);
    }

    /** Rolls {@code ankle} just until it is within {@code reach} of the hip, and gives the turn; false if there is none. */
    boolean roll(Vector3fc hip, float reach, Vector3f ankle, Quaternionf dest) {
        if (most <= 0 || hip.distance(ankle) <= reach * (1 + 1e-5f)) {
            return false;
        }
        // With h from the centre to the hip, distance² = h² + r² - 2 (h·outward cos θ + h·onward sin θ).
        float x = hip.sub(centre, scratch).dot(outward), y = scratch.dot(onward);
        float needed = (scratch.lengthSquared() + outward.lengthSquared() - reach * reach) / 2;
        float angle = Math.min(most, Trig.atan2(y, x) - Trig.acos(needed / Scalars.sqrt(x * x + y * y)));
        if (!(angle > 0)) {
            return false;
        }
        ankleAt(angle, ankle);
        Rotations.axisAngle(axis, angle, dest);
        return true;
    }

    private Vector3f ankleAt(float angle, Vector3f dest) {
        return centre.fma(Trig.cos(angle), outward, dest).fma(Trig.sin(angle), onward);
    }
}
