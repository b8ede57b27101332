package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Rows.ROW;

import dev.sinew.crowd.lanes.Rows.Quat;
import dev.sinew.crowd.lanes.Rows.Vec;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionfc;

/**
 * The core's {@code LookAtSolver} in lanes, in three programs. Between them each character's job decides a turn, since
 * that takes its own limit, speed and memory.
 */
final class GazeKernel {
    final Registers registers = new Registers();

    // In, before the first program: the parent's matrix, the joints' locals and the goal in model space.
    final int parent = registers.temporary(Pose.MATRIX_STRIDE);
    final int locals;
    final Vec goal = registers.vector();
    final int wanted = registers.temporary(1);
    // In, before the second and the third.
    final Quat share = registers.rotation(), turn = registers.rotation();
    final int parentsTurn = registers.temporary(1), boneTurns = registers.temporary(1);

    /** The way to the goal in gaze space, and whether there is one. */
    record Sight(Vec direction, int seen) {}

    final Program look = new Program(registers),
            turnParents = new Program(registers),
            turnBone = new Program(registers);
    final Quat gaze;
    final Sight before, after;
    /** 1 in the lanes that the kernel can do. */
    final int usual;
    /** The new rotations: the parents' hold where {@link #parentsTurn} is 1, the bone's where {@link #boneChanges} is. */
    final Quat[] rotations;

    final int boneChanges;

    private final int last;
    private final int zero = registers.constant(0), one = registers.constant(1);
    private final Vec goalInParent;
    private final Quat fromGaze;

    GazeKernel(int count, Quaternionfc gazeInBone) {
        last = count - 1;
        locals = registers.temporary(count * Pose.STRIDE);
        rotations = new Quat[count];
        Quat[] frames = new Quat[count];
        Quat frame = new Quat(zero, zero, zero, one);
        int plain = wanted;
        for (int i = 0; i < count; i++) {
            rotations[i] = Quat.at(row(i, Pose.ROTATION));
            frames[i] = frame;
            frame = i == 0 ? rotations[i] : look.mul(frame, rotations[i]);
            plain = look.andPositive(plain, Vec.at(row(i, Pose.SCALE)));
        }
        Quat inBone = registers.rotation();
        for (int lane = 0; lane < ROW; lane++) {
            registers.set(inBone, lane, gazeInBone);
        }
        gaze = look.mul(frame, inBone);
        fromGaze = new Quat(gaze.axis(), look.neg(gaze.w()));
        goalInParent = look.pointFromModel(parent, goal);
        before = sight(look);
        usual = look.mul(plain, before.seen);

        Quat shared = new Quat(zero, zero, zero, one);
        for (int i = 0; i < last; i++) {
            rotations[i] = turnParents.ifLess(
                    zero, parentsTurn, turned(turnParents, frames[i], share, rotations[i]), rotations[i]);
            shared = i == 0 ? share : turnParents.mul(shared, share);
        }
        after = sight(turnParents);

        rotations[last] =
                turned(turnBone, frames[last], turnBone.mul(turnBone.conjugate(shared), turn), rotations[last]);
        boneChanges = turnBone.mul(usual, turnBone.ifLess(shared.w(), one, one, boneTurns));
    }

    private int row(int joint, int offset) {
        return locals + (joint * Pose.STRIDE + offset) * ROW;
    }

    /** A joint's rotation after a turn that is given outside the frame of its parent. */
    private static Quat turned(Program p, Quat frame, Quat turn, Quat rotation) {
        return p.normalize(p.mul(p.mul(p.conjugate(frame), p.mul(turn, frame)), rotation));
    }

    private Sight sight(Program p) {
        Vec eye = Vec.at(row(last, Pose.TRANSLATION));
        for (int i = last - 1; i >= 0; i--) {
            eye = p.add(
                    p.rotate(rotations[i], p.mul(eye, Vec.at(row(i, Pose.SCALE)))), Vec.at(row(i, Pose.TRANSLATION)));
        }
        Vec way = p.sub(goalInParent, eye);
        int squared = p.dot(way.reversed(), way.reversed());
        int seen = p.andLess(one, p.mul(p.constant(1e-8f), p.dot(eye.reversed(), eye.reversed())), squared);
        seen = p.andLess(p.andLess(seen, p.constant(1e-30f), squared), squared, p.constant(Float.POSITIVE_INFINITY));
        return new Sight(p.rotate(fromGaze, p.mul(way, p.div(one, p.sqrt(squared)))), seen);
    }
}
