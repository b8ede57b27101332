package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.mesh.MeshPart;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector4fc;

/** A model's {@link Model#mesh} with plain colours: enough for a preview, and too slow for a game. Immutable. */
public final class Meshes {
    private final SkinnedMesh mesh;
    private final List<Appearance> appearances;
    private final List<String> warnings;
    private final int[] partOfVertex;

    private Meshes(SkinnedMesh mesh, List<Appearance> appearances, List<String> warnings) {
        this.warnings = warnings.stream().distinct().toList();
        this.mesh = mesh;
        this.appearances = appearances;
        partOfVertex = new int[mesh.vertexCount()];
        for (int index = 0; index < mesh.parts().size(); index++) {
            MeshPart part = mesh.parts().get(index);
            Arrays.fill(partOfVertex, part.firstVertex(), part.firstVertex() + part.vertexCount(), index);
        }
    }

    /** Reads the meshes. One that is damaged or Draco-compressed is an {@link InputException}. */
    public static Meshes of(Model model) {
        List<String> leftOut = new ArrayList<>();
        return new Meshes(model.mesh(), model.contents().original().appearances(leftOut::add), leftOut);
    }

    /** The materials, textures and vertex data that were damaged, and so left out. */
    @Internal
    public List<String> warnings() {
        return warnings;
    }

    public int vertexCount() {
        return mesh.vertexCount();
    }

    /** As {@link Model#triangles}, in a pose. Vertices keep their numbers from pose to pose. */
    public Triangles in(Pose pose) {
        return new Triangles(mesh, pose);
    }

    /** The material's base colour times the vertex's own, in linear RGB. Textures are left out. */
    public Vector3f colour(int vertex, Vector3f dest) {
        Vector4fc base = appearance(vertex).material().baseColour();
        dest.set(base.x(), base.y(), base.z());
        float[] own = appearance(vertex).colours();
        int at = 4 * (vertex - part(vertex).firstVertex());
        return own.length == 0 ? dest : dest.mul(own[at], own[at + 1], own[at + 2]);
    }

    /** The joint that the vertex is fixed to, or {@link Skeleton#NONE} if a skin moves it. */
    public int joint(int vertex) {
        return part(vertex).isRigid() ? mesh.mainJoint(vertex) : Skeleton.NONE;
    }

    /** Whether the vertex is meant to be shaded smoothly, rather than as part of a facet. */
    public boolean isSmooth(int vertex) {
        return appearance(vertex).normals().length > 0;
    }

    /** The part of the model's mesh that the vertex is in. */
    @Internal
    public MeshPart part(int vertex) {
        return mesh.parts().get(partOfVertex[vertex]);
    }

    /** How that part looks, texture and all. Its arrays count from the part's first vertex. */
    @Internal
    @SuppressWarnings("exports")
    public Appearance appearance(int vertex) {
        return appearances.get(partOfVertex[vertex]);
    }
}
