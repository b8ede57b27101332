package dev.sinew.io.mannequin;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.procedural.Walker;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;

/** A walk on the spot: one cycle of a {@link Walker} that has got into its stride, from the left heel's strike. */
public final class Walk {
    /** In metres a second. */
    public static final float SPEED = 1.2f;

    /** The seconds that two steps take. */
    static final float PERIOD = 1.1f;

    private static final int KEYS = 66;
    private static final Clip CYCLE = record(new Bones().skeleton());

    private Walk() {}

    static void pose(Puppet puppet, float time) {
        puppet.copy(CYCLE.sample(time % PERIOD, new Pose(CYCLE.skeleton())));
        for (Side side : Side.values()) {
            puppet.relaxHand(side);
        }
    }

    private static Clip record(Skeleton skeleton) {
        Walker walker = Walker.of(Humanoid.detect(skeleton)).speed(SPEED);
        walker.stepper().pace(SPEED * PERIOD, PERIOD);
        Pose pose = walker.advance(3 * PERIOD, new Pose(skeleton));
        walker.advance((1 - walker.stepper().phase()) * PERIOD, pose);
        ClipRecorder recorder = new ClipRecorder(skeleton, KeyTimes.evenly(KEYS + 1, (double) PERIOD / KEYS));
        Pose first = new Pose(skeleton).set(pose);
        for (int key = 0; key < KEYS; key++) {
            recorder.add(pose);
            walker.advance(PERIOD / KEYS, pose);
        }
        recorder.add(first);
        return recorder.build("walk");
    }
}
