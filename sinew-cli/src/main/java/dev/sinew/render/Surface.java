package dev.sinew.render;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Meshes;
import dev.sinew.io.Model;
import dev.sinew.io.Triangles;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.mesh.MeshPart;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A model's meshes, ready to draw in any pose. Threads may share it once it is set up. */
public final class Surface {
    /** Keeps white, which textured materials have, from vanishing into the background. */
    private static final Vector3fc BRIGHTEST = new Vector3f(0.75f);

    final SkinnedMesh mesh;
    private final Meshes meshes;
    private final Map<MeshPart, Bitmap> bitmaps = new HashMap<>();
    private final BitSet hidden = new BitSet();

    private Surface(Model model) {
        mesh = model.mesh();
        meshes = Meshes.of(model);
    }

    /** In the colours of its materials and vertices alone. */
    public static Surface plain(Model model) {
        return new Surface(model);
    }

    /** With base-colour textures too. One that cannot be read is left out, with a warning. */
    public static Surface textured(Model model, Consumer<String> warnings) {
        Surface surface = new Surface(model);
        surface.meshes.warnings().forEach(warnings);
        Textures textures = new Textures(warnings);
        for (MeshPart part : surface.mesh.parts()) {
            if (part.vertexCount() > 0) {
                Appearance look = surface.meshes.appearance(part.firstVertex());
                Bitmap bitmap = look.uvs().length > 0 ? textures.of(look.material()) : null;
                if (bitmap != null) {
                    surface.bitmaps.put(part, bitmap);
                }
            }
        }
        return surface;
    }

    /** Leaves out the rigid parts that a skinned hand carries, such as a sword or a shield. */
    public Surface withoutProps(Humanoid body) {
        for (Slot slot : List.of(Slot.LEFT_HAND, Slot.RIGHT_HAND)) {
            int hand = body.joint(slot);
            int[] carried = IntStream.range(0, body.has(slot) ? mesh.vertexCount() : 0)
                    .filter(vertex ->
                            mesh.mainJoint(vertex) == hand || mesh.skeleton().isAncestor(hand, mesh.mainJoint(vertex)))
                    .toArray();
            if (!Arrays.stream(carried).allMatch(this::isRigid)) {
                Arrays.stream(carried).filter(this::isRigid).forEach(hidden::set);
            }
        }
        return this;
    }

    boolean shows(int vertex) {
        return !hidden.get(vertex);
    }

    boolean isRigid(int vertex) {
        return meshes.part(vertex).isRigid();
    }

    void draw(Pose pose, Shapes shapes) {
        Triangles posed = meshes.in(pose);
        float[] xyz = posed.positions();
        int[] indices = Arrays.stream(posed.indices()).filter(this::shows).toArray();
        Vector3f[] points = new Vector3f[xyz.length / 3], normals = new Vector3f[xyz.length / 3];
        Arrays.setAll(points, i -> new Vector3f(xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]));
        Arrays.setAll(normals, i -> new Vector3f());
        Vector3f[] facets = new Vector3f[indices.length / 3];
        Arrays.setAll(
                facets,
                i -> Shapes.normal(points[indices[3 * i]], points[indices[3 * i + 1]], points[indices[3 * i + 2]]));
        for (int i = 0; i < indices.length; i++) {
            normals[indices[i]].add(facets[i / 3]);
        }
        Vector3f colour = new Vector3f();
        for (int i = 0; i < indices.length; i++) {
            int vertex = indices[i];
            shapes.add(
                    points[vertex],
                    meshes.isSmooth(vertex) ? Shapes.unit(normals[vertex]) : facets[i / 3],
                    meshes.colour(vertex, colour).min(BRIGHTEST));
            MeshPart part = meshes.part(vertex);
            Bitmap bitmap = bitmaps.get(part);
            if (bitmap != null) {
                float[] uvs = meshes.appearance(vertex).uvs();
                int at = 2 * (vertex - part.firstVertex());
                shapes.texture(bitmap, uvs[at], uvs[at + 1]);
            }
        }
    }
}
