package dev.sinew.crowd.lanes;

import dev.sinew.solver.internal.LimbPlanner;
import java.util.Arrays;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** What a component's limbs have to do, with a table for each limb. Jobs go into the present {@link #lane}. */
final class LimbJobs implements LimbPlanner.Jobs {
    // Rows that a planner sets. Softness acts from a reach of SOFT_FROM on.
    static final int BENDS = 0,
            GOAL = 1,
            HAS_POLE = 4,
            POLE = 5,
            SOFT_FROM = 8,
            SOFTNESS = 9,
            TURN_WEIGHT = 10,
            ROTATION = 11;
    // Rows that kernels set. DONE is 0 where they left the job to the single path.
    static final int DONE = 15, REACH = 16, ERROR = 17, LENGTH = 18;
    private static final int ROWS = 19;

    final Table[] tables;
    int lane;
    boolean anyPole, anyTurn;

    LimbJobs(int limbs) {
        tables = new Table[limbs];
        Arrays.setAll(tables, limb -> new Table(ROWS));
    }

    static float softFrom(float softness) {
        return softness > 0 ? 1 - softness : Float.POSITIVE_INFINITY;
    }

    void clear() {
        for (Table table : tables) {
            table.clear(BENDS);
            table.clear(HAS_POLE);
            table.clear(TURN_WEIGHT);
        }
        anyPole = false;
        anyTurn = false;
    }

    @Override
    public void bend(int limb, Vector3fc goal, @Nullable Vector3fc pole, float softness) {
        Table table = tables[limb];
        table.set(BENDS, lane, true);
        table.set(GOAL, lane, goal);
        table.set(SOFTNESS, lane, softness);
        table.set(SOFT_FROM, lane, softFrom(softness));
        table.set(HAS_POLE, lane, pole != null);
        if (pole != null) {
            table.set(POLE, lane, pole);
            anyPole = true;
        }
    }

    @Override
    public void turnTip(int limb, Quaternionfc rotation, float weight) {
        tables[limb].set(TURN_WEIGHT, lane, weight);
        tables[limb].set(ROTATION, lane, rotation);
        anyTurn = true;
    }
}
