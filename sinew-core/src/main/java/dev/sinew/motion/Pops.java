package dev.sinew.motion;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Property;
import dev.sinew.feet.internal.Sliding;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Finds and smooths sudden jumps in one joint's rotation, by sample of a {@link Timeline}. */
final class Pops {
    /** Smooth motion strays from its neighbours' curve by less than this, plus a share of its turn in a step. */
    private static final float ALLOWED = Trig.radians(3), ALLOWED_SHARE = 0.4f;
    /** Brisk motion strays all the time, so a pop also strays this many times what is usual within some seconds. */
    private static final float STANDS_OUT = 4, AROUND = 0.3f;
    /** How far the smoothing reaches to each side, in seconds. */
    private static final float REACH = 0.067f;

    private final Timeline line;
    private final Quaternionf[] rotations;

    private Pops(Timeline line, IntFunction<Quaternionf> rotationAt) {
        this.line = line;
        rotations = new Quaternionf[line.count];
        for (int i = 0; i < line.count; i++) {
            Quaternionf q = rotationAt.apply(i);
            rotations[i] = i > 0 && q.dot(rotations[i - 1]) < 0 ? q.set(-q.x, -q.y, -q.z, -q.w) : q;
        }
    }

    /** Of a joint's local rotation. */
    static Pops local(Clip clip, int joint, Timeline line) {
        Optional<Curve> curve = clip.curve(joint, Property.ROTATION);
        return new Pops(
                line,
                i -> curve.isPresent()
                        ? curve.get().rotation(line.times.time(line.frame(i)), new Quaternionf())
                        : clip.skeleton().restRotation(joint, new Quaternionf()));
    }

    /** Of a joint's rotation in model space. */
    static Pops inModel(Clip clip, int joint, Timeline line, Vector3fc up) {
        Pose pose = new Pose(clip.skeleton());
        return new Pops(
                line,
                i -> clip.sample(line.times.time(line.frame(i)), pose)
                        .modelRotation(joint, new Quaternionf())
                        .premul(Rotations.axisAngle(up, line.turnAt(i), new Quaternionf())));
    }

    /** In radians: how far each sample is off the cubic through those 1/30 and 2/30 s away, if that is a pop; else 0. */
    float[] sizes() {
        int stride = Math.max(1, line.samples(1f / Sliding.RATE));
        // Below 30 frames a second, honest motion strays further between them.
        float coarse = Math.max(1, stride * line.step * Sliding.RATE);
        float[] strays = new float[line.count], allowed = new float[line.count];
        for (int i = 2 * stride; i + 2 * stride < line.count; i++) {
            Vector3f early = turn(i, -2 * stride), before = turn(i, -stride);
            Vector3f after = turn(i, stride), late = turn(i, 2 * stride);
            allowed[i] = coarse * (ALLOWED + ALLOWED_SHARE * (early.distance(before) + late.distance(after)) / 2);
            strays[i] = before.add(after).mul(4).sub(early).sub(late).length() / 6;
        }
        int around = line.samples(AROUND);
        return Signals.of(
                line.count,
                i -> strays[i] > allowed[i] && strays[i] > STANDS_OUT * Signals.medianAround(strays, i, around)
                        ? strays[i]
                        : 0);
    }

    /** 1 at the pops of {@code sizes}, fading to 0 around them. */
    static float[] neighbourhood(float[] sizes, Timeline line) {
        return Signals.envelope(Signals.of(line.count, i -> sizes[i] > 0 ? 1 : 0), reach(line));
    }

    /** A median takes out spikes, and a blur rounds steps and corners. */
    static float[] calm(float[] values, Timeline line) {
        return Signals.blur(Signals.medians(values, reach(line)), reach(line));
    }

    /** The rotations, each calmed by its share. */
    Quaternionf[] smoothed(float[] share) {
        float[] x = calm(Signals.of(line.count, i -> rotations[i].x), line);
        float[] y = calm(Signals.of(line.count, i -> rotations[i].y), line);
        float[] z = calm(Signals.of(line.count, i -> rotations[i].z), line);
        float[] w = calm(Signals.of(line.count, i -> rotations[i].w), line);
        Quaternionf[] result = new Quaternionf[line.count];
        Arrays.setAll(result, i -> {
            Quaternionf calm = Rotations.normalize(new Quaternionf(x[i], y[i], z[i], w[i]));
            return share[i] > 0 ? Rotations.slerp(rotations[i], calm, share[i], new Quaternionf()) : rotations[i];
        });
        return result;
    }

    private static int reach(Timeline line) {
        return Math.max(1, line.samples(REACH));
    }

    private Vector3f turn(int sample, int away) {
        return Rotations.toVector(
                rotations[sample].conjugate(new Quaternionf()).mul(rotations[sample + away]), new Vector3f());
    }
}
