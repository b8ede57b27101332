package dev.sinew.body;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Where the goals say that the whole body has gone and which way it faces, in body space. Pull starts from there,
 * since small steps over a long way would leave the trunk bent and facing as it did.
 */
final class RootEstimate {
    /**
     * In radians: a change of facing starts to count at the first angle, and counts in full from the second. Less
     * would turn the body with every stride.
     */
    private static final float TURN_START = Trig.radians(15), TURN_FULL = Trig.radians(50);

    /** The head's weight in the estimate of where the body is, against a foot's. */
    private static final float HEAD_WEIGHT = 2;
    /**
     * In leg lengths: the range of the shorter step over which a standing body's shift fades in, and then its turn.
     */
    private static final float SHIFT_STEP_START = 0.02f,
            SHIFT_STEP_FULL = 0.3f,
            TURN_STEP_START = 0.01f,
            TURN_STEP_FULL = 0.08f;
    /**
     * In leg lengths: how far a goal is out of reach when a standing body shifts in full, and the range for a body
     * that is off its feet.
     */
    private static final float STANDING_EXCESS = 0.2f, AIRBORNE_EXCESS_START = 0.4f, AIRBORNE_EXCESS_FULL = 2;
    /** Against the line between the hands, the weights of the line between the feet and of each foot's orientation. */
    private static final float FEET_LINE_WEIGHT = 0.6f, FOOT_ROTATION_WEIGHT = 0.5f;
    /**
     * In leg lengths: the turn fades in over this range of the weighted line's level length, as a short one has no
     * clear direction.
     */
    private static final float SHORT_LINE = 0.02f, CLEAR_LINE = 0.15f;

    final Vector3f shift = new Vector3f();
    final Quaternionf turn = new Quaternionf();

    private final TrunkModel trunk;
    private final ReachConstraint leftFoot, rightFoot, leftHand, rightHand;
    private final Vector3f side = new Vector3f(), before = new Vector3f(), after = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf footTurn = new Quaternionf();

    /** {@code tips} are those of the legs and then the arms, left first. */
    RootEstimate(TrunkModel trunk, ReachConstraint[] tips) {
        this.trunk = trunk;
        leftFoot = tips[0];
        rightFoot = tips[1];
        leftHand = tips[2];
        rightHand = tips[3];
    }

    /** Follows {@link #findTurn}. {@code excess} is how far the worst of the first {@code count} constraints is out of range. */
    void findShift(ReachConstraint[] constraints, int count, float excess) {
        float standing = Math.max(leftFoot.strength, rightFoot.strength), total = 0;
        shift.zero();
        for (int i = 0; i < count; i++) {
            ReachConstraint constraint = constraints[i];
            float weight = constraint.strength * (constraint == leftFoot || constraint == rightFoot ? 1 : 1 - standing);
            weight = constraint.node == trunk.head ? HEAD_WEIGHT * constraint.strength : weight;
            // What is left of the way once the body has turned about its hips.
            constraint.anchor.sub(constraint.displacement, scratch).sub(trunk.positions[trunk.hips]);
            Rotations.rotate(turn, scratch, scratch).add(trunk.positions[trunk.hips]);
            shift.fma(weight, constraint.anchor.sub(scratch, scratch));
            total += weight;
        }
        shift.mul(1 / Math.max(1, total));
        float onFoot = Scalars.smoothstep(SHIFT_STEP_START, SHIFT_STEP_FULL, shorterStep())
                * Scalars.smoothstep(0, STANDING_EXCESS, excess);
        shift.mul(Scalars.lerp(
                Scalars.smoothstep(AIRBORNE_EXCESS_START, AIRBORNE_EXCESS_FULL, excess), onFoot, standing));
    }

    /**
     * Facing shows in the line from right to left: of the hands and the feet together, whose swings cancel in a stride,
     * and of feet that have an orientation.
     */
    void findTurn(Pose pose, float freedom) {
        turn.identity();
        float standing = Math.max(leftFoot.strength, rightFoot.strength);
        float share = freedom * Scalars.smoothstep(TURN_STEP_START, TURN_STEP_FULL, shorterStep()) * standing;
        if (!(share > 0)) {
            return;
        }
        trunk.positions[leftFoot.node].sub(trunk.positions[rightFoot.node], side);
        Vectors.normalize(side);
        before.zero();
        after.zero();
        float hands = Math.min(leftHand.effector.strength(), rightHand.effector.strength());
        float feet = Math.min(
                leftFoot.effector.strength() * leftFoot.strength, rightFoot.effector.strength() * rightFoot.strength);
        addPair(leftHand, rightHand, hands * feet);
        addPair(leftFoot, rightFoot, FEET_LINE_WEIGHT * hands * feet);
        addFoot(pose, leftFoot.effector);
        addFoot(pose, rightFoot.effector);
        share *= Scalars.smoothstep(
                SHORT_LINE, CLEAR_LINE, Vectors.reject(after, trunk.up, scratch).length());
        share *= Scalars.smoothstep(TURN_START, TURN_FULL, Math.abs(Vectors.signedAngle(before, after, trunk.up)));
        if (share > 0) {
            Rotations.axisAngle(trunk.up, share * Vectors.signedAngle(side, after, trunk.up), turn);
        }
    }

    /** How far the foot goes that goes less. A foot that does not hold has no say. */
    private float shorterStep() {
        return Math.min(step(leftFoot), step(rightFoot));
    }

    private static float step(ReachConstraint foot) {
        return foot.strength > 0 ? foot.displacement.length() + (1 - foot.strength) : 1;
    }

    private void addPair(ReachConstraint left, ReachConstraint right, float weight) {
        if (weight > 0) {
            after.fma(weight, left.anchor.sub(right.anchor, scratch));
            before.fma(weight, scratch.sub(left.displacement).add(right.displacement));
        }
    }

    private void addFoot(Pose pose, ResolvedEffector foot) {
        float weight = FOOT_ROTATION_WEIGHT * foot.rotationWeight * foot.strength();
        if (weight > 0) {
            trunk.turnToBody(
                    pose.modelRotation(foot.joint, footTurn).conjugate().premul(foot.rotation), footTurn);
            before.fma(weight, side);
            after.fma(weight, Rotations.rotate(footTurn, side, scratch));
        }
    }
}
