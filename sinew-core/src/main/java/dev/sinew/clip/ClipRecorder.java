package dev.sinew.clip;

import dev.sinew.internal.SizeLimit;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.Objects;

/**
 * Makes a clip of linear keys from one pose for each key time. A property that stays at rest gets no track, and one
 * that never changes gets a single key. Neighbouring rotation keys are put on the same side of the sphere.
 */
public final class ClipRecorder {
    private static final Property[] PROPERTIES = Property.values();

    private final Skeleton skeleton;
    private final KeyTimes times;
    private final Pose first;
    /** By joint and property; null until the property first differs from its first key. */
    private final float[][] keys;

    private int recorded;
    private long bytes;

    /** Starts a clip that takes one pose for each of {@code times}, in order. */
    public ClipRecorder(Skeleton skeleton, KeyTimes times) {
        SizeLimit.checkClip(skeleton.jointCount(), times.count());
        this.skeleton = skeleton;
        this.times = times;
        first = new Pose(skeleton);
        keys = new float[skeleton.jointCount() * PROPERTIES.length][];
    }

    /**
     * Keys everything that {@code source} animates, and keys it all the way through, even if it stays at rest. A clip
     * that replaces another needs that: engines leave a joint with no track as the last clip had it.
     */
    public ClipRecorder keeping(Clip source) {
        if (recorded > 0) {
            throw new IllegalStateException("recording has begun");
        }
        for (Track track : source.tracks()) {
            keys[track.joint() * PROPERTIES.length + track.property().ordinal()] = room(track.property());
        }
        return this;
    }

    /** Takes the pose for the next key time. */
    public void add(Pose pose) {
        if (recorded == times.count()) {
            throw new IllegalStateException("all " + recorded + " keys are recorded already");
        }
        if (recorded == 0) {
            first.set(pose);
        }
        for (int slot = 0; slot < keys.length; slot++) {
            Property property = PROPERTIES[slot % PROPERTIES.length];
            int at = property.index(slot / PROPERTIES.length);
            int width = property.width();
            if (keys[slot] == null) {
                if (same(pose.locals(), first.locals(), at, width)) {
                    continue;
                }
                keys[slot] = repeatFirst(property, slot / PROPERTIES.length);
            }
            System.arraycopy(pose.locals(), at, keys[slot], recorded * width, width);
            if (property == Property.ROTATION && recorded > 0) {
                alignWithPrevious(keys[slot], recorded * width);
            }
        }
        recorded++;
    }

    /** Hands the keys over to a clip, once every key time has its pose. The recorder is then empty again. */
    @SuppressWarnings("NullAway") // Each array is let go as it is copied, which halves the peak for long clips.
    public Clip build(String name) {
        if (recorded < times.count()) {
            throw new IllegalStateException("only " + recorded + " of " + times.count() + " keys are recorded");
        }
        if (keys.length > 0 && times.count() > 1 && Arrays.stream(keys).allMatch(Objects::isNull)) {
            // Files give a clip's length by its last key alone.
            keys[0] = repeatFirst(Property.TRANSLATION, 0);
        }
        Clip.Builder clip = Clip.builder(skeleton, name).duration(Math.max(0, times.last()));
        KeyTimes once = KeyTimes.of(times.time(0));
        float[] rest = new Pose(skeleton).locals();
        for (int slot = 0; slot < keys.length; slot++) {
            Property property = PROPERTIES[slot % PROPERTIES.length];
            int joint = slot / PROPERTIES.length;
            int at = property.index(joint);
            if (keys[slot] != null) {
                clip.track(joint, property, times, Interpolation.LINEAR, keys[slot]);
                keys[slot] = null;
            } else if (!same(first.locals(), rest, at, property.width())) {
                float[] value = Arrays.copyOfRange(first.locals(), at, at + property.width());
                clip.track(joint, property, once, Interpolation.LINEAR, value);
            }
        }
        recorded = 0;
        bytes = 0;
        return clip.build();
    }

    private float[] room(Property property) {
        int length = times.count() * property.width();
        bytes += (long) Float.BYTES * length;
        SizeLimit.checkMemory(bytes, "the clip's keys");
        return new float[length];
    }

    private float[] repeatFirst(Property property, int joint) {
        float[] values = room(property);
        for (int key = 0; key < recorded; key++) {
            System.arraycopy(first.locals(), property.index(joint), values, key * property.width(), property.width());
        }
        return values;
    }

    private static boolean same(float[] a, float[] b, int at, int width) {
        for (int i = at; i < at + width; i++) {
            if (a[i] != b[i]) {
                return false;
            }
        }
        return true;
    }

    static void alignWithPrevious(float[] q, int at) {
        if (q[at] * q[at - 4] + q[at + 1] * q[at - 3] + q[at + 2] * q[at - 2] + q[at + 3] * q[at - 1] < 0) {
            for (int i = at; i < at + 4; i++) {
                q[i] = -q[i];
            }
        }
    }
}
