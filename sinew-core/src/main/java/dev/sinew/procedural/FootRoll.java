package dev.sinew.procedural;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Axes;
import dev.sinew.legs.FootShape;
import dev.sinew.legs.Leg;
import dev.sinew.legs.stepping.SteppingFoot;
import dev.sinew.legs.stepping.SwingPath;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * How a foot sits on its foothold. A person's lands on the heel, lies flat, and rises about the ball until it leaves. A
 * paw stays flat, and curls in the air. Points are from the floor under the ankle, and angles are degrees, toes down.
 */
final class FootRoll {
    // A person's foot in a full stride. Larger angles look more energetic, but need a longer leg.
    /** The pitch at heel strike, at toe-off, and at its most just after. */
    private static final float HEEL_STRIKE = -17, TOE_OFF = 50, PEAK = 66;
    /** The share of the stance after which the foot lies flat. */
    private static final float FLAT = 0.2f;
    /** The share of the swing at which the foot points down most. */
    private static final float PEAK_AT = 0.17f;
    /** The share of the stance after which the heel rises, on a foot with a toe joint and on a stiff one. */
    private static final float HEEL_OFF = 0.42f, STIFF_HEEL_OFF = 0.6f;
    /** The share of the swing that is left when the toes point up most, and how far that is beyond the strike. */
    private static final float LANDING = 0.1f, OVERSHOOT = 5;
    /** How much faster than evenly the foot comes round after its peak, as a share. */
    private static final float EARLY_RETURN = 0.3f;
    /** The share of the swing after which the toes are straight again. */
    private static final float TOES_STRAIGHT_AT = 0.45f;
    /** The range of pitch over which the pivot passes from toe to heel in the air. */
    private static final float PIVOT_BLEND = 10;
    /** How far the foot points outward. */
    private static final float TOE_OUT = 5;
    /** The share of the roll that a stiff foot makes on short legs. */
    private static final float STIFF_ROLL = 0.25f;
    /** The leg's length over the body's height, for legs that count as short and as long. */
    private static final float SHORT_LEG = 0.38f, LONG_LEG = 0.45f;

    /** A paw's curl, and the share of the swing at which that would fade to nothing, so that it peaks early. */
    private static final float PAW_CURL = 35, CURL_ENDS_AT = 1.3f;

    final Vector3f heel = new Vector3f();
    final Vector3f tip = new Vector3f();

    private final Axes axes;
    private final int foot;
    private final int toes;
    private final boolean rolls;
    private final float curl;
    /** The share of the stance after which the heel rises. */
    private final float heelOff;
    /** The share of a person's roll that this foot makes. */
    private final float rollShare;

    private final Vector3f ankle = new Vector3f();
    private final Vector3f ball = new Vector3f();
    private final Quaternionf turnOut = new Quaternionf();
    private final Quaternionf footAtRest = new Quaternionf();
    private final Quaternionf toesAtRest = new Quaternionf();

    private float pitch;
    private float toesPitch;
    private final Quaternionf turn = new Quaternionf();

    FootRoll(LeggedBody body, Leg leg) {
        axes = body.axes;
        foot = leg.foot;
        Pose standing = body.standing;
        Humanoid person = body.humanoid;
        boolean left = leg.hip == body.legs.get(0).hip;
        FootShape sole = person == null ? leg.sole : BodyShape.of(person).sole(left ? Slot.LEFT_FOOT : Slot.RIGHT_FOOT);
        rolls = person != null;
        curl = leg.sprawls ? 0 : PAW_CURL;
        toes = rolls ? sole.toes() : Skeleton.NONE;
        // A foot that cannot bend must tip on its very end, so it stays flat for longer.
        heelOff = toes == Skeleton.NONE ? STIFF_HEEL_OFF : HEEL_OFF;
        // On short legs, a stiff shoe is far longer than its joints show, so a full roll would bury its toe.
        rollShare = person != null && toes == Skeleton.NONE
                ? Scalars.lerp(
                        STIFF_ROLL, 1, Scalars.smoothstep(SHORT_LEG, LONG_LEG, person.legLength() / person.height()))
                : 1;
        Vector3f under = axes.withHeight(standing.modelPosition(foot, new Vector3f()), 0);
        standing.modelPosition(foot, ankle).sub(under);
        sole.heel(standing, heel).sub(under);
        sole.toe(standing, tip).sub(under);
        (toes == Skeleton.NONE ? sole.toe(standing, ball) : standing.modelPosition(toes, ball)).sub(under);
        standing.modelRotation(foot, footAtRest);
        standing.modelRotation(toes == Skeleton.NONE ? foot : toes, toesAtRest);
        if (rolls) {
            // Point the foot straight ahead to roll it, and a little outward afterwards.
            axes.heading(Vectors.signedAngle(tip, axes.forward(), axes.up()), turn);
            footAtRest.premul(turn);
            toesAtRest.premul(turn);
            Rotations.rotate(turn, heel, heel);
            Rotations.rotate(turn, ball, ball);
            Rotations.rotate(turn, tip, tip);
            axes.turnDegrees(0, left ? TOE_OUT : -TOE_OUT, 0, turnOut);
        }
    }

    /**
     * Works out the roll, and returns where it puts the ankle, from the foothold and along its axes.
     *
     * @param strideScale 1 for a full stride forward, and 0 for a flat foot
     */
    Vector3f roll(SteppingFoot step, float duty, float strideScale, Vector3f dest) {
        float swing = step.swing();
        if (!rolls) {
            pitch = curl * strideScale * SwingPath.arch(swing) * (CURL_ENDS_AT - swing);
            return dest.set(ankle);
        }
        pitch = rollShare * strideScale * (step.isPlanted() ? onGround(step.stance()) : inAir(swing, duty));
        // In the air, the change from toe to heel is rounded off.
        float blend = PIVOT_BLEND * rollShare * strideScale * SwingPath.arch(swing);
        float raised = (pitch + Scalars.sqrt(pitch * pitch + blend * blend)) / 2;
        float tipped = raised * Scalars.smoothstep(0, TOES_STRAIGHT_AT, swing);
        toesPitch = pitch - raised + tipped;
        pitchAbout(ball, raised - tipped, dest.set(ankle));
        pitchAbout(tip, tipped, dest);
        pitchAbout(heel, pitch - raised, dest);
        return Rotations.rotate(turnOut, dest, dest);
    }

    private float onGround(float stance) {
        float landing = Math.max(0, 1 - stance / FLAT), rising = Math.max(0, (stance - heelOff) / (1 - heelOff));
        return HEEL_STRIKE * landing * landing * (1 + landing) / 2 + TOE_OFF * rising * rising * rising;
    }

    /** Leaves and joins {@link #onGround} at its slopes: 3 for its cubic, and 2.5 for its landing curve. */
    private float inAir(float swing, float duty) {
        float swingPerStance = (1 - duty) / duty;
        if (swing < PEAK_AT) {
            return hermite(swing / PEAK_AT, TOE_OFF, 3 * TOE_OFF / (1 - heelOff) * swingPerStance * PEAK_AT, PEAK, 0);
        }
        float toesUp = HEEL_STRIKE - OVERSHOOT;
        return swing < 1 - LANDING
                ? hermite(easedOut((swing - PEAK_AT) / (1 - LANDING - PEAK_AT)), PEAK, 0, toesUp, 0)
                : hermite(
                        (swing - 1 + LANDING) / LANDING,
                        toesUp,
                        0,
                        HEEL_STRIKE,
                        -2.5f * HEEL_STRIKE / FLAT * swingPerStance * LANDING);
    }

    private static float easedOut(float t) {
        return t + EARLY_RETURN * t * (1 - t);
    }

    private static float hermite(float t, float from, float fromSlope, float to, float toSlope) {
        return Scalars.lerp(from, to, t * t * (3 - 2 * t)) + t * (1 - t) * (fromSlope * (1 - t) - toSlope * t);
    }

    private void pitchAbout(Vector3fc centre, float degrees, Vector3f point) {
        Rotations.rotate(pitched(degrees), point.sub(centre), point).add(centre);
    }

    private Quaternionf pitched(float degrees) {
        return Rotations.axisAngle(axes.left(), Trig.radians(degrees), turn);
    }

    /** Turns foot and toes by the last {@link #roll}, on a foothold with this rotation in model space. */
    void orient(Pose pose, Quaternionfc foothold) {
        pose.setModelRotation(
                foot, pitched(pitch).mul(footAtRest).premul(turnOut).premul(foothold));
        if (toes != Skeleton.NONE) {
            pose.setModelRotation(
                    toes, pitched(toesPitch).mul(toesAtRest).premul(turnOut).premul(foothold));
        }
    }
}
