package dev.sinew.gdx;

import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodePart;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntIntMap;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.Srgb;
import dev.sinew.math.Vectors;
import dev.sinew.mesh.MeshPart;
import dev.sinew.mesh.SkinnedMesh;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** As many triangles of a part of Sinew's mesh as the engine can draw at once, with 16-bit indices and few bones. */
final class MeshPiece {
    /** Enough that no two corners need share a vertex, as those of a mesh with no normals cannot. */
    private static final int MOST_CORNERS = 0xFFFF;
    /** Of each vertex, the heaviest are kept. */
    private static final int INFLUENCES = 4;

    private final SkinnedMesh mesh;
    private final MeshPart part;
    /** As the whole mesh numbers its vertices. */
    private final IntArray corners = new IntArray();
    /** As the part's skin numbers its joints. */
    private final BitSet bones = new BitSet();

    private MeshPiece(SkinnedMesh mesh, MeshPart part) {
        this.mesh = mesh;
        this.part = part;
    }

    /** Puts each of the part's triangles, among those of the whole mesh, in the first piece that has room for it. */
    static List<MeshPiece> split(SkinnedMesh mesh, MeshPart part, int[] corners, int mostBones) {
        List<MeshPiece> pieces = new ArrayList<>();
        for (int at = 0; at < corners.length; at += 3) {
            if (corners[at] < part.firstVertex() || corners[at] >= part.firstVertex() + part.vertexCount()) {
                continue;
            }
            BitSet needed = new BitSet();
            for (int corner = at; corner < at + 3; corner++) {
                for (int i = 0; i < Math.min(INFLUENCES, mesh.influenceCount(corners[corner])); i++) {
                    needed.set(part.skinJoint(corners[corner], i));
                }
            }
            int index = 0;
            while (index < pieces.size() && !pieces.get(index).hasRoom(needed, mostBones)) {
                index++;
            }
            if (index == pieces.size()) {
                pieces.add(new MeshPiece(mesh, part));
            }
            pieces.get(index).bones.or(needed);
            pieces.get(index).corners.addAll(corners, at, 3);
        }
        return pieces;
    }

    /** With a new mesh, and no material yet. */
    NodePart toNodePart(Appearance look, List<Node> nodes) {
        float[] points = part.points();
        FloatArray vertices = new FloatArray();
        IntIntMap numbers = new IntIntMap();
        short[] indices = new short[corners.size];
        boolean faceted = look.normals().length == 0;
        for (int corner = 0; corner < corners.size; corner++) {
            int key = faceted ? corner : corners.get(corner);
            if (!numbers.containsKey(key)) {
                numbers.put(key, numbers.size);
                addVertex(corner, points, look, vertices);
            }
            indices[corner] = (short) numbers.get(key, 0);
        }
        Mesh made = new Mesh(true, numbers.size, indices.length, attributes(look));
        made.setVertices(vertices.toArray()).setIndices(indices);
        NodePart result = new NodePart();
        result.meshPart =
                new com.badlogic.gdx.graphics.g3d.model.MeshPart("", made, 0, indices.length, GL20.GL_TRIANGLES);
        result.meshPart.update();
        if (!part.isRigid()) {
            result.invBoneBindTransforms = inverseBinds(nodes);
        }
        return result;
    }

    private boolean hasRoom(BitSet needed, int mostBones) {
        int count = bones.cardinality();
        for (int bone = needed.nextSetBit(0); bone >= 0; bone = needed.nextSetBit(bone + 1)) {
            count += bones.get(bone) ? 0 : 1;
        }
        return count <= mostBones && corners.size < MOST_CORNERS;
    }

    /** In the order in which {@link #addVertex} writes them. */
    private VertexAttribute[] attributes(Appearance look) {
        List<VertexAttribute> attributes =
                new ArrayList<>(List.of(VertexAttribute.Position(), VertexAttribute.Normal()));
        if (look.uvs().length > 0) {
            attributes.add(VertexAttribute.TexCoords(0));
        }
        if (look.colours().length > 0) {
            attributes.add(VertexAttribute.ColorUnpacked());
        }
        for (int i = 0; i < INFLUENCES && !part.isRigid(); i++) {
            attributes.add(VertexAttribute.BoneWeight(i));
        }
        return attributes.toArray(new VertexAttribute[0]);
    }

    private void addVertex(int corner, float[] points, Appearance look, FloatArray dest) {
        int vertex = corners.get(corner) - part.firstVertex();
        dest.addAll(points, 3 * vertex, 3);
        if (look.normals().length > 0) {
            dest.addAll(look.normals(), 3 * vertex, 3);
        } else {
            int first = corner - corner % 3;
            Vector3f a = point(first, points);
            Vector3f normal = point(first + 1, points)
                    .sub(a)
                    .cross(point(first + 2, points).sub(a));
            Vectors.normalize(normal);
            dest.add(normal.x, normal.y, normal.z);
        }
        if (look.uvs().length > 0) {
            dest.addAll(look.uvs(), 2 * vertex, 2);
        }
        if (look.colours().length > 0) {
            float[] linear = look.colours();
            int at = 4 * vertex;
            dest.add(
                    Srgb.fromLinear(linear[at]),
                    Srgb.fromLinear(linear[at + 1]),
                    Srgb.fromLinear(linear[at + 2]),
                    linear[at + 3]);
        }
        if (!part.isRigid()) {
            addInfluences(corners.get(corner), dest);
        }
    }

    private void addInfluences(int meshVertex, FloatArray dest) {
        int count = Math.min(INFLUENCES, mesh.influenceCount(meshVertex));
        float total = 0;
        for (int i = 0; i < count; i++) {
            total += mesh.weight(meshVertex, i);
        }
        for (int i = 0; i < count; i++) {
            int numberInPiece = bones.get(0, part.skinJoint(meshVertex, i)).cardinality();
            dest.add(numberInPiece, mesh.weight(meshVertex, i) / total);
        }
        for (int i = count; i < INFLUENCES; i++) {
            dest.add(0, 0);
        }
    }

    private Vector3f point(int corner, float[] points) {
        int at = 3 * (corners.get(corner) - part.firstVertex());
        return new Vector3f(points[at], points[at + 1], points[at + 2]);
    }

    private ArrayMap<Node, Matrix4> inverseBinds(List<Node> nodes) {
        ArrayMap<Node, Matrix4> binds = new ArrayMap<>(true, bones.cardinality(), Node[]::new, Matrix4[]::new);
        bones.stream().forEach(bone -> {
            Matrix4f bind = part.skin().inverseBind(bone, new Matrix4f());
            Matrix4 converted = new Matrix4();
            for (int i = 0; i < converted.val.length; i++) {
                converted.val[i] = bind.get(i / 4, i % 4);
            }
            // A skin may list a joint twice, which put would merge.
            binds.insert(binds.size, nodes.get(part.skin().joint(bone)), converted);
        });
        return binds;
    }
}
