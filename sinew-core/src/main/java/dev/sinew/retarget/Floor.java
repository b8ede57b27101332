package dev.sinew.retarget;

import dev.sinew.clip.Clip;
import dev.sinew.feet.Sole;
import dev.sinew.feet.internal.Sliding;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.motion.internal.CalibrationFrame;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.joml.Vector3f;

/** Estimates the height of a clip's floor: the lowest level on which its feet stand. */
final class Floor {
    /** In leg lengths: how far apart the heights of one level may be. */
    private static final float LEVEL = 0.04f;
    /** In leg lengths a second: a foot that is slower than this may be standing. */
    private static final float SLOW = 4 * Sliding.STANDING;

    private static final int MOST_SAMPLES = 4000;

    private Floor() {}

    /** In the clip's units, along the body's up. */
    static float of(Humanoid body, Clip clip) {
        Vector3f up = body.up(new Vector3f()), at = new Vector3f(), before = new Vector3f();
        List<Sole> soles = List.of(Sole.of(body, Slot.LEFT_FOOT), Sole.of(body, Slot.RIGHT_FOOT));
        float leg = body.legLength();
        float start = CalibrationFrame.end(body, clip), tick = 1f / Sliding.RATE;
        int samples = Math.min(MOST_SAMPLES, 1 + (int) ((clip.duration() - start) / tick));
        Pose pose = new Pose(body.skeleton()), next = new Pose(body.skeleton());
        List<Float> standing = new ArrayList<>(), lowest = new ArrayList<>();
        for (int i = 0; i < samples; i++) {
            float time = start + (clip.duration() - start) * i / samples;
            clip.sample(time, pose);
            clip.sample(time + tick, next);
            float low = Float.POSITIVE_INFINITY;
            for (int joint : body.joints().values()) {
                low = Math.min(low, pose.modelPosition(joint, at).dot(up));
            }
            float hips = pose.modelPosition(body.joint(Slot.HIPS), at).dot(up);
            for (Sole sole : soles) {
                float height = Soles.lowest(sole, pose, up, at);
                low = Math.min(low, height);
                float moved = Soles.pivot(sole, next, at).distance(Soles.pivot(sole, pose, before));
                if (moved < SLOW * leg * tick && hips - height > 0.3f * leg) {
                    standing.add(height);
                }
            }
            lowest.add(low);
        }
        float floor = lowestLevel(standing.isEmpty() ? lowest : standing, leg);
        return isAuthoredOnZero(body, leg, floor, lowestLevel(lowest, leg)) ? 0 : floor;
    }

    /** The median of the heights that are near the lowest, outliers aside. */
    private static float lowestLevel(List<Float> heights, float leg) {
        Collections.sort(heights);
        float top = heights.get(heights.size() / 20) + LEVEL * leg;
        return heights.get(
                (int) heights.stream().filter(height -> height <= top).count() / 2);
    }

    /**
     * A character's clip that swims, falls or hangs has no floor of its own to find, and its other clips show that the
     * floor is at 0.
     */
    private static boolean isAuthoredOnZero(Humanoid body, float leg, float floor, float lowest) {
        int samples = body.skeleton().hints().sampleCount();
        if (Math.max(Math.abs(floor), Math.abs(lowest)) < LEVEL * leg) {
            return false;
        }
        Vector3f up = body.up(new Vector3f()), at = new Vector3f();
        Sole left = Sole.of(body, Slot.LEFT_FOOT), right = Sole.of(body, Slot.RIGHT_FOOT);
        Pose pose = new Pose(body.skeleton());
        int onZero = 0;
        for (int i = 0; i < samples; i++) {
            body.skeleton().hints().sample(i, pose);
            float height = Math.min(Soles.lowest(left, pose, up, at), Soles.lowest(right, pose, up, at));
            onZero += Math.abs(height) < LEVEL * leg / 2 ? 1 : 0;
        }
        return body.skeleton().hints().isSkinned(body.joint(Slot.HIPS)) && 3 * onZero > samples;
    }
}
