package dev.sinew.tracking;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** What named devices read over time. Immutable. Its time starts at 0, with the first reading. */
public final class Recording {
    /** A device has dropped out when it is silent for this many seconds, and for three of its usual steps. */
    private static final double SILENCE = 0.25;

    private record Series(List<Double> times, List<Optional<Reading>> readings, double silence) {}

    private final Map<String, Series> series = new LinkedHashMap<>();
    private final float duration;

    private Recording(Recording other, UnaryOperator<Reading> change) {
        duration = other.duration;
        other.series.forEach((device, own) -> series.put(
                device,
                new Series(
                        own.times,
                        own.readings.stream().map(at -> at.map(change)).toList(),
                        own.silence)));
    }

    private Recording(Recording other) {
        duration = other.duration;
        series.putAll(other.series);
    }

    private Recording(Map<String, NavigableMap<Double, Optional<Reading>>> rows) {
        double start =
                rows.values().stream().mapToDouble(NavigableMap::firstKey).min().orElse(0);
        duration = (float)
                (rows.values().stream().mapToDouble(NavigableMap::lastKey).max().orElse(0) - start);
        rows.forEach((device, own) -> {
            List<Double> times = own.keySet().stream().map(time -> time - start).toList();
            double[] steps = new double[Math.max(1, times.size() - 1)];
            for (int i = 1; i < times.size(); i++) {
                steps[i - 1] = times.get(i) - times.get(i - 1);
            }
            Arrays.sort(steps);
            series.put(
                    device,
                    new Series(times, List.copyOf(own.values()), Math.max(SILENCE, 3 * steps[steps.length / 2])));
        });
    }

    /** Starts a recording with no readings. */
    public static Builder builder() {
        return new Builder();
    }

    /** This recording, taken to be of a room with Z up, turned about X so that Y is. Do this before any mirroring. */
    public Recording withZAsUp() {
        float half = (float) Math.sqrt(0.5);
        return new Recording(
                this,
                at -> new Reading(
                        new Vector3f(
                                at.position().x(),
                                at.position().z(),
                                -at.position().y()),
                        new Quaternionf(-half, 0, 0, half).mul(at.rotation())));
    }

    /** This recording, taken to be of a left-handed room with Y up such as Unity's, with every Z axis reversed. */
    public Recording withZReversed() {
        return new Recording(this, at -> {
            Quaternionfc q = at.rotation();
            return new Reading(
                    at.position().mul(1, 1, -1, new Vector3f()), new Quaternionf(-q.x(), -q.y(), q.z(), q.w()));
        });
    }

    /**
     * This recording, taken to be in Unreal's axes: left-handed, with Z up and X ahead for the room and for each device.
     * They become OpenXR's, with Y up and -Z ahead.
     */
    public Recording withUnrealAxes() {
        return new Recording(this, at -> {
            Vector3fc p = at.position();
            Quaternionfc q = at.rotation();
            // A reflection maps a rotation's axis as it does a vector, and reverses its sense.
            return new Reading(new Vector3f(p.y(), p.z(), -p.x()), new Quaternionf(-q.y(), -q.z(), q.x(), q.w()));
        });
    }

    /** This recording with only the devices whose names pass the test. Its times stay as they are. */
    @Internal
    public Recording withOnly(Predicate<String> device) {
        Recording kept = new Recording(this);
        kept.series.keySet().removeIf(device.negate());
        if (kept.series.isEmpty()) {
            throw new InputException("no device is left of " + devices());
        }
        return kept;
    }

    /** This recording in metres, filtered as {@link LiveTracking#jitter} does. */
    public Recording withoutJitter(float metres) {
        Recording calm = new Recording(this);
        calm.series.replaceAll((device, own) -> {
            ReadingFilter filter = new ReadingFilter();
            List<Optional<Reading>> readings = new ArrayList<>();
            for (int i = 0; i < own.times.size(); i++) {
                readings.add(Optional.ofNullable(
                        filter.next(own.times.get(i), own.readings.get(i).orElse(null), metres)));
            }
            return new Series(own.times, readings, own.silence);
        });
        return calm;
    }

    /** Gives the pose for a time in the recording, which is {@code dt} seconds after the last. */
    @Internal
    public interface Poser {
        Pose at(float time, float dt);
    }

    /** Keys a pose at even times through the recording, and tells {@code progress} the share that is done. */
    @Internal
    public Clip bake(Skeleton skeleton, String name, double keysPerSecond, DoubleConsumer progress, Poser poser) {
        if (!(keysPerSecond > 0 && Double.isFinite(keysPerSecond))) {
            throw new InputException("fps is " + keysPerSecond + "; it must be above 0");
        }
        KeyTimes times = KeyTimes.spanning(duration, 1 / keysPerSecond);
        ClipRecorder recorder = new ClipRecorder(skeleton, times);
        for (int key = 0; key < times.count(); key++) {
            recorder.add(poser.at(times.time(key), key == 0 ? 0 : times.time(key) - times.time(key - 1)));
            progress.accept((key + 1.0) / times.count());
        }
        return recorder.build(name);
    }

    /** The times of a device's samples, in seconds and in order. */
    @Internal
    public List<Double> times(String device) {
        return Collections.unmodifiableList(series(device).times);
    }

    private Series series(String device) {
        Series own = series.get(device);
        if (own == null) {
            throw new InputException("the recording has no device \"" + device + "\". It has " + devices());
        }
        return own;
    }

    /** The devices' names, in the order in which they first appear. */
    public List<String> devices() {
        return List.copyOf(series.keySet());
    }

    /** In seconds. */
    public float duration() {
        return duration;
    }

    /** What a device reads at a time in seconds, between its samples; nothing while it has dropped out. */
    public Optional<Reading> reading(String device, double time) {
        Series own = series(device);
        int found = Collections.binarySearch(own.times, time);
        int last = own.times.size() - 1, before = Math.max(0, found >= 0 ? found : -found - 2);
        int after = Math.min(last, before + 1);
        double since = time - own.times.get(before), step = own.times.get(after) - own.times.get(before);
        Optional<Reading> from = own.readings.get(before), to = own.readings.get(after);
        if (since <= 0 || step == 0 || step > own.silence || from.isEmpty() || to.isEmpty()) {
            return Math.abs(since) <= own.silence / 3 ? from : Optional.empty();
        }
        float share = (float) (since / step);
        return Optional.of(new Reading(
                from.get().position().lerp(to.get().position(), share, new Vector3f()),
                Rotations.slerp(from.get().rotation(), to.get().rotation(), share, new Quaternionf())));
    }

    /** Collects readings, in any order. */
    public static final class Builder {
        private final Map<String, NavigableMap<Double, Optional<Reading>>> rows = new LinkedHashMap<>();

        private Builder() {}

        /** Adds a reading at a time from any start, or with null the news that the device is lost. It replaces one for the same instant. */
        public Builder add(double seconds, String device, @Nullable Reading reading) {
            if (!Double.isFinite(seconds)) {
                throw new InputException("the time is " + seconds + "; it must be finite");
            }
            rows.computeIfAbsent(device, unused -> new TreeMap<>()).put(seconds, Optional.ofNullable(reading));
            return this;
        }

        /** Whether {@link #add} would replace a reading with another one. */
        @Internal
        public boolean contradicts(double seconds, String device, @Nullable Reading reading) {
            Optional<Reading> held =
                    rows.getOrDefault(device, Collections.emptyNavigableMap()).get(seconds);
            return held != null && !held.equals(Optional.ofNullable(reading));
        }

        /** Makes the recording, which must have at least one reading. */
        public Recording build() {
            if (rows.isEmpty()) {
                throw new InputException("the recording has no readings");
            }
            return new Recording(rows);
        }
    }
}
