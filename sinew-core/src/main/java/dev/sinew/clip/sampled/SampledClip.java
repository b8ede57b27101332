package dev.sinew.clip.sampled;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * A clip as evenly spaced poses. A <i>frame</i> is one of its times. A <i>sample</i> is an index into what
 * {@link Filters} see: the samples leave out frames that are no motion, and run on past both ends of a loop, so that it
 * has no seam. Poses are worked out when asked for, so a long take needs little memory. Immutable.
 */
public final class SampledClip {
    /** Frames a second, for a clip that has none of its own, and the rate at which speeds and pops are judged. */
    public static final int USUAL_RATE = 30;

    /** Fewer keys a second than this are an animator's poses, not frames. */
    private static final float SLOWEST_RATE = 9.5f;

    /** In steps: how far a frame's time may be off, as files round it. */
    private static final double JITTER = 0.1;

    /** Keys that would need more steps than this each are bursts and pauses, and have no rate. */
    private static final int MOST_STEPS_A_KEY = 16;
    /** How long a loop is run on at each end, in seconds: longer than any filter reaches. */
    private static final float RUN_ON = 2;

    public final Clip clip;
    public final KeyTimes times;

    /** Seconds between samples. */
    public final float step;

    /** The first frame that is motion: above 0 after a calibration pose. */
    public final int first;

    /** The frames in a lap; 0 if the clip is no loop. */
    public final int period;

    /** How many samples there are. */
    public final int count;

    private final int margin;

    private SampledClip(Clip clip, KeyTimes times, int first, int period) {
        this.clip = clip;
        this.times = times;
        this.first = first;
        this.period = period;
        step = times.count() > 1 ? times.last() / (times.count() - 1) : 1f / USUAL_RATE;
        margin = period > 0 ? samples(RUN_ON) : 0;
        count = times.count() - first + 2 * margin;
    }

    /** At the clip's own keys, if they are frames; else at about the usual rate. */
    public static SampledClip of(Clip clip) {
        float duration = clip.duration();
        KeyTimes times = fullest(
                clip.tracks().stream().map(Track::curve).filter(curve -> curve.interpolation() != Interpolation.CUBIC));
        if (!areFrames(times, duration)) {
            double step = duration > 0 ? (double) duration / Math.max(1, Math.round(duration * USUAL_RATE)) : 1;
            times = KeyTimes.spanning(duration, step);
        }
        return new SampledClip(clip, times, 0, 0);
    }

    /**
     * The clip itself or, if it was baked faster than the usual rate and cut between two frames, with even frames at
     * about its own rate.
     */
    public static Clip evened(Clip clip) {
        KeyTimes keys = fullestKeys(clip);
        float step = Filters.median(Filters.of(keys.count() - 1, key -> keys.time(key + 1) - keys.time(key)));
        int steps = Math.round(clip.duration() / step);
        if (!(step * USUAL_RATE < 1 - JITTER)
                || steps > MOST_STEPS_A_KEY * keys.count()
                || areFrames(keys, clip.duration())) {
            return clip;
        }
        KeyTimes times = KeyTimes.spanning(clip.duration(), (double) clip.duration() / Math.max(1, steps));
        SampledClip even = new SampledClip(clip, times, 0, 0);
        return even.filtered(track -> true, (track, signal) -> signal).clip;
    }

    /** Whether the frames are the clip's own keys. */
    public boolean hasOwnFrames() {
        return times.equals(fullestKeys(clip));
    }

    /** The times of the track that has the most keys. */
    public static KeyTimes fullestKeys(Clip clip) {
        return fullest(clip.tracks().stream().map(Track::curve));
    }

    private static KeyTimes fullest(Stream<Curve> curves) {
        return curves.map(Curve::times)
                .max(Comparator.comparingInt(KeyTimes::count))
                .orElse(KeyTimes.of(0));
    }

    private static boolean areFrames(KeyTimes keys, float duration) {
        double step = (double) duration / Math.max(1, keys.count() - 1);
        for (int key = 0; key < keys.count(); key++) {
            if (Math.abs(keys.time(key) - key * step) > JITTER * step) {
                return false;
            }
        }
        return keys.count() > 1 && step * SLOWEST_RATE < 1;
    }

    /** With the samples starting at this time, unless that would leave fewer than three. */
    public SampledClip startingAt(float seconds) {
        int skipped = samples(seconds);
        return new SampledClip(clip, times, times.count() - skipped > 2 ? skipped : 0, 0);
    }

    /** As a loop that starts again after so many frames; 0 for no loop. */
    public SampledClip looping(int frames) {
        return new SampledClip(clip, times, first, frames);
    }

    /** How many samples last so long. */
    public int samples(float seconds) {
        return Math.round(seconds / step);
    }

    /** How many samples make one step at the usual rate; at least 1. */
    public int usualStride() {
        return Math.max(1, samples(1f / USUAL_RATE));
    }

    public int frame(int sample) {
        return period > 0 ? Math.floorMod(sample - margin, period) : sample + first;
    }

    public int sample(int frame) {
        return frame - first + margin;
    }

    /** Which lap of a loop a sample is in: 0 for the clip itself, and negative before it. */
    public int lap(int sample) {
        return period > 0 ? Math.floorDiv(sample - margin, period) : 0;
    }

    public Pose pose(int frame, Pose dest) {
        return clip.sample(times.time(frame), dest);
    }

    /** A joint's local rotation at each sample. */
    public Quaternionf[] rotations(int joint) {
        Optional<Curve> curve = clip.curve(joint, Property.ROTATION);
        Quaternionf[] rotations = new Quaternionf[count];
        Arrays.setAll(
                rotations,
                i -> curve.isPresent()
                        ? curve.get().rotation(times.time(frame(i)), new Quaternionf())
                        : clip.skeleton().restRotation(joint, new Quaternionf()));
        return rotations;
    }

    /**
     * With each frame's pose edited, given its sample. A track that the edit leaves alone keeps its keys and
     * interpolation.
     */
    public SampledClip edited(ObjIntConsumer<Pose> edit) {
        Skeleton skeleton = clip.skeleton();
        ClipRecorder recorder = new ClipRecorder(skeleton, times).keeping(clip);
        Pose before = new Pose(skeleton), after = new Pose(skeleton);
        boolean[] changed = new boolean[before.locals().length];
        for (int frame = 0; frame < times.count(); frame++) {
            after.set(pose(frame, before));
            if (frame >= first) {
                edit.accept(after, sample(frame));
            }
            for (int i = 0; i < changed.length; i++) {
                changed[i] |= before.locals()[i] != after.locals()[i];
            }
            recorder.add(after);
        }
        Clip.Builder result = clip.toBuilder();
        for (Track track : recorder.build(clip.name()).tracks()) {
            int start = track.property().index(track.joint());
            if (IntStream.range(start, start + track.property().width()).anyMatch(i -> changed[i])) {
                result.track(track);
            }
        }
        return new SampledClip(result.build(), times, first, period);
    }

    /** With each chosen track that moves keyed anew at every frame, from a filter over its samples. */
    public SampledClip filtered(Predicate<Track> chosen, BiFunction<Track, Signal, Signal> filter) {
        Clip.Builder result = clip.toBuilder();
        for (Track track : clip.tracks()) {
            if (track.curve().isConstant() || !chosen.test(track)) {
                continue;
            }
            Signal filtered = filter.apply(track, signal(track, count, this::frame));
            Signal calibration = signal(track, first, frame -> frame);
            int width = track.property().width();
            float[] keys = new float[times.count() * width];
            for (int frame = 0; frame < times.count(); frame++) {
                if (frame < first) {
                    calibration.write(frame, keys, frame * width);
                } else {
                    filtered.write(sample(period > 0 ? frame % period : frame), keys, frame * width);
                }
            }
            result.track(track.joint(), track.property(), times, Interpolation.LINEAR, keys);
        }
        return new SampledClip(result.build(), times, first, period);
    }

    private Signal signal(Track track, int length, IntUnaryOperator frame) {
        Curve curve = track.curve();
        return track.property() == Property.ROTATION
                ? Signal.ofRotations(length, i -> curve.rotation(times.time(frame.applyAsInt(i)), new Quaternionf()))
                : Signal.ofVectors(length, i -> curve.vector(times.time(frame.applyAsInt(i)), new Vector3f()));
    }
}
