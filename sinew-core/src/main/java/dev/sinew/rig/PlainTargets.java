package dev.sinew.rig;

import dev.sinew.Internal;
import dev.sinew.math.Orientation;
import org.joml.Matrix3fc;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;

/** What a crowd needs to resolve the usual targets in SIMD lanes. All that is returned is a live view. */
@Internal
public final class PlainTargets {
    private PlainTargets() {}

    /** Whether its goal is no more than its position and rotation, taken into model space. */
    public static boolean isPlain(Target target) {
        return target.isPlain();
    }

    public static boolean isInWorld(Target target) {
        return !target.inCharacterSpace;
    }

    public static Vector3fc position(Target target) {
        return target.position;
    }

    public static Quaternionfc rotation(Target target) {
        return target.rotation;
    }

    /** Takes vectors of the world into model space. */
    public static Matrix3fc toModel(Placement placement) {
        return placement.toModel;
    }

    /** The axes of model space in the world. */
    public static Orientation orientation(Placement placement) {
        return placement.orientation;
    }
}
