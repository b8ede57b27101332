package dev.sinew.body;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3f;

/** A humanoid's joints as the solver groups them, whatever it lacks or has besides, and an effector for each part. */
final class BodyJoints {
    static final List<Slot> LIMB_ROOTS =
            List.of(Slot.LEFT_UPPER_LEG, Slot.RIGHT_UPPER_LEG, Slot.LEFT_UPPER_ARM, Slot.RIGHT_UPPER_ARM);

    final Humanoid body;
    final Skeleton skeleton;
    final Pose reference;
    /** In model space. */
    final Vector3f up;

    /** The joint that carries the whole body: the hips, or their parent where legs and spine are siblings. */
    final int top;
    /** The joints that bend the back, up to the one that both arms hang from. */
    final int[] spine;
    /** The joints between that one and the head. */
    final int[] neck;
    /** In the order of {@link BodyGoals#EFFECTORS}. */
    final ResolvedEffector[] effectors;

    BodyJoints(Humanoid body) {
        this.body = body;
        skeleton = body.skeleton();
        reference = body.referencePose(new Pose(skeleton));
        up = body.up(new Vector3f());
        int hips = body.joint(Slot.HIPS), head = body.joint(Slot.HEAD);
        int common = skeleton.commonAncestor(hips, head);
        for (Slot slot : LIMB_ROOTS) {
            common = common == Skeleton.NONE ? common : skeleton.commonAncestor(common, body.joint(slot));
        }
        if (common == Skeleton.NONE || common == head) {
            throw new InputException("full-body IK needs the hips, the head and all limbs under one joint");
        }
        top = common;
        int[] column = Arrays.stream(skeleton.chain(top, head))
                .filter(joint -> joint != top && joint != head && joint != hips)
                .filter(joint -> !carries(joint, Slot.LEFT_UPPER_LEG) && !carries(joint, Slot.RIGHT_UPPER_LEG))
                .toArray();
        spine = Arrays.stream(column).filter(this::carriesAnArm).toArray();
        neck = Arrays.stream(column).filter(joint -> !carriesAnArm(joint)).toArray();
        effectors = BodyGoals.EFFECTORS.stream().map(this::makeEffector).toArray(ResolvedEffector[]::new);
    }

    ResolvedEffector effector(Slot slot) {
        return effectors[BodyGoals.place(slot)];
    }

    /** Whether the slot is mapped, and hangs from the joint. */
    boolean carries(int joint, Slot slot) {
        return joint != Skeleton.NONE && body.has(slot) && skeleton.isAncestor(joint, body.joint(slot));
    }

    private boolean carriesAnArm(int joint) {
        return carries(joint, Slot.LEFT_UPPER_ARM) || carries(joint, Slot.RIGHT_UPPER_ARM);
    }

    private ResolvedEffector makeEffector(Slot slot) {
        int joint = body.joint(slot);
        if (slot == Slot.CHEST && Arrays.binarySearch(spine, joint) < 0) {
            joint = spine.length == 0 ? Skeleton.NONE : spine[spine.length - 1];
        } else if (slot.on(Slot.Side.LEFT) == Slot.LEFT_SHOULDER) {
            boolean own = carries(joint, Slot.LEFT_UPPER_ARM.on(slot.side()))
                    && skeleton.isAncestor(top, joint)
                    && !carries(joint, Slot.HEAD);
            joint = own ? joint : Skeleton.NONE;
        } else if (slot.on(Slot.Side.LEFT) == Slot.LEFT_HAND && joint == Skeleton.NONE) {
            joint = endOf(body.joint(Slot.LEFT_LOWER_ARM.on(slot.side())), Skeleton.NONE);
        } else if (BodyGoals.isFingertip(slot)) {
            // A finger of fewer joints ends in the last that it has.
            for (Slot part = slot; joint == Skeleton.NONE && part != null && isInFinger(part); part = part.parent()) {
                joint = body.joint(part);
            }
            return new ResolvedEffector(reference, joint, joint == Skeleton.NONE ? joint : endOf(joint, joint));
        }
        return new ResolvedEffector(reference, joint, joint);
    }

    static boolean isInFinger(Slot slot) {
        return slot.on(Slot.Side.LEFT) != Slot.LEFT_HAND;
    }

    /** The child that lies farthest from a joint, or {@code otherwise} if none lies apart from it. */
    private int endOf(int joint, int otherwise) {
        int end = otherwise;
        float farthest = 0;
        for (int child : skeleton.children(joint)) {
            float length = skeleton.restTranslation(child, new Vector3f()).length();
            end = length > farthest ? child : end;
            farthest = Math.max(farthest, length);
        }
        return end;
    }
}
