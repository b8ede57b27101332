package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Table.ROW;
import static dev.sinew.skeleton.Pose.MATRIX_STRIDE;
import static dev.sinew.skeleton.Pose.STRIDE;

import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import org.joml.Matrix4f;

/** A block's solved poses between updates, as rows. A translation or scale that is at rest in every lane takes no room. */
final class KeptPoses {
    /** The joints' matrices, after the identity that stands for model space. */
    final float[] matrices;

    private final Tree tree;
    private final float[] rotations;

    /** The entries of translations and scales that have a row in {@link #vectors}, up to {@link #count}. */
    private int[] entries = {};

    private float[] vectors = {};
    private int count;

    KeptPoses(Tree tree) {
        this.tree = tree;
        rotations = new float[tree.all.length * 4 * ROW];
        matrices = new float[(tree.all.length + 1) * MATRIX_STRIDE * ROW];
        for (int diagonal = 0; diagonal < 9; diagonal += 4) {
            Arrays.fill(matrices, diagonal * ROW, (diagonal + 1) * ROW, 1);
        }
    }

    static int matrixStart(int joint) {
        return (joint + 1) * MATRIX_STRIDE * ROW;
    }

    /** Takes the local transforms of all lanes. */
    void set(LanePose pose) {
        for (int joint = 0; joint < tree.all.length; joint++) {
            System.arraycopy(pose.locals, (joint * STRIDE + Pose.ROTATION) * ROW, rotations, joint * 4 * ROW, 4 * ROW);
        }
        count = 0;
        for (int i = 0; i < pose.liveCount; i++) {
            int row = addRow(pose.live[i]);
            System.arraycopy(pose.locals, pose.live[i] * ROW, vectors, row * ROW, ROW);
        }
    }

    /** Takes one lane's local transforms and matrices. */
    void set(int lane, Pose pose) {
        float[] from = pose.locals(), model = pose.modelMatrices();
        int[] rows = new int[from.length];
        Arrays.fill(rows, -1);
        for (int row = 0; row < count; row++) {
            rows[entries[row]] = row;
        }
        for (int entry = 0; entry < from.length; entry++) {
            if (LaneClip.isRotation(entry)) {
                rotations[(entry / STRIDE * 4 + entry % STRIDE - Pose.ROTATION) * ROW + lane] = from[entry];
                continue;
            }
            if (rows[entry] < 0 && from[entry] != tree.rest[entry]) {
                rows[entry] = addRow(entry);
                Arrays.fill(vectors, rows[entry] * ROW, (rows[entry] + 1) * ROW, tree.rest[entry]);
            }
            if (rows[entry] >= 0) {
                vectors[rows[entry] * ROW + lane] = from[entry];
            }
        }
        for (int entry = 0; entry < model.length; entry++) {
            matrices[matrixStart(0) + entry * ROW + lane] = model[entry];
        }
    }

    private int addRow(int entry) {
        if (count == entries.length) {
            entries = Arrays.copyOf(entries, 2 * count + 4);
            vectors = Arrays.copyOf(vectors, entries.length * ROW);
        }
        entries[count] = entry;
        return count++;
    }

    Pose pose(int lane, Pose dest) {
        float[] to = dest.setLocals(tree.rest).locals();
        for (int row = 0; row < 4 * tree.all.length; row++) {
            to[row / 4 * STRIDE + Pose.ROTATION + row % 4] = rotations[row * ROW + lane];
        }
        for (int row = 0; row < count; row++) {
            to[entries[row]] = vectors[row * ROW + lane];
        }
        return dest;
    }

    Matrix4f matrix(int lane, int joint, Matrix4f dest) {
        dest.identity();
        for (int entry = 0; entry < MATRIX_STRIDE; entry++) {
            dest.set(entry / 3, entry % 3, matrices[matrixStart(joint) + entry * ROW + lane]);
        }
        return dest.determineProperties();
    }
}
