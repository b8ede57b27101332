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

    /** What a block keeps for this stage. The other methods are given one that it made. */
    protected Place newPlace() {
        return new Place(0);
    }

    /** Has the lane's planner set its jobs, and returns what its solve would. */
    protected boolean plan(Place place, Pose pose, int lane, float dt) {
        return false;
    }

    /** Sets the jobs of the lanes that are held, and returns those lanes, but for any whose component has to see to it. */
    protected int planHeld(Place place, LaneBlock block) {
        return 0;
    }

    /** Hears that a component has been solved on the single path, with this result. */
    protected void ranAlone(Place place, Component<?> component, Pose pose, int lane) {}

    /** Does the jobs of the lanes that are {@link #planned}. */
    protected void solveLanes(Place place, LanePose pose) {}

    /** Keeps the errors of the lanes that are {@link #planned} in the place, from the finished matrices. */
    protected void measureLanes(Place place, LanePose pose) {}

    /** {@code components} holds each lane's run order. */
    final void run(LaneBlock block, LanePose pose, Component<?>[][] components, int number) {
        Place place = block.place(number, this);
        clearJobs();
        int held = place.held == 0 ? 0 : planHeld(place, block);
        int started = 0, alone = 0;
        for (int lanes = block.lanes() & ~held; lanes != 0; lanes &= lanes - 1) {
            int lane = first(lanes);
            if (number >= components[lane].length || !RigDriver.start(components[lane][number], block.owed(lane))) {
                continue;
            }
            Component<?> component = components[lane][number];
            Planner planner = RigDriver.planner(component);
            if (planner != null && accepts(planner)) {
                // Storing a reference costs a write barrier.
                if (place.planners[lane] != planner) {
                    place.planners[lane] = planner;
                }
                started |= begin(component, place, block, pose, lane) ? 1 << lane : 0;
            } else {
                Pose solved = runAlone(component, block, pose, lane);
                ranAlone(place, component, solved, lane);
                alone |= 1 << lane;
            }
        }
        planned = held | started;
        if (planned != 0) {
            solveLanes(place, pose);
        }
        for (; started != 0; started &= started - 1) {
            int lane = first(started);
            Component<?> component = components[lane][number];
            end(component, pose, lane);
            alone |= place.planners[lane].plansFromPose() ? 1 << lane : 0;
            if (RigDriver.isSteady(component) && !needsPose(component, place.planners[lane])) {
                place.hold(lane, component);
            }
        }
        planned &= ~alone;
        place.unmeasured = alone;
    }

    /** Measures what {@link #run} solved in lanes. A component that is held fetches its result when it is asked. */
    void measure(Place place, LanePose pose) {
        if (planned != 0) {
            measureLanes(place, pose);
        }
        for (int lanes = planned & ~place.held; lanes != 0; lanes &= lanes - 1) {
            place.report(first(lanes));
        }
    }

    static int first(int lanes) {
        return Integer.numberOfTrailingZeros(lanes);
    }

    private static boolean needsPose(Component<?> component, Planner planner) {
        return planner.plansFromPose() || RigDriver.followsBones(component);
    }

    private boolean begin(Component<?> component, Place place, LaneBlock block, LanePose lanes, int lane) {
        boolean solved;
        if (needsPose(component, place.planners[lane])) {
            Rig rig = block.rig(lane);
            Pose pose = singles.of(lanes, lane), shown = RigDriver.show(rig, pose);
            try {
                RigDriver.remember(component, pose);
                solved = plan(place, pose, lane, block.owed(lane));
            } finally {
                RigDriver.show(rig, shown);
            }
            lanes.write(lane, RigDriver.movedJoints(component), pose);
        } else {
            if (RigDriver.blends(component)) {
                RigDriver.remember(component, lanes.read(lane, RigDriver.movedJoints(component), scratch));
            }
            solved = plan(place, scratch, lane, block.owed(lane));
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

    private Pose runAlone(Component<?> component, LaneBlock block, LanePose lanes, int lane) {
        Rig rig = block.rig(lane);
        Pose pose = singles.of(lanes, lane), shown = RigDriver.show(rig, pose);
        try {
            RigDriver.remember(component, pose);
            RigDriver.end(component, pose, RigDriver.solve(component, pose, block.owed(lane)));
        } finally {
            RigDriver.show(rig, shown);
        }
        lanes.write(lane, RigDriver.movedJoints(component), pose);
        return pose;
    }
}
