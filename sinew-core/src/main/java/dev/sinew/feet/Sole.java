package dev.sinew.feet;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Where a foot touches the floor: its heel, ball and the tip of its toes, estimated from the joints of a standing pose.
 * The heel follows the foot's joint; ball and tip follow the toes' joint if there is one. Immutable.
 */
public final class Sole {
    private final FootShape shape;

    private Sole(FootShape shape) {
        this.shape = shape;
    }

    /** The sole of a humanoid's left or right foot. Where joints say nothing, it has a person's proportions. */
    public static Sole of(Humanoid body, Slot side) {
        return new Sole(FootShape.of(body, side));
    }

    /**
     * The sole of any creature's foot, which reaches as far as the joints below it. With none, it is one point.
     *
     * @param standing a pose with the foot on the floor
     * @param up of unit length, in model space
     * @param legLength in model units
     */
    public static Sole of(Pose standing, int foot, Vector3fc up, float legLength) {
        return new Sole(FootShape.of(standing, foot, up, legLength));
    }

    /** The foot's joint: the ankle. */
    public int foot() {
        return shape.foot();
    }

    /** The joint at which the toes bend, or {@link Skeleton#NONE}. */
    public int toes() {
        return shape.toes();
    }

    /** The back of the sole, in model space. */
    public Vector3f heel(Pose pose, Vector3f dest) {
        return shape.heel(pose, dest);
    }

    /** The point of the sole under the toes' joint, in model space. */
    public Vector3f ball(Pose pose, Vector3f dest) {
        return shape.ball(pose, dest);
    }

    /** The front of the sole, in model space. */
    public Vector3f toe(Pose pose, Vector3f dest) {
        return shape.toe(pose, dest);
    }
}
