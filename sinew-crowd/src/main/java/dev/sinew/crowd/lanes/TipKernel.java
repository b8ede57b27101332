package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Rows.ROW;

import dev.sinew.crowd.lanes.Rows.Quat;
import dev.sinew.crowd.lanes.Rows.Vec;
import dev.sinew.skeleton.Pose;

/** {@link Pose#setModelRotation} in lanes, for one joint with no negative scale above it. */
final class TipKernel {
    /** The rotation and the scale. */
    private static final int ROWS = Pose.STRIDE - Pose.ROTATION;

    final Registers registers = new Registers();
    final Quat goal = registers.rotation();
    final int wanted = registers.temporary(1);
    final int done;

    private final int[] lineage;
    private final int locals;
    private final Program program = new Program(registers);
    private final Quat result;

    /** {@code lineage} runs from the root to the joint, which is not the root. */
    TipKernel(int[] lineage) {
        this.lineage = lineage;
        locals = registers.temporary(ROWS * lineage.length);
        Quat above = Quat.at(locals);
        int usual = wanted;
        for (int i = 0; i < lineage.length; i++) {
            usual = program.andPositive(usual, Vec.at(locals + (i * ROWS + 4) * ROW));
            above = i > 0 && i < lineage.length - 1 ? program.mul(above, Quat.at(locals + i * ROWS * ROW)) : above;
        }
        result = program.normalize(program.mul(program.conjugate(above), goal));
        done = program.andLess(usual, result.w(), program.constant(2));
    }

    void run(LanePose pose) {
        for (int i = 0; i < lineage.length; i++) {
            pose.copyLocals(lineage[i], Pose.ROTATION, ROWS, registers, locals + i * ROWS * ROW);
        }
        program.run();
        pose.setRotation(lineage[lineage.length - 1], registers, result, done);
    }
}
