package dev.sinew.motion;

import dev.sinew.clip.Clip;
import dev.sinew.feet.Sole;
import dev.sinew.feet.internal.Sliding;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Where a foot goes, by sample of a {@link Timeline} and in {@link BodySpace}. A velocity is toward the next sample. */
final class FootPath {
    final Slot side;
    final Vector3f[] hip;
    final Vector3f[] ankle;
    /** The height of the sole's lowest point. */
    final float[] sole;

    final float[] heel;
    final float[] ball;
    /** Thigh plus shin. */
    final float[] length;
    /** The sizes of the knee's pops. */
    final float[] pops;

    private final int stride;
    private final Vector3f[] ankleVelocity;
    private final Vector3f[] toesVelocity;

    FootPath(Humanoid body, Slot side, Clip clip, Timeline line) {
        this.side = side;
        BodySpace space = new BodySpace(body);
        Sole shape = Sole.of(body, side);
        int frames = line.times.count();
        Vector3f[] hips = new Vector3f[frames], ankles = new Vector3f[frames];
        Vector3f[] toes = new Vector3f[frames], heels = new Vector3f[frames], balls = new Vector3f[frames];
        float[] lengths = new float[frames];
        Pose pose = new Pose(clip.skeleton());
        Vector3f at = new Vector3f();
        for (int frame = 0; frame < frames; frame++) {
            clip.sample(line.times.time(frame), pose);
            hips[frame] = space.position(pose, body.joint(Slot.LEFT_UPPER_LEG.on(side.side())));
            ankles[frame] = space.position(pose, shape.foot());
            Vector3f knee = space.position(pose, body.joint(Slot.LEFT_LOWER_LEG.on(side.side())));
            lengths[frame] = knee.distance(hips[frame]) + knee.distance(ankles[frame]);
            heels[frame] = space.fromModel(shape.heel(pose, at));
            balls[frame] = space.fromModel(shape.ball(pose, at));
            toes[frame] = shape.toes() == Skeleton.NONE ? balls[frame] : space.position(pose, shape.toes());
        }
        hip = line.unroll(hips);
        ankle = line.unroll(ankles);
        heel = heights(line.unroll(heels));
        ball = heights(line.unroll(balls));
        // The tip is left out: capture seldom bends the toes, and they would seem to dig in at every step.
        sole = Signals.of(line.count, i -> Math.min(heel[i], ball[i]));
        pops = Pops.local(clip, body.joint(Slot.LEFT_LOWER_LEG.on(side.side())), line)
                .sizes();
        stride = Math.max(1, line.samples(1f / Sliding.RATE));
        length = Signals.of(line.count, i -> lengths[line.frame(i)]);
        ankleVelocity = velocities(ankle, line);
        toesVelocity = velocities(line.unroll(toes), line);
    }

    /** The ground velocity of the ankle or the toes, whichever is nearer to {@code drift}: the foot rolls about it. */
    Vector3f slip(int sample, Vector3fc drift) {
        Vector3f a = ankleVelocity[sample].mul(1, 0, 1, new Vector3f());
        Vector3f b = toesVelocity[sample].mul(1, 0, 1, new Vector3f());
        return a.distanceSquared(drift) < b.distanceSquared(drift) ? a : b;
    }

    /** The speed over a ground that itself moves at {@code drift}. */
    float speed(int sample, Vector3fc drift) {
        return slip(sample, drift).distance(drift);
    }

    /** The lesser of the ankle's and the toes' speed up or down. */
    float climb(int sample) {
        return Math.min(Math.abs(ankleVelocity[sample].y), Math.abs(toesVelocity[sample].y));
    }

    /**
     * How far the ankle is jerked one way and straight back, beyond what is usual around then. A landing, which only
     * stops it, has none of that.
     */
    float[] zigzags() {
        float[] bends = Signals.of(ankle.length, i -> bend(i).length());
        return Signals.of(ankle.length, i -> {
            Vector3f now = bend(i), next = bend(i + stride);
            float back = -now.dot(next) / Math.max(1e-6f, Math.max(now.length(), next.length()));
            return back > 0 ? Math.max(0, back - 2 * Signals.medianAround(bends, i, 10 * stride)) : 0;
        });
    }

    private Vector3f bend(int i) {
        return i < stride || i + stride >= ankle.length
                ? new Vector3f()
                : ankle[i - stride].add(ankle[i + stride], new Vector3f()).fma(-2, ankle[i]);
    }

    private static float[] heights(Vector3f[] path) {
        return Signals.of(path.length, i -> path[i].y);
    }

    /** Taken over about one step of {@link Sliding}, so that a high frame rate adds no noise. */
    private static Vector3f[] velocities(Vector3f[] path, Timeline line) {
        int wider = Math.max(0, line.samples(1f / Sliding.RATE) - 1) / 2;
        Vector3f[] velocities = new Vector3f[path.length];
        Arrays.setAll(velocities, i -> {
            int to = Math.min(path.length - 1, i + 1 + wider), from = Math.max(0, Math.min(to - 1, i - wider));
            return path[to].sub(path[from], new Vector3f()).div(Math.max(1, to - from) * line.step);
        });
        return velocities;
    }
}
