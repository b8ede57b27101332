package dev.sinew.motion;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.Clip;
import dev.sinew.clip.PoseBlend;
import dev.sinew.clip.PoseSource;
import dev.sinew.clip.internal.ClipMix;
import dev.sinew.clip.internal.InPlace;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.ClipGait;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.smoothing.Fade;
import dev.sinew.smoothing.VectorSpring;
import java.util.Arrays;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Blends looping clips of standing, walking and running by the velocity that is wanted, with their feet in phase. It
 * measures each clip's velocity and steps itself. The pose is on the spot, and is played at the rate at which planted
 * feet keep pace with that velocity. It is for one character; advancing allocates nothing.
 */
public final class BlendSpace implements PoseSource {
    /** The bounds of the rate of play. Beyond them, feet slide unless a stride component fits the steps. */
    private static final float SLOWEST_RATE = 0.5f, FASTEST_RATE = 2;
    /** In leg lengths a second: clips whose velocities are nearer than this cannot be told apart. */
    private static final float ALIKE = 0.02f;

    private final Legs legs;
    private final ClipGait[] gaits;
    private final float[] weights;
    private final VectorSpring smoothed = new VectorSpring();
    private final Vector3f wanted = new Vector3f();
    private float halfLife = 0.1f;
    private float rate = 1;
    private boolean started;
    /** In cycles of the gait, and in seconds for a clip that stands. */
    private double phase, time;

    private final PoseBlend blend = new PoseBlend();
    private final Pose sampled;
    private final ClipMix mix = new ClipMix();
    private final InPlace inPlace;
    private final Vector3f velocity = new Vector3f();
    private final Vector3f between = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    private BlendSpace(Legs legs, ClipGait[] gaits) {
        this.legs = legs;
        this.gaits = gaits;
        weights = new float[gaits.length];
        sampled = new Pose(legs.skeleton);
        inPlace = new OnTheSpot();
    }

    /** A space of a humanoid's clips, each of which loops. No two may have the same velocity. */
    public static BlendSpace of(Humanoid body, Clip... clips) {
        return of(Legs.of(body), clips);
    }

    /** The same for any creature, whose legs are found from its skeleton. */
    public static BlendSpace of(Skeleton skeleton, Clip... clips) {
        return of(Legs.of(skeleton), clips);
    }

    private static BlendSpace of(Legs legs, Clip[] clips) {
        if (clips.length == 0) {
            throw new InputException("a blend space needs at least one clip");
        }
        ClipGait[] gaits =
                Arrays.stream(clips).map(clip -> ClipGait.of(legs, clip)).toArray(ClipGait[]::new);
        for (int i = 0; i < gaits.length; i++) {
            for (int j = 0; j < i; j++) {
                if (gaits[i].velocity().distance(gaits[j].velocity()) < ALIKE * legs.length) {
                    throw new InputException("the clips \"" + clips[j].name() + "\" and \"" + clips[i].name()
                            + "\" have the same velocity; leave one out");
                }
            }
        }
        return new BlendSpace(legs, gaits);
    }

    /** Another character's space of the same clips, at rest, with no need to measure them again. */
    public BlendSpace copy() {
        return new BlendSpace(legs, gaits).smooth(halfLife);
    }

    /** Asks for a speed straight ahead, in model units a second. */
    public BlendSpace speed(float speed) {
        return velocity(legs.axes.forward().mul(speed, scratch));
    }

    /** Asks for a velocity in the character's own space, in model units a second. Its upward part is ignored. */
    public BlendSpace velocity(Vector3fc inModel) {
        if (!inModel.isFinite()) {
            throw new InputException("the velocity is " + inModel + "; it must be finite");
        }
        Vectors.reject(inModel, legs.axes.up(), wanted);
        return this;
    }

    /** The half-life in seconds with which the blend follows what is asked for; 0.1 by default. */
    public BlendSpace smooth(float seconds) {
        Fade.check(seconds);
        halfLife = seconds;
        return this;
    }

    /**
     * Makes the steps this many times quicker than the velocity asks for; 1 by default. A stride component then shortens
     * them to suit, as on stairs: see {@link dev.sinew.feet.Stride#climbRate}.
     */
    public BlendSpace rate(float multiple) {
        if (!(multiple >= 0 && Float.isFinite(multiple))) {
            throw new InputException("the rate is " + multiple + "; it must be finite, and 0 or more");
        }
        rate = multiple;
        return this;
    }

    /** The velocity that was measured for a clip, by its place in the list, in model units a second. */
    public Vector3f clipVelocity(int clip, Vector3f dest) {
        return dest.set(gaits[clip].velocity());
    }

    /** A clip's share of the last pose, by its place in the list. */
    public float weight(int clip) {
        return weights[clip];
    }

    /** Moves on by {@code dt} seconds and samples the pose there. */
    @Override
    public void advance(float dt, Pose dest) {
        advanceMix(dt, mix);
        for (int level = 0; level < mix.size(); level++) {
            Pose own = mix.clip(level).sample(mix.time(level), level == 0 ? dest : sampled);
            inPlace.takeOut(mix.clip(level), mix.time(level), own);
            if (level > 0) {
                blend.mix(dest, own, mix.weight(level), dest);
            }
        }
    }

    /** The skeleton that it poses. */
    @Internal
    public Skeleton skeleton() {
        return legs.skeleton;
    }

    /** Moves on by {@code dt} seconds and says what is playing, for a caller that samples clips in its own way. */
    @Internal
    public void advanceMix(float dt, ClipMix dest) {
        if (!(dt >= 0 && Float.isFinite(dt))) {
            throw new InputException("dt is " + dt + "; it must be finite, and 0 or more");
        }
        smoothed.follow(wanted, started ? halfLife : 0, dt);
        started = true;
        weigh(smoothed.value(velocity));
        phase += (double) dt * rate * cyclesPerSecond();
        time += dt;
        float total = 0;
        dest.start(inPlace);
        for (int i = 0; i < gaits.length; i++) {
            if (weights[i] > 0) {
                total += weights[i];
                dest.add(gaits[i].clip(), timeIn(gaits[i]), weights[i] / total);
            }
        }
    }

    /** Gradient bands: a clip's weight falls evenly toward each other clip, and the least of those counts. */
    private void weigh(Vector3fc at) {
        float total = 0;
        for (int i = 0; i < gaits.length; i++) {
            float weight = 1;
            at.sub(gaits[i].velocity(), scratch);
            for (int j = 0; j < gaits.length; j++) {
                gaits[j].velocity().sub(gaits[i].velocity(), between);
                weight = j == i ? weight : Math.min(weight, 1 - scratch.dot(between) / between.lengthSquared());
            }
            weights[i] = Math.max(0, weight);
            total += weights[i];
        }
        for (int i = 0; i < gaits.length; i++) {
            weights[i] /= total;
        }
    }

    /** Blending blends the way covered in a cycle, and the cadence follows from that and the speed. */
    private float cyclesPerSecond() {
        float moving = 0, cycleTime = 0;
        between.zero();
        for (int i = 0; i < gaits.length; i++) {
            if (!gaits[i].stands()) {
                moving += weights[i];
                cycleTime += weights[i] * gaits[i].cycleTime();
                between.fma(weights[i] * gaits[i].cycleTime(), gaits[i].velocity());
            }
        }
        if (!(cycleTime > 0)) {
            return 0;
        }
        float own = moving / cycleTime, way = between.length();
        return way > 0 ? Scalars.clamp(velocity.length() / way, SLOWEST_RATE * own, FASTEST_RATE * own) : own;
    }

    private float timeIn(ClipGait gait) {
        float duration = gait.clip().duration();
        return !gait.stands() ? gait.timeAt(phase) : duration > 0 ? (float) (time % duration) : 0;
    }

    private final class OnTheSpot implements InPlace {
        private final int[] joints = InPlace.withAncestors(legs.skeleton, legs.tops());

        @Override
        public int[] joints() {
            return joints;
        }

        @Override
        public void takeOut(Clip clip, float seconds, Pose pose) {
            for (ClipGait gait : gaits) {
                if (gait.clip().equals(clip) && !gait.travel().equals(0, 0, 0)) {
                    legs.shift(pose, gait.travel().mul(-seconds, between), scratch);
                }
            }
        }
    }
}
