package dev.sinew.motion;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.Pops;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.clip.sampled.Span;
import dev.sinew.legs.Leg;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.legs.contact.FootPath;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Smooths pops: any above the legs, and those of the hips or a knee that throw a foot off its path. Any other is a knee that snaps over a foot that is in its
 * place; smoothing the leg would move that foot, so it is left to {@link FootCorrections}.
 */
final class Glitches {
    /** A zigzag of the ankle under this, in leg lengths, is noise. */
    private static final float NOISE = 0.015f;

    /** How far to each side the usual bend of the ankle's path is taken, in steps at the usual rate. */
    private static final int MEDIAN_RADIUS = 10;

    /** Above the legs, smoothing turns a joint by at most this many times its pop, so that a brisk move is not blunted. */
    private static final float MOST_FOR_A_POP = 1.2f;

    private Glitches() {}

    /** The clip of the contacts, with the pops of its hips, trunk, head and arms smoothed. */
    static SampledClip smoothedAboveLegs(ClipContacts contacts) {
        SampledClip clip = contacts.clip;
        Legs legs = contacts.legs;
        Map<Integer, ObjIntConsumer<Pose>> mends = new TreeMap<>();
        Quality.largeJoints(legs)
                .filter(joint -> joint == legs.root || !legs.bearsWeight(joint))
                .forEach(joint -> {
                    Pops pops = Pops.local(clip, joint);
                    float[] sizes = pops.sizes(), share = Pops.neighbourhood(sizes, clip);
                    if (Filters.quantile(share, 1) > 0) {
                        // A joint that holds still in model space only makes up for its parent's pop.
                        float[] seen = Pops.inModel(clip, joint, legs.axes.up(), contacts.lap.turn())
                                .sizes();
                        Quaternionf[] before = clip.rotations(joint), smooth = pops.smoothed(share);
                        for (Span span : Span.where(clip.count, i -> share[i] > 0)) {
                            float moved = Filters.quantile(
                                    Filters.of(
                                            span.length(),
                                            i -> Rotations.angle(before[span.from() + i], smooth[span.from() + i])),
                                    1);
                            float kept = span.quantile(seen, 1) > 0
                                    ? Math.min(1, MOST_FOR_A_POP * span.quantile(sizes, 1) / moved)
                                    : 0;
                            for (int i = span.from(); i < span.to(); i++) {
                                share[i] *= kept;
                                smooth[i] = Rotations.slerp(before[i], smooth[i], kept, new Quaternionf());
                            }
                        }
                        ObjIntConsumer<Pose> mend = (pose, sample) -> {
                            if (share[sample] > 0) {
                                pose.setRotation(joint, smooth[sample]);
                            }
                        };
                        if (joint == legs.root) {
                            FootPath foot = contacts.feet.get(0);
                            keepWhereItSteadies(share, foot, contacts.path(foot.leg, clip.edited(mend)), clip);
                        }
                        mends.put(joint, mend);
                    }
                });
        return mends.isEmpty()
                ? clip
                : clip.edited((pose, sample) -> mends.values().forEach(mend -> mend.accept(pose, sample)));
    }

    /** @param clip that of the contacts, or an edit of it that left this leg alone */
    static SampledClip smoothed(ClipContacts contacts, SampledClip clip, FootPath foot) {
        Leg leg = foot.leg;
        float[] share = Pops.neighbourhood(Pops.local(clip, leg.knee).sizes(), clip);
        if (!contacts.legs.skeleton.isAncestor(leg.knee, leg.foot) || Filters.quantile(share, 1) == 0) {
            return clip;
        }
        keepWhereItSteadies(share, foot, contacts.path(leg, blended(contacts, clip, leg, share)), clip);
        return blended(contacts, clip, leg, share);
    }

    /** Sets the share to 0 in each stretch where smoothing takes no zigzag out of the ankle's path. */
    private static void keepWhereItSteadies(float[] share, FootPath foot, FootPath smoothed, SampledClip clip) {
        float[] before = zigzags(foot.ankle, clip.usualStride()), after = zigzags(smoothed.ankle, clip.usualStride());
        for (Span span : Span.where(clip.count, i -> share[i] > 0)) {
            if (span.quantile(before, 1) < NOISE + 2 * span.quantile(after, 1)) {
                Arrays.fill(share, span.from(), span.to(), 0);
            }
        }
    }

    /** The leg, smoothed by each sample's share. The foot keeps its rotation in model space, unless that pops too. */
    private static SampledClip blended(ClipContacts contacts, SampledClip clip, Leg leg, float[] share) {
        int[] joints = leg.joints();
        Quaternionf[][] turning = new Quaternionf[joints.length - 1][];
        Arrays.setAll(turning, i -> Pops.local(clip, joints[i]).smoothed(share));
        Pops roll = Pops.inModel(clip, leg.foot, contacts.legs.axes.up(), contacts.lap.turn());
        float[] jerks = Pops.neighbourhood(roll.sizes(), clip);
        Quaternionf[] foot = roll.smoothed(Filters.of(clip.count, i -> Math.min(share[i], jerks[i])));
        return clip.edited((pose, sample) -> {
            if (share[sample] > 0) {
                for (int i = 0; i < turning.length; i++) {
                    pose.setRotation(joints[i], turning[i][sample]);
                }
                pose.setModelRotation(leg.foot, foot[sample]);
            }
        });
    }

    /**
     * How far a point is jerked one way and straight back, beyond what is usual around then. A landing, which only stops
     * it, has none of that.
     */
    private static float[] zigzags(Vector3f[] path, int stride) {
        float[] bends = Filters.of(path.length, i -> bend(path, i, stride).length());
        return Filters.of(path.length, i -> {
            Vector3f now = bend(path, i, stride), next = bend(path, i + stride, stride);
            float back = -now.dot(next) / Math.max(1e-6f, Math.max(now.length(), next.length()));
            return back > 0 ? Math.max(0, back - 2 * Filters.medianAround(bends, i, MEDIAN_RADIUS * stride)) : 0;
        });
    }

    private static Vector3f bend(Vector3f[] path, int i, int stride) {
        return i < stride || i + stride >= path.length
                ? new Vector3f()
                : path[i - stride].add(path[i + stride], new Vector3f()).fma(-2, path[i]);
    }
}
