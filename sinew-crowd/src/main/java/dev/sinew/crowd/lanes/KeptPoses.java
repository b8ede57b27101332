package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Table.ROW;
import static dev.sinew.skeleton.Pose.MATRIX_STRIDE;
import static dev.sinew.skeleton.Pose.STRIDE;

import dev.sinew.crowd.simd.Window;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import org.joml.Matrix4f;

/** A block's solved poses between updates, as rows. A translation or scale that is at rest in every lane takes no room. */
final class KeptPoses {
    /** A joint's rows: its matrix, then its rotation. */
    static final int ROTATION = MATRIX_STRIDE, JOINT_ROWS = ROTATION + 4;

    /**
     * After the identity that stands for model space, the joints {@linkplain Tree#byDepth by depth}. {@link Kinematics}
     * writes them in that order, as one stream.
     */
    private final float[] joints;

    private final Tree tree;

    /** The entries of translations and scales that have a row in {@link #vectors}, up to {@link #count}. */
    private int[] entries = {};

    private float[] vectors = {};
    private int count;

    KeptPoses(Tree tree) {
        this.tree = tree;

        joints = new float[(tree.all.length + 1) * JOINT_ROWS * ROW];
        for (int diagonal = 0; diagonal < 9; diagonal += 4) {
            Arrays.fill(joints, diagonal * ROW, (diagonal + 1) * ROW, 1);
        }
    }

    private int start(int joint) {
        return (tree.rank(joint) + 1) * JOINT_ROWS * ROW;
    }

    void show(int joint, Window window) {
        window.moveTo(joints, start(joint));
    }

    /** Takes the translations and scales of all lanes. */
    void keepVectors(LanePose pose) {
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
                joints[start(entry / STRIDE) + (ROTATION + entry % STRIDE - Pose.ROTATION) * ROW + lane] = from[entry];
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
            joints[start(entry / MATRIX_STRIDE) + entry % MATRIX_STRIDE * ROW + lane] = model[entry];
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
        for (int joint : tree.all) {
            for (int part = 0, from = start(joint) + ROTATION * ROW + lane; part < 4; part++, from += ROW) {
                to[joint * STRIDE + Pose.ROTATION + part] = joints[from];
            }
        }
        for (int row = 0; row < count; row++) {
            to[entries[row]] = vectors[row * ROW + lane];
        }
        return dest;
    }

    Matrix4f matrix(int lane, int joint, Matrix4f dest) {
        dest.identity();
        for (int entry = 0; entry < MATRIX_STRIDE; entry++) {
            dest.set(entry / 3, entry % 3, joints[start(joint) + entry * ROW + lane]);
        }
        return dest.determineProperties();
    }
}
