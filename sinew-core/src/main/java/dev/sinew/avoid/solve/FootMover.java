package dev.sinew.avoid.solve;

import dev.sinew.legs.Leg;
import dev.sinew.legs.LegReach;
import dev.sinew.legs.LegSolver;
import dev.sinew.legs.Legs;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Moves a foot that is posed already, without letting the knee snap straight. */
public final class FootMover {
    public final Leg leg;
    private final LegSolver solver;
    private final Vector3f hip = new Vector3f(), knee = new Vector3f(), ankle = new Vector3f(), goal = new Vector3f();
    private float reach;

    public FootMover(Legs legs, Leg leg) {
        this.leg = leg;
        solver = new LegSolver(legs, leg);
    }

    /** Notes where the foot is to go, from where the pose has it. The hips may be moved before {@link #finish}. */
    public void start(Pose pose, Vector3fc shift) {
        pose.modelPosition(leg.hip, hip);
        pose.modelPosition(leg.knee, knee);
        pose.modelPosition(leg.foot, ankle).add(shift, goal);
        reach = LegReach.of(hip.distance(ankle), hip.distance(knee) + knee.distance(ankle));
    }

    public void finish(Pose pose) {
        float distance = pose.modelPosition(leg.hip, hip).distance(goal);
        if (Float.isFinite(distance)) {
            solver.adjust(pose, distance > reach ? hip.lerp(goal, reach / distance) : goal);
        }
    }
}
