package dev.sinew.spring;

import dev.sinew.hand.Solid;
import dev.sinew.math.Rotations;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Goal;
import dev.sinew.rig.Settings;
import dev.sinew.rig.TargetSetting;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** A solid on a target. While either is not set, it is not there. */
final class SolidCollider extends Collider {
    /** One item of a component's list of solids. */
    record SolidFields(TargetSetting target, ValueSetting<Solid> solid) {
        static SolidFields state(Settings list, String index) {
            Settings item = list.group(index, "A solid on a target");
            return new SolidFields(
                    item.target("target", "Where the solid is"),
                    item.value("solid", Solid.FORM, null, "Its shape and size").live());
        }
    }

    private final TargetSetting target;
    private final ValueSetting<Solid> shape;
    private @Nullable Solid solid;
    private boolean present;

    SolidCollider(SolidFields fields) {
        target = fields.target();
        shape = fields.solid();
    }

    /** Its target must be up to date. */
    @Override
    void place(Pose pose) {
        Solid now = target.presence() > 0 ? shape.orNull() : null;
        solid = now;
        Goal goal = target.goal();
        round = now != null && now.rounding() > 0;
        reach = now == null ? -1 : round ? now.rounding() : now.innerBox().length() / 2;
        Rotations.rotate(
                goal.rotation(),
                end.set(0, now != null && round ? now.innerBox().y() / 2 : 0, 0),
                end);
        goal.position().sub(end, start);
        end.add(goal.position());
        if (!present) {
            settle();
        }
        present = now != null;
    }

    @Override
    float distance(Vector3f offset, float along, float within, Vector3f normal) {
        if (solid == null) {
            return Float.POSITIVE_INFINITY;
        }
        Goal goal = target.goal();
        float distance = solid.distanceAndNormal(Rotations.unrotate(goal.rotation(), offset, offset), normal);
        Rotations.rotate(goal.rotation(), normal, normal);
        return distance;
    }

    @Override
    void visitState(StateVisitor visitor) {
        super.visitState(visitor);
        present = visitor.flag(present);
    }
}
