package dev.sinew.interaction;

import dev.sinew.body.BodyGoals;
import dev.sinew.body.FullBodySolver;
import dev.sinew.body.Step;
import dev.sinew.body.Steps;
import dev.sinew.clip.PoseBlend;
import dev.sinew.hand.GraspingHand;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.legs.Legs;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import dev.sinew.solver.TwoBoneSolver;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Poses a body part of the way to its hands' goals. It solves the whole reach first and blends toward that, so that
 * hips, back and arm set off and arrive together; dragging the hand along a path would straighten the arm and only then
 * move the body. The feet are then put back, and the hand is led onto its way in. It keeps no history.
 */
final class BodyReach {
    private static final List<Slot> HANDS = List.of(Slot.LEFT_HAND, Slot.RIGHT_HAND);
    private static final List<Slot> FEET = List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT);
    private static final Steps ARMS_ONLY =
            Steps.of(Step.LEFT_SHOULDER, Step.RIGHT_SHOULDER, Step.LEFT_ARM, Step.RIGHT_ARM, Step.ROLL);

    private static final int LEFT = 0, RIGHT = 1, NEITHER = -1;

    /** The share of its length that an arm keeps in hand, so that the elbow stays a little bent. */
    private static final float ARM_SLACK = 0.05f;
    /** In arm lengths: a hand that has this far to go gets that slack and the crouch in full. */
    private static final float FAR = 0.4f;
    /** In arm lengths: how far short of the grip the hand's way in begins. */
    private static final float STAND_OFF = 0.28f;
    /** How much of the way from the joints' own arc to a straight line the hand is led. */
    private static final float STRAIGHTNESS = 0.68f;

    /** Left first; null where the body has no hand. */
    final @Nullable GraspingHand[] hands = new GraspingHand[2];

    final Legs legs;

    private final Humanoid body;
    private final FullBodySolver solver;
    private final @Nullable TwoBoneSolver[] limitedArms = new TwoBoneSolver[2], freeArms = new TwoBoneSolver[2];
    private final TwoBoneSolver[] legSolvers = new TwoBoneSolver[2];
    private final FootShape[] soles = new FootShape[2];
    private final BodyGoals goals = new BodyGoals();
    private final Pose before, from, withLeft, withRight;
    private final PoseBlend blend = new PoseBlend();
    private final Crouch crouch;

    private final float[] weights = new float[2];
    private final Vector3f point = new Vector3f(), a = new Vector3f(), b = new Vector3f(), c = new Vector3f();
    private final Quaternionf turn = new Quaternionf(), bend = new Quaternionf(), q = new Quaternionf();

    BodyReach(Humanoid body, Limits limits, BodyShape shape) {
        this.body = body;
        solver = new FullBodySolver(body, limits, shape);
        legs = Legs.of(body);
        crouch = new Crouch(body, legs);
        before = new Pose(body.skeleton());
        from = new Pose(body.skeleton());
        withLeft = new Pose(body.skeleton());
        withRight = new Pose(body.skeleton());
        for (int side = 0; side < 2; side++) {
            legSolvers[side] = TwoBoneSolver.of(body, FEET.get(side));
            soles[side] = shape.sole(FEET.get(side));
            goals.effector(FEET.get(side));
            if (body.has(HANDS.get(side))) {
                hands[side] = new GraspingHand(body, HANDS.get(side), limits);
                freeArms[side] = TwoBoneSolver.of(body, HANDS.get(side));
                limitedArms[side] = TwoBoneSolver.of(body, HANDS.get(side)).limits(limits);
            }
        }
    }

    IntStream joints() {
        return IntStream.concat(Arrays.stream(solver.joints()), Arrays.stream(legs.tops()));
    }

    IntStream fingerJoints() {
        return Arrays.stream(hands).filter(Objects::nonNull).flatMapToInt(GraspingHand::joints);
    }

    /** Takes the hands toward their goals, as far as those let the body follow; {@code lean} is how much it does. */
    void withBody(Pose pose, HandTask[] tasks, float lean) {
        for (int side = 0; side < 2; side++) {
            weights[side] = tasks[side].goal.weight * tasks[side].goal.lean;
        }
        reach(pose, tasks, lean);
    }

    /** Takes them the rest of the way with the arms alone. */
    void withArms(Pose pose, HandTask[] tasks) {
        for (int side = 0; side < 2; side++) {
            HandGoal goal = tasks[side].goal;
            float done = goal.weight * goal.lean;
            weights[side] = goal.lean < 1 && done < 1 ? (goal.weight - done) / (1 - done) : 0;
        }
        reach(pose, tasks, 0);
    }

    /** Puts a hand back, by {@code share}, as another pose has it. The elbow keeps its side. */
    void restoreHand(Pose pose, Pose other, int side, HandGoal goal, float share) {
        TwoBoneSolver limb = freeArms[side];
        if (limb != null && share > 0) {
            keep(pose, other, other, 1, limb, goal.contact, share);
        }
    }

    /** Puts the feet, and the points at which the hands touch, back as another pose has them. The wrists keep their turn. */
    void restoreContacts(Pose pose, Pose other, HandTask[] tasks) {
        restoreFeet(pose, other);
        for (int side = 0; side < 2; side++) {
            TwoBoneSolver limb = freeArms[side];
            HandGoal goal = tasks[side].goal;
            if (limb != null && goal.weight > 0) {
                pose.pointToModel(limb.tip(), goal.contact, point)
                        .lerp(other.pointToModel(limb.tip(), goal.contact, a), goal.weight);
                place(pose, limb, goal.contact, point, pose.modelRotation(limb.tip(), turn));
            }
        }
    }

    void restoreFeet(Pose pose, Pose other) {
        for (TwoBoneSolver leg : legSolvers) {
            keep(pose, other, other, 1, leg, c.zero(), 1);
        }
    }

    /** The height of what the lower foot stands on. */
    float floor(Pose pose) {
        return Math.min(soles[LEFT].lowest(pose, legs.axes.up(), a), soles[RIGHT].lowest(pose, legs.axes.up(), a));
    }

    /** Blends between the four reaches of neither hand, either and both, so that each hand keeps its own time. */
    private void reach(Pose pose, HandTask[] tasks, float lean) {
        if (!(weights[LEFT] > 0 || weights[RIGHT] > 0)) {
            return;
        }
        before.set(pose);
        if (weights[RIGHT] < 1) {
            blendInLeft(pose, tasks, false, lean);
        }
        if (weights[RIGHT] > 0) {
            blendInLeft(withRight, tasks, true, lean);
            blendIn(RIGHT, pose, withRight, tasks, weights[LEFT], lean > 0);
        }
    }

    private void blendInLeft(Pose dest, HandTask[] tasks, boolean right, float lean) {
        if (weights[LEFT] < 1 && right) {
            solveWholeReach(dest, tasks, LEFT, lean);
        }
        if (weights[LEFT] > 0) {
            solveWholeReach(withLeft, tasks, right ? NEITHER : RIGHT, lean);
            blendIn(LEFT, dest, withLeft, tasks, right ? 1 : 0, lean > 0);
        }
    }

    /** Takes {@code pose} toward {@code to} by one hand's weight. The other hand holds its place by {@code held}. */
    private void blendIn(int side, Pose pose, Pose to, HandTask[] tasks, float held, boolean bodyMoves) {
        float weight = weights[side];
        if (weight >= 1) {
            pose.set(to);
            return;
        }
        blend.mix(from.set(pose), to, weight, pose);
        for (int leg = 0; leg < 2 && bodyMoves; leg++) {
            // It is the ball that stays, while the heel rises by its share.
            from.pointFromModel(legSolvers[leg].tip(), toes(from, leg, c), c);
            keep(pose, from, to, weight, legSolvers[leg], c, 1);
        }
        TwoBoneSolver moving = freeArms[side], other = freeArms[1 - side];
        if (other != null && held > 0) {
            keep(pose, from, to, weight, other, tasks[1 - side].goal.contact, held);
        }
        if (moving != null) {
            leadHand(pose, to, weight, moving, tasks[side].goal);
        }
    }

    private void solveWholeReach(Pose dest, HandTask[] tasks, int idle, float lean) {
        float farthest = 0;
        for (int side = 0; side < 2; side++) {
            GraspingHand hand = hands[side];
            TwoBoneSolver limb = freeArms[side];
            if (hand == null || limb == null || side == idle) {
                goals.remove(HANDS.get(side));
                continue;
            }
            HandGoal goal = tasks[side].goal;
            hand.palmRotation(before, turn).conjugate().premul(goal.axes);
            before.vectorToModel(hand.joint, goal.contact, point);
            goal.point.sub(Rotations.rotate(turn, point, point), point);
            goals.effector(HANDS.get(side))
                    .position(point)
                    .rotation(turn.mul(before.modelRotation(hand.joint, q)))
                    .reachR(1)
                    .pull(lean);
            float far =
                    Scalars.smoothstep(0, FAR * body.armLength(), point.distance(before.modelPosition(hand.joint, a)));
            farthest = Math.max(farthest, far);
            crouch.add(before.modelPosition(limb.upper(), b), a, point, goal.axes, far * lean);
        }
        goals.steps(lean > 0 ? Steps.ALL : ARMS_ONLY).armSlack(ARM_SLACK * farthest);
        solver.begin(dest.set(before), goals);
        crouch.apply(dest);
        solver.pull();
        solver.bodyAndLimbs();
        // A wrist at its limit leaves the palm beside the grip, so the arm goes that much further.
        for (int side = 0; side < 2; side++) {
            TwoBoneSolver limb = limitedArms[side];
            if (limb != null && side != idle) {
                HandGoal goal = tasks[side].goal;
                place(dest, limb, goal.contact, goal.point, dest.modelRotation(limb.tip(), turn));
            }
        }
        // A foot that its joints' limits left short would be seen to slide.
        for (int leg = 0; leg < 2 && lean > 0; leg++) {
            int foot = legSolvers[leg].tip();
            before.pointFromModel(foot, toes(before, leg, point), c);
            place(dest, legSolvers[leg], c, point, dest.modelRotation(foot, turn));
        }
        solver.roll();
    }

    /** What a foot stands on when its heel rises. */
    private Vector3f toes(Pose pose, int leg, Vector3f dest) {
        return body.has(leg == 0 ? Slot.LEFT_TOES : Slot.RIGHT_TOES)
                ? soles[leg].pivot(pose, dest)
                : soles[leg].toe(pose, dest);
    }

    /** Blending joints moves a limb's tip. This puts a point of it back, by {@code share}, between its two places. */
    private void keep(Pose blended, Pose from, Pose to, float weight, TwoBoneSolver limb, Vector3fc own, float share) {
        int tip = limb.tip();
        from.pointToModel(tip, own, a).lerp(to.pointToModel(tip, own, b), weight);
        blended.pointToModel(tip, own, point).lerp(a, share);
        Rotations.slerp(from.modelRotation(tip, turn), to.modelRotation(tip, q), weight, turn);
        Rotations.slerp(blended.modelRotation(tip, q), turn, share, turn);
        place(blended, limb, own, point, Rotations.normalize(turn));
    }

    /** Gives a limb's tip a rotation, and puts a point of the tip's own space on a goal. */
    private void place(Pose pose, TwoBoneSolver limb, Vector3fc own, Vector3fc goal, Quaternionfc rotation) {
        pose.setModelRotation(limb.tip(), rotation);
        goal.sub(pose.pointToModel(limb.tip(), own, a), a);
        if (a.length() > 1e-6f * body.armLength()) {
            limb.apply(pose, a.add(pose.modelPosition(limb.tip(), b)), null);
            pose.setModelRotation(limb.tip(), rotation);
        }
    }

    /** Leads a blended hand on a straighter way than its joints give it, and in from behind the wrist and above it. */
    private void leadHand(Pose blended, Pose to, float weight, TwoBoneSolver limb, HandGoal goal) {
        // The wrist is blended against the forearm, whatever twist bones lie between.
        Rotations.slerp(wristBend(from, limb, turn), wristBend(to, limb, bend), weight, turn);
        blended.setModelRotation(limb.tip(), Rotations.normalize(turn.premul(blended.modelRotation(limb.middle(), q))));
        from.modelPosition(limb.tip(), a).sub(from.modelPosition(limb.upper(), c));
        to.modelPosition(limb.tip(), b).sub(to.modelPosition(limb.upper(), c));
        float far = Scalars.smoothstep(0, FAR * body.armLength(), a.distance(b));
        a.lerp(b, weight).add(blended.modelPosition(limb.upper(), c));
        a.sub(blended.modelPosition(limb.tip(), point)).mul(STRAIGHTNESS);
        // w⁴(1 - w) peaks at four fifths of the way, where it is 1/12.2.
        float standOff = 12.2f * weight * weight * weight * weight * (1 - weight) * far * STAND_OFF * body.armLength();
        Rotations.rotate(goal.axes, b.set(0, 0.45f, -0.9f), b);
        // A thing stands on something, so the way in is never from below.
        a.fma(standOff, b.fma(Math.max(0, -b.dot(legs.axes.up())), legs.axes.up()));
        limb.apply(blended, point.add(a), null);
    }

    private Quaternionf wristBend(Pose pose, TwoBoneSolver limb, Quaternionf dest) {
        return pose.modelRotation(limb.middle(), dest).conjugate().mul(pose.modelRotation(limb.tip(), q));
    }
}
