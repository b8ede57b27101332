package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.internal.Spelling;
import dev.sinew.math.Rotations;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a rig definition (plain maps, lists, numbers, strings and booleans, as in JSON) that knows its place, so
 * that each way of reading it can say where it is wrong. A null in the data counts as absent.
 */
public final class Value {
    private static final int LONGEST_QUOTE = 40;

    private final @Nullable Object data;
    private final String path;

    Value(@Nullable Object data, String path) {
        this.data = data;
        this.path = path;
    }

    public boolean isPresent() {
        return data != null;
    }

    public boolean isText() {
        return data instanceof String;
    }

    public boolean isNumber() {
        return data instanceof Number;
    }

    public boolean isList() {
        return data instanceof List;
    }

    public boolean isObject() {
        return data instanceof Map;
    }

    public String text() {
        if (data instanceof String text) {
            return text;
        }
        throw expected("a name in quotes");
    }

    public boolean flag() {
        if (data instanceof Boolean flag) {
            return flag;
        }
        throw expected("true or false");
    }

    public float number() {
        if (data instanceof Number number && Float.isFinite(number.floatValue())) {
            return number.floatValue();
        }
        throw expected(isNumber() ? "a smaller number" : "a number");
    }

    public int integer() {
        if (data instanceof Number number && number.doubleValue() == number.intValue()) {
            return number.intValue();
        }
        throw expected("a whole number");
    }

    /** A list of exactly {@code count} numbers; {@code form} shows it in the error, as in "[x, y, z]". */
    public float[] numbers(int count, String form) {
        if (!(data instanceof List<?> list) || list.size() != count) {
            throw expected(form);
        }
        List<Value> items = items();
        float[] numbers = new float[count];
        for (int i = 0; i < count; i++) {
            numbers[i] = items.get(i).number();
        }
        return numbers;
    }

    public Vector3f vector() {
        return new Vector3f(numbers(3, "[x, y, z]"));
    }

    /** A quaternion, normalised if it needs it. */
    public Quaternionf rotation() {
        float[] q = numbers(4, "a quaternion [x, y, z, w]");
        Quaternionf rotation = new Quaternionf(q[0], q[1], q[2], q[3]);
        if (rotation.lengthSquared() < 1e-12f) {
            throw error("a rotation cannot be all zeros. No turn is [0, 0, 0, 1].");
        }
        return Math.abs(rotation.lengthSquared() - 1) < 1e-6f ? rotation : Rotations.normalize(rotation);
    }

    /** The items of a list. */
    public List<Value> items() {
        if (!(data instanceof List<?> list)) {
            throw expected("a list in [ ]");
        }
        List<Value> items = new ArrayList<>(list.size());
        for (Object item : list) {
            items.add(new Value(item, path + "[" + items.size() + "]"));
        }
        return items;
    }

    /** The members of an object, in order; none if this value is absent. */
    public Map<String, Value> members() {
        Map<String, Value> members = new LinkedHashMap<>();
        if (data != null) {
            map().keySet().forEach(key -> members.put(key.toString(), get(key.toString())));
        }
        return Collections.unmodifiableMap(members);
    }

    /** A member of an object, which may be absent. */
    public Value get(String key) {
        return new Value(map().get(key), path.isEmpty() ? key : path + "." + key);
    }

    /** Refuses an object that has any other key, and suggests the nearest. */
    public Value allowOnly(Collection<String> keys) {
        for (Object key : map().keySet()) {
            if (!keys.contains(key.toString())) {
                throw get(key.toString())
                        .error("unknown key \"" + key + "\"." + Spelling.suggestion(key.toString(), keys));
            }
        }
        return this;
    }

    /** Runs {@code step}, and puts this place before the message of an error that it throws. */
    public <T> T here(Supplier<T> step) {
        try {
            return step.get();
        } catch (InputException e) {
            throw path.isEmpty() ? e : e.at(path);
        }
    }

    /** An error at this place. */
    public InputException error(String cause) {
        return new InputException(path.isEmpty() ? cause : path + ": " + cause);
    }

    /** An error that says what should stand here, and what does. */
    public InputException expected(String what) {
        if (data == null) {
            return error("missing; expected " + what);
        }
        String found = isText() ? "\"" + data + "\"" : isObject() ? "an object" : data.toString();
        return error("expected " + what + ", but found "
                + (found.length() > LONGEST_QUOTE ? found.substring(0, LONGEST_QUOTE) + "..." : found));
    }

    String path() {
        return path;
    }

    private Map<?, ?> map() {
        if (data instanceof Map<?, ?> map) {
            return map;
        }
        throw expected("an object in { }");
    }
}
