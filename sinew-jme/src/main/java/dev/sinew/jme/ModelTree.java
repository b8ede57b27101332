package dev.sinew.jme;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.anim.SkinningControl;
import com.jme3.anim.util.HasLocalTransform;
import com.jme3.math.Transform;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.Control;
import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.internal.PoseSamples;
import dev.sinew.mesh.LazyMesh;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.jspecify.annotations.Nullable;

/** Reads a loaded model as a skeleton, with the joints that its glTF file has: nodes, bones and what rides on them. */
final class ModelTree {
    /** The glTF loader puts a geometry in a node for its mesh, in the file's node, which lies beside the bones. */
    private static final int STEPS_FROM_GEOMETRY_TO_ARMATURE = 3;

    final Spatial model;
    /** By joint. */
    final List<HasLocalTransform> parts = new ArrayList<>();

    final List<SkinningControl> skins = new ArrayList<>();
    final List<AnimComposer> composers = new ArrayList<>();
    final Skeleton skeleton;
    /** The spatial among whose controls IK belongs. */
    final Spatial host;
    /** The spatial in whose space the host's bones are drawn, or the model if there are none. */
    final Spatial frame;
    /** The joint that stands for {@link #frame}; none for the model. */
    final int frameJoint;

    private final Skeleton.Builder builder = Skeleton.builder();
    private final IdentityHashMap<HasLocalTransform, Integer> joints = new IdentityHashMap<>();
    private final IdentityHashMap<Joint, Node> attachments = new IdentityHashMap<>();
    private final BitSet skinned = new BitSet();

    ModelTree(Spatial model) {
        this.model = model;
        findControls(model);
        addChildren(model, Skeleton.NONE);
        Spatial drawn = model;
        for (SkinningControl skin : skins) {
            drawn = frameOf(skin);
            Armature armature = skin.getArmature();
            // An armature made in code may never have saved an initial pose.
            boolean saved = armature.getJointList().stream()
                    .anyMatch(joint -> !joint.getInitialTransform().isIdentity());
            for (Joint joint : armature.getJointList()) {
                if (joint.getParent() == null) {
                    addBone(joint, jointAbove(drawn), saved);
                }
            }
        }
        if (parts.isEmpty()) {
            throw new InputException(describe(model) + " has no armature and no nodes under it, so there is nothing"
                    + " to pose. Give IkControl the whole model, as loadModel returned it.");
        }
        frame = drawn;
        frameJoint = jointAbove(drawn);
        skeleton = builder.build().withHints(SkeletonHints.NONE.withSkinned(skinned));
        if (!skins.isEmpty()) {
            host = skins.get(skins.size() - 1).getSpatial();
        } else {
            host = composers.isEmpty()
                    ? model
                    : composers.get(composers.size() - 1).getSpatial();
        }
    }

    /** The tree that a loaded model had when it was given its control. */
    ModelTree(
            Spatial model,
            List<HasLocalTransform> parts,
            Skeleton skeleton,
            Spatial host,
            Spatial frame,
            int frameJoint) {
        this.model = model;
        this.skeleton = skeleton;
        this.host = host;
        this.frame = frame;
        this.frameJoint = frameJoint;
        this.parts.addAll(parts);
        parts.forEach(part -> joints.put(part, joints.size()));
        findControls(model);
    }

    /** Makes a rig from the model's clips, and the skeleton with what those and the mesh tell of it. */
    Rig newRig(BiFunction<Skeleton, List<Clip>, Rig> maker) {
        List<Clip> clips = composers.stream()
                .flatMap(composer -> composer.getAnimClips().stream())
                .sorted(Comparator.comparing(clip -> String.valueOf(clip.getName())))
                .map(clip -> AnimClips.toClip(clip, skeleton, parts))
                .toList();
        List<Skin> bound =
                skins.stream().filter(ModelTree::isBound).map(this::toSkin).toList();
        Skeleton sampled = LazyMesh.addTo(PoseSamples.addTo(skeleton, clips, bound), new ModelMesh(this)::read);
        try {
            return maker.apply(sampled, clips);
        } catch (InputException e) {
            throw new InputException(
                    "the rig does not fit the model " + describe(model) + ": " + e.getMessage()
                            + " Correct the rig, or load the model that it was made for.",
                    e);
        }
    }

    /** {@link Skeleton#NONE} for what is no joint. */
    int joint(HasLocalTransform part) {
        return joints.getOrDefault(part, Skeleton.NONE);
    }

    /** An armature made in code may never have saved a bind pose. */
    static boolean isBound(SkinningControl skin) {
        return skin.getArmature().getJointList().stream()
                .anyMatch(bone -> !bone.getInverseModelBindMatrix().isIdentity());
    }

    Skin toSkin(SkinningControl skin) {
        List<Joint> bones = skin.getArmature().getJointList().stream()
                .filter(joints::containsKey)
                .toList();
        return new Skin(
                bones.stream().mapToInt(parts::indexOf).toArray(),
                bones.stream().map(ModelTree::inverseBind).toList());
    }

    private static Matrix4f inverseBind(Joint bone) {
        float[] columns = new float[16];
        bone.getInverseModelBindMatrix().get(columns, false);
        return new Matrix4f().set(columns);
    }

    static String describe(Spatial spatial) {
        return spatial.getName() == null ? "the unnamed spatial" : "\"" + spatial.getName() + "\"";
    }

    static boolean isWithin(Spatial spatial, Spatial top) {
        return spatial == top || (top instanceof Node node && spatial.hasAncestor(node));
    }

    /** The bone whose attachments node this is, if it is one. */
    static @Nullable Joint boneOf(Spatial spatial) {
        return spatial.<Object>getUserData("AttachedBone") instanceof Joint joint ? joint : null;
    }

    /** In the order in which the engine updates them. Those of props on bones are the props' own business. */
    private void findControls(Spatial spatial) {
        Joint bone = boneOf(spatial);
        if (bone != null && spatial instanceof Node node) {
            attachments.put(bone, node);
            return;
        }
        for (int i = 0; i < spatial.getNumControls(); i++) {
            Control control = spatial.getControl(i);
            if (control instanceof SkinningControl skin) {
                skins.add(skin);
            } else if (control instanceof AnimComposer composer) {
                composers.add(composer);
            }
        }
        children(spatial).forEach(this::findControls);
    }

    private void addChildren(Spatial spatial, int parent) {
        for (Spatial child : children(spatial)) {
            if (boneOf(child) == null && !isOnlyMesh(child)) {
                addChildren(child, add(child, child.getName(), child.getLocalTransform(), parent));
            }
        }
    }

    private void addBone(Joint bone, int parent, boolean saved) {
        if (joints.containsKey(bone)) {
            return;
        }
        int joint = add(bone, bone.getName(), saved ? bone.getInitialTransform() : bone.getLocalTransform(), parent);
        skinned.set(joint);
        bone.getChildren().forEach(child -> addBone(child, joint, saved));
        Node attachment = attachments.get(bone);
        if (attachment != null) {
            addChildren(attachment, joint);
        }
    }

    private int add(HasLocalTransform part, @Nullable String name, Transform rest, int parent) {
        joints.put(part, parts.size());
        parts.add(part);
        return builder.add(
                name == null ? "" : name,
                parent,
                Convert.toJoml(rest.getTranslation(), new org.joml.Vector3f()),
                Convert.toJoml(rest.getRotation(), new Quaternionf()),
                Convert.toJoml(rest.getScale(), new org.joml.Vector3f()));
    }

    /** The engine draws bones in the space of the geometry that they move, wherever their control sits. */
    private static Spatial frameOf(SkinningControl skin) {
        List<Spatial> moved = new ArrayList<>();
        findSkinned(skin.getSpatial(), moved);
        return moved.isEmpty() ? skin.getSpatial() : moved.get(0);
    }

    private static void findSkinned(Spatial spatial, List<Spatial> dest) {
        if (spatial instanceof Geometry geometry && geometry.getMesh().isAnimated()) {
            dest.add(spatial);
        } else if (boneOf(spatial) == null) {
            children(spatial).forEach(child -> findSkinned(child, dest));
        }
    }

    /** The joint that has the same space as {@code drawn}; where several do, the one that the file had. */
    private int jointAbove(Spatial drawn) {
        Spatial at = drawn;
        int steps = drawn instanceof Geometry ? STEPS_FROM_GEOMETRY_TO_ARMATURE : 0;
        while (at != model
                && (steps-- > 0 || !joints.containsKey(at))
                && at.getLocalTransform().isIdentity()) {
            at = at.getParent();
        }
        return joints.getOrDefault(at, Skeleton.NONE);
    }

    /** The loader names these after the mesh, often as a bone is named too, which would make that bone ambiguous. */
    private static boolean isOnlyMesh(Spatial spatial) {
        List<Spatial> children = children(spatial);
        return !children.isEmpty()
                && spatial.getLocalTransform().isIdentity()
                && children.stream()
                        .allMatch(child -> child instanceof Geometry
                                && child.getLocalTransform().isIdentity()
                                && String.valueOf(child.getName())
                                        .matches(Pattern.quote(spatial.getName() + "_") + "\\d+"));
    }

    static List<Spatial> children(Spatial spatial) {
        return spatial instanceof Node node ? node.getChildren() : List.of();
    }
}
