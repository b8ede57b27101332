package dev.sinew.body;

import dev.sinew.InputException;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Goal;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Placement;
import dev.sinew.rig.Settings;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import dev.sinew.rig.ValueSetting;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** The settings of one of a {@link FullBody}'s effectors. {@link EffectorGoal} says what the numbers mean. */
public final class Effector {
    final Slot slot;
    final Settings settings;

    final TargetSetting target;
    private final NumberSetting reachT, reachR, pull, resist;
    private final ValueSetting<Boolean> relative;
    private final @Nullable ValueSetting<Vector3fc> floorPoint, floorNormal;

    Effector(Settings effectors, Slot slot) {
        this.slot = slot;
        settings = effectors.group(slot.key(), "The effector on " + slot.key());
        target = settings.target("target", "Where it goes; with none, where the input pose has it");
        reachT = settings.number("reachT", 1, 0, 1, "Blends the position from the input pose (0) to the target (1)");
        reachR = settings.number("reachR", 0, 0, 1, "Blends the orientation from the input pose (0) to the target (1)");
        pull = settings.number("pull", 0, 0, 1, "How much it drags the body when its own limb cannot reach");
        resist = settings.number("resist", 0, 0, 1, "How much an elbow, knee, shoulder or the chest keeps its bend");
        relative = settings.value("relative", Forms.flag(), false, "The rotation is a turn from the reference pose")
                .live();
        Settings floor = BodyGoals.touchesFloor(slot)
                ? settings.group("floor", "A plane in the world to stay in front of, in place of the ground")
                : null;
        floorPoint = floor == null
                ? null
                : floor.value("point", Forms.vector(), null, "A point on it; the origin by default")
                        .live();
        floorNormal = floor == null
                ? null
                : floor.value("normal", Forms.direction(), null, "The way that it faces; up by default")
                        .live();
    }

    /** Null pins the part to the input pose. */
    public Effector target(@Nullable Target target) {
        return target(target, 0);
    }

    /** Changes to another target, or to none, over {@code seconds}. */
    public Effector target(@Nullable Target target, float seconds) {
        this.target.set(target, seconds);
        return this;
    }

    /** From 0 to 1; see {@link EffectorGoal#reachT}. */
    public Effector reachT(float share) {
        reachT.set(share);
        return this;
    }

    /** From 0 to 1; see {@link EffectorGoal#reachR}. */
    public Effector reachR(float share) {
        reachR.set(share);
        return this;
    }

    /** From 0 to 1; see {@link EffectorGoal#pull}. */
    public Effector pull(float share) {
        pull.set(share);
        return this;
    }

    /** An effector that resists, and is given neither a target nor {@link #reachT}, does not pin its joint. */
    public Effector resist(float share) {
        resist.set(share);
        return this;
    }

    /** Whether the target's rotation is a turn away from the reference pose, which is the same for any bone axes. */
    public Effector relative(boolean relative) {
        this.relative.set(relative);
        return this;
    }

    /** For a hand or foot: a plane in the world to stay in front of, in place of the ground. Two nulls take it away. */
    public Effector floor(@Nullable Vector3fc point, @Nullable Vector3fc normal) {
        if (floorPoint == null || floorNormal == null) {
            throw new InputException(slot.key() + " can have no floor. Only hands and feet can.");
        }
        floorPoint.set(point);
        floorNormal.set(normal);
        return this;
    }

    /** Puts the settings as they are now into model space; false if the target is not finite. */
    boolean fill(EffectorGoal dest, Placement placement, Vector3fc up) {
        boolean found = target.update();
        Goal goal = target.goal();
        boolean onlyResists = resist.isGiven() && !reachT.isGiven() && target.orNull() == null;
        dest.pin().reachT(onlyResists ? 0 : share(reachT));
        dest.reachR(share(reachR)).pull(share(pull)).resist(share(resist));
        if (found) {
            dest.position.set(goal.position());
            dest.rotation.set(goal.rotation());
            dest.positionShare = target.presence();
            dest.rotationShare = target.presence() * goal.rotationShare();
            Target given = target.orNull();
            dest.relative = relative.get() && (given == null || !given.hasReferenceAxes());
        }
        fillFloor(dest, placement, up);
        return !found || goal.isFinite();
    }

    private void fillFloor(EffectorGoal dest, Placement placement, Vector3fc up) {
        Vector3fc point = floorPoint == null ? null : floorPoint.orNull();
        Vector3fc normal = floorNormal == null ? null : floorNormal.orNull();
        dest.hasFloor = point != null || normal != null;
        if (dest.hasFloor) {
            placement.pointToModel(point == null ? dest.floorPoint.zero() : point, dest.floorPoint);
            if (normal == null) {
                dest.floorNormal.set(up);
            } else {
                placement.normalToModel(normal, dest.floorNormal);
            }
            dest.hasFloor = dest.floorPoint.isFinite() && Vectors.normalize(dest.floorNormal);
        }
    }

    private static float share(NumberSetting setting) {
        float share = setting.get();
        return share > 0 ? share : 0;
    }
}
