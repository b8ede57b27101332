package dev.sinew.legs.stepping;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import org.joml.Vector3f;

/** A place for a foot, in the world. */
final class Foothold {
    final Vector3f position = new Vector3f();
    final Vector3f normal = new Vector3f();
    float heading;
    /** How much higher than usual the swing to it must go. */
    float clearance;

    void set(Foothold other) {
        position.set(other.position);
        normal.set(other.normal);
        heading = other.heading;
        clearance = other.clearance;
    }

    void approach(Foothold other, float share) {
        position.lerp(other.position, share);
        normal.lerp(other.normal, share).normalize();
        heading = Trig.wrap(heading + share * Trig.wrap(other.heading - heading));
        clearance = Scalars.lerp(clearance, other.clearance, share);
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(position);
        visitor.vector(normal);
        heading = visitor.number(heading);
        clearance = visitor.number(clearance);
    }
}
