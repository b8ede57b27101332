package dev.sinew.rig.definition;

import dev.sinew.internal.SizeLimit;
import dev.sinew.math.Trig;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Making the plain maps and lists of which definitions and schemas consist. */
public final class PlainData {
    private PlainData() {}

    /** An ordered map of keys and values in turn, which leaves out null values. */
    public static Map<String, Object> object(@Nullable Object... keysAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            if (keysAndValues[i + 1] != null) {
                object.put(String.valueOf(keysAndValues[i]), keysAndValues[i + 1]);
            }
        }
        return object;
    }

    public static List<Object> list(Vector3fc vector) {
        return List.of(number(vector.x()), number(vector.y()), number(vector.z()));
    }

    public static List<Object> list(Quaternionfc rotation) {
        return List.of(number(rotation.x()), number(rotation.y()), number(rotation.z()), number(rotation.w()));
    }

    /** A whole number as an Integer, so that it is written without a point; any other as a Float. */
    public static Object number(float value) {
        if (value == (int) value && Math.abs(value) < 1e9f) {
            return Integer.valueOf((int) value);
        }
        return Float.valueOf(value);
    }

    /** An angle in degrees: 30 rather than 30.000002, where both give the same radians. */
    public static float shortestDegrees(float radians) {
        float rounded = Math.round(Trig.degrees(radians) * 1000) / 1000f;
        return Trig.radians(rounded) == radians ? rounded : Trig.degrees(radians);
    }

    /** A schema that points at one of the shared definitions: vector, rotation, bone or target. */
    public static Map<String, Object> reference(String definition) {
        return object("$ref", "#/$defs/" + definition);
    }

    /** A deep copy that can be changed. */
    public static Map<String, Object> copy(Map<?, ?> object, int depth) {
        Map<String, Object> copy = new LinkedHashMap<>();
        object.forEach((key, value) -> copy.put(String.valueOf(key), copyOfValue(value, depth + 1)));
        return copy;
    }

    /** Makes a {@link #copy} unchangeable throughout. Only the result may be used afterwards. */
    public static Map<String, Object> freeze(Map<String, Object> copy) {
        copy.replaceAll((key, value) -> frozenValue(value));
        return Collections.unmodifiableMap(copy);
    }

    private static @Nullable Object copyOfValue(@Nullable Object data, int depth) {
        SizeLimit.RIG_NESTING.check(depth);
        if (data instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>(list.size());
            list.forEach(item -> copy.add(copyOfValue(item, depth + 1)));
            return copy;
        }
        return data instanceof Map<?, ?> object ? copy(object, depth) : data;
    }

    @SuppressWarnings("unchecked")
    private static @Nullable Object frozenValue(@Nullable Object data) {
        if (data instanceof List<?> list) {
            ((List<@Nullable Object>) list).replaceAll(PlainData::frozenValue);
            return Collections.unmodifiableList(list);
        }
        return data instanceof Map<?, ?> object ? freeze((Map<String, Object>) object) : data;
    }
}
