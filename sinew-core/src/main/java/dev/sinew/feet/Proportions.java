package dev.sinew.feet;

import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.TwoBoneSolver;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** What a {@link FootPlacement} measures on the body at set-up, in model units. */
final class Proportions {
    /**
     * How far to look for ground, as a share of the leg and of the greatest distance between two feet. More finds
     * higher steps, but also takes a table for the floor.
     */
    private static final float STEP_PER_LEG = 0.5f, STEP_PER_STANCE = 0.75f;

    /** Of the longest leg. */
    final float legLength;

    private final Pose rest;
    private final @Nullable BodyShape shape;
    private final Vector3fc up;
    private final List<Vector3f> feet;

    Proportions(Skeleton skeleton, @Nullable BodyShape shape, List<TwoBoneSolver> legs, Vector3fc up) {
        Pose pose = new Pose(skeleton);
        rest = pose;
        this.shape = shape;
        this.up = up;
        feet = legs.stream()
                .map(leg -> pose.modelPosition(leg.tip(), new Vector3f()))
                .toList();
        legLength =
                (float) legs.stream().mapToDouble(leg -> leg.length(pose)).max().orElse(0);
    }

    /**
     * How far up and down to look. The ends of a long body meet ground far from its own level, however short its legs.
     */
    float usualStep() {
        double stance = feet.stream()
                .flatMapToDouble(foot -> feet.stream().mapToDouble(foot::distance))
                .max()
                .orElse(0);
        return Math.max(STEP_PER_LEG * legLength, feet.size() > 2 ? STEP_PER_STANCE * (float) stance : 0);
    }

    FootShape sole(int foot) {
        Slot slot = shape == null ? null : shape.humanoid().slotOf(foot);
        return shape != null && (slot == Slot.LEFT_FOOT || slot == Slot.RIGHT_FOOT)
                ? shape.sole(slot)
                : FootShape.of(rest, foot, up, legLength);
    }
}
