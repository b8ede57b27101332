package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Rows.ROW;

import dev.sinew.clip.Clip;
import dev.sinew.crowd.block.Block;
import dev.sinew.rig.Component;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.joml.Matrix4f;

/** A block whose poses lie in lanes. */
final class LaneBlock extends Block {
    final LanePose pose;

    private final LaneEngine engine;
    private final Map<Clip, LaneClip> played = new HashMap<>();

    private final List<Component<?>[]> steady = new ArrayList<>();

    LaneBlock(LaneEngine engine) {
        this.engine = engine;
        pose = new LanePose(engine.tree);
    }

    /** The clip's layout for sampling; the first time, the entries that it animates become live. */
    LaneClip prepared(Clip clip, Function<Clip, LaneClip> layouts) {
        LaneClip laid = played.get(clip);
        if (laid == null) {
            laid = layouts.apply(clip);
            played.put(clip, laid);
            for (int entry : laid.entries) {
                pose.makeLive(entry);
            }
        }
        return laid;
    }

    /** For a place in the run order: each lane's component, if that was steady and in the lanes last time. */
    Component<?>[] steady(int place) {
        while (steady.size() <= place) {
            steady.add(new Component<?>[SIZE]);
        }
        return steady.get(place);
    }

    @Override
    protected void solve(int worker) {
        engine.worker(worker).update(this);
    }

    @Override
    protected void setPose(int lane, Pose from) {
        pose.write(lane, engine.tree.all, from);
    }

    @Override
    public Pose pose(int lane, Pose dest) {
        return pose.read(lane, engine.tree.all, dest);
    }

    @Override
    public Matrix4f modelMatrix(int lane, int joint, Matrix4f dest) {
        pose.updateAll();
        float[] m = pose.matrices;
        int x = LanePose.matrixRow(joint) + lane, y = x + 3 * ROW, z = y + 3 * ROW, t = z + 3 * ROW;
        return dest.set(
                m[x],
                m[x + ROW],
                m[x + 2 * ROW],
                0,
                m[y],
                m[y + ROW],
                m[y + 2 * ROW],
                0,
                m[z],
                m[z + ROW],
                m[z + 2 * ROW],
                0,
                m[t],
                m[t + ROW],
                m[t + 2 * ROW],
                1);
    }

    @Override
    public void skin(Skin skin, float[] buffer, int worker) {
        engine.worker(worker).skin.write(skin, this, buffer);
    }
}
