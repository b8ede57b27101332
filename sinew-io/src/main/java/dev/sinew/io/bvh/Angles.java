package dev.sinew.io.bvh;

import dev.sinew.math.internal.EulerOrder;
import org.joml.Quaternionfc;
import org.joml.Vector3f;

/** Follows one joint's Euler angles from frame to frame, with no jumps. */
final class Angles {
    private static final double TURN = 2 * Math.PI;

    private final EulerOrder order;
    private final boolean fewAxes;
    private final Vector3f radians = new Vector3f();
    /** Whole turns are counted apart, so that a wheel's angle stays exact however long it spins. */
    private final long[] turns = new long[3];

    private boolean started;

    /** @param fewAxes whether the inner axis has no channel, so that its angle should start at zero if it can */
    Angles(EulerOrder order, boolean fewAxes) {
        this.order = order;
        this.fewAxes = fewAxes;
    }

    void follow(Quaternionfc rotation) {
        if (started) {
            order.toAnglesNear(rotation, radians, radians);
        } else if (Math.abs(order.toAngles(rotation, radians).get(order.axis(2))) > Math.PI / 2 && fewAxes) {
            radians.setComponent(order.axis(0), radians.get(order.axis(0)) + (float) Math.PI);
            order.toAnglesNear(rotation, radians.setComponent(order.axis(2), 0), radians);
        }
        for (int axis = 0; axis < 3; axis++) {
            long whole = Math.round(radians.get(axis) / TURN);
            radians.setComponent(axis, (float) (radians.get(axis) - whole * TURN));
            turns[axis] += started ? whole : 0;
        }
        started = true;
    }

    double degrees(int axis) {
        return Math.toDegrees(radians.get(axis)) + 360.0 * turns[axis];
    }
}
