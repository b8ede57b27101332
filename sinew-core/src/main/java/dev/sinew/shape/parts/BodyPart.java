package dev.sinew.shape.parts;

import dev.sinew.humanoid.Slot;
import java.util.Arrays;

/** The parts of a body that have a {@link Capsule}. */
public enum BodyPart {
    HEAD("head", Slot.HEAD),
    CHEST("chest", Slot.UPPER_CHEST),
    BELLY("belly", Slot.SPINE),
    PELVIS("pelvis", Slot.HIPS),
    LEFT_THIGH("leftThigh", Slot.LEFT_UPPER_LEG),
    RIGHT_THIGH("rightThigh", Slot.RIGHT_UPPER_LEG),
    LEFT_SHIN("leftShin", Slot.LEFT_LOWER_LEG),
    RIGHT_SHIN("rightShin", Slot.RIGHT_LOWER_LEG),
    LEFT_UPPER_ARM("leftUpperArm", Slot.LEFT_UPPER_ARM),
    RIGHT_UPPER_ARM("rightUpperArm", Slot.RIGHT_UPPER_ARM),
    LEFT_FOREARM("leftForearm", Slot.LEFT_LOWER_ARM),
    RIGHT_FOREARM("rightForearm", Slot.RIGHT_LOWER_ARM);

    /** Its name in rig files. */
    public final String key;

    /** The slot that usually carries it. */
    public final Slot slot;

    BodyPart(String key, Slot slot) {
        this.key = key;
        this.slot = slot;
    }

    /** The same part of a limb on that side; the head and the trunk's parts are themselves. */
    public BodyPart on(Slot.Side side) {
        return Arrays.stream(values())
                .filter(part -> part.slot == slot.on(side))
                .findFirst()
                .orElse(this);
    }

    public boolean isLimb() {
        return slot.side() != Slot.Side.CENTER;
    }

    /** Whether arms are kept out of it: the head, the trunk and the thighs. */
    public boolean blocksArms() {
        return !isLimb() || on(Slot.Side.LEFT) == LEFT_THIGH;
    }

    public boolean isArm() {
        return on(Slot.Side.LEFT) == LEFT_UPPER_ARM || on(Slot.Side.LEFT) == LEFT_FOREARM;
    }
}
