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

    private final Kinematics kinematics;
    private final LookAtSolver template;
    private final int[] joints;
    private final int[] above;
    private final int[] lineage;
    private final GazeKernel kernel;
    private final Table table;
    private final float[] sides = new float[Table.ROW];

    private final Vector3f direction = new Vector3f(), looks = new Vector3f();
    private final Quaternionf turn = new Quaternionf();
    private final Orientation gaze = new Orientation();

    GazeStage(Tools tools, LookAtSolver template) {
        super(tools);
        this.template = template;
        kinematics = tools.kinematics();
        joints = template.joints();
        above = tree.lineage(tree.parents[joints[0]]);
        lineage = tree.lineage(joints[joints.length - 1]);
        kernel = new GazeKernel(template);
        table = kernel.table;
    }

    static boolean suits(GazePlanner planner) {
        return planner.canPlan() && planner.solver().joints().length <= MOST_JOINTS;
    }

    @Override
    protected boolean accepts(Planner planner) {
        return planner instanceof GazePlanner own && own.canPlan() && SolverParts.alike(own.solver(), template);
    }

    @Override
    protected void clearJobs() {
        table.clear(WANTED);
    }

    @Override
    protected boolean plan(Planner planner, Pose pose, int lane, float dt) {
        boolean found = ((GazePlanner) planner).plan(pose, dt, direction);
        table.set(WANTED, lane, found);
        table.set(GOAL, lane, direction);
        return found;
    }

    @Override
    protected void solveLanes(LanePose pose) {
        kinematics.update(pose, above);
        kernel.show(pose, tree.parents[joints[0]]);
        kernel.look.run();
        if (joints.length > 1) {
            findTurns(false);
            kernel.turnParents.run();
        }
        findTurns(true);
        kernel.turnBone.run();
        pose.changed(joints[0]);
        singles.changed(joints, planned);
        for (int lanes = planned; lanes != 0; lanes &= lanes - 1) {
            int lane = first(lanes);
            if (!table.flag(USUAL, lane)) {
                GazePlanner own = (GazePlanner) planners[lane];
                own.solver().apply(pose.read(lane, lineage, scratch), table.get(GOAL, lane, direction), own.steering());
                pose.write(lane, joints, scratch);
            }
        }
    }

    private void findTurns(boolean forBone) {
        for (int lane = 0; lane < Table.ROW; lane++) {
            table.set(TURNS, lane, table.flag(USUAL, lane) && steer(lane, forBone));
        }
        (forBone ? kernel.findTurn : kernel.findShare).run();
        for (int lane = 0; lane < Table.ROW; lane++) {
            if (!table.flag(FOUND, lane) && table.flag(TURNS, lane)) {
                gaze.set(table.get(GAZE, lane, turn), false);
                gaze.turnToOuter(SolverParts.turnTo(template, table.get(DIRECTION, lane, direction), turn), turn);
                table.set(TURN, lane, forBone ? turn : Rotations.scale(turn, 1f / joints.length, turn));
            }
        }
    }

    private boolean steer(int lane, boolean forBone) {
        GazePlanner own = (GazePlanner) planners[lane];
        table.get(DIRECTION, lane, direction);
        if (!forBone || joints.length == 1) {
            sides[lane] = SolverParts.side(own.solver(), direction, own.steering());
        }
        boolean turns = SolverParts.steer(own.solver(), direction, sides[lane], own.steering(), forBone);
        table.set(DIRECTION, lane, direction);
        return turns;
    }

    @Override
    protected void measureLanes(LanePose pose) {
        kernel.measure.run();
        for (int lanes = planned; lanes != 0; lanes &= lanes - 1) {
            int lane = first(lanes);
            ((GazePlanner) planners[lane])
                    .measured(Vectors.angle(table.get(LOOKS, lane, looks), table.get(WAY, lane, direction)));
        }
    }
}
