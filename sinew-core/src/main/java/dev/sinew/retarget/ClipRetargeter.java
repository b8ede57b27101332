package dev.sinew.retarget;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.clip.sampled.TravelPath;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.legs.contact.CalibrationFrame;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Plays one of the source's clips through a {@link Retargeter}, and keys the result as a clip of the character's. A
 * clip that loops still loops, and a track that never changes gets one key.
 */
public final class ClipRetargeter {
    /** Keys that differ by less than this share of their size differ by rounding alone. */
    private static final float ROUNDING = 2e-6f;
    /** No joint is further than this from where it began at the end of a loop, which may be cut between frames. */
    private static final float LOOP_SEAM = Trig.radians(4);

    private final Retargeter retargeter;
    private final Clip clip;
    private final float calibrationEnd;
    private float from;
    private float to;
    private double step = 1.0 / 30;
    private boolean ownKeys;
    private boolean dropCalibration;
    private @Nullable Float floor;
    private @Nullable ClipContacts contacts;

    private ClipRetargeter(Retargeter retargeter, Clip clip) {
        if (!clip.skeleton().names().equals(retargeter.source.skeleton().names())) {
            throw new InputException("the clip \"" + clip.name() + "\" was made for another skeleton than the source");
        }
        this.retargeter = retargeter;
        this.clip = clip;
        to = clip.duration();
        calibrationEnd = retargeter.source.body == null ? 0 : CalibrationFrame.end(retargeter.source.body, clip);
    }

    /** Baking resets the retargeter and sets its floor; its other options are used as they are. */
    public static ClipRetargeter of(Retargeter retargeter, Clip clip) {
        return new ClipRetargeter(retargeter, clip);
    }

    /** Whether the clip's first frame is a pose apart from its motion, such as the CMU captures' T-pose. */
    public boolean hasCalibrationFrame() {
        return calibrationEnd > 0;
    }

    /** Leaves out the calibration frame, if there is one. Off by default. */
    public ClipRetargeter dropCalibrationFrame(boolean drop) {
        dropCalibration = drop;
        return this;
    }

    /** Takes just this part of the clip, in seconds. The result starts at 0, and ends with the clip at the latest. */
    public ClipRetargeter range(float from, float to) {
        if (!(from >= 0 && to >= from && from <= clip.duration())) {
            throw new InputException("the range from " + from + " s" + (Float.isInfinite(to) ? "" : " to " + to + " s")
                    + " is not in the clip \"" + clip.name() + "\", which lasts " + clip.duration() + " s");
        }
        this.from = from;
        this.to = Math.min(to, clip.duration());
        return this;
    }

    /** Keys a second; 30 by default. The last instant is always keyed too. */
    public ClipRetargeter fps(double keysPerSecond) {
        if (!(keysPerSecond > 0 && Double.isFinite(keysPerSecond))) {
            throw new InputException("fps is " + keysPerSecond + "; it must be above 0");
        }
        step = 1 / keysPerSecond;
        ownKeys = false;
        return this;
    }

    /** Keys the times of the clip's own fullest track, such as a capture's frames, rather than at a rate. */
    public ClipRetargeter ownKeys() {
        ownKeys = true;
        return this;
    }

    /** The height of the clip's floor, along the source's up in its model units. By default it is estimated. */
    public ClipRetargeter floor(float height) {
        floor = height;
        return this;
    }

    /** How many times a foot is planted in the source's whole clip, as {@code sinew check} counts them. */
    @Internal
    public int contactCount() {
        ClipContacts found = contacts();
        return found == null ? 0 : found.count();
    }

    private @Nullable ClipContacts contacts() {
        if (contacts == null) {
            contacts = retargeter.source.contacts(clip);
        }
        return contacts;
    }

    /** The time in the source's clip at which the result starts, in seconds. */
    @Internal
    public float start() {
        return Math.min(to, dropCalibration ? Math.max(from, calibrationEnd) : from);
    }

    /** The character's clip, under the source's name. */
    public Clip bake() {
        if (floor != null) {
            retargeter.floor(floor);
        } else {
            retargeter.floorOf(contacts());
        }
        float start = start();
        KeyTimes played = playedTimes(start), keyed = shifted(played, start);
        Vector3f[] path = retargeter.takesTravelOut() ? path(played, keyed) : null;
        Pose source = new Pose(clip.skeleton()), pose = new Pose(retargeter.target.skeleton());
        ClipRecorder recorder = new ClipRecorder(pose.skeleton(), keyed);
        retargeter.reset();
        // A loop is played twice, so that it begins with its feet as it ends.
        boolean loops = loops(start);
        for (int lap = loops ? 0 : 1; lap < 2; lap++) {
            for (int key = 0; key < played.count(); key++) {
                float dt = key == 0 ? 0 : played.time(key) - played.time(key - 1);
                if (key > 0 && played.time(key - 1) < calibrationEnd) {
                    retargeter.reset();
                }
                retargeter.retarget(clip.sample(played.time(key), source), dt, path == null ? null : path[key], pose);
                if (lap == 1) {
                    recorder.add(pose);
                }
            }
        }
        Clip baked = recorder.build(clip.name());
        if (loops && retargeter.corrects()) {
            retargeter.retarget(clip.sample(start, source), 0, path == null ? null : path[0], pose);
            baked = LoopSeam.closed(baked, keyed, pose);
        }
        return withStillTracksCut(withPopsLimited(baked));
    }

    private Clip withPopsLimited(Clip baked) {
        Humanoid actor = retargeter.source.body, body = retargeter.target.body;
        ClipContacts found = actor != null && body != null && retargeter.corrects() ? contacts() : null;
        return actor == null || body == null || found == null
                ? baked
                : PopLimit.limited(actor, found.clip, body, baked);
    }

    private KeyTimes playedTimes(float start) {
        float[] inner = (ownKeys ? SampledClip.fullestKeys(clip) : KeyTimes.spanning(to - start, step)).toArray();
        float offset = ownKeys ? 0 : start;
        // A key a hair from an end would be that end twice.
        float hair = 1e-4f + 1e-6f * to;
        float[] times = new float[inner.length + 2];
        int count = 0;
        times[count++] = start;
        for (float time : inner) {
            if (time + offset > times[count - 1] + hair && time + offset < to - hair) {
                times[count++] = time + offset;
            }
        }
        if (to > start) {
            times[count++] = to;
        }
        return KeyTimes.of(Arrays.copyOf(times, count));
    }

    private static KeyTimes shifted(KeyTimes times, float start) {
        float[] shifted = times.toArray();
        for (int key = 0; key < shifted.length; key++) {
            shifted[key] -= start;
        }
        return KeyTimes.of(shifted);
    }

    private Vector3f[] path(KeyTimes played, KeyTimes keyed) {
        Pose pose = new Pose(clip.skeleton());
        Vector3f[] spots = new Vector3f[played.count()];
        for (int key = 0; key < spots.length; key++) {
            Vector3f pelvis = retargeter.source.pelvis(clip.sample(played.time(key), pose), new Vector3f());
            spots[key] = retargeter.space.ground(pelvis, pelvis);
        }
        return TravelPath.through(spots, keyed, retargeter.space.size);
    }

    private boolean loops(float start) {
        ClipContacts found = start == 0 && to == clip.duration() && retargeter.corrects() ? contacts() : null;
        if (found != null && found.lap.frames() > 0) {
            return true;
        }
        // Without a lap of the legs, it loops if it ends as it began.
        Pose first = clip.sample(start, new Pose(clip.skeleton())), last = clip.sample(to, new Pose(clip.skeleton()));
        Quaternionf a = new Quaternionf(), b = new Quaternionf();
        return IntStream.range(0, clip.skeleton().jointCount())
                .allMatch(joint -> Rotations.angle(first.rotation(joint, a), last.rotation(joint, b)) < LOOP_SEAM);
    }

    private static Clip withStillTracksCut(Clip clip) {
        Clip.Builder cut = clip.toBuilder();
        for (Track track : clip.tracks()) {
            Property property = track.property();
            float[] values = track.curve().values();
            float[] first = Arrays.copyOf(values, property.width());
            float size = 0, change = 0;
            for (int i = 0; i < values.length; i++) {
                size = Math.max(size, Math.abs(values[i]));
                change = Math.max(change, Math.abs(values[i] - first[i % first.length]));
            }
            if (change <= ROUNDING * size) {
                cut.track(track.joint(), property, KeyTimes.of(0), Interpolation.LINEAR, first);
            }
        }
        return cut.build();
    }
}
