package dev.sinew.hand;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.humanoid.Slot.Side;
import dev.sinew.math.Orientation;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** What a {@link HandPose} found under its hand: the fingers and the side that they close toward. */
public final class Hand {
    /** The bend along a finger, from the palm to its last bone, above which it is more than relaxed. */
    private static final float CLOSED = Trig.radians(75);

    /** The fingers that there are, from the thumb across. */
    final Digit[] digits;

    private final Skeleton skeleton;
    private final int root;
    private final Palm palm;
    private final @Nullable Thumb thumb;
    private final Map<Finger, Curl> curls = new EnumMap<>(Finger.class);
    private final Map<Finger, ClosingPath> closings = new EnumMap<>(Finger.class);
    private final @Nullable Finger pinching;

    /** How the user has corrected what would be worked out. */
    record Corrections(boolean straightIsGiven, boolean flipCurl, boolean flipThumb) {}

    Hand(Pose straight, int hand, @Nullable Humanoid body, Limits limits, Corrections corrections) {
        skeleton = straight.skeleton();
        Map<Finger, List<Integer>> chains = FingerSearch.run(skeleton, hand, body);
        root = chains.values().stream()
                .map(chain -> skeleton.parent(chain.get(0)))
                .reduce(
                        hand,
                        (a, b) -> Math.min(a, b) == Skeleton.NONE ? Skeleton.NONE : skeleton.commonAncestor(a, b));
        digits = chains.entrySet().stream()
                .map(chain -> new Digit(chain.getKey(), chain.getValue(), straight, root, hand, limits))
                .toArray(Digit[]::new);
        Digit thumbDigit = chains.containsKey(Finger.THUMB) ? digits[0] : null;
        List<Digit> fingers = List.of(digits).subList(thumbDigit == null ? 0 : 1, digits.length);
        Vector3f wrist = Digit.carry(straight, hand, root, new Vector3f());
        palm = Palm.of(wrist, fingers, thumbDigit, side(straight, hand, body), down(straight, body))
                .flipped(corrections.flipCurl());
        boolean unbend = !corrections.straightIsGiven() && restsClosed(fingers);
        for (Digit finger : fingers) {
            Curl curl = new Curl(finger, palm, unbend);
            curls.put(finger.finger, curl);
            closings.put(finger.finger, curl.closing());
        }
        pinching = fingers.isEmpty() ? null : fingers.get(0).finger;
        if (thumbDigit == null) {
            thumb = null;
        } else {
            Palm thumbsPalm = palm.flipped(corrections.flipThumb());
            List<Curl> facing = new ArrayList<>();
            fingers.forEach(finger -> facing.add(new Curl(finger, thumbsPalm, unbend)));
            thumb = new Thumb(thumbDigit, thumbsPalm, facing, unbend);
            closings.put(Finger.THUMB, thumb.closing());
        }
    }

    /** The fingers that were found, from the thumb across. */
    public List<Finger> fingers() {
        return Arrays.stream(digits).map(digit -> digit.finger).toList();
    }

    /** The joints that turn in a finger, from its base out, in a new array; none if it was not found. */
    public int[] joints(Finger finger) {
        return closings.containsKey(finger) ? closing(finger).digit().joints.clone() : new int[0];
    }

    /**
     * Where a finger ends in a pose, in model space; an estimate if no joint marks that.
     *
     * @throws InputException if the hand has no such finger
     */
    public Vector3f fingertip(Pose pose, Finger finger, Vector3f dest) {
        Digit digit = closing(finger).digit();
        return digit.modelPoint(pose, digit.bones, dest);
    }

    /** The unit direction that the palm faces in a pose, in model space. */
    public Vector3f palmDirection(Pose pose, Vector3f dest) {
        return Digit.unit(pose.vectorToModel(root, palm.inward(), dest));
    }

    /** The unit direction from the wrist to the knuckles in a pose, in model space. */
    Vector3f fingerDirection(Pose pose, Vector3f dest) {
        return Digit.unit(pose.vectorToModel(root, palm.along(), dest));
    }

    /** Each finger with its first joint and the number that turn, for a person to read. */
    @Override
    public String toString() {
        return digits.length == 0
                ? "no fingers"
                : Arrays.stream(digits)
                        .map(digit -> digit.finger.key() + " " + skeleton.describe(digit.joints[0]) + " ("
                                + digit.joints.length + ")")
                        .collect(Collectors.joining(", "));
    }

    ClosingPath closing(Finger finger) {
        ClosingPath closing = closings.get(finger);
        if (closing == null) {
            throw new InputException("the hand has no " + finger.key() + "; it has " + this);
        }
        return closing;
    }

    /** How far a shape curls a finger of this hand. */
    float curlOf(HandShape shape, Finger finger) {
        return shape == HandShape.PINCH && finger == pinching && thumb != null ? thumb.pinchCurl() : shape.curl(finger);
    }

    void pose(Finger finger, HandShape shape, float amount, float spread, FingerPose dest) {
        Curl curl = curls.get(finger);
        if (curl != null) {
            curl.pose(amount, spread, dest);
        } else if (thumb != null) {
            thumb.pose(shape, amount, spread, dest);
        }
    }

    /** Whether the hand was modelled gripping, so that its rest pose will not do for an open one. */
    private boolean restsClosed(List<Digit> fingers) {
        return fingers.stream()
                        .mapToDouble(finger -> new Curl(finger, palm, false).restingBend())
                        .average()
                        .orElse(0)
                > CLOSED;
    }

    /**
     * The side as the hand's own space shows it. A negative scale within the arm makes the other hand out of the same
     * bones, so it exchanges the sides; one above the arm mirrors the names with the character, and does not.
     */
    private Side side(Pose pose, int hand, @Nullable Humanoid body) {
        Slot slot = body == null ? null : body.slotOf(hand);
        Side side = slot != null ? slot.side() : new JointName(skeleton.name(hand)).side();
        int above = skeleton.parent(hand);
        if (body != null && slot != null) {
            above = body.joint(Slot.HIPS);
        } else {
            while (above != Skeleton.NONE && new JointName(skeleton.name(above)).side() == side) {
                above = skeleton.parent(above);
            }
        }
        boolean mirrored = pose.modelOrientation(root, new Orientation()).mirrored()
                != pose.modelOrientation(above, new Orientation()).mirrored();
        return mirrored ? side.opposite() : side;
    }

    /** The way that a palm faces in a T-pose or an A-pose, in the hand's space. */
    private Vector3f down(Pose straight, @Nullable Humanoid body) {
        Pose pose = body == null ? straight : body.referencePose(new Pose(skeleton));
        Vector3f down =
                body == null ? new Vector3f(0, -1, 0) : body.up(new Vector3f()).negate();
        return Digit.unit(pose.vectorFromModel(root, down, down));
    }
}
