package dev.sinew.rig;

import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Where a thing that rides on a bone is, such as a sword in a hand. It reads the pose that the rig solved last and the
 * rig's placement, so ask after solving. Nothing here allocates.
 */
public final class Attachment {
    final Rig rig;
    private final Target target;
    private final Goal goal = new Goal();

    private Attachment(Rig rig, Target target) {
        this.rig = rig;
        this.target = target.rotation(new Quaternionf());
    }

    /** An attachment at the bone's origin, along its axes. */
    public static Attachment on(Rig rig, Bone bone) {
        return new Attachment(rig, Target.on(rig, bone));
    }

    /** An attachment at one of the rig's targets, such as a rifle that the hands hold. Offsets are from that target. */
    public static Attachment on(Rig rig, Target target) {
        return new Attachment(rig, Target.on(target));
    }

    /** The offset from the bone: along its axes but in model units, whatever the bone's scale. */
    public Attachment position(Vector3fc offset) {
        target.position(offset);
        return this;
    }

    /** The rotation relative to the bone's. */
    public Attachment rotation(Quaternionfc offset) {
        target.rotation(offset);
        return this;
    }

    /** The same place as a target. {@link Target#on} it go the grips on the thing, for any rig's hands. */
    public Target target() {
        return target;
    }

    /** Where it is, in the world. */
    public Vector3f worldPosition(Vector3f dest) {
        return rig.placement().pointToWorld(resolved().position, dest);
    }

    /** How it is turned, in the world. */
    public Quaternionf worldRotation(Quaternionf dest) {
        return rig.placement().rotationToWorld(resolved().rotation, dest);
    }

    /** From the thing's own space to the world. It has the placement's scale, and of the bone's only any mirroring. */
    public Matrix4f worldMatrix(Matrix4f dest) {
        Goal at = resolved();
        dest.set(rig.placement().matrix()).translate(at.position).rotate(at.rotation);
        return at.mirrored ? dest.scale(-1, 1, 1) : dest;
    }

    private Goal resolved() {
        target.resolve(rig, goal);
        return goal;
    }
}
