package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.block.Block.SIZE;

import dev.sinew.rig.Component;
import dev.sinew.rig.Goal;
import dev.sinew.rig.RigDriver;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import dev.sinew.solver.internal.Planner;
import java.util.Arrays;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * What a block keeps of one place in the run order, by lane. It <em>holds</em> the components that are steady: their
 * settings, goals and measurements are here, and an update looks only at their targets.
 */
class Place implements RigDriver.Holder {
    final Planner[] planners = new Planner[SIZE];

    /** The lanes whose components it holds. */
    int held;

    /** The lanes that the single path has to measure in this update. */
    int unmeasured;

    private final Component<?>[] components = new Component<?>[SIZE];

    // For each of the components' targets: the lanes that name one, the lanes that last had a goal, and those goals.
    final Target[][] targets;
    final int[] aimed, found;
    final Table[] goals;

    private final Vector3f position = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();

    Place(int targetCount) {
        targets = new Target[targetCount][SIZE];
        aimed = new int[targetCount];
        found = new int[targetCount];
        goals = new Table[targetCount];
        Arrays.setAll(goals, number -> new Table(GoalKernel.GOAL_ROWS));
    }

    /** Copies the settings that a held lane is planned from. */
    protected void keepSettings(int lane) {}

    /** Passes a lane's last measurements to its planner. */
    protected void report(int lane) {}

    /** Takes on a steady component that has just been planned. */
    final void hold(int lane, Component<?> component) {
        List<TargetSetting> settings = RigDriver.targets(component);
        for (int i = 0; i < goals.length; i++) {
            Target target = settings.get(i).orNull();
            if (target != null) {
                targets[i][lane] = target;
            }
            aimed[i] = with(aimed[i], lane, target != null);
            found[i] = with(found[i], lane, settings.get(i).presence() > 0);
            put(settings.get(i).goal(), goals[i], lane);
        }
        keepSettings(lane);
        components[lane] = component;
        held |= 1 << lane;
        RigDriver.lend(component, this, lane);
    }

    final boolean holds(int lane) {
        return (held & 1 << lane) != 0;
    }

    /** Gives the lane's component back to its rig, if it holds one. */
    final void giveBack(int lane) {
        if (holds(lane)) {
            RigDriver.takeBack(components[lane]);
        }
    }

    private static int with(int lanes, int lane, boolean included) {
        return included ? lanes | 1 << lane : lanes & ~(1 << lane);
    }

    static void put(Goal goal, Table dest, int lane) {
        dest.set(GoalKernel.POSITION, lane, goal.position());
        dest.set(GoalKernel.ROTATION, lane, goal.rotation());
        dest.set(GoalKernel.SHARE, lane, goal.rotationShare());
    }

    @Override
    public final void deliver(int lane) {
        List<TargetSetting> settings = RigDriver.targets(components[lane]);
        for (int i = 0; i < goals.length; i++) {
            RigDriver.setGoal(
                    settings.get(i),
                    (found[i] & 1 << lane) != 0,
                    goals[i].get(GoalKernel.POSITION, lane, position),
                    goals[i].get(GoalKernel.ROTATION, lane, rotation),
                    goals[i].get(GoalKernel.SHARE, lane));
        }
        report(lane);
    }

    @Override
    public final void release(int lane) {
        held &= ~(1 << lane);
    }

    /** Lets go of a character that leaves its lane. */
    @SuppressWarnings("NullAway") // The entries of a lane that is not planned are never read.
    void vacate(int lane) {
        giveBack(lane);
        components[lane] = null;
        planners[lane] = null;
        for (Target[] row : targets) {
            row[lane] = null;
        }
    }
}
