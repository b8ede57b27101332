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
    /** The list or object that holds it; null at the top. */
    private final @Nullable Value owner;
    /** Its index or key there, or at the top the path. */
    private final Object step;
    /** Whether keys and keywords in another case are taken, and put right in the data. */
    private final boolean draft;

    Value(@Nullable Object data, String path) {
        this(data, null, path, false);
    }

    private Value(@Nullable Object data, @Nullable Value owner, Object step, boolean draft) {
        this.data = data;
        this.owner = owner;
        this.step = step;
        this.draft = draft;
    }

    /** The top of data that can be changed. Reading it puts each key and keyword in its usual case. */
    static Value draft(Map<String, Object> data) {
        return new Value(data, null, "", true);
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

    /** The value as a string. Any other kind throws {@link InputException}. */
    public String text() {
        if (data instanceof String text) {
            return text;
        }
        throw expected("a name in quotes");
    }

    /** The one of {@code keywords} that this text spells in any case; if there is none, the text itself. */
    @SuppressWarnings("unchecked")
    public String keyword(Collection<String> keywords) {
        String keyword = usualCase(text(), keywords);
        if (draft && owner != null && owner.data instanceof List<?> list) {
            ((List<Object>) list).set((Integer) step, keyword);
        } else if (draft && owner != null) {
            ((Map<Object, Object>) owner.map()).put(step, keyword);
        }
        return keyword;
    }

    /** The value as a boolean. Any other kind throws {@link InputException}. */
    public boolean flag() {
        if (data instanceof Boolean flag) {
            return flag;
        }
        throw expected("true or false");
    }

    /** The value as a finite float. Anything else throws {@link InputException}. */
    public float number() {
        if (data instanceof Number number && Float.isFinite(number.floatValue())) {
            return number.floatValue();
        }
        throw expected(isNumber() ? "a smaller number" : "a number");
    }

    /** The value as a whole number. Anything else throws {@link InputException}. */
    public int integer() {
        if (data instanceof Number number && number.doubleValue() == number.intValue()) {
            return number.intValue();
        }
        throw expected("a whole number");
    }

    /** A list of exactly {@code count} numbers; {@code form} shows it in the error, as in "[x, y, z]". */
    public float[] numbers(int count, String form) {
        if (!(data instanceof List<?> list) || list.size() != count) {
            throw expectedList(count, form);
        }
        List<Value> items = items();
        float[] numbers = new float[count];
        for (int i = 0; i < count; i++) {
            numbers[i] = items.get(i).number();
        }
        return numbers;
    }

    /** The value {@code [x, y, z]} as a new vector. Anything else throws {@link InputException}. */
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
            items.add(new Value(item, this, items.size(), draft));
        }
        return items;
    }

    /** The members of an object, in order; none if this value is absent. */
    public Map<String, Value> members() {
        Map<String, Value> members = new LinkedHashMap<>();
        if (data != null) {
            map().keySet().forEach(key -> members.put(key.toString(), member(key.toString())));
        }
        return Collections.unmodifiableMap(members);
    }

    /** A member of an object, which may be absent. */
    public Value get(String key) {
        if (!map().containsKey(key)) {
            respell(List.of(key));
        }
        return member(key);
    }

    /** Refuses an object that has any other key, and suggests the nearest. */
    public Value allowOnly(Collection<String> keys) {
        respell(keys);
        for (Object key : map().keySet()) {
            if (!keys.contains(key.toString())) {
                throw member(key.toString())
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
            throw path().isEmpty() ? e : e.at(path());
        }
    }

    /** An error at this place. */
    public InputException error(String cause) {
        return new InputException(path().isEmpty() ? cause : path() + ": " + cause);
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
        String above = owner == null ? "" : owner.path();
        return step instanceof Integer
                ? above + "[" + step + "]"
                : above.isEmpty() ? step.toString() : above + "." + step;
    }

    /** The error for what is not a list of {@code count} numbers. */
    InputException expectedList(int count, String form) {
        boolean split = data instanceof List<?> list
                && list.size() > count
                && list.size() <= 2 * count
                && list.stream().filter(item -> item instanceof Integer).count() >= 2L * (list.size() - count);
        InputException error = expected(form);
        return split
                ? new InputException(
                        error.getMessage() + ". A decimal comma splits a number in two: write 0.5, not 0,5.")
                : error;
    }

    private Value member(String key) {
        return new Value(map().get(key), this, key, draft);
    }

    /** In a draft, puts the keys that spell one of {@code keys} in its case, and keeps their order. */
    @SuppressWarnings("unchecked")
    private void respell(Collection<String> keys) {
        Map<String, Object> object = (Map<String, Object>) map();
        if (!draft
                || object.keySet().stream().allMatch(key -> usualCase(key, keys).equals(key))) {
            return;
        }
        Map<String, Object> given = new LinkedHashMap<>(object);
        object.clear();
        given.forEach((key, value) -> {
            String usual = usualCase(key, keys);
            if (object.containsKey(usual)) {
                throw error("\"" + usual + "\" is given twice, as the case of a key does not count. Keep one.");
            }
            object.put(usual, value);
        });
    }

    private static String usualCase(String word, Collection<String> known) {
        return known.contains(word)
                ? word
                : known.stream().filter(word::equalsIgnoreCase).findFirst().orElse(word);
    }

    private Map<?, ?> map() {
        if (data instanceof Map<?, ?> map) {
            return map;
        }
        throw expected("an object in { }");
    }
}
