package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Table.ROW;

import dev.sinew.crowd.simd.Program;
import dev.sinew.crowd.simd.Quat;
import dev.sinew.crowd.simd.Rows;
import dev.sinew.crowd.simd.Value;
import dev.sinew.crowd.simd.Vec;
import dev.sinew.crowd.simd.Window;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.LookAtSolver;
import dev.sinew.solver.SolverParts;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;

/**
 * The core's {@code LookAtSolver} in lanes. Between its programs each character steers the direction, since that takes its
 * own limit, speed and memory.
 */
final class GazeKernel {
    // The rows of the table. WANTED and GOAL go in; USUAL is 1 in the lanes that the kernel can do.
    static final int WANTED = 0, GOAL = 1, USUAL = 4;
    /** The rotation from gaze space to that of the first joint's parent. */
    static final int GAZE = 5;
    /** The way to the goal in gaze space, or zero; then as steered, and whether that is a turn at all. */
    static final int DIRECTION = 9, TURNS = 12;
    /** The turn, or the parents' share of it, and whether it was found: a wide one is not. */
    static final int TURN = 13, FOUND = 17;
    /** From {@link #measure}, in model space: the gaze, and the way to the goal. */
    static final int LOOKS = 18, WAY = 21;

    private static final int GOAL_IN_PARENT = 24, SHARED = 27, FRAMES = 31;

    final Table table;
    final Program look, findShare, turnParents, findTurn, turnBone, measure;

    private final LookAtSolver solver;
    private final int[] joints;
    private final int last;
    private final Window locals = new Window(), parent = new Window(), bone = new Window();

    GazeKernel(LookAtSolver solver) {
        this.solver = solver;
        joints = solver.joints();
        last = joints.length - 1;
        table = new Table(FRAMES + 4 * joints.length);
        look = new Program(ROW, this::stateLook);
        findShare = new Program(ROW, p -> stateTurn(p, true));
        turnParents = new Program(ROW, this::stateParents);
        findTurn = new Program(ROW, p -> stateTurn(p, false));
        turnBone = new Program(ROW, this::stateBone);
        measure = new Program(ROW, this::stateMeasuring);
    }

    /** Has the programs work on this pose; {@code above} is the first joint's parent. */
    void show(LanePose pose, int above) {
        pose.showLocals(joints[0], locals);
        pose.showMatrix(above, parent);
        pose.showMatrix(joints[last], bone);
    }

    private int row(int i, int offset) {
        return (joints[i] - joints[0]) * Pose.STRIDE + offset;
    }

    private Quat[] rotations(Rows pose) {
        Quat[] rotations = new Quat[joints.length];
        for (int i = 0; i <= last; i++) {
            rotations[i] = pose.rotation(row(i, Pose.ROTATION));
        }
        return rotations;
    }

    private void stateLook(Program p) {
        Rows pose = p.rows(locals), rows = p.rows(table.window);
        Quat[] rotations = rotations(pose);
        Quat frame = rotations[0];
        Value plain = rows.value(WANTED).andPositive(pose.vector(row(0, Pose.SCALE)));
        for (int i = 1; i <= last; i++) {
            rows.store(FRAMES + 4 * i, frame);
            frame = frame.mul(rotations[i]);
            plain = plain.andPositive(pose.vector(row(i, Pose.SCALE)));
        }
        Quaternionfc own = SolverParts.gazeInBone(solver);
        Quat gaze = frame.mul(new Quat(constant(p, own.x(), own.y(), own.z()), p.constant(own.w())));
        rows.store(GAZE, gaze);
        Vec goal = Formulas.pointFromModel(p.rows(parent), rows.vector(GOAL));
        rows.store(GOAL_IN_PARENT, goal);
        rows.store(USUAL, plain.mul(stateSight(pose, rows, rotations, gaze, goal)));
    }

    /** Sets DIRECTION, and returns whether there is one. */
    private Value stateSight(Rows pose, Rows rows, Quat[] rotations, Quat gaze, Vec goal) {
        Vec eye = pose.vector(row(last, Pose.TRANSLATION));
        for (int i = last - 1; i >= 0; i--) {
            eye = rotations[i]
                    .rotate(eye.mul(pose.vector(row(i, Pose.SCALE))))
                    .add(pose.vector(row(i, Pose.TRANSLATION)));
        }
        Vec way = goal.sub(eye);
        Value squared = way.lengthSquaredBackwards(), zero = squared.constant(0);
        Value seen = squared.constant(1)
                .andLess(eye.lengthSquaredBackwards().mul(1e-8f), squared)
                .andLess(1e-30f, squared)
                .andLess(squared, Float.POSITIVE_INFINITY);
        Vec unit = new Quat(gaze.x(), gaze.y(), gaze.z(), gaze.w().neg())
                .rotate(way.mul(squared.sqrt().inverse()));
        rows.store(DIRECTION, new Vec(seen.pick(unit.x(), zero), seen.pick(unit.y(), zero), seen.pick(unit.z(), zero)));
        return seen;
    }

    /** {@code GazeCone.turnTo}, where it does not blend, in the parent's space; then {@code Rotations.scale}. */
    private void stateTurn(Program p, boolean forParents) {
        Rows rows = p.rows(table.window);
        Vec way = rows.vector(DIRECTION);
        Value x = way.x(), y = way.y(), z = way.z(), found;
        Quat turn;
        if (SolverParts.isLevel(solver)) {
            Value flat = x.mul(x).add(z.mul(z)).sqrt(), ahead = flat.add(z), level = flat.add(1);
            found = p.constant(1).andLess(0.5f, flat).andLess(flat.mul(-0.3f), z);
            turn = new Quat(y.neg().mul(ahead), x.mul(level), x.mul(y), ahead.mul(level));
        } else {
            found = p.constant(1).andLess(0, z);
            turn = new Quat(y.neg(), x, p.constant(0), z.add(1));
        }
        Quat gaze = rows.rotation(GAZE);
        turn = gaze.mul(turn.normalize()).mul(gaze.conjugate());
        if (forParents) {
            float share = 1f / joints.length;
            found = found.andLess(Formulas.SERIES_COSINE, turn.w());
            Value weight = Formulas.slerpWeight(turn.w(), p.constant(share));
            Value w = Formulas.slerpWeight(turn.w(), p.constant(1 - share)).add(weight.mul(turn.w()));
            turn = new Quat(new Vec(turn.x(), turn.y(), turn.z()).mul(weight), w).normalize();
        }
        rows.store(FOUND, found);
        rows.store(TURN, turn.where(rows.value(TURNS), new Quat(constant(p, 0, 0, 0), p.constant(1))));
    }

    private void stateParents(Program p) {
        Rows pose = p.rows(locals), rows = p.rows(table.window);
        Quat[] rotations = rotations(pose);
        Quat share = rows.rotation(TURN), shared = share;
        for (int i = 0; i < last; i++) {
            rotations[i] = turned(rows, i, share, rotations[i]).where(rows.value(TURNS), rotations[i]);
            pose.store(row(i, Pose.ROTATION), rotations[i]);
            shared = i == 0 ? share : shared.mul(share);
        }
        rows.store(SHARED, shared);
        stateSight(pose, rows, rotations, rows.rotation(GAZE), rows.vector(GOAL_IN_PARENT));
    }

    private void stateBone(Program p) {
        Rows pose = p.rows(locals), rows = p.rows(table.window);
        Quat turn = rows.rotation(TURN), own = pose.rotation(row(last, Pose.ROTATION));
        Value changes = rows.value(TURNS), one = p.constant(1);
        if (last > 0) {
            Quat shared = rows.rotation(SHARED);
            turn = shared.conjugate().mul(turn);
            changes = shared.w().ifBelow(one, one, changes);
        }
        pose.store(row(last, Pose.ROTATION), turned(rows, last, turn, own).where(changes, own));
    }

    /** A joint's rotation after a turn that is given in the space of the first joint's parent. */
    private static Quat turned(Rows rows, int i, Quat turn, Quat rotation) {
        Quat frame = rows.rotation(FRAMES + 4 * i);
        return (i == 0 ? turn : frame.conjugate().mul(turn.mul(frame)))
                .mul(rotation)
                .normalize();
    }

    private void stateMeasuring(Program p) {
        Rows matrix = p.rows(bone), rows = p.rows(table.window);
        Vector3fc own = SolverParts.forward(solver);
        Vec across =
                matrix.vector(0).mul(p.constant(own.x())).add(matrix.vector(3).mul(p.constant(own.y())));
        rows.store(LOOKS, across.add(matrix.vector(6).mul(p.constant(own.z()))));
        rows.store(WAY, rows.vector(GOAL).sub(matrix.vector(Formulas.POSITION)));
    }

    private static Vec constant(Program p, float x, float y, float z) {
        return new Vec(p.constant(x), p.constant(y), p.constant(z));
    }
}
