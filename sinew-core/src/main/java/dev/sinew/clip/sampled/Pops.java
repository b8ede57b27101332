package dev.sinew.clip.sampled;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Finds and smooths sudden jumps in one joint's rotation, by sample of a {@link SampledClip}. */
public final class Pops {
    /**
     * In radians: smooth motion deviates from its neighbours' curve by less than this, plus a share of its turn in a
     * step.
     */
    private static final float ALLOWED = Trig.radians(3), ALLOWED_SHARE = 0.4f;
    /** Brisk motion deviates all the time, so a pop must also be this many times the median within so many seconds. */
    private static final float OUTLIER_FACTOR = 4, MEDIAN_RADIUS = 0.3f;
    /** How far the smoothing reaches to each side, in seconds. */
    private static final float SMOOTHING_RADIUS = 0.067f;

    private final SampledClip clip;
    private final Quaternionf[] rotations;

    private Pops(SampledClip clip, Quaternionf[] rotations) {
        this.clip = clip;
        this.rotations = rotations;
        for (int i = 1; i < clip.count; i++) {
            Quaternionf q = rotations[i];
            if (q.dot(rotations[i - 1]) < 0) {
                q.set(-q.x, -q.y, -q.z, -q.w);
            }
        }
    }

    /** Of a joint's local rotation. */
    public static Pops local(SampledClip clip, int joint) {
        return new Pops(clip, clip.rotations(joint));
    }

    /** Of a joint's rotation in model space, where each lap of a loop turns the body by an angle about up. */
    public static Pops inModel(SampledClip clip, int joint, Vector3fc up, float lapTurn) {
        Pose pose = new Pose(clip.clip.skeleton());
        Quaternionf[] rotations = new Quaternionf[clip.count];
        Arrays.setAll(
                rotations,
                i -> clip.pose(clip.frame(i), pose)
                        .modelRotation(joint, new Quaternionf())
                        .premul(Rotations.axisAngle(up, lapTurn * clip.lap(i), new Quaternionf())));
        return new Pops(clip, rotations);
    }

    /** In radians: how far each sample is off the cubic through those 1/30 and 2/30 s away, if that is a pop; else 0. */
    public float[] sizes() {
        int stride = clip.usualStride();
        // Below 30 frames a second, smooth motion deviates further between them.
        float coarse = Math.max(1, stride * clip.step * SampledClip.USUAL_RATE);
        float[] deviations = new float[clip.count], allowed = new float[clip.count];
        for (int i = 2 * stride; i + 2 * stride < clip.count; i++) {
            Vector3f early = turn(i, -2 * stride), before = turn(i, -stride);
            Vector3f after = turn(i, stride), late = turn(i, 2 * stride);
            allowed[i] = coarse * (ALLOWED + ALLOWED_SHARE * (early.distance(before) + late.distance(after)) / 2);
            deviations[i] = before.add(after).mul(4).sub(early).sub(late).length() / 6;
        }
        int around = clip.samples(MEDIAN_RADIUS);
        return Filters.of(
                clip.count,
                i -> deviations[i] > allowed[i]
                                && deviations[i] > OUTLIER_FACTOR * Filters.medianAround(deviations, i, around)
                        ? deviations[i]
                        : 0);
    }

    /** 1 at the pops of {@code sizes}, fading to 0 around them. */
    public static float[] neighbourhood(float[] sizes, SampledClip clip) {
        return Filters.envelope(Filters.of(clip.count, i -> sizes[i] > 0 ? 1 : 0), smoothingRadius(clip));
    }

    /** A median takes out spikes, and a blur rounds steps and corners. */
    public static float[] despike(float[] values, SampledClip clip) {
        return Filters.blur(Filters.medians(values, smoothingRadius(clip)), smoothingRadius(clip));
    }

    /** The rotations, each smoothed by its share. */
    public Quaternionf[] smoothed(float[] share) {
        float[] x = despike(Filters.of(clip.count, i -> rotations[i].x), clip);
        float[] y = despike(Filters.of(clip.count, i -> rotations[i].y), clip);
        float[] z = despike(Filters.of(clip.count, i -> rotations[i].z), clip);
        float[] w = despike(Filters.of(clip.count, i -> rotations[i].w), clip);
        Quaternionf[] result = new Quaternionf[clip.count];
        Arrays.setAll(result, i -> {
            Quaternionf smooth = Rotations.normalize(new Quaternionf(x[i], y[i], z[i], w[i]));
            return share[i] > 0 ? Rotations.slerp(rotations[i], smooth, share[i], new Quaternionf()) : rotations[i];
        });
        return result;
    }

    private static int smoothingRadius(SampledClip clip) {
        return Math.max(1, clip.samples(SMOOTHING_RADIUS));
    }

    private Vector3f turn(int sample, int away) {
        return Rotations.toVector(
                rotations[sample].conjugate(new Quaternionf()).mul(rotations[sample + away]), new Vector3f());
    }
}
