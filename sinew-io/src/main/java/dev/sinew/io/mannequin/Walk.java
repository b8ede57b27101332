package dev.sinew.io.mannequin;

import static dev.sinew.io.mannequin.Puppet.rotation;
import static dev.sinew.io.mannequin.Puppet.wave;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import java.util.function.ToDoubleFunction;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A walk on the spot. A leg's phase runs from 0, as its heel strikes, to 1. On the floor the foot rolls over its heel,
 * ball and toe tips, and the leg follows. In the air the leg leads, in angles that join the stance with the same
 * speeds: a path for the ankle would snap the knee where it is nearly straight.
 */
public final class Walk {
    /** In metres a second. */
    public static final float SPEED = 1.2f;

    /** The seconds that two steps take. */
    static final float PERIOD = 1.1f;

    private static final float FOOT_FLAT = 0.11f;
    private static final float HEEL_OFF = 0.25f;
    private static final float BALL_OFF = 0.5f;
    private static final float TOE_OFF = 0.61f;
    private static final float TURN_OUT = 5;

    /** Where the ankle would be at phase 0 if the foot lay flat. */
    private static final Vector3fc FOOTPRINT = new Vector3f(0.07f, Bones.ANKLE.y(), 0.305f);

    // The centres of the round ends on which the foot rolls; their heights are their radii.
    private static final Vector3fc HEEL = new Vector3f(Bones.ANKLE.x(), 0.028f, -0.046f);
    private static final Vector3fc TIP = new Vector3f(Bones.ANKLE.x(), 0.013f, 0.172f);

    /** A left leg: the ankle's place beside the hip, the swing forward of the line to it, and three more angles. */
    private record Leg(float beside, float swing, float knee, float foot, float toes) {}

    private record Key(float phase, float value, float slope) {}

    private Walk() {}

    static void pose(Puppet puppet, float time) {
        float phase = time % PERIOD / PERIOD;
        float twist = wave(phase - 0.02f);
        float lean = wave(phase - 0.2f);
        float nod = wave(2 * phase - 0.2f);
        puppet.move("hips", pelvisPosition(phase));
        puppet.face("hips", pelvisRotation(phase));
        puppet.face("spine", rotation(2.5f, -2 * twist, 0.4f * lean));
        puppet.face("chest", rotation(2.5f + 0.5f * nod, 2 * twist, -0.8f * lean));
        puppet.face("upperChest", rotation(3 + 0.7f * nod, 5 * twist, -lean));
        puppet.face("neck", rotation(6 + 0.5f * nod, 2.5f * twist, 0));
        puppet.face("head", rotation(1 + 0.3f * nod, 0.5f * twist, 0));
        poseSide(puppet, Side.LEFT, phase);
        poseSide(puppet, Side.RIGHT, (phase + 0.5f) % 1);
    }

    private static void poseSide(Puppet puppet, Side side, float phase) {
        Leg leg = phase < TOE_OFF ? stance(phase) : swing(phase);
        float span = Puppet.legSpan(leg.knee);
        float length = Scalars.sqrt(span * span - leg.beside * leg.beside);
        Vector3f ankle =
                pitched(new Vector3f(leg.beside, -length, 0), -leg.swing).add(hip(phase));
        puppet.placeFoot(side, ankle, TURN_OUT, leg.foot, leg.toes);
        // An arm swings against its own leg, and the forearm trails the upper arm.
        puppet.hangArm(side, -5 - 16 * wave(phase - 0.02f), 8, 25 - 12 * wave(phase - 0.08f), 0);
        puppet.relaxHand(side);
    }

    /** Lowest as a heel strikes, and swaying over the foot that bears the weight. */
    private static Vector3f pelvisPosition(float phase) {
        return new Vector3f(0.02f * wave(phase - 0.29f), 0.9345f - 0.017f * wave(2 * phase - 0.02f), 0);
    }

    private static Quaternionf pelvisRotation(float phase) {
        return rotation(2, -5 * wave(phase), 2.5f * wave(phase - 0.18f));
    }

    private static Vector3f hip(float phase) {
        Vector3f offset = new Vector3f(Bones.HIP).sub(Bones.PELVIS);
        return Rotations.rotate(pelvisRotation(phase), offset, offset).add(pelvisPosition(phase));
    }

    private static Leg stance(float phase) {
        float landing = Math.max(0, 1 - phase / FOOT_FLAT);
        float rising = Math.max(0, (phase - HEEL_OFF) / (TOE_OFF - HEEL_OFF));
        float leaving = Math.max(0, (phase - BALL_OFF) / (TOE_OFF - BALL_OFF));
        float heelPitch = -17 * landing * landing;
        float footPitch = 58 * rising * rising * rising;
        float toesPitch = 26 * leaving * leaving;
        Vector3f ankle = pitched(new Vector3f(Bones.ANKLE).sub(Bones.TOES), footPitch - toesPitch)
                .add(Bones.TOES);
        ankle = rolled(rolled(ankle, TIP, toesPitch), HEEL, heelPitch).sub(Bones.ANKLE);
        Rotations.rotate(rotation(0, TURN_OUT, 0), ankle, ankle);
        Vector3f reach = ankle.add(FOOTPRINT).sub(0, 0, SPEED * PERIOD * phase).sub(hip(phase));
        float swing = Trig.degrees(Trig.atan2(reach.z, -reach.y));
        return new Leg(reach.x, swing, Puppet.kneeBend(reach.length()), heelPitch + footPitch, heelPitch + toesPitch);
    }

    private static Leg swing(float phase) {
        float foot = bridge(phase, Leg::foot, new Key(0.655f, 68, 0), new Key(0.8f, 16, -400), new Key(0.96f, -21, 0));
        return new Leg(
                bridge(phase, Leg::beside),
                bridge(phase, Leg::swing, new Key(0.79f, -1, 200), new Key(0.95f, 21, 0)),
                bridge(phase, Leg::knee, new Key(0.725f, 64, 0), new Key(0.97f, 7, 0)),
                foot,
                foot + bridge(phase, leg -> leg.toes - leg.foot, new Key(0.76f, -6, 0), new Key(0.92f, -8, 0)));
    }

    /** A Hermite curve from a measure's value and slope at toe-off, through the keys, to those at heel strike. */
    private static float bridge(float phase, ToDoubleFunction<Leg> measure, Key... keys) {
        Key from = stanceKey(measure, TOE_OFF);
        Key to = stanceKey(measure, 1);
        for (Key key : keys) {
            if (key.phase > phase) {
                to = key;
                break;
            }
            from = key;
        }
        float width = to.phase - from.phase;
        float t = (phase - from.phase) / width;
        return Scalars.lerp(from.value, to.value, t * t * (3 - 2 * t))
                + width * t * (1 - t) * (from.slope * (1 - t) - to.slope * t);
    }

    private static Key stanceKey(ToDoubleFunction<Leg> measure, float phase) {
        float step = 0.002f;
        float value = (float) measure.applyAsDouble(stance(phase % 1));
        return new Key(phase, value, ((float) measure.applyAsDouble(stance(phase % 1 + step)) - value) / step);
    }

    /** Where a point of the foot goes as a round end of it rolls along the floor without slipping. */
    private static Vector3f rolled(Vector3f point, Vector3fc centre, float pitch) {
        return pitched(point.sub(centre), pitch).add(centre).add(0, 0, centre.y() * Trig.radians(pitch));
    }

    private static Vector3f pitched(Vector3f vector, float pitch) {
        return Rotations.rotate(rotation(pitch, 0, 0), vector, vector);
    }
}
