package dev.sinew.skeleton;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The local translation, rotation and scale of every joint. Model-space transforms are worked out when asked for, only
 * for joints that changed, and equal glTF's matrix product.
 *
 * <p>Nothing here allocates. Reading fills caches, so a pose belongs to one thread at a time.
 */
public final class Pose {
    /** Floats for each joint in {@link #locals}. */
    @Internal
    public static final int STRIDE = 10;
    /** Where x, y, z of the translation start among a joint's locals. */
    @Internal
    public static final int TRANSLATION = 0;
    /** Where x, y, z, w of the rotation start among a joint's locals. */
    @Internal
    public static final int ROTATION = 3;
    /** Where x, y, z of the scale start among a joint's locals. */
    @Internal
    public static final int SCALE = 7;
    /** Floats for each joint in {@link #modelMatrices}: the X, Y and Z axes, then the position. */
    @Internal
    public static final int MATRIX_STRIDE = 12;

    private final Skeleton skeleton;

    @Internal
    private final float[] locals;

    private final ModelMatrices matrices;
    private final ModelOrientations orientations;
    private final Orientation frame = new Orientation();
    private final Quaternionf turn = new Quaternionf();
    private final Vector3f point = new Vector3f();

    /** How many times a rig has solved into it, by which a rig tells that another has taken it over. */
    @Internal
    public int solveCount;

    /** The skeleton's rest pose. */
    public Pose(Skeleton skeleton) {
        this.skeleton = skeleton;
        locals = skeleton.rest.clone();
        matrices = new ModelMatrices(skeleton, locals);
        orientations = new ModelOrientations(skeleton, locals);
    }

    public Skeleton skeleton() {
        return skeleton;
    }

    /** Copies a pose of the same skeleton. */
    public Pose set(Pose other) {
        return other == this ? this : setLocals(other.locals);
    }

    /** Gives every joint its local transform from the skeleton's rest pose. */
    public Pose setToRest() {
        return setLocals(skeleton.rest);
    }

    /** Copies every local transform from an array laid out as {@link #locals} is. */
    @Internal
    public Pose setLocals(float[] source) {
        if (source.length != locals.length) {
            throw new InputException("a pose of " + source.length / STRIDE + " joints does not fit a skeleton of "
                    + skeleton.jointCount());
        }
        System.arraycopy(source, 0, locals, 0, locals.length);
        changedAll();
        return this;
    }

    /** The local translation. */
    public Vector3f translation(int joint, Vector3f dest) {
        int at = joint * STRIDE + TRANSLATION;
        return dest.set(locals[at], locals[at + 1], locals[at + 2]);
    }

    /** The local rotation. */
    public Quaternionf rotation(int joint, Quaternionf dest) {
        int at = joint * STRIDE + ROTATION;
        return dest.set(locals[at], locals[at + 1], locals[at + 2], locals[at + 3]);
    }

    /** The local scale. */
    public Vector3f scale(int joint, Vector3f dest) {
        int at = joint * STRIDE + SCALE;
        return dest.set(locals[at], locals[at + 1], locals[at + 2]);
    }

    /** Sets the local translation. */
    public Pose setTranslation(int joint, Vector3fc translation) {
        return setVector(joint, TRANSLATION, translation);
    }

    /** Sets the local rotation, which must be of unit length. */
    public Pose setRotation(int joint, Quaternionfc rotation) {
        int at = joint * STRIDE + ROTATION;
        locals[at] = rotation.x();
        locals[at + 1] = rotation.y();
        locals[at + 2] = rotation.z();
        locals[at + 3] = rotation.w();
        changed(joint);
        return this;
    }

    /** Sets the local scale. */
    public Pose setScale(int joint, Vector3fc scale) {
        return setVector(joint, SCALE, scale);
    }

    private Pose setVector(int joint, int offset, Vector3fc value) {
        int at = joint * STRIDE + offset;
        locals[at] = value.x();
        locals[at + 1] = value.y();
        locals[at + 2] = value.z();
        changed(joint);
        return this;
    }

    /** Where the joint is, in model space. */
    public Vector3f modelPosition(int joint, Vector3f dest) {
        return matrices.position(joint, dest);
    }

    /** The matrix from the joint's own space to model space; the identity for {@link Skeleton#NONE}. */
    public Matrix4f modelMatrix(int joint, Matrix4f dest) {
        return joint == Skeleton.NONE ? dest.identity() : matrices.matrix(joint, dest);
    }

    /**
     * The joint's rotation in model space: the product of the rotations above it, whatever the sizes of their scales.
     * For a mirrored joint it is the rotation that follows a flip of X.
     */
    public Quaternionf modelRotation(int joint, Quaternionf dest) {
        return dest.set(orientations.get(joint, frame).rotation());
    }

    /** {@link #modelRotation} and whether the joint is mirrored; the identity for {@link Skeleton#NONE}. */
    @Internal
    public Orientation modelOrientation(int joint, Orientation dest) {
        return orientations.get(joint, dest);
    }

    /** A point of the joint's own space, in model space. {@link Skeleton#NONE} stands for model space itself. */
    public Vector3f pointToModel(int joint, Vector3fc point, Vector3f dest) {
        return joint == Skeleton.NONE ? dest.set(point) : matrices.toModel(joint, point, 1, dest);
    }

    /** A vector of the joint's own space, in model space; scale changes its length. */
    public Vector3f vectorToModel(int joint, Vector3fc vector, Vector3f dest) {
        return joint == Skeleton.NONE ? dest.set(vector) : matrices.toModel(joint, vector, 0, dest);
    }

    /** A point of model space, in the joint's own space; its origin if the joint is scaled to nothing. */
    public Vector3f pointFromModel(int joint, Vector3fc point, Vector3f dest) {
        return joint == Skeleton.NONE ? dest.set(point) : matrices.fromModel(joint, point, 1, dest);
    }

    /** A vector of model space, in the joint's own space; zero if the joint is scaled to nothing. */
    public Vector3f vectorFromModel(int joint, Vector3fc vector, Vector3f dest) {
        return joint == Skeleton.NONE ? dest.set(vector) : matrices.fromModel(joint, vector, 0, dest);
    }

    /** Multiplies a point of the joint's own space by its local transform, which gives it in the parent's space. */
    public Vector3f pointToParent(int joint, Vector3fc point, Vector3f dest) {
        float[] l = locals;
        int at = joint * STRIDE;
        dest.set(point.x() * l[at + 7], point.y() * l[at + 8], point.z() * l[at + 9]);
        return Rotations.rotate(rotation(joint, turn), dest, dest).add(l[at], l[at + 1], l[at + 2]);
    }

    /** Steps {@code frame} from the space of the joint's parent into the joint's own. */
    @Internal
    public Orientation appendLocal(int joint, Orientation frame) {
        float[] l = locals;
        int at = joint * STRIDE;
        return frame.append(l[at + 3], l[at + 4], l[at + 5], l[at + 6]).appendScale(l[at + 7], l[at + 8], l[at + 9]);
    }

    /** Changes the local translation so that the joint stands at a model-space position. */
    public Pose setModelPosition(int joint, Vector3fc position) {
        return setTranslation(joint, pointFromModel(skeleton.parents[joint], position, point));
    }

    /** Changes the local rotation so that {@link #modelRotation} gives {@code rotation}. */
    public Pose setModelRotation(int joint, Quaternionfc rotation) {
        orientations.get(skeleton.parents[joint], frame).toInner(rotation, turn);
        scale(joint, point);
        // Take out the half turn that the joint's own negative scales add.
        Quaternionfc own =
                frame.identity().appendScale(point.x, point.y, point.z).rotation();
        return setRotation(joint, Rotations.normalize(turn.mul(-own.x(), -own.y(), -own.z(), own.w())));
    }

    /** Turns the joint, and all below it, about its own position by a turn given in model space. */
    public Pose turnInModel(int joint, Quaternionfc modelTurn) {
        return turnInParent(
                joint, orientations.get(skeleton.parents[joint], frame).turnToInner(modelTurn, turn));
    }

    /** Turns the joint, and all below it, about its own position by a turn given in its parent's space. */
    public Pose turnInParent(int joint, Quaternionfc parentTurn) {
        int at = joint * STRIDE + ROTATION;
        parentTurn.mul(locals[at], locals[at + 1], locals[at + 2], locals[at + 3], turn);
        return setRotation(joint, Rotations.normalize(turn));
    }

    /**
     * The live array of local transforms, {@link #STRIDE} floats a joint, for bulk work. After writing to it, call
     * {@link #changed} or {@link #changedAll}.
     */
    @Internal
    public float[] locals() {
        return locals;
    }

    /** Says that the joint's entry in {@link #locals} was written to. */
    @Internal
    public void changed(int joint) {
        int last = skeleton.lastDescendants[joint];
        matrices.known.clear(joint, last);
        orientations.known.clear(joint, last);
    }

    /** Says that any entry in {@link #locals} may have been written to. */
    @Internal
    public void changedAll() {
        matrices.known.clearAll();
        orientations.known.clearAll();
    }

    /**
     * Brings every joint's model-space matrix up to date and returns the live array, {@link #MATRIX_STRIDE} floats a
     * joint. It is for reading, and holds until the pose next changes.
     */
    @Internal
    public float[] modelMatrices() {
        return matrices.all();
    }
}
