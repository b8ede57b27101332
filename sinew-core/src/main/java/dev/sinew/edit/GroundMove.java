package dev.sinew.edit;

import dev.sinew.math.Rotations;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A rigid move in model space: a turn about the up axis through the origin, and then a shift. */
record GroundMove(Quaternionfc turn, Vector3fc shift) {
    static final GroundMove NONE = new GroundMove(new Quaternionf(), new Vector3f());

    /** The move that turns about one point, and takes it to another. */
    static GroundMove taking(Vector3fc from, Vector3fc to, Quaternionfc turn) {
        return new GroundMove(
                turn, Rotations.rotate(turn, from, new Vector3f()).negate().add(to));
    }

    Vector3f point(Vector3fc point) {
        return Rotations.rotate(turn, point, new Vector3f()).add(shift);
    }

    /** This move, and then the other. */
    GroundMove then(GroundMove next) {
        return new GroundMove(next.turn.mul(turn, new Quaternionf()), next.point(shift));
    }

    GroundMove inverse() {
        return taking(shift, new Vector3f(), turn.conjugate(new Quaternionf()));
    }
}
