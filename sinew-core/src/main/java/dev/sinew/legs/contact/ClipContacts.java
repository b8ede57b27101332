package dev.sinew.legs.contact;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.clip.sampled.Span;
import dev.sinew.legs.Leg;
import dev.sinew.legs.Legs;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * When each foot is planted, by the {@link ContactRule} and with the whole clip in view. The ground is not given, so its
 * height is the lowest that any sole gets nearby in time, and its velocity that of the feet that bear the body. So a foot
 * that slides is still found. Lengths are legs, and speeds legs a second. Immutable.
 */
public final class ClipContacts {
    /** How far "nearby" looks each way, in seconds: about one step. */
    private static final float NEARBY = 0.5f;

    /** The shortest contact on the ground, and on something higher such as a stair, in seconds. */
    private static final float TOUCH = 0.06f, RAISED_TOUCH = 0.15f;

    /** A raised foot may just be held in the air, so it must keep to this share of the speed limit. */
    private static final float RAISED_SHARE = 0.5f;

    /** In an uneven gait, a planted foot strays from its drift by up to this many times what is usual in the clip. */
    private static final float SCATTERS = 2.5f;

    /** A gait is uneven if its bearing feet's speed scatters by this share of its pace. A captured run's does by a tenth. */
    private static final float UNEVEN = 0.2f;

    /** A foot bears the body while it is within this of the lowest sole, and climbs slower than the second. */
    private static final float BEARING = 0.03f, BEARING_CLIMB = 0.5f;

    /** A foot that is not this far under its hip, or half as far as when it stands, is held up or lies down. */
    private static final float UNDER_HIP = 0.15f;

    /** A body that moves at less than this share of its planted feet's speed stays on the spot. */
    private static final float ON_THE_SPOT = 0.3f;

    private static final Vector3fc STILL = new Vector3f();

    /**
     * One stay of a foot on the ground.
     *
     * @param drift the velocity at which it mostly moves
     * @param tolerance how far from that it may move without meaning to
     */
    public record Stance(Span span, Vector3fc drift, float tolerance) {
        /** 1 where the foot only drifts, falling to 0 where it lands, leaves or shuffles on purpose. */
        public float firmness(FootPath foot, int sample) {
            return ContactRule.stillness(foot.speed(sample, drift), tolerance);
        }
    }

    public final Legs legs;
    public final BodySpace space;
    public final SampledClip clip;
    public final Lap lap;

    /** One for each leg. */
    public final List<FootPath> feet;

    /** Whether the body stays where it is while the planted feet travel, as on a treadmill. */
    public final boolean onTheSpot;

    public final Floor floor;

    private final float[] lowestNearby;
    private final float[] bodySpeed;
    /** The velocity of the slowest joint that bears the body, and that of the planted soles. */
    private final Vector3f[] commonDrift, stanceDrift;

    /** How far the bearing foot's velocity usually is from the common drift; NaN if none ever bears. */
    private final float scatter;

    private final boolean uneven;

    private final List<List<Stance>> stances;

    /** @param floorHeight of a level floor along up, in model units; NaN to estimate it */
    public ClipContacts(Legs legs, Clip source, float floorHeight) {
        requireSkeleton(legs, source);
        this.legs = legs;
        space = new BodySpace(legs);
        SampledClip motion = motion(legs, source);
        lap = LoopSearch.of(legs, motion);
        clip = motion.looping(lap.frames());
        feet = legs.stream().map(leg -> path(leg, clip)).toList();
        float[] depths = Filters.maxima(Filters.of(clip.count, i -> -lowestSole(i)), clip.samples(NEARBY));
        lowestNearby = Filters.of(clip.count, i -> -depths[i]);
        bodySpeed = Filters.of(clip.count, this::meanBodySpeed);
        Vector3f[] bearing = bearingVelocities(i -> STILL);
        commonDrift = usual(bearing);
        scatter = Filters.median(Filters.of(clip.count, i -> bearing[i].distance(commonDrift[i])));
        float drift = Filters.median(Filters.of(clip.count, i -> commonDrift[i].length()));
        onTheSpot = drift > ContactRule.ROLLING && Filters.median(bodySpeed) < ON_THE_SPOT * drift;
        stanceDrift = onTheSpot ? usual(treadmillVelocities(commonDrift)) : commonDrift;
        uneven = isUneven(Filters.median(bodySpeed) + (onTheSpot ? drift : 0));
        stances = feet.stream().map(this::findStances).toList();
        floor = new Floor(this, floorHeight);
    }

    static void requireSkeleton(Legs legs, Clip clip) {
        if (!clip.skeleton().names().equals(legs.skeleton.names())) {
            throw new InputException("the clip \"" + clip.name() + "\" was made for another skeleton");
        }
    }

    /** Just the samples that a clip is studied at, which cost far less than its contacts. */
    public static SampledClip samples(Legs legs, Clip clip) {
        SampledClip motion = motion(legs, clip);
        return motion.looping(LoopSearch.of(legs, motion).frames());
    }

    private static SampledClip motion(Legs legs, Clip clip) {
        return SampledClip.of(clip).startingAt(legs.humanoid == null ? 0 : CalibrationFrame.end(legs.humanoid, clip));
    }

    /** A foot's path in this clip or an edited one. */
    public FootPath path(Leg leg, SampledClip edited) {
        return new FootPath(legs, leg, edited, lap);
    }

    /** In order of time. Those of a loop go on into the laps before and after it. */
    public List<Stance> stances(Leg leg) {
        return stances.get(legs.indexOf(leg));
    }

    /** The frames in which a foot is planted, within the clip itself. */
    public List<Span> plantedFrames(Leg leg) {
        int start = clip.sample(0);
        return stances(leg).stream()
                .map(stance -> new Span(
                        Math.max(0, stance.span.from() - start),
                        Math.min(clip.times.count(), stance.span.to() - start)))
                .filter(frames -> frames.length() > 0)
                .toList();
    }

    /** How many times a foot is planted, within the clip itself. */
    public int count() {
        return legs.stream().mapToInt(leg -> plantedFrames(leg).size()).sum();
    }

    /** The velocity that a planted foot should have. */
    public Vector3fc groundVelocity(int sample) {
        return onTheSpot ? stanceDrift[sample] : STILL;
    }

    float lowestSole(int sample) {
        float lowest = Float.POSITIVE_INFINITY;
        for (FootPath foot : feet) {
            lowest = Math.min(lowest, foot.sole[sample]);
        }
        return lowest;
    }

    private float meanBodySpeed(int sample) {
        int nearby = clip.samples(NEARBY);
        int from = Math.max(0, sample - nearby), to = Math.min(clip.count - 1, sample + nearby);
        Vector3f travel = new Vector3f();
        feet.forEach(foot -> travel.add(foot.hip[to]).sub(foot.hip[from]));
        return travel.mul(1, 0, 1).length() / (feet.size() * Math.max(1, to - from) * clip.step);
    }

    /** The velocity of whichever foot bears the body and is slowest over that ground; NaN while none bears. */
    private Vector3f[] bearingVelocities(IntFunction<Vector3fc> ground) {
        Vector3f[] bearing = new Vector3f[clip.count];
        Arrays.setAll(bearing, i -> {
            Vector3f slowest = new Vector3f(Float.NaN);
            for (FootPath foot : feet) {
                if (bears(foot, i) && !(slowest.distance(ground.apply(i)) < foot.speed(i, ground.apply(i)))) {
                    slowest = foot.slip(i, ground.apply(i));
                }
            }
            return slowest;
        });
        return bearing;
    }

    private boolean bears(FootPath foot, int i) {
        return isLow(foot, i) && foot.sole[i] < lowestSole(i) + BEARING && foot.climb(i) < BEARING_CLIMB;
    }

    /**
     * The same under a body that stays on the spot. There the slowest joint is no guide, since one that rolls forward is
     * slower than the ground. This takes the base of the lowest foot that goes the way of {@code rough}.
     */
    private Vector3f[] treadmillVelocities(Vector3f[] rough) {
        return IntStream.range(0, clip.count)
                .mapToObj(i -> feet.stream()
                        .filter(foot -> bears(foot, i) && foot.baseVelocity[i].dot(rough[i]) > 0)
                        .min(Comparator.comparingDouble(foot -> foot.sole[i]))
                        .map(foot -> foot.baseVelocity[i])
                        .orElseGet(() -> new Vector3f(Float.NaN)))
                .toArray(Vector3f[]::new);
    }

    private Vector3f[] usual(Vector3f[] velocities) {
        float[] x = usual(Filters.of(clip.count, i -> velocities[i].x));
        float[] z = usual(Filters.of(clip.count, i -> velocities[i].z));
        return IntStream.range(0, clip.count)
                .mapToObj(i -> new Vector3f(x[i], 0, z[i]))
                .toArray(Vector3f[]::new);
    }

    private float[] usual(float[] values) {
        float[] medians = Filters.medians(values, clip.samples(NEARBY));
        return Filters.blur(
                Filters.of(clip.count, i -> Float.isNaN(medians[i]) ? 0 : medians[i]), clip.samples(NEARBY));
    }

    private List<Stance> findStances(FootPath foot) {
        Pose standing = legs.standing();
        float hanging = space.position(standing, foot.leg.hip).y - space.position(standing, foot.leg.foot).y;
        float under = Math.min(UNDER_HIP, hanging / 2);
        List<Stance> found = new ArrayList<>();
        IntPredicate planted = i -> foot.ankle[i].y < foot.hip[i].y - under && (isSlow(foot, i) || skates(foot, i));
        for (Span span : Span.where(clip.count, planted)) {
            if (span.length() >= Math.max(2, clip.samples(isLow(foot, span.middle()) ? TOUCH : RAISED_TOUCH))) {
                Vector3fc drift = new Vector3f(
                        span.median(i -> foot.slip(i, stanceDrift[i]).x),
                        0,
                        span.median(i -> foot.slip(i, stanceDrift[i]).z));
                found.add(new Stance(span, drift, uneven ? SCATTERS * scatter : ContactRule.ROLLING));
            }
        }
        return found;
    }

    private boolean isSlow(FootPath foot, int i) {
        float level = Math.min(foot.speed(i, commonDrift[i]), foot.speed(i, groundVelocity(i)));
        float limit = ContactRule.speedLimit(bodySpeed[i] + groundVelocity(i).length());
        return Vector3f.length(level, foot.climb(i), 0) < (isLow(foot, i) ? limit : RAISED_SHARE * limit);
    }

    /**
     * Whether the feet that bear the body keep no steady speed, as in a gait that was keyed by hand. On the spot the
     * slowest joint scatters in any run, as it rolls, so the joint that keeps closest to the ground must scatter too.
     *
     * @param pace the speed of the body over the ground
     */
    private boolean isUneven(float pace) {
        Vector3f[] closest = bearingVelocities(this::groundVelocity);
        return scatter > Math.max(ContactRule.speedLimit(0), UNEVEN * pace)
                && Filters.median(Filters.of(clip.count, i -> closest[i].distance(stanceDrift[i]))) > UNEVEN / 2 * pace;
    }

    /** In such a gait, a foot is planted while it is low and falls behind the body. */
    private boolean skates(FootPath foot, int i) {
        int next = Math.min(clip.count - 1, i + 1);
        Vector3f body = foot.hip[next].sub(foot.hip[i], new Vector3f()).div(clip.step);
        Vector3f ahead = body.sub(groundVelocity(i), new Vector3f()).mul(1, 0, 1);
        return uneven
                && isLow(foot, i)
                && foot.slip(i, commonDrift[i]).sub(body).dot(ahead) < 0;
    }

    private boolean isLow(FootPath foot, int sample) {
        return foot.sole[sample] - lowestNearby[sample] < ContactRule.LOW;
    }
}
