package dev.sinew.edit;

import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Finds the two frames of a clip between which the body comes most nearly back to where it was, in pose, speed and
 * contacts. A cycle has a longest length, so the search takes time in proportion to the clip's.
 */
final class CycleSearch {
    /** In seconds: the longest cycle, and the shortest. */
    static final float LONGEST = 4, SHORTEST = 0.3f;
    /** In seconds: a difference of velocity counts as the distance that it makes in this time. */
    private static final float LOOK_AHEAD = 0.08f;
    /** In legs: what it costs that one foot is planted at only one end. */
    private static final float CONTACT_COST = 0.02f;
    /** In radians: a cycle that turns by this is half as good as a straight one. */
    private static final float COSTLY_TURN = Trig.radians(8);
    /** In legs: added to every mismatch, so that standing still is a worse cycle than a stride. */
    private static final float LEAST_MISMATCH = 0.004f;
    /** How much worse each second makes a cycle, so that one stride beats two. */
    private static final float LENGTH_COST = 0.5f;
    /** A cycle's ends differ by at most this share of how far the body gets from them, and at most the second, in legs. */
    private static final float MAX_SHARE = 0.35f, MAX_MISMATCH = 0.15f;

    /** From the first frame to the one that repeats it. A lower score is better. */
    record Cycle(int first, int last, float score) {}

    private final SampledClip clip;
    /** By sample: where the large joints are from the body's spot, and then their velocities, seen along its heading. */
    private final float[][] features;

    private final float[] headings;
    private final List<BitSet> planted = new ArrayList<>();

    /** @param clip not as a loop */
    CycleSearch(EditedBody body, SampledClip clip, @Nullable ClipContacts contacts) {
        this.clip = clip;
        int[] joints = body.largeJoints();
        features = new float[clip.count][6 * joints.length];
        headings = new float[clip.count];
        Pose pose = new Pose(body.skeleton), before = new Pose(body.skeleton), after = new Pose(body.skeleton);
        Vector3f place = new Vector3f(), velocity = new Vector3f();
        for (int i = 0; i < clip.count; i++) {
            int from = Math.max(0, i - clip.usualStride()), to = Math.min(clip.count - 1, i + clip.usualStride());
            clip.pose(clip.frame(from), before);
            clip.pose(clip.frame(to), after);
            headings[i] = body.heading(clip.pose(clip.frame(i), pose));
            Quaternionf back = body.turn(-headings[i]);
            Vector3f centre = body.centre(pose);
            for (int k = 0; k < joints.length; k++) {
                after.modelPosition(joints[k], velocity).sub(before.modelPosition(joints[k], place));
                Rotations.rotate(back, velocity, velocity).mul(LOOK_AHEAD / (Math.max(1, to - from) * clip.step));
                Rotations.rotate(back, pose.modelPosition(joints[k], place).sub(centre), place);
                for (int axis = 0; axis < 3; axis++) {
                    features[i][6 * k + axis] = place.get(axis) / body.leg;
                    features[i][6 * k + 3 + axis] = velocity.get(axis) / body.leg;
                }
            }
        }
        for (int leg = 0; contacts != null && leg < contacts.legs.count(); leg++) {
            BitSet frames = new BitSet();
            contacts.plantedFrames(contacts.legs.get(leg)).forEach(span -> frames.set(span.from(), span.to()));
            planted.add(frames);
        }
    }

    /** Searches at the usual rate, and then among the frames around the best. Empty if nothing repeats. */
    Optional<Cycle> find() {
        int stride = clip.usualStride(), shortest = Math.max(2, clip.samples(SHORTEST));
        int bestFrom = 0, bestTo = 0;
        float best = Float.POSITIVE_INFINITY, bestExcursion = 0;
        for (int from = 0; from < clip.count; from += stride) {
            float excursion = 0;
            for (int to = from + stride; to < clip.count && to <= from + clip.samples(LONGEST); to += stride) {
                float mismatch = mismatch(from, to);
                excursion = Math.max(excursion, mismatch);
                boolean returns = mismatch + LEAST_MISMATCH < MAX_SHARE * excursion && mismatch < MAX_MISMATCH;
                float score = returns && to - from >= shortest ? score(from, to, excursion) : best;
                if (score < best) {
                    best = score;
                    bestFrom = from;
                    bestTo = to;
                    bestExcursion = excursion;
                }
            }
        }
        List<Cycle> near = new ArrayList<>();
        for (int from = Math.max(0, bestFrom - stride + 1); bestTo > 0 && from < bestFrom + stride; from++) {
            for (int to = bestTo - stride + 1; to < Math.min(clip.count, bestTo + stride); to++) {
                near.add(new Cycle(clip.frame(from), clip.frame(to), score(from, to, bestExcursion)));
            }
        }
        return near.stream().min(Comparator.comparingDouble(Cycle::score));
    }

    /** The mismatch as a share of the excursion, squared for the latter so that the fullest motion wins. */
    private float score(int from, int to, float excursion) {
        float cost = LEAST_MISMATCH + mismatch(from, to);
        float turn = Trig.wrap(headings[to] - headings[from]) / COSTLY_TURN;
        for (BitSet frames : planted) {
            cost += frames.get(clip.frame(from)) == frames.get(clip.frame(to)) ? 0 : CONTACT_COST;
        }
        return cost / (excursion * excursion) * (1 + turn * turn) * (1 + LENGTH_COST * (to - from) * clip.step);
    }

    /** The root mean square over the joints, in legs. */
    private float mismatch(int from, int to) {
        float[] a = features[from], b = features[to];
        float sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (a[i] - b[i]) * (a[i] - b[i]);
        }
        return Scalars.sqrt(6 * sum / a.length);
    }
}
