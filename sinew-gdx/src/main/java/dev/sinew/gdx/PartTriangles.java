package dev.sinew.gdx;

import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The triangles of one of the engine's mesh parts, with only the vertices that they use, since parts share a mesh. */
final class PartTriangles {
    /** Three vertices for each triangle. */
    final int[] corners;

    private final Mesh mesh;
    /** Each vertex's number in the mesh. */
    private final int[] used;

    private final float[] vertices;
    private final int stride;

    /** Points and lines give no triangles. */
    PartTriangles(MeshPart part) {
        mesh = part.mesh;
        stride = mesh.getVertexSize() / Float.BYTES;
        int[] inMesh = cornersInMesh(part);
        used = IntStream.of(inMesh).sorted().distinct().toArray();
        corners = IntStream.of(inMesh)
                .map(corner -> Arrays.binarySearch(used, corner))
                .toArray();
        vertices = used.length == 0 ? new float[0] : mesh.getVertices(new float[mesh.getNumVertices() * stride]);
    }

    float[] positions() {
        VertexAttribute position = mesh.getVertexAttribute(VertexAttributes.Usage.Position);
        float[] positions = new float[3 * used.length];
        for (int vertex = 0; vertex < used.length; vertex++) {
            System.arraycopy(
                    vertices, at(vertex, position), positions, 3 * vertex, Math.min(3, position.numComponents));
        }
        return positions;
    }

    /** For each influence of each vertex, the bone's number in the part. */
    int[] bones() {
        float[] numbers = influences(0);
        return IntStream.range(0, numbers.length).map(i -> (int) numbers[i]).toArray();
    }

    /** One for each of the {@link #bones}. */
    float[] weights() {
        return influences(1);
    }

    private float[] influences(int component) {
        VertexAttributes all = mesh.getVertexAttributes();
        VertexAttribute[] pairs = IntStream.range(0, all.size())
                .mapToObj(all::get)
                .filter(attribute -> attribute.usage == VertexAttributes.Usage.BoneWeight)
                .toArray(VertexAttribute[]::new);
        float[] values = new float[pairs.length * used.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = vertices[at(i / pairs.length, pairs[i % pairs.length]) + component];
        }
        return values;
    }

    private int at(int vertex, VertexAttribute attribute) {
        return used[vertex] * stride + attribute.offset / Float.BYTES;
    }

    private static int[] cornersInMesh(MeshPart part) {
        int type = part.primitiveType;
        boolean strip = type == GL20.GL_TRIANGLE_STRIP, fan = type == GL20.GL_TRIANGLE_FAN;
        if (part.mesh.getVertexAttribute(VertexAttributes.Usage.Position) == null
                || !(type == GL20.GL_TRIANGLES || strip || fan)) {
            return new int[0];
        }
        short[] listed = new short[part.mesh.getNumIndices()];
        if (listed.length > 0) {
            part.mesh.getIndices(listed);
        }
        int[] indices = new int[3 * (strip || fan ? Math.max(0, part.size - 2) : part.size / 3)];
        for (int i = 0; i < indices.length; i++) {
            // Every other triangle of a strip is listed back to front.
            int triangle = i / 3, within = strip && triangle % 2 == 1 ? 2 - i % 3 : i % 3;
            int corner = part.offset + (fan && within == 0 ? 0 : strip || fan ? triangle + within : i);
            indices[i] = listed.length == 0 ? corner : Short.toUnsignedInt(listed[corner]);
        }
        return indices;
    }
}
