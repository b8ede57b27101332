package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Table.ROW;

import dev.sinew.crowd.simd.Program;
import dev.sinew.crowd.simd.Quat;
import dev.sinew.crowd.simd.Rows;
import dev.sinew.crowd.simd.Value;
import dev.sinew.crowd.simd.Window;
import dev.sinew.rig.Component;
import dev.sinew.rig.RigDriver;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.internal.StillPlanner;
import java.util.Arrays;
import org.joml.Quaternionf;

/** Sets the rotations of a component that has come to rest, such as a hand pose, in lanes. */
final class StillStage extends Stage {
    // The rows of the flags.
    private static final int WANTED = 0, DISTURBED = 1;

    /** What a block keeps: a rotation for each joint. */
    private static final class Rotations extends Place {
        final Table table;

        Rotations(int joints) {
            super(0);
            table = new Table(4 * joints);
        }
    }

    private final int[] joints;
    private final Table flags = new Table(DISTURBED + 1);
    private final Window locals = new Window(), kept = new Window();
    private final Program set = new Program(ROW, this::stateSetting), compare = new Program(ROW, this::stateComparing);
    private final Quaternionf rotation = new Quaternionf();

    StillStage(Tools tools, int[] joints) {
        super(tools);
        this.joints = joints;
    }

    @Override
    protected Place newPlace() {
        return new Rotations(joints.length);
    }

    @Override
    protected void ranAlone(Place place, Component<?> component, Pose pose, int lane) {
        if (RigDriver.isSteady(component)
                && RigDriver.planner(component) instanceof StillPlanner planner
                && planner.isStill()
                && Arrays.equals(RigDriver.movedJoints(component), joints)) {
            for (int i = 0; i < joints.length; i++) {
                ((Rotations) place).table.set(4 * i, lane, pose.rotation(joints[i], rotation));
            }
            place.hold(lane, component);
        }
    }

    @Override
    protected int planHeld(Place place, LaneBlock block) {
        flags.setFlags(WANTED, place.held);
        return place.held;
    }

    @Override
    protected void solveLanes(Place place, LanePose pose) {
        run(set, place, pose);
        for (int joint : joints) {
            pose.changed(joint);
        }
        singles.changed(joints, planned);
    }

    /** A component whose joints another has turned goes back to the single path, to be measured there. */
    @Override
    void measure(Place place, LanePose pose) {
        if (place.held != 0) {
            flags.clear(DISTURBED);
            run(compare, place, pose);
            int disturbed = flags.flags(DISTURBED) & place.held;
            place.unmeasured |= disturbed;
            for (; disturbed != 0; disturbed &= disturbed - 1) {
                place.giveBack(first(disturbed));
            }
        }
    }

    private void run(Program program, Place place, LanePose pose) {
        for (int i = 0; i < joints.length; i++) {
            pose.showLocals(joints[i], locals);
            kept.moveTo(((Rotations) place).table.window.array, 4 * i * ROW);
            program.run();
        }
    }

    private void stateSetting(Program p) {
        Rows local = p.rows(locals);
        Value wanted = p.rows(flags.window).value(WANTED);
        local.store(Pose.ROTATION, p.rows(kept).rotation(0).where(wanted, local.rotation(Pose.ROTATION)));
    }

    private void stateComparing(Program p) {
        Rows sums = p.rows(flags.window);
        Quat own = p.rows(locals).rotation(Pose.ROTATION);
        sums.store(DISTURBED, sums.value(DISTURBED).add(own.apart(p.rows(kept).rotation(0))));
    }
}
