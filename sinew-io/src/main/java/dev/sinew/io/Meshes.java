package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.io.format.Contents;
import dev.sinew.io.gltf.VertexLooks;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A model's meshes in any pose, with plain colours: enough for a preview, and too slow for a game. Immutable. */
public final class Meshes {
    private final Model model;
    private final List<VertexLooks.Look> looks;

    private Meshes(Model model) {
        this.model = model;
        looks = VertexLooks.of(model.contents());
    }

    /** Reads the colours. A damaged mesh is an {@link InputException}, here or when it is posed. */
    public static Meshes of(Model model) {
        try {
            return new Meshes(model);
        } catch (InputException e) {
            throw e.at(model.name());
        }
    }

    public int vertexCount() {
        return looks.size();
    }

    /** As {@link Model#triangles}, in a pose. Vertices keep their numbers from pose to pose. */
    public Triangles in(Pose pose) {
        Skeleton.Builder resting = Skeleton.builder();
        for (int joint = 0; joint < model.skeleton().jointCount(); joint++) {
            resting.add(
                    model.skeleton().name(joint),
                    model.skeleton().parent(joint),
                    pose.translation(joint, new Vector3f()),
                    pose.rotation(joint, new Quaternionf()),
                    pose.scale(joint, new Vector3f()));
        }
        Contents posed = new Contents(
                resting.build(),
                List.of(),
                List.of(),
                List.of(),
                model.contents().original());
        return new Model(model.name(), posed).triangles();
    }

    /** The material's base colour times the vertex's own, in linear RGB. Textures are left out. */
    public Vector3f colour(int vertex, Vector3f dest) {
        VertexLooks.Look look = looks.get(vertex);
        return dest.set(look.red(), look.green(), look.blue());
    }

    /** The joint that the vertex is fixed to, or {@link Skeleton#NONE} if a skin moves it. */
    public int joint(int vertex) {
        return looks.get(vertex).joint();
    }

    /** Whether the vertex is meant to be shaded smoothly, rather than as part of a facet. */
    public boolean isSmooth(int vertex) {
        return looks.get(vertex).smooth();
    }
}
