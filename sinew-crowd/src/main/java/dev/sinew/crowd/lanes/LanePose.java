package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Rows.ROW;
import static dev.sinew.crowd.lanes.Rows.STEP;
import static dev.sinew.crowd.lanes.Rows.load;
import static dev.sinew.skeleton.Pose.MATRIX_STRIDE;
import static dev.sinew.skeleton.Pose.STRIDE;

import dev.sinew.crowd.lanes.Rows.Quat;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/** The poses of a block: {@link Pose}'s two arrays with a row in place of each float, and forward kinematics on them. */
final class LanePose {
    final float[] locals;
    /** The joints' matrices, after the identity that stands for model space. */
    final float[] matrices;
    /** The entries of translations and scales that are not at rest in every lane, up to {@link #liveCount}. */
    final int[] live;

    int liveCount;

    private final Tree tree;
    private final boolean[] isLive;
    private final boolean[] known;
    private boolean allKnown;

    // Forward kinematics works on one joint at a time.
    private int current;
    private final Step findAxes = this::findAxes, multiply = this::multiply;
    private final float[] axes = new float[9 * ROW];

    /** What all blocks of a crowd share. */
    static final class Tree {
        final Skeleton skeleton;
        final float[] rest;
        final int[] all;
        final int[] parents;
        final int[] lastDescendants;

        Tree(Skeleton skeleton) {
            this.skeleton = skeleton;
            rest = new Pose(skeleton).locals();
            all = new int[skeleton.jointCount()];
            Arrays.setAll(all, joint -> joint);
            parents = Arrays.stream(all).map(skeleton::parent).toArray();
            lastDescendants = all.clone();
            for (int joint = all.length - 1; joint >= 0; joint--) {
                if (parents[joint] != Skeleton.NONE) {
                    lastDescendants[parents[joint]] = Math.max(lastDescendants[parents[joint]], lastDescendants[joint]);
                }
            }
        }

        /** From the root down to the joint; none for {@link Skeleton#NONE}. */
        int[] lineage(int joint) {
            return Arrays.stream(all)
                    .filter(above -> above == joint || skeleton.isAncestor(above, joint))
                    .toArray();
        }
    }

    LanePose(Tree tree) {
        this.tree = tree;
        locals = new float[tree.rest.length * ROW];
        matrices = new float[(tree.all.length + 1) * MATRIX_STRIDE * ROW];
        live = new int[tree.rest.length];
        isLive = new boolean[tree.rest.length];
        known = new boolean[tree.all.length];
        for (int entry = 0; entry < tree.rest.length; entry++) {
            Arrays.fill(locals, entry * ROW, (entry + 1) * ROW, tree.rest[entry]);
            isLive[entry] = entry % STRIDE >= Pose.ROTATION && entry % STRIDE < Pose.SCALE;
        }
        for (int diagonal = 0; diagonal < 9; diagonal += 4) {
            Arrays.fill(matrices, diagonal * ROW, (diagonal + 1) * ROW, 1);
        }
    }

    static int matrixRow(int joint) {
        return (joint + 1) * MATRIX_STRIDE * ROW;
    }

    /** Has sampling write this entry from now on, as it does every rotation. */
    void makeLive(int entry) {
        if (!isLive[entry]) {
            isLive[entry] = true;
            live[liveCount++] = entry;
        }
    }

    /** Copies some joints of one lane into a pose. */
    Pose read(int lane, int[] joints, Pose dest) {
        float[] to = dest.locals();
        for (int joint : joints) {
            for (int entry = joint * STRIDE; entry < (joint + 1) * STRIDE; entry++) {
                to[entry] = locals[entry * ROW + lane];
            }
        }
        dest.changedAll();
        return dest;
    }

    /** Copies some joints of a pose into one lane. */
    void write(int lane, int[] joints, Pose pose) {
        float[] from = pose.locals();
        for (int joint : joints) {
            for (int entry = joint * STRIDE; entry < (joint + 1) * STRIDE; entry++) {
                locals[entry * ROW + lane] = from[entry];
                if (from[entry] != tree.rest[entry]) {
                    makeLive(entry);
                }
            }
            changed(joint);
        }
    }

    /** Copies {@code count} rows of a joint's locals, from {@code offset} on, to the registers. */
    void copyLocals(int joint, int offset, int count, Registers dest, int row) {
        System.arraycopy(locals, (joint * STRIDE + offset) * ROW, dest.values, row, count * ROW);
    }

    /** Brings the last joint of a lineage up to date, and copies its matrix; the identity for an empty lineage. */
    void copyMatrix(int[] lineage, Registers dest, int row) {
        update(lineage);
        int joint = lineage.length == 0 ? Skeleton.NONE : lineage[lineage.length - 1];
        System.arraycopy(matrices, matrixRow(joint), dest.values, row, MATRIX_STRIDE * ROW);
    }

    /** Sets a joint's rotation in the lanes where {@code flag} is 1. */
    void setRotation(int joint, Registers from, Quat rotation, int flag) {
        float[] r = from.values;
        int to = (joint * STRIDE + Pose.ROTATION) * ROW;
        for (int i = 0; i < ROW; i += STEP) {
            VectorMask<Float> keep = load(r, flag + i).lt(0.5f);
            load(r, rotation.x() + i).blend(load(locals, to + i), keep).intoArray(locals, to + i);
            load(r, rotation.y() + i).blend(load(locals, to + ROW + i), keep).intoArray(locals, to + ROW + i);
            load(r, rotation.z() + i)
                    .blend(load(locals, to + 2 * ROW + i), keep)
                    .intoArray(locals, to + 2 * ROW + i);
            load(r, rotation.w() + i)
                    .blend(load(locals, to + 3 * ROW + i), keep)
                    .intoArray(locals, to + 3 * ROW + i);
        }
        changed(joint);
    }

    void changedAll() {
        Arrays.fill(known, false);
        allKnown = false;
    }

    private void changed(int joint) {
        Arrays.fill(known, joint, tree.lastDescendants[joint] + 1, false);
        allKnown = false;
    }

    void updateAll() {
        if (!allKnown) {
            update(tree.all);
            allKnown = true;
        }
    }

    /** Brings joints up to date; each one's parent must come before it. */
    private void update(int[] joints) {
        for (int joint : joints) {
            if (!known[joint]) {
                known[joint] = true;
                current = joint;
                Step.take(findAxes);
                Step.take(multiply);
            }
        }
    }

    /** The joint's axes in its parent's space: rotation × scale. */
    private void findAxes() {
        float[] l = locals, m = axes;
        for (int i = 0; i < ROW; i += STEP) {
            int from = current * STRIDE * ROW + i;
            FloatVector x = load(l, from + 3 * ROW), y = load(l, from + 4 * ROW), z = load(l, from + 5 * ROW);
            FloatVector w = load(l, from + 6 * ROW);
            FloatVector x2 = x.add(x), y2 = y.add(y), z2 = z.add(z);
            FloatVector xx = x.mul(x2), yy = y.mul(y2), zz = z.mul(z2), xy = x.mul(y2), xz = x.mul(z2), yz = y.mul(z2);
            FloatVector wx = w.mul(x2), wy = w.mul(y2), wz = w.mul(z2);
            FloatVector sx = load(l, from + 7 * ROW), sy = load(l, from + 8 * ROW), sz = load(l, from + 9 * ROW);
            FloatVector one = FloatVector.broadcast(Rows.SPECIES, 1f), restOfX = one.sub(xx);
            one.sub(yy).sub(zz).mul(sx).intoArray(m, i);
            xy.add(wz).mul(sx).intoArray(m, ROW + i);
            xz.sub(wy).mul(sx).intoArray(m, 2 * ROW + i);
            xy.sub(wz).mul(sy).intoArray(m, 3 * ROW + i);
            restOfX.sub(zz).mul(sy).intoArray(m, 4 * ROW + i);
            yz.add(wx).mul(sy).intoArray(m, 5 * ROW + i);
            xz.add(wy).mul(sz).intoArray(m, 6 * ROW + i);
            yz.sub(wx).mul(sz).intoArray(m, 7 * ROW + i);
            restOfX.sub(yy).mul(sz).intoArray(m, 8 * ROW + i);
        }
    }

    /** The parent's matrix times the joint's axes and translation, a line (x, y or z) at a time. */
    private void multiply() {
        float[] m = matrices, a = axes, l = locals;
        int parent = matrixRow(tree.parents[current]), own = matrixRow(current), translation = current * STRIDE * ROW;
        for (int line = 0; line < 3 * ROW; line += STEP) {
            int above = parent + line, to = own + line, i = line & (ROW - 1);
            FloatVector x = load(m, above), y = load(m, above + 3 * ROW), z = load(m, above + 6 * ROW);
            FloatVector w = load(m, above + 9 * ROW);
            x.mul(load(a, i))
                    .add(y.mul(load(a, ROW + i)))
                    .add(z.mul(load(a, 2 * ROW + i)))
                    .intoArray(m, to);
            x.mul(load(a, 3 * ROW + i))
                    .add(y.mul(load(a, 4 * ROW + i)))
                    .add(z.mul(load(a, 5 * ROW + i)))
                    .intoArray(m, to + 3 * ROW);
            x.mul(load(a, 6 * ROW + i))
                    .add(y.mul(load(a, 7 * ROW + i)))
                    .add(z.mul(load(a, 8 * ROW + i)))
                    .intoArray(m, to + 6 * ROW);
            int t = translation + i;
            x.mul(load(l, t))
                    .add(y.mul(load(l, t + ROW)))
                    .add(z.mul(load(l, t + 2 * ROW)).add(w))
                    .intoArray(m, to + 9 * ROW);
        }
    }
}
