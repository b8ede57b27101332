package dev.sinew.io.bvh;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.math.internal.EulerOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Turns one joint's columns into keys, row by row. */
final class JointKeys {
    private static final float ROUNDING = 0.01f;

    private final int joint;
    private final Channel[] channels;
    private final EulerOrder order;
    private final Vector3f offset;
    private final boolean addOffset;
    private final float[] translations;
    private final float[] rotations;
    private final float[] scales;

    private final Vector3f position = new Vector3f();
    private final Vector3f angles = new Vector3f();
    private final Vector3f scale = new Vector3f(1);
    private final Quaternionf rotation = new Quaternionf();
    /** The frames in which a channel was nan, and so kept its last value. */
    private final Map<Property, BitSet> gaps = new EnumMap<>(Property.class);

    private double largestPosition;

    /** With room for {@code capacity} rows. */
    JointKeys(Hierarchy hierarchy, int joint, boolean addOffset, int capacity) {
        List<Channel> declared = hierarchy.channels().get(joint);
        this.joint = joint;
        this.addOffset = addOffset;
        channels = declared.toArray(Channel[]::new);
        order = Channel.order(declared);
        offset = hierarchy.skeleton().restTranslation(joint, new Vector3f());
        position.set(offset);
        translations = newKeyArray(declared, Property.TRANSLATION, capacity);
        rotations = newKeyArray(declared, Property.ROTATION, capacity);
        scales = newKeyArray(declared, Property.SCALE, capacity);
    }

    /** How many floats a joint with these channels keeps for each row. */
    static int floatsInKey(List<Channel> channels) {
        return channels.stream()
                .map(channel -> channel.property)
                .distinct()
                .mapToInt(Property::width)
                .sum();
    }

    /** Takes this joint's values from {@code column} on, and returns the next joint's column. */
    int take(int frame, double[] row, int column) {
        for (Channel channel : channels) {
            double value = row[column++];
            if (Double.isNaN(value)) {
                gaps.computeIfAbsent(channel.property, unused -> new BitSet()).set(frame);
                continue;
            }
            switch (channel.property) {
                case TRANSLATION -> {
                    largestPosition = Math.max(largestPosition, Math.abs(value));
                    position.setComponent(channel.axis, (float) (addOffset ? value + offset.get(channel.axis) : value));
                }
                case ROTATION ->
                    angles.setComponent(channel.axis, (float) Math.toRadians(value - 360 * Math.rint(value / 360)));
                case SCALE -> scale.setComponent(channel.axis, (float) value);
            }
        }
        store(position, translations, frame);
        store(scale, scales, frame);
        if (rotations.length > 0) {
            storeRotation(frame);
        }
        return column;
    }

    /** Whether the joint has position channels, and they were all zero. */
    boolean hasIdlePosition() {
        return translations.length > 0 && largestPosition == 0;
    }

    /** Whether its position channels are zero although its bone has a length, so that zero means the OFFSET. */
    boolean countsFromOffset() {
        return hasIdlePosition() && offset.lengthSquared() > 0;
    }

    /** Whether it has only its position channels for a bone: its OFFSET is zero. */
    boolean hasBoneInChannels() {
        return largestPosition > 0 && offset.lengthSquared() == 0;
    }

    /** For a joint with position channels. */
    Vector3f position(int frame) {
        return new Vector3f(translations[3 * frame], translations[3 * frame + 1], translations[3 * frame + 2]);
    }

    /** The squared sine of half its angle in this frame: 0 at rest, and 1 at half a turn. */
    float turn(int frame) {
        return rotations.length == 0 ? 0 : 1 - rotations[4 * frame + 3] * rotations[4 * frame + 3];
    }

    /** Takes position channels that are next to nothing beside the OFFSET as zero. */
    void ignoreRounding() {
        largestPosition = largestPosition < ROUNDING * offset.length() ? 0 : largestPosition;
    }

    void addTo(Clip.Builder clip, KeyTimes times) {
        gaps.forEach((property, frames) -> KeyGaps.fill(
                property == Property.ROTATION ? rotations : property == Property.SCALE ? scales : translations,
                property,
                frames,
                times.count()));
        if (largestPosition > 0) {
            clip.translation(joint, times, trim(translations, 3 * times.count()));
        }
        if (rotations.length > 0) {
            clip.rotation(joint, times, trim(rotations, 4 * times.count()));
        }
        if (scales.length > 0) {
            clip.scale(joint, times, trim(scales, 3 * times.count()));
        }
    }

    /** Keeps each key on the same side of the sphere as the last. */
    private void storeRotation(int frame) {
        float x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
        Quaternionf q = order.toRotation(angles, rotation);
        if (q.x * x + q.y * y + q.z * z + q.w * w < 0) {
            q.set(-q.x, -q.y, -q.z, -q.w);
        }
        rotations[4 * frame] = q.x;
        rotations[4 * frame + 1] = q.y;
        rotations[4 * frame + 2] = q.z;
        rotations[4 * frame + 3] = q.w;
    }

    private static void store(Vector3f value, float[] keys, int frame) {
        if (keys.length > 0) {
            keys[3 * frame] = value.x;
            keys[3 * frame + 1] = value.y;
            keys[3 * frame + 2] = value.z;
        }
    }

    private static float[] newKeyArray(List<Channel> channels, Property property, int capacity) {
        return new float[Channel.count(channels, property) > 0 ? capacity * property.width() : 0];
    }

    private static float[] trim(float[] keys, int length) {
        return keys.length == length ? keys : Arrays.copyOf(keys, length);
    }
}
