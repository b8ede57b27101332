package dev.sinew.procedural;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.legs.Axes;
import dev.sinew.legs.FootShape;
import dev.sinew.legs.Leg;
import dev.sinew.legs.stepping.SteppingFoot;
import dev.sinew.legs.stepping.SwingPath;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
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
    private static final float STRIKE = -17, PUSH = 50, PEAK = 66;
    /** The share of the stance after which the foot lies flat. */
    private static final float FLAT = 0.2f;
    /** The share of the swing at which the foot points down most. */
    private static final float PEAK_AT = 0.17f;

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
    private final float depth;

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
        FootShape sole = leg.sole;
        rolls = person != null;
        curl = leg.sprawls ? 0 : 35;
        toes = rolls ? sole.toes() : Skeleton.NONE;
        // A foot that cannot bend must tip on its very end, so it stays flat for longer.
        heelOff = toes == Skeleton.NONE ? 0.6f : 0.42f;
        // On short legs, a stiff shoe is far longer than its joints show, so a full roll would bury its toe.
        depth = person != null && toes == Skeleton.NONE
                ? Scalars.lerp(0.25f, 1, Scalars.smoothstep(0.38f, 0.45f, person.legLength() / person.height()))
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
            axes.turnDegrees(0, left ? 5 : -5, 0, turnOut);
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
            pitch = curl * strideScale * SwingPath.arch(swing) * (1.3f - swing);
            return dest.set(ankle);
        }
        pitch = depth * strideScale * (step.isPlanted() ? onGround(step.stance()) : inAir(swing, duty));
        // In the air, the change from toe to heel is rounded off.
        float round = 10 * depth * strideScale * SwingPath.arch(swing);
        float raised = (pitch + Scalars.sqrt(pitch * pitch + round * round)) / 2;
        float tipped = raised * Scalars.smoothstep(0, 0.45f, swing);
        toesPitch = pitch - raised + tipped;
        pitchAbout(ball, raised - tipped, dest.set(ankle));
        pitchAbout(tip, tipped, dest);
        pitchAbout(heel, pitch - raised, dest);
        return Rotations.rotate(turnOut, dest, dest);
    }

    private float onGround(float stance) {
        float landing = Math.max(0, 1 - stance / FLAT), rising = Math.max(0, (stance - heelOff) / (1 - heelOff));
        return STRIKE * landing * landing * (1 + landing) / 2 + PUSH * rising * rising * rising;
    }

    /** Leaves and joins {@link #onGround} at its speeds. */
    private float inAir(float swing, float duty) {
        float time = (1 - duty) / duty;
        if (swing < PEAK_AT) {
            return hermite(swing / PEAK_AT, PUSH, 3 * PUSH / (1 - heelOff) * time * PEAK_AT, PEAK, 0);
        }
        float last = 0.1f, most = STRIKE - 5;
        return swing < 1 - last
                ? hermite(hastened((swing - PEAK_AT) / (1 - last - PEAK_AT)), PEAK, 0, most, 0)
                : hermite((swing - 1 + last) / last, most, 0, STRIKE, -2.5f * STRIKE / FLAT * time * last);
    }

    private static float hastened(float t) {
        return t + 0.3f * t * (1 - t);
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
