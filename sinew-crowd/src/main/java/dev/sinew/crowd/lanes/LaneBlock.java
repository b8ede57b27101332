package dev.sinew.crowd.lanes;

import dev.sinew.clip.Clip;
import dev.sinew.crowd.block.Block;
import dev.sinew.rig.Component;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skin;
import dev.sinew.solver.internal.Planner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.joml.Matrix4f;

/** A block whose poses lie in lanes. */
final class LaneBlock extends Block {
    /** What is known of a place in the run order, by lane. */
    static final class Place {
        /** The component, if it was last planned without the pose; while it stays steady, it can be again. */
        final Component<?>[] steady = new Component<?>[SIZE];

        final Planner[] planners = new Planner[SIZE];

        /** The lanes that the single path has to measure in this update. */
        int unmeasured;
    }

    final LanePose pose;
    /** Each lane's run order. */
    final Component<?>[][] components = new Component<?>[SIZE][];

    private final LaneEngine engine;
    private final Map<Clip, LaneClip> played = new WeakHashMap<>();
    private final List<Place> places = new ArrayList<>();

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

    Place place(int place) {
        while (places.size() <= place) {
            places.add(new Place());
        }
        return places.get(place);
    }

    @Override
    protected void solve(int worker) {
        engine.worker(worker).update(this);
    }

    @Override
    @SuppressWarnings("NullAway") // Arrays of components hold null for none.
    protected void setPose(int lane, Pose from) {
        pose.write(lane, engine.tree.all, from);
        pose.writeMatrices(lane, from);
        for (Place place : places) {
            place.steady[lane] = null;
        }
    }

    @Override
    public Pose pose(int lane, Pose dest) {
        return pose.read(lane, dest);
    }

    @Override
    public Matrix4f modelMatrix(int lane, int joint, Matrix4f dest) {
        return pose.matrix(lane, joint, dest);
    }

    @Override
    public void skin(Skin skin, float[] buffer, int worker) {
        engine.worker(worker).skin.write(skin, this, buffer);
    }
}
