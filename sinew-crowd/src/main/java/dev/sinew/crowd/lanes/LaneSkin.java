package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Rows.ROW;
import static dev.sinew.crowd.lanes.Rows.STEP;
import static dev.sinew.crowd.lanes.Rows.load;

import dev.sinew.skeleton.Skin;
import org.joml.Matrix4f;
import org.joml.Vector4f;

/** Skinning matrices in lanes, written out character by character. */
final class LaneSkin {
    private final Matrix4f bind = new Matrix4f();
    private final float[] product = new float[12 * ROW];

    // The step multiplies the matrix at one row by one column of the bind matrix, into the product at another.
    private final Step multiply = this::multiply;
    private final Vector4f factors = new Vector4f();
    private float[] matrices = {};
    private int model, to;

    void write(Skin skin, LaneBlock block, float[] buffer) {
        matrices = block.pose.matrices;
        for (int i = 0; i < skin.size(); i++) {
            skin.inverseBind(i, bind);
            model = LanePose.matrixRow(skin.joint(i));
            for (int column = 0; column < 4; column++) {
                bind.getColumn(column, factors);
                to = 3 * column * ROW;
                Step.take(multiply);
            }
            for (int lane = 0; lane < block.count(); lane++) {
                int at = (block.actor(lane).index() * skin.size() + i) * 16;
                column(lane, buffer, at, bind.m03());
                column(3 * ROW + lane, buffer, at + 4, bind.m13());
                column(6 * ROW + lane, buffer, at + 8, bind.m23());
                column(9 * ROW + lane, buffer, at + 12, bind.m33());
            }
        }
    }

    private void multiply() {
        float[] m = matrices;
        float x = factors.x, y = factors.y, z = factors.z, w = factors.w;
        for (int i = 0; i < 3 * ROW; i += STEP) {
            load(m, model + i)
                    .mul(x)
                    .add(load(m, model + 3 * ROW + i).mul(y))
                    .add(load(m, model + 6 * ROW + i).mul(z))
                    .add(load(m, model + 9 * ROW + i).mul(w))
                    .intoArray(product, to + i);
        }
    }

    private void column(int from, float[] buffer, int at, float w) {
        buffer[at] = product[from];
        buffer[at + 1] = product[from + ROW];
        buffer[at + 2] = product[from + 2 * ROW];
        buffer[at + 3] = w;
    }
}
