package dev.sinew.jme;

import com.jme3.anim.AnimClip;
import com.jme3.anim.AnimComposer;
import com.jme3.anim.SkinningControl;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.AbstractControl;
import com.jme3.util.clone.Cloner;
import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.PoseSource;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetFeed;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.io.IOException;
import java.util.Arrays;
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
 * A clone of the model gets a rig of its own, with the same settings, and the control is saved with the model in a j3o
 * file. Nothing is allocated per frame.
 */
public final class IkControl extends AbstractControl {
    /** Null in a loaded control until it is first used, since the engine reads a control before its model's children. */
    private @Nullable RiggedModel rigged;

    private @Nullable SavedModel saved;
    private org.joml.Vector3f point = new org.joml.Vector3f();
    private Quaternionf turn = new Quaternionf();

    /** For the engine's importers. */
    private IkControl() {}

    /** Gives a model, as it was loaded or built, an empty rig. The control finds its own place in the model. */
    public static IkControl addTo(Spatial model) {
        return attach(model, null);
    }

    /**
     * Gives a model a rig made from a definition, which any number of models can share.
     *
     * @throws InputException if the rig does not fit the model, which is then as it was
     */
    public static IkControl addTo(Spatial model, RigDefinition definition) {
        return attach(model, definition);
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
        return rigged().rig;
    }

    /** The model's nodes and bones. */
    public Skeleton skeleton() {
        return rig().skeleton();
    }

    /**
     * The humanoid map.
     *
     * @throws InputException if the model is no humanoid, saying what it lacks
     */
    public Humanoid body() {
        return rig().humanoid().orElseGet(() -> Humanoid.detect(skeleton()));
    }

    /** The last frame's pose before IK, as a live view. */
    public Pose animatedPose() {
        return rigged().animated;
    }

    /** The last frame's pose after IK, as a live view. */
    public Pose solvedPose() {
        return rigged().solved;
    }

    /** Poses the character before IK, over what the engine animated: a Sinew player, say, or a retargeter. */
    public IkControl source(@Nullable PoseSource source) {
        rigged().source = source;
        return this;
    }

    /** A new target that follows a spatial's position. It may be something that the character carries. */
    public Target target(Spatial spatial) {
        return rigged().target(spatial, false);
    }

    /** A new target that follows a spatial's position and rotation. */
    public Target orientedTarget(Spatial spatial) {
        return rigged().target(spatial, true);
    }

    /** A new target that follows a vector in world space, which is read every frame. */
    public Target target(Vector3f point) {
        return rigged().bind(new Binding.ToPoint(TargetFeed.ofNew(rig(), "point"), point));
    }

    /** Has one of the rig's named targets follow a spatial's position. */
    public Target bind(String target, Spatial spatial) {
        return rigged().bind(new Binding.ToSpatial(new TargetFeed(rig(), target), spatial, false));
    }

    /** Has one of the rig's named targets follow a spatial's position and rotation. */
    public Target bindOriented(String target, Spatial spatial) {
        return rigged().bind(new Binding.ToSpatial(new TargetFeed(rig(), target), spatial, true));
    }

    /** Has one of the rig's named targets follow a vector in world space, which is read every frame. */
    public Target bind(String target, Vector3f point) {
        return rigged().bind(new Binding.ToPoint(new TargetFeed(rig(), target), point));
    }

    /** Leaves a named target where it is. */
    public void unbind(String target) {
        rigged().unbind(target);
    }

    /**
     * Makes a spatial a child of the model, and puts it on one of the rig's named targets after every solve. So a weapon
     * is drawn where the hands hold it, in the same frame. It follows until it is given another parent, or none.
     *
     * @throws InputException if the rig has no such target, or the model is not a node
     */
    public void attach(String target, Spatial prop) {
        rigged().attach(target, prop);
    }

    /** Where a joint of the {@link #skeleton} was put in the last frame, in the world. */
    public Vector3f worldPosition(int joint, Vector3f dest) {
        return Convert.toJme(rig().placement().pointToWorld(solvedPose().modelPosition(joint, point), point), dest);
    }

    /** How a joint of the {@link #skeleton} was turned in the last frame, in the world. */
    public Quaternion worldRotation(int joint, Quaternion dest) {
        return Convert.toJme(rig().placement().rotationToWorld(solvedPose().modelRotation(joint, turn), turn), dest);
    }

    /** One of this model's clips as a Sinew clip of the {@link #skeleton}, without its morph tracks. */
    public Clip toClip(AnimClip clip) {
        Clip converted = AnimClips.toClip(clip, skeleton(), Arrays.asList(rigged().link.parts));
        if (converted.tracks().isEmpty()) {
            throw new InputException(
                    "the clip \"" + clip.getName() + "\" moves no bone or node of " + ModelTree.describe(rigged().model)
                            + ". Convert it with the IkControl of the model that it belongs to.");
        }
        return converted;
    }

    /**
     * A Sinew clip as one for this model's {@link AnimComposer}. Joints of another skeleton are matched by name.
     *
     * @throws InputException if the model lacks a joint that the clip moves
     */
    public AnimClip toAnimClip(Clip clip) {
        return AnimClips.toAnimClip(clip, skeleton(), rigged().link.parts);
    }

    /** Takes IK off the model, and gives the animation back. It may be called from an animation's callback. */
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
            rig().reset();
        }
        super.setEnabled(enabled);
    }

    @Override
    public void setSpatial(@Nullable Spatial next) {
        Spatial model = rigged().model, host = rigged().host;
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
        // The engine still updates a control that an earlier one removed in this frame.
        if (spatial == null) {
            return;
        }
        RiggedModel own = rigged();
        ControlOrder.check(this, own.host, own.model);
        if (own.model.getControl(UndoControl.class) == null) {
            // The program has taken this control off and put it back by itself.
            own.model.addControlAt(0, new UndoControl(this));
        }
        own.link.read(own.animated);
        own.place();
        own.solve(tpf);
        // A listener of the source or of a component may have turned IK off.
        if (spatial != null && enabled) {
            own.show();
        }
    }

    @Override
    protected void controlRender(RenderManager manager, ViewPort view) {}

    @Override
    public void cloneFields(Cloner cloner, Object original) {
        rigged = new RiggedModel(((IkControl) original).rigged(), cloner);
        super.cloneFields(cloner, original);
        saved = null;
        point = new org.joml.Vector3f();
        turn = new Quaternionf();
    }

    /**
     * Saves the rig with its fades and smoothing, its bindings and props, and its ground if that is a {@link
     * SceneGround}. The {@link #source} is left out, and so is any spatial outside the one that is being saved. A loaded
     * control logs a warning of whatever it has not been given again by its first update.
     *
     * @throws IOException if a component's kind is not listed as a service, and so could not be loaded
     */
    @Override
    public void write(JmeExporter exporter) throws IOException {
        super.write(exporter);
        exporter.getCapsule(this).write(new SavedModel(rigged()), "rigged", null);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        super.read(importer);
        saved = (SavedModel) importer.getCapsule(this).readSavable("rigged", null);
    }

    void undo() {
        rigged().link.undo();
    }

    RiggedModel rigged() {
        if (rigged == null) {
            if (saved == null) {
                throw new InputException("an IkControl was loaded without its rig: the file is damaged");
            }
            rigged = saved.open();
            saved = null;
        }
        return rigged;
    }

    private static @Nullable IkControl find(Spatial model) {
        UndoControl first = model.getControl(UndoControl.class);
        return first != null ? first.ik : model.getControl(IkControl.class);
    }

    private static IkControl attach(Spatial model, @Nullable RigDefinition definition) {
        if (find(model) != null) {
            throw new InputException(ModelTree.describe(model) + " has an IkControl already. Get it with"
                    + " IkControl.of(model), or remove() it first.");
        }
        ModelTree tree = new ModelTree(model);
        Rig rig = tree.newRig((skeleton, clips) ->
                definition == null ? new Rig(skeleton).clips(clips) : definition.newRig(skeleton, clips));
        IkControl ik = new IkControl();
        ik.rigged = new RiggedModel(tree, new PoseLink(tree.parts), rig);
        ControlOrder.insert(ik, tree.host);
        model.addControlAt(0, new UndoControl(ik));
        ik.rigged().place();
        return ik;
    }
}
