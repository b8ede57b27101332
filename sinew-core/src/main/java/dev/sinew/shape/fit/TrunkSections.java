package dev.sinew.shape.fit;

import dev.sinew.humanoid.Slot;
import dev.sinew.shape.parts.BodyPart;
import java.util.List;
import org.joml.Vector3f;

/** Cuts the trunk into pelvis, belly and chest, at the same shares of its height on every body. */
final class TrunkSections {
    static final List<BodyPart> PARTS = List.of(BodyPart.PELVIS, BodyPart.BELLY, BodyPart.CHEST);

    /** The share of the way from hip joints to shoulder joints at which the chest's shaft ends and its cap begins. */
    private static final float TOP = 0.85f;

    private TrunkSections() {}

    /** Where a section starts, counted from the pelvis; 3 gives the end of the last. */
    static Vector3f border(PartsBuilder parts, int index) {
        return parts.middle(Slot.LEFT_UPPER_LEG).lerp(parts.middle(Slot.LEFT_UPPER_ARM), TOP * index / PARTS.size());
    }
}
