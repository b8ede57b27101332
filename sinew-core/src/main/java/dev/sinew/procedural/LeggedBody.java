package dev.sinew.procedural;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.legs.Axes;
import dev.sinew.legs.Leg;
import dev.sinew.legs.LegReach;
import dev.sinew.legs.LegSolver;
import dev.sinew.legs.Legs;
import dev.sinew.legs.SquareStance;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.stream.IntStream;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A body for generated motion: how it stands at height 0 over the model's origin, and how to move it. It has scratch,
 * so it serves one thread.
 */
final class LeggedBody {
    /** In leg lengths: how far from the hip a foot may go, which stops short of straight, where a knee would snap. */
    private static final float PERSON_REACH = 0.998f, CREATURE_REACH = 0.985f;

    /** In leg lengths: the difference in headroom over which the body passes from one leg's to another's. */
    private static final float PERSON_EASING = 0.02f, CREATURE_EASING = 0.04f;

    /** In leg lengths: a body that stands further than this from the origin is brought to it. */
    private static final float OFF_CENTRE = 0.5f;

    /** In leg lengths: feet with their lowest joint between these heights stand on the floor already. */
    private static final float LOWEST_FOOT = -0.05f, HIGHEST_FOOT = 0.4f;

    final Legs legs;
    final Skeleton skeleton;
    final @Nullable Humanoid humanoid;
    final Axes axes;
    final Pose standing;
    final LegSolver[] solvers;

    /** The shortest leg's length. */
    final float legLength;

    private final int[] bearing;
    private final Vector3f point = new Vector3f();
    private final Vector3f pivot = new Vector3f();

    LeggedBody(Legs rigged) {
        legs = SquareStance.of(rigged);
        skeleton = legs.skeleton;
        humanoid = legs.humanoid;
        axes = legs.axes;
        standing = humanoid == null ? legs.standing() : ArmPoser.atEase(humanoid, axes, legs.standing());
        solvers = legs.stream().map(leg -> new LegSolver(legs, leg)).toArray(LegSolver[]::new);
        legLength = (float) legs.stream().mapToDouble(leg -> leg.length).min().orElseThrow();
        bearing = IntStream.range(0, skeleton.jointCount())
                .filter(legs::bearsWeight)
                .toArray();
        standOverOrigin();
    }

    /** Copies the legs, and all that they hang from. */
    void copyBearing(Pose from, Pose dest) {
        for (int joint : bearing) {
            System.arraycopy(from.locals(), joint * Pose.STRIDE, dest.locals(), joint * Pose.STRIDE, Pose.STRIDE);
        }
        dest.changedAll();
    }

    private void standOverOrigin() {
        double lowest = IntStream.range(0, skeleton.jointCount())
                .filter(joint ->
                        legs.stream().anyMatch(leg -> joint == leg.foot || skeleton.isAncestor(leg.foot, joint)))
                .mapToDouble(joint -> standing.modelPosition(joint, point).dot(axes.up()))
                .min()
                .orElseThrow();
        Vector3f shift =
                axes.withHeight(legs.centre(standing, new Vector3f()), 0).negate();
        shift.mul(shift.length() > OFF_CENTRE * legLength ? 1 : 0);
        boolean onFloor = humanoid != null || (lowest > LOWEST_FOOT * legLength && lowest < HIGHEST_FOOT * legLength);
        legs.shift(standing, shift.fma(onFloor ? 0 : (float) -lowest, axes.up()), point);
    }

    /** Turns the whole body about its centre, and shifts it. */
    void move(Pose pose, Quaternionfc turn, Vector3fc shift) {
        legs.turn(pose, turn, legs.centre(pose, pivot), point);
        legs.shift(pose, shift, point);
    }

    /** How far from its hip a foot may go. */
    float reach(Leg leg) {
        return (humanoid != null ? PERSON_REACH : CREATURE_REACH) * leg.length;
    }

    /** How far a leg's hip could rise, or must sink if negative, with the foot still at this goal. */
    float headroom(Pose pose, Leg leg, Vector3fc goal) {
        return LegReach.headroom(pose.modelPosition(leg.hip, point).sub(goal), axes.up(), reach(leg), leg.length);
    }

    /** Lowers the body until every leg reaches its goal. The least headroom is taken smoothly, so that no knee jerks. */
    void sinkToReach(Pose pose, Vector3fc[] goals) {
        float rise = 0, easing = (humanoid != null ? PERSON_EASING : CREATURE_EASING) * legLength;
        for (int i = 0; i < legs.count(); i++) {
            float room = headroom(pose, legs.get(i), goals[i]);
            float near = Math.max(0, easing - Math.abs(room - rise));
            rise = Math.min(rise, room) - near * near / (4 * easing);
        }
        legs.shift(pose, axes.up().mul(rise, pivot), point);
    }
}
