package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.Curve;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.rig.definition.KeysData;
import dev.sinew.rig.definition.ReferenceAxes;
import dev.sinew.rig.wire.TargetMeasure;
import dev.sinew.rig.wire.TargetState;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A place, and perhaps an orientation, that components aim for. It lies in the world, in the character's space, on a
 * bone or under another target; which one is fixed when it is made. It is set by the program or keyed over the rig's
 * time. Any number of components and rigs can share one.
 */
public final class Target {
    /** What a target's position is measured in. */
    public enum Unit {
        /** The units of the model, or of the world for a target that lies in it. */
        SCENE,
        /** The humanoid's upper arm plus forearm. */
        ARM,
        /** The humanoid's thigh plus shin. */
        LEG
    }

    final @Nullable Target parent;
    final @Nullable Rig owner;
    final @Nullable Bone bone;
    final int joint;
    final boolean inCharacterSpace;
    /** Fixed when it is made. */
    boolean travels;

    final Vector3f position = new Vector3f();
    final Quaternionf rotation = new Quaternionf();
    boolean hasPosition;
    boolean hasRotation;

    @Nullable
    Curve positionKeys;

    @Nullable
    Curve rotationKeys;

    TargetMeasure measure = TargetMeasure.PLAIN;

    /** The origin's joints as they were named; empty once a snapshot has given others. */
    List<Bone> originBones = List.of();

    private Target(@Nullable Target parent, @Nullable Rig owner, @Nullable Bone bone, boolean inCharacterSpace) {
        this.parent = parent;
        this.owner = owner;
        this.bone = bone;
        this.joint = owner != null && bone != null ? owner.joint(bone) : Skeleton.NONE;
        this.inCharacterSpace = inCharacterSpace;
        if (owner != null) {
            owner.bones.noteTarget();
        }
    }

    /** A target in the world that is not set yet: components wait for it. */
    public static Target inWorld() {
        return new Target(null, null, null, false);
    }

    /** A target at a point in the world. */
    public static Target at(float x, float y, float z) {
        return inWorld().position(x, y, z);
    }

    /** A target that follows the placement of whichever character uses it, and is not set yet. */
    public static Target inCharacterSpace() {
        return new Target(null, null, null, true);
    }

    /**
     * A target that goes along with a clip that travels, and is not set yet. It is in the character's space, moved by
     * {@link Rig#travel}. Where root motion moves the placement, that is the character's space itself.
     */
    public static Target travelling() {
        Target target = inCharacterSpace();
        target.travels = true;
        return target;
    }

    /**
     * A target on a bone of {@code rig}, as the bone stands when a component runs. Its position is along the bone's
     * axes but in model units, whatever the bone's scale. Another rig can use it too, if solved after this one.
     */
    public static Target on(Rig rig, Bone bone) {
        return new Target(null, rig, bone, true);
    }

    /** A target whose position and rotation are relative to another. */
    public static Target on(Target parent) {
        return new Target(parent, null, null, false);
    }

    /** Sets the position, in the space that the target was made in, in place of any position keys. */
    public Target position(Vector3fc position) {
        return position(position.x(), position.y(), position.z());
    }

    /** Sets the position, in the space that the target was made in, in place of any position keys. */
    public Target position(float x, float y, float z) {
        position.set(x, y, z);
        hasPosition = true;
        positionKeys = null;
        return this;
    }

    /**
     * Sets the rotation, in the space that the target was made in, in place of any rotation keys. It is normalised if
     * it needs it.
     */
    public Target rotation(Quaternionfc rotation) {
        float squared = this.rotation.set(rotation).lengthSquared();
        if (Math.abs(squared - 1) > 1e-6f && Float.isFinite(squared)) {
            Rotations.normalize(this.rotation);
        }
        hasRotation = true;
        rotationKeys = null;
        return this;
    }

    /** Keys the position with a curve of vectors, or the rotation with a curve of rotations, over the rig's time. */
    public Target keys(Curve curve) {
        if (curve.width() == 3) {
            positionKeys = curve;
            hasPosition = true;
        } else if (curve.width() == 4) {
            rotationKeys = curve;
            hasRotation = true;
        } else {
            throw new InputException("a target's keys must be vectors or rotations, not single numbers");
        }
        return this;
    }

    /**
     * Gives the position and rotation, and those of the targets under it, in axes that mean the same on every rig. On
     * a bone, X is to the left, Y up and Z forward while the body stands with its arms out and its palms down, and the
     * axes turn with the bone from there. In the character's space they are the body's. A hand or foot that takes the
     * target's rotation is turned by it from that same pose.
     */
    public Target referenceAxes() {
        if (owner != null) {
            owner.referenceAxes();
        }
        measure = new TargetMeasure(true, measure.unit(), measure.origin());
        return this;
    }

    /** Measures its own position in a length of the body, so that it fits any size. With no humanoid that is 1. */
    public Target unit(Unit unit) {
        measure = new TargetMeasure(measure.referenceAxes(), unit, measure.origin());
        return this;
    }

    /**
     * Measures the position from the middle of these bones, as the reference pose has them beside the target's own
     * bone. It moves with that bone alone, and has {@link #referenceAxes}.
     *
     * @throws InputException if the target is not on a bone
     */
    public Target origin(Bone... bones) {
        if (owner == null) {
            throw new InputException("only a target whose parent is a bone can have an origin");
        }
        Rig rig = owner;
        measure = new TargetMeasure(
                true, measure.unit(), Arrays.stream(bones).map(rig::joint).toList());
        originBones = List.of(bones);
        return referenceAxes();
    }

    /** Whether it or one of its parents has {@link #referenceAxes}. */
    @Internal
    public boolean hasReferenceAxes() {
        return measure.referenceAxes() || (parent != null && parent.hasReferenceAxes());
    }

    /** Forgets position, rotation and keys. A target with no parent or bone is then not set. */
    public Target clear() {
        position.zero();
        rotation.identity();
        hasPosition = false;
        hasRotation = false;
        positionKeys = null;
        rotationKeys = null;
        return this;
    }

    /** Whether it stands anywhere yet. */
    public boolean isSet() {
        Target top = top();
        return top.owner != null || top.hasPosition || top.hasRotation;
    }

    /** Whether it rides on a bone of this rig, itself or through its parents. */
    @Internal
    public boolean followsBoneOf(Rig rig) {
        return anchor(rig) != Skeleton.NONE;
    }

    /** The joint of {@code rig} that carries it, itself or through its parents; else {@link Skeleton#NONE}. */
    @Internal
    public int carrier(Rig rig) {
        return anchor(rig);
    }

    /** Whether it or its topmost parent is {@link #travelling}. */
    @Internal
    public boolean travels() {
        return top().travels;
    }

    /** Whether it is more than a point: it or one of its parents has a rotation, or rides on a bone. */
    @Internal
    public boolean isOriented() {
        return hasRotation || owner != null || (parent != null && parent.isOriented());
    }

    /** Whether it has a rotation of its own. */
    public boolean hasRotation() {
        return hasRotation;
    }

    /**
     * Finds where the target stands now, in the model space of {@code rig}. Bones are taken from the pose that their
     * rig is solving, or solved last.
     *
     * @return false, leaving {@code dest} alone, if the target is not set
     */
    public boolean resolve(Rig rig, Goal dest) {
        if (isPlain()) {
            resolvePlain(rig.placement(), dest);
        } else if (isSet()) {
            resolveAny(rig, dest);
        } else {
            return false;
        }
        dest.rotationShare = hasRotation ? 1 : 0;
        return true;
    }

    /** {@link #resolve}, with the rotation that {@code turned} is to have, unless that is {@link Skeleton#NONE}. */
    boolean resolveFor(Rig rig, int turned, Goal dest) {
        boolean found = resolve(rig, dest);
        if (found && turned != Skeleton.NONE && hasReferenceAxes()) {
            rig.referenceAxes().leave(turned, dest.rotation);
        }
        return found;
    }

    /** Whether it is the usual target, which the program sets in the world or in the character's space. */
    boolean isPlain() {
        boolean unkeyed = positionKeys == null && rotationKeys == null;
        return hasPosition && !travels && parent == null && owner == null && unkeyed && measure.isPlain();
    }

    /** The crowd's {@code GoalKernel} does this in lanes. */
    private void resolvePlain(Placement placement, Goal dest) {
        if (inCharacterSpace) {
            dest.position.set(position);
            dest.rotation.set(rotation);
            return;
        }
        placement.pointToModel(position, dest.position);
        if (hasRotation) {
            placement.rotationToModel(rotation, dest.rotation);
        } else {
            dest.rotation.set(placement.worldInModel);
        }
    }

    private void resolveAny(Rig rig, Goal dest) {
        Goal above = rig.parentGoal;
        float time = rig.time();
        Rig body = Objects.requireNonNullElse(top().owner, rig);
        sample(time, body, dest.position, dest.rotation);
        Target top = this;
        while (top.parent != null) {
            top = top.parent;
            top.sample(time, body, above.position, above.rotation);
            Rotations.rotate(above.rotation, dest.position, dest.position).add(above.position);
            dest.rotation.premul(above.rotation);
        }
        if (top.owner != null) {
            Pose pose = top.owner.bones.pose(top.owner == rig);
            Orientation frame = pose.modelOrientation(top.joint, rig.carrierFrame);
            if (top.measure.referenceAxes()) {
                top.enterReferenceAxes(body.referenceAxes(), frame, dest.position);
            }
            dest.mirrored = frame.mirrored();
            frame.toOuter(dest.rotation, dest.rotation);
            frame.toOuter(dest.position, dest.position).add(pose.modelPosition(top.joint, above.position));
        } else if (top.inCharacterSpace && top.measure.referenceAxes()) {
            Orientation frame = rig.referenceAxes().body(rig.carrierFrame);
            frame.toOuter(dest.rotation, dest.rotation);
            frame.toOuter(dest.position, dest.position);
        }
        if (top.travels) {
            Rotations.rotate(rig.travelTurn, dest.position, dest.position).add(rig.travelShift);
            dest.rotation.premul(rig.travelTurn);
        }
        boolean onOtherRig = top.owner != null && top.owner != rig;
        if (top.owner != null && onOtherRig) {
            top.owner.placement().pointToWorld(dest.position, dest.position);
            top.owner.placement().rotationToWorld(dest.rotation, dest.rotation);
        }
        if (onOtherRig || !top.inCharacterSpace) {
            rig.placement().pointToModel(dest.position, dest.position);
            rig.placement().rotationToModel(dest.rotation, dest.rotation);
        }
    }

    private void enterReferenceAxes(ReferenceAxes axes, Orientation frame, Vector3f point) {
        axes.enter(joint, frame);
        List<Integer> origin = measure.origin();
        for (int i = 0; i < origin.size(); i++) {
            axes.addOffset(joint, origin.get(i), 1f / origin.size(), point);
        }
    }

    TargetState state() {
        return new TargetState(
                hasPosition,
                hasRotation,
                new Vector3f(position),
                new Quaternionf(rotation),
                positionKeys,
                rotationKeys,
                measure);
    }

    void restore(TargetState state) {
        position.set(state.position());
        rotation.set(state.rotation());
        hasPosition = state.hasPosition();
        hasRotation = state.hasRotation();
        positionKeys = state.positionKeys();
        rotationKeys = state.rotationKeys();
        originBones = measure.origin().equals(state.measure().origin()) ? originBones : List.of();
        measure = state.measure();
    }

    /** How many parents are above it. */
    int depth() {
        int depth = 0;
        for (Target above = parent; above != null; above = above.parent) {
            depth++;
        }
        return depth;
    }

    /** The last of its parents, or itself. */
    Target top() {
        Target top = this;
        while (top.parent != null) {
            top = top.parent;
        }
        return top;
    }

    /** The joint of {@code rig} that carries it, or {@link Skeleton#NONE}. */
    int anchor(@Nullable Rig rig) {
        Target top = top();
        return top.owner == rig ? top.joint : Skeleton.NONE;
    }

    /** The time of the last key, its parents' included; 0 with none. */
    float keyedDuration() {
        float end = 0;
        for (Target target = this; target != null; target = target.parent) {
            end = Math.max(end, Math.max(KeysData.end(target.positionKeys), KeysData.end(target.rotationKeys)));
        }
        return end;
    }

    private void sample(float time, Rig body, Vector3f destPosition, Quaternionf destRotation) {
        if (positionKeys != null) {
            positionKeys.vector(time, destPosition);
        } else {
            destPosition.set(position);
        }
        if (measure.unit() != Unit.SCENE && body.humanoid().isPresent()) {
            Humanoid humanoid = body.humanoid().get();
            destPosition.mul(measure.unit() == Unit.ARM ? humanoid.armLength() : humanoid.legLength());
        }
        if (rotationKeys != null) {
            rotationKeys.rotation(time, destRotation);
        } else {
            destRotation.set(rotation);
        }
    }
}
