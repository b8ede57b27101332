package dev.sinew.humanoid;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** What the clips show of how joints are usually held. None of it depends on the rest pose or on bone axes. */
final class MeanPose {
    /** The share of the standing samples, those with the foot lowest, in which a foot is taken to be on the floor. */
    private static final float PLANTED_SHARE = 0.3f;

    /** The samples that stand or, if none does, all. */
    final List<Pose> samples;

    final boolean stands;
    private final PartialMap draft;
    private final Vector3fc up;

    MeanPose(PartialMap draft, Vector3fc up) {
        this.draft = draft;
        this.up = up;
        List<Pose> standing = UpAxis.standing(draft, up);
        stands = !standing.isEmpty();
        samples = stands ? standing : draft.bones.samples;
    }

    /** The joint's mean local rotation; with no samples, that at rest. */
    Quaternionf rotation(int joint) {
        Quaternionf sum = new Quaternionf(0, 0, 0, 0), each = new Quaternionf();
        for (Pose sample : samples) {
            sample.rotation(joint, each);
            sum.add(each.dot(sum) < 0 ? each.mul(-1) : each);
        }
        return samples.isEmpty() ? draft.bones.rest.rotation(joint, sum) : Rotations.normalize(sum);
    }

    /** In radians: how far the joint's mean local rotation is from that at rest. */
    float fromRest(int joint) {
        return Rotations.angle(rotation(joint), draft.bones.rest.rotation(joint, new Quaternionf()));
    }

    /** The sample in which a foot is most surely flat on the floor; empty if none stands. */
    Optional<Pose> flatFooted(Limb leg) {
        int foot = draft.get(leg.tip);
        int ball = draft.ball(leg);
        List<Pose> lowest = samples.stream()
                .sorted(Comparator.comparingDouble(
                        sample -> MeasuredSkeleton.midpoint(sample, foot, ball).dot(up)))
                .limit(stands ? (long) Math.ceil(PLANTED_SHARE * samples.size()) : 0)
                .toList();
        List<Vector3f> normals =
                lowest.stream().map(sample -> upIn(sample, foot)).toList();
        // The most central of them, which heel strikes and push-offs do not drag as they would a mean.
        return lowest.stream()
                .min(Comparator.comparingDouble(sample -> normals.stream()
                        .mapToDouble(upIn(sample, foot)::distance)
                        .sum()));
    }

    /** Which way is up in a foot's own space while it is flat. */
    Optional<Vector3f> soleNormal(Limb leg) {
        return flatFooted(leg).map(sample -> upIn(sample, draft.get(leg.tip)));
    }

    private Vector3f upIn(Pose sample, int joint) {
        return sample.modelOrientation(joint, new Orientation()).toInner(up, new Vector3f());
    }
}
