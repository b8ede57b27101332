package dev.sinew.io.stored;

import dev.sinew.rig.Rig;
import dev.sinew.rig.Snapshots;
import dev.sinew.skeleton.Pose;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/** A stored rig file that runs over a clip, and is saved as a snapshot. */
final class RigScene implements Scene {
    final Rig rig;
    private final String clip;
    private final Map<Integer, Runnable> cues = new HashMap<>();
    private IntConsumer input = frame -> {};

    RigScene(String rigFile, String clip) {
        rig = Stored.rig(rigFile);
        this.clip = clip;
    }

    /** Adds a one-off call before a frame. */
    RigScene at(int frame, Runnable cue) {
        cues.put(frame, cue);
        return this;
    }

    /** Sets what the program does before every frame. */
    RigScene everyFrame(IntConsumer input) {
        this.input = input;
        return this;
    }

    @Override
    public void cue(int frame) {
        cues.getOrDefault(frame, () -> {}).run();
    }

    @Override
    public Map<String, Transform> play(int frame) {
        input.accept(frame);
        Pose pose = Stored.pose(clip, frame);
        return Stored.joints(rig.solve(pose, DT, pose));
    }

    @Override
    public byte[] save() {
        return Snapshots.save(rig);
    }

    @Override
    public List<String> restore(byte[] saved) {
        return Snapshots.restore(rig, saved);
    }
}
