package dev.sinew.io.gltf;

import dev.sinew.clip.Clip;
import dev.sinew.io.format.Contents;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import dev.sinew.skeleton.Skin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;

/** Reads .gltf, .glb, .vrm and .vrma. Errors name the JSON path, line or byte, but not the file. */
final class GltfReader {
    private static final int MATRIX = 16;

    private GltfReader() {}

    /** Separate buffers and images must lie under {@code folder}; with none, only a self-contained file reads. */
    static Contents read(byte[] bytes, @Nullable Path folder) {
        List<String> warnings = new ArrayList<>();
        Document document = new Document(Container.parse(bytes), folder, warnings::add);
        Field root = document.root;
        Map<String, Integer> slots = new TreeMap<>(VrmSlots.read(root, warnings::add));
        List<Integer> named = new ArrayList<>(slots.values());
        named.addAll(new FaceNodes(root.json(), node -> node).all());
        NodeTree tree = new NodeTree(root, named);
        int unread = root.get("nodes").size() - tree.jointCount();
        if (unread > 0 && root.get("scenes").size() > 1) {
            warnings.add(
                    "scenes: only the default scene is used, so " + unread + (unread == 1 ? " node is" : " nodes are")
                            + " kept but cannot be posed. \"scene\" picks the default.");
        }
        slots.replaceAll((slot, node) -> tree.joint(node));

        Accessors accessors = new Accessors(document);
        List<Skin> skins = new ArrayList<>();
        BitSet skinned = new BitSet();
        for (Field skin : root.get("skins").items()) {
            int[] joints = joints(skin, root, tree);
            if (Arrays.stream(joints).noneMatch(joint -> joint == Skeleton.NONE)) {
                skins.add(skin(skin, joints, accessors, warnings::add));
                Arrays.stream(joints).forEach(skinned::set);
            }
        }
        Skeleton bare = tree.skeleton(warnings::add);
        Skeleton skeleton = bare.withHints(SkeletonHints.NONE
                .withSlots(slots)
                .withSkinned(skinned)
                .withSprings(VrmSprings.read(root, tree, bare, warnings::add)));

        AnimationReader animations = new AnimationReader(root, tree, accessors, warnings::add);
        List<Clip> clips = IntStream.range(0, root.get("animations").size())
                .mapToObj(index -> animations.read(index, skeleton))
                .toList();
        return new Contents(skeleton, clips, skins, warnings, new GltfOriginal(document, tree, clips));
    }

    static int[] joints(Field skin, Field root, NodeTree tree) {
        return skin.get("joints").items().stream()
                .mapToInt(node -> tree.joint(node.indexIn(root.get("nodes"))))
                .toArray();
    }

    static Skin skin(Field skin, int[] joints, Accessors accessors, Consumer<String> warnings) {
        accessors.spend(skin, 3L * MATRIX * joints.length);
        Field reference = skin.get("inverseBindMatrices");
        float[] values = reference.exists() ? accessors.floats(reference, MATRIX) : null;
        if (values != null && values.length / MATRIX < joints.length) {
            throw reference.error("there are " + values.length / MATRIX + " matrices for " + joints.length + " joints");
        }
        List<Matrix4f> inverseBinds = new ArrayList<>();
        for (int i = 0; i < joints.length; i++) {
            inverseBinds.add(values == null ? new Matrix4f() : new Matrix4f().set(values, i * MATRIX));
        }
        if (!inverseBinds.stream().allMatch(Matrix4f::isFinite)) {
            warnings.accept(reference.path() + ": some matrices are not finite; they are read as the identity");
            inverseBinds.replaceAll(matrix -> matrix.isFinite() ? matrix : new Matrix4f());
        }
        return new Skin(joints, inverseBinds);
    }
}
