package dev.sinew.solver;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.limb.LimbLimiter;
import dev.sinew.solver.limb.LimbShape;
import dev.sinew.solver.limb.NaturalBend;
import dev.sinew.solver.limb.PlanarLimb;
import dev.sinew.solver.limb.TwoBoneKernel;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Closed-form IK for an arm or a leg. It turns the upper and the middle joint, and nothing else; helper joints may lie
 * between them and the tip. The middle joint stays a hinge: it bends on the way that the pose bends it, or the natural
 * way when nearly straight.
 *
 * <p>With no pole, the bend's direction is carried along as the limb swings from where the pose has it. That leaves one
 * bad direction, as any rule must: the limb spins as the goal passes exactly opposite the incoming tip.
 */
public final class TwoBoneSolver {
    /** The sine of the least bend at rest (0.6°) that gives the natural hinge. */
    private static final float MIN_REST_BEND = 0.01f;

    private final Skeleton skeleton;
    private final LimbShape shape;
    final NaturalBend natural = new NaturalBend();
    private final int parent;
    private float softness;
    private final TwoBoneKernel kernel;
    private LimbLimiter limiter;
    private boolean limited;
    private @Nullable PlanarLimb planar;

    private final Vector3f chord = new Vector3f();
    private final Vector3f hinge = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    /**
     * A solver for three joints, each under the one before. Until told otherwise it takes the natural bend from the
     * rest pose or, if that is straight, has the middle joint stick out toward +Z.
     */
    public TwoBoneSolver(Skeleton skeleton, int upper, int middle, int tip) {
        this(skeleton, new LimbShape(skeleton, upper, middle, tip, false));
    }

    TwoBoneSolver(Skeleton skeleton, LimbShape shape) {
        this.skeleton = skeleton;
        this.shape = shape;
        kernel = new TwoBoneKernel(shape, natural);
        parent = skeleton.parent(shape.upper);
        Pose rest = new Pose(skeleton);
        shape.measure(rest);
        float sine = shape.upperBone.cross(shape.lowerBone, hinge).length();
        if (sine > MIN_REST_BEND * shape.upperBone.length() * shape.lowerBone.length()) {
            setNatural(hinge.normalize(), false);
        } else if (!bendToward(rest, new Vector3f(0, 0, 1), false)) {
            bendToward(rest, new Vector3f(0, 1, 0), false);
        }
        limiter = new LimbLimiter(Limits.none(skeleton), shape, natural.axis);
    }

    /** The solver for the arm or leg that ends in this hand or foot, with the humanoid's natural bend. */
    public static TwoBoneSolver of(Humanoid body, Slot handOrFoot) {
        return Limbs.of(body, handOrFoot);
    }

    public int upper() {
        return shape.upper;
    }

    public int middle() {
        return shape.middle;
    }

    public int tip() {
        return shape.tip;
    }

    /** Whether the tip is not under the middle joint, as with a foot under an IK control, and is moved along with it. */
    @Internal
    public boolean hasLooseTip() {
        return shape.looseTip;
    }

    /** Sets the natural bend by the axis, in the middle joint's own space, about which it flexes by a positive angle. */
    public TwoBoneSolver hinge(Vector3fc axis) {
        if (!Vectors.normalize(scratch.set(axis))) {
            throw new InputException("the hinge axis of " + skeleton.describe(shape.middle) + " is zero");
        }
        natural.set(Rotations.rotate(skeleton.restRotation(shape.middle, turn), scratch, scratch), true);
        return this;
    }

    /** Sets the natural bend by the way that the middle joint sticks out, in model space at rest: forward for a knee. */
    public TwoBoneSolver bendDirection(Vector3fc modelDirection) {
        if (!bendToward(new Pose(skeleton), modelDirection, true)) {
            throw new InputException(
                    "the bend direction of " + skeleton.describe(shape.middle) + " is zero or lies along the limb");
        }
        return this;
    }

    /**
     * Eases the limb into full extension over this share of its length, from 0 (the default) to 1, so that it does not
     * snap straight. The tip then falls a little short there. Easing starts no nearer than the pose's own reach.
     */
    public TwoBoneSolver softness(float share) {
        if (!(share >= 0 && share <= 1)) {
            throw new InputException("softness is " + share + "; it must be from 0 to 1");
        }
        softness = share;
        return this;
    }

    /**
     * Keeps the upper and the middle joint within their limits, and has each make up for the other: the limb swivels
     * about its line, even away from the pole, before it gives up the goal. A hinge limit on the middle joint becomes
     * the natural bend. The tip's own limit is left to whoever turns the tip; see {@link #limitTip}. This allocates.
     */
    public TwoBoneSolver limits(Limits limits) {
        if (!limits.skeleton().names().equals(skeleton.names())) {
            throw new InputException("the limits were made for another skeleton than this limb's");
        }
        limiter = new LimbLimiter(limits, shape, natural.axis);
        limited = limits.has(shape.upper) || limits.has(shape.middle);
        Vector3fc limitHinge = limiter.hinge();
        if (limitHinge != null) {
            natural.set(limitHinge, true);
        }
        return this;
    }

    /**
     * Keeps the motion in 2D: both joints turn about the normal only, and the tip goes to the goal's shadow on the
     * plane that it is in. This allocates.
     *
     * @param normal in model space; null for 3D
     * @param bendSide 1 to flex counter-clockwise about the normal and -1 clockwise, on the character before any flip;
     *     0 for the pole's side, else the pose's, else the natural one
     */
    public TwoBoneSolver plane(@Nullable Vector3fc normal, int bendSide) {
        if (bendSide < -1 || bendSide > 1) {
            throw new InputException("bendSide is " + bendSide + "; it must be 1, -1 or 0");
        }
        planar = normal == null ? null : new PlanarLimb(skeleton, shape, normal, bendSide);
        return this;
    }

    /** The last goal's distance from the upper joint, in limb lengths: above 1 it was out of reach. */
    public float reach() {
        return planar != null ? planar.reach : kernel.reach;
    }

    /** The limb's length in the pose, in model units. */
    public float length(Pose pose) {
        pose.modelPosition(shape.middle, chord);
        return chord.distance(pose.modelPosition(shape.upper, scratch))
                + chord.distance(pose.modelPosition(shape.tip, scratch));
    }

    /** The unit axis about which the last solve flexed the middle joint, in the space of that joint's parent. */
    @Internal
    public Vector3f bendAxis(Vector3f dest) {
        return shape.axisToMiddleParent(planar != null ? planar.hinge : kernel.hinge(dest), dest);
    }

    /** {@link #solve(Pose, Vector3fc, Vector3fc)} with no pole. */
    public float solve(Pose pose, Vector3fc goal) {
        return solve(pose, goal, null);
    }

    /**
     * Bends the limb so that its tip lands on {@code goal}, or points at it when it is out of reach. A goal that is not
     * finite leaves the pose alone.
     *
     * @param goal in model space
     * @param pole a point in model space that the middle joint turns toward, or null
     * @return the distance left between tip and goal, in model units
     */
    public float solve(Pose pose, Vector3fc goal, @Nullable Vector3fc pole) {
        apply(pose, goal, pole);
        return pose.modelPosition(shape.tip, scratch).distance(goal);
    }

    /** {@link #solve} without measuring the result, for callers that go on to change the pose. */
    @Internal
    public void apply(Pose pose, Vector3fc goal, @Nullable Vector3fc pole) {
        if (limited || planar != null) {
            applyConstrained(pose, goal, pole);
        } else {
            applyFree(pose, goal, pole);
        }
    }

    /**
     * Rolls the limb about the line from the upper joint to the tip, as far as the upper joint's limit lets it. The tip
     * keeps its place and its rotation in model space. A limb in a plane stays as it is.
     *
     * @param angle in radians, by the right-hand rule in model space
     */
    public void swivel(Pose pose, float angle) {
        if (planar == null && Float.isFinite(angle)) {
            limiter.swivel(pose, angle);
        }
    }

    /**
     * Brings the tip's rotation within its limit. Call it once, after turning the tip.
     *
     * @param maySwivel whether the limb first swivels, so that the tip keeps more of its rotation in model space
     */
    public void limitTip(Pose pose, boolean maySwivel) {
        if (maySwivel) {
            swivel(pose, limiter.swivelForTip(pose));
        }
        limiter.clampTip(pose);
    }

    /** Whether this is the bare case: no limits, no plane, and each joint the child of the one before. */
    boolean isBare() {
        return !limited
                && planar == null
                && skeleton.parent(shape.tip) == shape.middle
                && skeleton.parent(shape.middle) == shape.upper;
    }

    private void applyConstrained(Pose pose, Vector3fc goal, @Nullable Vector3fc pole) {
        if (!goal.isFinite()) {
            return;
        }
        if (limited) {
            limiter.prepare(pose);
        }
        if (planar != null) {
            planar.apply(pose, goal, pole, natural, softness);
        } else {
            applyFree(pose, goal, pole);
        }
        if (limited) {
            limiter.apply(pose, bendAxis(hinge), pole != null, planar != null);
        }
    }

    private void applyFree(Pose pose, Vector3fc goal, @Nullable Vector3fc pole) {
        shape.measure(pose);
        pose.pointFromModel(parent, goal, scratch);
        if (!kernel.begin(pose, scratch, pole == null ? null : pose.pointFromModel(parent, pole, chord), softness)) {
            return;
        }
        boolean turned = kernel.bendMiddle();
        turned |= kernel.swingUpper();
        turned |= kernel.turnToPole();
        if (turned) {
            kernel.write(pose);
            if (shape.looseTip) {
                shape.carryLooseTip(pose);
            }
        }
    }

    private boolean bendToward(Pose rest, Vector3fc modelDirection, boolean known) {
        shape.measure(rest);
        rest.vectorFromModel(parent, modelDirection, scratch);
        Rotations.unrotate(rest.rotation(shape.upper, turn), scratch, scratch);
        shape.upperBone.add(shape.lowerBone, chord);
        boolean usable = Vectors.normalize(scratch)
                && Vectors.normalize(chord)
                && scratch.cross(chord, hinge).length() > 1e-3f;
        setNatural(usable ? hinge.normalize() : hinge.set(1, 0, 0), known && usable);
        return usable;
    }

    /** Takes a hinge in limb space, as just measured. */
    private void setNatural(Vector3fc limbSpaceHinge, boolean known) {
        natural.set(shape.axisToMiddleParent(limbSpaceHinge, scratch), known);
    }
}
