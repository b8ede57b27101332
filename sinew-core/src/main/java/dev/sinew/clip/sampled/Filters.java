package dev.sinew.clip.sampled;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Filters over evenly spaced samples. They look both ways, so nothing lags. A radius counts samples. */
public final class Filters {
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
