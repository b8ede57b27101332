package dev.sinew.humanoid;

import dev.sinew.InputException;
import dev.sinew.math.Orientation;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.joml.Vector3f;

/** A skeleton seen as a two-armed, two-legged body. Immutable. */
public final class Humanoid {
    private final Skeleton skeleton;
    private final Map<Slot, Integer> joints;

    private Humanoid(Skeleton skeleton, Map<Slot, Integer> joints) {
        this.skeleton = skeleton;
        this.joints = Collections.unmodifiableMap(joints);
    }

    /**
     * Maps the skeleton.
     *
     * @throws InputException if it is no humanoid, naming the slots that are missing
     */
    public static Humanoid detect(Skeleton skeleton) {
        return detect(skeleton, Map.of());
    }

    /** Maps the skeleton, with some slots given by hand; {@link Skeleton#NONE} leaves a slot empty. */
    public static Humanoid detect(Skeleton skeleton, Map<Slot, Integer> corrections) {
        Map<Slot, Integer> joints = new EnumMap<>(Slot.class);
        for (Slot slot : Slot.values()) {
            skeleton.find(slot.key()).forEach(joint -> joints.put(slot, joint));
        }
        joints.putAll(corrections);
        if (!joints.containsKey(Slot.HIPS)) {
            throw new InputException("the skeleton is no humanoid: no joint was found for hips");
        }
        return new Humanoid(skeleton, joints);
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

    public boolean has(Slot slot) {
        return joints.containsKey(slot);
    }

    /** The slot's joint, or {@link Skeleton#NONE}. */
    public int joint(Slot slot) {
        return joints.getOrDefault(slot, Skeleton.NONE);
    }

    /** Which way is up while the character's clips play: a unit vector in model space. */
    public Vector3f up(Vector3f dest) {
        return dest.set(0, 1, 0);
    }

    /** Which way the body faces in {@link #referencePose}: a unit vector in model space. */
    public Vector3f forward(Vector3f dest) {
        return dest.set(0, 0, 1);
    }

    /** The body standing upright along {@link #up}, on height 0, facing and looking along {@link #forward}. */
    public Pose referencePose(Pose dest) {
        return dest.setToRest();
    }

    /** The unit axis, in the joint's own space, about which an elbow or knee flexes by a positive angle. */
    public Vector3f hingeAxis(Slot lowerLimb, Vector3f dest) {
        Pose pose = new Pose(skeleton);
        int middle = joint(lowerLimb);
        Vector3f bone = pose.modelPosition(middle, new Vector3f());
        bone.sub(pose.modelPosition(skeleton.parent(middle), new Vector3f()));
        boolean knee = lowerLimb == Slot.LEFT_LOWER_LEG || lowerLimb == Slot.RIGHT_LOWER_LEG;
        Orientation frame = pose.modelOrientation(middle, new Orientation());
        frame.toInner(bone, bone)
                .cross(frame.toInner(forward(new Vector3f()).mul(knee ? -1 : 1), new Vector3f()), dest);
        Vectors.normalize(dest);
        return dest;
    }
}
