package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Table.ROW;

import dev.sinew.crowd.simd.Program;
import dev.sinew.crowd.simd.Rows;
import dev.sinew.crowd.simd.Value;
import dev.sinew.crowd.simd.Window;
import dev.sinew.skeleton.Skin;
import org.joml.Matrix4f;

/** Skinning matrices in lanes, written out character by character. */
final class LaneSkin {
    private final Matrix4f inverseBind = new Matrix4f();
    private final Window model = new Window(), bind = new Window(16);
    private final Table product = new Table(12);
    private final Program multiply = new Program(ROW, this::state);

    void write(Skin skin, LaneBlock block, float[] buffer) {
        for (int i = 0; i < skin.size(); i++) {
            skin.inverseBind(i, inverseBind);
            for (int entry = 0; entry < 16; entry++) {
                bind.array[entry] = inverseBind.get(entry / 4, entry % 4);
            }
            block.poses.show(skin.joint(i), model);
            multiply.run();
            for (int lane = 0; lane < block.count(); lane++) {
                int at = (block.actor(lane).index() * skin.size() + i) * 16;
                for (int column = 0; column < 4; column++) {
                    buffer[at + 4 * column] = product.get(3 * column, lane);
                    buffer[at + 4 * column + 1] = product.get(3 * column + 1, lane);
                    buffer[at + 4 * column + 2] = product.get(3 * column + 2, lane);
                    buffer[at + 4 * column + 3] = bind.array[4 * column + 3];
                }
            }
        }
    }

    private void state(Program p) {
        Rows left = p.rows(model), right = p.shared(bind), result = p.rows(product.window);
        for (int line = 0; line < 3; line++) {
            for (int column = 0; column < 4; column++) {
                Value sum = left.value(line).mul(right.value(4 * column));
                for (int k = 1; k < 4; k++) {
                    sum = sum.add(left.value(3 * k + line).mul(right.value(4 * column + k)));
                }
                result.store(3 * column + line, sum);
            }
        }
    }
}
