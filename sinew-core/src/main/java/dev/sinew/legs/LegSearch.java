package dev.sinew.legs;

import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Finds legs by shape: mirrored pairs of chains that leave the body's middle and end near the floor. */
public final class LegSearch {
    /** The ways that may be up, likeliest first, each with the two lines that a body could then face along. */
    private static final float[][] FRAMES = {
        {0, 1, 0, 0, 0, 1}, {0, 1, 0, 1, 0, 0}, {0, 0, 1, 0, -1, 0}, {0, 0, 1, 1, 0, 0},
        {0, 0, -1, 0, 1, 0}, {0, 0, -1, 1, 0, 0}, {1, 0, 0, 0, 0, 1}, {1, 0, 0, 0, 1, 0}
    };
    /** A joint within this many leg lengths of the lowest is part of a foot. */
    private static final float LOW = 0.22f;
    /** What standing at height 0 adds to a reading's score, in legs: it outweighs one more pair, but not two. */
    private static final float ON_FLOOR_BONUS = 2.5f;
    /** In body widths: a joint that is nearer the middle than this is on neither side. */
    private static final float MIDLINE = 0.01f;

    // In leg lengths. Looser bounds find odder legs, but take more arms, fins and helper bones for legs.
    /** The least that a leg descends, and its least length beside the longest leg. */
    private static final float MIN_DESCENT = 0.12f, MIN_LENGTH = 0.4f;
    /** Two branches that share more than this are one leg. */
    private static final float MAX_SHARED = 0.25f;
    /** How far a hip may be from the mirror image of its partner. */
    private static final float MAX_ASYMMETRY = 0.25f;
    /** A top bone that is shorter than the first is an anchor, and any shorter than the second is no bone. */
    private static final float MIN_TOP_BONE = 0.1f, MIN_BONE = 0.01f;
    /** A toe's joint is lower than the first, and nearer the leg's end than the second. */
    private static final float TOE_HEIGHT = 0.6f * LOW, TOE_LENGTH = 0.3f;

    /** A top bone that points down by less than this sine is level, as a shoulder blade is. */
    private static final float LEVEL = 0.4f;

    /** A leg that descends by more than this share of its length stands upright, even with a bent knee and a hock. */
    private static final float PLUMB = 0.7f;

    final Pose pose;
    public final Axes axes;
    /** From hip to foot, in pairs from the front, left first. */
    final List<int[]> legs = new ArrayList<>();

    private final Skeleton skeleton;
    private final Vector3f[] at;
    private final int[] members;
    private final float middle;
    private final float size;
    private float floor;

    private LegSearch(Pose pose, Vector3fc up, Vector3fc line) {
        this.pose = pose;
        skeleton = pose.skeleton();
        at = IntStream.range(0, skeleton.jointCount())
                .mapToObj(joint -> pose.modelPosition(joint, new Vector3f()))
                .toArray(Vector3f[]::new);
        members = members(skeleton);
        float facing = along("head", line) - along("tail", line);
        axes = Axes.of(up, facing < 0 ? line.negate(new Vector3f()) : line);
        double[] across = Arrays.stream(members)
                .mapToDouble(joint -> at[joint].dot(axes.left()))
                .sorted()
                .toArray();
        middle = across.length == 0 ? 0 : (float) across[across.length / 2];
        size = across.length == 0 ? 0 : (float) (across[across.length - 1] - across[0]);
        pair(candidates());
    }

    /** The best reading of the rest pose or, if that shows no legs, of the first pose of the clips. It may have none. */
    public static LegSearch of(Skeleton skeleton) {
        LegSearch best = of(new Pose(skeleton));
        return best.legs.isEmpty() && skeleton.hints().sampleCount() > 0
                ? of(skeleton.hints().sample(0, new Pose(skeleton)))
                : best;
    }

    private static LegSearch of(Pose pose) {
        List<LegSearch> readings = Arrays.stream(FRAMES)
                .map(f -> new LegSearch(pose, new Vector3f(f[0], f[1], f[2]), new Vector3f(f[3], f[4], f[5])))
                .toList();
        return readings.stream()
                .filter(reading -> readings.stream().noneMatch(reading::laysDown))
                .reduce((best, next) -> next.score() > best.score() ? next : best)
                .orElseThrow();
    }

    private float score() {
        return legs.size() + (isOnFloor() ? ON_FLOOR_BONUS : 0);
    }

    private boolean isOnFloor() {
        return !legs.isEmpty() && Math.abs(floor) < LOW * Leg.length(pose, legs.get(0));
    }

    /**
     * Whether the legs on which another reading stands lie flat in this one. A biped that is read as lying on its face
     * has toes and thumbs near height 0, and would win by its two more legs.
     */
    private boolean laysDown(LegSearch other) {
        return other.isOnFloor()
                && other.legs.size() == 2
                && legs.size() > 2
                && other.legs.stream().allMatch(leg -> other.descent(leg) > PLUMB && descent(leg) < LEVEL);
    }

    /** How far a leg's end is below its hip, over its length. */
    private float descent(int[] leg) {
        return (height(leg[0]) - height(last(leg))) / Leg.length(pose, leg);
    }

    /** The skinned joints and their end points, which leaves out controls and scenery; with no skin, all. */
    private static int[] members(Skeleton skeleton) {
        int[] skinned = IntStream.range(0, skeleton.jointCount())
                .filter(joint -> skeleton.hints().isSkinned(joint)
                        || (skeleton.parent(joint) != Skeleton.NONE
                                && skeleton.hints().isSkinned(skeleton.parent(joint))))
                .toArray();
        return skinned.length > 0
                ? skinned
                : IntStream.range(0, skeleton.jointCount()).toArray();
    }

    /** The highest joint of the character with this word in its name, or {@link Skeleton#NONE}. */
    public static int named(Skeleton skeleton, String word) {
        return Arrays.stream(members(skeleton))
                .filter(joint -> skeleton.name(joint).toLowerCase(Locale.ROOT).contains(word))
                .min()
                .orElse(Skeleton.NONE);
    }

    /** How far along a line a named joint is from the body's mean; 0 if there is none. */
    private float along(String word, Vector3fc line) {
        int joint = named(skeleton, word);
        double mean = Arrays.stream(members)
                .mapToDouble(j -> at[j].dot(line))
                .average()
                .orElse(0);
        return joint == Skeleton.NONE ? 0 : at[joint].dot(line) - (float) mean;
    }

    private float side(int joint) {
        return at[joint].dot(axes.left()) - middle;
    }

    private float height(int joint) {
        return at[joint].dot(axes.up());
    }

    /** The joints down to this one from where its branch leaves the middle. */
    private int[] branch(int end) {
        int top = end;
        while (skeleton.parent(top) != Skeleton.NONE
                && side(skeleton.parent(top)) * Math.signum(side(end)) > MIDLINE * size) {
            top = skeleton.parent(top);
        }
        return top == end ? new int[] {end} : skeleton.chain(top, end);
    }

    private List<int[]> candidates() {
        List<int[]> branches = Arrays.stream(members)
                .filter(joint ->
                        Arrays.stream(skeleton.children(joint)).allMatch(c -> Arrays.binarySearch(members, c) < 0))
                .filter(joint -> Math.abs(side(joint)) > MIDLINE * size)
                .mapToObj(this::branch)
                .filter(branch -> branch.length > 2)
                .sorted(Comparator.comparingDouble(branch -> -Leg.length(pose, branch)))
                .toList();
        floor = (float)
                branches.stream().mapToDouble(b -> height(last(b))).min().orElse(0);
        List<int[]> found = new ArrayList<>();
        for (int[] branch : branches) {
            float length = Leg.length(pose, branch);
            double top = Arrays.stream(branch).mapToDouble(this::height).max().orElse(0);
            if (height(last(branch)) - floor < LOW * length
                    && top - height(last(branch)) > MIN_DESCENT * length
                    && length > MIN_LENGTH * (found.isEmpty() ? 0 : Leg.length(pose, found.get(0)))
                    && found.stream().noneMatch(other -> isSameLeg(other, branch))) {
                found.add(branch);
            }
        }
        return found.stream()
                .map(branch -> trim(branch, found))
                .filter(leg -> leg.length > 2)
                .toList();
    }

    /** Toes, and helpers beside a bone, part from a leg well below its top. */
    private boolean isSameLeg(int[] leg, int[] other) {
        int parting = Arrays.mismatch(leg, other);
        return parting > 0 && Leg.length(pose, Arrays.copyOf(leg, parting)) > MAX_SHARED * Leg.length(pose, leg);
    }

    /** Cuts off shoulder blades and anchors above, toes below, and joints that end no bone. */
    private int[] trim(int[] branch, List<int[]> all) {
        float length = Leg.length(pose, branch);
        int first = 0, end = branch.length - 1;
        for (int[] other : all) {
            first = Math.max(first, Arrays.mismatch(branch, other));
        }
        while (end - first > 2) {
            Vector3f bone = at[branch[first + 1]].sub(at[branch[first]], new Vector3f());
            Vector3f below = at[branch[end]].sub(at[branch[first + 1]], new Vector3f());
            boolean level = -bone.dot(axes.up()) < LEVEL * bone.length() && !Leg.sprawls(below, axes.up());
            if (!level && bone.length() > MIN_TOP_BONE * length) {
                break;
            }
            first++;
        }
        while (end - first > 2
                && height(branch[end - 1]) - floor < TOE_HEIGHT * length
                && at[branch[end - 1]].distance(at[last(branch)]) < TOE_LENGTH * length) {
            end--;
        }
        int foot = end;
        return IntStream.rangeClosed(first, end)
                .filter(i -> i == foot || at[branch[i]].distance(at[branch[i + 1]]) > MIN_BONE * length)
                .map(i -> branch[i])
                .toArray();
    }

    private void pair(List<int[]> candidates) {
        List<int[]> rights = new ArrayList<>(
                candidates.stream().filter(leg -> side(last(leg)) < 0).toList());
        List<int[]> lefts = candidates.stream()
                .filter(leg -> side(last(leg)) > 0)
                .sorted(Comparator.comparingDouble(leg -> -at[last(leg)].dot(axes.forward())))
                .toList();
        for (int[] left : lefts) {
            Vector3f hip = at[left[0]].fma(-2 * side(left[0]), axes.left(), new Vector3f());
            Vector3f foot = at[last(left)].fma(-2 * side(last(left)), axes.left(), new Vector3f());
            rights.stream()
                    .filter(leg -> at[leg[0]].distance(hip) < MAX_ASYMMETRY * Leg.length(pose, left))
                    .min(Comparator.comparingDouble(leg -> at[last(leg)].distance(foot)))
                    .ifPresent(right -> {
                        rights.remove(right);
                        legs.add(left);
                        legs.add(right);
                    });
        }
    }

    private static int last(int[] joints) {
        return joints[joints.length - 1];
    }
}
