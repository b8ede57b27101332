package dev.sinew.io.gltf;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Encoded;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.joml.Matrix4f;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes one self-contained file: the original document with the model's clips, or a new one of the whole model. */
final class GltfWriter {
    private GltfWriter() {}

    /** As GLB, or else as JSON with its buffer inline. */
    static Encoded write(Contents contents, boolean glb, Consumer<String> warnings) {
        Draft draft = contents.original() instanceof GltfOriginal original
                ? edited(contents, original)
                : created(contents, warnings);
        return draft.finish(glb);
    }

    private static Draft edited(Contents contents, GltfOriginal original) {
        Draft draft = new Draft(original.document());
        AnimationWriter animations = new AnimationWriter(draft, original.tree()::node, new Pose(contents.skeleton()));
        if (draft.json.get("animations") instanceof ArrayNode old) {
            old.removeAll();
        }
        for (int i = 0; i < contents.clips().size(); i++) {
            int origin = contents.clipOrigins().get(i);
            if (origin == Contents.NEW) {
                ObjectNode animation = animations.add(contents.clips().get(i));
                List<MorphTrack> tracks = contents.morphTracks(i);
                tracks.stream().map(MorphTrack::node).distinct().forEach(joint -> {
                    int node = original.tree().node(joint);
                    List<Float> rest = VrmExpression.restWeights(draft.json, node);
                    animations.addMorphs(animation, new MeshWriter.MorphedNode(node, joint, rest), tracks);
                });
            } else {
                animations.replace(
                        original,
                        origin,
                        contents.clips().get(i),
                        contents.cuts().get(origin));
            }
        }
        if (!contents.clips().stream()
                        .map(Clip::tracks)
                        .toList()
                        .equals(original.clips().stream().map(Clip::tracks).toList())
                || !contents.cuts().isEmpty()) {
            draft.removeDeadBytes(DeadBytes.keys(original.document().container.json));
        }
        return draft;
    }

    private static Draft created(Contents contents, Consumer<String> warnings) {
        Pose rest = new Pose(contents.skeleton());
        Draft draft = nodes(rest);
        MeshWriter meshes = new MeshWriter(draft, warnings);
        SkinnedMesh mesh = contents.original().mesh(contents.skeleton());
        if (mesh.parts().isEmpty()) {
            for (List<Integer> joints : trees(contents.skeleton())) {
                Skin skin = restSkin(rest, joints);
                StandInMesh.add(draft, rest, skin, meshes.addSkin(skin));
            }
        } else {
            meshes.add(
                    mesh,
                    contents.original().appearances(warnings),
                    contents.original().morphTargets());
            if (mesh.parts().stream().anyMatch(part -> spansTrees(contents.skeleton(), part.skin()))) {
                addCommonRoot(draft, contents.skeleton());
            }
        }
        AnimationWriter animations = new AnimationWriter(draft, joint -> joint, rest);
        for (int i = 0; i < contents.clips().size(); i++) {
            ObjectNode animation = animations.add(contents.clips().get(i));
            List<MorphTrack> tracks = contents.morphTracks(i);
            meshes.morphedNodes().forEach(node -> animations.addMorphs(animation, node, tracks));
        }
        return draft;
    }

    /** A new document whose nodes are the joints, under the same numbers. */
    static Draft nodes(Pose rest) {
        Skeleton skeleton = rest.skeleton();
        if (skeleton.jointCount() == 0) {
            throw new InputException("the skeleton has no joints, so there is nothing to write");
        }
        Draft draft = new Draft();
        ArrayNode scene =
                draft.json.put("scene", 0).putArray("scenes").addObject().putArray("nodes");
        ArrayNode nodes = draft.json.putArray("nodes");
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            ObjectNode node = nodes.addObject().put("name", skeleton.name(joint));
            Draft.putTransform(node, rest.locals(), joint * Pose.STRIDE);
            int parent = skeleton.parent(joint);
            (parent == Skeleton.NONE ? scene : draft.node(parent).withArrayProperty("children")).add(joint);
        }
        return draft;
    }

    private static boolean spansTrees(Skeleton skeleton, Skin skin) {
        int common = skin.joint(0);
        for (int i = 1; i < skin.size() && common != Skeleton.NONE; i++) {
            common = skeleton.commonAncestor(common, skin.joint(i));
        }
        return common == Skeleton.NONE;
    }

    /** glTF wants all of a skin's joints in one tree. */
    private static void addCommonRoot(Draft draft, Skeleton skeleton) {
        String name = "Scene";
        while (skeleton.names().contains(name)) {
            name += "_";
        }
        ArrayNode nodes = draft.json.withArrayProperty("nodes");
        ObjectNode scene = (ObjectNode) draft.json.path("scenes").get(0);
        nodes.addObject().put("name", name).set("children", scene.path("nodes"));
        scene.putArray("nodes").add(nodes.size() - 1);
    }

    /** The joints of each root's tree. */
    private static Collection<List<Integer>> trees(Skeleton skeleton) {
        int[] roots = new int[skeleton.jointCount()];
        Map<Integer, List<Integer>> trees = new LinkedHashMap<>();
        for (int joint = 0; joint < roots.length; joint++) {
            roots[joint] = skeleton.parent(joint) == Skeleton.NONE ? joint : roots[skeleton.parent(joint)];
            trees.computeIfAbsent(roots[joint], root -> new ArrayList<>()).add(joint);
        }
        return trees.values();
    }

    private static Skin restSkin(Pose rest, List<Integer> joints) {
        List<Matrix4f> inverseBinds = joints.stream()
                .map(joint -> rest.modelMatrix(joint, new Matrix4f()).invertAffine())
                .map(inverse -> inverse.isFinite() ? inverse : inverse.identity())
                .toList();
        return new Skin(joints.stream().mapToInt(Integer::intValue).toArray(), inverseBinds);
    }
}
