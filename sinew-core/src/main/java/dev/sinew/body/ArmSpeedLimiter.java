package dev.sinew.body;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;

/**
 * Steadies an arm whose goal is behind the other shoulder. The ways there over the shoulder, round the front and behind
 * the back do not join up, so a solve with no memory spins the arm between them. Where it would, the arm goes on from
 * the last frame instead, and changes to the new way once, at a bounded speed.
 */
final class ArmSpeedLimiter {
    /** {@link BodyLimb#behindness} from which it watches, and from which the solve is at its worst. */
    private static final float WATCHED = 0.6f, WORST = 0.8f;
    /** In radians: this much motion of a goal in one frame is a cut, and the body settles at once. */
    static final float CUT = Trig.radians(40);
    /** The radians that a joint may turn for each radian that its goal moves, before that counts as a spin. */
    private static final float SPIN_GAIN = 3;
    /** The share of the speed at which the arm makes for the solve's pose where that is at its worst. */
    private static final float WORST_SPEED = 0.15f;

    private final Limits limits;

    // As of the last frame: local rotations, and the way to the goal in the space of the upper arm's parent.
    private final Quaternionf[] last = {new Quaternionf(), new Quaternionf(), new Quaternionf()};
    private final Vector3f lastLine = new Vector3f(), lastGoal = new Vector3f();
    private final Quaternionf lastHandGoal = new Quaternionf();
    private boolean known, lagging;
    private final Vector3f line = new Vector3f(), scratch = new Vector3f();
    private final Quaternionf solved = new Quaternionf(), turn = new Quaternionf();

    ArmSpeedLimiter(Limits limits) {
        this.limits = limits;
    }

    /** Follows the arm's own solve. {@code step} is the radians that this frame allows; infinite settles at once. */
    void limit(Pose pose, BodyLimb arm, float step, float bodyMotion, boolean limited) {
        float behindness =
                arm.freeSolver == null || arm.loose || arm.tip.positionWeight == 0 ? -1 : arm.behindness(pose, line);
        if (arm.freeSolver == null || !(behindness > WATCHED || (lagging && behindness > -1))) {
            forget();
            return;
        }
        pose.vectorToModel(pose.skeleton().parent(arm.upper), line, scratch);
        float length = arm.freeSolver.length(pose), travel = arm.tip.position.distance(lastGoal) / scratch.length();
        line.div(line.length() * Math.max(1, length / scratch.length()));
        float flexing = Math.abs(Trig.acos(line.length()) - Trig.acos(lastLine.length()));
        float swing = Vectors.angle(lastLine, line);
        float handTurn = arm.tip.rotationWeight > 0
                ? arm.tip.rotationWeight * Rotations.angle(lastHandGoal, arm.tip.rotation)
                : 0;
        float motion = swing + flexing + handTurn;
        // What the trunk adds by turning under goals that stay justifies a swing, but no spin.
        float explained = motion + SPIN_GAIN * (Math.min(swing + flexing, travel + bodyMotion) + handTurn);
        boolean spins = Rotations.angle(last[0], pose.rotation(arm.upper, solved)) > step / 4 + explained + 1e-4f;
        lagging = known && motion < CUT && step < Float.POSITIVE_INFINITY && (lagging || spins);
        if (lagging) {
            Rotations.normalize(last[0].premul(Rotations.fromTo(lastLine, line, turn)));
            if (limited) {
                limits.clamp(arm.upper, last[0], last[0]);
            }
            float pace = Scalars.lerp(1, WORST_SPEED, Scalars.smoothstep(WATCHED, WORST, behindness));
            lagging = follow(pose, arm.upper, last[0], pace * step);
            lagging |= follow(pose, arm.middle.joint, last[1], step + 2 * flexing);
            lagging |= follow(pose, arm.tip.joint, last[2], step + motion);
        }
        pose.rotation(arm.upper, last[0]);
        pose.rotation(arm.middle.joint, last[1]);
        pose.rotation(arm.tip.joint, last[2]);
        lastLine.set(line);
        lastGoal.set(arm.tip.position);
        if (arm.tip.rotationWeight > 0) {
            lastHandGoal.set(arm.tip.rotation);
        }
        known = line.isFinite();
    }

    /** Returns whether the joint is still short of the solve's rotation. */
    private boolean follow(Pose pose, int joint, Quaternionfc from, float angle) {
        boolean lags = Rotations.angle(from, pose.rotation(joint, solved)) > angle + 1e-5f;
        if (lags) {
            pose.setRotation(joint, limits.stepToward(joint, from, solved, angle, turn));
        }
        return lags;
    }

    void forget() {
        known = false;
        lagging = false;
    }

    void visitState(StateVisitor visitor) {
        for (Quaternionf rotation : last) {
            visitor.rotation(rotation);
        }
        visitor.vector(lastLine);
        visitor.vector(lastGoal);
        visitor.rotation(lastHandGoal);
        known = visitor.flag(known);
        lagging = visitor.flag(lagging);
    }
}
