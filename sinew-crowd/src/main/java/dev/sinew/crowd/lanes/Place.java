package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.block.Block.SIZE;

import dev.sinew.rig.Component;
import dev.sinew.rig.Goal;
import dev.sinew.rig.RigDriver;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import dev.sinew.solver.internal.Planner;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * What a block keeps of one place in the run order, by lane. It <em>holds</em> the components that are steady: their
 * settings, goals and measurements are here, and an update looks only at their targets.
 */
class Place implements RigDriver.Holder {
    // The rows of a target's last goal.
    private static final int FOUND = 0, POSITION = 1, ROTATION = 4, SHARE = 8, GOAL_ROWS = 9;

    final Planner[] planners = new Planner[SIZE];

    /** The lanes whose components it holds. */
    int held;

    /** The lanes that the single path has to measure in this update. */
    int unmeasured;

    private final Component<?>[] components = new Component<?>[SIZE];

    /** A row for each of a component's targets. */
    private final @Nullable Target[] targets;

    private final Table goals;
    private final Vector3f position = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();

    Place(int targetCount) {
        targets = new Target[targetCount * SIZE];
        goals = new Table(targetCount * GOAL_ROWS);
    }

    /** Copies the settings that a held lane is planned from. */
    protected void keepSettings(int lane) {}

    /** Passes a lane's last measurements to its planner. */
    protected void report(int lane) {}

    /** Takes on a steady component that has just been planned. */
    final void hold(int lane, Component<?> component) {
        List<TargetSetting> settings = RigDriver.targets(component);
        for (int i = 0; i < settings.size(); i++) {
            targets[i * SIZE + lane] = settings.get(i).orNull();
            keepGoal(i, lane, settings.get(i).goal());
            keepFound(i, lane, settings.get(i).presence() > 0);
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

    final @Nullable Target target(int number, int lane) {
        return targets[number * SIZE + lane];
    }

    final void keepGoal(int number, int lane, Goal goal) {
        int row = number * GOAL_ROWS;
        goals.set(row + POSITION, lane, goal.position());
        goals.set(row + ROTATION, lane, goal.rotation());
        goals.set(row + SHARE, lane, goal.rotationShare());
    }

    final void keepFound(int number, int lane, boolean found) {
        goals.set(number * GOAL_ROWS + FOUND, lane, found);
    }

    @Override
    public final void deliver(int lane) {
        List<TargetSetting> settings = RigDriver.targets(components[lane]);
        for (int i = 0, row = 0; i < settings.size(); i++, row += GOAL_ROWS) {
            RigDriver.setGoal(
                    settings.get(i),
                    goals.flag(row + FOUND, lane),
                    goals.get(row + POSITION, lane, position),
                    goals.get(row + ROTATION, lane, rotation),
                    goals.get(row + SHARE, lane));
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
        for (int at = lane; at < targets.length; at += SIZE) {
            targets[at] = null;
        }
    }
}
