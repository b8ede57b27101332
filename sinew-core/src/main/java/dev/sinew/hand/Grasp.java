package dev.sinew.hand;

import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Forms;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Settings;
import dev.sinew.rig.TargetSetting;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import java.util.List;

/**
 * The settings of a hand's wrap, and what of it depends on time. A finger that slips off an edge has no smooth way to
 * its next contact, so the speed of each joint is bounded.
 */
final class Grasp {
    final TargetSetting target;
    final ValueSetting<Solid> solid;
    final ValueSetting<List<Finger>> fingers;
    final NumberSetting clearance;
    final NumberSetting maxSpeed;
    final WrapSolver wrap = new WrapSolver();

    private final FingerPose[] lastOutput = FingerPose.ofHand();
    private final boolean[] holding = new boolean[lastOutput.length];
    private final FingerPose contact = new FingerPose();
    private boolean active;
    private boolean fresh;

    Grasp(Settings group) {
        target = group.target("target", "Where the solid's centre is, and how it is turned");
        solid = group.value("solid", Solid.FORM, null, "The sphere, capsule (along Y) or box, in scene units")
                .live();
        fingers = group.value("fingers", Forms.list(Forms.choice(Finger.class)), Finger.ALL, "The fingers that wrap")
                .live();
        clearance = group.number("clearance", 0.04f, 0, 0.5f, "From the surface to the fingertips, in finger lengths");
        maxSpeed = group.angle(
                "maxSpeed", 720, 0, Settings.UNBOUNDED, "How fast a joint may turn, in degrees a second; 0 is off");
    }

    /** Finds the solid for this frame, and returns false if its place is not finite. */
    boolean begin(boolean fresh) {
        this.fresh = fresh;
        Solid around = solid.orNull();
        active = target.update() && around != null;
        if (active && around != null) {
            wrap.around(around, target.goal().position(), target.goal().rotation(), clearance.get());
        }
        return !active || (target.goal().isFinite() && Float.isFinite(clearance.get()));
    }

    boolean lacksSolid() {
        return target.orNull() != null && solid.orNull() == null;
    }

    boolean holds(Finger finger) {
        return holding[finger.place];
    }

    /** Takes a finger from the shape's {@code turns} onto the solid, if it is one that wraps. */
    void close(Pose pose, ClosingPath closing, float dt, FingerPose turns) {
        Finger finger = closing.digit().finger;
        boolean settled = fresh || !holds(finger);
        holding[finger.place] = active && fingers.get().contains(finger);
        if (holds(finger)) {
            wrap.close(pose, closing, settled ? null : lastOutput[finger.place], contact);
            float speed = maxSpeed.get();
            lastOutput[finger.place].approach(contact, settled || !(speed > 0) ? Float.POSITIVE_INFINITY : speed * dt);
            turns.mix(lastOutput[finger.place], target.presence());
        }
    }

    void visitState(StateVisitor visitor) {
        for (int i = 0; i < lastOutput.length; i++) {
            holding[i] = visitor.flag(holding[i]);
            lastOutput[i].visitState(visitor);
        }
    }
}
