package dev.sinew.humanoid;

import dev.sinew.humanoid.internal.NameWords;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** What the poses of a mapped body say about it: whether it is a biped, and which side is its front. */
final class Posture {
    /**
     * The least ratios in a biped of a limb's two bones, and of a left bone and its right one. Less accepts creatures;
     * more refuses cartoons.
     */
    private static final float MIN_BONE_RATIO = 0.2f, MIN_TWIN_RATIO = 0.4f;
    /**
     * A body is on all fours if its hands are this share of the way from thighs to feet, and its trunk's cosine with
     * the legs is above that.
     */
    private static final float LOW_HANDS = 0.45f, LEANING_TRUNK_COSINE = -0.7f;
    /** The cosine (114°) between legs and head, from the thighs, below which they are at opposite ends. */
    private static final float OPPOSITE_COSINE = -0.4f;
    /**
     * The evidence of a foot that points straight ahead, and of each limb length by which a knee or an elbow sticks
     * out.
     */
    private static final double TOE_EVIDENCE = 1.5, KNEE_EVIDENCE = 10, ELBOW_EVIDENCE = 5;
    /** The most evidence that knees and elbows give. Neither overrules names alone: a bird's leg bends backwards. */
    private static final float MAX_KNEE_EVIDENCE = 1.2f, MAX_ELBOW_EVIDENCE = 0.5f;

    /** The {@linkplain #frontEvidence evidence} that overrules names: toes, or knees and elbows together. */
    static final double CLEAR_EVIDENCE = 1.4;

    /** In leg lengths: the most that another foot is above the feet, and the least that it is ahead and to the side. */
    private static final float FOOT_LEVEL = 0.15f, MIN_LEG_SPACING = 0.6f, MIN_FOOT_OFFSET = 0.03f;

    private Posture() {}

    /** Whether the limbs have a body's proportions, and it stands on two of them at rest, as bound or in a fair share of its clips. */
    static boolean isBiped(PartialMap draft) {
        MeasuredSkeleton bones = draft.bones;
        for (Limb limb : Limb.values()) {
            float upper = bones.distance(draft.get(limb.upper), draft.get(limb.lower));
            float twin = bones.distance(draft.get(limb.upper.mirror()), draft.get(limb.lower.mirror()));
            if (upper == 0
                    || MeasuredSkeleton.lengthRatio(upper, draft.length(limb) - upper) < MIN_BONE_RATIO
                    || MeasuredSkeleton.lengthRatio(upper, twin) < MIN_TWIN_RATIO) {
                return false;
            }
        }
        long upright =
                bones.samples.stream().filter(pose -> isUpright(draft, pose)).count();
        return isUpright(draft, bones.rest)
                || bones.bound.filter(pose -> isUpright(draft, pose)).isPresent()
                || (upright > 0 && 3 * upright >= bones.samples.size());
    }

    /**
     * Whether limbs that were found by shape alone are an animal's: its wings, or any pair on a body that also stands on
     * two more legs. The front half of a quadruped looks much like a biped, with its ears for arms.
     */
    static boolean isAnimal(PartialMap draft) {
        MeasuredSkeleton bones = draft.bones;
        if (NameWords.of(bones.skeleton.name(draft.get(Slot.LEFT_UPPER_ARM))).contains("wing")) {
            return true;
        }
        Vector3f feet = draft.middle(bones.rest, Slot.LEFT_FOOT),
                across = draft.across(bones.rest, Slot.LEFT_UPPER_LEG);
        Vector3f up = UpAxis.snap(
                MeasuredSkeleton.unit(
                        draft.middle(bones.rest, Slot.LEFT_UPPER_LEG).sub(feet)),
                Trig.PI);
        Vector3f ahead = across.cross(up, new Vector3f());
        float leg = draft.legLength();
        return IntStream.of(-1, 1)
                .allMatch(side -> IntStream.range(0, bones.count()).anyMatch(joint -> {
                    Vector3f fromFeet = MeasuredSkeleton.at(bones.rest, joint).sub(feet);
                    return fromFeet.dot(up) < FOOT_LEVEL * leg
                            && Math.abs(fromFeet.dot(ahead)) > MIN_LEG_SPACING * leg
                            && side * fromFeet.dot(across) > MIN_FOOT_OFFSET * leg
                            && endsOtherLeg(draft, joint);
                }));
    }

    /** Whether a joint ends a chain of bones that hangs from the trunk, and is neither of the legs nor a control. */
    private static boolean endsOtherLeg(PartialMap draft, int joint) {
        MeasuredSkeleton bones = draft.bones;
        int fork = bones.skeleton.commonAncestor(joint, draft.get(Slot.LEFT_UPPER_LEG));
        return bones.isCandidate(joint)
                && !bones.name(joint).helper()
                && fork != Skeleton.NONE
                && Limb.LEGS.stream()
                        .noneMatch(leg -> bones.inSubtree(draft.get(leg.upper), joint)
                                || bones.inSubtree(draft.get(leg.tip), joint))
                && bones.skeleton.chain(fork, joint).length > 3;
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
        boolean onAllFours = handDepth > LOW_HANDS * depth && draft.torso(pose).dot(down) > LEANING_TRUNK_COSINE;
        return headAlongLegs < OPPOSITE_COSINE && !onAllFours;
    }

    /** The way the body faces if its left slots are on its left. */
    static Vector3f front(PartialMap draft, Pose pose) {
        Vector3f across = draft.acrossPelvis(pose);
        return MeasuredSkeleton.unit(across.cross(draft.torso(pose)));
    }

    /**
     * How far toes, knees and elbows bear out {@link #front}: positive if they do, negative if the sides are crossed.
     * See {@link #CLEAR_EVIDENCE}.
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
        return TOE_EVIDENCE * toes
                + Scalars.clamp((float) (KNEE_EVIDENCE * knees), -MAX_KNEE_EVIDENCE, MAX_KNEE_EVIDENCE)
                + Scalars.clamp((float) (ELBOW_EVIDENCE * elbows), -MAX_ELBOW_EVIDENCE, MAX_ELBOW_EVIDENCE);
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
