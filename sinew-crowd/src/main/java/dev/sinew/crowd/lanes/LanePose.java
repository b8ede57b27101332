package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Table.ROW;
import static dev.sinew.crowd.simd.Transposer.SIDE;
import static dev.sinew.skeleton.Pose.STRIDE;

import dev.sinew.crowd.simd.Window;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;

/**
 * The poses of the block that a worker is updating: {@link Pose}'s two arrays with a row in place of each float. The
 * local transforms are the worker's own, so that they stay in the CPU's cache.
 */
final class LanePose {
    /** Where the translation and the scale are among a joint's locals. */
    static final int[] VECTOR_PARTS = {0, 1, 2, Pose.SCALE, Pose.SCALE + 1, Pose.SCALE + 2};

    final float[] locals;
    /** The entries of translations and scales that are not at rest in every lane, up to {@link #liveCount}. */
    final int[] live;

    int liveCount;
    /** Each joint's kind, for {@link Kinematics}. */
    final byte[] kinds;
    /** Which joints' matrices are up to date. */
    final boolean[] known;

    private final Tree tree;
    /** The block's, which has the matrices. */
    private KeptPoses kept;

    private final byte[] restKinds;

    private final boolean[] isLive;

    @SuppressWarnings("NullAway.Init") // It is opened before it is used.
    LanePose(Tree tree) {
        this.tree = tree;
        // With room for the padding of sheets, which is written and never read.
        locals = new float[(tree.all.length + SIDE - 1) / SIDE * SIDE * STRIDE * ROW];

        live = new int[tree.rest.length];
        isLive = new boolean[tree.rest.length];
        kinds = new byte[tree.all.length];
        known = new boolean[tree.all.length];
        for (int entry = 0; entry < tree.rest.length; entry++) {
            Arrays.fill(locals, entry * ROW, (entry + 1) * ROW, tree.rest[entry]);
            isLive[entry] = LaneClip.isRotation(entry);
            if (entry % STRIDE >= Pose.SCALE && tree.rest[entry] != 1) {
                kinds[entry / STRIDE] = Kinematics.SCALED;
            }
        }
        restKinds = kinds.clone();
    }

    /** Starts an update, with every translation and scale at rest. */
    void open(KeptPoses block) {
        kept = block;
        for (int i = 0; i < liveCount; i++) {
            Arrays.fill(locals, live[i] * ROW, (live[i] + 1) * ROW, tree.rest[live[i]]);
            isLive[live[i]] = false;
        }
        liveCount = 0;
        System.arraycopy(restKinds, 0, kinds, 0, kinds.length);
        Arrays.fill(known, false);
    }

    void showLocals(int joint, Window window) {
        window.moveTo(locals, joint * STRIDE * ROW);
    }

    void showMatrix(int joint, Window window) {
        kept.show(joint, window);
    }

    /** Has sampling write this entry for the rest of the update, as it does every rotation. */
    void makeLive(int entry) {
        if (!isLive[entry]) {
            isLive[entry] = true;
            live[liveCount++] = entry;
            kinds[entry / STRIDE] |= (byte) (entry % STRIDE < Pose.SCALE ? Kinematics.MOVED : Kinematics.SCALED);
        }
    }

    boolean isLive(int entry) {
        return isLive[entry];
    }

    /** Whether an entry's row has to be written for a lane to have this value. If so, the entry is now live. */
    boolean admits(int entry, float value) {
        if (value != tree.rest[entry]) {
            makeLive(entry);
        }
        return isLive[entry];
    }

    /** Copies one lane into a pose. */
    Pose read(int lane, Pose dest) {
        float[] to = dest.setLocals(tree.rest).locals();
        for (int entry = Pose.ROTATION; entry < to.length; entry += STRIDE) {
            readRotation(lane, entry, to);
        }
        for (int i = 0; i < liveCount; i++) {
            to[live[i]] = locals[live[i] * ROW + lane];
        }
        return dest;
    }

    /** Copies some joints of one lane into a pose. */
    Pose read(int lane, int[] joints, Pose dest) {
        for (int joint : joints) {
            read(lane, joint, dest.locals());
        }
        dest.changedAll();
        return dest;
    }

    /** Copies a joint of one lane into a pose's locals. */
    void read(int lane, int joint, float[] to) {
        int at = joint * STRIDE;
        readRotation(lane, at + Pose.ROTATION, to);
        for (int part : VECTOR_PARTS) {
            to[at + part] = isLive[at + part] ? locals[(at + part) * ROW + lane] : tree.rest[at + part];
        }
    }

    private void readRotation(int lane, int entry, float[] to) {
        int from = entry * ROW + lane;
        to[entry] = locals[from];
        to[entry + 1] = locals[from + ROW];
        to[entry + 2] = locals[from + 2 * ROW];
        to[entry + 3] = locals[from + 3 * ROW];
    }

    /** Copies some joints of a pose into one lane. */
    void write(int lane, int[] joints, Pose pose) {
        float[] from = pose.locals();
        for (int joint : joints) {
            int at = joint * STRIDE;
            for (int entry = at + Pose.ROTATION; entry < at + Pose.SCALE; entry++) {
                locals[entry * ROW + lane] = from[entry];
            }
            for (int part : VECTOR_PARTS) {
                if (admits(at + part, from[at + part])) {
                    locals[(at + part) * ROW + lane] = from[at + part];
                }
            }
            changed(joint);
        }
    }

    void changed(int joint) {
        // What is below a stale joint is stale already.
        if (known[joint]) {
            Arrays.fill(known, joint, tree.lastDescendants[joint] + 1, false);
        }
    }
}
