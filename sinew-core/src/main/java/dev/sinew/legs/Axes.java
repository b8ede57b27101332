package dev.sinew.legs;

import dev.sinew.InputException;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A body's unit directions in its model space. */
public record Axes(Vector3fc left, Vector3fc up, Vector3fc forward) {
    public static Axes of(Vector3fc up, Vector3fc forward) {
        Vector3f top = new Vector3f(up), left = new Vector3f();
        if (!Vectors.normalize(top) || !Vectors.normalize(top.cross(forward, left))) {
            throw new InputException("up and forward must be finite, not zero and not in line");
        }
        return new Axes(left, top, left.cross(top, new Vector3f()));
    }

    public Vector3f vector(float toLeft, float upward, float ahead, Vector3f dest) {
        return left.mul(toLeft, dest).fma(upward, up).fma(ahead, forward);
    }

    /** A small turn. Positive pitch leans forward, positive yaw turns left and positive roll lifts the left side. */
    public Quaternionf turnDegrees(float pitch, float yaw, float roll, Quaternionf dest) {
        float x = left.x() * pitch + up.x() * yaw + forward.x() * roll;
        float y = left.y() * pitch + up.y() * yaw + forward.y() * roll;
        float z = left.z() * pitch + up.z() * yaw + forward.z() * roll;
        float angle = (float) Math.sqrt(x * x + y * y + z * z);
        return angle < 1e-9f
                ? dest.identity()
                : Rotations.axisAngle(x / angle, y / angle, z / angle, Trig.radians(angle), dest);
    }

    public Quaternionf heading(float angle, Quaternionf dest) {
        return Rotations.axisAngle(up, angle, dest);
    }

    public Vector3f withHeight(Vector3f point, float height) {
        return point.fma(height - point.dot(up), up);
    }
}
