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

/** Has the full-body solver meet a humanoid's goals: its feet's, its hands' and the animator's. */
final class HumanoidContacts implements ContactPass {
    private static final Slot[] FEET = {Slot.LEFT_FOOT, Slot.RIGHT_FOOT};

    /** An effector that the animator has set, with its joint and the source's. */
    private record Reaching(Slot slot, int joint, int leader, Controls.Effector control) {}

    private final Space space;
    private final boolean avoids;
    private final Feet feet;
    private final Hands hands;
    private final Reaching[] reaching;
    private final FullBodySolver solver;
    private final BodyGoals goals = new BodyGoals();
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
                .map(each -> new Reaching(
                        each.getKey(),
                        body.joint(each.getKey()),
                        source.joint(setup.mirror() ? each.getKey().mirror() : each.getKey()),
                        each.getValue()))
                .filter(each -> each.joint != Skeleton.NONE)
                .toArray(Reaching[]::new);
    }

    @Override
    public void apply(Pose source, float floor, Pose pose, Steps steps, Detail detail, float dt, boolean fresh) {
        feet.plan(source, floor, pose, steps, dt, fresh);
        for (int i = 0; i < FEET.length; i++) {
            goals.effector(FEET[i]).position(feet.goal(i));
        }
        hands.aim(source, floor, pose, goals, dt, fresh);
        for (Reaching effector : reaching) {
            reach(effector, source, floor);
        }
        solver.solve(pose, goals.steps(steps).detail(detail));
    }

    private void reach(Reaching effector, Pose source, float floor) {
        Controls.Effector control = effector.control;
        EffectorGoal goal = goals.effector(effector.slot).pull(control.pull()).resist(control.resist());
        int foot = effector.slot == FEET[0] ? 0 : effector.slot == FEET[1] ? 1 : -1;
        float share = effector.leader == Skeleton.NONE ? 0 : control.reachT();
        if (share > 0) {
            space.scaled(source.modelPosition(effector.leader, point), floor, point);
        }
        if (foot >= 0) {
            // A foot keeps its sole's height and its rotation.
            Vectors.reject(point.sub(feet.goal(foot)), space.up, point);
            goal.position(feet.goal(foot).fma(share, point, own));
        } else if (share > 0) {
            goal.position(point).reachT(share).reachR(control.reachR());
        } else if (effector.slot.on(Slot.Side.LEFT) != Slot.LEFT_HAND || hands.together == 0 || avoids) {
            goal.pin().reachT(0).reachR(control.reachR());
        }
    }

    @Override
    public Hands hands() {
        return hands;
    }
}
