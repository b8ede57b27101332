package dev.sinew.io.mannequin;

import dev.sinew.clip.Clip;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Original;
import dev.sinew.io.internal.Formats;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Meshes on the joints of a skeleton, in the form that a writer takes from any reader. */
final class Scene implements Original {
    private final Skeleton skeleton;
    private final SkinnedMesh.Builder parts;
    private final List<Appearance> appearances = new ArrayList<>();

    Scene(Skeleton skeleton) {
        this.skeleton = skeleton;
        parts = SkinnedMesh.builder(skeleton);
    }

    /** Adds a mesh that is fixed to a node. */
    Scene rigid(String node, Mesh mesh) {
        mesh.parts.forEach((finish, part) -> {
            parts.addRigid(node, flat(part.points, 3), corners(part), skeleton.joint(node));
            addAppearance(node, finish, part);
        });
        return this;
    }

    /** Adds a mesh that is skinned to all the joints before its node, which are not turned at rest. */
    Scene skinned(String node, Mesh mesh) {
        Pose rest = new Pose(skeleton);
        int[] joints = IntStream.range(0, skeleton.joint(node)).toArray();
        List<Matrix4f> inverseBinds = Arrays.stream(joints)
                .mapToObj(joint -> new Matrix4f()
                        .translation(rest.modelPosition(joint, new Vector3f()).negate()))
                .toList();
        Skin skin = new Skin(joints, inverseBinds);
        mesh.parts.forEach((finish, part) -> {
            addSkinned(node, part, skin);
            addAppearance(node, finish, part);
        });
        return this;
    }

    /** The scene as a GLB file. */
    byte[] glb(Clip... clips) {
        Contents contents = new Contents(skeleton, List.of(clips), List.of(), List.of(), this);
        return Formats.toWrite(".glb").write(contents, "", warning -> {}).toArray();
    }

    @Override
    public SkinnedMesh mesh(Skeleton same) {
        return parts.build();
    }

    @Override
    public List<Appearance> appearances(Consumer<String> warnings) {
        return appearances;
    }

    private void addSkinned(String name, Mesh.Part part, Skin skin) {
        int width = part.weights.stream().mapToInt(Map::size).max().orElse(1);
        int[] joints = new int[width * part.points.size()];
        float[] weights = new float[joints.length];
        for (int point = 0; point < part.points.size(); point++) {
            int at = width * point;
            for (Map.Entry<String, Float> influence : part.weights.get(point).entrySet()) {
                joints[at] = skeleton.joint(influence.getKey());
                weights[at++] = influence.getValue();
            }
        }
        parts.addSkinned(name, flat(part.points, 3), corners(part), skin, joints, weights);
    }

    private void addAppearance(String node, Finish finish, Mesh.Part part) {
        appearances.add(new Appearance(
                skeleton.joint(node), finish.material(), flat(part.normals, 3), new float[0], flat(part.colours, 4)));
    }

    private static int[] corners(Mesh.Part part) {
        return part.corners.stream().mapToInt(Integer::intValue).toArray();
    }

    /** A fourth number, which is a colour's alpha, is 1. */
    private static float[] flat(List<Vector3fc> vectors, int width) {
        float[] values = new float[width * vectors.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = i % width == 3 ? 1 : vectors.get(i / width).get(i % width);
        }
        return values;
    }
}
