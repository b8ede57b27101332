package dev.sinew.solver;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Shares the roll of a wrist or ankle among twist bones, in the chain or on side branches, without moving the hand or
 * foot. Rolls are radians about the line from the base (the forearm or shin) to the tip, measured from rest and
 * relative to the base. Whatever roll a twist bone has already is replaced.
 */
public final class TwistSolver {
    private static final Pattern TWIST_NAME = Pattern.compile("(?i)twist|(?<!cont|sc)roll|捩");
    /** In bone lengths: how far a twist bone that is found by name may lie from the bone. More would take in props. */
    private static final float MAX_OFFSET = 0.25f;
    /** In bone lengths: twist bones that all lie this near the base have no useful places. */
    private static final float AT_BASE = 0.05f;

    private final int base;
    /** The joint whose roll, as seen from the base, is shared: the tip, or else the base's parent. */
    private final int rolling;

    private final int[] bones;
    private final float[] shares;
    /** For each twist bone, its children that are, or lead to, the tip or another twist bone. */
    private final int[][] fixedChildren;
    /** In the base's own space. */
    private final Vector3f axis = new Vector3f();
    /** What undoes the rest rotation, relative to the base, of each twist bone and then of {@link #rolling}. */
    private final Quaternionf[] fromRest;

    private final Orientation baseFrame = new Orientation();
    private final Orientation frame = new Orientation();
    private final Quaternionf turn = new Quaternionf();
    private final Quaternionf back = new Quaternionf();
    private final Vector3f offset = new Vector3f();
    private final Vector3f turned = new Vector3f();

    /**
     * A solver for given twist bones.
     *
     * @param bones under the base and not under the tip; the base itself may be one, for a rig that has no others
     * @param shares of the roll, one for each bone; null for how far along from base to tip each lies
     */
    public TwistSolver(Skeleton skeleton, int base, int tip, int[] bones, float @Nullable [] shares) {
        this(skeleton, base, tip, tip, bones, shares);
    }

    private TwistSolver(Skeleton skeleton, int base, int tip, int rolling, int[] bones, float @Nullable [] shares) {
        check(skeleton, base, tip, bones, shares);
        this.base = base;
        this.rolling = rolling;
        Pose rest = new Pose(skeleton);
        if (!Vectors.normalize(rest.pointFromModel(base, rest.modelPosition(tip, axis), axis))) {
            throw new InputException(skeleton.describe(tip) + " rests on " + skeleton.describe(base)
                    + ", so there is no axis to roll about");
        }
        float[] given = shares != null ? shares : sharesByPlace(rest, base, tip, bones);
        int[] order = IntStream.range(0, bones.length)
                .boxed()
                .sorted(Comparator.comparingInt(i -> bones[i]))
                .mapToInt(i -> i)
                .toArray();
        this.bones = Arrays.stream(order).map(i -> bones[i]).toArray();
        this.shares = new float[bones.length];
        fixedChildren = new int[bones.length][];
        fromRest = new Quaternionf[bones.length + 1];
        rest.modelOrientation(base, baseFrame);
        for (int i = 0; i <= bones.length; i++) {
            int joint = i < bones.length ? this.bones[i] : rolling;
            fromRest[i] = baseFrame
                    .toInner(rest.modelRotation(joint, turn), new Quaternionf())
                    .conjugate();
        }
        for (int i = 0; i < bones.length; i++) {
            this.shares[i] = rolling == tip ? given[order[i]] : 1 - given[order[i]];
            fixedChildren[i] = Arrays.stream(skeleton.children(this.bones[i]))
                    .filter(child -> IntStream.concat(IntStream.of(tip), Arrays.stream(bones))
                            .anyMatch(kept -> kept == child || skeleton.isAncestor(child, kept)))
                    .toArray();
        }
    }

    /** The solver for a humanoid's hand or foot; empty if it has no twist bones. */
    public static Optional<TwistSolver> find(Humanoid body, Slot handOrFoot) {
        if (!body.has(handOrFoot)) {
            return Optional.empty();
        }
        TwoBoneSolver limb = TwoBoneSolver.of(body, handOrFoot);
        return find(body.skeleton(), limb.middle(), limb.tip());
    }

    /**
     * The solver for the joints that lie between base and tip, and those on side branches along the bone that have
     * "twist" or "roll" in their names; empty if there are none.
     */
    public static Optional<TwistSolver> find(Skeleton skeleton, int base, int tip) {
        int[] bones = bonesAlong(skeleton, base, tip);
        return bones.length == 0 ? Optional.empty() : Optional.of(new TwistSolver(skeleton, base, tip, bones, null));
    }

    /**
     * The solver for the side branches along an upper arm or thigh, which undo its roll the more, the nearer they lie to
     * the body; empty if there are none. Its roll is that of the joint above, as seen from {@code upper}.
     */
    @Internal
    public static Optional<TwistSolver> findUpper(Skeleton skeleton, int upper, int middle) {
        int above = skeleton.parent(upper);
        int[] bones = Arrays.stream(bonesAlong(skeleton, upper, middle))
                .filter(joint -> !skeleton.isAncestor(joint, middle))
                .toArray();
        return bones.length == 0 || above == Skeleton.NONE
                ? Optional.empty()
                : Optional.of(new TwistSolver(skeleton, upper, middle, above, bones, null));
    }

    private static int[] bonesAlong(Skeleton skeleton, int base, int tip) {
        Pose rest = new Pose(skeleton);
        Vector3f from = rest.modelPosition(base, new Vector3f()), to = rest.modelPosition(tip, new Vector3f());
        return IntStream.range(0, from.equals(to) ? 0 : skeleton.jointCount())
                .filter(joint -> skeleton.isAncestor(base, joint) && joint != tip && !skeleton.isAncestor(tip, joint))
                .filter(joint -> {
                    Vector3f nearest = from.lerp(to, place(rest, base, tip, joint), new Vector3f());
                    return skeleton.isAncestor(joint, tip)
                            || (isNamedAsTwistBone(skeleton, joint)
                                    && rest.modelPosition(joint, new Vector3f()).distance(nearest)
                                            < MAX_OFFSET * from.distance(to));
                })
                .toArray();
    }

    /** Whether the joint has "twist" or "roll" in its name. */
    @Internal
    public static boolean isNamedAsTwistBone(Skeleton skeleton, int joint) {
        return TWIST_NAME.matcher(skeleton.name(joint)).find();
    }

    /** The joints whose local transforms it may change, in a new array. */
    public int[] joints() {
        return IntStream.concat(
                        Arrays.stream(bones), Arrays.stream(fixedChildren).flatMapToInt(Arrays::stream))
                .distinct()
                .sorted()
                .toArray();
    }

    /**
     * Spreads the tip's roll, and returns it.
     *
     * @param near the roll is taken to be within half a turn of this: 0, or the last result so as not to flip at 180°
     */
    public float solve(Pose pose, float near) {
        float roll = roll(pose, near);
        spread(pose, roll);
        return roll;
    }

    /** The tip's roll, within half a turn of {@code near}. */
    @Internal
    public float roll(Pose pose, float near) {
        pose.modelOrientation(base, baseFrame);
        float roll = rollOf(pose, rolling, bones.length);
        return roll + 2 * Trig.PI * Math.round((near - roll) / (2 * Trig.PI));
    }

    /**
     * How well the {@link #roll} is defined: 1 while the tip is bent by a quarter turn or less, and down to 0 where it is
     * folded right back, as the least move then gives any roll.
     */
    @Internal
    public float certainty(Pose pose) {
        pose.modelOrientation(base, baseFrame);
        baseFrame.toInner(pose.modelRotation(rolling, turn), turn).mul(fromRest[bones.length]);
        return Math.min(1, 1 + Rotations.rotate(turn, axis, turned).dot(axis));
    }

    /** Gives each twist bone its share of {@code roll}. */
    @Internal
    public void spread(Pose pose, float roll) {
        pose.modelOrientation(base, baseFrame);
        for (int i = 0; i < bones.length; i++) {
            turnBone(pose, i, shares[i] * roll - rollOf(pose, bones[i], i));
        }
    }

    /** Adds its share of {@code roll} to whatever roll each twist bone has. */
    @Internal
    public void add(Pose pose, float roll) {
        pose.modelOrientation(base, baseFrame);
        for (int i = 0; i < bones.length; i++) {
            turnBone(pose, i, shares[i] * roll);
        }
    }

    /**
     * The most, in radians, by which a twist bone in the pose is off its share of {@code roll}. Each is measured against the
     * tip, since the base may be one of them.
     */
    @Internal
    public float error(Pose pose, float roll) {
        pose.modelOrientation(base, baseFrame);
        float tipRoll = rollOf(pose, rolling, bones.length), largest = 0;
        for (int i = 0; i < bones.length; i++) {
            float behindTip = tipRoll - rollOf(pose, bones[i], i);
            largest = Math.max(largest, Math.abs(Trig.wrap(behindTip - (1 - shares[i]) * roll)));
        }
        return largest;
    }

    private void turnBone(Pose pose, int index, float angle) {
        if (Math.abs(angle) > 1e-6f) {
            baseFrame.turnToOuter(Rotations.axisAngle(axis, angle, turn), turn);
            pose.modelOrientation(bones[index], frame).turnToInner(turn, back).conjugate();
            pose.turnInModel(bones[index], turn);
            holdChildren(pose, fixedChildren[index]);
        }
    }

    private void holdChildren(Pose pose, int[] children) {
        for (int child : children) {
            pose.turnInParent(child, back);
            Rotations.rotate(back, pose.translation(child, offset), turned);
            // A child on the axis keeps its translation to the bit.
            if (turned.distanceSquared(offset) > 1e-11f * offset.lengthSquared()) {
                pose.setTranslation(child, turned);
            }
        }
    }

    private float rollOf(Pose pose, int joint, int index) {
        return Rotations.twistAngle(
                baseFrame.toInner(pose.modelRotation(joint, turn), turn).mul(fromRest[index]), axis);
    }

    /** Bones that all sit at the base say nothing by their places, and get even steps. */
    private static float[] sharesByPlace(Pose rest, int base, int tip, int[] bones) {
        boolean bunched = Arrays.stream(bones).allMatch(bone -> place(rest, base, tip, bone) < AT_BASE);
        float[] shares = new float[bones.length];
        for (int i = 0; i < bones.length; i++) {
            shares[i] = bunched ? (i + 1f) / (bones.length + 1) : place(rest, base, tip, bones[i]);
        }
        return shares;
    }

    /** From 0 at the base to 1 at the tip. */
    private static float place(Pose rest, int base, int tip, int joint) {
        Vector3f from = rest.modelPosition(base, new Vector3f());
        Vector3f bone = rest.modelPosition(tip, new Vector3f()).sub(from);
        return Scalars.clamp(
                rest.modelPosition(joint, new Vector3f()).sub(from).dot(bone) / bone.lengthSquared(), 0, 1);
    }

    private static void check(Skeleton skeleton, int base, int tip, int[] bones, float @Nullable [] shares) {
        IntStream.concat(IntStream.of(base, tip), Arrays.stream(bones)).forEach(joint -> {
            if (joint < 0 || joint >= skeleton.jointCount()) {
                throw new InputException("no joint " + joint + ": the skeleton has " + skeleton.jointCount());
            }
        });
        if (shares != null && shares.length != bones.length) {
            throw new InputException(shares.length + " shares for " + bones.length + " twist bones; give one for each");
        }
        for (int i = 0; i < bones.length; i++) {
            int bone = bones[i];
            if (bone == tip || skeleton.isAncestor(tip, bone) || !(bone == base || skeleton.isAncestor(base, bone))) {
                throw new InputException(skeleton.describe(bone) + " cannot be a twist bone: it must hang from "
                        + skeleton.describe(base) + ", and not be or hang from " + skeleton.describe(tip));
            }
            if (Arrays.stream(bones).filter(other -> other == bone).count() > 1) {
                throw new InputException(skeleton.describe(bone) + " is given twice");
            }
            if (shares != null && !(shares[i] >= 0 && shares[i] <= 1)) {
                throw new InputException(
                        "the share of " + skeleton.describe(bone) + " is " + shares[i] + "; it must be from 0 to 1");
            }
        }
    }
}
