package dev.sinew.limb;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Scalars;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Goal;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limbs;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Holds a hand or foot on a target, by closed-form two-bone IK. With no pole the limb bends the way that the clip bends
 * it, or the natural way when straight. Its error is the distance from the grip point to the target, in model units.
 */
public final class LimbIk extends Component<LimbIk> {
    /** In limb lengths. */
    private static final float REACHED = 1e-4f;

    private final ValueSetting<Bone> tip = settings.bone("tip", "The hand or foot");
    private final ValueSetting<Bone> middle =
            settings.bone("middle", "The elbow or knee; by default the humanoid's, else the tip's parent");
    private final ValueSetting<Bone> upper =
            settings.bone("upper", "The upper arm or thigh; by default the humanoid's, else the middle joint's parent");
    private final TargetSetting target = settings.target("target", "Where the tip goes");
    private final TargetSetting pole = settings.target("pole", "What the elbow or knee points toward");
    private final NumberSetting rotationWeight = settings.number(
            "rotationWeight",
            Settings.AUTOMATIC,
            0,
            1,
            "How far the tip takes the target's rotation; by default 1 if the target has one, else 0");
    private final ValueSetting<Quaternionfc> rotationOffset = settings.value(
                    "rotationOffset",
                    Forms.rotation(),
                    new Quaternionf(),
                    "The tip's rotation relative to the target's")
            .live();
    private final ValueSetting<Vector3fc> gripPoint = settings.value(
                    "gripPoint",
                    Forms.vector(),
                    new Vector3f(),
                    "The point that lands on the target, such as the palm: along the tip's axes, in scene units")
            .live();
    private final NumberSetting softness = settings.number(
            "softness", 0, 0, 1, "The share of the limb's length over which it eases into full extension");

    private @Nullable Reach reach;
    private final Quaternionf rotation = new Quaternionf();
    private final Vector3f scratch = new Vector3f();

    /** A limb with no tip yet. */
    public LimbIk() {
        super("limb", 700, "Holds a hand or foot on a target");
    }

    /** The arm or leg that ends in this hand or foot. */
    public static LimbIk of(Humanoid body, Slot handOrFoot) {
        return new LimbIk().using(body).tip(Bone.of(handOrFoot));
    }

    /** The limb that ends in the slot or joint of this name. */
    public static LimbIk of(String tip) {
        return new LimbIk().tip(Bone.of(tip));
    }

    public LimbIk tip(@Nullable Bone bone) {
        tip.set(bone);
        return this;
    }

    /** The elbow or knee; null for the humanoid's, else the tip's parent. */
    public LimbIk middle(@Nullable Bone bone) {
        middle.set(bone);
        return this;
    }

    /** The upper arm or thigh; null for the humanoid's, else the middle joint's parent. */
    public LimbIk upper(@Nullable Bone bone) {
        upper.set(bone);
        return this;
    }

    public LimbIk target(@Nullable Target target) {
        return setTarget(target, 0);
    }

    /** Changes to another target, or to none, over {@code seconds} and with no jump. */
    public LimbIk setTarget(@Nullable Target target, float seconds) {
        this.target.set(target, seconds);
        return this;
    }

    /** What the elbow or knee points toward. */
    public LimbIk pole(@Nullable Target pole) {
        this.pole.set(pole);
        return this;
    }

    /** From 0, the animated wrist, to 1, the target's rotation. Until set, it is 1 if the target has a rotation. */
    public LimbIk rotationWeight(float weight) {
        rotationWeight.set(weight);
        return this;
    }

    /** The tip's rotation relative to the target's. */
    public LimbIk rotationOffset(Quaternionfc offset) {
        rotationOffset.set(offset);
        return this;
    }

    /** The point that lands on the target, such as the palm: along the tip's axes, in model units. */
    public LimbIk gripPoint(Vector3fc point) {
        gripPoint.set(point);
        return this;
    }

    /** The share of the limb's length, from 0 to 1, over which it eases into full extension instead of snapping. */
    public LimbIk softness(float share) {
        softness.set(share);
        return this;
    }

    /** How far the target was in the last solve, in limb lengths: above 1 it was out of reach. */
    public float reach() {
        return reach == null ? 0 : reach.solver.reach();
    }

    @Override
    protected int[] setUp(Rig rig) {
        int end = joint(tip), bends = joint(middle), swings = joint(upper);
        reach = null;
        if (end == Skeleton.NONE) {
            return new int[0];
        }
        try {
            reach = new Reach(Limbs.endingAt(rig.skeleton(), humanoid().orElse(null), end, bends, swings));
        } catch (InputException e) {
            throw tip.error(String.valueOf(e.getMessage()));
        }
        return reach.joints();
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        Reach limb = reach;
        if (limb == null) {
            return waiting("the tip is not set");
        }
        if (!acquire(target)) {
            return false;
        }
        boolean hasPole = pole.update();
        if (hasPole && !pole.goal().isFinite()) {
            return skipped("the pole is not finite");
        }
        Goal goal = target.goal();
        float soft = softness.get();
        limb.solver.softness(soft);
        limb.apply(
                pose,
                goal.position(),
                goal.rotation().mul(rotationOffset.get(), rotation),
                Scalars.clamp(rotationWeight.orElse(goal.rotationShare()), 0, 1),
                gripPoint.get(),
                hasPole ? pole.goal().position() : null,
                soft > 0);
        return true;
    }

    @Override
    protected void measure(Pose pose) {
        if (reach != null) {
            float error = reach.gripPosition(pose, gripPoint.get(), scratch)
                    .distance(target.goal().position());
            report(error, error <= REACHED * reach.solver.length(pose), 1);
        }
    }

    @Override
    protected TargetSetting mainTarget() {
        return target;
    }
}
