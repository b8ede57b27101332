package dev.sinew.io;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.edit.ClipEditor;
import dev.sinew.edit.Edits;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.legs.contact.CalibrationFrame;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import java.util.Arrays;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Sample captures, and measures of a clip by forward kinematics alone. Lengths are in legs. */
final class Takes {
    private Takes() {}

    static Model model(String name) {
        return Models.read(RealData.file("bvh/" + name + ".bvh"));
    }

    /** Without any calibration pose, and no longer than so many seconds. */
    static Clip motion(Model model, float seconds) {
        Clip clip = model.clips().get(0);
        float start = CalibrationFrame.end(Humanoid.detect(model.skeleton()), clip);
        return edit(clip, Edits.NONE.trim(start, Math.min(clip.duration(), start + seconds)));
    }

    static Clip edit(Clip clip, Edits edits) {
        return ClipEditor.forSkeleton(clip.skeleton()).edit(clip, edits).clip();
    }

    /** Every joint that the clip turns is turned further, about each axis by a normal deviate, by 1° in all. */
    static Clip noisy(Clip clip, long seed) {
        Random random = new Random(seed);
        double sigma = Math.toRadians(1) / Math.sqrt(3);
        return SampledClip.of(clip)
                .edited((pose, frame) -> clip.tracks().stream()
                        .filter(track -> track.property() == Property.ROTATION)
                        .forEach(track -> pose.setRotation(
                                track.joint(),
                                pose.rotation(track.joint(), new Quaternionf())
                                        .rotateXYZ(
                                                (float) (sigma * random.nextGaussian()),
                                                (float) (sigma * random.nextGaussian()),
                                                (float) (sigma * random.nextGaussian())))))
                .clip;
    }

    static Vector3f[][] positions(Clip clip, float leg) {
        return positions(clip, SampledClip.fullestKeys(clip), leg);
    }

    /** By frame and joint. */
    static Vector3f[][] positions(Clip clip, KeyTimes times, float leg) {
        Vector3f[][] all = new Vector3f[times.count()][clip.skeleton().jointCount()];
        Pose pose = new Pose(clip.skeleton());
        for (int frame = 0; frame < all.length; frame++) {
            clip.sample(times.time(frame), pose);
            Arrays.setAll(
                    all[frame],
                    joint -> pose.modelPosition(joint, new Vector3f()).div(leg));
        }
        return all;
    }

    static double furthest(Vector3f[][] a, Vector3f[][] b) {
        double most = 0;
        for (int frame = 0; frame < a.length; frame++) {
            for (int joint = 0; joint < a[frame].length; joint++) {
                most = Math.max(most, a[frame][joint].distance(b[frame][joint]));
            }
        }
        return most;
    }

    /** The second difference at a frame, in legs. */
    static Vector3f acceleration(Vector3f[][] path, int frame, int joint) {
        return new Vector3f(path[frame - 1][joint]).add(path[frame + 1][joint]).fma(-2, path[frame][joint]);
    }
}
