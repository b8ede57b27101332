package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Table.ROW;

import dev.sinew.crowd.simd.Program;
import dev.sinew.crowd.simd.Quat;
import dev.sinew.crowd.simd.Rows;
import dev.sinew.crowd.simd.Value;
import dev.sinew.crowd.simd.Vec;
import dev.sinew.crowd.simd.Window;
import dev.sinew.math.Orientation;
import dev.sinew.rig.Goal;
import dev.sinew.rig.Placement;
import dev.sinew.rig.PlainTargets;
import dev.sinew.rig.RigDriver;
import dev.sinew.rig.Target;
import org.joml.Matrix3fc;
import org.joml.Matrix4fc;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;

/**
 * {@code Target.resolve} in lanes, for the targets of held components. Its loops do nothing but copy, so the CPU waits
 * for many characters' objects at once.
 */
final class GoalKernel {
    // The rows of a goal, in a place and as it goes in.
    static final int POSITION = 0, ROTATION = 3, SHARE = 7, GOAL_ROWS = 8;

    // The further rows that go in and come out.
    private static final int WANTED = 8, IN_WORLD = 9, FINITE = 10;

    // The rows of a placement. SIGN is -1 if it mirrors.
    private static final int ORIGIN = 0, TO_MODEL = 3, TURN = 12, SIGN = 16;

    private static final Quaternionfc NO_TURN = new Quaternionf();

    /** Of the lanes in which {@link #resolve} last found a goal, those in which it is finite. */
    int finite;

    private final Table given = new Table(FINITE + 1), placements = new Table(SIGN + 1);
    private final Window goals = new Window();
    private final Goal scratch = new Goal();
    private final Program toModel = new Program(ROW, this::state);

    /** Starts a block's update. */
    void readPlacements(LaneBlock block) {
        for (int lane = 0; lane < block.count(); lane++) {
            Matrix4fc toWorld = block.placement(lane).matrix();
            placements.set(ORIGIN, lane, toWorld.m30(), toWorld.m31(), toWorld.m32());
        }
        for (int lane = 0; lane < block.count(); lane++) {
            Placement placement = block.placement(lane);
            Matrix3fc m = PlainTargets.toModel(placement);
            placements.set(TO_MODEL, lane, m.m00(), m.m01(), m.m02());
            placements.set(TO_MODEL + 3, lane, m.m10(), m.m11(), m.m12());
            placements.set(TO_MODEL + 6, lane, m.m20(), m.m21(), m.m22());
            Orientation orientation = PlainTargets.orientation(placement);
            placements.set(TURN, lane, orientation.rotation());
            placements.set(SIGN, lane, orientation.mirrored() ? -1 : 1);
        }
    }

    /**
     * Updates one of the place's goals in some lanes, and returns those in which there is one.
     *
     * @param turned the joint that takes the goal's rotation, if any
     */
    int resolve(Place place, int number, int lanes, LaneBlock block, int turned) {
        Target[] targets = place.targets[number];
        int aimed = lanes & place.aimed[number], found = 0;
        for (int left = aimed; left != 0; left &= left - 1) {
            found |= PlainTargets.isPlain(targets[Stage.first(left)]) ? left & -left : 0;
        }
        for (int left = found; left != 0; left &= left - 1) {
            readPlain(targets[Stage.first(left)], Stage.first(left));
        }
        for (int left = aimed & ~found; left != 0; left &= left - 1) {
            int lane = Stage.first(left);
            if (RigDriver.resolve(targets[lane], block.rig(lane), turned, scratch)) {
                Place.put(scratch, given, lane);
                given.set(IN_WORLD, lane, false);
                found |= 1 << lane;
            }
        }
        place.found[number] = (place.found[number] & ~lanes) | found;
        finite = 0;
        if (found != 0) {
            given.setFlags(WANTED, found);
            goals.moveTo(place.goals[number].window.array, 0);
            toModel.run();
            finite = found & given.flags(FINITE);
        }
        return found;
    }

    private void readPlain(Target target, int lane) {
        given.set(POSITION, lane, PlainTargets.position(target));
        given.set(ROTATION, lane, target.hasRotation() ? PlainTargets.rotation(target) : NO_TURN);
        given.set(SHARE, lane, target.hasRotation());
        given.set(IN_WORLD, lane, PlainTargets.isInWorld(target));
    }

    private void state(Program p) {
        Rows in = p.rows(given.window), placement = p.rows(placements.window), out = p.rows(goals);
        Value inWorld = in.value(IN_WORLD), wanted = in.value(WANTED), sign = placement.value(SIGN);
        Vec way = in.vector(POSITION).sub(placement.vector(ORIGIN));
        Vec across = placement
                .vector(TO_MODEL + 3)
                .mul(way.y())
                .add(placement.vector(TO_MODEL + 6).mul(way.z()));
        Vec position = placement.vector(TO_MODEL).mul(way.x()).add(across).where(inWorld, in.vector(POSITION));
        Quat inner = placement.rotation(TURN).conjugate().mul(in.rotation(ROTATION));
        Quat rotation = new Quat(inner.x(), inner.y().mul(sign), inner.z().mul(sign), inner.w())
                .where(inWorld, in.rotation(ROTATION));
        Value turnSquared = new Vec(rotation.x(), rotation.y(), rotation.z())
                .lengthSquaredBackwards()
                .add(rotation.w().mul(rotation.w()));
        in.store(
                FINITE,
                wanted.andLess(position.lengthSquaredBackwards(), Float.POSITIVE_INFINITY)
                        .andLess(turnSquared, Float.POSITIVE_INFINITY));
        out.store(POSITION, position.where(wanted, out.vector(POSITION)));
        out.store(ROTATION, rotation.where(wanted, out.rotation(ROTATION)));
        out.store(SHARE, wanted.pick(in.value(SHARE), out.value(SHARE)));
    }
}
