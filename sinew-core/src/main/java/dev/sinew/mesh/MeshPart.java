package dev.sinew.mesh;

import dev.sinew.Internal;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skin;
import java.util.Objects;
import org.joml.Vector3f;

/** A named run of a {@link SkinnedMesh}'s vertices, such as the hair or a sword. No triangle joins two parts. Immutable. */
public final class MeshPart {
    private static final int MATRIX = 16;

    private final String name;
    private final int firstVertex;
    private final float[] points;
    private final int[] triangles;
    private final Skin skin;
    private final Influences influences;
    private final boolean rigid;

    MeshPart(
            String name,
            int firstVertex,
            float[] points,
            int[] triangles,
            Skin skin,
            Influences influences,
            boolean rigid) {
        this.name = name;
        this.firstVertex = firstVertex;
        this.points = points;
        this.triangles = triangles;
        this.skin = skin;
        this.influences = influences;
        this.rigid = rigid;
    }

    /** It need not be unique. */
    public String name() {
        return name;
    }

    /** The number that the part's first vertex has in the whole mesh. */
    public int firstVertex() {
        return firstVertex;
    }

    public int vertexCount() {
        return points.length / 3;
    }

    /** Whether it is fixed to one joint, rather than moved by a skin. */
    public boolean isRigid() {
        return rigid;
    }

    /** The points as the builder was given them, in a new array. */
    @Internal
    public float[] points() {
        return points.clone();
    }

    /** The triangles as the builder was given them, in a new array. */
    @Internal
    public int[] triangles() {
        return triangles.clone();
    }

    /** A rigid part has a skin of its one joint. */
    @Internal
    public Skin skin() {
        return skin;
    }

    /** As {@link SkinnedMesh#joint}, but as {@link #skin} numbers its joints. */
    @Internal
    public int skinJoint(int meshVertex, int influence) {
        return influences.skinJoints[entry(meshVertex, influence)];
    }

    float weight(int meshVertex, int influence) {
        return influences.weights[entry(meshVertex, influence)];
    }

    int influenceCount(int meshVertex) {
        return influences.starts[meshVertex - firstVertex + 1] - influences.starts[meshVertex - firstVertex];
    }

    int cornerCount() {
        return triangles.length;
    }

    private int entry(int meshVertex, int influence) {
        return influences.starts[meshVertex - firstVertex] + Objects.checkIndex(influence, influenceCount(meshVertex));
    }

    Vector3f position(int meshVertex, Pose pose, Vector3f dest) {
        int vertex = meshVertex - firstVertex;
        float x = 0, y = 0, z = 0;
        for (int i = influences.starts[vertex]; i < influences.starts[vertex + 1]; i++) {
            dest.set(points[3 * vertex], points[3 * vertex + 1], points[3 * vertex + 2]);
            skin.pointToJoint(influences.skinJoints[i], dest);
            pose.pointToModel(skin.joint(influences.skinJoints[i]), dest, dest);
            x += influences.weights[i] * dest.x;
            y += influences.weights[i] * dest.y;
            z += influences.weights[i] * dest.z;
        }
        return dest.set(x, y, z);
    }

    /** Linear blend skinning, by the matrices {@code m} of {@link Skin#matrices}, into the whole mesh's array. */
    void putPositions(float[] m, float[] dest) {
        for (int vertex = 0; vertex < vertexCount(); vertex++) {
            float px = points[3 * vertex], py = points[3 * vertex + 1], pz = points[3 * vertex + 2];
            float x = 0, y = 0, z = 0;
            for (int i = influences.starts[vertex]; i < influences.starts[vertex + 1]; i++) {
                int at = MATRIX * influences.skinJoints[i];
                float weight = influences.weights[i];
                x += weight * (m[at] * px + m[at + 4] * py + m[at + 8] * pz + m[at + 12]);
                y += weight * (m[at + 1] * px + m[at + 5] * py + m[at + 9] * pz + m[at + 13]);
                z += weight * (m[at + 2] * px + m[at + 6] * py + m[at + 10] * pz + m[at + 14]);
            }
            int at = 3 * (firstVertex + vertex);
            dest[at] = x;
            dest[at + 1] = y;
            dest[at + 2] = z;
        }
    }

    /** Writes the corners from {@code dest[from]} on, turning over each triangle whose main joint is mirrored. */
    void putTriangles(float[] matrices, int[] dest, int from) {
        for (int i = 0; i < triangles.length; i += 3) {
            int mainJoint = influences.skinJoints[influences.starts[triangles[i]]];
            boolean mirrored = determinant(matrices, MATRIX * mainJoint) < 0;
            dest[from + i] = firstVertex + triangles[i];
            dest[from + i + 1] = firstVertex + triangles[i + (mirrored ? 2 : 1)];
            dest[from + i + 2] = firstVertex + triangles[i + (mirrored ? 1 : 2)];
        }
    }

    private static float determinant(float[] m, int at) {
        return m[at] * (m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9])
                + m[at + 1] * (m[at + 6] * m[at + 8] - m[at + 4] * m[at + 10])
                + m[at + 2] * (m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8]);
    }
}
