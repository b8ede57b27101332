package dev.sinew.shape.parts;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.humanoid.Slot;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The outermost points of the skin that one joint carries, for keeping it out of the floor. Immutable. */
public final class Hull {
    public final Slot slot;

    /** x, y and z for each point. */
    private final float[] points;

    /** No point is further from the joint. */
    private final float reach;

    public Hull(Slot slot, List<? extends Vector3fc> points) {
        this.slot = slot;
        this.points = Filters.of(3 * points.size(), i -> points.get(i / 3).get(i % 3));
        reach = (float) points.stream().mapToDouble(Vector3fc::length).max().orElse(0);
    }

    /** With just the points, in the joint's space, of which something holds. */
    public Hull where(Predicate<Vector3f> holds) {
        return new Hull(
                slot,
                IntStream.range(0, size())
                        .mapToObj(i -> point(i, new Vector3f()))
                        .filter(holds)
                        .toList());
    }

    public int size() {
        return points.length / 3;
    }

    public Vector3f point(int index, Vector3f dest) {
        return dest.set(points[3 * index], points[3 * index + 1], points[3 * index + 2]);
    }

    /**
     * The height of the lowest point, or any height from {@code enough} up if it is not below that.
     *
     * @param joint from the joint's space to model space
     */
    public float lowest(Matrix4fc joint, Vector3fc up, float enough) {
        float x = up.dot(joint.m00(), joint.m01(), joint.m02()), y = up.dot(joint.m10(), joint.m11(), joint.m12());
        float z = up.dot(joint.m20(), joint.m21(), joint.m22()), base = up.dot(joint.m30(), joint.m31(), joint.m32());
        float bound = base - reach * Vector3f.length(x, y, z);
        if (bound >= enough) {
            return bound;
        }
        float lowest = Float.POSITIVE_INFINITY;
        for (int i = 0; i < points.length; i += 3) {
            float height = x * points[i] + y * points[i + 1] + z * points[i + 2];
            lowest = height < lowest ? height : lowest;
        }
        return base + lowest;
    }
}
