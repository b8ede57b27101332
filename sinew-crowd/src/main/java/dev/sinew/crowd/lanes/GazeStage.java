package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Rows.ROW;

import dev.sinew.crowd.block.Block;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Component;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.GazeJob;
import dev.sinew.solver.LookAtSolver;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Does the gaze jobs of a look-at in lanes. */
final class GazeStage extends Stage {
    private final LookAtSolver template;
    private final int[] joints;
    private final int[] above;
    private final int[] lineage;
    private final GazeKernel kernel;
    private final GazeJob[] jobs = new GazeJob[Block.SIZE];

    private final Vector3f direction = new Vector3f(), forward = new Vector3f();
    private final Quaternionf gaze = new Quaternionf(), turn = new Quaternionf();

    GazeStage(LanePose.Tree tree, Pose scratch, LookAtSolver template) {
        super(tree, scratch);
        this.template = template;
        joints = template.joints();
        above = tree.lineage(tree.parents[joints[0]]);
        lineage = tree.lineage(joints[joints.length - 1]);
        kernel = new GazeKernel(joints.length, GazeJob.gazeInBone(template));
        Arrays.setAll(jobs, lane -> new GazeJob());
    }

    @Override
    protected boolean accepts(Component<?> component) {
        LookAtSolver solver = component instanceof GazeJob.Planner planner ? planner.plannedSolver() : null;
        return solver != null && GazeJob.alike(solver, template);
    }

    @Override
    protected boolean plansFromPose(Component<?> component) {
        return ((GazeJob.Planner) component).plansFromPose();
    }

    @Override
    protected boolean plan(Component<?> component, int lane, float dt) {
        return ((GazeJob.Planner) component).plan(scratch, dt, jobs[lane]);
    }

    @Override
    protected boolean planAgain(Component<?> component, int lane, float dt) {
        return ((GazeJob.Planner) component).planAgain(dt, jobs[lane]);
    }

    @Override
    protected void solveLanes(LanePose pose, int count) {
        Registers r = kernel.registers;
        look(pose, count);
        r.fill(kernel.parentsTurn, 0);
        for (int lane = 0; lane < count; lane++) {
            if (r.flag(kernel.usual, lane)) {
                r.get(kernel.before.direction(), lane, direction);
                r.set(
                        kernel.parentsTurn,
                        lane,
                        jobs[lane].turnOfParents(r.get(kernel.gaze, lane, gaze), direction, turn));
                r.set(kernel.share, lane, turn);
            }
        }
        kernel.turnParents.run();
        for (int lane = 0; lane < count; lane++) {
            if (r.flag(kernel.usual, lane)) {
                r.get(kernel.after.direction(), lane, direction);
                r.set(
                        kernel.boneTurns,
                        lane,
                        jobs[lane].turnOfBone(r.flag(kernel.after.seen(), lane) ? direction : direction.zero(), turn));
                r.set(kernel.turn, lane, turn);
            }
        }
        kernel.turnBone.run();
        for (int i = 0; i < joints.length; i++) {
            pose.setRotation(
                    joints[i], r, kernel.rotations[i], i < joints.length - 1 ? kernel.parentsTurn : kernel.boneChanges);
        }
        for (int lane = 0; lane < count; lane++) {
            if (planned[lane] != null && !r.flag(kernel.usual, lane)) {
                jobs[lane].apply(pose.read(lane, lineage, scratch));
                pose.write(lane, joints, scratch);
            }
        }
    }

    private void look(LanePose pose, int count) {
        Registers r = kernel.registers;
        r.fill(kernel.wanted, 0);
        for (int lane = 0; lane < count; lane++) {
            if (planned[lane] != null) {
                r.set(kernel.wanted, lane, true);
                r.set(kernel.goal, lane, jobs[lane].goal());
            }
        }
        pose.copyMatrix(above, r, kernel.parent);
        for (int i = 0; i < joints.length; i++) {
            pose.copyLocals(joints[i], 0, Pose.STRIDE, r, kernel.locals + i * Pose.STRIDE * ROW);
        }
        kernel.look.run();
    }

    @Override
    protected void measureLanes(LanePose pose, int count) {
        int bone = joints[joints.length - 1];
        Vector3fc own = GazeJob.forward(template);
        float[] m = pose.matrices;
        for (int lane = 0; lane < count; lane++) {
            if (planned[lane] != null) {
                int x = LanePose.matrixRow(bone) + lane, y = x + ROW, z = y + ROW;
                forward.set(
                        own.dot(m[x], m[x + 3 * ROW], m[x + 6 * ROW]),
                        own.dot(m[y], m[y + 3 * ROW], m[y + 6 * ROW]),
                        own.dot(m[z], m[z + 3 * ROW], m[z + 6 * ROW]));
                jobs[lane].goal().sub(LimbStage.position(pose, bone, lane, direction), direction);
                ((GazeJob.Planner) planned[lane]).measured(Vectors.angle(forward, direction));
            }
        }
    }
}
