package dev.sinew.retarget;

import dev.sinew.body.BodyGoals;
import dev.sinew.body.Detail;
import dev.sinew.body.EffectorGoal;
import dev.sinew.body.FullBodySolver;
import dev.sinew.body.Steps;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Has the full-body solver meet a humanoid's goals: its feet's, its hands' and the animator's. */
final class HumanoidContacts implements ContactPass {
    private static final Slot[] FEET = {Slot.LEFT_FOOT, Slot.RIGHT_FOOT};

    /**
     * An effector that the animator has set, with its joint and the source's.
     *
     * @param offset from the source's joint, to scale, to the character's as both stand, in the latter's space
     */
    private record Reaching(Slot slot, int joint, int leader, Vector3fc offset, Controls.Effector control) {}

    private final Space space;
    private final boolean avoids;
    private final Feet feet;
    private final Hands hands;
    private final Reaching[] reaching;
    private final FullBodySolver solver;
    private final BodyGoals goals = new BodyGoals().heelLift(false);
    private final Vector3f point = new Vector3f(), own = new Vector3f();

    HumanoidContacts(Setup setup, Humanoid source, Humanoid body, Feet feet) {
        space = setup.space();
        avoids = setup.avoids();
        this.feet = feet;
        // The source shows what the joints can do, and a limit would only pull a foot off its spot.
        solver = new FullBodySolver(body, Limits.none(body.skeleton()));
        for (Slot foot : FEET) {
            goals.effector(foot).reachR(1).pull(space.matchesWorld ? 1 : 0);
        }
        hands = new Hands(source, body, space, setup.mirror(), setup.avoids());
        reaching = setup.controls().effectors.entrySet().stream()
                .filter(each -> body.has(each.getKey()))
                .map(each -> reaching(setup, each.getKey(), each.getValue()))
                .toArray(Reaching[]::new);
    }

    /** A rigger may put a joint of the trunk anywhere, and the spine could not reach the place of another rig's. */
    private Reaching reaching(Setup setup, Slot slot, Controls.Effector control) {
        int joint = setup.target().joint(slot), leader = setup.source().joint(setup.mirror() ? slot.mirror() : slot);
        Vector3f offset = new Vector3f();
        if (leader != Skeleton.NONE
                && (slot.side() == Slot.Side.CENTER || slot.on(Slot.Side.LEFT) == Slot.LEFT_SHOULDER)) {
            Pose standing = setup.target().reference();
            space.scaled(setup.source().reference().modelPosition(leader, point), 0, point);
            standing.vectorFromModel(
                    joint, standing.modelPosition(joint, offset).sub(point), offset);
        }
        return new Reaching(slot, joint, leader, offset, control);
    }

    @Override
    public void apply(Pose source, float floor, Pose pose, Steps steps, Detail detail, float dt, boolean fresh) {
        feet.plan(source, floor, pose, steps, dt, fresh);
        for (int i = 0; i < FEET.length; i++) {
            goals.effector(FEET[i]).position(feet.goal(i));
        }
        hands.aim(source, floor, pose, goals, dt, fresh);
        for (Reaching effector : reaching) {
            reach(effector, source, floor, pose);
        }
        solver.solve(pose, goals.steps(steps).detail(detail));
    }

    private void reach(Reaching effector, Pose source, float floor, Pose pose) {
        Controls.Effector control = effector.control;
        boolean isHand = effector.slot.on(Slot.Side.LEFT) == Slot.LEFT_HAND;
        if (space.matchesWorld && (isHand || effector.slot.on(Slot.Side.LEFT) == Slot.LEFT_FOOT)) {
            // They reach and pull in full already.
            return;
        }
        EffectorGoal goal = goals.effector(effector.slot).pull(control.pull()).resist(control.resist());
        int foot = effector.slot == FEET[0] ? 0 : effector.slot == FEET[1] ? 1 : -1;
        float share = effector.leader == Skeleton.NONE ? 0 : control.reachT();
        if (share > 0) {
            space.scaled(source.modelPosition(effector.leader, point), floor, point)
                    .add(pose.vectorToModel(effector.joint, effector.offset, own));
        }
        if (foot >= 0) {
            // A foot keeps its sole's height and its rotation.
            Vectors.reject(point.sub(feet.goal(foot)), space.up, point);
            goal.position(feet.goal(foot).fma(share, point, own));
        } else if (share > 0) {
            goal.position(point).reachT(share).reachR(control.reachR());
        } else if (!isHand || hands.together == 0 || avoids) {
            goal.pin().reachT(0).reachR(control.reachR());
        }
    }

    @Override
    public Hands hands() {
        return hands;
    }
}
