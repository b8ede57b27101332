package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.clip.BoneLayer;
import dev.sinew.rig.Bone;
import dev.sinew.skeleton.Pose;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The messages between page and server. */
final class Json {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    private Json() {}

    static <T> T read(String text, Class<T> type) {
        try {
            T message = MAPPER.readValue(text, type);
            if (message == null) {
                throw new InputException("the request is empty");
            }
            return message;
        } catch (JacksonException e) {
            throw new InputException("the request makes no sense: " + e.getOriginalMessage(), e);
        }
    }

    static String write(Object message) {
        return MAPPER.writeValueAsString(message);
    }

    /** An object of alternating keys and values, without those that are null. */
    static Map<String, Object> object(@Nullable Object... keysAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            Object value = keysAndValues[i + 1];
            if (value != null) {
                object.put(String.valueOf(keysAndValues[i]), value);
            }
        }
        return object;
    }

    /** A copy of an object's members; none for anything else. */
    static Map<String, Object> members(@Nullable Object value) {
        Map<String, Object> members = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, member) -> members.put(String.valueOf(key), member));
        }
        return members;
    }

    /** A copy of a list's items; none for anything else. */
    static List<Object> items(@Nullable Object value) {
        return value instanceof List<?> list ? new ArrayList<>(list) : new ArrayList<>();
    }

    /** A bone of a rig that has built. */
    static Bone bone(Object value) {
        Object joint = members(value).get("joint");
        if (joint == null) {
            return Bone.of(value.toString());
        }
        return joint instanceof Number index ? Bone.joint(index.intValue()) : Bone.joint(joint.toString());
    }

    /** [x, y, z] at unit length; null for anything else. */
    static @Nullable Vector3f direction(@Nullable Object value) {
        if (!(value instanceof List<?> parts)) {
            return null;
        }
        Vector3f direction = new Vector3f();
        for (int i = 0; i < 3; i++) {
            direction.setComponent(i, ((Number) parts.get(i)).floatValue());
        }
        return direction.normalize();
    }

    static float[] of(Vector3fc v) {
        return new float[] {v.x(), v.y(), v.z()};
    }

    static float[] of(Quaternionfc q) {
        return new float[] {q.x(), q.y(), q.z(), q.w()};
    }

    /** A bone's offset as a rig file states it, without a position or scale that is only rounding. */
    static Map<String, Object> of(BoneLayer.Key key) {
        return object(
                "time",
                key.time(),
                "rotation",
                numbers(of(key.rotation())),
                "position",
                key.position().length() > 1e-6f ? numbers(of(key.position())) : null,
                "scale",
                key.scale().distance(1, 1, 1) > 1e-6f ? numbers(of(key.scale())) : null);
    }

    /** A pose's local transforms as little-endian floats, which are written in base 64. */
    static byte[] of(Pose pose) {
        ByteBuffer bytes =
                ByteBuffer.allocate(pose.locals().length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(pose.locals());
        return bytes.array();
    }

    private static List<Float> numbers(float[] values) {
        return IntStream.range(0, values.length).mapToObj(i -> values[i]).toList();
    }
}
