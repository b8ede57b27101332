package dev.sinew.humanoid;

import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.List;
import org.joml.Vector3f;

/** What the poses of a mapped body say about it: whether it is a biped, and which side is its front. */
final class Posture {
    private Posture() {}

    /** Whether the limbs have a body's proportions, and it stands on two of them at rest, as bound or in a fair share of its clips. */
    static boolean isBiped(PartialMap draft) {
        MeasuredSkeleton bones = draft.bones;
        for (Limb limb : Limb.values()) {
            float upper = bones.distance(draft.get(limb.upper), draft.get(limb.lower));
            float twin = bones.distance(draft.get(limb.upper.mirror()), draft.get(limb.lower.mirror()));
            if (upper == 0
                    || MeasuredSkeleton.likeness(upper, draft.length(limb) - upper) < 0.2f
                    || MeasuredSkeleton.likeness(upper, twin) < 0.4f) {
                return false;
            }
        }
        long upright =
                bones.samples.stream().filter(pose -> isUpright(draft, pose)).count();
        return isUpright(draft, bones.rest)
                || bones.bound.filter(pose -> isUpright(draft, pose)).isPresent()
                || (upright > 0 && 3 * upright >= bones.samples.size());
    }

    /** Whether the head is at the other end from the feet, and the arms are not a second pair of legs. */
    static boolean isUpright(PartialMap draft, Pose pose) {
        Vector3f thighs = draft.middle(pose, Slot.LEFT_UPPER_LEG);
        Vector3f down = draft.middle(pose, Slot.LEFT_FOOT).sub(thighs);
        float depth = down.length();
        float headAlongLegs =
                MeasuredSkeleton.unit(draft.at(pose, Slot.HEAD).sub(thighs)).dot(MeasuredSkeleton.unit(down));
        boolean hands = draft.has(Slot.LEFT_HAND) && draft.has(Slot.RIGHT_HAND);
        float handDepth = draft.middle(pose, hands ? Slot.LEFT_HAND : Slot.LEFT_LOWER_ARM)
                .sub(thighs)
                .dot(down);
        boolean onAllFours = handDepth > 0.45f * depth && draft.torso(pose).dot(down) > -0.7f;
        return headAlongLegs < -0.4f && !onAllFours;
    }

    /** The way the body faces if its left slots are on its left. */
    static Vector3f front(PartialMap draft, Pose pose) {
        Vector3f across = draft.across(pose, Slot.LEFT_UPPER_LEG);
        return MeasuredSkeleton.unit(across.cross(draft.torso(pose)));
    }

    /**
     * How far toes, knees and elbows bear out {@link #front}: positive if they do, negative if the sides are crossed.
     * From 1 in size it is beyond doubt.
     */
    static double frontEvidence(PartialMap draft) {
        MeasuredSkeleton bones = draft.bones;
        List<Pose> upright =
                bones.poses.stream().filter(pose -> isUpright(draft, pose)).toList();
        double toes = 0;
        double knees = 0;
        double elbows = 0;
        for (Pose pose : upright) {
            Vector3f front = front(draft, pose).div(upright.size());
            for (Limb limb : Limb.values()) {
                if (limb.isLeg()) {
                    knees += bulge(draft, pose, limb).dot(front);
                    int toe = toeTip(bones, draft.get(limb.tip));
                    toes += MeasuredSkeleton.unit(MeasuredSkeleton.between(pose, draft.get(limb.tip), toe))
                            .dot(front);
                } else if (draft.has(limb.tip)) {
                    elbows -= bulge(draft, pose, limb).dot(front);
                }
            }
        }
        return 1.5 * toes
                + Scalars.clamp((float) (10 * knees), -1.2f, 1.2f)
                + Scalars.clamp((float) (5 * elbows), -0.5f, 0.5f);
    }

    /** The end of the longest path under a foot; the foot itself if there is none. */
    static int toeTip(MeasuredSkeleton bones, int foot) {
        int tip = foot;
        for (int steps = 0; steps < 4 && bones.children(tip).length > 0; steps++) {
            tip = bones.children(tip)[0];
        }
        return tip;
    }

    /** From the line between a limb's ends to its middle joint, in limb lengths. */
    private static Vector3f bulge(PartialMap draft, Pose pose, Limb limb) {
        Vector3f line =
                MeasuredSkeleton.unit(MeasuredSkeleton.between(pose, draft.get(limb.upper), draft.get(limb.tip)));
        Vector3f bulge = MeasuredSkeleton.between(pose, draft.get(limb.upper), draft.get(limb.lower));
        return Vectors.reject(bulge, line, bulge).div(Math.max(draft.length(limb), Float.MIN_NORMAL));
    }
}
