package dev.sinew.hand;

import dev.sinew.Internal;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A humanoid's hand as a grip needs it: where its palm is, and its fingers closing on something that lies still against
 * that palm. A hand with no fingers has a palm too, in line with the forearm and facing down in the reference pose.
 */
@Internal
public final class GraspingHand {
    /** As shares of the way from the wrist to the knuckles: where a held thing lies, and the flesh under the bones there. */
    private static final float PALM_CENTRE = 0.75f, PALM_FLESH = 0.18f;
    /** That way in arm lengths, for a hand with no fingers. */
    private static final float USUAL_PALM = 0.17f;
    /** In finger lengths: the flesh between a fingertip's bone and what it holds. */
    private static final float FINGER_FLESH = 0.06f;
    /** The share of the relaxed shape's curl that a hand keeps as it opens for a grip. */
    private static final float OPEN_CURL = 0.3f;
    /** Bounds for a change of grip: radians for a joint, and weight against the animation, in the time of a reach. */
    private static final float MAX_TURN_SPEED = 7, MAX_WEIGHT_SPEED = 4;

    /** In finger lengths: how far a finger's bones stay above the floor. */
    private static final float FLOOR_GAP = 0.12f;
    /** How far the floor can bend an open finger back, as a share of its way to closed. */
    private static final float BENT_BACK = 0.3f;
    /** The steps in which a closing finger is tried against the floor. */
    private static final int FLOOR_STEPS = 8;

    /** The wrist. */
    public final int joint;

    private final Hand hand;
    private final Pose reference, trial;
    private final Vector3fc referenceScale, up;
    // In the wrist's own space.
    private final Vector3f centre = new Vector3f(), along = new Vector3f(), inward = new Vector3f();
    private final Vector3f fingertip = new Vector3f();

    private final WrapSolver wrap = new WrapSolver();
    private final FingerPose[] open = FingerPose.ofHand(), closed = FingerPose.ofHand(), shown = FingerPose.ofHand();
    private float shownWeight;

    private final FingerPose wanted = new FingerPose();
    private final Vector3f x = new Vector3f(), y = new Vector3f(), z = new Vector3f(), point = new Vector3f();
    private final Quaternionf q = new Quaternionf(), r = new Quaternionf();

    public GraspingHand(Humanoid body, Slot slot, Limits limits) {
        joint = body.joint(slot);
        reference = body.referencePose(new Pose(body.skeleton()));
        trial = new Pose(body.skeleton());
        referenceScale = reference.scale(joint, new Vector3f());
        up = body.up(new Vector3f());
        hand = new Hand(trial, joint, body, limits, new Hand.Corrections(false, false, false));
        findPalm(body, slot);
        for (Digit digit : hand.digits) {
            float curl = OPEN_CURL * HandShape.RELAXED.curl(digit.finger);
            hand.pose(digit.finger, HandShape.RELAXED, curl, 0, open[digit.finger.place]);
        }
    }

    private void findPalm(Humanoid body, Slot slot) {
        Vector3f wrist = reference.modelPosition(joint, new Vector3f());
        List<Digit> fingers = Arrays.stream(hand.digits)
                .filter(digit -> digit.finger != Finger.THUMB)
                .toList();
        if (fingers.isEmpty()) {
            int elbow = body.joint(Slot.LEFT_LOWER_ARM.on(slot.side()));
            Vectors.normalize(wrist.sub(reference.modelPosition(elbow, along), along));
            if (!Vectors.normalize(Vectors.reject(body.up(inward).negate(), along, inward))) {
                Vectors.perpendicular(along, inward);
            }
            along.mul(USUAL_PALM * body.armLength(), centre);
        } else {
            hand.fingerDirection(reference, along);
            hand.palmDirection(reference, inward);
            for (Digit finger : fingers) {
                centre.fma(
                        1f / fingers.size(),
                        finger.modelPoint(reference, 0, point).sub(wrist));
            }
        }
        float flesh = PALM_FLESH * centre.length();
        reference.pointFromModel(
                joint, centre.mul(PALM_CENTRE).fma(flesh, inward).add(wrist), centre);
        reference.vectorFromModel(joint, along, along);
        reference.vectorFromModel(joint, inward, inward);
    }

    /** The fingers' joints. */
    public IntStream joints() {
        return Arrays.stream(hand.digits).flatMapToInt(digit -> Arrays.stream(digit.joints));
    }

    /** The middle of the palm's skin, in the wrist's own space. */
    public Vector3fc palm() {
        return centre;
    }

    /** The tip of the first finger as it was last {@linkplain #fit fitted}, in the wrist's own space. */
    public Vector3fc fingertip() {
        return fingertip;
    }

    /** The palm's axes in model space: Z along the fingers, and Y out of the back of the hand. */
    public Quaternionf palmRotation(Pose pose, Quaternionf dest) {
        return palmAxes(pose.vectorToModel(joint, inward, y), pose.vectorToModel(joint, along, z), x, dest);
    }

    /** The same axes from the two directions, which it uses up; the identity if they give none. */
    public static Quaternionf palmAxes(Vector3f facing, Vector3f fingers, Vector3f scratch, Quaternionf dest) {
        return Vectors.normalize(facing.negate()) && Vectors.normalize(Vectors.reject(fingers, facing, fingers))
                ? Rotations.normalize(Rotations.fromAxes(facing.cross(fingers, scratch), facing, fingers, dest))
                : dest.identity();
    }

    /**
     * Works out the closed hand: a shape, or round a solid.
     *
     * @param place the solid's centre, and {@code turn} its rotation, from the palm and in its axes
     * @param unit the length of a model unit in the solid's units
     */
    public void fit(HandShape shape, @Nullable Solid solid, Vector3fc place, Quaternionfc turn, float unit) {
        trial.set(reference);
        if (solid != null) {
            trial.setScale(joint, referenceScale.mul(unit, point));
            Rotations.rotate(palmRotation(trial, q), place, x).add(trial.pointToModel(joint, centre, point));
            wrap.around(solid, x, q.mul(turn), FINGER_FLESH);
        }
        fingertip.set(centre);
        for (int i = hand.digits.length - 1; i >= 0; i--) {
            Digit digit = hand.digits[i];
            FingerPose turns = closed[digit.finger.place];
            boolean staysOut = digit.finger == Finger.INDEX && (shape == HandShape.TRIGGER || shape == HandShape.POINT);
            if (solid == null || staysOut) {
                hand.pose(digit.finger, shape, hand.curlOf(shape, digit.finger), 0, turns);
            } else {
                wrap.close(trial, hand.closing(digit.finger), null, turns);
            }
            if (digit.finger != Finger.THUMB) {
                digit.write(trial, turns);
                trial.pointFromModel(joint, digit.modelPoint(trial, digit.bones, point), fingertip);
            }
        }
    }

    /**
     * Poses the fingers.
     *
     * @param closure from open (0) to as fitted (1)
     * @param weight from the animation (0) to that (1)
     * @param floor the height, in model space, of a floor that stops a closing finger
     * @param dt the time since the last call, in that of a reach; infinite to settle at once
     */
    public void write(Pose pose, float closure, float weight, float floor, float dt) {
        float turn = shownWeight > 0 ? MAX_TURN_SPEED * dt : Float.POSITIVE_INFINITY;
        shownWeight = Scalars.clamp(weight, shownWeight - MAX_WEIGHT_SPEED * dt, shownWeight + MAX_WEIGHT_SPEED * dt);
        for (int d = 0; d < hand.digits.length && shownWeight > 0; d++) {
            Digit digit = hand.digits[d];
            int place = digit.finger.place;
            for (int i = 0; i < digit.joints.length; i++) {
                trial.setRotation(digit.joints[i], pose.rotation(digit.joints[i], q));
            }
            float free = Math.min(closure, closureAtFloor(pose, digit, closure, floor));
            shown[place].approach(wanted.set(open[place]).mix(closed[place], free), turn);
            digit.write(pose, shown[place]);
            for (int i = 0; i < digit.joints.length && shownWeight < 1; i++) {
                int finger = digit.joints[i];
                Rotations.slerp(trial.rotation(finger, q), pose.rotation(finger, r), shownWeight, q);
                pose.setRotation(finger, Rotations.normalize(q));
            }
        }
    }

    /** How far a finger closes before it meets the floor; negative where that bends it back. It leaves the finger turned. */
    private float closureAtFloor(Pose pose, Digit digit, float closure, float floor) {
        float length = digit.modelLength(pose), level = floor + FLOOR_GAP * length;
        float knuckle = digit.modelPoint(pose, 0, point).dot(up);
        // A hand that is under the floor reaches down from a ledge.
        if (knuckle > level + length || knuckle < floor) {
            return 1;
        }
        float last = lowestPoint(pose, digit, 0);
        if (last < level) {
            float back = lowestPoint(pose, digit, -BENT_BACK);
            boolean closingIsBetter = back <= last || lowestPoint(pose, digit, closure) > Math.min(level, back);
            return closingIsBetter ? 1 : -BENT_BACK * Math.min(1, (level - last) / (back - last));
        }
        for (int step = 1; step <= FLOOR_STEPS; step++) {
            float height = lowestPoint(pose, digit, (float) step / FLOOR_STEPS);
            if (height < level) {
                return (step - (level - height) / (last - height)) / FLOOR_STEPS;
            }
            last = height;
        }
        return 1;
    }

    private float lowestPoint(Pose pose, Digit digit, float closure) {
        digit.write(pose, wanted.set(open[digit.finger.place]).mix(closed[digit.finger.place], closure));
        float lowest = Float.POSITIVE_INFINITY;
        for (int i = 1; i <= digit.bones; i++) {
            lowest = Math.min(lowest, digit.modelPoint(pose, i, point).dot(up));
        }
        return lowest;
    }

    /** Whether the fingers differ from the animation. */
    public boolean isPosed() {
        return shownWeight > 0;
    }

    public void visitState(StateVisitor visitor) {
        shownWeight = visitor.number(shownWeight);
        for (FingerPose turns : shown) {
            turns.visitState(visitor);
        }
    }
}
