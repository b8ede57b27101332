package dev.sinew.avoid.solve;

import dev.sinew.legs.Leg;
import dev.sinew.legs.LegReach;
import dev.sinew.legs.LegSolver;
import dev.sinew.legs.Legs;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Moves a foot that is posed already, without letting the knee snap straight. */
public final class FootMover {
    /** Cosines of the angle between a leg and straight down. */
    private static final float LEANING = 0.5f, UPRIGHT = 0.8f;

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

    /** How far the hip may rise, after {@link #start}, with the goal still in reach. */
    public float headroom(Vector3fc up) {
        return LegReach.headroom(hip.sub(goal, ankle), up, reach, 0);
    }

    /** After {@link #start}: 1 for a leg that stands under its hip, falling to 0 for one that is 60° from that. */
    public float uprightness(Vector3fc up) {
        return Scalars.smoothstep(
                LEANING, UPRIGHT, hip.sub(goal, ankle).dot(up) / Math.max(ankle.length(), Float.MIN_NORMAL));
    }

    public void finish(Pose pose) {
        float distance = pose.modelPosition(leg.hip, hip).distance(goal);
        if (Float.isFinite(distance)) {
            solver.adjust(pose, distance > reach ? hip.lerp(goal, reach / distance) : goal);
        }
    }
}
