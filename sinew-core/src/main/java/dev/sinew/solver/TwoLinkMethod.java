package dev.sinew.solver;

import dev.sinew.InputException;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.limit.FittedLimit;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * The classroom method for two links, whose steps can be read after a solve: bend the elbow until the limb is as long
 * as the goal is far, then turn the root to point it there. It knows no limits or poles; {@link TwoBoneSolver} is the
 * one for characters. Vectors are in the space of the root's parent, from the root, and angles are radians. Lengths are
 * in that space's units.
 *
 * <p>With bones of 2 and 5 along X and the goal (-4, 3, 0), the distance is 5, the cosine of the angle inside the elbow
 * is (2² + 5² - 5²) / (2 × 2 × 5) = 0.2, and the elbow turns by 180° - 78.463° = 101.537°.
 */
public final class TwoLinkMethod {
    /** How the root is turned once the limb has its length. */
    public enum RootTurn {
        /** Lays the limb along +X, raises it about Z by the elevation, and turns it about Y by the heading. */
        HEADING_AND_ELEVATION,
        /** Takes the shortest turn from where the limb points, as CCD does. */
        ANGLE_AND_AXIS
    }

    private final int root;
    private final int elbow;
    private final int tip;
    private final Skeleton skeleton;
    private RootTurn rootTurn = RootTurn.ANGLE_AND_AXIS;
    private final Vector3f givenHinge = new Vector3f();

    private final Vector3f base = new Vector3f();
    private final Vector3f goal = new Vector3f();
    private final Vector3f upper = new Vector3f();
    private final Vector3f lower = new Vector3f();
    private final Vector3f hinge = new Vector3f();
    private final Vector3f bentTip = new Vector3f();
    private final Vector3f rootAxis = new Vector3f();
    private float elbowAngle;
    private float rootAngle;
    private float error;
    private boolean reached;

    private final Vector3f vector = new Vector3f();
    private final Vector3f other = new Vector3f();
    private final Quaternionf turn = new Quaternionf();
    private final Quaternionf rotation = new Quaternionf();

    /**
     * The method for {@code tip}, its parent and its grandparent.
     *
     * @throws InputException if it has no grandparent
     */
    public TwoLinkMethod(Skeleton skeleton, int tip) {
        this.skeleton = skeleton;
        this.tip = tip;
        elbow = skeleton.parent(tip);
        root = elbow == Skeleton.NONE ? Skeleton.NONE : skeleton.parent(elbow);
        if (root == Skeleton.NONE) {
            throw new InputException(skeleton.describe(tip) + " needs two joints above it to make two links");
        }
    }

    /** By angle and axis, unless told. */
    public TwoLinkMethod rootTurn(RootTurn way) {
        rootTurn = way;
        return this;
    }

    /**
     * The axis about which the elbow bends, in the root's own space. Null, the default, is the natural one: an upper
     * bone that points down folds toward -Z, as a knee does, and any other toward +Z.
     */
    public TwoLinkMethod hinge(@Nullable Vector3fc axis) {
        if (axis != null && !Vectors.normalize(vector.set(axis))) {
            throw new InputException("the hinge axis of " + skeleton.describe(elbow) + " is zero or not finite");
        }
        givenHinge.set(axis == null ? vector.zero() : vector);
        return this;
    }

    /**
     * Puts the tip on a model-space goal, or points at it. One that is not finite leaves the pose alone.
     *
     * @return {@link #reached}
     */
    public boolean solve(Pose pose, Vector3fc modelGoal) {
        pose.translation(root, base);
        if (Float.isFinite(pose.pointFromModel(skeleton.parent(root), modelGoal, goal)
                .sub(base)
                .lengthSquared())) {
            bendElbow(pose);
            turnRoot(pose);
        }
        error = pose.modelPosition(tip, vector).distance(modelGoal);
        error = Float.isNaN(error) ? Float.POSITIVE_INFINITY : error;
        float length =
                vector.distance(pose.modelPosition(elbow, other)) + other.distance(pose.modelPosition(root, vector));
        reached = error <= ChainSolver.DEFAULT_TOLERANCE * length;
        return reached;
    }

    private void bendElbow(Pose pose) {
        pose.pointToParent(root, pose.translation(elbow, upper), upper).sub(base);
        findTip(pose, lower).sub(upper);
        float a = upper.length(), b = lower.length(), r = goal.length();
        elbowAngle = a * b > 0 ? Trig.PI - Trig.acos((a * a + b * b - r * r) / (2 * a * b)) : 0;

        // In the root's own space: straighten the elbow, then bend it about the hinge.
        Vector3f bone = pose.translation(elbow, vector);
        Vector3f forearm =
                pose.pointToParent(elbow, pose.translation(tip, other), other).sub(bone);
        pose.turnInParent(elbow, Rotations.fromTo(forearm, bone, turn));
        if (Vectors.normalize(bone)) {
            if (givenHinge.lengthSquared() > 0) {
                Vectors.reject(givenHinge, bone, hinge);
            } else {
                bone.cross(0, 0, bone.y < -0.5f ? -1 : 1, hinge);
            }
            if (hinge.lengthSquared() < 1e-10f || !Vectors.normalize(hinge)) {
                Vectors.perpendicular(bone, hinge);
            }
            pose.turnInParent(elbow, Rotations.axisAngle(hinge, elbowAngle, turn));
        }
        findTip(pose, bentTip);
    }

    private void turnRoot(Pose pose) {
        Rotations.toVector(Rotations.fromTo(bentTip, goal, turn), rootAxis);
        rootAngle = rootAxis.length();
        Vectors.normalize(rootAxis);
        if (rootTurn == RootTurn.HEADING_AND_ELEVATION) {
            pose.setRotation(root, rotation.identity());
            Rotations.fromTo(findTip(pose, vector), other.set(1, 0, 0), turn)
                    .premul(Rotations.axisAngle(0, 0, 1, elevation(), rotation))
                    .premul(Rotations.axisAngle(0, 1, 0, heading(), rotation));
        }
        pose.turnInParent(root, turn);
    }

    private Vector3f findTip(Pose pose, Vector3f dest) {
        pose.pointToParent(elbow, pose.translation(tip, dest), dest);
        return pose.pointToParent(root, dest, dest).sub(base);
    }

    /** r: how far the goal is from the root. */
    public float distance() {
        return goal.length();
    }

    /** From the root to the elbow. */
    public float upperLength() {
        return upper.length();
    }

    /** From the elbow to the tip. */
    public float lowerLength() {
        return lower.length();
    }

    /** How far the elbow is turned from straight, by the law of cosines. */
    public float elbowAngle() {
        return elbowAngle;
    }

    /** Where the tip stood with the elbow bent and the root not yet turned. */
    public Vector3f bentTip(Vector3f dest) {
        return dest.set(bentTip);
    }

    /** The turn about Y that takes +X under or over the goal. */
    public float heading() {
        return Trig.atan2(-goal.z, goal.x);
    }

    /** How far the goal stands above the XZ plane. */
    public float elevation() {
        return Trig.atan2(goal.y, FittedLimit.length(goal.x, goal.z));
    }

    /** The angle from {@link #bentTip} to the goal. */
    public float rootAngle() {
        return rootAngle;
    }

    /** The unit axis of that turn; zero if there is none. */
    public Vector3f rootAxis(Vector3f dest) {
        return dest.set(rootAxis);
    }

    /** Whether the tip ended within 1e-4 of the limb's length from the goal. */
    public boolean reached() {
        return reached;
    }

    /** The distance left between tip and goal, in model units. */
    public float error() {
        return error;
    }

    /** Always 1: the method is closed. */
    public int iterations() {
        return 1;
    }
}
