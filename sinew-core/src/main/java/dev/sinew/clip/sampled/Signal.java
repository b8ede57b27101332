package dev.sinew.clip.sampled;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A vector or a rotation at evenly spaced samples, held component by component for {@link Filters}. Neighbouring
 * rotations lie on the same side of the sphere, so that their components can be filtered like any numbers.
 */
public final class Signal {
    private static final int ROTATION_WIDTH = 4;
    /** A spike is this many times the usual step around it. */
    private static final float SPIKE_STEPS = 4;

    private final float[][] components;

    private Signal(float[][] components) {
        this.components = components;
    }

    public static Signal ofVectors(int count, IntFunction<Vector3fc> value) {
        float[][] components = new float[3][count];
        for (int i = 0; i < count; i++) {
            Vector3fc v = value.apply(i);
            for (int axis = 0; axis < 3; axis++) {
                components[axis][i] = v.get(axis);
            }
        }
        return new Signal(components);
    }

    public static Signal ofRotations(int count, IntFunction<Quaternionfc> value) {
        float[][] components = new float[ROTATION_WIDTH][count];
        Quaternionf last = new Quaternionf();
        for (int i = 0; i < count; i++) {
            Quaternionfc q = value.apply(i);
            float sign = i > 0 && last.dot(q) < 0 ? -1 : 1;
            last.set(sign * q.x(), sign * q.y(), sign * q.z(), sign * q.w());
            components[0][i] = last.x;
            components[1][i] = last.y;
            components[2][i] = last.z;
            components[3][i] = last.w;
        }
        return new Signal(components);
    }

    public int count() {
        return components[0].length;
    }

    public Vector3f vector(int sample) {
        return new Vector3f(components[0][sample], components[1][sample], components[2][sample]);
    }

    public Quaternionf rotation(int sample) {
        return Rotations.normalize(new Quaternionf(
                components[0][sample], components[1][sample], components[2][sample], components[3][sample]));
    }

    /** With a filter applied to each component. */
    public Signal map(UnaryOperator<float[]> filter) {
        return new Signal(Arrays.stream(components).map(filter).toArray(float[][]::new));
    }

    public Signal during(Span span) {
        return map(values -> Arrays.copyOfRange(values, span.from(), span.to()));
    }

    /**
     * With each spike replaced by the line between its neighbours. A spike is a run of up to {@code radius} samples that
     * leaves the running median by more than {@code least}, and by several usual steps. A median follows any steady
     * rise or fall exactly, so a fast move that stays where it arrives is none.
     */
    public Signal withoutSpikes(int radius, float least) {
        int count = count();
        float[] steps = Filters.of(count, i -> i == 0 ? 0 : distance(i, axis -> components[axis][i - 1]));
        float[] largest = Filters.maxima(steps, radius);
        List<Span> spikes = Span.where(count, i -> {
            float off =
                    largest[i] > least / 2 ? distance(i, axis -> Filters.medianAround(components[axis], i, radius)) : 0;
            return off > least && off > SPIKE_STEPS * Filters.medianAround(steps, i, 2 * radius);
        });
        return map(values -> {
            float[] mended = values.clone();
            for (Span spike : spikes) {
                int before = spike.from() > 0 ? spike.from() - 1 : Math.min(spike.to(), count - 1);
                int after = spike.to() < count ? spike.to() : before;
                for (int i = spike.from(); i < spike.to(); i++) {
                    mended[i] = Scalars.lerp(values[before], values[after], (i - before) / (spike.length() + 1f));
                }
            }
            return mended;
        });
    }

    /**
     * Ending as it begins, in value and in slope. Both ends go half way.
     *
     * @param fade how much of an end's change reaches a sample that is so many from it: 1 at 0, and 0 at the other end
     * @param window the samples at each end within which the slopes are brought together
     */
    public Signal closed(IntToDoubleFunction fade, int window) {
        int last = count() - 1;
        float dot = 0;
        for (float[] values : components) {
            dot += values[0] * values[last];
        }
        // After a whole spin a rotation is the same, with the other sign.
        float sign = components.length == ROTATION_WIDTH && dot < 0 ? -1 : 1;
        return map(values -> {
            float half = (sign * values[last] - values[0]) / 2;
            float[] x = Filters.of(
                    last + 1, i -> values[i] + half * (fade.applyAsDouble(i) - sign * fade.applyAsDouble(last - i)));
            float kink = window < 2 ? 0 : (sign * (x[last] - x[last - 1]) - (x[1] - x[0])) / 2;
            for (int i = 1; i < window; i++) {
                // A cubic that is 0 at the end and 1 a sample in, and comes level to 0 at the window.
                float left = (window - i) / (window - 1f), bump = kink * i * left * left;
                x[i] += bump;
                x[last - i] += sign * bump;
            }
            x[last] = sign * x[0];
            return x;
        });
    }

    /** Writes a sample's value as a key. */
    void write(int sample, float[] keys, int at) {
        for (int axis = 0; axis < components.length; axis++) {
            keys[at + axis] = components[axis][sample];
        }
    }

    private float distance(int sample, IntToDoubleFunction other) {
        double squared = 0;
        for (int axis = 0; axis < components.length; axis++) {
            double difference = components[axis][sample] - other.applyAsDouble(axis);
            squared += difference * difference;
        }
        return (float) Math.sqrt(squared);
    }
}
