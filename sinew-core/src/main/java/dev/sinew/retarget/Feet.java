package dev.sinew.retarget;

import dev.sinew.avoid.solve.LegSpacing;
import dev.sinew.body.Step;
import dev.sinew.body.Steps;
import dev.sinew.legs.Leg;
import dev.sinew.legs.LegReach;
import dev.sinew.legs.Legs;
import dev.sinew.math.Vectors;
import dev.sinew.shape.BodyShape;
import dev.sinew.shape.parts.PosedShape;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Works out where each of the character's feet must go, for any number of legs, and lowers the body to suit. */
final class Feet {
    /** In leg lengths: the most that the hips sink for a foot. */
    private static final float DEEPEST_DROP = 0.3f;

    final Legs legs;
    private final Space space;
    private final Transfer transfer;
    private final PlantedFoot[] feet;
    private final @Nullable LegSpacing spacing;
    private final float stanceWidth;
    private final boolean avoids;
    private final int[][] joints;
    private final float[] reaches;
    private final Vector3f hip = new Vector3f(), point = new Vector3f(), sum = new Vector3f();

    Feet(Setup setup, Legs sourceLegs, Legs legs) {
        this.legs = legs;
        space = setup.space();
        transfer = setup.transfer();
        Pose standing = legs.standing();
        feet = new PlantedFoot[legs.count()];
        for (int i = 0; i < feet.length; i++) {
            Shoe leader = new Shoe(sourceLegs, sourceLegs.get(setup.mirror() ? i ^ 1 : i), setup.sourceShape(), 0);
            Shoe shoe = new Shoe(legs, legs.get(i), setup.shape(), leader.length);
            feet[i] = new PlantedFoot(
                    leader,
                    shoe,
                    space,
                    standing.modelPosition(legs.get(i).foot, point).dot(space.up));
        }
        joints = legs.stream().map(Leg::joints).toArray(int[][]::new);
        reaches = new float[legs.count()];
        stanceWidth = setup.controls().stanceWidth * legs.length;
        avoids = setup.avoids();
        BodyShape shape = setup.shape();
        spacing = shape != null && (avoids || stanceWidth != 0)
                ? new LegSpacing(new PosedShape(shape.humanoid(), shape.parts()))
                : null;
    }

    /** Where the ankle must go, after {@link #plan}. */
    Vector3f goal(int leg) {
        return feet[leg].goal;
    }

    void plan(Pose source, float floor, Pose pose, Steps steps, float dt, boolean fresh) {
        if (steps.has(Step.HIPS) && !space.matchesWorld) {
            standOverFeet(source, floor, pose);
        }
        for (int i = 0; i < feet.length; i++) {
            boolean bendsToes =
                    steps.has(Step.FLOOR_CONTACT) && steps.has(i % 2 == 0 ? Step.LEFT_FOOT : Step.RIGHT_FOOT);
            float hipHeight = pose.modelPosition(legs.get(i).hip, point).dot(space.up);
            feet[i].update(source, floor, pose, hipHeight, bendsToes, dt, fresh);
        }
        if (spacing != null) {
            spread(spacing, pose, dt, fresh);
        }
        float drop = 0;
        for (int i = 0; i < feet.length; i++) {
            float wanted = feet[i].bearing * dropFor(i, pose);
            drop = steps.has(i % 2 == 0 ? Step.LEFT_LEG : Step.RIGHT_LEG) ? Math.max(drop, wanted) : drop;
        }
        if (drop > 0 && steps.has(Step.HIPS)) {
            transfer.move(pose, space.up.mul(-drop, point));
        }
        for (int i = 0; i < feet.length && !space.matchesWorld; i++) {
            // A foot in the air gives way rather than have its knee snap straight.
            float distance = pose.modelPosition(legs.get(i).hip, hip).distance(feet[i].goal);
            feet[i].goal.lerp(hip, (1 - feet[i].bearing) * Math.max(0, 1 - reaches[i] / distance));
        }
    }

    /** Bent legs whose thighs and shins are in another proportion end elsewhere; the hips give way, not the knees. */
    private void standOverFeet(Pose source, float floor, Pose pose) {
        sum.zero();
        for (PlantedFoot foot : feet) {
            sum.add(foot.offsetFromSource(source, floor, pose, point));
        }
        transfer.move(pose, sum.div(-feet.length));
    }

    private void spread(LegSpacing spacing, Pose pose, float dt, boolean fresh) {
        pose.modelPosition(legs.get(0).hip, hip).sub(pose.modelPosition(legs.get(1).hip, point));
        Vectors.normalize(hip);
        for (int i = 0; i < 2; i++) {
            LegSpacing.Side side = spacing.sides[i];
            feet[i].goal.sub(pose.modelPosition(legs.get(i).foot, point), side.shift);
            Vectors.reject(hip, space.up, side.wanted).mul(i == 0 ? stanceWidth / 2 : -stanceWidth / 2);
            side.freedom =
                    spacing.freedom(feet[i].height) * Math.max(0, 1 - 2 * Math.max(feet[i].planted, feet[i].stillness));
        }
        spacing.advance(pose, avoids, dt, fresh);
        feet[0].goal.add(spacing.sides[0].offset);
        feet[1].goal.add(spacing.sides[1].offset);
    }

    /** How far the hips must sink for a leg to reach its goal without its knee snapping straight. */
    private float dropFor(int leg, Pose pose) {
        float length = 0;
        point.set(pose.modelPosition(joints[leg][0], hip));
        for (int i = 1; i < joints[leg].length; i++) {
            length += sum.set(point).distance(pose.modelPosition(joints[leg][i], point));
        }
        reaches[leg] = LegReach.of(hip.distance(point), length);
        return -LegReach.headroom(hip.sub(feet[leg].goal), space.up, reaches[leg], DEEPEST_DROP * length);
    }
}
