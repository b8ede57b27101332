package dev.sinew.clip;

import dev.sinew.math.Rotations;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A rigid move that stays upright: a turn about the up axis, then a shift. */
final class Travel {
    final Vector3f shift = new Vector3f();
    float angle;

    private final Vector3fc up;
    private final Quaternionf turn = new Quaternionf();
    private final Vector3f scratch = new Vector3f();

    Travel(Vector3fc up) {
        this.up = up;
    }

    Travel set(Travel other) {
        shift.set(other.shift);
        angle = other.angle;
        return this;
    }

    /** This move, and then {@code next} as seen from where this one ends. */
    Travel then(Travel next) {
        shift.add(Rotations.rotate(turn(), next.shift, scratch));
        angle = wrapped(angle + next.angle);
        return this;
    }

    Travel invert() {
        angle = -angle;
        Rotations.rotate(turn(), shift, shift).negate();
        return this;
    }

    Vector3f move(Vector3f point) {
        return Rotations.rotate(turn(), point, point).add(shift);
    }

    /** The turn, in a quaternion that the next call overwrites. */
    Quaternionf turn() {
        return Rotations.axisAngle(up, angle, turn);
    }

    private static float wrapped(float angle) {
        return (float) (angle - 2 * Math.PI * Math.rint(angle / (2 * Math.PI)));
    }
}
