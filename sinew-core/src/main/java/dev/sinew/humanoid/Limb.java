package dev.sinew.humanoid;

import dev.sinew.humanoid.Slot.Side;
import java.util.List;

/** The four limbs and their slots. */
enum Limb {
    LEFT_LEG(Slot.LEFT_UPPER_LEG, Slot.LEFT_LOWER_LEG, Slot.LEFT_FOOT),
    RIGHT_LEG(Slot.RIGHT_UPPER_LEG, Slot.RIGHT_LOWER_LEG, Slot.RIGHT_FOOT),
    LEFT_ARM(Slot.LEFT_UPPER_ARM, Slot.LEFT_LOWER_ARM, Slot.LEFT_HAND),
    RIGHT_ARM(Slot.RIGHT_UPPER_ARM, Slot.RIGHT_LOWER_ARM, Slot.RIGHT_HAND);

    static final List<Limb> LEGS = List.of(LEFT_LEG, RIGHT_LEG);
    static final List<Limb> ARMS = List.of(LEFT_ARM, RIGHT_ARM);

    final Slot upper;
    final Slot lower;
    final Slot tip;

    Limb(Slot upper, Slot lower, Slot tip) {
        this.upper = upper;
        this.lower = lower;
        this.tip = tip;
    }

    boolean isLeg() {
        return this == LEFT_LEG || this == RIGHT_LEG;
    }

    Side side() {
        return upper.side();
    }

    /** The collarbone on this limb's side. */
    Slot clavicle() {
        return Slot.LEFT_SHOULDER.on(side());
    }

    List<Slot> slots() {
        return List.of(upper, lower, tip);
    }
}
