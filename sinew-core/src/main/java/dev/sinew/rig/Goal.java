package dev.sinew.rig;

import dev.sinew.Internal;
import dev.sinew.math.StateVisitor;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Where a {@link Target} stands at one moment, in a rig's model space. Its holder uses it again and again. */
public final class Goal {
    final Vector3f position = new Vector3f();
    final Quaternionf rotation = new Quaternionf();
    float rotationShare;
    /** Whether the bone that last carried it is mirrored. */
    boolean mirrored;

    /** Makes an empty goal, to be filled from a target. */
    public Goal() {}

    /** In model space, as a live view. */
    public Vector3fc position() {
        return position;
    }

    /** In model space, as a live view; that of the target's parent or space if it has none of its own. */
    public Quaternionfc rotation() {
        return rotation;
    }

    /** 1 if the target has a rotation of its own and 0 if not; in between while changing from one to another. */
    public float rotationShare() {
        return rotationShare;
    }

    /** Whether the axes that it has from a bone are mirrored. */
    @Internal
    public boolean isMirrored() {
        return mirrored;
    }

    /** Whether the position and the rotation are free of NaN and overflow. */
    public boolean isFinite() {
        return Float.isFinite(position.lengthSquared()) && Float.isFinite(rotation.lengthSquared());
    }

    void set(Goal other) {
        position.set(other.position);
        rotation.set(other.rotation);
        rotationShare = other.rotationShare;
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(position);
        visitor.rotation(rotation);
        rotationShare = visitor.number(rotationShare);
    }
}
