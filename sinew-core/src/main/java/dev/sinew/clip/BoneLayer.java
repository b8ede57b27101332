package dev.sinew.clip;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * An animator's keys on top of a clip. Each key is an offset from whatever the clip does at its time. A joint eases from
 * one of its keys to the next, and holds the first and the last. Immutable, and applying it allocates nothing.
 */
public final class BoneLayer {
    /** Changes nothing. */
    public static final BoneLayer NONE = new BoneLayer(Map.of());

    /** One joint's offset at one time, as under {@code bones} in a rig file. Immutable. */
    public static final class Key {
        private final float time;
        private final Vector3fc position, scale;
        private final Quaternionfc rotation;

        /**
         * Makes a key from copies of the values.
         *
         * @param time in seconds
         * @param position added to the local translation
         * @param rotation follows the local rotation, so it is about the joint's own axes
         * @param scale multiplies the local scale
         */
        public Key(float time, Vector3fc position, Quaternionfc rotation, Vector3fc scale) {
            this.time = time;
            this.position = new Vector3f(position);
            this.rotation = new Quaternionf(rotation);
            this.scale = new Vector3f(scale);
        }

        public float time() {
            return time;
        }

        public Vector3fc position() {
            return position;
        }

        public Quaternionfc rotation() {
            return rotation;
        }

        public Vector3fc scale() {
            return scale;
        }

        /** The key that makes a joint of {@code played} stand as it does in {@code wanted}. */
        @Internal
        public static Key between(float time, int joint, Pose played, Pose wanted) {
            Vector3f scale = wanted.scale(joint, new Vector3f()).div(played.scale(joint, new Vector3f()));
            return new Key(
                    time,
                    wanted.translation(joint, new Vector3f()).sub(played.translation(joint, new Vector3f())),
                    played.rotation(joint, new Quaternionf())
                            .conjugate()
                            .mul(wanted.rotation(joint, new Quaternionf())),
                    scale.isFinite() ? scale : scale.set(1));
        }
    }

    /** A joint's keys, each laid out as a pose's local transform. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or handed out.
    private record Row(int joint, KeyTimes times, float[] offsets) {}

    private final Row[] rows;

    private BoneLayer(Map<Integer, List<Key>> keys) {
        rows = keys.entrySet().stream()
                .map(entry -> row(entry.getKey(), entry.getValue()))
                .toArray(Row[]::new);
    }

    /**
     * A layer of these keys, by joint.
     *
     * @throws InputException if a joint has no keys, or their times do not rise
     */
    public static BoneLayer of(Map<Integer, List<Key>> keys) {
        return new BoneLayer(keys);
    }

    private static Row row(int joint, List<Key> keys) {
        float[] times = new float[keys.size()], offsets = new float[keys.size() * Pose.STRIDE];
        Quaternionf last = new Quaternionf();
        for (int i = 0; i < times.length; i++) {
            Key key = keys.get(i);
            times[i] = key.time();
            // Neighbours on one side of the sphere take the short way.
            Quaternionf q = Rotations.normalize(new Quaternionf(key.rotation()));
            last = q.dot(last) < 0 ? q.mul(-1) : q;
            Vector3fc shift = key.position(), scale = key.scale();
            float[] offset = {shift.x(), shift.y(), shift.z(), q.x, q.y, q.z, q.w, scale.x(), scale.y(), scale.z()};
            System.arraycopy(offset, 0, offsets, i * Pose.STRIDE, Pose.STRIDE);
        }
        return new Row(joint, KeyTimes.of(times), offsets);
    }

    /** The time of the last key, in seconds; 0 with none. */
    public float duration() {
        return (float) Arrays.stream(rows)
                .mapToDouble(row -> Math.max(0, row.times.last()))
                .max()
                .orElse(0);
    }

    /** Adds the offsets at a time in seconds to a pose that the clip has just been sampled into, and returns it. */
    public Pose apply(float time, Pose pose) {
        float[] locals = pose.locals();
        for (Row row : rows) {
            int key = row.times.keyAt(time), at = row.joint * Pose.STRIDE;
            float share = row.times.shareAt(key, time), eased = share * share * (3 - 2 * share);
            for (int axis = 0; axis < 3; axis++) {
                locals[at + Pose.TRANSLATION + axis] += mix(row, key, eased, Pose.TRANSLATION + axis);
                locals[at + Pose.SCALE + axis] *= mix(row, key, eased, Pose.SCALE + axis);
            }
            turn(locals, at + Pose.ROTATION, row, key, eased);
            pose.changed(row.joint);
        }
        return pose;
    }

    private static void turn(float[] q, int at, Row row, int key, float share) {
        float x = mix(row, key, share, Pose.ROTATION), y = mix(row, key, share, Pose.ROTATION + 1);
        float z = mix(row, key, share, Pose.ROTATION + 2), w = mix(row, key, share, Pose.ROTATION + 3);
        float unit = 1 / (float) Math.sqrt(x * x + y * y + z * z + w * w);
        float qx = q[at] * unit, qy = q[at + 1] * unit, qz = q[at + 2] * unit, qw = q[at + 3] * unit;
        q[at] = qw * x + qx * w + qy * z - qz * y;
        q[at + 1] = qw * y - qx * z + qy * w + qz * x;
        q[at + 2] = qw * z + qx * y - qy * x + qz * w;
        q[at + 3] = qw * w - qx * x - qy * y - qz * z;
    }

    private static float mix(Row row, int key, float share, int part) {
        float from = row.offsets[key * Pose.STRIDE + part];
        return share > 0 ? from + share * (row.offsets[(key + 1) * Pose.STRIDE + part] - from) : from;
    }
}
