package dev.sinew.legs.contact;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.List;
import org.joml.Vector3f;

/** Notices a pose that was put in front of a capture: a first key from which the body jumps into its motion. */
public final class CalibrationFrame {
    /** Each limb's bones, from the first slot to the second. */
    private static final List<List<Slot>> BONES = List.of(
            List.of(Slot.LEFT_UPPER_ARM, Slot.LEFT_LOWER_ARM),
            List.of(Slot.RIGHT_UPPER_ARM, Slot.RIGHT_LOWER_ARM),
            List.of(Slot.LEFT_UPPER_LEG, Slot.LEFT_FOOT),
            List.of(Slot.RIGHT_UPPER_LEG, Slot.RIGHT_FOOT));

    private static final float ROUGHLY = Trig.radians(25);
    /** A jump is at least this far for each key, and this many times the step that follows it. */
    private static final float LEAST_JUMP = Trig.radians(10), JUMP_RATIO = 4;
    /** A leap is at least this many leg lengths, and this many times the step that follows it. */
    private static final float LEAST_LEAP = 0.2f, LEAP_RATIO = 6;
    /** In seconds. Keys further apart than this are an animator's, not a capture's. */
    private static final float LONGEST_FRAME = 0.11f;
    /** In seconds: a converter that filters the capture spreads the jump over up to this long. */
    private static final float LONGEST_BLEND = 0.07f;

    private CalibrationFrame() {}

    /** The time in seconds of the first key after the pose; 0 if the clip has none. */
    public static float end(Humanoid body, Clip clip) {
        KeyTimes times = SampledClip.fullestKeys(clip);
        if (times.count() < 3 || times.time(1) > LONGEST_FRAME) {
            return 0;
        }
        return times.count() > 3 && leaps(body, clip, times) ? times.time(1) : endOfTPose(body, clip, times);
    }

    /** Whatever the first pose is, no body leaves it so fast and then slows so much. */
    private static boolean leaps(Humanoid body, Clip clip, KeyTimes times) {
        float leap = largestMove(body, clip, times.time(0), times.time(1));
        return leap > LEAST_LEAP * body.legLength()
                && leap > LEAP_RATIO * largestMove(body, clip, times.time(1), times.time(2));
    }

    private static float largestMove(Humanoid body, Clip clip, float start, float end) {
        Pose from = clip.sample(start, new Pose(body.skeleton())), to = clip.sample(end, new Pose(body.skeleton()));
        float largest = 0;
        for (int joint : body.joints().values()) {
            Vector3f was = from.modelPosition(joint, new Vector3f());
            largest = Math.max(largest, was.distance(to.modelPosition(joint, new Vector3f())));
        }
        return largest;
    }

    /** A T-pose is told on less evidence, so also where the jump is spread over a few keys. */
    private static float endOfTPose(Humanoid body, Clip clip, KeyTimes times) {
        List<Vector3f> first = bones(body, clip, times.time(0));
        if (!isTPose(first)) {
            return 0;
        }
        for (int key = 1; key + 1 < times.count() && (key == 1 || times.time(key) < LONGEST_BLEND); key++) {
            List<Vector3f> arrived = bones(body, clip, times.time(key));
            float step = largestTurn(arrived, bones(body, clip, times.time(key + 1)));
            if (largestTurn(first, arrived) / (float) key > Math.max(LEAST_JUMP, JUMP_RATIO * step)) {
                return times.time(key);
            }
        }
        return 0;
    }

    private static List<Vector3f> bones(Humanoid body, Clip clip, float time) {
        Pose pose = clip.sample(time, new Pose(body.skeleton()));
        return BONES.stream()
                .map(ends -> pose.modelPosition(body.joint(ends.get(1)), new Vector3f())
                        .sub(pose.modelPosition(body.joint(ends.get(0)), new Vector3f())))
                .toList();
    }

    /** Whether the arms point away from each other, square to the legs. */
    private static boolean isTPose(List<Vector3f> bones) {
        Vector3f down = bones.get(2).add(bones.get(3), new Vector3f());
        return Math.abs(Vectors.angle(bones.get(0), down) - Trig.PI / 2) < ROUGHLY
                && Math.abs(Vectors.angle(bones.get(1), down) - Trig.PI / 2) < ROUGHLY
                && Vectors.angle(bones.get(0), bones.get(1)) > Trig.PI - 2 * ROUGHLY;
    }

    private static float largestTurn(List<Vector3f> from, List<Vector3f> to) {
        float largest = 0;
        for (int i = 0; i < from.size(); i++) {
            largest = Math.max(largest, Vectors.angle(from.get(i), to.get(i)));
        }
        return largest;
    }
}
