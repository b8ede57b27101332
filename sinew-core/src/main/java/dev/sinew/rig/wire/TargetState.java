package dev.sinew.rig.wire;

import dev.sinew.clip.Curve;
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
        @Nullable Curve rotationKeys,
        TargetMeasure measure) {}
