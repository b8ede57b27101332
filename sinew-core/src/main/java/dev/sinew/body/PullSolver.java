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
    private static final int MOST_STEPS = 24;
    /** In leg lengths: what is left when there is no more to do. */
    private static final float DONE = 1e-4f;

    private static final float FOOT = 14, KNEE = 9, CHEST = 6, HEAD = 3.5f, SHOULDER = 3, ELBOW = 2.4f, HAND = 1.8f;
    /** The share of its length that a leg and an arm use before they drag, since the last of it is a snap. */
    private static final float LEG_REACH = 0.997f, ARM_REACH = 0.99f;
    /** The cosine of the most that a limb folds before it pushes. */
    private static final float FOLDED = Trig.cos(Trig.radians(152));
    /** In leg lengths: the lever by which the chest's orientation weighs as a distance. */
    private static final float CHEST_LEVER = 0.3f;

    private static final Vector3fc NO_SHIFT = new Vector3f();
    private static final Quaternionfc NO_TURN = new Quaternionf();

    /** The turn, in model space, by which the whole body has come to face another way. */
    final Quaternionf heading = new Quaternionf();

    int iterations;

    private final TrunkModel trunk;
    private final TrunkDofs mobility;
    private final RootEstimate travel;
    private final RigidPullSolver rough;
    private final Balance balance;
    private final ConstraintSystem rows;
    private final BodyLimb[] limbs;
    private final Shoulder[] shoulders;
    private final ReachConstraint[] tips, middles, onTrunk, taut;
    private final ResolvedEffector hips, chest, head;
    private final int chestNode;
    private int tautCount;
    private float chestHold;

    private final Vector3f a = new Vector3f(), b = new Vector3f();

    /** {@code limbs} are the legs and then the arms, left first. */
    PullSolver(BodyJoints anatomy, JointRotator turner, BodyLimb[] limbs, Shoulder[] shoulders) {
        this.shoulders = shoulders;
        this.limbs = limbs;
        trunk = new TrunkModel(anatomy, turner);
        mobility = new TrunkDofs(trunk);
        hips = anatomy.pin(Slot.HIPS);
        chest = anatomy.pin(Slot.CHEST);
        head = anatomy.pin(Slot.HEAD);
        chestNode = trunk.node(chest.joint);
        tips = Arrays.stream(limbs)
                .map(limb -> new ReachConstraint(limb.tip, trunk.node(limb.upper), limb.isLeg ? FOOT : HAND))
                .toArray(ReachConstraint[]::new);
        middles = Arrays.stream(limbs)
                .map(limb -> new ReachConstraint(limb.middle, trunk.node(limb.upper), limb.isLeg ? KNEE : ELBOW))
                .toArray(ReachConstraint[]::new);
        onTrunk = Stream.concat(
                        Stream.of(
                                new ReachConstraint(chest, chestNode, CHEST),
                                new ReachConstraint(head, trunk.head, HEAD)),
                        Stream.of(Slot.LEFT_SHOULDER, Slot.RIGHT_SHOULDER, Slot.LEFT_UPPER_ARM, Slot.RIGHT_UPPER_ARM)
                                .map(anatomy::pin)
                                .map(pin -> new ReachConstraint(pin, trunk.node(pin.joint), SHOULDER)))
                .toArray(ReachConstraint[]::new);
        taut = new ReachConstraint[tips.length + middles.length + onTrunk.length];
        rows = new ConstraintSystem(tips.length + middles.length + 3 * onTrunk.length + 5);
        travel = new RootEstimate(trunk, tips);
        rough = new RigidPullSolver(trunk);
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
        tie(pose, goals);
        float shifts = hipsPlaced ? 1 - hips.grip : 1, turns = hipsPlaced ? 1 - hips.turnGrip : 1, excess = 0;
        for (int i = 0; i < tautCount; i++) {
            excess = Math.max(excess, taut[i].measure(trunk) * taut[i].strength);
        }
        travel.findTurn(pose, turns);
        boolean full = goals.detail == Detail.FULL;
        if (excess < DONE && travel.turn.w == 1 && (!full || balance.measure(goals.balance) < DONE)) {
            return;
        }
        travel.findShift(taut, tautCount, excess);
        travel.shift.mul(shifts);
        if (full) {
            trunk.articulate(pose);
            free(goals, shifts, turns);
            trunk.carry(travel.shift, travel.turn);
            iterate(goals);
            trunk.shift(shortOfFeet(NO_SHIFT, NO_TURN, shifts));
            letHang(goals);
            trunk.write(pose);
        } else {
            rough.solve(taut, tautCount, travel, shifts, Math.max(turns, (1 - chestHold) * spineFreedom(goals)));
            trunk.writeRigid(pose, rough.shift.add(shortOfFeet(rough.shift, rough.turn, shifts)), rough.turn, turns);
            iterations = RigidPullSolver.ROUNDS;
        }
        if (travel.turn.w != 1) {
            heading.premul(trunk.turnToModel(travel.turn, travel.turn));
        }
    }

    private void tie(Pose pose, BodyGoals goals) {
        tautCount = 0;
        for (int i = 0; i < limbs.length; i++) {
            tieLimb(pose, limbs[i], tips[i], middles[i], goals.steps.has(limbs[i].step));
        }
        boolean spineRuns = goals.steps.has(Step.SPINE);
        tie(onTrunk[0], 0, 0, spineRuns ? chest.grip : chest.strength());
        tie(onTrunk[1], 0, 0, head.strength());
        for (int i = 2; i < onTrunk.length && goals.uses(BodyGoals.SHOULDERS); i++) {
            tie(onTrunk[i], 0, 0, onTrunk[i].pin.strength());
        }
        chestHold = spineRuns ? chest.turnGrip : 0;
    }

    /** A foot that does not pull still holds its place. A leg whose step is skipped could not keep it, and does neither. */
    private void tieLimb(Pose pose, BodyLimb limb, ReachConstraint tip, ReachConstraint middle, boolean runs) {
        float strength = limb.isLeg ? limb.tip.grip : limb.tip.strength();
        tip.strength = 0;
        tip.anchor.zero();
        if ((limb.isLeg && !runs) || (strength == 0 && limb.middle.pull == 0)) {
            return;
        }
        float upper = trunk.locate(pose, limb.middle.joint, a).distance(trunk.at[tip.node]);
        tie(middle, upper, upper, limb.middle.strength());
        if (strength > 0) {
            float lower = trunk.locate(pose, limb.tip.joint, b).distance(a), now = b.distance(trunk.at[tip.node]);
            float nearest = Scalars.sqrt(upper * upper + lower * lower + 2 * upper * lower * FOLDED);
            float farthest = (upper + lower) * (limb.isLeg ? LEG_REACH : ARM_REACH);
            tie(
                    tip,
                    Scalars.lerp(Math.min(now, nearest), now, limb.middle.resist),
                    Scalars.lerp(Math.max(now, farthest), now, limb.middle.resist),
                    strength);
        }
    }

    private void tie(ReachConstraint tether, float nearest, float farthest, float strength) {
        if (strength > 0) {
            tether.tie(trunk, nearest, farthest, strength);
            taut[tautCount++] = tether;
        }
    }

    private void free(BodyGoals goals, float shifts, float turns) {
        float[] freedom = mobility.freedom;
        // With no legs to make up for it, moving the hips drags the feet, and is the last resort.
        boolean legsRun = goals.steps.has(Step.LEFT_LEG) || goals.steps.has(Step.RIGHT_LEG);
        float hipsFreedom = legsRun ? 1 : 0.5f;
        freedom[0] = hipsFreedom * shifts;
        freedom[1 + TrunkModel.PELVIS] = hipsFreedom * turns;
        freedom[1 + TrunkModel.SPINE] = spineFreedom(goals);
        freedom[1 + TrunkModel.NECK] = square(1 - goals.neckStiffness);
        freedom[1 + TrunkModel.LEFT_CLAVICLE] = square(1 - shoulders[0].resist());
        freedom[1 + TrunkModel.RIGHT_CLAVICLE] = square(1 - shoulders[1].resist());
        mobility.standing = Math.max(tips[0].strength, tips[1].strength);
        mobility.begin();
    }

    private float spineFreedom(BodyGoals goals) {
        return square((1 - goals.spineStiffness) * (1 - chest.resist));
    }

    /** The most that anything is out of range. */
    private float measure(BodyGoals goals) {
        float worst = balance.measure(goals.balance);
        for (int i = 0; i < tautCount; i++) {
            worst = Math.max(worst, taut[i].measure(trunk) * taut[i].strength);
        }
        return chestHold > 0
                ? Math.max(worst, chestHold * CHEST_LEVER * chestTurn().length())
                : worst;
    }

    private void iterate(BodyGoals goals) {
        float strain = 0;
        for (; iterations < MOST_STEPS; iterations++) {
            float worst = measure(goals);
            if (worst < DONE) {
                return;
            }
            // A taut tether swings back whatever strays from its line. Unless the trunk is stiffer than that makes
            // it, the steps overshoot from side to side.
            mobility.prepare(1 / (1 + 0.5f * strain), haste());
            rows.clear();
            // Early on every tether gives a little. At the end none that can have its way gives at all.
            float slack = 0.15f * Math.min(worst, 0.1f) * (1 - Scalars.smoothstep(10, 18, iterations));
            float pulling = 0;
            for (int i = 0; i < tautCount; i++) {
                addRows(taut[i], slack);
                pulling += taut[i].farthest == 0 ? taut[i].force * Math.min(1, 5 * taut[i].distance) : 0;
            }
            addChestRows(slack);
            if (mobility.standing > 0) {
                balance.addRows(rows, mobility);
            }
            strain = 0.5f * (strain + rows.solve() + pulling);
            mobility.take(rows.step);
            mobility.confine();
        }
    }

    /** The head's place says where the hips are, so with that to go by there is less need of a person's habits. */
    private float haste() {
        return Scalars.smoothstep(3, 10, iterations + 5 * head.strength());
    }

    /** A compliance that grows with the excess bounds the force, and leaves none of the excess if that is enough. */
    private void addRows(ReachConstraint tether, float slack) {
        float compliance = ((tether.excess() + slack) / tether.force + 1e-5f) / tether.strength;
        mobility.select(tether.node);
        if (tether.farthest == 0) {
            for (int axis = 0; axis < 3; axis++) {
                float wanted = tether.line.dot(mobility.axis(axis));
                rows.add(wanted, wanted, compliance);
                mobility.moveRow(rows, mobility.axis(axis));
            }
        } else {
            rows.add(tether.distance - tether.farthest, tether.distance - tether.nearest, compliance);
            mobility.moveRow(rows, tether.line.mul(1 / Math.max(tether.distance, 0.05f), a));
        }
    }

    private void addChestRows(float slack) {
        if (chestHold > 0) {
            Vector3f turn = chestTurn().mul(CHEST_LEVER);
            for (int axis = 0; axis < 3; axis++) {
                float wanted = turn.dot(mobility.axis(axis));
                rows.add(wanted, wanted, ((turn.length() + slack) / CHEST + 1e-5f) / chestHold);
                mobility.turnRow(rows, chestNode, mobility.axis(axis).mul(CHEST_LEVER, a));
            }
        }
    }

    /** What would turn the chest back to how the spine's step left it. */
    private Vector3f chestTurn() {
        return Rotations.toVector(trunk.turned[chestNode], b).negate();
    }

    /**
     * The shift that makes up whatever the feet are short of, so that they never pay for another effector, if the trunk
     * is yet to be moved by {@code shift} and {@code turn}.
     */
    private Vector3f shortOfFeet(Vector3fc shift, Quaternionfc turn, float freedom) {
        b.zero();
        for (int round = 0; round < 4; round++) {
            ReachConstraint foot = tips[round % 2];
            if (foot.strength > 0) {
                Vector3f centre = trunk.at[trunk.hips];
                Rotations.rotate(turn, trunk.at[foot.node].sub(centre, a), a)
                        .add(centre)
                        .add(shift)
                        .add(b);
                float distance = foot.anchor.sub(a, a).length();
                if (distance > foot.farthest) {
                    b.fma((1 - foot.farthest / distance) * foot.strength * freedom, a);
                } else if (round > 0 && b.equals(0, 0, 0)) {
                    break;
                }
            }
        }
        return b;
    }

    /** Free limbs go on hanging, and the head stays more level, where the trunk has leant. */
    private void letHang(BodyGoals goals) {
        for (ReachConstraint tip : tips) {
            trunk.settle(tip.node, travel.turn, 0.8f * (1 - tip.pin.grip));
        }
        if (trunk.chest != trunk.head) {
            trunk.settle(trunk.chest, travel.turn, 0.2f * (1 - head.grip) * (1 - goals.neckStiffness));
        }
        trunk.settle(trunk.head, travel.turn, 0.3f);
    }

    private static float square(float x) {
        return x * x;
    }
}
