package dev.sinew.interaction;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.hand.GraspingHand;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Component;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Placement;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Has a humanoid handle things. One call reaches for a {@link Grip}, looks at it, leans or crouches as far as it must
 * and closes the fingers. Any call may interrupt any other, and each hand has its own action. The error is the distance
 * from a hand to its grip, in model units.
 *
 * <pre>{@code
 * Interaction hands = rig.add(new Interaction()).onTouch(hand -> door.unlatch());
 * hands.hold(Slot.RIGHT_HAND, handle, grip);
 * hands.release(Slot.RIGHT_HAND);
 * }</pre>
 */
public final class Interaction extends Component<Interaction> {
    /** What a hand does at its grip. */
    enum Action {
        /** It stays there, and follows the object. */
        HOLD,
        /** It touches, and comes back. */
        PRESS,
        /** It closes, and comes back with the object. */
        PICK_UP,
        /** It goes there closed, opens, and comes back. */
        PUT_DOWN
    }

    /** In arm lengths. */
    private static final float REACHED = 0.01f;

    private static final int BY_ANIMATION = 0, BY_TARGET = 1, BY_BOTH_HANDS = 2, CARRY_CHANGED = 3;

    private final HandTask[] tasks = {new HandTask(settings, Slot.LEFT_HAND), new HandTask(settings, Slot.RIGHT_HAND)};
    private final TargetSetting carry = settings.target("carry", "Where a thing that was picked up is carried");
    private final NumberSetting reachTime =
            settings.number("reachTime", 1, 0.01f, Settings.UNBOUNDED, "Seconds for the way out, and for the way back");
    private final NumberSetting look = settings.number("look", 1, 0, 1, "How far the head turns toward the grip");
    private final NumberSetting lean =
            settings.number("lean", 1, 0, 1, "How much of the way that the arm cannot go the body follows");

    private Consumer<Slot> onTouch = hand -> {}, onRelease = hand -> {};
    private @Nullable Solvers solvers;
    private final ObjectFrame carryFrame = new ObjectFrame();
    /** What said in the last frame where a lifted thing goes. */
    private int carriedBy = BY_ANIMATION;
    /** Each hand's object in the world, as the solved pose holds it. */
    private final Vector3f[] heldPositions = {new Vector3f(), new Vector3f()};

    private final Quaternionf[] heldRotations = {new Quaternionf(), new Quaternionf()};
    private final Vector3f a = new Vector3f(), b = new Vector3f(), c = new Vector3f();
    private final Quaternionf q = new Quaternionf();

    private record Solvers(
            BodyReach reach,
            ArmClearance clearance,
            Glance glance,
            ReachSpeedLimiter limiter,
            CarryPlace carryPlace,
            float armLength) {}

    /** For the rig's own humanoid. */
    public Interaction() {
        super("interaction", 650, "Reaches for a grip on an object with arm, body and gaze, and closes the fingers");
    }

    /** For a humanoid with this map. */
    public static Interaction of(Humanoid body) {
        return new Interaction().using(body);
    }

    /** Takes hold of an object, and follows it until {@link #release}. Asking again changes nothing. */
    public Interaction hold(Slot hand, Target object, Grip grip) {
        task(hand).order(Action.HOLD, object, grip);
        return this;
    }

    /** Touches an object, such as a button, and comes back. */
    public Interaction press(Slot hand, Target object, Grip grip) {
        task(hand).order(Action.PRESS, object, grip);
        return this;
    }

    /** Takes an object and comes back with it; see {@link #carried}. A hand that cannot reach it comes back empty. */
    public Interaction pickUp(Slot hand, Target object, Grip grip) {
        task(hand).order(Action.PICK_UP, object, grip);
        return this;
    }

    /** Takes an object with both hands, and carries it before the body. */
    public Interaction pickUp(Target object, Grip left, Grip right) {
        right.check();
        return pickUp(Slot.LEFT_HAND, object, left).pickUp(Slot.RIGHT_HAND, object, right);
    }

    /** Puts what a hand carries where {@code place} is and lets go. If both hands carry it, both do. */
    public Interaction putDown(Slot hand, Target place) {
        HandTask asked = task(hand);
        boolean both = carryTogether();
        for (HandTask task : tasks) {
            if ((both || task == asked) && task.isCarrying()) {
                task.order(Action.PUT_DOWN, place, task.grip());
            }
        }
        return this;
    }

    /** Opens a hand and takes it back to the animation, from wherever it is. */
    public Interaction release(Slot hand) {
        task(hand).order(Action.HOLD, null, Grip.DEFAULT);
        return this;
    }

    /** Releases both hands. */
    public Interaction release() {
        return release(Slot.LEFT_HAND).release(Slot.RIGHT_HAND);
    }

    /** Is told, at the end of a solve, of each hand that has arrived on its object. It may give the next order. */
    public Interaction onTouch(Consumer<Slot> listener) {
        onTouch = listener;
        return this;
    }

    /** Is told, once after each touch, that the hand has let go or the object has slipped out of its reach. */
    public Interaction onRelease(Consumer<Slot> listener) {
        onRelease = listener;
        return this;
    }

    /** Whether a hand is between its touch and its release. */
    public boolean isTouching(Slot hand) {
        return task(hand).isTouching();
    }

    /**
     * Finds where the object that a hand carries is in the world, as of the last solve.
     *
     * @return false, leaving both alone, if the hand carries nothing
     */
    public boolean carried(Slot hand, Vector3f position, Quaternionf rotation) {
        if (!task(hand).isCarrying()) {
            return false;
        }
        position.set(heldPositions[side(hand)]);
        rotation.set(heldRotations[side(hand)]);
        return true;
    }

    /** Where a thing that was picked up is carried. With null, one hand goes back to the animation with it. */
    public Interaction carry(@Nullable Target place) {
        if (!Objects.equals(place, carry.orNull())) {
            carriedBy = CARRY_CHANGED;
        }
        carry.set(place);
        return this;
    }

    /** The seconds for the way out, and for the way back; 1 by default. */
    public Interaction reachTime(float seconds) {
        reachTime.set(seconds);
        return this;
    }

    /** How far the head turns toward the grip, from 0 to 1 (the default). */
    public Interaction look(float share) {
        look.set(share);
        return this;
    }

    /** How much of the way that the arm cannot go the body follows, from 0 to 1 (the default). */
    public Interaction lean(float share) {
        lean.set(share);
        return this;
    }

    private HandTask task(Slot hand) {
        return tasks[side(hand)];
    }

    private int side(Slot hand) {
        if (hand.on(Slot.Side.LEFT) != Slot.LEFT_HAND) {
            throw settings.error(hand.key() + " is no hand. Give leftHand or rightHand.");
        }
        return hand == Slot.LEFT_HAND ? 0 : 1;
    }

    @Override
    protected int[] setUp(Rig rig) {
        Humanoid body = humanoid()
                .orElseThrow(() -> settings.error(
                        "the skeleton is no humanoid. Map its hips, head and limbs under \"humanoid\"."));
        Solvers made;
        int[] joints;
        try {
            Limits limits = rig.limits().over(Limits.humanoid(body));
            BodyShape shape = bodyShape().orElseThrow();
            BodyReach reach = new BodyReach(body, limits, shape);
            ArmClearance clearance = new ArmClearance(body, shape);
            Glance glance = new Glance(body);
            joints = Stream.of(reach.joints(), clearance.joints(), glance.joints())
                    .flatMapToInt(each -> each)
                    .distinct()
                    .toArray();
            int[] steadied = Arrays.stream(joints)
                    .filter(joint -> reach.fingerJoints().noneMatch(finger -> finger == joint))
                    .toArray();
            ReachSpeedLimiter limiter = new ReachSpeedLimiter(body.skeleton(), steadied, limits, body.armLength());
            made = new Solvers(reach, clearance, glance, limiter, new CarryPlace(body), body.armLength());
        } catch (InputException e) {
            throw settings.error(String.valueOf(e.getMessage()));
        }
        solvers = made;
        for (int side = 0; side < tasks.length; side++) {
            tasks[side].setUp(made.reach.hands[side], made.reach.legs.root);
        }
        return IntStream.concat(Arrays.stream(joints), made.reach.fingerJoints())
                .toArray();
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        Solvers made = Objects.requireNonNull(solvers);
        HandTask left = tasks[0], right = tasks[1];
        float step = dt / reachTime.get();
        boolean wasLifted = right.isLifted(), ordered = left.isOrdered() || right.isOrdered();
        if (!left.advance(rig(), step, isFresh()) || !right.advance(rig(), step, isFresh())) {
            return skipped("an object's target is not finite");
        }
        if (!wasLifted || isFresh()) {
            made.carryPlace.noteHeading(pose);
        }
        ObjectFrame carryPlace = findCarryPlace(pose, made);
        left.findGoal(rig(), carryPlace);
        right.findGoal(rig(), carryPlace);
        float floor = made.reach.floor(pose);
        made.limiter.begin(pose);
        made.reach.withBody(pose, tasks, lean.get());
        left.follow(rig());
        right.follow(rig());
        left.findGoal(rig(), carryPlace);
        right.findGoal(rig(), carryPlace);
        made.reach.withArms(pose, tasks);
        made.glance.look(pose, left.goal, right.goal, look.get());
        made.clearance.solve(pose, tasks, made.reach, dt, isFresh());
        made.limiter.limit(pose, tasks, made.reach, dt, isFresh());
        for (HandTask task : tasks) {
            task.poseFingers(pose, step, isFresh() && !ordered, made.armLength, floor);
        }
        if (left.lacksHand() || right.lacksHand()) {
            remark("an object is given to a hand that this body lacks");
        }
        return left.isBusy()
                || right.isBusy()
                || waiting(
                        left.lacksHand() || right.lacksHand() ? "the body lacks that hand" : "no hand has an object");
    }

    /** Null where nothing says how to carry. */
    private @Nullable ObjectFrame findCarryPlace(Pose pose, Solvers made) {
        int by = BY_ANIMATION;
        if (carry.update() && carry.goal().isFinite()) {
            by = BY_TARGET;
            carryFrame.set(carry.goal(), rig().placement(), false);
        } else if (carryTogether()) {
            by = BY_BOTH_HANDS;
            made.carryPlace.find(pose, tasks[0], tasks[1], carryFrame);
        }
        if (by != carriedBy && !isFresh()) {
            tasks[0].changeCarry();
            tasks[1].changeCarry();
        }
        carriedBy = by;
        return by == BY_ANIMATION ? null : carryFrame;
    }

    private boolean carryTogether() {
        return tasks[0].isCarrying() && tasks[1].isCarrying() && tasks[0].target.orNull() == tasks[1].target.orNull();
    }

    @Override
    @Internal
    protected float holdOn(int joint) {
        return Math.max(tasks[0].holdOn(joint), tasks[1].holdOn(joint));
    }

    @Override
    protected void measure(Pose pose) {
        Solvers made = Objects.requireNonNull(solvers);
        float left = tasks[0].error(pose, a), right = tasks[1].error(pose, a), worst = Math.max(left, right);
        boolean hasGoal = tasks[0].hasGoal() || tasks[1].hasGoal() || tasks[0].isLifted() || tasks[1].isLifted();
        report(worst, hasGoal && worst <= REACHED * made.armLength, 1);
        for (int side = 0; side < tasks.length; side++) {
            HandTask task = tasks[side];
            GraspingHand hand = made.reach.hands[side];
            if (hand != null && task.isCarrying()) {
                locateHeld(pose, hand, side);
            }
            float error = (side == 0 ? left : right) / made.armLength;
            if (task.lets(error)) {
                onRelease.accept(task.slot);
            }
            if (task.touches(error)) {
                onTouch.accept(task.slot);
            }
        }
    }

    /** Puts the object where its grip lies in the hand. */
    private void locateHeld(Pose pose, GraspingHand hand, int side) {
        Placement placement = rig().placement();
        Grip grip = tasks[side].grip();
        hand.palmRotation(pose, q);
        placement.vectorToWorld(Rotations.rotate(q, a.set(0, -1, 0), a), a);
        placement.vectorToWorld(Rotations.rotate(q, b.set(0, 0, 1), b), b);
        GraspingHand.palmAxes(a, b, c, heldRotations[side]).mul(grip.axes.conjugate(q));
        placement.pointToWorld(pose.pointToModel(hand.joint, tasks[side].onObject.contact, a), heldPositions[side]);
        heldPositions[side].sub(Rotations.rotate(heldRotations[side], grip.point, a));
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        for (HandTask task : tasks) {
            task.visitState(visitor);
        }
        carriedBy = visitor.integer(carriedBy);
        if (solvers != null) {
            solvers.limiter.visitState(visitor);
            solvers.carryPlace.visitState(visitor);
            solvers.clearance.visitState(visitor);
        }
    }
}
