package dev.sinew.humanoid;

import static dev.sinew.skeleton.Skeleton.NONE;

import dev.sinew.math.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Vector3f;

/**
 * Two chains of like build that leave one fork, each read as upper bone, lower bone and tip.
 *
 * @param fork where they part; {@code NONE} if they are in different trees
 * @param one upper, lower and tip of one chain; the tip may be {@code NONE}
 * @param score how much they look like limbs; twice the length adds 1
 */
record LimbPair(int fork, List<Integer> one, List<Integer> other, float length, double score) {
    private static final int MAX_BRANCHES = 10;
    private static final int MAX_PATH = 14;
    /**
     * The least ratio of the lengths of a left and a right bone. Less pairs a limb with a tail; more refuses uneven
     * rigs.
     */
    private static final float MIN_TWIN_RATIO = 0.85f;
    /** As a share of the chain: a shorter bone is compared with its twin as if it were this long. */
    private static final float SHORT_BONE = 0.1f;
    /** The least ratio of a limb's two bones. */
    private static final float MIN_BONE_RATIO = 0.3f;
    /**
     * A chain starts with a clavicle or hip strut if the knees are this many times wider apart than its start, or for
     * arms if its start is narrower than this share of the limb.
     */
    private static final float STRUT_KNEE_WIDTH = 3.3f, STRUT_ARM_WIDTH = 0.25f;
    /** In limb lengths: the most that a hand or foot is expected to reach beyond the tip. */
    private static final float MAX_EXTREMITY = 0.6f;
    /** In radians: the mean bend of a joint that never bends, and of one that does. */
    private static final double RIGID_BEND = 0.01, MOVING_BEND = 0.05;
    /**
     * Scores, of which 1 is worth a limb twice as long: for each joint that is mapped already, and for a tip with
     * fingers.
     */
    private static final double MAPPED_BONUS = 10, FINGERS_BONUS = 0.4;
    /**
     * Costs, in the same unit: for starting on a strut, for bones as uneven as can be, and for each limb length above
     * the upper joint.
     */
    private static final double STRUT_COST = 0.7, UNEVEN_COST = 1.2, LEAD_IN_COST = 0.5;
    /** Costs: for a chain with no tip, and for a tip with nothing beyond it. */
    private static final double NO_TIP_COST = 0.8, BARE_TIP_COST = 0.45;
    /**
     * Costs of reading a joint as lying inside a bone: if it has no length, else plainly, for each radian that it
     * bends, and if it forks.
     */
    private static final double SKIP_POINT_COST = 0.01, SKIP_COST = 0.28, SKIP_BEND_COST = 1.5, SKIP_FORK_COST = 0.5;

    /** The likeliest arms or legs, best first, that agree with what is mapped already. */
    static List<LimbPair> candidates(PartialMap draft, List<Limb> limbs, int most) {
        MeasuredSkeleton bones = draft.bones;
        List<Integer> left = limbs.get(0).slots().stream().map(draft::get).toList();
        List<Integer> right = limbs.get(1).slots().stream().map(draft::get).toList();
        if (draft.hasBones(limbs)) {
            int fork = bones.skeleton.commonAncestor(left.get(0), right.get(0));
            return List.of(new LimbPair(fork, left, right, draft.length(limbs.get(0)), 0));
        }
        List<Integer> known = Stream.concat(left.stream(), right.stream()).toList();
        List<LimbPair> found = new ArrayList<>();
        for (int fork = 0; fork < bones.count(); fork++) {
            int[] branches = bones.children(fork);
            List<Chain> chains = branches.length < 2
                    ? List.of()
                    : Arrays.stream(branches)
                            .limit(MAX_BRANCHES)
                            .mapToObj(branch -> new Chain(bones, branch, known))
                            .filter(chain -> chain.joints.length > 1)
                            .toList();
            for (int a = 0; a < chains.size(); a++) {
                for (int b = a + 1; b < chains.size(); b++) {
                    read(bones, fork, chains.get(a), chains.get(b), limbs.get(0).isLeg(), known)
                            .ifPresent(found::add);
                }
            }
        }
        found.sort(Comparator.comparingDouble(pair -> -pair.score));
        return found.subList(0, Math.min(most, found.size()));
    }

    /** The same pair with its chains exchanged. */
    LimbPair swapped() {
        return new LimbPair(fork, other, one, length, score);
    }

    /** The best reading of two chains as limbs, if they are twins. */
    private static Optional<LimbPair> read(
            MeasuredSkeleton bones, int fork, Chain one, Chain other, boolean legs, List<Integer> known) {
        int shared = 1;
        while (shared < Math.min(one.joints.length, other.joints.length)
                && Math.abs(one.step(shared) - other.step(shared))
                        <= (1 - MIN_TWIN_RATIO) * Math.max(one.step(shared), SHORT_BONE * bones.reach(one.joints[0]))) {
            shared++;
        }
        // A limb of just two joints has its tip elsewhere in the tree, or none.
        boolean tipless = shared == 2 && one.joints.length == 2 && other.joints.length == 2;
        LimbPair best = null;
        for (int upper = 0; upper < shared; upper++) {
            float width = bones.distance(one.joints[upper], other.joints[upper]);
            for (int lower = upper + 1; lower < shared; lower++) {
                for (int tip = lower + 1; tip < (tipless ? 3 : shared); tip++) {
                    float length = one.length(upper, lower) + one.length(lower, tip);
                    double score = one.score(upper, lower, tip) + (legs ? 0 : one.handBonus(tip));
                    // Clavicles and hip struts start near the middle of the body; limbs do not.
                    boolean strut = legs
                            ? STRUT_KNEE_WIDTH * width < bones.distance(one.joints[lower], other.joints[lower])
                            : width < STRUT_ARM_WIDTH * length;
                    score -= strut ? STRUT_COST : 0;
                    List<Integer> a = one.pick(upper, lower, tip);
                    List<Integer> b = other.pick(upper, lower, tip);
                    for (int i = 0; i < known.size(); i++) {
                        int joint = known.get(i);
                        score += joint != NONE && (a.get(i % 3) == joint || b.get(i % 3) == joint) ? MAPPED_BONUS : 0;
                    }
                    if (Double.isFinite(score) && (best == null || score > best.score + 1e-3)) {
                        best = new LimbPair(fork, a, b, length, score);
                    }
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** The path down from a joint: towards a mapped joint if there is one below, else the longest. */
    private static final class Chain {
        final int[] joints;
        private final MeasuredSkeleton bones;
        private final Vector3f[] places;
        /** The mean angle at each joint, in radians, worked out when first asked for. */
        private final double[] bends;
        /** How many chains of some length leave each joint. */
        private final int[] branches;

        Chain(MeasuredSkeleton bones, int first, List<Integer> known) {
            this.bones = bones;
            List<Integer> path = new ArrayList<>();
            branches = new int[MAX_PATH];
            for (int joint = first; joint != NONE && path.size() < MAX_PATH; ) {
                int[] children = bones.children(joint);
                branches[path.size()] = (int) Arrays.stream(children)
                        .filter(child -> bones.reach(child) > 0)
                        .count();
                path.add(joint);
                joint = Arrays.stream(children)
                        .filter(child -> known.stream().anyMatch(mapped -> bones.inSubtree(child, mapped)))
                        .findFirst()
                        .orElse(children.length == 0 ? NONE : children[0]);
            }
            joints = path.stream().mapToInt(Integer::intValue).toArray();
            places = path.stream()
                    .map(joint -> MeasuredSkeleton.at(bones.rest, joint))
                    .toArray(Vector3f[]::new);
            bends = new double[joints.length];
            Arrays.fill(bends, Double.NaN);
        }

        float step(int to) {
            return places[to].distance(places[to - 1]);
        }

        /** Past the chain's end, the last bone is taken to repeat. */
        float length(int from, int to) {
            return to < joints.length ? places[from].distance(places[to]) : step(from);
        }

        List<Integer> pick(int upper, int lower, int tip) {
            return List.of(joints[upper], joints[lower], tip < joints.length ? joints[tip] : NONE);
        }

        double handBonus(int tip) {
            return branches[tip] >= 2 ? FINGERS_BONUS : 0;
        }

        /** Long, evenly halved, straight within each bone, and with little of the chain left over. */
        double score(int upper, int lower, int tip) {
            float a = length(upper, lower);
            float b = length(lower, tip);
            if (MeasuredSkeleton.lengthRatio(a, b) < MIN_BONE_RATIO || a == 0) {
                return Double.NEGATIVE_INFINITY;
            }
            double score = log2(a + b) - UNEVEN_COST * (1 - MeasuredSkeleton.lengthRatio(a, b));
            score -= LEAD_IN_COST * length(0, upper) / (a + b);
            if (tip >= joints.length) {
                return score - NO_TIP_COST;
            }
            float beyond = bones.reach(joints[tip]) / (a + b);
            score -= beyond == 0 ? BARE_TIP_COST : Math.max(0, beyond - MAX_EXTREMITY);
            // A joint that never bends, above one that does and that has a forearm's length beyond it, is a twist
            // joint.
            score -= beyond > MAX_EXTREMITY && bend(lower) < RIGID_BEND && bend(tip) > MOVING_BEND ? 1 : 0;
            for (int i = upper + 1; i < tip; i++) {
                score -= i == lower ? 0 : skipCost(i);
            }
            return score;
        }

        /** Within 1e-4, and the same on every JVM: ln m = 2 artanh((m - 1) / (m + 1)) for the mantissa m. */
        private static double log2(double x) {
            int exponent = Math.getExponent(x);
            double mantissa = Math.scalb(x, -exponent);
            double z = (mantissa - 1) / (mantissa + 1);
            return exponent + 2 * z * (1 + z * z * (1 / 3.0 + z * z * (1 / 5.0 + z * z / 7))) / 0.6931471805599453;
        }

        /** What it costs to read a joint as lying inside a bone, as a twist joint does. */
        private double skipCost(int i) {
            return step(i + 1) < negligibleLength()
                    ? SKIP_POINT_COST
                    : SKIP_COST + SKIP_BEND_COST * bend(i) + (branches[i] >= 2 ? SKIP_FORK_COST : 0);
        }

        private double bend(int i) {
            if (i + 1 < joints.length && Double.isNaN(bends[i])) {
                int before = i > 1 && step(i) < negligibleLength() ? i - 2 : i - 1;
                bends[i] = bones.mean(pose -> Vectors.angle(
                        MeasuredSkeleton.between(pose, joints[before], joints[i]),
                        MeasuredSkeleton.between(pose, joints[i], joints[i + 1])));
            }
            return i + 1 < joints.length ? bends[i] : 0;
        }

        private float negligibleLength() {
            return 1e-3f * bones.reach(joints[0]);
        }
    }
}
