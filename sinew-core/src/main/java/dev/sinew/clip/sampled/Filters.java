package dev.sinew.clip.sampled;

import dev.sinew.math.Trig;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Filters over evenly spaced samples. They look both ways, so nothing lags. A radius counts samples. */
public final class Filters {
    /** 1/Q of the two sections of a Butterworth filter of the fourth order: 2 cos(π/8) and 2 cos(3π/8). */
    private static final double[] DAMPING = {1.8477590650, 0.7653668647};
    /** In periods of the cutoff: how long that filter takes to settle, and how much of an end its trend is fitted to. */
    private static final float SETTLING = 4, TREND = 0.4f;

    private Filters() {}

    public static float[] of(int count, IntToDoubleFunction value) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) value.applyAsDouble(i);
        }
        return values;
    }

    /** The value that this share of the values lie under, leaving out NaN; NaN if there are none. */
    public static float quantile(float[] values, float share) {
        float[] sorted = values.clone();
        Arrays.sort(sorted);
        int count = sorted.length;
        while (count > 0 && Float.isNaN(sorted[count - 1])) {
            count--;
        }
        return count == 0 ? Float.NaN : sorted[Math.round(share * (count - 1))];
    }

    public static float median(float[] values) {
        return quantile(values, 0.5f);
    }

    public static float medianAround(float[] values, int i, int radius) {
        return median(Arrays.copyOfRange(values, Math.max(0, i - radius), Math.min(values.length, i + radius + 1)));
    }

    public static float[] medians(float[] values, int radius) {
        return of(values.length, i -> medianAround(values, i, radius));
    }

    public static float[] maxima(float[] values, int radius) {
        return of(values.length, i -> {
            float most = values[i];
            for (int j = Math.max(0, i - radius); j <= Math.min(values.length - 1, i + radius); j++) {
                most = Math.max(most, values[j]);
            }
            return most;
        });
    }

    /** A mean under a bell. The ends are held. */
    public static float[] blur(float[] values, int radius) {
        return of(values.length, i -> {
            double sum = 0, total = 0;
            for (int j = -radius; j <= radius; j++) {
                double x = j / (radius + 1.0), weight = (1 - x * x) * (1 - x * x);
                sum += weight * values[Math.max(0, Math.min(values.length - 1, i + j))];
                total += weight;
            }
            return sum / total;
        });
    }

    /**
     * A Butterworth filter of the fourth order, run forward and back. It leaves half of a wave at the cutoff, 96% of one
     * at two thirds of that, and 4% at one and a half times. Past each end the values are mirrored through their trend,
     * so that an end keeps its speed and loses its noise.
     *
     * @param cutoff in cycles a sample; from 0.5 up there is nothing to take out
     */
    public static float[] lowPass(float[] values, float cutoff) {
        int count = values.length;
        if (cutoff >= 0.5f || count < 3) {
            return values.clone();
        }
        int pad = (int) Math.min(count - 1, SETTLING / cutoff), fitted = (int) Math.min(count, 2 + TREND / cutoff);
        double start = trendAtEnd(i -> values[i], fitted), end = trendAtEnd(i -> values[count - 1 - i], fitted);
        double slope = (end - start) / (count - 1);
        // Less the line between the ends, the values start from rest.
        double[] x = new double[count + 2 * pad];
        Arrays.setAll(x, at -> {
            int i = at - pad, mirrored = i < 0 ? -i : i >= count ? 2 * (count - 1) - i : i;
            return (i == mirrored ? 1 : -1) * (values[mirrored] - start - slope * mirrored);
        });
        double k = (double) Trig.sin(Trig.PI * cutoff) / Trig.cos(Trig.PI * cutoff);
        for (double damping : DAMPING) {
            section(x, k, damping, 1);
            section(x, k, damping, -1);
        }
        return of(count, i -> x[i + pad] + start + slope * i);
    }

    /** The value at 0 of the least-squares line through the first values. */
    private static double trendAtEnd(IntToDoubleFunction value, int count) {
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += (4.0 * count - 2 - 6.0 * i) * value.applyAsDouble(i);
        }
        return sum / (count * (count + 1.0));
    }

    /** One second-order section by the bilinear transform, where k = tan(π cutoff), in place and in one direction. */
    private static void section(double[] x, double k, double damping, int direction) {
        double scale = 1 / (1 + damping * k + k * k), b = k * k * scale;
        double a1 = 2 * (k * k - 1) * scale, a2 = (1 - damping * k + k * k) * scale, z1 = 0, z2 = 0;
        for (int i = direction > 0 ? 0 : x.length - 1; i >= 0 && i < x.length; i += direction) {
            double in = x[i];
            x[i] = b * in + z1;
            z1 = 2 * b * in - a1 * x[i] + z2;
            z2 = b * in - a2 * x[i];
        }
    }

    /** A smooth curve that is nowhere under the values: each maximum that the blur takes in has seen the sample. */
    public static float[] envelope(float[] values, int radius) {
        return blur(maxima(values, radius), radius);
    }

    /**
     * The curve x that makes Σ stiffness[i] (x[i+1] - x[i] - change[i])² + pull Σ x[i]² least. The normal equations are
     * tridiagonal, and are solved in one sweep each way.
     */
    public static float[] following(float[] change, float[] stiffness, double pull) {
        int count = change.length + 1;
        double[] ahead = new double[count], x = new double[count];
        for (int i = 0; i < count; i++) {
            double before = i > 0 ? stiffness[i - 1] : 0, after = i + 1 < count ? stiffness[i] : 0;
            double diagonal = pull + after + (i > 0 ? before * (1 - ahead[i - 1]) : 0);
            double right = (i > 0 ? before * (change[i - 1] + x[i - 1]) : 0) - (i + 1 < count ? after * change[i] : 0);
            ahead[i] = after / diagonal;
            x[i] = right / diagonal;
        }
        for (int i = count - 2; i >= 0; i--) {
            x[i] += ahead[i] * x[i + 1];
        }
        return of(count, i -> x[i]);
    }
}
