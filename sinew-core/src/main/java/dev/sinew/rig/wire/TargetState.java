package dev.sinew.rig.wire;

import dev.sinew.clip.Curve;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** A copy of all that can be set on a {@link Target}. */
public record TargetState(
        boolean hasPosition,
        boolean hasRotation,
        Vector3fc position,
        Quaternionfc rotation,
        @Nullable Curve positionKeys,
        @Nullable Curve rotationKeys) {
    /**
     * What a target is fixed to when it is made: a parent, a joint of its owner, the character's space or the world.
     *
     * @param depth how many parents are above it
     */
    public record Anchor(
            @Nullable Target parent, @Nullable Rig owner, int joint, boolean inCharacterSpace, int depth) {}
}
