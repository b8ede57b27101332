package dev.sinew.retarget;

import dev.sinew.body.BodyGoals;
import dev.sinew.body.Detail;
import dev.sinew.body.FullBodySolver;
import dev.sinew.body.Step;
import dev.sinew.body.Steps;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.legs.LegReach;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import org.joml.Vector3f;

/** Turns the source's contacts into goals for the character, and has the full-body solver meet them. */
final class ContactPass {
    private static final Slot[] THIGHS = {Slot.LEFT_UPPER_LEG, Slot.RIGHT_UPPER_LEG};
    private static final Slot[] FEET = {Slot.LEFT_FOOT, Slot.RIGHT_FOOT};
    private static final Step[] LEGS = {Step.LEFT_LEG, Step.RIGHT_LEG};
    /** In leg lengths: the most that the hips sink for a foot. */
    private static final float DEEPEST_DROP = 0.3f;

    private final Humanoid body;
    private final Space space;
    private final Transfer transfer;
    private final FullBodySolver solver;
    private final BodyGoals goals = new BodyGoals();
    private final PlantedFoot[] feet = new PlantedFoot[2];
    private final Hands hands;

    private final Vector3f thigh = new Vector3f();
    private final Vector3f point = new Vector3f();
    private final Vector3f knee = new Vector3f();

    ContactPass(Humanoid source, Humanoid body, Space space, Transfer transfer, boolean mirror) {
        this.body = body;
        this.space = space;
        this.transfer = transfer;

        // The source shows what the joints can do, and a limit would only pull a foot off its spot.
        solver = new FullBodySolver(body, Limits.none(body.skeleton()));
        for (int side = 0; side < 2; side++) {
            FootShape leader = FootShape.of(source, mirror ? FEET[side].mirror() : FEET[side]);
            goals.effector(FEET[side]).floor(new Vector3f(), space.up).reachR(1).pull(space.matchesWorld ? 1 : 0);
            feet[side] = new PlantedFoot(leader, FootShape.of(body, FEET[side]), space, body.ankleHeight());
        }
        hands = new Hands(source, body, space, mirror);
    }

    void reset() {
        feet[0].reset();
        feet[1].reset();
    }

    void apply(Pose source, float floor, float dt, Steps steps, Detail detail, Pose pose) {
        if (steps.has(Step.HIPS) && !space.matchesWorld) {
            standOverFeet(source, floor, pose);
        }

        float drop = 0;
        for (int side = 0; side < 2; side++) {
            PlantedFoot foot = feet[side];
            foot.update(
                    source,
                    floor,
                    pose,
                    pose.modelPosition(body.joint(THIGHS[side]), point).dot(space.up),
                    dt);
            goals.effector(FEET[side]).position(foot.goal);
            if (steps.has(LEGS[side])) {
                drop = Math.max(drop, foot.bearing * dropFor(side, pose));
            }
        }
        if (drop > 0 && steps.has(Step.HIPS)) {
            transfer.move(pose, space.up.mul(-drop, point));
        }
        hands.aim(source, floor, pose, goals);
        solver.solve(pose, goals.steps(steps).detail(detail));
    }

    /** Bent legs whose thighs and shins are in another proportion end elsewhere; the hips give way, not the knees. */
    private void standOverFeet(Pose source, float floor, Pose pose) {
        feet[0].offsetFromSource(source, floor, pose, point).add(feet[1].offsetFromSource(source, floor, pose, knee));
        transfer.move(pose, point.mul(-0.5f));
    }

    /** How far the hips must sink for a leg to reach its goal without its knee snapping straight. */
    private float dropFor(int side, Pose pose) {
        pose.modelPosition(body.joint(THIGHS[side]), thigh);
        pose.modelPosition(body.joint(side == 0 ? Slot.LEFT_LOWER_LEG : Slot.RIGHT_LOWER_LEG), knee);
        pose.modelPosition(body.joint(FEET[side]), point);
        float length = thigh.distance(knee) + knee.distance(point);
        float reach = LegReach.of(thigh.distance(point), length);
        return -LegReach.headroom(thigh.sub(feet[side].goal), space.up, reach, DEEPEST_DROP * length);
    }
}
