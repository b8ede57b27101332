package dev.sinew.solver.chain;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Picks the joints above a tip that a chain turns. Helper bones are passed over, unless they have a limit. */
public final class TurningJoints {
    private static final Pattern HELPER_NAME = Pattern.compile("(?i:twist|helper)");

    private final Limits limits;
    private final Skeleton skeleton;
    private final @Nullable Humanoid body;
    private final int tip;
    /** From the root down to the tip. */
    private final int[] path;

    private final Pose rest;

    /** For the chain that ends in {@code tip}. With a {@code body}, the joints inside its limbs count as helpers. */
    public TurningJoints(Limits limits, @Nullable Humanoid body, int tip) {
        this.limits = limits;
        this.body = body;
        this.tip = tip;
        skeleton = limits.skeleton();
        rest = new Pose(skeleton);
        int root = tip;
        while (skeleton.parent(root) != Skeleton.NONE) {
            root = skeleton.parent(root);
        }
        path = skeleton.chain(root, tip);
    }

    /** From {@code base} down to the tip's parent. */
    public int[] from(int base) {
        if (!skeleton.isAncestor(base, tip)) {
            throw new InputException(skeleton.describe(tip) + " is not under the base " + skeleton.describe(base));
        }
        return below(Arrays.binarySearch(path, base), true);
    }

    /** The nearest {@code count} ancestors, or as many as there are; -1 is all but the root. */
    public int[] counted(int count) {
        int[] all = below(count < 0 ? 1 : 0, false);
        return count < 0 ? all : Arrays.copyOfRange(all, Math.max(0, all.length - count), all.length);
    }

    /** The tip's parent, and its ancestors up to one that has other children. */
    public int[] toFork() {
        int first = Math.max(0, path.length - 2);
        while (first > 0 && skeleton.children(path[first - 1]).length == 1) {
            first--;
        }
        return below(first, true);
    }

    private boolean isSlot(int joint) {
        return body != null && body.slotOf(joint) != null;
    }

    private int[] below(int first, boolean keepFirst) {
        return IntStream.range(first, path.length - 1)
                .filter(i -> (keepFirst && i == first) || !isHelper(i, i > first))
                .map(i -> path[i])
                .toArray();
    }

    private boolean isHelper(int index, boolean hasPivotAbove) {
        int joint = path[index];
        if (limits.has(joint) || isSlot(joint)) {
            return false;
        }
        return isWithinLimb(index)
                || (hasPivotAbove && isSamePivot(joint, path[index - 1]))
                || (limits.has(path[index + 1]) && isSamePivot(joint, path[index + 1]))
                || (hasPivotAbove && isNamedHelper(joint) && !isNamedHelper(tip));
    }

    private boolean isNamedHelper(int joint) {
        return HELPER_NAME.matcher(skeleton.name(joint)).find();
    }

    /** Whether the joint lies between two slots of an arm or a leg. A spine's further joints are real ones. */
    private boolean isWithinLimb(int index) {
        Humanoid mapped = body;
        if (mapped == null || IntStream.range(index, path.length).noneMatch(i -> isSlot(path[i]))) {
            return false;
        }
        for (int i = index; i >= 0; i--) {
            Slot slot = mapped.slotOf(path[i]);
            if (slot != null) {
                return slot.side() != Slot.Side.CENTER;
            }
        }
        return false;
    }

    /** A node that stands on another only adds a frame; turning it would get round the other's limit. */
    private boolean isSamePivot(int a, int b) {
        Vector3f at = rest.modelPosition(a, new Vector3f());
        return at.distance(rest.modelPosition(b, new Vector3f()))
                <= 1e-5f * at.distance(rest.modelPosition(tip, new Vector3f()));
    }
}
