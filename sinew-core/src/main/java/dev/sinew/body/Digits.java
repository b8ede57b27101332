package dev.sinew.body;

import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.ChainSolver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** The fingers of a hand, or the toes of a foot. */
final class Digits {
    /** Few enough that the chain solver never starts over. */
    private static final int FINGER_ITERATIONS = 12;
    /** In finger lengths: a fingertip's goal drags the hand in full once it is this far from where the tip was. */
    private static final float FULL_DRAG_DISTANCE = 0.5f;

    /** {@code root} is its first joint. The toes have no chain: the foot aims them. */
    record PinnedDigit(
            ResolvedEffector pin, int root, @Nullable ChainSolver chain) {}

    final Step step;
    final PinnedDigit[] digits;

    private final BodyLimb limb;
    private final JointRotator rotator;
    private final Vector3f from = new Vector3f(), to = new Vector3f(), a = new Vector3f();
    private final Quaternionf turn = new Quaternionf(), q = new Quaternionf();

    Digits(BodyJoints joints, JointRotator rotator, BodyLimb limb, Slot.Side side, Step step) {
        this.limb = limb;
        this.rotator = rotator;
        this.step = step;
        List<PinnedDigit> found = new ArrayList<>();
        for (Slot slot : BodyGoals.EFFECTORS) {
            ResolvedEffector pin = joints.effector(slot);
            boolean mine = limb.isLeg ? slot.on(Slot.Side.LEFT) == Slot.LEFT_TOES : BodyGoals.isFingertip(slot);
            if (mine && slot.side() == side && pin.joint != Skeleton.NONE) {
                found.add(limb.isLeg ? new PinnedDigit(pin, pin.joint, null) : finger(joints, slot, pin));
            }
        }
        digits = found.toArray(PinnedDigit[]::new);
    }

    private PinnedDigit finger(BodyJoints joints, Slot distal, ResolvedEffector pin) {
        int root = pin.joint;
        for (Slot part = distal; part != null && BodyJoints.isInFinger(part); part = part.parent()) {
            int joint = joints.body.joint(part);
            root = joint != Skeleton.NONE && joints.skeleton.isAncestor(joint, root) ? joint : root;
        }
        ChainSolver chain = root == pin.point
                ? null
                : ChainSolver.between(rotator.limits, root, pin.point)
                        .method(ChainSolver.Method.LEAST_SQUARES)
                        .maxIterations(FINGER_ITERATIONS);
        return new PinnedDigit(pin, root, chain);
    }

    IntStream joints(Skeleton skeleton) {
        return Arrays.stream(digits).flatMapToInt(digit -> Arrays.stream(skeleton.chain(digit.root, digit.pin.joint)));
    }

    /**
     * Makes a goal for the hand or foot, so far as it has none of its own, of the digits that pull. Toes have no joints
     * to reach with, so the leg is their own limb and follows them with no pull.
     */
    void drag(Pose pose, Steps steps) {
        boolean ownLimb = limb.isLeg && steps.has(step) && steps.has(limb.step);
        float total = 0, strength = 0, pull = 1;
        from.zero();
        to.zero();
        for (PinnedDigit digit : digits) {
            ResolvedEffector pin = digit.pin;
            if (ownLimb) {
                from.fma(pin.positionWeight, pin.start);
                to.fma(pin.positionWeight, pin.position);
                total += pin.positionWeight;
                strength = pin.positionWeight;
                pull = pin.pull;
            } else if (pin.pull > 0 && steps.has(Step.PULL)) {
                float fullDrag =
                        FULL_DRAG_DISTANCE * pose.modelPosition(digit.root, a).distance(pin.start);
                float dragShare = Scalars.smoothstep(0, fullDrag, pin.position.distance(pin.start));
                from.fma(pin.strength(), pin.start);
                to.fma(pin.strength(), pin.start.lerp(pin.position, pin.pull * dragShare, a));
                total += pin.strength();
                strength = Math.max(strength, pin.strength());
            }
        }
        ResolvedEffector tip = limb.tip;
        if (!(total > 1e-6f) || tip.positionWeight == 1 || tip.joint == Skeleton.NONE) {
            return;
        }
        from.div(total);
        to.div(total);
        // A hand swings round with its arm, and a foot stays level.
        pose.modelPosition(limb.upper, a);
        Rotations.fromTo(from.sub(a), to.sub(a), turn);
        from.add(a);
        to.add(a);
        pose.modelRotation(tip.joint, q);
        tip.rotation.set(tip.blendToGoal(limb.isLeg ? turn.set(q) : turn.mul(q)));
        tip.rotationWeight = Math.max(tip.rotationWeight, strength * (1 - tip.positionWeight));
        pose.modelPosition(tip.joint, tip.start).sub(from, a);
        Rotations.rotate(turn.mul(q.conjugate()), a, a).add(to);
        tip.position.set(tip.blendToGoal(a));
        tip.pull = Scalars.lerp(pull, tip.pull, tip.positionWeight);
        tip.positionWeight = Math.max(tip.positionWeight, strength);
    }

    void solve(Pose pose) {
        for (PinnedDigit digit : digits) {
            ResolvedEffector pin = digit.pin;
            if (pin.positionWeight > 0) {
                pin.blendToGoal(to.set(pose.modelPosition(pin.point, from)));
                place(pose, digit);
            }
            if (pin.rotationWeight > 0) {
                rotator.orient(pose, pin.joint, pin.joint, pin.blendToGoal(pose.modelRotation(pin.joint, q)), 1);
            }
        }
    }

    private void place(Pose pose, PinnedDigit digit) {
        if (limb.isLeg) {
            rotator.aim(pose, limb.tip.joint, from, to, 1 - limb.tip.rotationWeight);
        } else if (digit.chain != null
                && from.distance(to) > 1e-4f * from.distance(pose.modelPosition(digit.root, a))) {
            digit.chain.solve(pose, to);
        }
    }
}
