package dev.sinew.gdx;

import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.model.Animation;
import com.badlogic.gdx.graphics.g3d.utils.AnimationController;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Vector3;
import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.PoseSource;
import dev.sinew.clip.internal.PoseSamples;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.mesh.LazyMesh;
import dev.sinew.rig.Goal;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetFeed;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Rig} over a {@link ModelInstance}'s nodes, animated or not. The shared {@code Model} is never touched,
 * and nothing is allocated per frame.
 *
 * <pre>{@code
 * IkController ik = new IkController(instance);
 * ik.rig().add(LookAt.of(ik.body()).target(ik.target(ball)));
 *
 * // every frame
 * animation.update(dt);
 * ik.update(dt);
 * }</pre>
 */
public final class IkController {
    private final ModelInstance instance;
    private final NodeLink link;
    private final Rig rig;
    private final Pose animated;
    private final Pose solved;
    private final Bindings bindings = new Bindings();
    private final Matrix4f toWorld = new Matrix4f();
    private final Vector3f point = new Vector3f();
    private final Quaternionf turn = new Quaternionf();
    private final Goal goal = new Goal();
    private final Quaternion goalRotation = new Quaternion();
    private @Nullable PoseSource source;
    private boolean enabled = true;

    /** Gives an instance an empty rig. */
    public IkController(ModelInstance instance) {
        this(instance, link -> newRig(instance, link, null));
    }

    /**
     * Gives an instance a rig made from a definition, which any number of instances can share.
     *
     * @throws InputException if the rig does not fit the model
     */
    public IkController(ModelInstance instance, RigDefinition definition) {
        this(instance, link -> newRig(instance, link, definition));
    }

    private IkController(ModelInstance instance, Function<NodeLink, Rig> rigs) {
        this.instance = instance;
        link = new NodeLink(instance);
        rig = rigs.apply(link).place(Convert.toJoml(instance.transform, toWorld));
        animated = new Pose(rig.skeleton());
        link.read(animated);
        solved = new Pose(rig.skeleton()).set(animated);
    }

    /**
     * A controller for a copy of the instance as it is without IK. It has a rig of its own, with the same settings,
     * ground and bindings, and no {@link #source}.
     */
    public IkController copy() {
        link.undo();
        ModelInstance twin = instance.copy();
        if (enabled) {
            link.write(solved);
        }
        if (new NodeLink(twin).nodes.size() != link.nodes.size()) {
            throw new InputException("the instance has gained or lost nodes since its IkController was made, so the"
                    + " rig does not fit a copy. Make a new IkController for the copy.");
        }
        IkController copy = new IkController(twin, unused -> rig.copy());
        bindings.copyTo(copy.bindings, copy.rig);
        copy.enabled = enabled;
        return copy;
    }

    public ModelInstance instance() {
        return instance;
    }

    public Rig rig() {
        return rig;
    }

    /** The instance's nodes, named by their ids. */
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
    public IkController source(@Nullable PoseSource source) {
        this.source = source;
        return this;
    }

    /** A new target that follows a vector in world space, which is read every frame. */
    public Target target(Vector3 point) {
        return bindings.add(TargetFeed.ofNew(rig, "point"), point, false);
    }

    /** A new target that follows another instance's position. */
    public Target target(ModelInstance other) {
        return bindings.add(TargetFeed.ofNew(rig, "instance"), other, false);
    }

    /** A new target that follows the position and rotation of a matrix in world space, which is read every frame. */
    public Target orientedTarget(Matrix4 transform) {
        return bindings.add(TargetFeed.ofNew(rig, "transform"), transform, true);
    }

    /** Has one of the rig's named targets follow a vector in world space, which is read every frame. */
    public Target bind(String target, Vector3 point) {
        return bindings.add(new TargetFeed(rig, target), point, false);
    }

    /** Has one of the rig's named targets follow another instance's position. */
    public Target bind(String target, ModelInstance other) {
        return bindings.add(new TargetFeed(rig, target), other, false);
    }

    /** Has one of the rig's named targets follow the position and rotation of a matrix in world space. */
    public Target bindOriented(String target, Matrix4 transform) {
        return bindings.add(new TargetFeed(rig, target), transform, true);
    }

    /** Leaves a named target where it is. */
    public void unbind(String target) {
        bindings.remove(target);
    }

    public boolean isEnabled() {
        return enabled;
    }

    /** Disabling gives the animation back at once. Enabling starts afresh, as after {@link Rig#reset}. */
    public void setEnabled(boolean enabled) {
        if (!enabled) {
            link.undo();
            instance.calculateTransforms();
        } else if (!this.enabled) {
            rig.reset();
        }
        this.enabled = enabled;
    }

    /**
     * Solves the rig and calculates the instance's transforms. Call it after {@link AnimationController#update}, and
     * after moving the instance.
     *
     * @param dt seconds since the last frame
     */
    public void update(float dt) {
        if (!enabled) {
            return;
        }
        link.undo();
        link.read(animated);
        if (source != null) {
            source.advance(dt, animated);
        }
        rig.place(Convert.toJoml(instance.transform, toWorld));
        bindings.update();
        SceneGround.ignoreIn(rig.ground(), instance);
        rig.solve(animated, dt, solved);
        // A listener of the source or of a component may have turned IK off.
        if (enabled) {
            link.write(solved);
            instance.calculateTransforms();
        }
    }

    /** Updates the animation and then the rig by {@code dt} seconds, which is the order that they must have. */
    public void update(AnimationController animation, float dt) {
        if (animation.target != instance) {
            throw new InputException("this AnimationController animates another instance than the IkController's."
                    + " Make it with new AnimationController(ik.instance()).");
        }
        link.undo();
        animation.update(dt);
        update(dt);
    }

    /** Where a joint of the {@link #skeleton} was put in the last frame, in the world. */
    public Vector3 worldPosition(int joint, Vector3 dest) {
        return Convert.toGdx(rig.placement().pointToWorld(solved.modelPosition(joint, point), point), dest);
    }

    /** How a joint of the {@link #skeleton} was turned in the last frame, in the world. */
    public Quaternion worldRotation(int joint, Quaternion dest) {
        return Convert.toGdx(rig.placement().rotationToWorld(solved.modelRotation(joint, turn), turn), dest);
    }

    /**
     * Where a target stood in the last {@link #update}, in the world and at the instance's scale. Give it the {@code
     * transform} of a prop, such as a weapon, to draw that where the hands hold it.
     *
     * @return {@code dest}, which is left alone if the target is not set
     */
    public Matrix4 worldTransform(Target target, Matrix4 dest) {
        if (target.resolve(rig, goal) && goal.isFinite()) {
            dest.set(instance.transform)
                    .translate(
                            goal.position().x(),
                            goal.position().y(),
                            goal.position().z())
                    .rotate(Convert.toGdx(goal.rotation(), goalRotation));
        }
        return dest;
    }

    /** One of this instance's animations as a Sinew clip of the {@link #skeleton}. */
    public Clip toClip(Animation animation) {
        Clip converted = Animations.toClip(animation, skeleton(), link.nodes);
        if (converted.tracks().isEmpty()) {
            throw new InputException("the animation \"" + animation.id + "\" moves no node of this instance. Take it"
                    + " from the instance, with getAnimation, and not from its Model.");
        }
        return converted;
    }

    /**
     * A Sinew clip as an animation, to be added to this instance's. Joints of another skeleton are matched by name.
     *
     * @throws InputException if the instance lacks a joint that the clip moves
     */
    public Animation toAnimation(Clip clip) {
        return Animations.toAnimation(clip, skeleton(), link.nodes);
    }

    private static Rig newRig(ModelInstance instance, NodeLink link, @Nullable RigDefinition definition) {
        Skeleton plain = link.skeleton();
        List<Clip> clips = new ArrayList<>();
        instance.animations.forEach(animation -> clips.add(Animations.toClip(animation, plain, link.nodes)));
        Skeleton skeleton =
                LazyMesh.addTo(PoseSamples.addTo(plain, clips, link.skins()), new InstanceMesh(link.nodes)::read);
        try {
            return definition == null ? new Rig(skeleton).clips(clips) : definition.newRig(skeleton, clips);
        } catch (InputException e) {
            throw new InputException(
                    "the rig does not fit the model: " + e.getMessage()
                            + " Correct the rig, or load the model that it was made for.",
                    e);
        }
    }
}
