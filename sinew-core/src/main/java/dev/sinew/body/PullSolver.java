package dev.sinew.body;

import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Moves the trunk until the limbs can reach their goals, by damped Gauss-Newton steps that each move it as little as
 * its {@link TrunkDofs} allows. A step is a continuous function of the one before, and there are no restarts, so the
 * result is continuous too.
 */
final class PullSolver {
    /** The most Gauss-Newton steps. In {@code RealFullBodyTest} they meet 99% of the goals from motion capture. */
    private static final int MAX_STEPS = 24;
    /** In leg lengths: what is left when there is no more to do. */
    private static final float TOLERANCE = 1e-4f;

    /**
     * The most force of each kind of effector. Their order is the priority where goals conflict, from the ground up.
     */
    private static final float FOOT_FORCE = 14,
            KNEE_FORCE = 9,
            CHEST_FORCE = 6,
            HEAD_FORCE = 3.5f,
            SHOULDER_FORCE = 3,
            ELBOW_FORCE = 2.4f,
            HAND_FORCE = 1.8f;
    /** The share of its effector's force that a limb's cone has. */
    private static final float CONE_FORCE_SHARE = 0.5f;

    /** The share of its length that a leg and an arm use before they drag, since the last of it is a snap. */
    private static final float LEG_REACH = 0.997f, ARM_REACH = 0.99f;
    /** The cosine of the most that a limb folds before it pushes. */
    private static final float MAX_FOLD_COSINE = Trig.cos(Trig.radians(152));
    /** In leg lengths: the lever by which the chest's orientation weighs as a distance. */
    private static final float CHEST_LEVER = 0.3f;

    private static final Vector3fc NO_SHIFT = new Vector3f();
    private static final Quaternionfc NO_TURN = new Quaternionf();
    /** How much each unit of the last step's force stiffens the trunk. Less overshoots; more takes more steps. */
    private static final float FORCE_STIFFENING = 0.5f;
    /**
     * The slack of the early steps: this share of the worst error, up to that many leg lengths. It trades accuracy in
     * those steps for a smooth start.
     */
    private static final float SLACK_SHARE = 0.15f, MAX_SLACK_ERROR = 0.1f;
    /** The steps over which the slack fades out, and those over which the hips come to shift more readily. */
    private static final float SLACK_FADE_START = 10, SLACK_FADE_END = 18, LATE_START = 3, LATE_END = 10;
    /** The steps by which a pulling head brings the latter forward. */
    private static final float HEAD_START = 5;
    /** For each leg length of distance, the share of its force that an effector on the trunk counts as exerting. */
    private static final float FORCE_PER_DISTANCE = 5;
    /** In leg lengths: a constraint fades out as its anchor comes this near its node, where it has no direction. */
    private static final float MIN_DISTANCE = 0.05f;
    /** The freedom of the hips when neither leg is solved. */
    private static final float LEGLESS_HIPS_FREEDOM = 0.5f;
    /**
     * The share of the trunk's lean that a free limb, the neck and the head take back. More looks more upright, and
     * less like one body.
     */
    private static final float LIMB_HANG = 0.8f, NECK_LEVELLING = 0.2f, HEAD_LEVELLING = 0.3f;

    /** The turn, in model space, by which the whole body has come to face another way. */
    final Quaternionf heading = new Quaternionf();

    int iterations;

    private final TrunkModel trunk;
    private final TrunkDofs dofs;
    private final RootEstimate root;
    private final RigidPullSolver rigid;
    private final Balance balance;
    private final ConstraintSystem system;
    private final BodyLimb[] limbs;
    private final Shoulder[] shoulders;
    private final ReachConstraint[] tips, middles, onTrunk, active;
    private final ConeConstraint[] cones;
    private final ResolvedEffector hips, chest, head;
    private final int chestNode;
    private int activeCount;
    private float chestRotationWeight;

    private final Vector3f a = new Vector3f(), b = new Vector3f();

    /** {@code limbs} are the legs and then the arms, left first. */
    PullSolver(BodyJoints joints, JointRotator rotator, BodyLimb[] limbs, Shoulder[] shoulders) {
        this.shoulders = shoulders;
        this.limbs = limbs;
        trunk = new TrunkModel(joints, rotator);
        dofs = new TrunkDofs(trunk);
        hips = joints.effector(Slot.HIPS);
        chest = joints.effector(Slot.CHEST);
        head = joints.effector(Slot.HEAD);
        chestNode = trunk.node(chest.joint);
        tips = Arrays.stream(limbs)
                .map(limb ->
                        new ReachConstraint(limb.tip, trunk.node(limb.upper), limb.isLeg ? FOOT_FORCE : HAND_FORCE))
                .toArray(ReachConstraint[]::new);
        middles = Arrays.stream(limbs)
                .map(limb ->
                        new ReachConstraint(limb.middle, trunk.node(limb.upper), limb.isLeg ? KNEE_FORCE : ELBOW_FORCE))
                .toArray(ReachConstraint[]::new);
        onTrunk = Stream.concat(
                        Stream.of(
                                new ReachConstraint(chest, chestNode, CHEST_FORCE),
                                new ReachConstraint(head, trunk.head, HEAD_FORCE)),
                        Stream.of(Slot.LEFT_SHOULDER, Slot.RIGHT_SHOULDER, Slot.LEFT_UPPER_ARM, Slot.RIGHT_UPPER_ARM)
                                .map(joints::effector)
                                .map(effector ->
                                        new ReachConstraint(effector, trunk.node(effector.joint), SHOULDER_FORCE)))
                .toArray(ReachConstraint[]::new);
        active = new ReachConstraint[tips.length + middles.length + onTrunk.length];
        cones = Arrays.stream(tips)
                .map(tip -> new ConeConstraint(trunk, tip, rotator.limits))
                .toArray(ConeConstraint[]::new);
        system = new ConstraintSystem(2 * tips.length + middles.length + 3 * onTrunk.length + 5);
        root = new RootEstimate(trunk, tips);
        rigid = new RigidPullSolver(trunk);
        balance = new Balance(trunk, tips);
    }

    int[] joints() {
        return trunk.joints;
    }

    void begin() {
        heading.identity();
        iterations = 0;
    }

    /** Drags the trunk. {@code hipsPlaced} says whether the hips have been put at their own effector, and stay. */
    void solve(Pose pose, BodyGoals goals, boolean hipsPlaced) {
        if (!trunk.read(pose)) {
            return;
        }
        activate(pose, goals);
        float shifts = hipsPlaced ? 1 - hips.positionWeight : 1,
                turns = hipsPlaced ? 1 - hips.rotationWeight : 1,
                excess = 0;
        for (int i = 0; i < activeCount; i++) {
            excess = Math.max(excess, active[i].measure(trunk) * active[i].strength);
        }
        root.findTurn(pose, turns);
        boolean full = goals.detail == Detail.FULL;
        float outside = 0;
        if (full) {
            trunk.articulate(pose);
            for (ConeConstraint cone : cones) {
                cone.begin();
                outside = Math.max(outside, cone.measure());
            }
        }
        if (Math.max(excess, outside) < TOLERANCE
                && root.turn.w == 1
                && (!full || balance.measure(goals.balance) < TOLERANCE)) {
            return;
        }
        root.findShift(active, activeCount, excess);
        root.shift.mul(shifts);
        if (full) {
            setFreedoms(goals, shifts, turns);
            trunk.moveRigidly(root.shift, root.turn);
            iterate(goals);
            trunk.shift(shiftToReachFeet(NO_SHIFT, NO_TURN, shifts));
            counterLean(goals);
            trunk.write(pose);
        } else {
            rigid.solve(
                    active,
                    activeCount,
                    root,
                    shifts,
                    Math.max(turns, (1 - chestRotationWeight) * spineFreedom(goals)));
            trunk.writeRigid(
                    pose, rigid.shift.add(shiftToReachFeet(rigid.shift, rigid.turn, shifts)), rigid.turn, turns);
            iterations = RigidPullSolver.ROUNDS;
        }
        if (root.turn.w != 1) {
            heading.premul(trunk.turnToModel(root.turn, root.turn));
        }
    }

    private void activate(Pose pose, BodyGoals goals) {
        activeCount = 0;
        for (int i = 0; i < limbs.length; i++) {
            activateLimb(pose, limbs[i], cones[i], middles[i], goals);
        }
        boolean spineRuns = goals.steps.has(Step.SPINE);
        activate(onTrunk[0], 0, 0, spineRuns ? chest.positionWeight : chest.strength());
        activate(onTrunk[1], 0, 0, head.strength());
        for (int i = 2; i < onTrunk.length && goals.uses(BodyGoals.SHOULDERS); i++) {
            activate(onTrunk[i], 0, 0, onTrunk[i].effector.strength());
        }
        chestRotationWeight = spineRuns ? chest.rotationWeight : 0;
    }

    /** A foot that does not pull still holds its place. A leg whose step is skipped could not keep it, and does neither. */
    private void activateLimb(Pose pose, BodyLimb limb, ConeConstraint cone, ReachConstraint middle, BodyGoals goals) {
        ReachConstraint tip = cone.tip;
        float strength = limb.isLeg ? limb.tip.positionWeight : limb.tip.strength();
        tip.strength = 0;
        tip.anchor.zero();
        if ((limb.isLeg && !goals.steps.has(limb.step)) || (strength == 0 && limb.middle.pull == 0)) {
            return;
        }
        float upper = trunk.locate(pose, limb.middle.joint, a).distance(trunk.positions[tip.node]);
        activate(middle, upper, upper, limb.middle.strength());
        if (strength > 0) {
            float lower = trunk.locate(pose, limb.tip.joint, b).distance(a),
                    now = b.distance(trunk.positions[tip.node]);
            float minDistance = Scalars.sqrt(upper * upper + lower * lower + 2 * upper * lower * MAX_FOLD_COSINE);
            float maxDistance = (upper + lower) * (limb.isLeg ? LEG_REACH : ARM_REACH);
            cone.setBones(upper, lower);
            float slack = limb.isLeg ? 0 : goals.armSlack * (upper + lower);
            activate(
                    tip,
                    Scalars.lerp(Math.min(now, minDistance), now, limb.middle.resist),
                    Scalars.lerp(Math.max(now, maxDistance) - slack, now, limb.middle.resist),
                    strength);
        }
    }

    private void activate(ReachConstraint constraint, float minDistance, float maxDistance, float strength) {
        if (strength > 0) {
            constraint.set(trunk, minDistance, maxDistance, strength);
            active[activeCount++] = constraint;
        }
    }

    private void setFreedoms(BodyGoals goals, float shifts, float turns) {
        float[] freedom = dofs.freedom;
        // With no legs to make up for it, moving the hips drags the feet, and is the last resort.
        boolean legsRun = goals.steps.has(Step.LEFT_LEG) || goals.steps.has(Step.RIGHT_LEG);
        float hipsFreedom = legsRun ? 1 : LEGLESS_HIPS_FREEDOM;
        freedom[0] = hipsFreedom * shifts;
        freedom[1 + TrunkModel.PELVIS] = hipsFreedom * turns;
        freedom[1 + TrunkModel.SPINE] = spineFreedom(goals);
        freedom[1 + TrunkModel.NECK] = square(1 - goals.neckStiffness);
        freedom[1 + TrunkModel.LEFT_CLAVICLE] = square(1 - shoulders[0].resist());
        freedom[1 + TrunkModel.RIGHT_CLAVICLE] = square(1 - shoulders[1].resist());
        dofs.standing = Math.max(tips[0].strength, tips[1].strength);
        dofs.begin();
    }

    private float spineFreedom(BodyGoals goals) {
        return square((1 - goals.spineStiffness) * (1 - chest.resist));
    }

    /** The most that anything is out of range. */
    private float measure(BodyGoals goals) {
        float worst = balance.measure(goals.balance);
        for (int i = 0; i < activeCount; i++) {
            worst = Math.max(worst, active[i].measure(trunk) * active[i].strength);
        }
        for (ConeConstraint cone : cones) {
            worst = Math.max(worst, cone.measure());
        }
        return chestRotationWeight > 0
                ? Math.max(
                        worst, chestRotationWeight * CHEST_LEVER * chestTurn().length())
                : worst;
    }

    private void iterate(BodyGoals goals) {
        float load = 0;
        for (; iterations < MAX_STEPS; iterations++) {
            float worst = measure(goals);
            if (worst < TOLERANCE) {
                return;
            }
            // A loaded constraint pulls its node back to its line, which the linear model leaves out. The trunk is
            // stiffened
            // with the load, or the steps would overshoot from side to side.
            dofs.prepare(1 / (1 + FORCE_STIFFENING * load), lateness());
            system.clear();
            // Early on every constraint is a little soft. At the end those that can be met are hard.
            float slack = SLACK_SHARE
                    * Math.min(worst, MAX_SLACK_ERROR)
                    * (1 - Scalars.smoothstep(SLACK_FADE_START, SLACK_FADE_END, iterations));
            float pulling = 0;
            for (int i = 0; i < activeCount; i++) {
                addRows(active[i], slack);
                pulling += active[i].maxDistance == 0
                        ? active[i].maxForce * Math.min(1, FORCE_PER_DISTANCE * active[i].distance)
                        : 0;
            }
            addConeRows(slack);
            addChestRows(slack);
            if (dofs.standing > 0) {
                balance.addRows(system, dofs);
            }
            load = 0.5f * (load + system.solve() + pulling);
            dofs.applyStep(system.step);
            dofs.confine();
        }
    }

    /** From 0 to 1 as the steps run out. A goal for the head nearly fixes the hips, so it shortens the early steps. */
    private float lateness() {
        return Scalars.smoothstep(LATE_START, LATE_END, iterations + HEAD_START * head.strength());
    }

    /** A compliance that grows with the excess bounds the force, and leaves none of the excess if that is enough. */
    private void addRows(ReachConstraint constraint, float slack) {
        float compliance = ((constraint.excess() + slack) / constraint.maxForce + 1e-5f) / constraint.strength;
        dofs.select(constraint.node);
        if (constraint.maxDistance == 0) {
            for (int axis = 0; axis < 3; axis++) {
                float wanted = constraint.toAnchor.dot(dofs.axis(axis));
                system.add(wanted, wanted, compliance);
                dofs.fillPositionRow(system, dofs.axis(axis));
            }
        } else {
            system.add(
                    constraint.distance - constraint.maxDistance,
                    constraint.distance - constraint.minDistance,
                    compliance);
            dofs.fillPositionRow(system, constraint.toAnchor.mul(1 / Math.max(constraint.distance, MIN_DISTANCE), a));
        }
    }

    private void addConeRows(float slack) {
        for (ConeConstraint cone : cones) {
            if (cone.excess > -ConeConstraint.NEAR) {
                float compliance = (Math.max(0, cone.excess) + slack) / (CONE_FORCE_SHARE * cone.tip.maxForce) + 1e-5f;
                // It lets go softly, so that the row is not missed when it is left out.
                float near = 1 - Scalars.smoothstep(0, ConeConstraint.NEAR, -cone.excess);
                system.add(cone.excess, Float.MAX_VALUE, compliance / Math.max(1e-9f, near * cone.strength()));
                dofs.select(cone.tip.node, cone.point);
                dofs.fillPositionRow(system, cone.direction);
            }
        }
    }

    private void addChestRows(float slack) {
        if (chestRotationWeight > 0) {
            Vector3f turn = chestTurn().mul(CHEST_LEVER);
            for (int axis = 0; axis < 3; axis++) {
                float wanted = turn.dot(dofs.axis(axis));
                system.add(wanted, wanted, ((turn.length() + slack) / CHEST_FORCE + 1e-5f) / chestRotationWeight);
                dofs.fillRotationRow(system, chestNode, dofs.axis(axis).mul(CHEST_LEVER, a));
            }
        }
    }

    /** What would turn the chest back to how the spine's step left it. */
    private Vector3f chestTurn() {
        return Rotations.toVector(trunk.rotations[chestNode], b).negate();
    }

    /**
     * The shift that makes up whatever the feet are short of, so that no other effector drags them from their goals, if the trunk
     * is yet to be moved by {@code shift} and {@code turn}.
     */
    private Vector3f shiftToReachFeet(Vector3fc shift, Quaternionfc turn, float freedom) {
        b.zero();
        for (int round = 0; round < 4; round++) {
            ReachConstraint foot = tips[round % 2];
            if (foot.strength > 0) {
                Vector3f centre = trunk.positions[trunk.hips];
                Rotations.rotate(turn, trunk.positions[foot.node].sub(centre, a), a)
                        .add(centre)
                        .add(shift)
                        .add(b);
                float distance = foot.anchor.sub(a, a).length();
                if (distance > foot.maxDistance) {
                    b.fma((1 - foot.maxDistance / distance) * foot.strength * freedom, a);
                } else if (round > 0 && b.equals(0, 0, 0)) {
                    break;
                }
            }
        }
        return b;
    }

    /** Free limbs go on hanging, and the head stays more level, where the trunk has leant. */
    private void counterLean(BodyGoals goals) {
        for (ReachConstraint tip : tips) {
            trunk.turnPartlyBack(tip.node, root.turn, LIMB_HANG * (1 - tip.effector.positionWeight));
        }
        if (trunk.chest != trunk.head) {
            trunk.turnPartlyBack(
                    trunk.chest, root.turn, NECK_LEVELLING * (1 - head.positionWeight) * (1 - goals.neckStiffness));
        }
        trunk.turnPartlyBack(trunk.head, root.turn, HEAD_LEVELLING);
    }

    private static float square(float x) {
        return x * x;
    }
}
