package dev.sinew.io.gltf;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Encoded;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.joml.Matrix4f;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes one self-contained file: the original document with the model's clips, or a fresh one of its skeleton. */
public final class GltfWriter {
    private static final int MATRIX = 16;

    private GltfWriter() {}

    /** As GLB, or else as JSON with its buffer inline. */
    public static Encoded write(Contents contents, boolean glb) {
        Pose rest = new Pose(contents.skeleton());
        GltfOriginal original = contents.original() instanceof GltfOriginal read ? read : null;
        Draft draft = original != null ? new Draft(original.document()) : armature(rest, true);
        IntUnaryOperator nodeOfJoint = original != null ? original.tree()::node : joint -> joint;
        AnimationWriter animations = new AnimationWriter(draft, nodeOfJoint, rest);
        if (draft.json.get("animations") instanceof ArrayNode old) {
            old.removeAll();
        }
        for (int i = 0; i < contents.clips().size(); i++) {
            int origin = contents.clipOrigins().get(i);
            if (original != null && origin != Contents.NEW) {
                animations.replace(original, origin, contents.clips().get(i));
            } else {
                animations.add(contents.clips().get(i));
            }
        }
        return draft.finish(glb);
    }

    /** A GLB with VRMC_vrm_animation, of a skeleton that has its slots as hints and rests in VRM's T-pose. */
    public static byte[] writeVrmAnimation(Skeleton skeleton, List<Clip> clips) {
        Pose rest = new Pose(skeleton);
        Draft draft = armature(rest, false);
        draft.json.putArray("extensionsUsed").add("VRMC_vrm_animation");
        ObjectNode bones = draft.json
                .putObject("extensions")
                .putObject("VRMC_vrm_animation")
                .put("specVersion", "1.0")
                .putObject("humanoid")
                .putObject("humanBones");
        skeleton.hints().slots().forEach((slot, joint) -> bones.putObject(slot).put("node", joint));
        clips.forEach(new AnimationWriter(draft, joint -> joint, rest)::add);
        return draft.finish(true).toArray();
    }

    /** Whether the contents were read from a document with this extension at its root. */
    public static boolean hasExtension(Contents contents, String name) {
        return contents.original() instanceof GltfOriginal original
                && original.document().root.extension(name).exists();
    }

    /** A node for each joint, and a skin for each tree: that is what makes viewers treat nodes as bones. */
    private static Draft armature(Pose rest, boolean skinned) {
        Skeleton skeleton = rest.skeleton();
        if (skeleton.jointCount() == 0) {
            throw new InputException("the skeleton has no joints, so there is nothing to write");
        }
        Draft draft = new Draft();
        ArrayNode scene =
                draft.json.put("scene", 0).putArray("scenes").addObject().putArray("nodes");
        ArrayNode nodes = draft.json.putArray("nodes");
        int[] roots = new int[skeleton.jointCount()];
        Map<Integer, List<Integer>> trees = new LinkedHashMap<>();
        for (int joint = 0; joint < roots.length; joint++) {
            ObjectNode node = nodes.addObject().put("name", skeleton.name(joint));
            Draft.putTransform(node, rest.locals(), joint * Pose.STRIDE);
            int parent = skeleton.parent(joint);
            (parent == Skeleton.NONE ? scene : ((ObjectNode) nodes.get(parent)).withArrayProperty("children"))
                    .add(joint);
            roots[joint] = parent == Skeleton.NONE ? joint : roots[parent];
            trees.computeIfAbsent(roots[joint], root -> new ArrayList<>()).add(joint);
        }
        if (skinned) {
            trees.values().forEach(joints -> addSkin(draft, rest, joints));
        }
        return draft;
    }

    private static void addSkin(Draft draft, Pose rest, List<Integer> joints) {
        ObjectNode skin = draft.json.withArrayProperty("skins").addObject().put("name", "Armature");
        ArrayNode listed = skin.putArray("joints");
        float[] inverseBinds = new float[joints.size() * MATRIX];
        for (int i = 0; i < joints.size(); i++) {
            listed.add(joints.get(i));
            Matrix4f inverse = rest.modelMatrix(joints.get(i), new Matrix4f()).invertAffine();
            if (!inverse.isFinite()) {
                inverse.identity();
            }
            for (int part = 0; part < MATRIX; part++) {
                inverseBinds[i * MATRIX + part] = inverse.get(part / 4, part % 4);
            }
        }
        skin.put("inverseBindMatrices", draft.addAccessor(inverseBinds, MATRIX));
    }
}
