package dev.sinew.jme;

import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.anim.util.HasLocalTransform;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.util.clone.Cloner;
import dev.sinew.InputException;
import dev.sinew.clip.PoseSource;
import dev.sinew.feet.FootPlacement;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Rig;
import dev.sinew.rig.StoredRig;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetFeed;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;

/** A model with its rig, poses and bindings: all that an {@link IkControl} works on, clones and saves. */
final class RiggedModel {
    final Spatial model;
    /** As in {@link ModelTree}. */
    final Spatial host;

    final Spatial frame;
    final int frameJoint;
    final PoseLink link;
    final Rig rig;
    final Pose animated;
    final Pose solved;
    final List<Binding> bindings = new ArrayList<>();
    final List<Prop> props = new ArrayList<>();
    /** The {@link Connections} that it had when it was saved; empty once it has run. */
    final Set<String> savedConnections = new LinkedHashSet<>();

    @Nullable
    PoseSource source;
    /** From a file, and not solved since. The asset manager hands out clones, which must have the saved state. */
    boolean asLoaded;
    /** Those that the engine may update before the control runs. */
    private final Armature[] otherArmatures;

    private final Matrix4f world = new Matrix4f();
    private final Matrix4f inModel = new Matrix4f();

    RiggedModel(ModelTree tree, PoseLink link, Rig rig) {
        model = tree.model;
        host = tree.host;
        frame = tree.frame;
        frameJoint = tree.frameJoint;
        otherArmatures = tree.skins.stream()
                .filter(skin -> skin.getSpatial() != tree.host)
                .map(skin -> skin.getArmature())
                .toArray(Armature[]::new);
        this.link = link;
        this.rig = rig;
        animated = new Pose(rig.skeleton());
        link.read(animated);
        solved = new Pose(rig.skeleton()).set(animated);
    }

    /** The same for a clone. The clones of spatials may be only half made, so none is read here. */
    RiggedModel(RiggedModel original, Cloner cloner) {
        if (!Clones.covers(cloner, original.model)) {
            throw new InputException("only a part of " + ModelTree.describe(original.model) + " is being cloned, but"
                    + " its IkControl needs all of it. Clone the spatial that IkControl.addTo was given.");
        }
        model = cloner.clone(original.model);
        host = cloner.clone(original.host);
        frame = cloner.clone(original.frame);
        frameJoint = original.frameJoint;
        otherArmatures = cloner.clone(original.otherArmatures);
        link = new PoseLink(
                original.presentParts().stream().map(cloner::clone).toList(),
                original.link.found,
                original.link.written);
        asLoaded = original.asLoaded;
        rig = asLoaded ? StoredRig.copyWithState(original.rig) : original.rig.copy();
        if (rig.ground() instanceof SceneGround ground) {
            rig.ground(ground.inClone(cloner));
        }
        for (FootPlacement feet : feet()) {
            if (feet.ground() instanceof SceneGround ground) {
                feet.ground(ground.inClone(cloner));
            }
        }
        savedConnections.addAll(original.savedConnections);
        original.presentProps().forEach(prop -> props.add(new Prop(rig, prop.name, cloner.clone(prop.spatial))));
        animated = new Pose(rig.skeleton()).set(original.animated);
        solved = new Pose(rig.skeleton()).set(original.solved);
        original.bindings.forEach(binding -> bindings.add(binding.copy(rig, other -> Clones.orShared(cloner, other))));
    }

    /** By joint, with a stand-in for each node that has since been taken out of the model. */
    List<HasLocalTransform> presentParts() {
        return Arrays.stream(link.parts)
                .map(part -> part instanceof Spatial gone && !ModelTree.isWithin(gone, model)
                        ? new Node(gone.getName())
                        : part)
                .toList();
    }

    /** Those that the program has not taken off the model. */
    List<Prop> presentProps() {
        return props.stream().filter(prop -> prop.spatial.getParent() == model).toList();
    }

    /** The components that can have a ground of their own. */
    List<FootPlacement> feet() {
        return rig.components().stream()
                .filter(FootPlacement.class::isInstance)
                .map(FootPlacement.class::cast)
                .toList();
    }

    /** Goes by the world transform that the skin is drawn with, since the engine's transforms never shear. */
    void place() {
        Convert.toJoml(frame.getWorldTransform(), world);
        if (frameJoint != Skeleton.NONE) {
            world.mulAffine(animated.modelMatrix(frameJoint, inModel).invertAffine());
        }
        rig.place(world);
    }

    void solve(float dt) {
        if (asLoaded) {
            Connections.warnOfLost(this);
            savedConnections.clear();
            asLoaded = false;
        }
        if (source != null) {
            source.advance(dt, animated);
        }
        for (int i = 0; i < bindings.size(); i++) {
            bindings.get(i).update(animated);
        }
        rig.solve(animated, dt, solved);
    }

    /** Gives the engine the solved pose. */
    void show() {
        link.write(solved);
        for (Armature armature : otherArmatures) {
            armature.update();
        }
        for (int i = props.size() - 1; i >= 0; i--) {
            if (props.get(i).spatial.getParent() == model) {
                props.get(i).update();
            } else {
                props.remove(i);
            }
        }
    }

    void attach(String target, Spatial spatial) {
        if (!(model instanceof Node node)) {
            throw new InputException(ModelTree.describe(model) + " is not a node, so nothing can be attached to it."
                    + " Put it in a node, and give that to IkControl.addTo.");
        }
        Prop prop = new Prop(rig, target, spatial);
        node.attachChild(spatial);
        props.removeIf(other -> other.spatial == spatial);
        props.add(prop);
    }

    Target target(Spatial followed, boolean oriented) {
        String name = followed.getName() == null ? "spatial" : followed.getName() + " target";
        List<HasLocalTransform> parts = Arrays.asList(link.parts);
        for (Spatial carrier = followed; carrier != null; carrier = carrier.getParent()) {
            Joint bone = ModelTree.boneOf(carrier);
            int joint = parts.indexOf(bone != null ? bone : carrier);
            if (joint >= 0) {
                String given = TargetFeed.add(rig, name, Target.on(rig, Bone.joint(joint)));
                return bind(new Binding.ToCarried(rig, given, followed, carrier, joint, oriented));
            }
        }
        return bind(new Binding.ToSpatial(TargetFeed.ofNew(rig, name), followed, oriented));
    }

    Target bind(Binding binding) {
        unbind(binding.name());
        bindings.add(binding);
        binding.update(animated);
        return rig.target(binding.name());
    }

    void unbind(String target) {
        bindings.removeIf(binding -> binding.name().equals(target));
        savedConnections.remove(Connections.ofTarget(target));
    }
}
