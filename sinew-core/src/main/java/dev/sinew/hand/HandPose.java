package dev.sinew.hand;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Bone;
import dev.sinew.rig.CallListener;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigParts;
import dev.sinew.rig.Settings;
import dev.sinew.rig.Target;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.smoothing.Fade;
import dev.sinew.solver.internal.Planner;
import dev.sinew.solver.internal.StillPlanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Quaternionf;
import org.jspecify.annotations.Nullable;

/**
 * Poses a hand's fingers: by a ready-made {@link HandShape}, by a curl for each, or by closing them on a {@link Solid}.
 * Its error is the largest turn that a joint lacks, in radians; while it wraps, it is the farthest that a finger is from
 * touching or is inside the solid, in model units.
 */
public final class HandPose extends Component<HandPose> {
    /** In radians. */
    private static final float REACHED = 1e-3f;
    /** The share of the index finger's remaining curl that a full pull of the trigger adds. */
    private static final float TRIGGER_TRAVEL = 0.4f;

    private static final List<HandShape> SHAPES = List.of(HandShape.values());

    private final ValueSetting<Bone> bone = settings.bone("hand", "The bone that the fingers hang from");
    private final ValueSetting<HandShape> shape = settings.value(
                    "shape", Forms.choice(HandShape.class), HandShape.OPEN, "The pose of the fingers that are not set")
            .live();
    private final CurlSettings sliders = new CurlSettings(settings);
    private final NumberSetting trigger =
            settings.number("trigger", 0, 0, 1, "Squeezes the index finger a little further");
    private final NumberSetting blendTime =
            settings.number("blendTime", 0.15f, 0, Settings.UNBOUNDED, "Seconds that a change of shape takes");
    private final ValueSetting<Boolean> flipCurl =
            settings.value("flipCurl", Forms.flag(), false, "Closes the hand toward its other side");
    private final ValueSetting<Boolean> flipThumb =
            settings.value("flipThumb", Forms.flag(), false, "Closes just the thumb toward the other side");
    private final ValueSetting<List<StraightJoint>> straight = settings.value(
            "straight",
            Forms.list(StraightJoint.FORM),
            List.of(),
            "The local rotations that curls start from, for joints that are not straight at rest");
    private final Grasp grasp = new Grasp(settings.group("wrap", "Closes the fingers until they touch a solid"));

    private @Nullable Hand hand;
    private String summary = "";
    private final Fade change = new Fade();
    private final FingerPose[] before = FingerPose.ofHand();
    private final FingerPose[] solved = FingerPose.ofHand();
    private SettledFingers settled = new SettledFingers();

    private final StillPlanner plan = () -> settled.hold;

    private final FingerPose scratch = new FingerPose();
    private final Quaternionf rotation = new Quaternionf();

    /** A hand pose with no hand yet. */
    public HandPose() {
        super("handPose", 800, "Curls and spreads the fingers, or wraps them round a solid");
    }

    /** The fingers of a humanoid's left or right hand. */
    public static HandPose of(Humanoid body, Slot hand) {
        return new HandPose().using(body).hand(Bone.of(hand));
    }

    /** The fingers under the slot or joint of this name. */
    public static HandPose of(String hand) {
        return new HandPose().hand(Bone.of(hand));
    }

    /** Sets the bone that the fingers hang from; with null, the component waits. */
    public HandPose hand(@Nullable Bone hand) {
        bone.set(hand);
        return this;
    }

    /** What was found under the hand; empty until it has one and is in a rig. */
    public Optional<Hand> found() {
        return Optional.ofNullable(hand);
    }

    /** The shape that it has or is blending to; {@link HandShape#CUSTOM} once a curl or the spread has been set. */
    public HandShape shape() {
        return sliders.anyGiven() ? HandShape.CUSTOM : shape.get();
    }

    /** Blends to a shape over {@link #blendTime()}. */
    public HandPose shape(HandShape shape) {
        return shape(shape, blendTime());
    }

    /**
     * Blends to a shape from wherever the fingers are, in place of any curls and spread. Asking again for the shape that
     * is under way does not hold it back, and {@link HandShape#CUSTOM} changes nothing.
     */
    public HandPose shape(HandShape next, float seconds) {
        if (!(seconds >= 0 && Float.isFinite(seconds))) {
            throw shape.error("a blend of " + seconds + " seconds: it must be 0 or more");
        }
        if (next == HandShape.CUSTOM || (next == shape() && seconds > 0)) {
            return this;
        }
        boolean changes = next != shape() || change.isRunning();
        if (hand != null) {
            for (Digit digit : hand.digits) {
                int place = digit.finger.place;
                before[place].set(blended(hand, digit.finger, solved[place]));
            }
        }
        change.start(seconds);
        shape.set(next);
        sliders.clear();
        CallListener listener = RigParts.listener(this);
        if (listener != null && changes) {
            listener.shape(this, next, seconds);
        }
        return this;
    }

    /** The seconds that {@link #shape(HandShape)} takes. */
    public float blendTime() {
        return blendTime.get();
    }

    /** Sets the seconds that {@link #shape(HandShape)} takes; 0.15 by default. */
    public HandPose blendTime(float seconds) {
        blendTime.set(seconds);
        return this;
    }

    /** A finger's curl, from 0 to 1, as it was set, else as the shape has it. */
    public float curl(Finger finger) {
        return sliders.curl(finger).orElse(hand == null ? shape.get().curl(finger) : hand.curlOf(shape.get(), finger));
    }

    /** Sets one finger, from 0, straight, to 1, as in a fist. The others keep the shape's curls. */
    public HandPose curl(Finger finger, float amount) {
        sliders.curl(finger).set(amount);
        return this;
    }

    /** From -1, pressed together, to 1, fanned apart. */
    public float spread() {
        return sliders.spread().get();
    }

    /** From -1, pressed together, to 1, fanned apart. */
    public HandPose spread(float amount) {
        sliders.spread().set(amount);
        return this;
    }

    /** How far the index finger is squeezed, from 0 to 1. */
    public float trigger() {
        return trigger.get();
    }

    /** Squeezes the index finger further, from 0 to 1. The shape stays what it is. */
    public HandPose trigger(float pull) {
        trigger.set(pull);
        return this;
    }

    /** Exchanges palm and back, for a hand that curls backwards. */
    public HandPose flipCurl(boolean flip) {
        flipCurl.set(flip);
        return this;
    }

    /** Exchanges palm and back for the thumb alone. */
    public HandPose flipThumb(boolean flip) {
        flipThumb.set(flip);
        return this;
    }

    /**
     * Measures curls from the fingers as {@code pose} has them, rather than from the rest pose.
     *
     * @throws InputException unless the component has a hand and is in a rig
     */
    public HandPose useAsStraight(Pose pose) {
        if (hand == null || pose.skeleton().jointCount() != rig().skeleton().jointCount()) {
            throw straight.error("set the hand and add the component to a rig first, and give a pose of its skeleton");
        }
        Skeleton skeleton = rig().skeleton();
        List<StraightJoint> joints = new ArrayList<>();
        for (int joint : movedJoints()) {
            String name = skeleton.name(joint);
            Bone named = skeleton.find(name).equals(List.of(joint)) ? Bone.joint(name) : Bone.joint(joint);
            joints.add(new StraightJoint(named, pose.rotation(joint, new Quaternionf())));
        }
        straight.set(joints);
        return this;
    }

    /** Closes the fingers until they touch a solid that rides on a target. */
    public HandPose wrap(Solid solid, Target target) {
        return wrap(solid, target, 0);
    }

    /** Closes the fingers on a solid over {@code seconds}. */
    public HandPose wrap(Solid solid, Target target, float seconds) {
        grasp.target.set(target, seconds);
        grasp.solid.set(solid);
        return this;
    }

    /** Takes the fingers from the solid back to the shape, over {@code seconds}. */
    public HandPose unwrap(float seconds) {
        grasp.target.set(null, seconds);
        return this;
    }

    /** The fingers that wrap, all by default. The rest keep to the shape, as one on a trigger should. */
    public HandPose wrapFingers(Finger... fingers) {
        grasp.fingers.set(List.of(fingers));
        return this;
    }

    /** How far wrapped fingertips stay from the surface, in finger lengths. A finger's inner bones keep 2.25 times that. */
    public HandPose wrapClearance(float share) {
        grasp.clearance.set(share);
        return this;
    }

    /** How fast a wrapping joint may turn, in radians a second; 0 for no bound. */
    public HandPose wrapMaxSpeed(float radiansPerSecond) {
        grasp.maxSpeed.set(radiansPerSecond);
        return this;
    }

    @Override
    protected int[] setUp(Rig rig) {
        int joint = joint(bone);
        Pose pose = new Pose(rig.skeleton());
        straight.get().forEach(given -> pose.setRotation(joint(given.bone(), straight), given.rotation()));
        hand = null;
        if (joint == Skeleton.NONE) {
            return new int[0];
        }
        Hand.Corrections corrections = new Hand.Corrections(!straight.get().isEmpty(), flipCurl.get(), flipThumb.get());
        hand = new Hand(pose, joint, humanoid().orElse(null), rig.limits(), corrections);
        summary = hand.toString();
        settled = new SettledFingers(hand.digits);
        return settled.joints;
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        if (settled.hold && isSteady()) {
            settled.write(pose);
            remark(summary);
            return true;
        }
        settled.hold = false;
        Hand found = hand;
        if (found == null || found.digits.length == 0) {
            return waiting(found == null ? "the hand is not set" : "no fingers were found under the hand");
        }
        if (!grasp.begin(isFresh())) {
            return skipped("the wrap's target is not finite");
        }
        if (!Float.isFinite(sliders.sum() + trigger.get())) {
            return skipped("a curl, the spread or the trigger is not finite");
        }
        change.advance(dt);
        if (isFresh()) {
            change.finish();
        }
        for (Digit digit : found.digits) {
            FingerPose turns = blended(found, digit.finger, solved[digit.finger.place]);
            grasp.close(pose, found.closing(digit.finger), dt, turns);
            digit.write(pose, turns);
        }
        remark(grasp.lacksSolid() ? "the wrap has a target but no solid" : summary);
        if (isSteady() && !change.isRunning() && grasp.target.orNull() == null) {
            settled.read(pose);
        }
        return true;
    }

    /** A finger as shape, sliders and trigger have it, and as far as a change of shape has got. */
    private FingerPose blended(Hand found, Finger finger, FingerPose dest) {
        float amount = curl(finger);
        if (finger == Finger.INDEX) {
            amount = Scalars.lerp(amount, 1, TRIGGER_TRAVEL * trigger.get());
        }
        found.pose(finger, shape.get(), amount, spread(), scratch);
        return change.isRunning() ? dest.set(before[finger.place]).mix(scratch, change.progress()) : dest.set(scratch);
    }

    @Override
    protected void measure(Pose pose) {
        if (hand == null) {
            return;
        }
        boolean untouched = settled.hold && settled.areIn(pose);
        if (untouched && !Float.isNaN(settled.error)) {
            report(settled.error, settled.error <= REACHED, 1);
            return;
        }
        float turn = 0, distance = 0;
        boolean wraps = false, touches = true;
        for (Digit digit : hand.digits) {
            if (grasp.holds(digit.finger)) {
                float length = digit.modelLength(pose), miss = Math.abs(grasp.wrap.miss(pose, digit, length));
                distance = Math.max(distance, miss * length);
                touches &= miss <= WrapSolver.TOUCH;
                wraps = true;
            } else {
                FingerPose wanted = solved[digit.finger.place];
                for (int i = 0; i < digit.joints.length; i++) {
                    pose.rotation(digit.joints[i], rotation);
                    turn = Math.max(turn, Rotations.angle(rotation, digit.rotation(i, wanted.joints[i])));
                }
            }
        }
        settled.error = untouched ? turn : settled.error;
        report(wraps ? distance : turn, touches && turn <= REACHED, 1);
    }

    @Override
    @Internal
    protected Planner planner() {
        return plan;
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        int place = visitor.integer(SHAPES.indexOf(shape.get()));
        if (place < 0 || place >= SHAPES.size()) {
            throw shape.error("the saved state has no shape number " + place);
        }
        shape.set(SHAPES.get(place));
        sliders.visitState(visitor);
        change.visitState(visitor);
        for (FingerPose turns : before) {
            turns.visitState(visitor);
        }
        grasp.visitState(visitor);
    }
}
