package dev.sinew.motion;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Track;
import dev.sinew.feet.internal.Sliding;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.motion.internal.CalibrationFrame;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The evenly spaced samples at which a clip is studied. They leave out a calibration pose in frame 0, and run on past
 * both ends of a loop, so that filters see no seam. Points are in {@link BodySpace}.
 */
final class Timeline {
    /** Fewer keys a second than this are an animator's poses, not frames. */
    private static final float SLOWEST_RATE = 9.5f;
    /** How far a loop's hips, knees and feet may end from where they began, in leg lengths. */
    private static final float SEAM = 0.03f;
    /** The same for its head and hands, which need not match so well for the legs to loop. */
    private static final float UPPER_SEAM = 0.2f;
    /** How long a loop is run on at each end, in seconds. */
    private static final float RUN_ON = 2;

    private static final Vector3fc UP = new Vector3f(0, 1, 0);
    /** The hips come first, and then the hip joints. */
    private static final List<Slot> LEGS = List.of(
            Slot.HIPS,
            Slot.LEFT_UPPER_LEG,
            Slot.RIGHT_UPPER_LEG,
            Slot.LEFT_LOWER_LEG,
            Slot.RIGHT_LOWER_LEG,
            Slot.LEFT_FOOT,
            Slot.RIGHT_FOOT);

    private static final List<Slot> UPPER_BODY = List.of(Slot.HEAD, Slot.LEFT_HAND, Slot.RIGHT_HAND);

    final KeyTimes times;
    /** Seconds between samples. */
    final float step;
    /** The first frame that is motion: above 0 after a calibration pose. */
    final int first;
    /** The frames in a lap; 0 if the clip is no loop. */
    final int period;

    final int count;

    private final int margin;
    // A lap turns the body by this angle, and takes the hips from start to end.
    private float turn;
    private final Vector3f start = new Vector3f();
    private final Vector3f end = new Vector3f();

    Timeline(Humanoid body, Clip clip) {
        times = frames(clip);
        int frames = times.count();
        step = frames > 1 ? times.last() / (frames - 1) : 1f / Sliding.RATE;
        int skipped = samples(CalibrationFrame.end(body, clip));
        first = frames - skipped > 2 ? skipped : 0;
        period = frames > 4 && first == 0 ? findLoop(body, clip) : 0;
        margin = period > 0 ? samples(RUN_ON) : 0;
        count = frames - first + 2 * margin;
    }

    int samples(float seconds) {
        return Math.round(seconds / step);
    }

    int frame(int sample) {
        return period > 0 ? Math.floorMod(sample - margin, period) : sample + first;
    }

    int sample(int frame) {
        return frame - first + margin;
    }

    /** How far the laps before or after the first have turned the body about its up, in radians. */
    float turnAt(int sample) {
        return period > 0 ? turn * (float) Math.floorDiv(sample - margin, period) : 0;
    }

    /** A path by sample, from one by frame. */
    Vector3f[] unroll(Vector3f[] byFrame) {
        Vector3f[] path = new Vector3f[count];
        Quaternionf lap = Rotations.axisAngle(UP, turn, new Quaternionf());
        for (int i = margin; i < count; i++) {
            path[i] = period == 0 || i < margin + period
                    ? byFrame[frame(i)]
                    : Rotations.rotate(lap, path[i - period].sub(start, new Vector3f()), new Vector3f())
                            .add(end);
        }
        for (int i = margin - 1; i >= 0; i--) {
            path[i] = Rotations.unrotate(lap, path[i + period].sub(end, new Vector3f()), new Vector3f())
                    .add(start);
        }
        return path;
    }

    /** Makes a correction end a lap as it began it, by spreading what little difference there is over the lap. */
    void close(Vector3f[] correction) {
        if (period > 0) {
            Quaternionf lap = Rotations.axisAngle(UP, turn, new Quaternionf());
            Vector3f gap =
                    Rotations.rotate(lap, correction[margin], new Vector3f()).sub(correction[margin + period]);
            for (int i = 1; i <= period; i++) {
                correction[margin + i].fma((float) i / period, gap);
            }
        }
    }

    /** The clip's own keys, if they are frames; else about 30 a second. */
    private static KeyTimes frames(Clip clip) {
        float duration = clip.duration();
        return clip.tracks().stream()
                .map(Track::curve)
                .filter(curve -> curve.interpolation() != Interpolation.CUBIC)
                .map(Curve::times)
                .max(Comparator.comparingInt(KeyTimes::count))
                .filter(keys -> areFrames(keys, duration))
                .orElseGet(() -> KeyTimes.spanning(
                        duration,
                        duration > 0 ? (double) duration / Math.max(1, Math.round(duration * Sliding.RATE)) : 1));
    }

    private static boolean areFrames(KeyTimes keys, float duration) {
        double step = (double) duration / Math.max(1, keys.count() - 1);
        for (int key = 0; key < keys.count(); key++) {
            if (Math.abs(keys.time(key) - key * step) > 0.1 * step) {
                return false;
            }
        }
        return keys.count() > 1 && step * SLOWEST_RATE < 1;
    }

    /** A loop's last frame is its first again, or is one step short of it. */
    private int findLoop(Humanoid body, Clip clip) {
        int last = times.count() - 1;
        Vector3f[] begin = marks(body, clip, 0, LEGS), closed = marks(body, clip, last, LEGS);
        Vector3f[] previous = marks(body, clip, last - 1, LEGS), open = continued(previous, closed);
        // A step beyond the end is a guess, as good as the same guess is at the last frame and at the first.
        float doubt = farthest(continued(marks(body, clip, last - 2, LEGS), previous), closed)
                + farthest(continued(marks(body, clip, 2, LEGS), marks(body, clip, 1, LEGS)), begin);
        float closedGap = gap(begin, closed), openGap = gap(begin, open);
        if ((closedGap <= openGap ? closedGap > SEAM : openGap > SEAM + doubt) || onlyDrifts(body, clip)) {
            return 0;
        }
        Vector3f[] finish = closedGap <= openGap ? closed : open;
        if (!upperBodyReturns(body, clip, closedGap > openGap)) {
            return 0;
        }
        turn = turnBetween(begin, finish);
        start.set(begin[0]);
        end.set(finish[0]);
        end.y = Math.abs(end.y - start.y) < SEAM ? start.y : end.y;
        return closedGap <= openGap ? last : last + 1;
    }

    /** One who picks something up ends on the same feet, but with the hands elsewhere. */
    private boolean upperBodyReturns(Humanoid body, Clip clip, boolean oneStepShort) {
        List<Slot> slots = Stream.concat(LEGS.stream(), UPPER_BODY.stream().filter(body::has))
                .toList();
        int last = times.count() - 1;
        Vector3f[] closed = marks(body, clip, last, slots);
        Vector3f[] finish = oneStepShort ? continued(marks(body, clip, last - 1, slots), closed) : closed;
        return gap(marks(body, clip, 0, slots), finish) < UPPER_SEAM;
    }

    /** A body that glides along without a step also ends as it began, but a loop's feet could not be pinned. */
    private boolean onlyDrifts(Humanoid body, Clip clip) {
        List<Slot> feet = List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT);
        int last = times.count() - 1;
        Vector3f[] begin = marks(body, clip, 0, feet);
        Vector3f apart = begin[0].sub(begin[1], new Vector3f());
        for (int frame = 0; frame <= last; frame += Math.max(1, samples(0.1f))) {
            Vector3f[] now = marks(body, clip, frame, feet);
            if (now[0].sub(now[1]).distance(apart) > SEAM || Math.abs(now[1].y - begin[1].y) > SEAM) {
                return false;
            }
        }
        return farthest(begin, marks(body, clip, last, feet)) > SEAM / 3;
    }

    private static Vector3f[] continued(Vector3f[] from, Vector3f[] through) {
        Vector3f[] next = new Vector3f[from.length];
        Arrays.setAll(next, i -> from[i].lerp(through[i], 2, new Vector3f()));
        return next;
    }

    private static float gap(Vector3f[] begin, Vector3f[] finish) {
        Quaternionf lap = Rotations.axisAngle(UP, turnBetween(begin, finish), new Quaternionf());
        return farthest(
                Arrays.stream(begin)
                        .map(mark -> Rotations.rotate(lap, mark.sub(begin[0], new Vector3f()), new Vector3f())
                                .add(finish[0]))
                        .toArray(Vector3f[]::new),
                finish);
    }

    /** How far the line between the hip joints has turned; a little is just sway. */
    private static float turnBetween(Vector3f[] begin, Vector3f[] finish) {
        Vector3f from = begin[1].sub(begin[2], new Vector3f()), to = finish[1].sub(finish[2], new Vector3f());
        float angle = Vectors.signedAngle(from.mul(1, 0, 1), to.mul(1, 0, 1), UP);
        return Math.abs(angle) > Trig.radians(3) ? angle : 0;
    }

    private Vector3f[] marks(Humanoid body, Clip clip, int frame, Collection<Slot> slots) {
        Pose pose = clip.sample(times.time(frame), new Pose(clip.skeleton()));
        BodySpace space = new BodySpace(body);
        return slots.stream()
                .map(slot -> space.position(pose, body.joint(slot)))
                .toArray(Vector3f[]::new);
    }

    private static float farthest(Vector3f[] a, Vector3f[] b) {
        return Signals.quantile(Signals.of(a.length, i -> a[i].distance(b[i])), 1);
    }
}
