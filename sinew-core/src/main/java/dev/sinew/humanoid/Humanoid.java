package dev.sinew.humanoid;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A skeleton seen as a two-armed, two-legged body. Immutable. Detection takes time, so share the result; queries
 * allocate nothing.
 */
@SuppressWarnings("EnumOrdinal") // Tables by slot, so that queries box nothing.
public final class Humanoid {
    private final Skeleton skeleton;
    private final Map<Slot, Integer> joints;
    private final int[] jointsBySlot;
    private final @Nullable Slot[] slotsByJoint;
    private final Map<Slot, Vector3fc> hinges = new EnumMap<>(Slot.class);
    private final Vector3fc up;
    private final Vector3fc forward;
    private final float[] reference;
    private final float height;
    private final float ankleHeight;
    private final float legLength;
    private final float armLength;
    private final List<String> warnings;
    private final Map<Class<?>, Object> derived = new ConcurrentHashMap<>();

    private Humanoid(PartialMap draft) {
        skeleton = draft.bones.skeleton;
        joints = Collections.unmodifiableMap(draft.filled());
        jointsBySlot = Arrays.stream(Slot.values()).mapToInt(draft::get).toArray();
        slotsByJoint = new Slot[skeleton.jointCount()];
        joints.forEach((slot, joint) -> slotsByJoint[joint] = slot);
        ReferencePose stance = new ReferencePose(draft);
        up = stance.up;
        forward = stance.forward;
        reference = stance.pose.locals();
        height = stance.height();
        ankleHeight = stance.ankleHeight();
        legLength = draft.legLength();
        armLength = draft.armLength();
        for (Limb limb : Limb.values()) {
            hinges.put(
                    limb.lower,
                    Hinges.observed(draft, limb)
                            .orElseGet(() -> Hinges.anatomical(draft, limb, stance.pose, stance.up, stance.forward)));
        }
        warnings = List.copyOf(draft.warnings);
    }

    /** Something immutable that follows from this map alone, worked out once for all its characters. */
    @Internal
    public <T> T derived(Class<T> type, Function<Humanoid, T> work) {
        // Not computeIfAbsent: one piece of work may need another.
        if (!derived.containsKey(type)) {
            derived.putIfAbsent(type, work.apply(this));
        }
        return type.cast(derived.get(type));
    }

    /**
     * Maps the skeleton: from its file's own map, else from names checked against its shape, else from shape alone.
     *
     * @throws InputException if it is no humanoid, naming the slots that are missing
     */
    public static Humanoid detect(Skeleton skeleton) {
        return detect(skeleton, Map.of());
    }

    /**
     * Maps the skeleton, with some slots given by hand; {@link Skeleton#NONE} leaves a slot empty, unless it is
     * {@linkplain Slot#isRequired required}. What is given is kept, and guides the search for the rest.
     */
    public static Humanoid detect(Skeleton skeleton, Map<Slot, Integer> corrections) {
        return new Humanoid(Detection.run(skeleton, corrections));
    }

    /** Maps the skeleton, if it is a humanoid. */
    public static Optional<Humanoid> find(Skeleton skeleton) {
        try {
            return Optional.of(detect(skeleton));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    public Skeleton skeleton() {
        return skeleton;
    }

    /** The mapped slots and their joints, in slot order. */
    public Map<Slot, Integer> joints() {
        return joints;
    }

    /** Whether a joint is mapped to this slot. */
    public boolean has(Slot slot) {
        return joint(slot) != Skeleton.NONE;
    }

    /** The slot's joint, or {@link Skeleton#NONE}. */
    public int joint(Slot slot) {
        return jointsBySlot[slot.ordinal()];
    }

    /** The slot that a joint fills; null if it fills none, or is {@link Skeleton#NONE}. */
    public @Nullable Slot slotOf(int joint) {
        return joint == Skeleton.NONE ? null : slotsByJoint[joint];
    }

    /** Which way is up while the character's clips play: a unit vector in model space. */
    public Vector3f up(Vector3f dest) {
        return dest.set(up);
    }

    /** Which way the body faces in {@link #referencePose}: a unit vector in model space. */
    public Vector3f forward(Vector3f dest) {
        return dest.set(forward);
    }

    /**
     * The body standing upright along {@link #up}, on height 0, facing and looking along {@link #forward}. Where the
     * rest pose stands, or else the pose that the skin was bound in, the arms are as that has them; otherwise this is a T-pose.
     */
    public Pose referencePose(Pose dest) {
        return dest.setLocals(reference);
    }

    /**
     * The unit axis, in the joint's own space, about which an elbow or knee flexes by a positive angle: its local
     * rotation is then its rest rotation × that turn, also under mirrored scales.
     *
     * @throws InputException if the slot is no lower arm or lower leg
     */
    public Vector3f hingeAxis(Slot lowerLimb, Vector3f dest) {
        Vector3fc axis = hinges.get(lowerLimb);
        if (axis == null) {
            throw new InputException(lowerLimb.key() + " is no hinge. Only the lower arms and lower legs are.");
        }
        return dest.set(axis);
    }

    /** From the soles to the top of the head in {@link #referencePose}, in model units, as far as joints tell. */
    public float height() {
        return height;
    }

    /** How far the foot's joint is above the sole when it stands flat, in model units. */
    public float ankleHeight() {
        return ankleHeight;
    }

    /** Thigh plus shin, the mean of both sides, in model units. */
    public float legLength() {
        return legLength;
    }

    /** Upper arm plus forearm, the mean of both sides, in model units. Without a hand, twice the upper arm. */
    public float armLength() {
        return armLength;
    }

    /** What is odd about the body, but did not stop it from being mapped. */
    public List<String> warnings() {
        return warnings;
    }
}
