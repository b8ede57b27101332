package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Table.ROW;

import dev.sinew.crowd.simd.Program;
import dev.sinew.crowd.simd.Quat;
import dev.sinew.crowd.simd.Rows;
import dev.sinew.crowd.simd.Value;
import dev.sinew.crowd.simd.Window;
import dev.sinew.skeleton.Pose;

/** {@link Pose#setModelRotation} in lanes, for a tip that is wholly turned and has no negative scale above it. */
final class TipKernel {
    private final Window joint = new Window(), jobs = new Window();
    /** The product of the rotations so far. */
    private final Table above = new Table(4);

    private final Program start = new Program(ROW, p -> stateAncestor(p, true));
    private final Program append = new Program(ROW, p -> stateAncestor(p, false));
    private final Program finish = new Program(ROW, this::stateTip);

    /** Turns the last joint of a lineage, which is not the root. Sets the row DONE. */
    void turn(LanePose pose, int[] lineage, Table table) {
        jobs.moveTo(table.window.array, 0);
        for (int i = 0; i < lineage.length; i++) {
            pose.showLocals(lineage[i], joint);
            (i == 0 ? start : i < lineage.length - 1 ? append : finish).run();
        }
        pose.changed(lineage[lineage.length - 1]);
    }

    private void stateAncestor(Program p, boolean first) {
        Rows local = p.rows(joint), job = p.rows(jobs), product = p.rows(above.window);
        Value usual = first
                ? p.constant(1).andLess(Math.nextDown(1f), job.value(LimbJobs.TURN_WEIGHT))
                : job.value(LimbJobs.DONE);
        job.store(LimbJobs.DONE, usual.andPositive(local.vector(Pose.SCALE)));
        Quat own = local.rotation(Pose.ROTATION);
        product.store(0, first ? own : product.rotation(0).mul(own));
    }

    private void stateTip(Program p) {
        Rows local = p.rows(joint), job = p.rows(jobs);
        Quat turned = p.rows(above.window)
                .rotation(0)
                .conjugate()
                .mul(job.rotation(LimbJobs.ROTATION))
                .normalize();
        Value done =
                job.value(LimbJobs.DONE).andPositive(local.vector(Pose.SCALE)).andLess(turned.w(), 2);
        job.store(LimbJobs.DONE, done);
        local.store(Pose.ROTATION, turned.where(done, local.rotation(Pose.ROTATION)));
    }
}
