package dev.sinew.clip;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An animation of one skeleton. It is immutable, so characters and threads can share it. */
public final class Clip {
    private final Skeleton skeleton;
    private final String name;
    private final float duration;
    private final Map<Integer, Track> tracksByIndex;
    private final List<Track> tracks;
    /** The rest pose under the tracks that never change. */
    private final float[] constants;

    /** Made on first use. Threads may each make one: they are equal, and a record is safe to hand over so. */
    private @Nullable Sampling sampling;

    @SuppressWarnings("ArrayRecordComponent")
    private record Sampling(List<Track> tracks, TrackGroup[] groups) {
        static Sampling of(List<Track> tracks) {
            Map<KeyTimes, List<Track>> byTimes = tracks.stream()
                    .collect(Collectors.groupingBy(
                            track -> track.curve().times(), LinkedHashMap::new, Collectors.toList()));
            return new Sampling(
                    tracks, byTimes.values().stream().map(TrackGroup::new).toArray(TrackGroup[]::new));
        }
    }

    /** For each joint, the same of its own and its ancestors' tracks alone. */
    private final @Nullable Sampling[] downTo;

    private Clip(Builder builder) {
        skeleton = builder.skeleton;
        name = builder.name;
        tracksByIndex = new TreeMap<>(builder.tracks);
        tracks = List.copyOf(tracksByIndex.values());
        constants = new Pose(skeleton).locals();
        downTo = new Sampling[skeleton.jointCount()];
        float end = 0;
        for (Track track : tracks) {
            Curve curve = track.curve();
            end = Math.max(end, curve.times().last());
            if (curve.isConstant()) {
                curve.write(0, 0, constants, track.property().index(track.joint()));
            }
        }
        duration = builder.duration >= 0 ? builder.duration : end;
    }

    /** Starts a clip for this skeleton, with no tracks. */
    public static Builder builder(Skeleton skeleton, String name) {
        return new Builder(skeleton, name);
    }

    /** A builder that starts with this clip's name, duration and tracks. */
    public Builder toBuilder() {
        Builder builder = new Builder(skeleton, name).duration(duration);
        builder.tracks.putAll(tracksByIndex);
        return builder;
    }

    public Skeleton skeleton() {
        return skeleton;
    }

    public String name() {
        return name;
    }

    /** In seconds, from time 0. */
    public float duration() {
        return duration;
    }

    /** The tracks, by joint and then by property. */
    public List<Track> tracks() {
        return tracks;
    }

    /** The curve that animates this property of the joint, if there is one. */
    public Optional<Curve> curve(int joint, Property property) {
        return Optional.ofNullable(tracksByIndex.get(property.index(joint))).map(Track::curve);
    }

    /**
     * Sets the whole pose for a time in seconds: what has no track is at rest, and each track holds before its first
     * key and after its last.
     */
    public Pose sample(float time, Pose dest) {
        return sample(sampling(), time, dest);
    }

    /** {@link #sample}, for one joint and those above it. The other joints are not to be read. */
    Pose sampleDownTo(int joint, float time, Pose dest) {
        Sampling made = downTo[joint];
        if (made == null) {
            made = Sampling.of(sampledTracks().stream()
                    .filter(track -> track.joint() == joint || skeleton.isAncestor(track.joint(), joint))
                    .toList());
            downTo[joint] = made;
        }
        return sample(made, time, dest);
    }

    private Pose sample(Sampling sampled, float time, Pose dest) {
        float[] locals = dest.setLocals(constants).locals();
        for (TrackGroup group : sampled.groups) {
            group.sample(time, locals);
        }
        return dest;
    }

    /** The tracks that are not constant, with the keys between which {@link #sample} interpolates. */
    @Internal
    public List<Track> sampledTracks() {
        return sampling().tracks;
    }

    private Sampling sampling() {
        Sampling made = sampling;
        if (made == null) {
            made = Sampling.of(SharedKeys.of(
                    tracks.stream().filter(track -> !track.curve().isConstant()).toList()));
            sampling = made;
        }
        return made;
    }

    /** Collects tracks. A later track for the same joint and property replaces the earlier. */
    public static final class Builder {
        private final Skeleton skeleton;
        private final Map<Integer, Track> tracks = new TreeMap<>();
        private String name;
        private float duration = -1;

        private Builder(Skeleton skeleton, String name) {
            this.skeleton = skeleton;
            this.name = name;
        }

        /** Renames the clip. */
        public Builder name(String name) {
            this.name = name;
            return this;
        }

        /** In seconds; the time of the last key unless given. */
        public Builder duration(float seconds) {
            if (!(seconds >= 0 && Float.isFinite(seconds))) {
                throw new InputException(
                        "clip \"" + name + "\": the duration is " + seconds + "; it must be 0 or more");
            }
            duration = seconds;
            return this;
        }

        /** Linear keys for a local translation: x, y, z for each time. */
        public Builder translation(int joint, KeyTimes times, float... values) {
            return track(joint, Property.TRANSLATION, times, Interpolation.LINEAR, values);
        }

        /** Linear keys for a local rotation: x, y, z, w for each time. */
        public Builder rotation(int joint, KeyTimes times, float... values) {
            return track(joint, Property.ROTATION, times, Interpolation.LINEAR, values);
        }

        /** Linear keys for a local scale: x, y, z for each time. */
        public Builder scale(int joint, KeyTimes times, float... values) {
            return track(joint, Property.SCALE, times, Interpolation.LINEAR, values);
        }

        /** Local keys of any interpolation, laid out as {@link Curve} says. */
        public Builder track(
                int joint, Property property, KeyTimes times, Interpolation interpolation, float... values) {
            Curve curve;
            try {
                curve = property.curve(times, interpolation, values);
            } catch (InputException e) {
                throw e.at(place(joint, property));
            }
            return track(new Track(joint, property, curve));
        }

        /** Adds a track, in place of any that animates the same property of the same joint. */
        public Builder track(Track track) {
            String place = place(track.joint(), track.property());
            if (track.curve().width() != track.property().width()) {
                throw new InputException(place + ": the curve's values have "
                        + track.curve().width() + " floats, not "
                        + track.property().width());
            }
            tracks.put(track.property().index(track.joint()), track);
            return this;
        }

        /** Takes out a track, if it is there. */
        public Builder remove(int joint, Property property) {
            tracks.remove(property.index(joint));
            return this;
        }

        /** Makes the immutable clip. */
        public Clip build() {
            return new Clip(this);
        }

        private String place(int joint, Property property) {
            if (joint < 0 || joint >= skeleton.jointCount()) {
                throw new InputException(
                        "clip \"" + name + "\": no joint " + joint + " among " + skeleton.jointCount());
            }
            return "clip \"" + name + "\", " + property.name().toLowerCase(Locale.ROOT) + " of "
                    + skeleton.describe(joint);
        }
    }
}
