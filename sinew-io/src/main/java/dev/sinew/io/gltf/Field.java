package dev.sinew.io.gltf;

import dev.sinew.InputException;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A JSON value, perhaps absent, that knows its path. Asking for the wrong type is an error that names the path. */
record Field(JsonNode json, String path) {
    private static final int LONGEST_QUOTE = 60;

    boolean exists() {
        return !json.isMissingNode() && !json.isNull();
    }

    Field get(String key) {
        if (exists() && !json.isObject()) {
            throw expected("an object");
        }
        return new Field(json.path(key), path.isEmpty() ? key : path + "." + key);
    }

    void requireObject() {
        if (!json.isObject()) {
            throw expected("an object");
        }
    }

    Field get(int index) {
        return new Field(json.path(index), path + "[" + index + "]");
    }

    Field extension(String name) {
        return get("extensions").get(name);
    }

    /** The length of an array; 0 if it is absent. */
    int size() {
        if (exists() && !json.isArray()) {
            throw expected("an array");
        }
        return json.size();
    }

    List<Field> items() {
        return IntStream.range(0, size()).mapToObj(this::get).toList();
    }

    /** A whole number from 0. */
    int count() {
        if (!json.canConvertToInt() || json.intValue() < 0) {
            throw expected("a whole number from 0 to " + Integer.MAX_VALUE);
        }
        return json.intValue();
    }

    int count(int absent) {
        return exists() ? count() : absent;
    }

    /** This value as an index into {@code array}. */
    int indexIn(Field array) {
        if (count() >= array.size()) {
            throw error("there is no " + array.path + "[" + count() + "]; the file has " + array.size());
        }
        return count();
    }

    /** The item of {@code array} that this value refers to. */
    Field in(Field array) {
        return array.get(indexIn(array));
    }

    String text() {
        if (!json.isString()) {
            throw expected("a string");
        }
        return json.stringValue();
    }

    String text(String absent) {
        return exists() ? text() : absent;
    }

    boolean isTrue() {
        return json.isBoolean() && json.booleanValue();
    }

    /** A finite number. */
    float number(float absent) {
        if (exists() && !(json.isNumber() && Float.isFinite(json.numberValue().floatValue()))) {
            throw expected("a finite number");
        }
        return exists() ? json.numberValue().floatValue() : absent;
    }

    /** An array of as many finite numbers as the default has. */
    float[] floats(float... absent) {
        if (!exists()) {
            return absent;
        }
        if (size() != absent.length) {
            throw expected(absent.length + " numbers");
        }
        float[] values = new float[absent.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = json.get(i).isNumber() ? json.get(i).numberValue().floatValue() : Float.NaN;
            if (!Float.isFinite(values[i])) {
                throw get(i).expected("a finite number");
            }
        }
        return values;
    }

    InputException expected(String what) {
        return error(exists() ? "expected " + what + ", but found " + quote() : "missing; expected " + what);
    }

    InputException error(String cause) {
        return new InputException(path.isEmpty() ? cause : path + ": " + cause);
    }

    /** The value as JSON, cut short. */
    String quote() {
        String text = json.toString();
        return text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    }
}
