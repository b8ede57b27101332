package dev.sinew.tracking;

import dev.sinew.InputException;
import dev.sinew.math.Rotations;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Where a device is at one instant, in a right-handed room with Y up and the floor at 0. It keeps copies.
 *
 * @param position in the room's units, which may be any
 * @param rotation from the device's own axes to the room's; it is normalised
 */
public record Reading(Vector3fc position, Quaternionfc rotation) {
    public Reading {
        if (!Float.isFinite(position.lengthSquared() + rotation.lengthSquared())) {
            throw new InputException("a device's position and rotation must be finite");
        }
        position = new Vector3f(position);
        Quaternionf copy = new Quaternionf(rotation);
        rotation = Math.abs(copy.lengthSquared() - 1) > 1e-6f ? Rotations.normalize(copy) : copy;
    }
}
