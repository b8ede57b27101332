package dev.sinew.retarget;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Axes;
import dev.sinew.legs.LegSearch;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.math.Vectors;
import dev.sinew.shape.parts.PosedCapsule;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * One side of a retargeting: a skeleton, the names of its parts, and a pose in which it stands. The parts are a
 * humanoid's slots, named chains, or both. Immutable.
 */
public final class Performer {
    /** The chain whose first joint carries an animal's travel. */
    static final String HIPS = "hips";

    private final Skeleton skeleton;
    private final float[] reference;
    final @Nullable Humanoid body;

    /** Null for a creature whose parts were named by hand. */
    final @Nullable Anatomy anatomy;

    final Map<String, int[]> chains;
    final Vector3fc up;
    final Vector3fc forward;

    private Performer(
            Skeleton skeleton,
            @Nullable Humanoid body,
            Map<String, int[]> chains,
            float[] reference,
            Vector3fc up,
            Vector3fc forward,
            @Nullable Anatomy anatomy) {
        this.anatomy = anatomy;
        this.skeleton = skeleton;
        this.body = body;
        this.chains = chains;
        this.reference = reference;
        this.up = up;
        this.forward = forward;
    }

    /** A humanoid, standing in its {@link Humanoid#referencePose}. */
    public static Performer of(Humanoid body) {
        float[] reference = body.referencePose(new Pose(body.skeleton())).locals();
        return new Performer(
                body.skeleton(),
                body,
                Map.of(),
                reference,
                body.up(new Vector3f()),
                body.forward(new Vector3f()),
                Anatomy.of(body));
    }

    /**
     * Any other creature, standing on height 0 in its rest pose. It needs a chain named {@code hips}.
     *
     * @param up in model space
     * @param forward the way that it faces, in model space
     */
    public static Performer of(Skeleton skeleton, Vector3fc up, Vector3fc forward) {
        Vector3f unitUp = new Vector3f(up), ahead = new Vector3f();
        if (!Vectors.normalize(unitUp) || !Vectors.normalize(Vectors.reject(forward, unitUp, ahead))) {
            throw new InputException("up and forward must be two different directions");
        }
        return new Performer(skeleton, null, Map.of(), new Pose(skeleton).locals(), unitUp, ahead, null);
    }

    /**
     * A humanoid, or else a creature whose hips, spine, neck, tail and legs are found by names and shape. It is empty if
     * the skeleton has two legs and no tail, or no legs and no joints named as head and tail.
     */
    public static Optional<Performer> find(Skeleton skeleton) {
        return Humanoid.find(skeleton)
                .map(Performer::of)
                .or(() -> Anatomy.find(skeleton).map(parts -> creature(skeleton, parts)));
    }

    private static Performer creature(Skeleton skeleton, Anatomy parts) {
        Legs legs = parts.legs();
        Axes axes = legs != null ? legs.axes : LegSearch.of(skeleton).axes;
        Pose standing = legs != null ? legs.standing() : new Pose(skeleton);
        Map<String, int[]> hips = Map.of(HIPS, new int[] {parts.hips()});
        return new Performer(skeleton, null, hips, standing.locals(), axes.up(), axes.forward(), parts);
    }

    /**
     * With the joints from index {@code first} down to {@code last} as a chain. It follows, or leads, the other side's chain
     * of this name, however many joints that has. A mirror exchanges "left" and "right" in the name.
     */
    public Performer withChain(String name, int first, int last) {
        Map<String, int[]> more = new TreeMap<>(chains);
        more.put(name, skeleton.chain(first, last));
        return new Performer(skeleton, body, more, reference, up, forward, anatomy);
    }

    /**
     * With another reference pose, which is copied. It must stand on height 0 with flat feet, and face and look the
     * same way as the one that it replaces. A humanoid's limbs may point anywhere.
     */
    public Performer withReference(Pose standing) {
        float[] locals = new Pose(skeleton).set(standing).locals();
        return new Performer(skeleton, body, chains, locals, up, forward, anatomy);
    }

    public Skeleton skeleton() {
        return skeleton;
    }

    /** The humanoid that it was made of, if any. */
    public Optional<Humanoid> humanoid() {
        return Optional.ofNullable(body);
    }

    /** Null for a creature with no {@link #legs}. */
    @Nullable
    ClipContacts contacts(Clip clip) {
        Legs legs = legs();
        return legs == null ? null : new ClipContacts(legs, clip, Float.NaN);
    }

    /** In pairs from the front, left first. Null for a creature that has none, or whose parts were named by hand. */
    @Nullable
    Legs legs() {
        return anatomy == null ? null : anatomy.legs();
    }

    /** Whether it is a creature whose parts were found, not named. */
    boolean isFoundCreature() {
        return body == null && anatomy != null;
    }

    Pose reference() {
        return new Pose(skeleton).setLocals(reference);
    }

    /** The slot's joint, or {@link Skeleton#NONE}. */
    int joint(Slot slot) {
        return body == null ? Skeleton.NONE : body.joint(slot);
    }

    int hips() {
        int[] chain = chains.get(HIPS);
        if (body == null && chain == null) {
            throw new InputException("a creature that is no humanoid needs a chain named \"hips\", which travels");
        }
        return body == null && chain != null ? chain[0] : joint(Slot.HIPS);
    }

    /** The height of the hips or, for a creature that lies on the ground, how far it reaches from them. */
    float size() {
        Pose standing = reference();
        Vector3f hips = pelvis(standing, new Vector3f());
        Stream<Integer> ends = chains.values().stream().map(chain -> chain[chain.length - 1]);
        float reach = (float) Stream.concat(ends, anatomy == null ? Stream.empty() : anatomy.joints())
                .mapToDouble(
                        joint -> standing.modelPosition(joint, new Vector3f()).distance(hips))
                .max()
                .orElse(0);
        return hips.dot(up) > 0.15f * reach ? hips.dot(up) : reach;
    }

    /** The point whose path is the body's: between the thighs, since rigs put the hips' own joint at any height. */
    Vector3f pelvis(Pose pose, Vector3f dest) {
        if (body == null) {
            return pose.modelPosition(hips(), dest);
        }
        pose.modelPosition(body.joint(Slot.LEFT_UPPER_LEG), dest);
        float x = dest.x, y = dest.y, z = dest.z;
        return pose.modelPosition(body.joint(Slot.RIGHT_UPPER_LEG), dest)
                .add(x, y, z)
                .mul(0.5f);
    }

    /** Whether the left slots are on the body's right, as under a negative scale. */
    boolean isMirrored() {
        return body != null && PosedCapsule.handedness(body, reference()) < 0;
    }

    /** Whether the other is the same rig, mapped the same way, so that one's poses are the other's. */
    boolean isSameAs(Performer other) {
        if (!skeleton.names().equals(other.skeleton.names())
                || !Arrays.equals(new Pose(skeleton).locals(), new Pose(other.skeleton).locals())
                || !Arrays.equals(reference, other.reference)
                || !up.equals(other.up, 0)
                || !forward.equals(other.forward, 0)
                || !chains.keySet().equals(other.chains.keySet())) {
            return false;
        }
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            if (skeleton.parent(joint) != other.skeleton.parent(joint)) {
                return false;
            }
        }
        return Arrays.stream(Slot.values()).allMatch(slot -> joint(slot) == other.joint(slot))
                && chains.keySet().stream().allMatch(name -> Arrays.equals(chains.get(name), other.chains.get(name)));
    }
}
