package dev.sinew.limb;

import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.TwoBoneSolver;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Lengthens a solved limb by moving its joints apart, all in one proportion, so that no angle or thickness changes. */
final class Stretch {
    private final int upper;
    private final int tip;
    private final boolean looseTip;
    /** From under the upper joint down to the tip, or to the middle joint if the tip is loose. */
    private final int[] chain;

    private final Vector3f origin = new Vector3f();
    private final Vector3f toTip = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    Stretch(Skeleton skeleton, TwoBoneSolver solver) {
        upper = solver.upper();
        tip = solver.tip();
        looseTip = solver.hasLooseTip();
        int[] whole = skeleton.chain(upper, looseTip ? solver.middle() : tip);
        chain = Arrays.copyOfRange(whole, 1, whole.length);
    }

    int[] joints() {
        return IntStream.concat(Arrays.stream(chain), IntStream.of(tip))
                .distinct()
                .toArray();
    }

    /** Grows the limb, by a factor of at most {@code most}, until its tip is as far out as the model-space goal. */
    void apply(Pose pose, Vector3fc goal, float most, @Nullable Vector3fc plane) {
        pose.modelPosition(tip, toTip).sub(pose.modelPosition(upper, origin));
        float now = length(scratch.set(toTip), plane), wanted = length(goal.sub(origin, scratch), plane);
        float factor = Math.min(most, wanted / now);
        if (!(factor > 1 + 1e-6f && now > 0 && factor * now < 0x1p50f)) {
            return;
        }
        for (int joint : chain) {
            pose.setTranslation(joint, pose.translation(joint, scratch).mul(factor));
        }
        if (looseTip) {
            pose.setModelPosition(tip, origin.fma(factor, toTip));
        }
    }

    private static float length(Vector3f vector, @Nullable Vector3fc plane) {
        return (plane == null ? vector : Vectors.reject(vector, plane, vector)).length();
    }
}
