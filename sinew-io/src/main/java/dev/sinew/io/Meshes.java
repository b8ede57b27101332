package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.io.gltf.SceneTriangles;
import dev.sinew.io.gltf.SceneTriangles.Look;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import org.joml.Vector3f;

/** A model's meshes in any pose, with plain colours: enough for a preview, and too slow for a game. Immutable. */
public final class Meshes {
    private final SceneTriangles scene;
    private final List<Look> looks;

    private Meshes(Model model) {
        scene = new SceneTriangles(model.contents());
        looks = scene.looks();
    }

    /** Reads the meshes. One that is damaged or Draco-compressed is an {@link InputException}. */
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
        return new Triangles(scene.positions(pose), scene.indices(pose));
    }

    /** The material's base colour times the vertex's own, in linear RGB. Textures are left out. */
    public Vector3f colour(int vertex, Vector3f dest) {
        Look look = looks.get(vertex);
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
