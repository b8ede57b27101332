package dev.sinew.bend;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Comparator;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The frame of a bend, which has Z along the chain. The two angles of a direction are the X and Y of the axis times the
 * angle of the shortest turn from Z to it, so a bend is the same however X and Y are turned about Z.
 */
final class BendFrame {
    /** A chain within this cosine (41°) of the character's left or right runs sideways. */
    private static final float SIDEWAYS = 0.75f;

    private BendFrame() {}

    /** In model space. X is the character's left as nearly as can be; for a chain that runs sideways, Y is its up. */
    static Quaternionf atRest(Skeleton skeleton, int base, int tip, Vector3fc up, Vector3fc forward) {
        Pose rest = new Pose(skeleton);
        Vector3f z = span(rest, base, tip);
        for (int end = tip; z.lengthSquared() == 0 && skeleton.children(end).length > 0; ) {
            end = skeleton.children(end)[0];
            z = span(rest, base, end);
        }
        if (!Vectors.normalize(z) && !Vectors.normalize(skeleton.restTranslation(base, z))) {
            z.set(0, 1, 0);
        }
        rest.modelOrientation(skeleton.parent(base), new Orientation()).toOuter(z, z);
        return along(z, up, forward);
    }

    /** The same for a unit direction. */
    static Quaternionf along(Vector3fc z, Vector3fc up, Vector3fc forward) {
        Vector3f x = up.cross(forward, new Vector3f());
        if (Math.abs(x.dot(z)) > SIDEWAYS) {
            up.cross(z, x);
        }
        if (!Vectors.normalize(Vectors.reject(x, z, x))) {
            Vectors.perpendicular(z, x);
        }
        return Rotations.fromAxes(x, z.cross(x, new Vector3f()), z, new Quaternionf());
    }

    /** The frame along whichever of a body's six directions is nearest to this one. */
    static Quaternionf alongNearestAxis(Vector3fc direction, Vector3fc up, Vector3fc forward) {
        Vector3fc axis = Stream.of(up, forward, up.cross(forward, new Vector3f()))
                .max(Comparator.comparing(each -> Math.abs(each.dot(direction))))
                .orElseThrow();
        return along(axis.mul(axis.dot(direction) < 0 ? -1 : 1, new Vector3f()), up, forward);
    }

    /** From the base to a joint under it, in the space of the base's parent. */
    static Vector3f span(Pose pose, int base, int end) {
        Vector3f span = new Vector3f();
        int[] chain = pose.skeleton().chain(base, end);
        for (int i = chain.length - 1; i >= 0; i--) {
            pose.pointToParent(chain[i], span, span);
        }
        return span.sub(pose.translation(base, new Vector3f()));
    }

    /** Sets X and Y of {@code dest} to the angles of a direction of any length; straight behind is a half turn about X. */
    static void angles(Vector3fc direction, Vector3f dest) {
        float x = direction.x(), y = direction.y(), across = Scalars.sqrt(x * x + y * y);
        float angle = Trig.atan2(across, direction.z());
        dest.x = across > 0 ? -y / across * angle : angle;
        dest.y = across > 0 ? x / across * angle : 0;
    }

    /** The unit direction that has these angles, or straight behind if they come to more than a half turn. */
    static Vector3f direction(float x, float y, Vector3f dest) {
        float size = Scalars.sqrt(x * x + y * y), angle = Math.min(size, Trig.PI);
        float across = size > 1e-6f ? Trig.sin(angle) / size : 1;
        return dest.set(y * across, -x * across, Trig.cos(angle));
    }
}
