package dev.sinew.interaction;

import dev.sinew.hand.GraspingHand;
import dev.sinew.humanoid.Slot;
import dev.sinew.interaction.Interaction.Action;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Forms;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * One hand's settings, and how far its action has got. The phase runs from 0 to 1 on the way out, and from 1 to 2 on
 * the way back. Every order starts a new phase from the goal of the last frame, which then fades out.
 */
final class HandTask {
    /** The phase at which the hand has arrived. The fingers finish closing in the rest. */
    private static final float ARRIVED = 0.8f;
    /** The phases over which fingers leave the animation, take a pressing shape, and start to close on a grip. */
    private static final float FINGERS_IN = 0.4f, SHAPED = 0.6f, CLOSING = 0.6f;
    /** The phase for which a hand that lets go waits for its fingers. */
    private static final float LINGER = 0.15f;
    /** The phase over which an interrupted reach loses its speed. */
    private static final float COAST = 0.35f;
    /** In arm lengths for each unit of phase: twice the speed of a hand that goes from the floor to overhead. */
    private static final float MAX_SPEED = 16;
    /** In arm lengths: a hand touches within the first distance, and has slipped off beyond the second. */
    private static final float TOUCH = 0.03f, SLIP = 0.15f;

    final Slot slot;
    final TargetSetting target;
    final ValueSetting<Grip> grip;
    final ValueSetting<Action> action;
    private final NumberSetting progress;

    /** For this frame. */
    final HandGoal goal = new HandGoal();
    /** Where the object is or, once it has been lifted, was. */
    final ObjectFrame object = new ObjectFrame();
    /** The grip on the object, wherever that is to be now. */
    final HandGoal onObject = new HandGoal();

    /** The phase that time alone allows. */
    private float clock = 2;

    private float phase;
    private final HandGoal start = new HandGoal();
    /** The goal when the way of carrying last changed, and the phase since then, up to 1. */
    private final HandGoal formerCarry = new HandGoal();

    private float sinceCarryChange = 1;
    /** How fast the weight was changing, in each unit of phase: at the start, and in the last frame. */
    private float startRate, rate;
    /** The same for the point. */
    private final Vector3f startVelocity = new Vector3f(), velocity = new Vector3f();
    /** Whether an order was given since the last solve, and whether that made the hand drop what it had. */
    private boolean ordered, dropped;

    private boolean found, touching, carrying, lifted;

    private @Nullable GraspingHand hand;
    private int top;
    private boolean inRig;
    private @Nullable Grip fitted;
    private float fittedUnit;
    private float lastWeight;
    private final Vector3f lastPoint = new Vector3f();
    private final HandGoal other = new HandGoal();

    HandTask(Settings parent, Slot slot) {
        this.slot = slot;
        Settings group = parent.group(slot.key(), "What this hand does");
        target = group.target("target", "The object");
        grip = group.value("grip", GripForm.INSTANCE, null, "Where and how the hand holds it, in the object's axes")
                .live();
        action = group.value("action", Forms.choice(Action.class), Action.HOLD, "What the hand does there")
                .live();
        progress = group.number("progress", 1, 0, 1, "How much of the action has been done; key it to play the action");
    }

    /** {@code top} is the joint that the body hangs from. */
    void setUp(@Nullable GraspingHand hand, int top) {
        this.top = top;
        this.hand = hand;
        inRig = true;
        fitted = null;
    }

    Grip grip() {
        Grip given = grip.orNull();
        return given == null ? Grip.DEFAULT : given;
    }

    /** Starts an action, unless that very one is under way. With no object, it lets go. */
    @SuppressWarnings("ReferenceEquality") // Targets have no other equality.
    void order(Action next, @Nullable Target to, Grip how) {
        boolean same = to == target.orNull() && (to == null || (next == action.get() && how.equals(grip())));
        if (same && !(next == Action.PRESS && clock >= 2) && !(next == Action.PICK_UP && clock >= 2 && !carrying)) {
            return;
        }
        if (to != null) {
            grip.set(how);
        }
        action.set(next);
        target.set(to);
        carrying &= next == Action.PUT_DOWN;
        dropped |= touching && !carrying;
        ordered = inRig;
        restart();
    }

    private void restart() {
        start.set(goal);
        startRate = rate;
        startVelocity.set(velocity);
        clock = 0;
        sinceCarryChange = 1;
        lifted = false;
    }

    /** Has a thing that is on its way back, or is being carried, go on from where it is to its new place. */
    void changeCarry() {
        if (lifted && nearness() < ARRIVED) {
            formerCarry.set(goal);
            sinceCarryChange = 0;
        }
    }

    /** Moves on by {@code step} in phase, and returns false if the object's place is not finite. */
    boolean advance(Rig rig, float step, boolean fresh) {
        boolean was = found;
        found = target.update() && hand != null;
        if (found && !target.goal().isFinite()) {
            return false;
        }
        boolean settles = fresh && !ordered;
        if (settles) {
            clock = 2;
            lifted = false;
        } else if (was != found && !(ordered && clock == 0)) {
            restart();
        }
        // However long the frame, the hand is seen at the object once.
        clock = Math.min(clock < ARRIVED ? 1 : 2, clock + step);
        sinceCarryChange = settles ? 1 : Math.min(1, sinceCarryChange + step);
        float share = progress.get();
        phase = !found || !(share > 0) ? 0 : Math.min(clock, action.get() == Action.HOLD ? share : 2 * share);
        phase = action.get() == Action.HOLD ? Math.min(1, phase) : phase;
        boolean lifts = action.get() == Action.PICK_UP && phase >= 1;
        if (found && !(lifts && lifted)) {
            object.set(target.goal(), rig.placement(), isOnJoint(rig));
        }
        if (action.get() == Action.PUT_DOWN) {
            carrying = found && phase < 1;
        } else {
            carrying = lifts && (carrying || touching || settles);
        }
        lifted = lifts && carrying;
        // An order waits for a target that is not set yet.
        ordered &= !found && target.orNull() != null;
        lastWeight = goal.weight;
        lastPoint.set(goal.point);
        fitFingers();
        return true;
    }

    private boolean isOnJoint(Rig rig) {
        Target to = target.orNull();
        return to != null && to.followsBoneOf(rig);
    }

    /** Whether the object moves with the body. Furniture in the character's file is on a joint too, but does not. */
    private boolean isWorn(Rig rig) {
        Target to = target.orNull();
        int carrier = to == null ? Skeleton.NONE : to.carrier(rig);
        return carrier != Skeleton.NONE && (carrier == top || rig.skeleton().isAncestor(top, carrier));
    }

    /** Finds a worn object again, after the body has moved. */
    void follow(Rig rig) {
        if (found && !lifted && isWorn(rig) && target.update() && target.goal().isFinite()) {
            object.set(target.goal(), rig.placement(), true);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Grips are immutable, so the same one has the same fit.
    private void fitFingers() {
        Grip how = grip();
        // Rounded to ten bits, so that a placement's rounding does not have it fitted in every frame.
        float unit = Float.intBitsToFloat((Float.floatToIntBits(object.unit()) + 0x1000) & ~0x1fff);
        if (hand != null && (how != fitted || unit != fittedUnit) && Float.isFinite(unit) && unit > 0) {
            hand.fit(how.shape, how.solid, how.solidFromPalm, how.solidInPalm, unit);
            fitted = how;
            fittedUnit = unit;
        }
    }

    /** Works out {@link #goal}. A lifted object goes to {@code carryPlace} or, with none, along with the animated hand. */
    void findGoal(Rig rig, @Nullable ObjectFrame carryPlace) {
        Grip how = grip();
        goal.weight = 0;
        if (found && hand != null) {
            object.place(how, onObject);
            onObject.contact.set(how.contact == Grip.Contact.PALM ? hand.palm() : hand.fingertip());
            onObject.weight = Scalars.smoothstep(0, ARRIVED, nearness());
            onObject.lean = isWorn(rig) ? 0 : 1;
            onObject.look = onObject.lean;
            if (lifted && carryPlace != null) {
                other.set(onObject);
                carryPlace.place(how, other);
                other.look = 0;
                onObject.add(other, 1 - onObject.weight);
                onObject.weight = 1;
            }
            goal.set(onObject);
        }
        float gone = found ? Scalars.smoothstep(0, ARRIVED, clock) : Scalars.smoothstep(LINGER, 1, clock);
        other.set(start);
        other.point.fma(coasted(COAST), startVelocity);
        // The weight slows down sooner where it would otherwise run into 0 or 1.
        float room = startRate > 0 ? 1 - start.weight : start.weight;
        float stop = 3 * room < COAST * Math.abs(startRate) ? 3 * room / Math.abs(startRate) : COAST;
        goal.add(other, Scalars.clamp(start.weight + startRate * coasted(stop), 0, 1) * (1 - gone));
        if (sinceCarryChange < 1) {
            // It keeps time with a second hand that has just lifted the thing too.
            float changed = Scalars.smoothstep(1 - ARRIVED, 1, sinceCarryChange);
            goal.weight *= changed;
            goal.add(formerCarry, formerCarry.weight * (1 - changed));
        }
    }

    /** How far a thing has gone that had unit speed at the start, and eases to rest by the phase {@code stop}. */
    private float coasted(float stop) {
        float left = clock < stop ? 1 - clock / stop : 0;
        return stop / 3 * (1 - left * left * left);
    }

    /** Follows the frame's last {@link #findGoal}. {@code floor} is the floor's height. */
    void poseFingers(Pose pose, float step, boolean settles, float armLength, float floor) {
        if (step > 0) {
            rate = (goal.weight - lastWeight) / step;
            goal.point.sub(lastPoint, velocity).div(step);
            // A point that has just appeared, or jumped, has no speed to keep.
            if (!(lastWeight > 0 && velocity.length() < MAX_SPEED * armLength)) {
                velocity.zero();
            }
        }
        float closure = action.get() == Action.PRESS
                ? Scalars.smoothstep(0, SHAPED, nearness())
                : Scalars.smoothstep(CLOSING, 1, nearness());
        float weight = Math.max(Scalars.smoothstep(0, FINGERS_IN, nearness()), goal.weight);
        if (hand != null) {
            hand.write(
                    pose,
                    carrying ? 1 : closure,
                    carrying ? 1 : weight,
                    floor,
                    settles ? Float.POSITIVE_INFINITY : step);
        }
    }

    /** The phase as if the way back were the way out in reverse. */
    private float nearness() {
        return Math.min(phase, 2 - phase);
    }

    boolean isBusy() {
        return found || goal.weight > 0 || touching || (hand != null && hand.isPosed());
    }

    /** Whether the hand is on its way to {@link #onObject}, or there. */
    boolean hasGoal() {
        return found && phase > 0 && (phase <= 1 || onObject.weight == 1);
    }

    /** How firmly it holds a joint on something that does not move with the body. */
    float holdOn(int joint) {
        return hand != null && hand.joint == joint && goal.weight > 0 ? goal.weight * goal.lean : 0;
    }

    boolean isOrdered() {
        return ordered;
    }

    boolean lacksHand() {
        return hand == null && target.orNull() != null;
    }

    boolean isTouching() {
        return touching;
    }

    boolean isCarrying() {
        return carrying;
    }

    boolean isLifted() {
        return lifted;
    }

    /** From the hand's contact to the grip, in model units. */
    float error(Pose pose, Vector3f scratch) {
        return hand == null || !hasGoal()
                ? 0
                : pose.pointToModel(hand.joint, onObject.contact, scratch).distance(onObject.point);
    }

    /** Whether the hand has just let go. {@code error} is in arm lengths. */
    boolean lets(float error) {
        boolean lets = touching && (dropped || !(carrying || (isThere() && error <= SLIP)));
        dropped = false;
        touching &= !lets;
        return lets;
    }

    /** Whether the hand has just touched. */
    boolean touches(float error) {
        boolean touches = !touching && (lifted || (isThere() && error <= TOUCH));
        touching |= touches;
        return touches;
    }

    private boolean isThere() {
        return found && !ordered && nearness() >= ARRIVED && action.get() != Action.PUT_DOWN;
    }

    void visitState(StateVisitor visitor) {
        clock = visitor.number(clock);
        phase = visitor.number(phase);
        start.visitState(visitor);
        formerCarry.visitState(visitor);
        sinceCarryChange = visitor.number(sinceCarryChange);
        goal.visitState(visitor);
        object.visitState(visitor);
        startRate = visitor.number(startRate);
        rate = visitor.number(rate);
        visitor.vector(startVelocity);
        visitor.vector(velocity);
        ordered = visitor.flag(ordered);
        dropped = visitor.flag(dropped);
        found = visitor.flag(found);
        touching = visitor.flag(touching);
        carrying = visitor.flag(carrying);
        lifted = visitor.flag(lifted);
        if (hand != null) {
            hand.visitState(visitor);
        }
    }
}
