package dev.sinew.legs.contact;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.legs.Leg;
import dev.sinew.legs.Legs;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Where a foot goes, by sample of a {@link SampledClip} and in {@link BodySpace}. A velocity is toward the next sample. */
public final class FootPath {
    public final Leg leg;
    public final Vector3f[] hip;
    public final Vector3f[] ankle;

    /** The sum of the leg's bones. */
    public final float[] length;

    /** The heights of the sole's lowest point, of its heel and of its ball. */
    final float[] sole, heel, ball;

    /** The height of the tip of its toes. */
    final float[] tip;

    /** That of its {@link FootBase}. */
    final Vector3f[] baseVelocity;

    private final Vector3f[] ankleVelocity;
    private final Vector3f[] toesVelocity;

    FootPath(Legs legs, Leg leg, SampledClip clip, Lap lap) {
        this.leg = leg;
        BodySpace space = new BodySpace(legs);
        int frames = clip.times.count();
        Vector3f[] hips = new Vector3f[frames], ankles = new Vector3f[frames], tips = new Vector3f[frames];
        Vector3f[] toes = new Vector3f[frames], heels = new Vector3f[frames], balls = new Vector3f[frames];
        Vector3f[] bases = new Vector3f[frames];
        FootBase base = new FootBase(leg.sole, legs.standing(), legs.axes.up(), legs.length);
        Footprint print = new Footprint();
        float[] lengths = new float[frames];
        Pose pose = new Pose(legs.skeleton);
        Vector3f at = new Vector3f();
        for (int frame = 0; frame < frames; frame++) {
            clip.pose(frame, pose);
            hips[frame] = space.position(pose, leg.hip);
            ankles[frame] = space.position(pose, leg.foot);
            lengths[frame] = leg.length(pose) / legs.length;
            print.read(leg.sole, pose, legs.axes.up());
            base.read(pose, print);
            bases[frame] = space.fromModel(base.centre);
            heels[frame] = space.fromModel(print.points[Footprint.HEEL]);
            balls[frame] = space.fromModel(print.points[Footprint.BALL]);
            tips[frame] = space.fromModel(print.points[Footprint.TOE]);
            toes[frame] = space.fromModel(leg.sole.pivot(pose, at));
        }
        hip = lap.unroll(clip, hips);
        ankle = lap.unroll(clip, ankles);
        heel = heights(lap.unroll(clip, heels));
        ball = heights(lap.unroll(clip, balls));
        tip = heights(lap.unroll(clip, tips));
        // The tip is left out: capture seldom bends the toes, and they would seem to dig in at every step.
        sole = Filters.of(clip.count, i -> Math.min(heel[i], ball[i]));
        length = Filters.of(clip.count, i -> lengths[clip.frame(i)]);
        baseVelocity = velocities(lap.unroll(clip, bases), clip);
        ankleVelocity = velocities(ankle, clip);
        toesVelocity = velocities(lap.unroll(clip, toes), clip);
    }

    /** The ground velocity of the ankle or the toes, whichever is nearer to {@code drift}: the foot rolls about it. */
    public Vector3f slip(int sample, Vector3fc drift) {
        Vector3f a = ankleVelocity[sample].mul(1, 0, 1, new Vector3f());
        Vector3f b = toesVelocity[sample].mul(1, 0, 1, new Vector3f());
        return a.distanceSquared(drift) < b.distanceSquared(drift) ? a : b;
    }

    /** The level speed over a ground that itself moves at {@code drift}. */
    public float speed(int sample, Vector3fc drift) {
        return slip(sample, drift).distance(drift);
    }

    /** The lesser of the ankle's and the toes' speed up or down. */
    float climb(int sample) {
        return Math.min(Math.abs(ankleVelocity[sample].y), Math.abs(toesVelocity[sample].y));
    }

    private static float[] heights(Vector3f[] path) {
        return Filters.of(path.length, i -> path[i].y);
    }

    /** Taken over about one step at the usual rate, so that a high frame rate adds no noise. */
    private static Vector3f[] velocities(Vector3f[] path, SampledClip clip) {
        int wider = (clip.usualStride() - 1) / 2;
        Vector3f[] velocities = new Vector3f[path.length];
        Arrays.setAll(velocities, i -> {
            int to = Math.min(path.length - 1, i + 1 + wider), from = Math.max(0, Math.min(to - 1, i - wider));
            return path[to].sub(path[from], new Vector3f()).div(Math.max(1, to - from) * clip.step);
        });
        return velocities;
    }
}
