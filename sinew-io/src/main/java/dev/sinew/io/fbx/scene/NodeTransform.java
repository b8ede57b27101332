package dev.sinew.io.fbx.scene;

import dev.sinew.clip.Property;
import dev.sinew.math.internal.EulerOrder;
import org.joml.Matrix4d;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A node's transform in the file's own space. FBX defines it as
 *
 * <pre>T · Roffset · Rpivot · Rpre · R · Rpost⁻¹ · Rpivot⁻¹ · Soffset · Spivot · S · Spivot⁻¹</pre>
 *
 * of which only T, R and S are animated. The rest folds into one translation and one rotation, so it needs no joints.
 */
public final class NodeTransform {
    /** By {@code RotationOrder}, which names the innermost turn first. */
    private static final EulerOrder[] ORDERS = {
        EulerOrder.ZYX, EulerOrder.YZX, EulerOrder.XZY, EulerOrder.ZXY, EulerOrder.YXZ, EulerOrder.XYZ
    };

    /** The order of pre-, post- and geometric rotations, and of a node that names no other. */
    public static final EulerOrder USUAL_ORDER = ORDERS[0];

    /** A node with only T, R and S, at rest. */
    public static final NodeTransform PLAIN = new NodeTransform(Properties.NONE);

    private static final float RADIANS_PER_DEGREE = (float) (Math.PI / 180);

    private final Vector3fc translation, angles, scale;
    private final EulerOrder order;
    private final Quaternionfc pre, postInverse;

    /** Roffset + Rpivot, and Soffset + Spivot - Rpivot. */
    private final Vector3fc outerOffset, innerOffset;

    private final Vector3fc scalePivot;

    NodeTransform(Properties node) {
        translation = node.vector("Lcl Translation", 0);
        angles = node.vector("Lcl Rotation", 0);
        scale = node.vector("Lcl Scaling", 1);
        boolean active = node.integer("RotationActive", 0) != 0;
        long orderIndex = active ? node.integer("RotationOrder", 0) : 0;
        order = orderIndex >= 0 && orderIndex < ORDERS.length ? ORDERS[(int) orderIndex] : USUAL_ORDER;
        pre = active ? turn(USUAL_ORDER, node.vector("PreRotation", 0), new Quaternionf()) : new Quaternionf();
        postInverse = active
                ? turn(USUAL_ORDER, node.vector("PostRotation", 0), new Quaternionf())
                        .conjugate()
                : new Quaternionf();
        Vector3f rotationPivot = node.vector("RotationPivot", 0);
        scalePivot = node.vector("ScalingPivot", 0);
        outerOffset = node.vector("RotationOffset", 0).add(rotationPivot);
        innerOffset = node.vector("ScalingOffset", 0).add(scalePivot).sub(rotationPivot);
    }

    /** The rotation that Euler angles in degrees make. */
    public static Quaternionf turn(EulerOrder order, Vector3fc degrees, Quaternionf dest) {
        return order.toRotation(new Vector3f(radians(degrees.x()), radians(degrees.y()), radians(degrees.z())), dest);
    }

    /** Whole turns go first, so that a wheel stays exact however long it has spun. */
    private static float radians(float degrees) {
        return (degrees - 360 * (float) Math.rint(degrees / 360)) * RADIANS_PER_DEGREE;
    }

    /** What moves a node's mesh, but not its children. */
    public static Matrix4d geometric(Properties node) {
        Vector3f scale = node.vector("GeometricScaling", 1);
        return new Matrix4d()
                .translate(node.vector("GeometricTranslation", 0))
                .rotate(turn(USUAL_ORDER, node.vector("GeometricRotation", 0), new Quaternionf()))
                .scale(scale.x, scale.y, scale.z);
    }

    /** T, R in degrees, or S, in the static pose. */
    public Vector3fc value(Property property) {
        return switch (property) {
            case TRANSLATION -> translation;
            case ROTATION -> angles;
            case SCALE -> scale;
        };
    }

    /** The name of the node's property that holds {@link #value}. */
    public static String name(Property property) {
        return switch (property) {
            case TRANSLATION -> "Lcl Translation";
            case ROTATION -> "Lcl Rotation";
            case SCALE -> "Lcl Scaling";
        };
    }

    public EulerOrder order() {
        return order;
    }

    /** Whether turning or scaling the node moves its origin. */
    public boolean hasPivots() {
        return innerOffset.lengthSquared() > 0 || scalePivot.lengthSquared() > 0;
    }

    /** The whole rotation, for a value of R. */
    public Quaternionf rotation(Vector3fc degrees, Quaternionf dest) {
        return turn(order, degrees, dest).premul(pre).mul(postInverse);
    }

    /** Takes the pre- and post-rotation out of a whole rotation, which leaves R. */
    public Quaternionf ownRotation(Quaternionf whole) {
        return whole.premul(pre.conjugate(new Quaternionf())).mul(postInverse.conjugate(new Quaternionf()));
    }

    /** What the pivots and offsets add to T, for the whole rotation and a value of S. */
    public Vector3f shift(Quaternionfc rotation, Vector3fc scaling, Vector3f dest) {
        return dest.set(scalePivot)
                .mul(scaling)
                .negate()
                .add(innerOffset)
                .rotate(rotation)
                .add(outerOffset);
    }
}
