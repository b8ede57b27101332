package dev.sinew.limb.internal;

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
public final class Stretch {
    private final int upper;
    private final int tip;
    private final boolean looseTip;
    /** From under the upper joint down to the tip, or to the middle joint if the tip is loose. */
    private final int[] chain;

    private final Vector3f origin = new Vector3f();
    private final Vector3f toTip = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    public Stretch(Skeleton skeleton, TwoBoneSolver solver) {
        this(skeleton, solver.upper(), solver.hasLooseTip() ? solver.middle() : solver.tip(), solver.tip());
    }

    /** For any chain, such as a spine. */
    public Stretch(Skeleton skeleton, int base, int tip) {
        this(skeleton, base, tip, tip);
    }

    private Stretch(Skeleton skeleton, int upper, int last, int tip) {
        this.upper = upper;
        this.tip = tip;
        looseTip = last != tip;
        int[] whole = skeleton.chain(upper, last);
        chain = Arrays.copyOfRange(whole, 1, whole.length);
    }

    /** The joints whose translations it may change, in a new array. */
    public int[] joints() {
        return IntStream.concat(Arrays.stream(chain), IntStream.of(tip))
                .distinct()
                .toArray();
    }

    /** Scales it, by a factor within bounds, until its tip is as far out as the model-space goal; returns the factor. */
    public float apply(Pose pose, Vector3fc goal, float least, float most, @Nullable Vector3fc plane) {
        pose.modelPosition(tip, toTip).sub(pose.modelPosition(upper, origin));
        float now = length(scratch.set(toTip), plane), wanted = length(goal.sub(origin, scratch), plane);
        float factor = Math.max(least, Math.min(most, wanted / now));
        if (!((factor > 1 + 1e-6f || factor < 1 - 1e-6f) && now > 0 && factor * now < 0x1p50f)) {
            return 1;
        }
        for (int joint : chain) {
            pose.setTranslation(joint, pose.translation(joint, scratch).mul(factor));
        }
        if (looseTip) {
            pose.setModelPosition(tip, origin.fma(factor, toTip));
        }
        return factor;
    }

    private static float length(Vector3f vector, @Nullable Vector3fc plane) {
        return (plane == null ? vector : Vectors.reject(vector, plane, vector)).length();
    }
}
