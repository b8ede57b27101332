package dev.sinew.legs;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** A body's legs, in pairs from the front and left first, with the pose in which it stands on them. Immutable. */
public final class Legs {
    /** The cosine of 45°: a trunk that lies nearer than that to the way ahead is a quadruped's. */
    private static final float LEVEL_TRUNK_COSINE = 0.7f;

    public final Skeleton skeleton;
    public final @Nullable Humanoid humanoid;
    public final Axes axes;

    /** The mean of the legs' lengths, in model units. It is the unit of all that is said in leg lengths. */
    public final float length;

    /** The joint that the whole body hangs from. */
    public final int root;

    /** The humanoid's head, else a joint that is called one, or a neck, else {@link Skeleton#NONE}. */
    public final int head;

    private final List<Leg> legs;
    private final float[] standing;

    /** The root, and any foot or hand that hangs from a control beside it. */
    private final int[] tops;

    private Legs(Pose standing, Axes axes, List<Leg> legs, @Nullable Humanoid humanoid) {
        skeleton = standing.skeleton();
        this.standing = standing.locals().clone();
        this.axes = axes;
        this.legs = legs;
        this.humanoid = humanoid;
        length = humanoid != null
                ? humanoid.legLength()
                : (float) legs.stream().mapToDouble(leg -> leg.length).average().orElse(0);
        head = humanoid != null ? humanoid.joint(Slot.HEAD) : namedHead(skeleton);
        int hips = legs.stream().mapToInt(leg -> leg.hip).reduce(this::above).orElse(Skeleton.NONE);
        if (humanoid == null && (hips == Skeleton.NONE || !legs.stream().allMatch(leg -> leg.length > 0))) {
            throw new InputException("the legs must have a length, and hang from one joint");
        }
        root = humanoid != null ? humanoid.joint(Slot.HIPS) : trunk(hips, head, LegSearch.named(skeleton, "tail"));
        Collection<Integer> parts =
                humanoid == null ? List.of(root) : humanoid.joints().values();
        tops = parts.stream()
                .filter(joint -> parts.stream().noneMatch(other -> skeleton.isAncestor(other, joint)))
                .mapToInt(joint -> joint)
                .toArray();
    }

    /** A humanoid's two, standing in its reference pose. */
    public static Legs of(Humanoid body) {
        Pose standing = body.referencePose(new Pose(body.skeleton()));
        return new Legs(
                standing,
                Axes.of(body.up(new Vector3f()), body.forward(new Vector3f())),
                List.of(Leg.of(body, Slot.Side.LEFT, standing), Leg.of(body, Slot.Side.RIGHT, standing)),
                body);
    }

    /** The given legs: for each, the joints that turn and then the foot. */
    public static Legs of(Pose standing, Axes axes, List<int[]> legs) {
        return new Legs(
                standing,
                axes,
                legs.stream().map(joints -> Leg.of(standing, axes.up(), joints)).toList(),
                null);
    }

    /** As {@link #find}, but with an {@link InputException} if there are none. */
    public static Legs of(Skeleton skeleton) {
        return find(skeleton)
                .orElseThrow(
                        () -> new InputException("no legs found: this is no humanoid, and no mirrored pair of limbs"
                                + " with two bones or more reaches the floor. If it is a humanoid, name its joints under"
                                + " \"humanoid\" in a rig file."));
    }

    /** A humanoid's, unless it stands on its arms too; else whatever legs the skeleton's shape shows. */
    public static Optional<Legs> find(Skeleton skeleton) {
        Humanoid body = Humanoid.find(skeleton).orElse(null);
        LegSearch search = LegSearch.of(skeleton);
        if (body != null && !standsOnArms(body, search)) {
            return Optional.of(of(body));
        }
        return search.legs.isEmpty() ? Optional.empty() : Optional.of(of(search.pose, search.axes, search.legs));
    }

    /** A quadruped's hind legs are across its trunk. Legs in line with it are a biped's, whichever way is up. */
    private static boolean standsOnArms(Humanoid body, LegSearch search) {
        Vector3f hip = search.pose.modelPosition(body.joint(Slot.LEFT_UPPER_LEG), new Vector3f());
        Vector3f trunk = search.pose
                .modelPosition(body.joint(Slot.LEFT_UPPER_ARM), new Vector3f())
                .sub(hip);
        Vector3f leg = hip.sub(search.pose.modelPosition(body.joint(Slot.LEFT_FOOT), new Vector3f()));
        return search.legs.size() >= 4
                && leg.dot(trunk) < LEVEL_TRUNK_COSINE * leg.length() * trunk.length()
                && Math.abs(trunk.dot(search.axes.forward())) > LEVEL_TRUNK_COSINE * trunk.length()
                && search.legs.stream()
                        .flatMapToInt(Arrays::stream)
                        .anyMatch(j -> j == body.joint(Slot.LEFT_LOWER_ARM));
    }

    /** A joint that is called a head, or else a neck, or else {@link Skeleton#NONE}. */
    public static int namedHead(Skeleton skeleton) {
        int head = LegSearch.named(skeleton, "head");
        return head != Skeleton.NONE ? head : LegSearch.named(skeleton, "neck");
    }

    /** The joint above the legs and the body's ends. A spider's legs hang from its chest, and its abdomen does not. */
    private int trunk(int hips, int... ends) {
        int top = hips;
        for (int end : ends) {
            top = above(top, end) == Skeleton.NONE ? top : above(top, end);
        }
        return top;
    }

    private int above(int a, int b) {
        return a == Skeleton.NONE || b == Skeleton.NONE ? Skeleton.NONE : skeleton.commonAncestor(a, b);
    }

    public int count() {
        return legs.size();
    }

    public Leg get(int index) {
        return legs.get(index);
    }

    public int indexOf(Leg leg) {
        return legs.indexOf(leg);
    }

    public Stream<Leg> stream() {
        return legs.stream();
    }

    /** A new pose, in which the body stands. */
    public Pose standing() {
        return new Pose(skeleton).setLocals(standing);
    }

    /** Whether the joint is in a leg, or above one. */
    public boolean bearsWeight(int joint) {
        return stream()
                .anyMatch(leg -> joint == leg.foot
                        || joint == leg.hip
                        || skeleton.isAncestor(joint, leg.foot)
                        || skeleton.isAncestor(joint, leg.hip)
                        || skeleton.isAncestor(leg.hip, joint));
    }

    /** The middle of the legs' hips, in model space. */
    public Vector3f centre(Pose pose, Vector3f dest) {
        float x = 0, y = 0, z = 0;
        for (int i = 0; i < legs.size(); i++) {
            pose.modelPosition(legs.get(i).hip, dest);
            x += dest.x;
            y += dest.y;
            z += dest.z;
        }
        return dest.set(x, y, z).div(legs.size());
    }

    /** The root, and any foot or hand that hangs from a control beside it, in a new array. */
    public int[] tops() {
        return tops.clone();
    }

    /** Moves the whole body by a vector of model space. */
    public void shift(Pose pose, Vector3fc by, Vector3f scratch) {
        for (int joint : tops) {
            pose.setModelPosition(joint, pose.modelPosition(joint, scratch).add(by));
        }
    }

    /** Turns the whole body about a point of model space. */
    public void turn(Pose pose, Quaternionfc turn, Vector3fc pivot, Vector3f scratch) {
        for (int joint : tops) {
            Rotations.rotate(turn, pose.modelPosition(joint, scratch).sub(pivot), scratch);
            pose.setModelPosition(joint, scratch.add(pivot)).turnInModel(joint, turn);
        }
    }
}
