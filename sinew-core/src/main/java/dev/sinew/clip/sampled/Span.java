package dev.sinew.clip.sampled;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/** The samples from {@code from} up to, but without, {@code to}. */
public record Span(int from, int to) {
    /** The unbroken stretches in which something holds. */
    public static List<Span> where(int count, IntPredicate holds) {
        List<Span> spans = new ArrayList<>();
        for (int i = 0, from = 0; i <= count; i++) {
            if (i == count || !holds.test(i)) {
                if (i > from) {
                    spans.add(new Span(from, i));
                }
                from = i + 1;
            }
        }
        return spans;
    }

    public int length() {
        return to - from;
    }

    public int middle() {
        return (from + to) / 2;
    }

    public float quantile(float[] values, float share) {
        return Filters.quantile(Arrays.copyOfRange(values, from, to), share);
    }

    public float median(IntToDoubleFunction value) {
        return Filters.median(Filters.of(length(), i -> value.applyAsDouble(from + i)));
    }
}
