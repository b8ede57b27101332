package dev.sinew.jme;

import com.jme3.anim.AnimClip;
import com.jme3.anim.AnimComposer;
import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.anim.SkinningControl;
import com.jme3.anim.util.HasLocalTransform;
import com.jme3.export.JmeExporter;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.AbstractControl;
import com.jme3.util.clone.Cloner;
import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.PoseSource;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetFeed;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.joml.Quaternionf;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Rig} over a model's animation, between its {@link AnimComposer} and its {@link SkinningControl}. A
 * character of plain nodes works too. The rig's model space is the model's own, which for glTF is the file's scene.
 *
 * <pre>{@code
 * IkControl ik = IkControl.addTo(model);
 * ik.rig().ground(new SceneGround(rootNode));
 * ik.rig().add(FootPlacement.of(ik.body()));
 * ik.rig().add(LookAt.of(ik.body()).target(ik.target(ball)));
 * }</pre>
 *
 * A clone of the model gets a rig of its own, with the same settings. Nothing is allocated per frame.
 */
public final class IkControl extends AbstractControl {
    private Spatial model;
    private Spatial host;
    private Spatial frame;
    private final int frameJoint;
    /** Those that the engine may update before this control runs. */
    private Armature[] otherArmatures;

    private PoseLink link;
    private Rig rig;
    private Pose animated;
    private Pose solved;
    private List<Binding> bindings = new ArrayList<>();
    private @Nullable PoseSource source;
    private Scratch scratch = new Scratch();

    private IkControl(Spatial model, @Nullable RigDefinition definition) {
        if (find(model) != null) {
            throw new InputException(ModelTree.describe(model) + " has an IkControl already. Get it with"
                    + " IkControl.of(model), or remove() it first.");
        }
        ModelTree tree = new ModelTree(model);
        this.model = model;
        host = tree.host;
        frame = tree.frame;
        frameJoint = tree.frameJoint;
        otherArmatures = tree.skins.stream()
                .filter(skin -> skin.getSpatial() != tree.host)
                .map(SkinningControl::getArmature)
                .toArray(Armature[]::new);
        link = new PoseLink(tree.parts);
        rig = tree.newRig(definition);
        animated = new Pose(rig.skeleton());
        link.read(animated);
        solved = new Pose(rig.skeleton()).set(animated);
    }

    /** Gives a model, as it was loaded or built, an empty rig. The control finds its own place in the model. */
    public static IkControl addTo(Spatial model) {
        return new IkControl(model, null).attach();
    }

    /**
     * Gives a model a rig made from a definition, which any number of models can share.
     *
     * @throws InputException if the rig does not fit the model, which is then as it was
     */
    public static IkControl addTo(Spatial model, RigDefinition definition) {
        return new IkControl(model, definition).attach();
    }

    /** The control of a model that was given to {@link #addTo}, or of a clone of one. */
    public static IkControl of(Spatial model) {
        IkControl found = find(model);
        if (found == null) {
            throw new InputException(ModelTree.describe(model) + " has no IkControl. Call IkControl.addTo(model).");
        }
        return found;
    }

    public Rig rig() {
        return rig;
    }

    /** The model's nodes and bones. */
    public Skeleton skeleton() {
        return rig.skeleton();
    }

    /**
     * The humanoid map.
     *
     * @throws InputException if the model is no humanoid, saying what it lacks
     */
    public Humanoid body() {
        return rig.humanoid().orElseGet(() -> Humanoid.detect(skeleton()));
    }

    /** The last frame's pose before IK, as a live view. */
    public Pose animatedPose() {
        return animated;
    }

    /** The last frame's pose after IK, as a live view. */
    public Pose solvedPose() {
        return solved;
    }

    /** Poses the character before IK, over what the engine animated: a Sinew player, say, or a retargeter. */
    public IkControl source(@Nullable PoseSource source) {
        this.source = source;
        return this;
    }

    /** A new target that follows a spatial's position. It may be something that the character carries. */
    public Target target(Spatial spatial) {
        return target(spatial, false);
    }

    /** A new target that follows a spatial's position and rotation. */
    public Target orientedTarget(Spatial spatial) {
        return target(spatial, true);
    }

    /** A new target that follows a vector in world space, which is read every frame. */
    public Target target(Vector3f point) {
        return bind(new Binding.ToPoint(TargetFeed.ofNew(rig, "point"), point));
    }

    /** Has one of the rig's named targets follow a spatial's position. */
    public Target bind(String target, Spatial spatial) {
        return bind(new Binding.ToSpatial(new TargetFeed(rig, target), spatial, false));
    }

    /** Has one of the rig's named targets follow a spatial's position and rotation. */
    public Target bindOriented(String target, Spatial spatial) {
        return bind(new Binding.ToSpatial(new TargetFeed(rig, target), spatial, true));
    }

    /** Has one of the rig's named targets follow a vector in world space, which is read every frame. */
    public Target bind(String target, Vector3f point) {
        return bind(new Binding.ToPoint(new TargetFeed(rig, target), point));
    }

    /** Leaves a named target where it is. */
    public void unbind(String target) {
        bindings.removeIf(binding -> binding.name().equals(target));
    }

    /** Where a joint of the {@link #skeleton} was put in the last frame, in the world. */
    public Vector3f worldPosition(int joint, Vector3f dest) {
        return Convert.toJme(
                rig.placement().pointToWorld(solved.modelPosition(joint, scratch.point), scratch.point), dest);
    }

    /** How a joint of the {@link #skeleton} was turned in the last frame, in the world. */
    public Quaternion worldRotation(int joint, Quaternion dest) {
        return Convert.toJme(
                rig.placement().rotationToWorld(solved.modelRotation(joint, scratch.turn), scratch.turn), dest);
    }

    /** One of this model's clips as a Sinew clip of the {@link #skeleton}, without its morph tracks. */
    public Clip toClip(AnimClip clip) {
        Clip converted = AnimClips.toClip(clip, skeleton(), Arrays.asList(link.parts));
        if (converted.tracks().isEmpty()) {
            throw new InputException("the clip \"" + clip.getName() + "\" moves no bone or node of "
                    + ModelTree.describe(model) + ". Convert it with the IkControl of the model that it belongs to.");
        }
        return converted;
    }

    /**
     * A Sinew clip as one for this model's {@link AnimComposer}. Joints of another skeleton are matched by name.
     *
     * @throws InputException if the model lacks a joint that the clip moves
     */
    public AnimClip toAnimClip(Clip clip) {
        return AnimClips.toAnimClip(clip, skeleton(), link.parts);
    }

    /** Takes IK off the model, and gives the animation back. */
    public void remove() {
        if (spatial != null) {
            spatial.removeControl(this);
        }
    }

    /** Disabling gives the animation back at once. Enabling starts afresh, as after {@link Rig#reset}. */
    @Override
    public void setEnabled(boolean enabled) {
        if (!enabled) {
            undo();
        } else if (!this.enabled) {
            rig.reset();
        }
        super.setEnabled(enabled);
    }

    @Override
    public void setSpatial(@Nullable Spatial next) {
        if (next != null && next != host) {
            throw ControlOrder.misplaced(
                    model, "was added to " + ModelTree.describe(next) + ", but belongs on " + ModelTree.describe(host));
        }
        super.setSpatial(next);
        if (next == null) {
            undo();
            model.removeControl(UndoControl.class);
        }
    }

    @Override
    protected void controlUpdate(float tpf) {
        ControlOrder.check(this, host, model);
        if (model.getControl(UndoControl.class) == null) {
            // The program has taken this control off and put it back by itself.
            model.addControlAt(0, new UndoControl(this));
        }
        link.read(animated);
        place();
        if (source != null) {
            source.advance(tpf, animated);
        }
        for (int i = 0; i < bindings.size(); i++) {
            bindings.get(i).update(animated);
        }
        link.write(rig.solve(animated, tpf, solved));
        for (Armature armature : otherArmatures) {
            armature.update();
        }
    }

    @Override
    protected void controlRender(RenderManager manager, ViewPort view) {}

    @Override
    public void cloneFields(Cloner cloner, Object original) {
        Spatial old = model;
        if (!cloner.isCloned(old) || cloner.clone(old) == null) {
            throw new InputException("only a part of " + ModelTree.describe(old) + " is being cloned, but its"
                    + " IkControl needs all of it. Clone the spatial that IkControl.addTo was given.");
        }
        super.cloneFields(cloner, original);
        // Cloning a spatial outside the model would clone its parents, and so the whole scene.
        UnaryOperator<Spatial> clones = other -> ModelTree.isWithin(other, old) ? cloner.clone(other) : other;
        model = cloner.clone(model);
        host = cloner.clone(host);
        frame = cloner.clone(frame);
        otherArmatures = cloner.clone(otherArmatures);
        link = link.copy(Arrays.stream(link.parts)
                .<HasLocalTransform>map(part -> part instanceof Spatial gone && !ModelTree.isWithin(gone, old)
                        ? new Node(gone.getName())
                        : cloner.clone(part))
                .toList());
        rig = rig.copy();
        animated = new Pose(skeleton()).set(animated);
        solved = new Pose(skeleton()).set(solved);
        bindings = new ArrayList<>(bindings);
        bindings.replaceAll(binding -> binding.copy(rig, clones));
        source = null;
        scratch = new Scratch();
    }

    /** A rig is not part of a j3o file. */
    @Override
    public void write(JmeExporter exporter) throws IOException {
        throw new IOException(ModelTree.describe(model) + " cannot be saved with its IkControl. Call remove() on the"
                + " control first, and keep the rig in a rig file.");
    }

    void undo() {
        link.undo();
    }

    private static @Nullable IkControl find(Spatial model) {
        UndoControl first = model.getControl(UndoControl.class);
        return first != null ? first.ik : model.getControl(IkControl.class);
    }

    private IkControl attach() {
        ControlOrder.insert(this, host);
        model.addControlAt(0, new UndoControl(this));
        place();
        return this;
    }

    /** Goes by the world transform that the skin is drawn with, since the engine's transforms never shear. */
    private void place() {
        Convert.toJoml(frame.getWorldTransform(), scratch.world);
        if (frameJoint != Skeleton.NONE) {
            scratch.world.mulAffine(
                    animated.modelMatrix(frameJoint, scratch.inModel).invertAffine());
        }
        rig.place(scratch.world);
    }

    private Target target(Spatial followed, boolean oriented) {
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

    private Target bind(Binding binding) {
        unbind(binding.name());
        bindings.add(binding);
        binding.update(animated);
        return rig.target(binding.name());
    }

    private static final class Scratch {
        final org.joml.Matrix4f world = new org.joml.Matrix4f();
        final org.joml.Matrix4f inModel = new org.joml.Matrix4f();
        final org.joml.Vector3f point = new org.joml.Vector3f();
        final Quaternionf turn = new Quaternionf();
    }
}
