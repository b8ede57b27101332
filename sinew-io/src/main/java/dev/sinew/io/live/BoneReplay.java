package dev.sinew.io.live;

import dev.sinew.clip.Clip;
import dev.sinew.io.format.DeviceNames;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.tracking.Recording;
import java.util.List;
import java.util.function.DoubleConsumer;

/** Retargets the whole-body bones in a raw recording: its rows that are named as {@code bone/Hips} is. */
public final class BoneReplay {
    private final Recording recording;
    private final Rig rig;

    /** The rig must be a humanoid's. It runs over the retargeted pose. */
    public BoneReplay(Recording recording, Rig rig) {
        this.recording = recording.withOnly(BoneReplay::isBone);
        this.rig = rig;
    }

    /** Whether one of a recording's {@linkplain Recording#devices names} is a bone's, and no device's. */
    public static boolean isBone(String name) {
        return DeviceNames.isBone(name);
    }

    /**
     * Keys the whole recording. A bone that falls silent stays as it was.
     *
     * @param progress is told the share that is done, up to 1
     */
    public Clip bake(String name, double keysPerSecond, DoubleConsumer progress) {
        BoneRetargeter body = new BoneRetargeter(rig);
        List<String> bones = recording.devices();
        // The whole skeleton is known from the start, though its first frame came in several packets.
        for (String bone : bones) {
            recording.reading(bone, recording.times(bone).get(0)).ifPresent(reading -> body.read(bone, reading));
        }
        rig.time(0).reset();
        Pose solved = new Pose(rig.skeleton());
        return recording.bake(rig.skeleton(), name, keysPerSecond, progress, (time, dt) -> {
            bones.forEach(bone -> recording.reading(bone, time).ifPresent(reading -> body.read(bone, reading)));
            return body.solve(dt, solved);
        });
    }
}
