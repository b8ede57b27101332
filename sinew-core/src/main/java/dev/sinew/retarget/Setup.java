package dev.sinew.retarget;

import dev.sinew.humanoid.Slot;
import dev.sinew.shape.BodyShape;
import org.jspecify.annotations.Nullable;

/**
 * What the passes of one retargeting are made from.
 *
 * @param sourceShape with {@code shape}, null unless both sides are humanoids
 */
record Setup(
        Performer source,
        Performer target,
        Space space,
        Transfer transfer,
        boolean mirror,
        Controls controls,
        @Nullable BodyShape sourceShape,
        @Nullable BodyShape shape,
        boolean avoids) {

    /** The source's side that one of the character's follows. */
    Slot.Side leader(Slot.Side side) {
        return mirror ? side.opposite() : side;
    }
}
