package dev.sinew.crowd.lanes;

import dev.sinew.crowd.block.Block;
import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDriver;
import dev.sinew.skeleton.Pose;
import org.jspecify.annotations.Nullable;

/**
 * Runs the component at one place in the run order, for every character of a block. This class does so on the single
 * path; a subclass takes on the components that plan jobs for its lanes.
 */
class Stage {
    protected final LanePose.Tree tree;
    protected final Pose scratch;
    /** For each lane, the component whose job is in the lanes, from planning until it is measured. */
    protected final Component<?>[] planned = new Component<?>[Block.SIZE];

    Stage(LanePose.Tree tree, Pose scratch) {
        this.tree = tree;
        this.scratch = scratch;
    }

    /** Whether the component can be done in this stage's lanes in this frame. */
    protected boolean accepts(Component<?> component) {
        return false;
    }

    protected boolean plansFromPose(Component<?> component) {
        return true;
    }

    protected boolean plan(Component<?> component, int lane, float dt) {
        return false;
    }

    protected boolean planAgain(Component<?> component, int lane, float dt) {
        return false;
    }

    /** Does the jobs of the lanes that are {@link #planned}. */
    protected void solveLanes(LanePose pose, int count) {}

    /** Reports the errors of the lanes that are {@link #planned}, from the finished matrices. */
    protected void measureLanes(LanePose pose, int count) {}

    /** {@code components} holds each lane's run order; {@code needsMeasuring} gains the lanes that the single path must measure. */
    @SuppressWarnings("NullAway") // Arrays of components hold null for none.
    final void run(LaneBlock block, Component<?>[][] components, int place, boolean[] needsMeasuring) {
        int count = block.count();
        boolean any = false;
        int started = 0;
        Component<?>[] steady = block.steady(place);
        for (int lane = 0; lane < count; lane++) {
            Component<?> component = place < components[lane].length ? components[lane][place] : null;
            if (component != null
                    && component == steady[lane]
                    && RigDriver.isSteady(component)
                    && planAgain(component, lane, block.owed(lane))) {
                planned[lane] = component;
                any = true;
                continue;
            }
            planned[lane] = null;
            steady[lane] = null;
            if (component == null || !RigDriver.start(component, block.owed(lane))) {
                continue;
            }
            if (accepts(component)) {
                planned[lane] = begin(component, block, lane);
                started |= planned[lane] != null ? 1 << lane : 0;
                needsMeasuring[lane] |= plansFromPose(component);
            } else {
                runAlone(component, block, lane);
                needsMeasuring[lane] = true;
            }
        }
        if (any || started != 0) {
            solveLanes(block.pose, count);
        }
        for (; started != 0; started &= started - 1) {
            int lane = Integer.numberOfTrailingZeros(started);
            end(planned[lane], block.pose, lane);
            if (plansFromPose(planned[lane])) {
                planned[lane] = null;
            } else if (RigDriver.isSteady(planned[lane])) {
                RigDriver.bypassGoals(planned[lane]);
                steady[lane] = planned[lane];
            }
        }
    }

    private @Nullable Component<?> begin(Component<?> component, LaneBlock block, int lane) {
        boolean solved;
        if (plansFromPose(component) || RigDriver.followsBones(component)) {
            Rig rig = block.actor(lane).rig();
            Pose shown = RigDriver.show(rig, block.pose.read(lane, tree.all, scratch));
            RigDriver.remember(component, scratch);
            solved = plan(component, lane, block.owed(lane));
            RigDriver.show(rig, shown);
            block.pose.write(lane, RigDriver.movedJoints(component), scratch);
        } else {
            if (RigDriver.blends(component)) {
                RigDriver.remember(component, block.pose.read(lane, RigDriver.movedJoints(component), scratch));
            }
            solved = plan(component, lane, block.owed(lane));
        }
        if (!solved) {
            RigDriver.end(component, scratch, false);
        }
        return solved ? component : null;
    }

    private void end(Component<?> component, LanePose pose, int lane) {
        if (RigDriver.blends(component)) {
            int[] moved = RigDriver.movedJoints(component);
            RigDriver.end(component, pose.read(lane, moved, scratch), true);
            pose.write(lane, moved, scratch);
        } else {
            RigDriver.end(component, scratch, true);
        }
    }

    private void runAlone(Component<?> component, LaneBlock block, int lane) {
        Rig rig = block.actor(lane).rig();
        Pose shown = RigDriver.show(rig, block.pose.read(lane, tree.all, scratch));
        RigDriver.remember(component, scratch);
        RigDriver.end(component, scratch, RigDriver.solve(component, scratch, block.owed(lane)));
        RigDriver.show(rig, shown);
        block.pose.write(lane, RigDriver.movedJoints(component), scratch);
    }
}
