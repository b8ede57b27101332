package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Rows.ROW;
import static dev.sinew.crowd.lanes.Rows.STEP;
import static dev.sinew.crowd.lanes.Rows.load;

import dev.sinew.skeleton.Skin;
import org.joml.Matrix4f;

/** Skinning matrices in lanes, written out character by character. */
final class LaneSkin {
    private final Matrix4f bind = new Matrix4f();
    private final float[] product = new float[12 * ROW];

    void write(Skin skin, LaneBlock block, float[] buffer) {
        for (int i = 0; i < skin.size(); i++) {
            skin.inverseBind(i, bind);
            int model = LanePose.matrixRow(skin.joint(i));
            multiply(block.pose.matrices, model, bind.m00(), bind.m01(), bind.m02(), bind.m03(), 0);
            multiply(block.pose.matrices, model, bind.m10(), bind.m11(), bind.m12(), bind.m13(), 3 * ROW);
            multiply(block.pose.matrices, model, bind.m20(), bind.m21(), bind.m22(), bind.m23(), 6 * ROW);
            multiply(block.pose.matrices, model, bind.m30(), bind.m31(), bind.m32(), bind.m33(), 9 * ROW);
            for (int lane = 0; lane < block.count(); lane++) {
                int to = (block.actor(lane).index() * skin.size() + i) * 16;
                column(lane, buffer, to, bind.m03());
                column(3 * ROW + lane, buffer, to + 4, bind.m13());
                column(6 * ROW + lane, buffer, to + 8, bind.m23());
                column(9 * ROW + lane, buffer, to + 12, bind.m33());
            }
        }
    }

    /** The model matrix times one column (x, y, z, w). */
    private void multiply(float[] m, int model, float x, float y, float z, float w, int to) {
        for (int i = 0; i < 3 * ROW; i += STEP) {
            load(m, model + i).mul(x)
                    .add(load(m, model + 3 * ROW + i).mul(y))
                    .add(load(m, model + 6 * ROW + i).mul(z))
                    .add(load(m, model + 9 * ROW + i).mul(w))
                    .intoArray(product, to + i);
        }
    }

    private void column(int from, float[] buffer, int to, float w) {
        buffer[to] = product[from];
        buffer[to + 1] = product[from + ROW];
        buffer[to + 2] = product[from + 2 * ROW];
        buffer[to + 3] = w;
    }
}
