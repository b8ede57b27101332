package dev.sinew.io.fbx.writing;

import dev.sinew.clip.Property;
import dev.sinew.io.fbx.container.Node;
import dev.sinew.io.fbx.scene.Locals;
import dev.sinew.io.fbx.scene.NodeTransform;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Puts a skeleton into a new file, as bones where it is one, and else as empty nodes and nodes for meshes. */
final class NodeWriter {
    /** {@code InheritType} for a parent's scale as a matrix. */
    private static final int FULL_INHERITANCE = 1;

    /** A node that a mesh is to be connected to, and its transform in the scene. */
    record Holder(long id, Matrix4d world) {}

    private final Draft draft;
    private final Pose pose;
    private final List<Locals> rest = new ArrayList<>();
    private final long[] ids;
    private final Set<String> names;

    /** The joints whose own node can still take a mesh. */
    private final BitSet awaitsMesh = new BitSet();

    NodeWriter(Draft draft, Skeleton skeleton, List<MeshGroup> groups) {
        this.draft = draft;
        pose = new Pose(skeleton);
        ids = new long[skeleton.jointCount()];
        names = new HashSet<>(skeleton.names());
        BitSet bones = bones(skeleton, groups);
        groups.stream()
                .filter(group -> !bones.get(group.joint()) && canHold(group))
                .forEach(group -> awaitsMesh.set(group.joint()));
        for (int joint = 0; joint < ids.length; joint++) {
            rest.add(new Locals(
                    Locals.still(skeleton.restTranslation(joint, new Vector3f())),
                    Locals.still(skeleton.restRotation(joint, new Quaternionf())),
                    Locals.still(skeleton.restScale(joint, new Vector3f()))));
            String subtype = bones.get(joint) ? "LimbNode" : awaitsMesh.get(joint) ? "Mesh" : "Null";
            int parent = skeleton.parent(joint);
            ids[joint] = add(
                    skeleton.name(joint), subtype, rest.get(joint), parent == Skeleton.NONE ? Draft.ROOT : ids[parent]);
            if (!awaitsMesh.get(joint)) {
                addAttribute(draft, ids[joint], skeleton.name(joint), subtype);
            }
        }
    }

    /** With no mesh, every joint. Else those of the skins, and all below them but the leaves that carry a mesh. */
    private static BitSet bones(Skeleton skeleton, List<MeshGroup> groups) {
        BitSet bones = new BitSet(), carriers = new BitSet();
        bones.set(0, skeleton.jointCount(), groups.isEmpty());
        for (MeshGroup group : groups) {
            carriers.set(group.joint());
            Skin skin = group.skin();
            for (int i = 0; skin != null && i < skin.size(); i++) {
                bones.set(skin.joint(i));
            }
        }
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            int parent = skeleton.parent(joint);
            if (parent != Skeleton.NONE
                    && bones.get(parent)
                    && !(carriers.get(joint) && skeleton.children(joint).length == 0)) {
                bones.set(joint);
            }
        }
        return bones;
    }

    /**
     * A skinned mesh's points go to its node's space, which therefore must not be flat. And three.js finds a mesh with
     * blend shapes by its name, which therefore must be unique.
     */
    private boolean canHold(MeshGroup group) {
        boolean findable = group.members().get(0).targets().isEmpty()
                || pose.skeleton().find(pose.skeleton().name(group.joint())).size() == 1;
        return findable
                && (group.skin() == null || world(group.joint()).invertAffine().isFinite());
    }

    private long add(String name, String subtype, Locals locals, long parent) {
        long id = addModel(draft, name, subtype, locals);
        draft.connect(id, parent);
        return id;
    }

    /** Tells programs whether a node is a bone or an empty one. */
    static void addAttribute(Draft draft, long node, String name, String subtype) {
        Node flags = Node.of("TypeFlags", subtype.equals("LimbNode") ? "Skeleton" : "Null");
        draft.connect(draft.add("NodeAttribute", Records.name(name, "NodeAttribute"), subtype, flags), node);
    }

    /** A node that has no parent yet. */
    static long addModel(Draft draft, String name, String subtype, Locals locals) {
        Vector3f angles =
                NodeTransform.USUAL_ORDER.toAngles(locals.rotation().rotation(0, new Quaternionf()), new Vector3f());
        return draft.add(
                "Model",
                Records.name(name, "Model"),
                subtype,
                Node.of("Version", 232),
                Records.properties(
                        Records.choice("InheritType", FULL_INHERITANCE),
                        Records.integer("DefaultAttributeIndex", 0),
                        transform(Property.TRANSLATION, locals.translation().vector(0, new Vector3f())),
                        transform(Property.ROTATION, angles.mul((float) Math.toDegrees(1))),
                        transform(Property.SCALE, locals.scale().vector(0, new Vector3f()))),
                Node.of("Culling", "CullingOff"));
    }

    private static Node transform(Property property, Vector3fc value) {
        return Records.vector(NodeTransform.name(property), NodeTransform.name(property), value);
    }

    long id(int joint) {
        return ids[joint];
    }

    List<Locals> rest() {
        return rest;
    }

    /** At rest, in a new matrix. */
    Matrix4d world(int joint) {
        return new Matrix4d(pose.modelMatrix(joint, new Matrix4f()));
    }

    /** The joint's own node if it can take the mesh. Else a new one: its child, or a root for a skinned mesh. */
    Holder holder(MeshGroup group) {
        int joint = group.joint();
        if (awaitsMesh.get(joint) && canHold(group)) {
            awaitsMesh.clear(joint);
            return new Holder(ids[joint], world(joint));
        }
        String name = pose.skeleton().name(joint) + "_mesh";
        while (!names.add(name)) {
            name += "_";
        }
        boolean rigid = group.skin() == null;
        return new Holder(
                add(name, "Mesh", Locals.IDENTITY, rigid ? ids[joint] : Draft.ROOT),
                rigid ? world(joint) : new Matrix4d());
    }
}
