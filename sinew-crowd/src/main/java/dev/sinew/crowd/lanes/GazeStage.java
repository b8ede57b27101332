package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.GazeKernel.DIRECTION;
import static dev.sinew.crowd.lanes.GazeKernel.FOUND;
import static dev.sinew.crowd.lanes.GazeKernel.GAZE;
import static dev.sinew.crowd.lanes.GazeKernel.GOAL;
import static dev.sinew.crowd.lanes.GazeKernel.LOOKS;
import static dev.sinew.crowd.lanes.GazeKernel.TURN;
import static dev.sinew.crowd.lanes.GazeKernel.TURNS;
import static dev.sinew.crowd.lanes.GazeKernel.USUAL;
import static dev.sinew.crowd.lanes.GazeKernel.WANTED;
import static dev.sinew.crowd.lanes.GazeKernel.WAY;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.LookAtSolver;
import dev.sinew.solver.SolverParts;
import dev.sinew.solver.internal.GazePlanner;
import dev.sinew.solver.internal.Planner;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Does the turns of a look-at in lanes. */
final class GazeStage extends Stage {
    /** The programs grow with the number of joints. */
    private static final int MOST_JOINTS = 8;

    /** What a block keeps of its look-ats. */
    private static final class Gazes extends Place {
        final GazePlanner.Memory[] steerings = new GazePlanner.Memory[Table.ROW];
        final float[] maxAngles = new float[Table.ROW], errors = new float[Table.ROW];

        Gazes() {
            super(1);
        }

        @Override
        protected void keepSettings(int lane) {
            GazePlanner planner = (GazePlanner) planners[lane];
            steerings[lane] = planner.steering();
            maxAngles[lane] = planner.maxAngle();
        }

        @Override
        protected void report(int lane) {
            ((GazePlanner) planners[lane]).measured(errors[lane]);
        }
    }

    private final Kinematics kinematics;

    /** This worker's own, which stands in for each character's. */
    private final LookAtSolver solver;

    private final GoalKernel goals;
    private final int[] joints;
    private final int[] above;
    private final int[] lineage;
    private final GazeKernel kernel;
    private final Table table;
    private final float[] sides = new float[Table.ROW];

    private final Vector3f direction = new Vector3f(), looks = new Vector3f();
    private final Quaternionf turn = new Quaternionf();
    private final Orientation gaze = new Orientation();

    GazeStage(Tools tools, LookAtSolver solver) {
        super(tools);
        this.solver = solver;
        kinematics = tools.kinematics();
        goals = tools.goals();
        joints = solver.joints();
        above = tree.lineage(tree.parents[joints[0]]);
        lineage = tree.lineage(joints[joints.length - 1]);
        kernel = new GazeKernel(solver);
        table = kernel.table;
    }

    static boolean suits(GazePlanner planner) {
        return planner.canPlan() && planner.solver().joints().length <= MOST_JOINTS;
    }

    @Override
    protected boolean accepts(Planner planner) {
        return planner instanceof GazePlanner own && own.canPlan() && SolverParts.alike(own.solver(), solver);
    }

    @Override
    protected void clearJobs() {
        table.clear(WANTED);
    }

    @Override
    protected Place newPlace() {
        return new Gazes();
    }

    @Override
    protected boolean plan(Place place, Pose pose, int lane, float dt) {
        boolean found = ((GazePlanner) place.planners[lane]).plan(pose, dt, direction);
        place.keepSettings(lane);
        table.set(WANTED, lane, found);
        table.set(GOAL, lane, direction);
        return found;
    }

    @Override
    protected int planHeld(Place place, LaneBlock block) {
        goals.resolve(place, 0, place.held, block, Skeleton.NONE);
        table.setFlags(WANTED, goals.finite);
        table.copy(GOAL, place.goals[0], GoalKernel.POSITION, 3);
        for (int lanes = goals.finite; lanes != 0; lanes &= lanes - 1) {
            ((Gazes) place).steerings[first(lanes)].frame(block.owed(first(lanes)), false);
        }
        return goals.finite;
    }

    @Override
    protected void solveLanes(Place place, LanePose pose) {
        Gazes gazes = (Gazes) place;
        kinematics.update(pose, above);
        kernel.show(pose, tree.parents[joints[0]]);
        kernel.look.run();
        if (joints.length > 1) {
            findTurns(gazes, false);
            kernel.turnParents.run();
        }
        findTurns(gazes, true);
        kernel.turnBone.run();
        pose.changed(joints[0]);
        singles.changed(joints, planned);
        for (int lanes = planned; lanes != 0; lanes &= lanes - 1) {
            int lane = first(lanes);
            if (!table.flag(USUAL, lane)) {
                solver.maxAngle(gazes.maxAngles[lane])
                        .apply(
                                pose.read(lane, lineage, scratch),
                                table.get(GOAL, lane, direction),
                                gazes.steerings[lane]);
                pose.write(lane, joints, scratch);
            }
        }
    }

    private void findTurns(Gazes gazes, boolean forBone) {
        for (int lane = 0; lane < Table.ROW; lane++) {
            table.set(TURNS, lane, table.flag(USUAL, lane) && steer(gazes, lane, forBone));
        }
        (forBone ? kernel.findTurn : kernel.findShare).run();
        for (int lane = 0; lane < Table.ROW; lane++) {
            if (!table.flag(FOUND, lane) && table.flag(TURNS, lane)) {
                gaze.set(table.get(GAZE, lane, turn), false);
                gaze.turnToOuter(SolverParts.turnTo(solver, table.get(DIRECTION, lane, direction), turn), turn);
                table.set(TURN, lane, forBone ? turn : Rotations.scale(turn, 1f / joints.length, turn));
            }
        }
    }

    private boolean steer(Gazes gazes, int lane, boolean forBone) {
        solver.maxAngle(gazes.maxAngles[lane]);
        table.get(DIRECTION, lane, direction);
        if (!forBone || joints.length == 1) {
            sides[lane] = SolverParts.side(solver, direction, gazes.steerings[lane]);
        }
        boolean turns = SolverParts.steer(solver, direction, sides[lane], gazes.steerings[lane], forBone);
        table.set(DIRECTION, lane, direction);
        return turns;
    }

    @Override
    protected void measureLanes(Place place, LanePose pose) {
        kernel.measure.run();
        for (int lanes = planned; lanes != 0; lanes &= lanes - 1) {
            int lane = first(lanes);
            ((Gazes) place).errors[lane] =
                    Vectors.angle(table.get(LOOKS, lane, looks), table.get(WAY, lane, direction));
        }
    }
}
