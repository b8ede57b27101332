package dev.sinew.shape.parts;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3fc;

/** Some {@link Hull}s with their joints, to be asked how low they reach. It has scratch, and does not allocate. */
public final class Hulls {
    private final Hull[] hulls;
    private final int[] joints;
    private final Matrix4f matrix = new Matrix4f();

    public Hulls(Humanoid body, Stream<Hull> chosen) {
        hulls = chosen.filter(hull -> hull.size() > 0).toArray(Hull[]::new);
        joints = Arrays.stream(hulls).mapToInt(hull -> body.joint(hull.slot)).toArray();
    }

    public int size() {
        return hulls.length;
    }

    public Hull get(int index) {
        return hulls[index];
    }

    /** From a hull's own space to model space, as a view that holds until the next call. */
    public Matrix4fc matrix(int index, Pose pose) {
        return pose.modelMatrix(joints[index], matrix);
    }

    /** The height of the lowest point, or {@code enough} if that is less. */
    public float lowest(Pose pose, Vector3fc up, float enough) {
        float lowest = enough;
        for (int i = 0; i < hulls.length; i++) {
            lowest = Math.min(lowest, hulls[i].lowest(matrix(i, pose), up, lowest));
        }
        return lowest;
    }
}
