package dev.sinew.rig.wire;

import dev.sinew.InputException;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.math.internal.SavedState;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link WireWriter} wrote. No length is believed beyond the bytes that are left. */
public final class WireReader {
    static final List<Interpolation> INTERPOLATIONS =
            List.of(Interpolation.LINEAR, Interpolation.STEP, Interpolation.CUBIC);
    private static final int DEEPEST = 32;

    private final ByteBuffer in;

    public WireReader(ByteBuffer in) {
        this.in = in;
    }

    InputException malformed(String cause) {
        return new InputException("malformed at byte " + in.position() + ": " + cause);
    }

    void check(boolean sound, String cause) {
        if (!sound) {
            throw malformed(cause);
        }
    }

    boolean isAtEnd() {
        return !in.hasRemaining();
    }

    public int count() {
        long value = 0;
        for (int shift = 0; shift < 35; shift += 7) {
            need(1);
            byte next = in.get();
            value |= (next & 0x7fL) << shift;
            if (next >= 0 && value <= Integer.MAX_VALUE) {
                return (int) value;
            }
        }
        throw malformed("a count is too large");
    }

    /** A count from 0 up to, but not including, {@code end}. */
    int below(int end) {
        int value = count();
        check(value < end, value + " is out of range");
        return value;
    }

    /** How many things follow, each of a byte at least. */
    int length() {
        int value = count();
        need(value);
        return value;
    }

    boolean flag() {
        return below(2) == 1;
    }

    public int integer() {
        need(Integer.BYTES);
        return in.getInt();
    }

    public long wide() {
        need(Long.BYTES);
        return in.getLong();
    }

    float number() {
        return Float.intBitsToFloat(integer());
    }

    String text() {
        byte[] bytes = new byte[length()];
        in.get(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    SavedState state() {
        int[] words = new int[length()];
        for (int i = 0; i < words.length; i++) {
            words[i] = integer();
        }
        return SavedState.ofWords(words);
    }

    @Nullable
    Curve curve(int width) {
        int keys = length();
        if (keys == 0) {
            return null;
        }
        Interpolation interpolation = INTERPOLATIONS.get(below(INTERPOLATIONS.size()));
        KeyTimes times = KeyTimes.of(numbers(keys));
        float[] values = numbers((long) keys * width * (interpolation == Interpolation.CUBIC ? 3 : 1));
        return switch (width) {
            case 1 -> Curve.ofNumbers(times, interpolation, values);
            case 3 -> Curve.ofVectors(times, interpolation, values);
            default -> Curve.ofRotations(times, interpolation, values);
        };
    }

    public @Nullable Object data(int depth) {
        check(depth < DEEPEST, "a value is nested too deep");
        return switch (below(WireWriter.OBJECT + 1)) {
            case WireWriter.NOTHING -> null;
            case WireWriter.FALSE -> false;
            case WireWriter.TRUE -> true;
            case WireWriter.INTEGER -> Integer.valueOf(integer());
            case WireWriter.FLOAT -> Float.valueOf(number());
            case WireWriter.TEXT -> text();
            case WireWriter.LIST -> list(depth);
            default -> object(depth);
        };
    }

    private List<@Nullable Object> list(int depth) {
        List<@Nullable Object> list = new ArrayList<>();
        for (int left = length(); left > 0; left--) {
            list.add(data(depth + 1));
        }
        return list;
    }

    private Map<String, @Nullable Object> object(int depth) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int left = length(); left > 0; left--) {
            object.put(text(), data(depth + 1));
        }
        return object;
    }

    private float[] numbers(long count) {
        need(count * Float.BYTES);
        float[] numbers = new float[(int) count];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = number();
        }
        return numbers;
    }

    private void need(long bytes) {
        check(bytes <= in.remaining(), "it ends too soon");
    }
}
