package dev.sinew.mesh;

import dev.sinew.InputException;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The joints that move each vertex of a part: heaviest first, each once, with weights that sum to 1. */
final class Influences {
    /** Vertex {@code v} has the entries from {@code starts[v]} up to {@code starts[v + 1]}. */
    final int[] starts;

    /** As the part's skin numbers them. */
    final int[] skinJoints;

    final float[] weights;

    private Influences(int[] starts, int[] skinJoints, float[] weights) {
        this.starts = starts;
        this.skinJoints = skinJoints;
        this.weights = weights;
    }

    /** Every vertex wholly on the skin's first joint. */
    static Influences rigid(int vertexCount) {
        float[] whole = new float[vertexCount];
        Arrays.fill(whole, 1);
        return new Influences(IntStream.rangeClosed(0, vertexCount).toArray(), new int[vertexCount], whole);
    }

    /** From the arrays that {@link SkinnedMesh.Builder#addSkinned} describes. */
    static Influences of(int vertexCount, int skinSize, int[] joints, float[] weights) {
        int width = vertexCount == 0 ? 1 : joints.length / vertexCount;
        if (width == 0 || joints.length != width * vertexCount || weights.length != joints.length) {
            throw new InputException("its " + vertexCount + " vertices have " + joints.length + " joints and "
                    + weights.length + " weights. Give every vertex the same number of each");
        }
        int[] starts = new int[vertexCount + 1];
        int[] keptJoints = new int[joints.length];
        float[] keptWeights = new float[joints.length];
        double[] byJoint = new double[skinSize];
        long[] sorted = new long[width];
        for (int vertex = 0; vertex < vertexCount; vertex++) {
            int from = vertex * width, count = 0;
            double total = 0;
            for (int i = from; i < from + width; i++) {
                check(vertex, joints[i], weights[i], skinSize);
                if (weights[i] > 0) {
                    byJoint[joints[i]] += weights[i];
                    total += weights[i];
                }
            }
            for (int i = from; i < from + width; i++) {
                if (weights[i] > 0 && byJoint[joints[i]] > 0) {
                    sorted[count++] = sortKey(joints[i], (float) (byJoint[joints[i]] / total));
                    byJoint[joints[i]] = 0;
                }
            }
            if (count == 0) {
                check(vertex, joints[from], 1, skinSize);
                sorted[count++] = sortKey(joints[from], 1);
            }
            Arrays.sort(sorted, 0, count);
            for (int i = 0; i < count; i++) {
                keptJoints[starts[vertex] + i] = (int) sorted[i];
                keptWeights[starts[vertex] + i] = Float.intBitsToFloat(-(int) (sorted[i] >> Integer.SIZE));
            }
            starts[vertex + 1] = starts[vertex] + count;
        }
        int kept = starts[vertexCount];
        return new Influences(starts, Arrays.copyOf(keptJoints, kept), Arrays.copyOf(keptWeights, kept));
    }

    /** Sorts by falling weight and then by joint, since positive floats are in the order of their bits. */
    private static long sortKey(int joint, float weight) {
        return ((long) -Float.floatToIntBits(weight) << Integer.SIZE) | joint;
    }

    private static void check(int vertex, int joint, float weight, int skinSize) {
        if (!Float.isFinite(weight) || weight < 0) {
            throw new InputException(
                    "vertex " + vertex + " has the weight " + weight + ". A weight must be finite, and 0 or more");
        }
        if (weight > 0 && (joint < 0 || joint >= skinSize)) {
            throw new InputException(
                    "vertex " + vertex + ": the skin has no joint " + joint + " among its " + skinSize);
        }
    }
}
