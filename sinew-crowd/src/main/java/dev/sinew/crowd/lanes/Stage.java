package dev.sinew.crowd.lanes;

import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDriver;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.internal.Planner;

/**
 * Runs the component at one place in the run order, for every character of a block. This class does so on the single
 * path; a subclass takes on the components that plan jobs for its lanes. A set of lanes is an int, with a bit for each.
 */
class Stage {
    protected final Tree tree;
    protected final Pose scratch;
    protected final SinglePoses singles;
    /** The lanes that have jobs; after {@link #run}, those of them that this stage measures. */
    protected int planned;
    /** The planners of those lanes. */
    protected Planner[] planners = {};

    Stage(Tools tools) {
        tree = tools.tree();
        scratch = tools.scratch();
        singles = tools.singles();
    }

    /** Whether the planner's work can be done in this stage's lanes in this frame. */
    protected boolean accepts(Planner planner) {
        return false;
    }

    protected void clearJobs() {}

    protected boolean plan(Planner planner, Pose pose, int lane, float dt) {
        return false;
    }

    /** Does the jobs of the lanes that are {@link #planned}. */
    protected void solveLanes(LanePose pose) {}

    /** Reports the errors of the lanes that are {@link #planned}, from the finished matrices. */
    protected void measureLanes(LanePose pose) {}

    /** {@code components} holds each lane's run order. */
    @SuppressWarnings("NullAway") // Arrays of components hold null for none.
    final void run(LaneBlock block, Component<?>[][] components, int place) {
        LaneBlock.Place known = block.place(place);
        planners = known.planners;
        clearJobs();

        int again = 0, started = 0, alone = 0;
        for (int lane = 0; lane < block.count(); lane++) {
            Component<?> component = place < components[lane].length ? components[lane][place] : null;
            if (component != null && component == known.steady[lane] && RigDriver.isSteady(component)) {
                RigDriver.start(component, block.owed(lane));
                if (plan(planners[lane], scratch, lane, block.owed(lane))) {
                    again |= 1 << lane;
                } else {
                    RigDriver.end(component, scratch, false);
                }
                continue;
            }
            known.steady[lane] = null;
            if (component == null || !RigDriver.start(component, block.owed(lane))) {
                continue;
            }
            planners[lane] = RigDriver.planner(component);
            if (planners[lane] != null && accepts(planners[lane])) {
                started |= begin(component, block, lane) ? 1 << lane : 0;
            } else {
                runAlone(component, block, lane);
                alone |= 1 << lane;
            }
        }
        planned = again | started;
        if (planned != 0) {
            solveLanes(block.pose);
        }
        for (; started != 0; started &= started - 1) {
            int lane = first(started);
            Component<?> component = components[lane][place];
            end(component, block.pose, lane);
            alone |= planners[lane].plansFromPose() ? 1 << lane : 0;
            known.steady[lane] = needsPose(component, lane) ? null : component;
        }
        planned &= ~alone;
        known.unmeasured = alone;
    }

    static int first(int lanes) {
        return Integer.numberOfTrailingZeros(lanes);
    }

    private boolean needsPose(Component<?> component, int lane) {
        return planners[lane].plansFromPose() || RigDriver.followsBones(component);
    }

    private boolean begin(Component<?> component, LaneBlock block, int lane) {
        boolean solved;
        if (needsPose(component, lane)) {
            Rig rig = block.actor(lane).rig();
            Pose pose = singles.of(block.pose, lane), shown = RigDriver.show(rig, pose);
            try {
                RigDriver.remember(component, pose);
                solved = plan(planners[lane], pose, lane, block.owed(lane));
            } finally {
                RigDriver.show(rig, shown);
            }
            block.pose.write(lane, RigDriver.movedJoints(component), pose);
        } else {
            if (RigDriver.blends(component)) {
                RigDriver.remember(component, block.pose.read(lane, RigDriver.movedJoints(component), scratch));
            }
            solved = plan(planners[lane], scratch, lane, block.owed(lane));
        }
        if (!solved) {
            RigDriver.end(component, scratch, false);
        }
        return solved;
    }

    private void end(Component<?> component, LanePose pose, int lane) {
        if (RigDriver.blends(component)) {
            int[] moved = RigDriver.movedJoints(component);
            RigDriver.end(component, pose.read(lane, moved, scratch), true);
            pose.write(lane, moved, scratch);
            singles.changed(moved, 1 << lane);
        } else {
            RigDriver.end(component, scratch, true);
        }
    }

    private void runAlone(Component<?> component, LaneBlock block, int lane) {
        Rig rig = block.actor(lane).rig();
        Pose pose = singles.of(block.pose, lane), shown = RigDriver.show(rig, pose);
        try {
            RigDriver.remember(component, pose);
            RigDriver.end(component, pose, RigDriver.solve(component, pose, block.owed(lane)));
        } finally {
            RigDriver.show(rig, shown);
        }
        block.pose.write(lane, RigDriver.movedJoints(component), pose);
    }
}
