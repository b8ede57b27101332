package dev.sinew.rig.wire;

import dev.sinew.clip.Curve;
import dev.sinew.math.internal.SavedState;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes the values of which snapshots consist, big-endian. {@link WireReader} reads them. */
public final class WireWriter {
    static final int NOTHING = 0, FALSE = 1, TRUE = 2, INTEGER = 3, FLOAT = 4, TEXT = 5, LIST = 6, OBJECT = 7;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    public byte[] bytes() {
        return out.toByteArray();
    }

    void raw(byte[] bytes) {
        out.writeBytes(bytes);
    }

    /** A number that is not negative, seven bits to a byte, the lowest first. */
    public void count(int value) {
        int left = value;
        for (; left >= 0x80; left >>>= 7) {
            out.write(left | 0x80);
        }
        out.write(left);
    }

    void flag(boolean value) {
        count(value ? 1 : 0);
    }

    public void integer(int value) {
        for (int shift = 24; shift >= 0; shift -= 8) {
            out.write(value >> shift);
        }
    }

    public void wide(long value) {
        integer((int) (value >> 32));
        integer((int) value);
    }

    void numbers(float... values) {
        for (float value : values) {
            integer(Float.floatToRawIntBits(value));
        }
    }

    void text(String value) {
        byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
        count(bytes.length);
        raw(bytes);
    }

    void state(SavedState state) {
        int[] words = state.words();
        count(words.length);
        for (int word : words) {
            integer(word);
        }
    }

    void curve(@Nullable Curve curve) {
        count(curve == null ? 0 : curve.times().count());
        if (curve != null) {
            count(WireReader.INTERPOLATIONS.indexOf(curve.interpolation()));
            numbers(curve.times().toArray());
            numbers(curve.values());
        }
    }

    /** Plain data, with the members of objects in the order of their names. */
    public void data(@Nullable Object data) {
        if (data == null) {
            count(NOTHING);
        } else if (data instanceof Boolean flag) {
            count(flag ? TRUE : FALSE);
        } else if (data instanceof Integer whole) {
            count(INTEGER);
            integer(whole);
        } else if (data instanceof Number number) {
            count(FLOAT);
            numbers(number.floatValue());
        } else if (data instanceof List<?> list) {
            count(LIST);
            count(list.size());
            list.forEach(this::data);
        } else if (data instanceof Map<?, ?> object) {
            count(OBJECT);
            count(object.size());
            new TreeMap<>(object).forEach((name, member) -> {
                text(name.toString());
                data(member);
            });
        } else {
            count(TEXT);
            text(data.toString());
        }
    }
}
