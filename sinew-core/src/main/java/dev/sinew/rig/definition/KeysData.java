package dev.sinew.rig.definition;

import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Scope;
import dev.sinew.rig.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** The "keys" and "interpolation" of a target or parameter in a definition, to and from curves. */
public final class KeysData {
    static final Form<Interpolation> INTERPOLATION = Forms.choice(Interpolation.class);

    private KeysData() {}

    public static float end(@Nullable Curve curve) {
        return curve == null ? 0 : curve.times().last();
    }

    /** Checks that there are keys, that their times rise, and that each has one of {@code fields} and nothing else. */
    public static void check(Value owner, List<String> fields) {
        List<Value> keys = owner.get("keys").items();
        if (keys.isEmpty()) {
            throw owner.get("keys").error("there are no keys; give at least one, or leave \"keys\" out");
        }
        List<String> allowed = new ArrayList<>(fields);
        allowed.add("time");
        float last = Float.NEGATIVE_INFINITY;
        for (Value key : keys) {
            float time = key.allowOnly(allowed).get("time").number();
            if (time <= last) {
                throw key.get("time").error(time + " is not later than the key before, at " + last);
            }
            if (fields.stream().noneMatch(field -> key.get(field).isPresent())) {
                throw key.error("the key has no " + String.join(" or ", fields));
            }
            last = time;
        }
    }

    /** The curve through those keys that have {@code field}, a value of {@code width} floats; null if none has. */
    public static @Nullable Curve read(Value owner, String field, int width, Scope scope) {
        List<Value> keys = owner.get("keys").items().stream()
                .filter(key -> key.get(field).isPresent())
                .toList();
        if (keys.isEmpty()) {
            return null;
        }
        float[] times = new float[keys.size()];
        float[] values = new float[keys.size() * width];
        for (int i = 0; i < times.length; i++) {
            times[i] = keys.get(i).get("time").number();
            System.arraycopy(floats(keys.get(i).get(field), width), 0, values, i * width, width);
        }
        Value given = owner.get("interpolation");
        Interpolation wanted = given.isPresent() ? INTERPOLATION.read(given, scope) : Interpolation.LINEAR;
        Interpolation plain = wanted == Interpolation.CUBIC ? Interpolation.LINEAR : wanted;
        return owner.get("keys").here(() -> {
            Curve curve = switch (width) {
                case 1 -> Curve.ofNumbers(KeyTimes.of(times), plain, values);
                case 3 -> Curve.ofVectors(KeyTimes.of(times), plain, values);
                default -> Curve.ofRotations(KeyTimes.of(times), plain, values);
            };
            return wanted == Interpolation.CUBIC ? curve.smoothed() : curve;
        });
    }

    /** Adds a curve's keys, as {@code field}, to {@code owner} and to the keys that it has so far. */
    public static void write(
            Curve curve,
            String field,
            SortedMap<Float, Map<String, Object>> keys,
            Map<String, Object> owner,
            Scope scope) {
        for (float time : curve.times().toArray()) {
            Object value = switch (curve.width()) {
                case 1 -> PlainData.number(curve.number(time));
                case 3 -> PlainData.list(curve.vector(time, new Vector3f()));
                default -> PlainData.list(curve.rotation(time, new Quaternionf()));
            };
            keys.computeIfAbsent(time, at -> PlainData.object("time", PlainData.number(at)))
                    .put(field, value);
        }
        if (curve.interpolation() != Interpolation.LINEAR) {
            owner.put("interpolation", INTERPOLATION.write(curve.interpolation(), scope));
        }
        owner.put("keys", List.copyOf(keys.values()));
    }

    private static float[] floats(Value value, int width) {
        if (width == 4) {
            Quaternionf q = value.rotation();
            return new float[] {q.x, q.y, q.z, q.w};
        }
        return width == 1 ? new float[] {value.number()} : value.numbers(3, "[x, y, z]");
    }
}
