package dev.sinew.procedural;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** A body on legs: how it stands at height 0 over the model's origin, and how to move it as one. Not for sharing. */
final class Anatomy {
    final Skeleton skeleton;
    final @Nullable Humanoid humanoid;
    final Axes axes;
    final Pose standing;
    final Leg[] legs;
    /** The shortest leg's length. */
    final float legLength;
    /** The joint that the whole body hangs from. */
    final int root;

    /** The root, and any foot or hand that hangs from a control beside it. */
    private final int[] carried;

    private final int[] bearing;

    private final Vector3f point = new Vector3f();
    private final Vector3f pivot = new Vector3f();

    private Anatomy(Pose standing, Axes axes, Leg[] legs, @Nullable Humanoid humanoid) {
        skeleton = standing.skeleton();
        this.standing = standing;
        this.axes = axes;
        this.legs = legs;
        this.humanoid = humanoid;
        legLength =
                (float) Arrays.stream(legs).mapToDouble(leg -> leg.length).min().orElse(0);
        int head = head(skeleton, humanoid);
        int hips =
                Arrays.stream(legs).mapToInt(leg -> leg.hip).reduce(this::above).orElse(Skeleton.NONE);
        if (hips == Skeleton.NONE || !(legLength > 0)) {
            throw new InputException("the legs must have a length, and hang from one joint");
        }
        root = humanoid != null ? humanoid.joint(Slot.HIPS) : trunk(hips, head, LegSearch.named(skeleton, "tail"));
        int[] parts = IntStream.concat(
                        IntStream.of(root),
                        humanoid == null
                                ? IntStream.empty()
                                : humanoid.joints().values().stream().mapToInt(j -> j))
                .distinct()
                .toArray();
        carried = Arrays.stream(parts)
                .filter(joint -> Arrays.stream(parts).noneMatch(j -> j != joint && skeleton.isAncestor(j, joint)))
                .toArray();
        bearing = IntStream.range(0, skeleton.jointCount())
                .filter(this::bearsWeight)
                .toArray();
        standOverOrigin();
    }

    static Anatomy of(Humanoid body) {
        Pose standing = body.referencePose(new Pose(body.skeleton()));
        Axes axes = Axes.of(body.up(new Vector3f()), body.forward(new Vector3f()));
        Leg[] legs = {Leg.of(body, Slot.LEFT_FOOT, standing, axes), Leg.of(body, Slot.RIGHT_FOOT, standing, axes)};
        return new Anatomy(Arm.atEase(body, axes, standing), axes, legs, body);
    }

    static Anatomy of(Pose standing, Axes axes, List<int[]> legs) {
        Pose copy = new Pose(standing.skeleton()).set(standing);
        return new Anatomy(
                copy, axes, legs.stream().map(leg -> Leg.of(copy, axes, leg)).toArray(Leg[]::new), null);
    }

    static Anatomy of(Skeleton skeleton) {
        return find(skeleton)
                .orElseThrow(
                        () -> new InputException("no legs found: this is no humanoid, and no mirrored pair of limbs"
                                + " with two bones or more reaches the floor. If it is a humanoid, name its joints under"
                                + " \"humanoid\" in a rig file."));
    }

    /** A humanoid, unless it stands on its arms too; else whatever legs there are. */
    static Optional<Anatomy> find(Skeleton skeleton) {
        Humanoid body = Humanoid.find(skeleton).orElse(null);
        LegSearch search = LegSearch.of(skeleton);
        if (body != null && !standsOnArms(body, search)) {
            return Optional.of(of(body));
        }
        return search.legs.isEmpty() ? Optional.empty() : Optional.of(of(search.pose, search.axes, search.legs));
    }

    private static boolean standsOnArms(Humanoid body, LegSearch search) {
        Vector3f trunk = search.pose.modelPosition(body.joint(Slot.LEFT_UPPER_ARM), new Vector3f());
        trunk.sub(search.pose.modelPosition(body.joint(Slot.LEFT_UPPER_LEG), new Vector3f()));
        return search.legs.size() >= 4
                && Math.abs(trunk.dot(search.axes.forward())) > 0.7f * trunk.length()
                && search.legs.stream()
                        .flatMapToInt(Arrays::stream)
                        .anyMatch(j -> j == body.joint(Slot.LEFT_LOWER_ARM));
    }

    /** The humanoid's head, else a joint that is called one, or a neck, else {@link Skeleton#NONE}. */
    static int head(Skeleton skeleton, @Nullable Humanoid body) {
        int head = body != null ? body.joint(Slot.HEAD) : LegSearch.named(skeleton, "head");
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

    /** Whether the joint is in a leg, or above one. */
    boolean bearsWeight(int joint) {
        for (Leg leg : legs) {
            if (joint == leg.foot
                    || skeleton.isAncestor(joint, leg.foot)
                    || skeleton.isAncestor(joint, leg.hip)
                    || joint == leg.hip
                    || skeleton.isAncestor(leg.hip, joint)) {
                return true;
            }
        }
        return false;
    }

    /** Copies the legs, and all that they hang from. */
    void copyBearing(Pose from, Pose dest) {
        for (int joint : bearing) {
            System.arraycopy(from.locals(), joint * Pose.STRIDE, dest.locals(), joint * Pose.STRIDE, Pose.STRIDE);
        }
        dest.changedAll();
    }

    private void standOverOrigin() {
        float lowest = Float.POSITIVE_INFINITY;
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            for (Leg leg : legs) {
                if (joint == leg.foot || skeleton.isAncestor(leg.foot, joint)) {
                    lowest = Math.min(
                            lowest, standing.modelPosition(joint, point).dot(axes.up()));
                }
            }
        }
        Vector3f shift = axes.withHeight(centre(standing, new Vector3f()), 0).negate();
        shift.mul(shift.length() > 0.5f * legLength ? 1 : 0);
        boolean onFloor = humanoid != null || (lowest > -0.05f * legLength && lowest < 0.4f * legLength);
        move(standing, new Quaternionf(), shift.fma(onFloor ? 0 : -lowest, axes.up()));
    }

    /** The middle of the legs' hips. */
    Vector3f centre(Pose pose, Vector3f dest) {
        dest.zero();
        for (Leg leg : legs) {
            dest.add(pose.modelPosition(leg.hip, point));
        }
        return dest.div(legs.length);
    }

    /** Turns the whole body about its centre, and shifts it. */
    void move(Pose pose, Quaternionfc turn, Vector3fc shift) {
        centre(pose, pivot);
        for (int joint : carried) {
            Rotations.rotate(turn, pose.modelPosition(joint, point).sub(pivot), point);
            pose.setModelPosition(joint, point.add(pivot).add(shift)).turnInModel(joint, turn);
        }
    }

    /** Lowers the body until every leg reaches its goal. It eases into that, so that no knee jerks. */
    void sinkToReach(Pose pose, Vector3fc[] goals) {
        float rise = 0, ease = (humanoid != null ? 0.02f : 0.04f) * legLength;
        for (int i = 0; i < legs.length; i++) {
            float room = legs[i].headroom(pose, goals[i]);
            float near = Math.max(0, ease - Math.abs(room - rise));
            rise = Math.min(rise, room) - near * near / (4 * ease);
        }
        for (int joint : carried) {
            pose.setModelPosition(joint, pose.modelPosition(joint, point).fma(rise, axes.up()));
        }
    }
}
