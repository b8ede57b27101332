package dev.sinew.body;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.StateVisitor;
import dev.sinew.skeleton.Pose;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Steadies the trunk while a hand pulls toward the far side of the other shoulder. There pull changes from twisting one
 * way to twisting the other, and this spreads the change over time.
 */
final class TrunkSpeedLimiter {
    /** {@link BodyLimb#behindness} from which it watches. Pull flips at about 0.5, where the goal is straight across. */
    private static final float WATCHED = 0.25f;
    /** The radians that a joint may turn for each arm length that the goals move, before that counts as a flip. */
    private static final float FLIP_GAIN = 3;
    /** The same while it catches up, and its share of an arm's speed: a trunk is heavy. */
    private static final float CATCH_UP_GAIN = 0.5f, SPEED_SHARE = 0.3f;

    /** In arm lengths: how far the goals have moved in this frame, and those other than the hands'. */
    float motion, bodyMotion;

    private final int[] joints;
    private final int top;
    private final float legLength, armLength;

    // What pull did to the incoming pose in the last frame, and the goals that it did it for.
    private final Quaternionf[] lastTurns;
    private final Vector3f lastShift = new Vector3f();
    private final Vector3f[] lastGoals = TrunkModel.vectors(7);
    private boolean known, lagging;

    private final Quaternionf[] incoming;
    private final Vector3f incomingTop = new Vector3f();
    private boolean watching;
    private final Vector3f shift = new Vector3f();
    private final Quaternionf turn = new Quaternionf(), q = new Quaternionf();

    /** {@code joints} are those that pull moves, from the top. */
    TrunkSpeedLimiter(Humanoid body, int[] joints) {
        this.joints = joints;
        top = joints[0];
        legLength = body.legLength();
        armLength = body.armLength();
        lastTurns = Stream.generate(Quaternionf::new).limit(joints.length).toArray(Quaternionf[]::new);
        incoming = Stream.generate(Quaternionf::new).limit(joints.length).toArray(Quaternionf[]::new);
    }

    /** Before pull. {@code limbs} are the legs and then the arms. */
    void begin(Pose pose, BodyLimb[] limbs, BodyJoints body) {
        bodyMotion = moved(limbs[0].tip, lastGoals[0]) + moved(limbs[1].tip, lastGoals[1]);
        motion = moved(limbs[2].tip, lastGoals[2]) + moved(limbs[3].tip, lastGoals[3]);
        bodyMotion += moved(body.effector(Slot.HIPS), lastGoals[4])
                + moved(body.effector(Slot.CHEST), lastGoals[5])
                + moved(body.effector(Slot.HEAD), lastGoals[6]);
        motion += bodyMotion;
        watching = lagging || pullsAcross(pose, limbs[2]) || pullsAcross(pose, limbs[3]);
        for (int i = 0; i < joints.length && watching; i++) {
            pose.rotation(joints[i], incoming[i]);
        }
        if (watching) {
            pose.modelPosition(top, incomingTop);
        }
    }

    /** In arm lengths: how far an effector's goal, seen from the incoming pose, is from {@code last}, which it replaces. */
    private float moved(ResolvedEffector effector, Vector3f last) {
        shift.zero();
        if (effector.positionWeight > 0) {
            effector.position.sub(effector.start, shift).mul(effector.positionWeight);
        }
        float distance = shift.distance(last);
        last.set(shift);
        return distance / armLength;
    }

    private boolean pullsAcross(Pose pose, BodyLimb arm) {
        return arm.tip.pull > 0 && arm.behindness(pose, shift) > WATCHED;
    }

    /** After pull. {@code step} is the radians that this frame allows an arm; infinite settles at once. */
    void limit(Pose pose, float step) {
        if (!watching) {
            known = false;
            return;
        }
        float change = pose.modelPosition(top, shift).sub(incomingTop).distance(lastShift) / legLength;
        for (int i = 0; i < joints.length; i++) {
            change = Math.max(change, Rotations.angle(lastTurns[i], turnOf(pose, i)));
        }
        float allowed = SPEED_SHARE * step + (lagging ? CATCH_UP_GAIN : FLIP_GAIN) * motion;
        lagging = known && motion < ArmSpeedLimiter.CUT && change > allowed + 1e-4f;
        float share = lagging ? (SPEED_SHARE * step + CATCH_UP_GAIN * motion) / change : 1;
        for (int i = 0; i < joints.length; i++) {
            ResolvedEffector.mix(lastTurns[i], turnOf(pose, i), share);
            if (lagging) {
                pose.setRotation(joints[i], Rotations.normalize(lastTurns[i].mul(incoming[i], turn)));
            }
        }
        ResolvedEffector.mix(lastShift, shift, share);
        if (lagging) {
            pose.setModelPosition(top, lastShift.add(incomingTop, shift));
        }
        known = lastShift.isFinite();
    }

    private Quaternionf turnOf(Pose pose, int index) {
        return pose.rotation(joints[index], turn).mul(incoming[index].conjugate(q));
    }

    void forget() {
        known = false;
        lagging = false;
    }

    void visitState(StateVisitor visitor) {
        for (Quaternionf rotation : lastTurns) {
            visitor.rotation(rotation);
        }
        visitor.vector(lastShift);
        for (Vector3f goal : lastGoals) {
            visitor.vector(goal);
        }
        known = visitor.flag(known);
        lagging = visitor.flag(lagging);
    }
}
