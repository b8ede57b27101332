package dev.sinew.motion;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.Pops;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.legs.LegReach;
import dev.sinew.legs.contact.BodySpace;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.legs.contact.ClipContacts.Stance;
import dev.sinew.legs.contact.FootPath;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * How far to move each ankle, and the body down so that the legs reach, by sample and in {@link BodySpace}, whose
 * lengths are leg lengths. Higher bounds repair more, but change the clip more.
 */
final class FootCorrections {
    /** The time in which a free foot returns to its own path, in seconds. */
    private static final float RETURN_TIME = 0.2f;
    /** The weight of a planted foot's slip in the least-squares fit, where a free foot's has 1. */
    private static final float PLANTED_STIFFNESS = 2000;
    /** A contact that drifts further than this is a slide on purpose. */
    private static final float MAX_DRIFT = 0.8f;
    /** No foot is moved further than this over the ground. */
    private static final float MAX_SHIFT = 0.3f;
    /** The body is lowered by no more than this. */
    private static final float MAX_DROP = 0.06f;
    /** A foot may hover by this before the body comes down, since the least drop bends a straight knee visibly. */
    private static final float MAX_HOVER = 0.003f;

    /** A leg is shortened by no more than this to smooth a pop. */
    private static final float MAX_SHORTENING = 0.02f;
    /** A contact's drift is still cancelled for this long before and after it, in seconds. */
    private static final float OVERLAP = 0.05f;
    /** A lift or a drop comes and goes over twice this, in seconds. */
    private static final float EASING = 0.15f;

    /** The corners of a shift are rounded over this long, in seconds. */
    private static final float ROUNDING = 0.025f;

    /**
     * In its own lengths: a pop counts as a knee's snapping straight from the first extension, and wholly from the
     * second.
     */
    private static final float EXTENDED = 0.9f, NEARLY_STRAIGHT = 0.96f;

    private static final Vector3fc UP = new Vector3f(0, 1, 0);

    private final ClipContacts contacts;
    private final SampledClip clip;
    private final List<FootPath> feet;
    private final List<Vector3f[]> shifts;
    private final List<float[]> reaches;
    final Vector3f[] body;

    /** @param clip that of the contacts, with its glitches smoothed */
    FootCorrections(ClipContacts contacts, SampledClip clip) {
        this.contacts = contacts;
        this.clip = clip;
        feet = clip == contacts.clip
                ? contacts.feet
                : contacts.legs.stream().map(leg -> contacts.path(leg, clip)).toList();
        shifts = feet.stream().map(this::pinAndLift).toList();
        reaches = feet.stream().map(this::reaches).toList();
        float[] drops = Filters.envelope(Filters.of(clip.count, this::drop), clip.samples(EASING));
        body = new Vector3f[clip.count];
        Arrays.setAll(body, i -> new Vector3f(0, -drops[i], 0));
        contacts.lap.close(clip, body);
    }

    private float drop(int sample) {
        float wanted = 0;
        for (int leg = 0; leg < feet.size(); leg++) {
            wanted = Math.max(wanted, shortfall(leg, sample, 0));
        }
        return Scalars.clamp(wanted - MAX_HOVER, 0, MAX_DROP);
    }

    /** Where the ankle of a leg goes. A goal that is out of reach is first raised, and then drawn toward the hip. */
    private Vector3f goal(int leg, int sample) {
        FootPath foot = feet.get(leg);
        Vector3f goal = foot.ankle[sample].add(shifts.get(leg)[sample], new Vector3f());
        goal.y += shortfall(leg, sample, body[sample].y);
        Vector3f hip = foot.hip[sample].add(body[sample], new Vector3f());
        float distance = goal.distance(hip), reach = reaches.get(leg)[sample];
        return distance > reach ? hip.lerp(goal, reach / distance) : goal;
    }

    /** How far to move the ankle of a leg. */
    Vector3f shift(int leg, int sample) {
        return goal(leg, sample).sub(feet.get(leg).ankle[sample]);
    }

    /**
     * While the foot is planted its shift cancels its slip; otherwise, and on average, the shift is as small as it can
     * be. So each contact is pinned near its middle, and the swing between takes up the difference.
     */
    private Vector3f[] pinAndLift(FootPath foot) {
        int steps = clip.count - 1;
        float[] alongX = new float[steps], alongZ = new float[steps], stiffness = Filters.of(steps, i -> 1);
        // On the spot, the game's own speed is unknown, so there is nothing to pin a foot to.
        for (Stance stance : contacts.onTheSpot ? List.<Stance>of() : contacts.stances(foot.leg)) {
            int from = stance.span().from(), to = stance.span().to(), overlap = clip.samples(OVERLAP);
            if (stance.drift().length() * (to - from) * clip.step > MAX_DRIFT) {
                continue;
            }
            for (int i = Math.max(0, from - overlap); i < Math.min(steps, to + overlap); i++) {
                if (i >= from || stiffness[i] < PLANTED_STIFFNESS) {
                    Vector3f slip =
                            new Vector3f(stance.drift()).lerp(foot.slip(i, stance.drift()), stance.firmness(foot, i));
                    alongX[i] = -slip.x * clip.step;
                    alongZ[i] = -slip.z * clip.step;
                    stiffness[i] = PLANTED_STIFFNESS;
                }
            }
        }
        double pull = (double) clip.step * clip.step / (RETURN_TIME * RETURN_TIME);
        int rounding = clip.samples(ROUNDING);
        float[] x = Filters.blur(Filters.following(alongX, stiffness, pull), rounding);
        float[] z = Filters.blur(Filters.following(alongZ, stiffness, pull), rounding);
        float[] lift = Filters.envelope(contacts.floor.depths(foot), clip.samples(EASING));
        Vector3f[] shift = new Vector3f[clip.count];
        Arrays.setAll(shift, i -> bounded(new Vector3f(x[i], 0, z[i])).add(0, lift[i], 0));
        contacts.lap.close(clip, shift);
        return shift;
    }

    /** Passes a shift up to half of the farthest, and eases off beyond. */
    private static Vector3f bounded(Vector3f shift) {
        float length = shift.length(), half = MAX_SHIFT / 2;
        return length > half ? shift.mul((MAX_SHIFT - half * half / length) / length) : shift;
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

    /**
     * How far the leg may extend: as {@link LegReach} allows, and around a
     * pop of a nearly straight knee no further than a smoothly bending knee would.
     */
    private float[] reaches(FootPath foot) {
        float[] span = Filters.of(clip.count, i -> foot.hip[i].distance(foot.ankle[i]));
        float[] smoothBend =
                Pops.despike(Filters.of(clip.count, i -> Trig.acos(Math.min(1, span[i] / foot.length[i]))), clip);
        float[] share = Pops.neighbourhood(Pops.local(clip, foot.leg.knee).sizes(), clip);
        return Filters.of(clip.count, i -> {
            float free = LegReach.of(span[i], foot.length[i]);
            float smooth = Scalars.clamp(foot.length[i] * Trig.cos(smoothBend[i]), span[i] - MAX_SHORTENING, free);
            return Scalars.lerp(
                    free, smooth, share[i] * Scalars.smoothstep(EXTENDED, NEARLY_STRAIGHT, span[i] / foot.length[i]));
        });
    }
}
