package dev.sinew.humanoid;

import static dev.sinew.skeleton.Skeleton.NONE;

import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A skeleton measured for the search: names, subtrees, lengths and the poses in which it is known. */
final class MeasuredSkeleton {
    /** The most poses taken from the clips, which bounds the time of a detection. */
    private static final int MAX_SAMPLES = 64;

    final Skeleton skeleton;
    final Pose rest;
    /** Poses from the clips; maybe none. */
    final List<Pose> samples = new ArrayList<>();
    /** The pose that the skin was bound in, if it is known. */
    final Optional<Pose> bound;
    /** The rest pose, the bind pose, then the samples. */
    final List<Pose> poses = new ArrayList<>();
    /** Whether the search keeps to a skin's joints and those above them. */
    final boolean skinned;

    private final BoneName[] names;
    private final boolean[] candidates;
    private final float[] reach;
    private final int[] sizes;
    private final int[] preorder;

    MeasuredSkeleton(Skeleton skeleton, boolean keepToSkin) {
        this.skeleton = skeleton;
        int count = skeleton.jointCount();
        SkeletonHints hints = skeleton.hints();
        rest = new Pose(skeleton);
        int taken = Math.min(hints.sampleCount(), MAX_SAMPLES);
        for (int i = 0; i < taken; i++) {
            samples.add(hints.sample((int) ((long) i * hints.sampleCount() / taken), new Pose(skeleton)));
        }
        samples.removeIf(MeasuredSkeleton::collapsesBones);
        bound = hints.bindPose(new Pose(skeleton)).filter(pose -> !collapsesBones(pose));
        poses.add(rest);
        bound.ifPresent(poses::add);
        poses.addAll(samples);
        skinned = keepToSkin && IntStream.range(0, count).anyMatch(hints::isSkinned);
        names = skeleton.names().stream().map(BoneName::parse).toArray(BoneName[]::new);
        candidates = new boolean[count];
        reach = new float[count];
        sizes = new int[count];
        preorder = new int[count];
        measureSubtrees();
        numberInPreorder();
    }

    /** Whether a pose zeroes the offsets of many joints, as some files' position channels do. It shows no body. */
    private static boolean collapsesBones(Pose pose) {
        Skeleton skeleton = pose.skeleton();
        Vector3f offset = new Vector3f();
        long collapsed = IntStream.range(0, skeleton.jointCount())
                .filter(joint -> pose.translation(joint, offset).length()
                        < 1e-3f * skeleton.restTranslation(joint, offset).length())
                .count();
        return collapsed > Math.max(2, skeleton.jointCount() / 10);
    }

    private void measureSubtrees() {
        for (int joint = count() - 1; joint >= 0; joint--) {
            candidates[joint] |= !skinned || skeleton.hints().isSkinned(joint);
            sizes[joint]++;
            int parent = parent(joint);
            if (parent != NONE) {
                sizes[parent] += sizes[joint];
                if (candidates[joint]) {
                    candidates[parent] = true;
                    reach[parent] = Math.max(reach[parent], span(joint));
                }
            }
        }
    }

    private void numberInPreorder() {
        // The next free number under each joint, shifted by one so that the roots have an entry too.
        int[] free = new int[count() + 1];
        for (int joint = 0; joint < count(); joint++) {
            preorder[joint] = free[parent(joint) + 1];
            free[parent(joint) + 1] += sizes[joint];
            free[joint + 1] = preorder[joint] + 1;
        }
    }

    int count() {
        return skeleton.jointCount();
    }

    int parent(int joint) {
        return skeleton.parent(joint);
    }

    BoneName name(int joint) {
        return names[joint];
    }

    /** Whether the joint may be a bone of the body, rather than a mesh or a prop beside the skin. */
    boolean isCandidate(int joint) {
        return candidates[joint];
    }

    /** The children that are candidates, those that lead furthest first. */
    int[] children(int joint) {
        return Arrays.stream(skeleton.children(joint))
                .filter(this::isCandidate)
                .boxed()
                .sorted(Comparator.comparingDouble(child -> -span(child)))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Whether {@code joint} is {@code top} or a descendant of it; false if either is missing. */
    boolean inSubtree(int top, int joint) {
        return top != NONE
                && joint != NONE
                && preorder[joint] >= preorder[top]
                && preorder[joint] < preorder[top] + sizes[top];
    }

    /** The length of the longest path of candidates down from the joint. */
    float reach(int joint) {
        return reach[joint];
    }

    /** The length of the longest path of candidates from the joint's parent through the joint. */
    float span(int joint) {
        return reach[joint] + (parent(joint) == NONE ? 0 : distance(parent(joint), joint));
    }

    /** At rest, in model units. */
    float distance(int a, int b) {
        return between(rest, a, b).length();
    }

    /** Whether the joint only marks where its parent ends: by name, or as a leaf that no skin or clip uses. */
    boolean isEndMarker(int joint) {
        if (names[joint].end()) {
            return true;
        }
        return !skinned
                && sizes[joint] == 1
                && names[joint].part() == Part.UNKNOWN
                && !samples.isEmpty()
                && samples.stream()
                        .allMatch(pose -> pose.rotation(joint, new Quaternionf())
                                .equals(rest.rotation(joint, new Quaternionf()), 1e-5f));
    }

    /** The candidate that passes the test with the highest score, the first of equals; or {@code NONE}. */
    int best(IntPredicate test, IntToDoubleFunction score) {
        int best = NONE;
        double highest = Double.NEGATIVE_INFINITY;
        for (int joint = 0; joint < count(); joint++) {
            if (candidates[joint] && test.test(joint)) {
                double value = score.applyAsDouble(joint);
                if (value > highest) {
                    highest = value;
                    best = joint;
                }
            }
        }
        return best;
    }

    /** As {@link #best}, but where some that pass hold skin, one of those. Weights are read only to settle a choice. */
    int bestWithSkin(IntPredicate test, IntToDoubleFunction score) {
        int best = best(test, score);
        if (!skinned || best(joint -> joint != best && test.test(joint), joint -> 0) == NONE) {
            return best;
        }
        int withSkin = best(test.and(skeleton.hints()::holdsSkin), score);
        return withSkin != NONE ? withSkin : best;
    }

    /** The mean of a measure over all the poses. */
    double mean(ToDoubleFunction<Pose> measure) {
        return poses.stream().mapToDouble(measure).average().orElse(0);
    }

    static Vector3f at(Pose pose, int joint) {
        return pose.modelPosition(joint, new Vector3f());
    }

    static Vector3f between(Pose pose, int from, int to) {
        return at(pose, to).sub(at(pose, from));
    }

    static Vector3f midpoint(Pose pose, int a, int b) {
        return at(pose, a).add(at(pose, b)).mul(0.5f);
    }

    /** Makes the vector unit length, unless it is zero. */
    static Vector3f unit(Vector3f vector) {
        Vectors.normalize(vector);
        return vector;
    }

    /** The smaller of two lengths over the larger: 1 when they are equal. */
    static float lengthRatio(float a, float b) {
        return a == b ? 1 : Math.min(a, b) / Math.max(a, b);
    }
}
