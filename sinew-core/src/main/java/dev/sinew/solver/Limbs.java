package dev.sinew.solver;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.limb.LimbShape;
import java.util.List;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Makes the {@link TwoBoneSolver} for a hand or foot, with the joints and the natural bend that a humanoid map gives. */
@Internal
public final class Limbs {
    private record LimbSlots(Slot upper, Slot middle, Slot tip) {}

    private static final List<LimbSlots> LIMBS = List.of(
            new LimbSlots(Slot.LEFT_UPPER_ARM, Slot.LEFT_LOWER_ARM, Slot.LEFT_HAND),
            new LimbSlots(Slot.RIGHT_UPPER_ARM, Slot.RIGHT_LOWER_ARM, Slot.RIGHT_HAND),
            new LimbSlots(Slot.LEFT_UPPER_LEG, Slot.LEFT_LOWER_LEG, Slot.LEFT_FOOT),
            new LimbSlots(Slot.RIGHT_UPPER_LEG, Slot.RIGHT_LOWER_LEG, Slot.RIGHT_FOOT));

    private Limbs() {}

    /** The solver for the arm or leg that ends in this hand or foot. */
    static TwoBoneSolver of(Humanoid body, Slot handOrFoot) {
        if (LIMBS.stream().noneMatch(limb -> limb.tip == handOrFoot)) {
            throw new InputException(handOrFoot.key() + " is no hand or foot");
        }
        return endingAt(body.skeleton(), body, body.joint(handOrFoot), Skeleton.NONE, Skeleton.NONE);
    }

    /**
     * The solver for a limb that ends in any joint.
     *
     * @param body null if the skeleton is no humanoid
     * @param middle or {@link Skeleton#NONE} for the humanoid's, else the tip's parent
     * @param upper or {@link Skeleton#NONE} for the humanoid's, else the middle joint's parent
     */
    public static TwoBoneSolver endingAt(Skeleton skeleton, @Nullable Humanoid body, int tip, int middle, int upper) {
        if (body != null) {
            for (LimbSlots limb : LIMBS) {
                int bodyMiddle = body.joint(limb.middle);
                if (middle == Skeleton.NONE ? body.joint(limb.tip) == tip : middle == bodyMiddle) {
                    int top = upper == Skeleton.NONE ? body.joint(limb.upper) : upper;
                    LimbShape shape = new LimbShape(skeleton, top, bodyMiddle, tip, body.joint(limb.tip) == tip);
                    return new TwoBoneSolver(skeleton, shape).hinge(body.hingeAxis(limb.middle, new Vector3f()));
                }
            }
        }
        int bends = middle == Skeleton.NONE ? skeleton.parent(tip) : middle;
        int swings = upper == Skeleton.NONE && bends != Skeleton.NONE ? skeleton.parent(bends) : upper;
        if (bends == Skeleton.NONE || swings == Skeleton.NONE) {
            throw new InputException(skeleton.describe(tip) + " cannot end a limb: it needs two joints above it");
        }
        return new TwoBoneSolver(skeleton, swings, bends, tip);
    }
}
