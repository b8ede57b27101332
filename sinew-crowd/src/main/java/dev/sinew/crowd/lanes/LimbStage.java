package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Rows.ROW;

import dev.sinew.crowd.block.Block;
import dev.sinew.rig.Component;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.LimbJob;
import dev.sinew.solver.TwoBoneSolver;
import java.util.Arrays;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Does the limb jobs of a limb or a foot placement in lanes. */
final class LimbStage extends Stage {
    /** One limb of the crowd's definition. */
    private static final class Limb {
        final TwoBoneSolver solver;
        final int[] aboveUpper, toTip, bending, tip;
        final TipKernel turn;

        Limb(LanePose.Tree tree, TwoBoneSolver solver) {
            this.solver = solver;
            aboveUpper = tree.lineage(tree.parents[solver.upper()]);
            toTip = tree.lineage(solver.tip());
            bending = new int[] {solver.upper(), solver.middle()};
            tip = new int[] {solver.tip()};
            turn = new TipKernel(toTip);
        }
    }

    private final Limb[] limbs;
    private final LimbKernel kernel;
    /** By lane, then by limb. */
    private final LimbJob[][] jobs;

    private final Vector3f upper = new Vector3f(), middle = new Vector3f(), tip = new Vector3f();

    LimbStage(LanePose.Tree tree, Pose scratch, LimbJob.Planner template, LimbKernel kernel) {
        super(tree, scratch);
        this.kernel = kernel;
        limbs = new Limb[template.plannedLimbs()];
        Arrays.setAll(limbs, i -> new Limb(tree, template.plannedSolver(i)));
        jobs = new LimbJob[Block.SIZE][limbs.length];
        for (LimbJob[] ofLane : jobs) {
            Arrays.setAll(ofLane, i -> new LimbJob());
        }
    }

    @Override
    protected boolean accepts(Component<?> component) {
        if (!(component instanceof LimbJob.Planner planner) || planner.plannedLimbs() != limbs.length) {
            return false;
        }
        for (int i = 0; i < limbs.length; i++) {
            if (!LimbJob.alike(planner.plannedSolver(i), limbs[i].solver)) {
                return false;
            }
        }
        return true;
    }

    @Override
    protected boolean plansFromPose(Component<?> component) {
        return ((LimbJob.Planner) component).plansFromPose();
    }

    @Override
    protected boolean plan(Component<?> component, int lane, float dt) {
        return ((LimbJob.Planner) component).plan(scratch, dt, jobs[lane]);
    }

    @Override
    protected boolean planAgain(Component<?> component, int lane, float dt) {
        return ((LimbJob.Planner) component).planAgain(jobs[lane]);
    }

    @Override
    protected void solveLanes(LanePose pose, int count) {
        for (int i = 0; i < limbs.length; i++) {
            if (bend(pose, count, i)) {
                turnTips(pose, count, i);
            }
        }
    }

    /** Returns whether any of the jobs turns the tip too. */
    private boolean bend(LanePose pose, int count, int i) {
        Limb limb = limbs[i];
        Registers r = kernel.registers;
        boolean anyPole = false, anyTurn = false;
        r.fill(kernel.wanted, 0);
        for (int lane = 0; lane < count; lane++) {
            if (planned[lane] != null) {
                anyPole |= enter(jobs[lane][i], lane);
                anyTurn |= jobs[lane][i].rotationWeight() > 0;
            }
        }
        r.fill(kernel.naturalHinge, LimbJob.naturalHinge(limb.solver));
        r.fill(kernel.clearCosine, LimbJob.clearBendCosine(limb.solver));
        pose.copyMatrix(limb.aboveUpper, r, kernel.parent);
        pose.copyLocals(limb.solver.upper(), 0, Pose.STRIDE, r, kernel.upper);
        pose.copyLocals(limb.solver.middle(), 0, Pose.STRIDE, r, kernel.middle);
        pose.copyLocals(limb.solver.tip(), Pose.TRANSLATION, 3, r, kernel.tip.x());
        kernel.common.run();
        LimbKernel.Result result = anyPole ? kernel.withPoles : kernel.withoutPoles;
        result.program().run();
        pose.setRotation(limb.solver.upper(), r, result.upper(), result.done());
        pose.setRotation(limb.solver.middle(), r, kernel.middleRotation, result.done());
        for (int lane = 0; lane < count; lane++) {
            if (r.flag(result.done(), lane)) {
                jobs[lane][i].bent(r.values[kernel.reach + lane]);
            } else if (r.flag(kernel.wanted, lane)) {
                jobs[lane][i].bend(pose.read(lane, limb.toTip, scratch));
                pose.write(lane, limb.bending, scratch);
            }
        }
        return anyTurn;
    }

    /** Puts a job in its lane, and returns whether it has a pole. */
    private boolean enter(LimbJob job, int lane) {
        Registers r = kernel.registers;
        Vector3fc goal = job.goal(), pole = job.pole();
        if (goal == null) {
            return false;
        }
        r.set(kernel.wanted, lane, true);
        r.set(kernel.goal, lane, goal);
        r.values[kernel.softFrom + lane] = job.softness() > 0 ? 1 - job.softness() : Float.POSITIVE_INFINITY;
        r.set(kernel.hasPole, lane, pole != null);
        if (pole != null) {
            r.set(kernel.pole, lane, pole);
        }
        return pole != null;
    }

    private void turnTips(LanePose pose, int count, int i) {
        Limb limb = limbs[i];
        Registers r = limb.turn.registers;
        r.fill(limb.turn.wanted, 0);
        for (int lane = 0; lane < count; lane++) {
            if (planned[lane] != null && jobs[lane][i].rotationWeight() == 1) {
                r.set(limb.turn.wanted, lane, true);
                r.set(limb.turn.goal, lane, jobs[lane][i].rotation());
            }
        }
        limb.turn.run(pose);
        for (int lane = 0; lane < count; lane++) {
            if (planned[lane] != null && jobs[lane][i].rotationWeight() > 0 && !r.flag(limb.turn.done, lane)) {
                jobs[lane][i].turn(pose.read(lane, limb.toTip, scratch));
                pose.write(lane, limb.tip, scratch);
            }
        }
    }

    @Override
    protected void measureLanes(LanePose pose, int count) {
        TwoBoneSolver solver = limbs[0].solver;
        for (int lane = 0; lane < count; lane++) {
            Vector3fc goal = jobs[lane][0].goal();
            if (planned[lane] != null && goal != null) {
                position(pose, solver.middle(), lane, middle);
                float length = middle.distance(position(pose, solver.upper(), lane, upper))
                        + middle.distance(position(pose, solver.tip(), lane, tip));
                ((LimbJob.Planner) planned[lane]).measured(tip.distance(goal), length);
            }
        }
    }

    static Vector3f position(LanePose pose, int joint, int lane, Vector3f dest) {
        int at = LanePose.matrixRow(joint) + 9 * ROW + lane;
        return dest.set(pose.matrices[at], pose.matrices[at + ROW], pose.matrices[at + 2 * ROW]);
    }
}
