package dev.sinew.io.mannequin;

import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Turns what is described for the left side into either side's. */
enum Side {
    LEFT,
    RIGHT;

    /** The name of this side's {@code part}, such as {@code UpperArm}. */
    String of(String part) {
        return (this == LEFT ? "left" : "right") + part;
    }

    Vector3f of(Vector3fc left) {
        return new Vector3f(this == LEFT ? left.x() : -left.x(), left.y(), left.z());
    }

    Quaternionf of(Quaternionfc left) {
        return this == LEFT ? new Quaternionf(left) : new Quaternionf(left.x(), -left.y(), -left.z(), left.w());
    }
}
