package dev.sinew.legs.contact;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.Pops;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.legs.KneeHinge;
import dev.sinew.legs.LegReach;
import dev.sinew.legs.LegSolver;
import dev.sinew.legs.Legs;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Moves the ankles of a whole clip by given shifts, and the body down where the legs would not reach. Values are by
 * sample and in {@link BodySpace}, whose lengths are leg lengths.
 */
public final class LegFit {
    /** A lift or a drop comes and goes over twice this, in seconds. */
    public static final float EASING = 0.15f;

    /** The body is lowered by no more than this. */
    private static final float MAX_DROP = 0.06f;
    /** A foot may hover by this before the body comes down, since the least drop bends a straight knee visibly. */
    private static final float MAX_HOVER = 0.003f;
    /** A correction under this is rounding. */
    private static final float NOTHING = 1e-5f;
    /**
     * In radians. Under the first bend a knee turns far for a little reach, so its correction is smoothed over time.
     * From the second it is exact.
     */
    private static final float STRAIGHT = Trig.radians(15), BENT = Trig.radians(35);
    /** How far that smoothing reaches to each side, in seconds. */
    private static final float KNEE_SMOOTHING = 0.067f;

    /** The share of that smoothing which is left out around a pop, fitted to the sample walks. More adds pops. */
    private static final float SUDDEN = 0.65f;

    private static final Vector3fc UP = new Vector3f(0, 1, 0);

    private final ClipContacts contacts;
    private final Legs legs;
    private final SampledClip clip;
    private final List<FootPath> feet;
    private final List<Vector3f[]> shifts;
    private final List<float[]> reaches;
    private final Vector3f[] body;

    /**
     * @param clip that of the contacts, or an edit of it
     * @param shifts how far to move the ankle of each path in that clip
     * @param reaches how far that ankle may be from its hip; see {@link #reaches}
     */
    public LegFit(
            ClipContacts contacts,
            SampledClip clip,
            Function<FootPath, Vector3f[]> shifts,
            Function<FootPath, float[]> reaches) {
        this.contacts = contacts;
        this.clip = clip;
        legs = contacts.legs;
        feet = clip == contacts.clip
                ? contacts.feet
                : legs.stream().map(leg -> contacts.path(leg, clip)).toList();
        this.shifts = feet.stream().map(shifts).toList();
        this.shifts.forEach(shift -> contacts.lap.close(clip, shift));
        this.reaches = feet.stream().map(reaches).toList();
        float[] drops = Filters.envelope(Filters.of(clip.count, this::drop), clip.samples(EASING));
        body = new Vector3f[clip.count];
        Arrays.setAll(body, i -> new Vector3f(0, -drops[i], 0));
        contacts.lap.close(clip, body);
    }

    /** How far a leg may extend by {@link LegReach}. */
    public static float[] reaches(FootPath foot) {
        return Filters.of(foot.hip.length, i -> LegReach.of(foot.hip[i].distance(foot.ankle[i]), foot.length[i]));
    }

    /** The clip with its ankles moved. The feet keep their rotations. */
    public SampledClip fitted() {
        List<Mover> movers =
                IntStream.range(0, legs.count()).mapToObj(this::mover).toList();
        return clip.edited((pose, sample) -> {
            List<Vector3f> goals = IntStream.range(0, legs.count())
                    .mapToObj(leg -> modelGoal(pose, leg, sample))
                    .toList();
            if (body[sample].length() > NOTHING) {
                legs.shift(pose, contacts.space.toModel(body[sample]), new Vector3f());
            }
            for (int leg = 0; leg < legs.count(); leg++) {
                movers.get(leg).move(pose, sample, goals.get(leg));
            }
        });
    }

    private interface Mover {
        void move(Pose pose, int sample, Vector3fc goal);
    }

    private Mover mover(int leg) {
        KneeHinge knee = KneeHinge.of(legs, legs.get(leg), clip).orElse(null);
        if (knee == null) {
            LegSolver solver = new LegSolver(legs, legs.get(leg));
            return (pose, sample, goal) -> {
                if (isMoved(leg, sample)) {
                    solver.adjust(pose, goal);
                }
            };
        }
        float[] flexions = flexions(knee, leg);
        return (pose, sample, goal) -> {
            if (isMoved(leg, sample) || Math.abs(flexions[sample]) > NOTHING) {
                knee.move(pose, flexions[sample], goal);
            }
        };
    }

    private float[] flexions(KneeHinge knee, int leg) {
        float[] exact = new float[clip.count], bends = new float[clip.count];
        Pose pose = new Pose(legs.skeleton);
        for (int frame = clip.first; frame < clip.times.count(); frame++) {
            int i = clip.sample(frame);
            if (isMoved(leg, i)) {
                Vector3f goal = modelGoal(clip.pose(frame, pose), leg, i).sub(contacts.space.toModel(body[i]));
                exact[i] = knee.flexion(pose, goal);
            }
            bends[i] = Math.abs(knee.bend(clip.pose(frame, pose)));
        }
        IntUnaryOperator own = i -> clip.sample(clip.frame(i));
        int radius = Math.max(1, clip.samples(KNEE_SMOOTHING));
        float[] smooth = Filters.blur(Filters.of(clip.count, i -> exact[own.applyAsInt(i)]), radius);
        float[] share = Filters.envelope(
                Filters.of(clip.count, i -> 1 - Scalars.smoothstep(STRAIGHT, BENT, bends[own.applyAsInt(i)])),
                radius / 2);
        // A correction that cancels a pop must be nearly as sudden as the pop.
        float[] pops = Pops.neighbourhood(Pops.local(clip, legs.get(leg).knee).sizes(), clip);
        return Filters.of(
                clip.count, i -> Scalars.lerp(exact[own.applyAsInt(i)], smooth[i], share[i] * (1 - SUDDEN * pops[i])));
    }

    private boolean isMoved(int leg, int sample) {
        return body[sample].length() > NOTHING || shift(leg, sample).length() > NOTHING;
    }

    private Vector3f modelGoal(Pose pose, int leg, int sample) {
        return pose.modelPosition(legs.get(leg).foot, new Vector3f()).add(contacts.space.toModel(shift(leg, sample)));
    }

    private float drop(int sample) {
        float wanted = 0;
        for (int leg = 0; leg < feet.size(); leg++) {
            wanted = Math.max(wanted, shortfall(leg, sample, 0));
        }
        return Scalars.clamp(wanted - MAX_HOVER, 0, MAX_DROP);
    }

    /** How far the ankle of a leg moves. A goal that is out of reach is first raised, and then drawn toward the hip. */
    private Vector3f shift(int leg, int sample) {
        FootPath foot = feet.get(leg);
        Vector3f goal = foot.ankle[sample].add(shifts.get(leg)[sample], new Vector3f());
        goal.y += shortfall(leg, sample, body[sample].y);
        Vector3f hip = foot.hip[sample].add(body[sample], new Vector3f());
        float distance = goal.distance(hip), reach = reaches.get(leg)[sample];
        return (distance > reach ? hip.lerp(goal, reach / distance) : goal).sub(foot.ankle[sample]);
    }

    /** How far the shifted ankle is below what the leg reaches, with the body raised by {@code rise}. */
    private float shortfall(int leg, int sample, float rise) {
        FootPath foot = feet.get(leg);
        Vector3f footToHip = foot.hip[sample]
                .add(0, rise, 0, new Vector3f())
                .sub(foot.ankle[sample])
                .sub(shifts.get(leg)[sample]);
        return Math.max(0, -LegReach.headroom(footToHip, UP, reaches.get(leg)[sample], 2 * MAX_DROP));
    }
}
