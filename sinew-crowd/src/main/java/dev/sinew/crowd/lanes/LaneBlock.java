package dev.sinew.crowd.lanes;

import dev.sinew.crowd.block.Block;
import dev.sinew.rig.Component;
import dev.sinew.rig.Placement;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4f;

/** A block whose poses lie in lanes. */
final class LaneBlock extends Block {
    final KeptPoses poses;

    /** Each lane's run order. */
    final Component<?>[][] components = new Component<?>[SIZE][];

    private final LaneEngine engine;
    private final Rig[] rigs = new Rig[SIZE];
    private final Placement[] placements = new Placement[SIZE];
    private final List<Place> places = new ArrayList<>();

    LaneBlock(LaneEngine engine) {
        this.engine = engine;
        poses = new KeptPoses(engine.tree);
    }

    /** The lanes that have characters. */
    int lanes() {
        return (int) ((1L << count) - 1);
    }

    /** The character's rig, without a visit to its actor. */
    Rig rig(int lane) {
        return rigs[lane];
    }

    Placement placement(int lane) {
        return placements[lane];
    }

    /** What it keeps for a stage. Places are first asked for in their order. */
    Place place(int number, Stage stage) {
        if (number == places.size()) {
            places.add(stage.newPlace());
        }
        return places.get(number);
    }

    @Override
    protected void solve(int worker) {
        engine.worker(worker).update(this);
    }

    @Override
    protected void setPose(int lane, Pose from) {
        poses.set(lane, from);
        rigs[lane] = actors[lane].rig();
        placements[lane] = rigs[lane].placement();
    }

    @Override
    @SuppressWarnings("NullAway") // An empty lane is never read, and must not keep a character alive.
    protected void vacate(int lane) {
        places.forEach(place -> place.vacate(lane));
        rigs[lane] = null;
        placements[lane] = null;
        components[lane] = null;
    }

    @Override
    public Pose pose(int lane, Pose dest) {
        return poses.pose(lane, dest);
    }

    @Override
    public Matrix4f modelMatrix(int lane, int joint, Matrix4f dest) {
        return poses.matrix(lane, joint, dest);
    }

    @Override
    public void skin(Skin skin, float[] buffer, int worker) {
        engine.worker(worker).skin.write(skin, this, buffer);
    }
}
