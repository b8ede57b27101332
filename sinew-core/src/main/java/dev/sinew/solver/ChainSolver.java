package dev.sinew.solver;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.chain.ChainSearch;
import dev.sinew.solver.chain.Linkage;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Turns a chain of any length, within its limits, so that its tip lands on a goal. It keeps no history: the answer
 * depends on the pose and the goal alone. {@link ChainFollower} follows a moving goal with it.
 *
 * <p>Solving and the setters allocate nothing. A solver belongs to one thread at a time.
 */
public final class ChainSolver {
    /** As a share of the chain's length. */
    @Internal
    public static final float DEFAULT_TOLERANCE = 1e-4f;

    @Internal
    public static final int DEFAULT_ITERATIONS = 600;

    /** How the turns are found. */
    public enum Method {
        /** Least squares, and if that is stuck, the answer nearest the animation from the other methods and restarts. */
        AUTO,
        /** Cyclic coordinate descent: each joint in turn points the tip at the goal. It curls the end first. */
        CCD,
        /** Forward and backward reaching: drags the joints like a rope, and keeps their twist. Weak with hinges. */
        FABRIK,
        /** Damped least squares, with restarts: all joints share the turn, and make up for those at a limit. */
        LEAST_SQUARES
    }

    final Linkage chain;
    final ChainSearch search;
    private final int[] joints;
    private final int tip;
    private float tolerance = DEFAULT_TOLERANCE;

    private final Vector3f plane = new Vector3f();
    private final Vector3f pole = new Vector3f();
    private final Quaternionf tipRotation = new Quaternionf();

    private float error;
    private boolean reached;
    private float modelLength;

    private final Orientation parentFrame = new Orientation();
    private final Quaternionf turn = new Quaternionf();
    private final Vector3f point = new Vector3f();
    private final Vector3f stretch = new Vector3f();

    /**
     * A solver for the given joints. Those in between, and those of stiffness 1, stay as the pose has them.
     *
     * @param joints those that turn, from the top down; the last may be the tip, to help with {@link #tipRotation}
     * @throws InputException if one is not under the one before, or the tip is not under them
     */
    public ChainSolver(Limits limits, int[] joints, int tip) {
        Skeleton skeleton = limits.skeleton();
        checkJoint(skeleton, tip);
        if (joints.length == 0) {
            throw new InputException("the chain to " + skeleton.describe(tip) + " has no joint to turn");
        }
        Arrays.stream(joints).forEach(joint -> checkJoint(skeleton, joint));
        for (int i = 0; i < joints.length; i++) {
            int below = i + 1 < joints.length ? joints[i + 1] : tip;
            if (!skeleton.isAncestor(joints[i], below) && !(i > 0 && i + 1 == joints.length && joints[i] == tip)) {
                throw new InputException(skeleton.describe(below) + " is not under " + skeleton.describe(joints[i]));
            }
        }
        this.joints = Arrays.stream(joints)
                .filter(joint -> limits.stiffness(joint) < 1)
                .toArray();
        this.tip = tip;
        chain = new Linkage(limits, this.joints, tip);
        search = new ChainSearch(chain);
    }

    /** A solver that turns {@code base} and every joint between it and {@code tip}. */
    public static ChainSolver between(Limits limits, int base, int tip) {
        checkJoint(limits.skeleton(), base);
        checkJoint(limits.skeleton(), tip);
        int[] path = limits.skeleton().chain(base, tip);
        return new ChainSolver(limits, Arrays.copyOf(path, path.length - 1), tip);
    }

    /** A solver that turns {@code count} ancestors of {@code tip}, or as many as there are; -1 is all but the root. */
    public static ChainSolver above(Limits limits, int tip, int count) {
        Skeleton skeleton = limits.skeleton();
        checkJoint(skeleton, tip);
        if (count < -1) {
            throw new InputException("the chain size is " + count + "; it must be 1 or more, or -1 for all");
        }
        int base = tip;
        for (int taken = 0; taken != count && skeleton.parent(base) != Skeleton.NONE; taken++) {
            if (count < 0 && skeleton.parent(skeleton.parent(base)) == Skeleton.NONE) {
                break;
            }
            base = skeleton.parent(base);
        }
        return between(limits, base, tip);
    }

    private static void checkJoint(Skeleton skeleton, int joint) {
        if (joint < 0 || joint >= skeleton.jointCount()) {
            throw new InputException("no joint " + joint + ": the skeleton has " + skeleton.jointCount());
        }
    }

    /** The joints that it turns, in a new array. */
    public int[] joints() {
        return joints.clone();
    }

    public int tip() {
        return tip;
    }

    /** Chooses the algorithm; {@link Method#AUTO} by default. */
    public ChainSolver method(Method method) {
        search.method = method;
        return this;
    }

    /** How near counts as reached, as a share of the chain's length; ten times as many radians for an orientation. */
    public ChainSolver tolerance(float share) {
        if (!(share >= 0 && share <= 1)) {
            throw new InputException("the tolerance is " + share + "; it must be from 0 to 1, as a share of the chain");
        }
        tolerance = share;
        return this;
    }

    /** The most iterations of one solve, restarts included. */
    public ChainSolver maxIterations(int count) {
        if (count < 1) {
            throw new InputException("maxIterations is " + count + "; it must be 1 or more");
        }
        search.maxIterations = count;
        return this;
    }

    /** The share of its turn that CCD gives a joint each time, above 0 and up to 1 (the default). Less bends evenly. */
    public ChainSolver nudge(float share) {
        if (!(share > 0 && share <= 1)) {
            throw new InputException("the nudge is " + share + "; it must be above 0 and at most 1");
        }
        search.nudge = share;
        return this;
    }

    /** Lets joints turn only about this normal, in model space; null frees them. */
    public ChainSolver plane(@Nullable Vector3fc normal) {
        if (normal != null && !Vectors.normalize(point.set(normal))) {
            throw new InputException("the plane's normal must be finite and not zero");
        }
        search.hasPlane = normal != null;
        plane.set(point);
        return this;
    }

    /** A point in model space that the chain bows toward; null, or one that is not finite, for none. */
    public ChainSolver pole(@Nullable Vector3fc point) {
        search.hasPole = point != null && Float.isFinite(pole.set(point).lengthSquared());
        return this;
    }

    /** The tip's wanted rotation in model space, which takes least squares whatever the method; null for none. */
    public ChainSolver tipRotation(@Nullable Quaternionfc rotation) {
        chain.oriented = rotation != null;
        if (rotation != null) {
            Rotations.normalize(tipRotation.set(rotation));
        }
        return this;
    }

    /**
     * Puts the tip on {@code goal}, or as near as it gets; out of reach, the chain points at it. A goal that is not
     * finite leaves the pose alone.
     *
     * @param goal in model space
     * @return {@link #reached}
     */
    public boolean solve(Pose pose, Vector3fc goal) {
        if (begin(pose, goal)) {
            search.fromAnimation();
            search.restart();
            search.soften();
            chain.write(pose);
        }
        return measure(pose, goal);
    }

    /**
     * Takes {@link #error} and {@link #reached} from a pose, such as one that has changed since the solve. The goal is
     * in model space.
     */
    public boolean measure(Pose pose, Vector3fc goal) {
        pose.modelPosition(tip, point).sub(goal);
        error = (search.hasPlane ? Vectors.reject(point, plane, point) : point).length();
        error = Float.isNaN(error) ? Float.POSITIVE_INFINITY : error;
        reached = error <= tolerance * modelLength
                && (!chain.oriented
                        || Rotations.angle(pose.modelRotation(tip, turn), tipRotation)
                                <= tolerance * Linkage.RADIANS_PER_LENGTH);
        return reached;
    }

    /** Whether the last solve left the tip within the tolerance. */
    public boolean reached() {
        return reached;
    }

    /** The distance that the last solve left between tip and goal, in model units; in a plane, without the depth. */
    public float error() {
        return error;
    }

    /** The iterations of the last solve, over all its starts. */
    public int iterations() {
        return search.iterations;
    }

    /** Loads the pose and the goals into the linkage, and returns whether there is anything to solve. */
    boolean begin(Pose pose, Vector3fc goal) {
        search.iterations = 0;
        if (joints.length == 0) {
            return false;
        }
        chain.read(pose);
        takeScale(pose);
        if (!Float.isFinite(chain.toLinkage(pose, goal, search.goal).lengthSquared()) || !(modelLength > 0)) {
            return false;
        }
        if (chain.oriented) {
            chain.forward();
            pose.modelRotation(tip, turn).conjugate().premul(tipRotation);
            pose.modelOrientation(chain.parent(), parentFrame).turnToInner(turn, chain.goalFrame);
            chain.goalFrame.mul(chain.links[chain.links.length - 1].frame);
        }
        chain.confine();
        if (search.hasPlane) {
            chain.flatten(search.normal);
        }
        chain.markStart();
        chain.forward();
        if (search.hasPlane) {
            search.goal.fma(chain.tip.sub(search.goal, point).dot(search.normal), search.normal);
        }
        if (search.hasPole
                && !Float.isFinite(chain.toLinkage(pose, pole, search.pole).lengthSquared())) {
            search.pole.zero();
        }
        search.begin();
        return true;
    }

    /** Carries the tolerance and the plane through the scales above the chain. A normal goes by the transpose. */
    private void takeScale(Pose pose) {
        for (int axis = 0; axis < 3; axis++) {
            pose.vectorToModel(chain.parent(), point.zero().setComponent(axis, 1), point);
            stretch.setComponent(axis, point.length());
            search.normal.setComponent(axis, point.dot(plane));
        }
        if (!Vectors.normalize(search.normal)) {
            search.normal.set(0, 0, 1);
        }
        float mean = (stretch.x + stretch.y + stretch.z) / 3;
        modelLength = chain.length() * mean;
        search.tolerance = tolerance * mean / Math.max(stretch.x, Math.max(stretch.y, stretch.z));
    }
}
