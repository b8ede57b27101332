package dev.sinew.body;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Where the goals say that the whole body has gone and which way it faces, in body space. Pull starts from there, since
 * a body that is dragged across a room by small steps arrives bent double and backward.
 */
final class RootEstimate {
    /** A change of facing starts to count at the first angle, and counts in full from the second. */
    private static final float SLIGHT = Trig.radians(15), CLEAR = Trig.radians(50);

    /** The head says as much of where the body is as this many feet. */
    private static final float HEAD = 2;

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

    /** Follows {@link #findTurn}. {@code excess} is how far the worst of the first {@code count} tethers is out of range. */
    void findShift(ReachConstraint[] tethers, int count, float excess) {
        float standing = Math.max(leftFoot.strength, rightFoot.strength), total = 0;
        shift.zero();
        for (int i = 0; i < count; i++) {
            ReachConstraint tether = tethers[i];
            float weight = tether.strength * (tether == leftFoot || tether == rightFoot ? 1 : 1 - standing);
            weight = tether.node == trunk.head ? HEAD * tether.strength : weight;
            // What is left of the way once the body has turned about its hips.
            tether.anchor.sub(tether.travel, scratch).sub(trunk.at[trunk.hips]);
            Rotations.rotate(turn, scratch, scratch).add(trunk.at[trunk.hips]);
            shift.fma(weight, tether.anchor.sub(scratch, scratch));
            total += weight;
        }
        shift.mul(1 / Math.max(1, total));
        float onFoot = Scalars.smoothstep(0.02f, 0.3f, leastStep()) * Scalars.smoothstep(0, 0.2f, excess);
        shift.mul(Scalars.lerp(Scalars.smoothstep(0.4f, 2, excess), onFoot, standing));
    }

    /**
     * Facing shows in the line from right to left: of the hands and the feet together, whose swings cancel in a stride,
     * and of feet that have an orientation.
     */
    void findTurn(Pose pose, float freedom) {
        turn.identity();
        float standing = Math.max(leftFoot.strength, rightFoot.strength);
        float share = freedom * Scalars.smoothstep(0.01f, 0.08f, leastStep()) * standing;
        if (!(share > 0)) {
            return;
        }
        trunk.at[leftFoot.node].sub(trunk.at[rightFoot.node], side);
        Vectors.normalize(side);
        before.zero();
        after.zero();
        float hands = Math.min(leftHand.pin.strength(), rightHand.pin.strength());
        float feet =
                Math.min(leftFoot.pin.strength() * leftFoot.strength, rightFoot.pin.strength() * rightFoot.strength);
        addPair(leftHand, rightHand, hands * feet);
        addPair(leftFoot, rightFoot, 0.6f * hands * feet);
        addFoot(pose, leftFoot.pin);
        addFoot(pose, rightFoot.pin);
        share *= Scalars.smoothstep(
                0.02f, 0.15f, Vectors.reject(after, trunk.up, scratch).length());
        share *= Scalars.smoothstep(SLIGHT, CLEAR, Math.abs(Vectors.signedAngle(before, after, trunk.up)));
        if (share > 0) {
            Rotations.axisAngle(trunk.up, share * Vectors.signedAngle(side, after, trunk.up), turn);
        }
    }

    /** How far the foot goes that goes less. A foot that does not hold has no say. */
    private float leastStep() {
        return Math.min(step(leftFoot), step(rightFoot));
    }

    private static float step(ReachConstraint foot) {
        return foot.strength > 0 ? foot.travel.length() + (1 - foot.strength) : 1;
    }

    private void addPair(ReachConstraint left, ReachConstraint right, float weight) {
        if (weight > 0) {
            after.fma(weight, left.anchor.sub(right.anchor, scratch));
            before.fma(weight, scratch.sub(left.travel).add(right.travel));
        }
    }

    private void addFoot(Pose pose, ResolvedEffector foot) {
        float weight = 0.5f * foot.turnGrip * foot.strength();
        if (weight > 0) {
            trunk.turnToBody(
                    pose.modelRotation(foot.joint, footTurn).conjugate().premul(foot.rotation), footTurn);
            before.fma(weight, side);
            after.fma(weight, Rotations.rotate(footTurn, side, scratch));
        }
    }
}
