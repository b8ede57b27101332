package dev.sinew.io.fbx.writing;

import dev.sinew.io.fbx.scene.NodeTransform;
import dev.sinew.math.Rotations;
import dev.sinew.math.internal.EulerOrder;
import java.util.function.DoubleFunction;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Keys Euler angles that follow a rotation. They run on past half a turn, each key nearest to the one before. Near
 * gimbal lock a straight line between angles leaves the rotation's path, so keys are added there.
 */
final class EulerKeys {
    private static final float TOLERANCE = (float) Math.toRadians(0.5);
    private static final int MOST_HALVINGS = 4;

    /** In frames. A shorter span is a step, which is meant to jump. */
    private static final double SHORTEST_SPAN = 1.0 / 32;

    private final EulerOrder order;
    private final DoubleFunction<Quaternionf> rotationAt;
    private final Keys keys = new Keys(3);

    /** The last key's angles in degrees, which a double holds exactly however long a wheel spins. */
    private final Vector3d last = new Vector3d();

    private double lastFrame;

    private EulerKeys(EulerOrder order, DoubleFunction<Quaternionf> rotationAt) {
        this.order = order;
        this.rotationAt = rotationAt;
    }

    /** Starts with the angles nearest to {@code near}, in degrees. */
    static Keys of(double[] frames, EulerOrder order, Vector3fc near, DoubleFunction<Quaternionf> rotationAt) {
        EulerKeys euler = new EulerKeys(order, rotationAt);
        euler.last.set(near);
        for (double frame : frames) {
            euler.reach(frame, MOST_HALVINGS);
        }
        return euler.keys;
    }

    private void reach(double frame, int halvings) {
        Vector3d angles = anglesAt(frame);
        double middle = (lastFrame + frame) / 2;
        if (halvings > 0 && frame - lastFrame > SHORTEST_SPAN) {
            Quaternionf between = NodeTransform.turn(
                    order, new Vector3f().set(new Vector3d(last).lerp(angles, 0.5)), new Quaternionf());
            if (Rotations.angle(between, rotationAt.apply(middle)) > TOLERANCE) {
                reach(middle, halvings - 1);
                reach(frame, halvings - 1);
                return;
            }
        }
        keys.add(frame, new Vector3f().set(angles));
        last.set(angles);
        lastFrame = frame;
    }

    private Vector3d anglesAt(double frame) {
        Vector3d turns = new Vector3d(last).div(360).round().mul(360);
        Vector3f previous = new Vector3f().set(new Vector3d(last).sub(turns).mul(Math.toRadians(1)));
        return new Vector3d(order.toAnglesNear(rotationAt.apply(frame), previous, new Vector3f()))
                .mul(Math.toDegrees(1))
                .add(turns);
    }
}
