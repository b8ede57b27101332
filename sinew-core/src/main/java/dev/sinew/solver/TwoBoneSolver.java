package dev.sinew.solver;

import static dev.sinew.math.Scalars.sqrt;

import dev.sinew.InputException;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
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
    /** Lengths under this share of the limb are rounding. Near full extension they would still flex it visibly. */
    private static final float EPSILON = 1e-6f;
    /** Within this sine (3°) of the line to the goal, a pole hands over to the carried bend. */
    private static final float POLE_BLIND_SPOT = 0.05f;

    private final Skeleton skeleton;
    private final LimbShape shape;
    private final NaturalBend natural = new NaturalBend();
    private final int parent;
    private float softness;
    private float reach;

    // In the parent's space: from the upper joint to the goal and the pole, and the upper joint's rotation.
    private final Vector3f toGoal = new Vector3f();
    private final Vector3f toPole = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    // In limb space, of unit length: the incoming line from upper joint to tip, and the hinge before and after.
    private final Vector3f chord = new Vector3f();
    private final Vector3f ownHinge = new Vector3f();
    private final Vector3f hinge = new Vector3f();

    private final Vector3f direction = new Vector3f();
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
        parent = skeleton.parent(shape.upper);
        Pose rest = new Pose(skeleton);
        shape.measure(rest);
        float sine = shape.upperBone.cross(shape.lowerBone, hinge).length();
        if (sine > 0.01f * shape.upperBone.length() * shape.lowerBone.length()) {
            setNatural(hinge.normalize(), false);
        } else if (!bendToward(rest, new Vector3f(0, 0, 1), false)) {
            bendToward(rest, new Vector3f(0, 1, 0), false);
        }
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

    /** The last goal's distance from the upper joint, in limb lengths: above 1 it was out of reach. */
    public float reach() {
        return reach;
    }

    /** The limb's length in the pose, in model units. */
    public float length(Pose pose) {
        pose.modelPosition(shape.middle, direction);
        return direction.distance(pose.modelPosition(shape.upper, scratch))
                + direction.distance(pose.modelPosition(shape.tip, scratch));
    }

    /** The unit axis about which the last solve flexed the middle joint, in the space of that joint's parent. */
    public Vector3f bendAxis(Vector3f dest) {
        Orientation frame = shape.middleParent;
        return shape.plain ? dest.set(hinge) : frame.toInner(hinge, dest).mul(frame.mirrored() ? -1 : 1);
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
    public void apply(Pose pose, Vector3fc goal, @Nullable Vector3fc pole) {
        shape.measure(pose);
        pose.translation(shape.upper, scratch);
        pose.pointFromModel(parent, goal, toGoal).sub(scratch);
        if (pole != null) {
            pose.pointFromModel(parent, pole, toPole).sub(scratch);
        }
        float upperLength = shape.upperBone.length();
        float lowerLength = shape.lowerBone.length();
        float length = upperLength + lowerLength;
        float distance = toGoal.length();
        if (!(length > 1e-15f && length + distance < Float.POSITIVE_INFINITY)) {
            reach = distance == 0 ? 0 : Float.MAX_VALUE;
            return;
        }
        // From here on, lengths are in limb lengths.
        float perLength = 1 / length;
        reach = distance * perLength;
        pose.rotation(shape.upper, rotation);
        boolean turned = bendMiddle(pose, upperLength * perLength, lowerLength * perLength, perLength);
        turned |= swingUpper(distance);
        turned |= pole != null && turnToPole();
        if (turned) {
            pose.setRotation(shape.upper, Rotations.normalize(rotation));
            if (shape.looseTip) {
                shape.carryLooseTip(pose);
            }
        }
    }

    /**
     * Flexes the middle joint until the tip is as far from the upper joint as the goal is, and turns {@link #rotation}
     * back so that the tip stays on its line. Leaves that line, in the parent's space, in {@link #direction}.
     */
    private boolean bendMiddle(Pose pose, float a, float b, float perLength) {
        float was = shape.upperBone.add(shape.lowerBone, chord).mul(perLength).length();
        if (a < EPSILON || b < EPSILON) {
            Rotations.rotate(rotation, chord.div(was), direction);
            natural.inLimbSpace(shape, chord, hinge);
            return false;
        }
        Vector3f u = shape.upperBone.mul(perLength / a);
        Vector3f l = shape.lowerBone.mul(perLength / b);
        // For unit vectors an angle θ apart, |u - l| = 2 sin(θ/2) and |u + l| = 2 cos(θ/2).
        float sinWas = 0.5f * u.distance(l);
        float cosWas = 0.5f * Vector3f.length(u.x + l.x, u.y + l.y, u.z + l.z);
        float sine = u.cross(l, ownHinge).length();
        if (sine > 1e-5f) {
            ownHinge.mul(1 / sine);
        } else {
            natural.inLimbSpace(shape, u, ownHinge);
        }
        if (was > 1e-5f) {
            chord.mul(1 / was);
        } else {
            ownHinge.cross(u, chord);
        }
        Rotations.rotate(rotation, chord, direction);

        // The law of cosines, in half angles, which keeps its precision at both ends of the range.
        float gap = Math.abs(a - b);
        float d = wantedDistance(was, gap);
        float quarter = 0.25f / (a * b);
        float sin = d == was ? sinWas : sqrt((1 - d) * (1 + d) * quarter);
        float cos = d == was ? cosWas : sqrt((d - gap) * (d + gap) * quarter);
        hinge.set(ownHinge);
        if (sinWas < natural.clearHalfSine) {
            pickHinge(was, sinWas, 2 * Trig.atan2(sin, cos), perLength);
        }
        if (d == was && (sinWas < EPSILON || hinge.equals(ownHinge))) {
            return false;
        }

        // Straighten about the old hinge and flex about the new; they are mostly the same.
        turn.set(hinge.x * sin, hinge.y * sin, hinge.z * sin, cos)
                .mul(-ownHinge.x * sinWas, -ownHinge.y * sinWas, -ownHinge.z * sinWas, cosWas);
        pose.turnInParent(shape.middle, shape.plain ? turn : shape.middleParent.turnToInner(turn, turn));

        // The tip's line leaves the upper bone at the angle of the point (a + b cos θ, b sin θ).
        turnBy(ownHinge, u.dot(chord), u.cross(chord, scratch).dot(ownHinge), 1);
        rotation.mul(turn);
        turnBy(hinge, a - b + 2 * b * cos * cos, -2 * b * sin * cos, d);
        Rotations.normalize(rotation.mul(turn));
        return true;
    }

    /** The distance to bend to; exactly {@code was} if the difference is only rounding. */
    private float wantedDistance(float was, float gap) {
        float wanted = reach;
        float start = Math.max(1 - softness, was);
        if (softness > 0 && wanted > start && start < 1) {
            wanted = 1 - (1 - start) * Trig.exp((start - wanted) / (1 - start));
        }
        float d = Scalars.clamp(wanted, Math.min(1, gap + EPSILON), 1);
        float change = Math.abs(d - was);
        if (change >= 2 * EPSILON) {
            return d;
        }
        return change <= EPSILON ? was : Scalars.clamp(Scalars.lerp(was, d, change / EPSILON - 1), gap, 1);
    }

    private void pickHinge(float was, float sinWas, float newBend, float perLength) {
        float moved = toGoal.mul(perLength, scratch).fma(-was, direction).length();
        natural.inLimbSpace(shape, shape.upperBone, hinge);
        natural.pick(hinge, ownHinge, shape.upperBone, 2 * Trig.asin(sinWas), newBend, moved);
    }

    /** Swings the tip's line onto the goal, the shortest way, and leaves the new line in {@link #direction}. */
    private boolean swingUpper(float distance) {
        if (reach < EPSILON) {
            return false;
        }
        if (toGoal.mul(1 / distance).distanceSquared(direction) < 0.25f * EPSILON * EPSILON) {
            return false;
        }
        // With h = from + to, the turn is (from × h, |h|² / 2), which stays exact as the two come near opposite.
        float squared = direction.add(toGoal, scratch).lengthSquared();
        if (squared > 1e-11f) {
            direction.cross(scratch, scratch);
        } else {
            Rotations.rotate(rotation, hinge, scratch);
            squared = 0;
        }
        rotation.premul(scratch.x, scratch.y, scratch.z, 0.5f * squared);
        direction.set(toGoal);
        return true;
    }

    /** Rolls the limb about its line until the middle joint faces the pole. */
    private boolean turnToPole() {
        float poleDistance = toPole.length();
        if (!(poleDistance > 1e-15f && poleDistance < Float.POSITIVE_INFINITY)) {
            return false;
        }
        // The pole, in the plane across the line: x where the middle joint sticks out, y a quarter roll on from that.
        Vector3f across = Rotations.rotate(Rotations.normalize(rotation), hinge, scratch);
        float y = -toPole.dot(across) / poleDistance;
        float x = toPole.dot(direction.cross(across, scratch)) / poleDistance;
        float radius = sqrt(x * x + y * y);
        if (radius < POLE_BLIND_SPOT) {
            // The push is askew, so that a goal that passes straight through the pole does not meet its zero.
            float push = POLE_BLIND_SPOT * (1 - Scalars.smoothstep(0, POLE_BLIND_SPOT, radius));
            x += push;
            y += x < push ? push * Math.min(1, (push - x) / (0.5f * POLE_BLIND_SPOT)) : 0;
            radius = sqrt(x * x + y * y);
        }
        if (x >= 0 && Math.abs(y) <= EPSILON * radius) {
            return false;
        }
        turnBy(direction, x, y, radius);
        rotation.premul(turn);
        return true;
    }

    /** Sets {@link #turn}, not normalised, to the angle of the point (x, y), {@code radius} from the origin. */
    private void turnBy(Vector3fc axis, float x, float y, float radius) {
        // tan(θ/2) is both y / (r + x) and (r - x) / y; each is exact on its own side.
        float sin = x >= 0 ? y : radius - x;
        turn.set(axis.x() * sin, axis.y() * sin, axis.z() * sin, x >= 0 ? radius + x : y);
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
        hinge.set(limbSpaceHinge);
        natural.set(bendAxis(scratch), known);
    }
}
