package dev.sinew.crowd.lanes;

import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.SolverParts;
import dev.sinew.solver.TwoBoneSolver;
import dev.sinew.solver.internal.LimbPlanner;
import dev.sinew.solver.internal.Planner;
import dev.sinew.solver.internal.ReachPlanner;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;

/** Does the limb jobs of a limb or a foot placement in lanes. */
final class LimbStage extends Stage {
    /** One limb of the crowd's definition. */
    private static final class Limb {
        final TwoBoneSolver solver;
        final int[] aboveUpper, toTip, bending, tip;

        Limb(Tree tree, TwoBoneSolver solver) {
            this.solver = solver;
            aboveUpper = tree.lineage(tree.parents[solver.upper()]);
            toTip = tree.lineage(solver.tip());
            bending = new int[] {solver.upper(), solver.middle()};
            tip = new int[] {solver.tip()};
        }
    }

    /** What a block keeps of the limbs that follow targets. */
    private static final class Reaches extends Place {
        static final int TARGET = 0, POLE = 1;

        // The rows of the table, in the order that jobs have them.
        static final int SOFT_FROM = 0, SOFTNESS = 1, TURN_WEIGHT = 2, REACH = 3, ERROR = 4, LENGTH = 5;

        final Table table = new Table(LENGTH + 1);
        final Quaternionfc[] offsets = new Quaternionfc[Table.ROW];

        Reaches() {
            super(2);
        }

        @Override
        protected void keepSettings(int lane) {
            ReachPlanner planner = (ReachPlanner) planners[lane];
            table.set(SOFT_FROM, lane, LimbJobs.softFrom(planner.softness()));
            table.set(SOFTNESS, lane, planner.softness());
            table.set(TURN_WEIGHT, lane, planner.turnWeight());
            offsets[lane] = planner.tipOffset();
        }

        @Override
        protected void report(int lane) {
            ((ReachPlanner) planners[lane])
                    .measured(table.get(ERROR, lane), table.get(LENGTH, lane), table.get(REACH, lane));
        }
    }

    private final Tools tools;
    private final Limb[] limbs;
    private final LimbJobs jobs;

    private final Vector3f goal = new Vector3f(), pole = new Vector3f();
    private final Quaternionf animated = new Quaternionf(), turned = new Quaternionf();

    LimbStage(Tools tools, LimbPlanner template) {
        super(tools);
        this.tools = tools;
        limbs = new Limb[template.limbs()];
        Arrays.setAll(limbs, i -> new Limb(tree, template.solver(i)));
        jobs = new LimbJobs(limbs.length);
    }

    @Override
    protected boolean accepts(Planner planner) {
        if (!(planner instanceof LimbPlanner own) || own.limbs() != limbs.length) {
            return false;
        }
        for (int i = 0; i < limbs.length; i++) {
            if (!SolverParts.alike(own.solver(i), limbs[i].solver)) {
                return false;
            }
        }
        return true;
    }

    @Override
    protected void clearJobs() {
        jobs.clear();
    }

    @Override
    protected Place newPlace() {
        return new Reaches();
    }

    @Override
    protected boolean plan(Place place, Pose pose, int lane, float dt) {
        jobs.lane = lane;
        return ((LimbPlanner) place.planners[lane]).plan(pose, dt, jobs);
    }

    @Override
    protected int planHeld(Place place, LaneBlock block) {
        Reaches kept = (Reaches) place;
        GoalKernel kernel = tools.goals();
        kernel.resolve(kept, Reaches.TARGET, kept.held, block, limbs[0].tip[0]);
        int solved = kernel.finite;
        int withPoles = kernel.resolve(kept, Reaches.POLE, solved, block, Skeleton.NONE);
        solved &= ~withPoles | kernel.finite;
        Table table = jobs.tables[0], goals = kept.goals[Reaches.TARGET];
        table.setFlags(LimbJobs.BENDS, solved);
        table.copy(LimbJobs.GOAL, goals, GoalKernel.POSITION, 3);
        table.copy(LimbJobs.SOFT_FROM, kept.table, Reaches.SOFT_FROM, 2);
        if (withPoles != 0) {
            table.setFlags(LimbJobs.HAS_POLE, withPoles);
            table.copy(LimbJobs.POLE, kept.goals[Reaches.POLE], GoalKernel.POSITION, 3);
            jobs.anyPole = true;
        }
        for (int lanes = solved; lanes != 0; lanes &= lanes - 1) {
            int lane = first(lanes);
            float given = kept.table.get(Reaches.TURN_WEIGHT, lane);
            float weight = Float.isNaN(given) ? goals.get(GoalKernel.SHARE, lane) : given;
            if (weight > 0) {
                jobs.lane = lane;
                jobs.turnTip(0, goals.get(GoalKernel.ROTATION, lane, turned).mul(kept.offsets[lane]), weight);
            }
        }
        return solved;
    }

    @Override
    protected void solveLanes(Place place, LanePose pose) {
        for (int i = 0; i < limbs.length; i++) {
            bend(pose, i);
            singles.changed(limbs[i].bending, planned);
            if (jobs.anyTurn) {
                singles.changed(limbs[i].tip, planned);
                turnTips(pose, limbs[i], jobs.tables[i]);
            }
        }
    }

    private void bend(LanePose pose, int i) {
        Limb limb = limbs[i];
        Table table = jobs.tables[i];
        tools.kinematics().update(pose, limb.aboveUpper);
        tools.limbs().bend(pose, tree.parents[limb.solver.upper()], limb.solver, table, jobs.anyPole);
        for (int lane = 0; lane < Table.ROW; lane++) {
            if (!table.flag(LimbJobs.DONE, lane) && table.flag(LimbJobs.BENDS, lane)) {
                TwoBoneSolver own = limb.solver.softness(table.get(LimbJobs.SOFTNESS, lane));
                own.apply(
                        pose.read(lane, limb.toTip, scratch),
                        table.get(LimbJobs.GOAL, lane, goal),
                        table.flag(LimbJobs.HAS_POLE, lane) ? table.get(LimbJobs.POLE, lane, pole) : null);
                table.set(LimbJobs.REACH, lane, own.reach());
                pose.write(lane, limb.bending, scratch);
            }
        }
    }

    private void turnTips(LanePose pose, Limb limb, Table table) {
        tools.tips().turn(pose, limb.toTip, table);
        int tip = limb.solver.tip();
        for (int lane = 0; lane < Table.ROW; lane++) {
            float weight = table.get(LimbJobs.TURN_WEIGHT, lane);
            if (weight > 0 && !table.flag(LimbJobs.DONE, lane)) {
                Pose own = pose.read(lane, limb.toTip, scratch);
                own.rotation(tip, animated);
                own.setModelRotation(tip, table.get(LimbJobs.ROTATION, lane, turned));
                if (weight < 1) {
                    own.setRotation(tip, Rotations.slerp(animated, own.rotation(tip, turned), weight, turned));
                }
                pose.write(lane, limb.tip, own);
            }
        }
    }

    @Override
    protected void measureLanes(Place place, LanePose pose) {
        Table table = jobs.tables[0], kept = ((Reaches) place).table;
        tools.limbs().measure(pose, limbs[0].solver, table);
        kept.copy(Reaches.REACH, table, LimbJobs.REACH, 3);
    }
}
