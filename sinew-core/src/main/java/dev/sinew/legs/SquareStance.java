package dev.sinew.legs;

import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Stands a creature square that was rigged in mid-stride, with one foot of a pair ahead of the other or in the air. A gait
 * that took such a pose for the stance would limp. All is in model space.
 */
public final class SquareStance {
    /** In leg lengths: feet that are nearer than this to mirroring each other stand square already. */
    private static final float SQUARE = 0.03f;
    /** Legs whose lengths differ by more than this share are no pair. */
    private static final float ALIKE = 0.25f;

    private final Legs legs;
    private final Pose pose;

    private SquareStance(Legs legs) {
        this.legs = legs;
        pose = legs.standing();
    }

    /** The same legs, standing square. A humanoid's reference pose does so already. */
    public static Legs of(Legs legs) {
        if (legs.humanoid != null || legs.count() % 2 == 1) {
            return legs;
        }
        SquareStance stance = new SquareStance(legs);
        boolean changed = false;
        for (int i = 0; i < legs.count(); i += 2) {
            changed |= stance.square(legs.get(i), legs.get(i + 1));
        }
        return changed
                ? Legs.of(stance.pose, legs.axes, legs.stream().map(Leg::joints).toList())
                : legs;
    }

    /** Mirrors the leg that stands lower, and sets both feet half way between where they were. */
    private boolean square(Leg left, Leg right) {
        Vector3f gap = mirrored(between(left.hip, left.foot)).sub(between(right.hip, right.foot));
        if (gap.length() < SQUARE * legs.length
                || left.joints().length != right.joints().length
                || Math.abs(left.length - right.length) > ALIKE * left.length) {
            return false;
        }
        float middle = (ahead(left.foot) + ahead(right.foot)) / 2;
        Leg planted = lowest(left) <= lowest(right) ? left : right, other = planted.hip == left.hip ? right : left;
        float height = position(planted.foot).dot(legs.axes.up());
        int[] from = bones(planted), to = bones(other);
        Quaternionf foot = pose.modelRotation(other.foot, new Quaternionf());
        for (int i = 0; i + 1 < Math.min(from.length, to.length); i++) {
            Vector3f wanted = mirrored(between(from[i], from[i + 1]));
            pose.turnInModel(to[i], Rotations.fromTo(between(to[i], to[i + 1]), wanted, new Quaternionf()));
        }
        if (to[to.length - 1] == other.foot) {
            // With no joint below it, nothing shows how the foot lies.
            pose.setModelRotation(other.foot, foot);
        }
        for (Leg leg : new Leg[] {left, right}) {
            Vector3f goal = position(leg.foot).fma(middle - ahead(leg.foot), legs.axes.forward());
            new LegSolver(legs, leg).adjust(pose, legs.axes.withHeight(goal, height));
        }
        return true;
    }

    /** From the hip to the foot, and on through the first child of each joint. */
    private int[] bones(Leg leg) {
        Skeleton skeleton = legs.skeleton;
        IntStream toes = IntStream.iterate(
                leg.foot,
                joint -> joint != Skeleton.NONE,
                joint -> IntStream.of(skeleton.children(joint)).findFirst().orElse(Skeleton.NONE));
        return IntStream.concat(IntStream.of(leg.joints()), toes.skip(1)).toArray();
    }

    private double lowest(Leg leg) {
        return IntStream.of(bones(leg))
                .mapToDouble(joint -> position(joint).dot(legs.axes.up()))
                .min()
                .orElseThrow();
    }

    private float ahead(int joint) {
        return position(joint).dot(legs.axes.forward());
    }

    private Vector3f mirrored(Vector3f vector) {
        Vector3fc left = legs.axes.left();
        return vector.fma(-2 * vector.dot(left), left);
    }

    private Vector3f between(int from, int to) {
        return position(to).sub(position(from));
    }

    private Vector3f position(int joint) {
        return pose.modelPosition(joint, new Vector3f());
    }
}
