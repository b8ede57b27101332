package dev.sinew.retarget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.Figures;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import java.util.List;
import java.util.function.BiConsumer;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Source motions for bodies with unturned joints, and what the tests ask of poses. */
final class Motions {
    private Motions() {}

    static Pose rest(Humanoid body) {
        return new Pose(body.skeleton());
    }

    /** Moves the hips, while the feet stay flat where they rest. */
    static Pose overPlantedFeet(Humanoid body, float x, float y, float z, Pose pose) {
        pose.setToRest()
                .setTranslation(
                        1, body.skeleton().restTranslation(1, new Vector3f()).add(x, y, z));
        for (Slot foot : List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT)) {
            TwoBoneSolver.of(body, foot).solve(pose, Figures.position(rest(body), foot.key()));
            pose.setModelRotation(body.joint(foot), new Quaternionf());
        }
        return pose;
    }

    static Clip clip(Humanoid body, float seconds, BiConsumer<Float, Pose> motion) {
        KeyTimes times = KeyTimes.spanning(seconds, 1 / 60.0);
        ClipRecorder recorder = new ClipRecorder(body.skeleton(), times);
        for (float time : times.toArray()) {
            Pose pose = rest(body);
            motion.accept(time, pose);
            recorder.add(pose);
        }
        return recorder.build("motion");
    }

    static Vector3f between(Pose pose, String from, String to) {
        return Figures.position(pose, to).sub(Figures.position(pose, from));
    }

    static void assertNear(Vector3f actual, Vector3f expected, float tolerance) {
        assertThat(actual.distance(expected))
                .as(actual + " against " + expected)
                .isLessThan(tolerance);
    }
}
