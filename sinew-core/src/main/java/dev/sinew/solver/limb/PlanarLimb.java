package dev.sinew.solver.limb;

import static dev.sinew.math.Scalars.sqrt;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.internal.MotionPlane;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Two-bone IK in 2D: both joints turn about a plane's normal only, and bones and goal count as their shadows on it. */
public final class PlanarLimb {
    /** In limb lengths; less is rounding. */
    private static final float EPSILON = 1e-6f;
    /** In radians: a pose that bends against the natural side by more than this keeps its side. */
    private static final float CLEAR_BEND = Trig.radians(8);

    /** What the last solve flexed the middle joint about, in limb space. */
    public final Vector3f hinge = new Vector3f();
    /** The last goal's distance, in limb lengths. */
    public float reach;

    private final LimbShape shape;
    private final MotionPlane plane;
    private final int parent;
    private final int givenSide;

    // In limb space, within the plane.
    private final Vector3f normal = new Vector3f();
    private final Vector3f toGoal = new Vector3f();
    private final Vector3f toTip = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    private final Quaternionf turn = new Quaternionf();

    public PlanarLimb(Skeleton skeleton, LimbShape shape, Vector3fc normal, int side) {
        this.shape = shape;
        parent = skeleton.parent(shape.upper);
        plane = new MotionPlane(skeleton, parent, normal);
        givenSide = side;
    }

    public void apply(Pose pose, Vector3fc goal, @Nullable Vector3fc pole, NaturalBend natural, float softness) {
        shape.measure(pose);
        Rotations.unrotate(pose.rotation(shape.upper, rotation), plane.normal(pose, normal), normal);
        hinge.set(normal);
        Vector3f upperBone = Vectors.reject(shape.upperBone, normal, shape.upperBone);
        Vector3f lowerBone = Vectors.reject(shape.lowerBone, normal, shape.lowerBone);
        float length = upperBone.length() + lowerBone.length(),
                distance = flatten(pose, goal, toGoal).length();
        if (!(length > 1e-15f && length + distance < Float.POSITIVE_INFINITY)) {
            reach = distance == 0 ? 0 : Float.MAX_VALUE;
            return;
        }
        float upperLength = upperBone.div(length).length(),
                lowerLength = lowerBone.div(length).length();
        reach = distance / length;
        float bend = Vectors.signedAngle(upperBone, lowerBone, normal),
                oldTipDistance = upperBone.add(lowerBone, toTip).length();
        float side = pickSide(pose, pole, natural, bend);
        hinge.mul(side);
        float wanted = TwoBoneKernel.softenedReach(reach, oldTipDistance, softness);
        boolean mustChangeSide = side * bend < 0 && (givenSide != 0 || pole != null);
        if (upperLength > EPSILON
                && lowerLength > EPSILON
                && (Math.abs(wanted - oldTipDistance) > EPSILON || mustChangeSide)) {
            float folded = Math.abs(upperLength - lowerLength),
                    newTipDistance = Scalars.clamp(wanted, Math.min(1, folded), 1);
            float flex = 2
                    * Trig.atan2(
                            sqrt((1 - newTipDistance) * (1 + newTipDistance)),
                            sqrt(Math.max(0, (newTipDistance - folded) * (newTipDistance + folded))));
            Rotations.rotate(Rotations.axisAngle(normal, side * flex - bend, turn), lowerBone, toTip)
                    .add(upperBone);
            pose.turnInParent(shape.middle, shape.plain ? turn : shape.middleParent.turnToInner(turn, turn));
        }
        float swing = reach > EPSILON && Vectors.normalize(toGoal) ? Vectors.signedAngle(toTip, toGoal, normal) : 0;
        if (Math.abs(swing) > EPSILON) {
            pose.setRotation(shape.upper, Rotations.normalize(rotation.mul(Rotations.axisAngle(normal, swing, turn))));
        }
        if (shape.looseTip) {
            shape.carryLooseTip(pose);
        }
    }

    private float pickSide(Pose pose, @Nullable Vector3fc pole, NaturalBend natural, float bend) {
        if (givenSide != 0) {
            return givenSide;
        }
        // A limb that flexes counter-clockwise has its middle joint clockwise of its line.
        float poleSide =
                pole == null ? 0 : flatten(pose, pole, scratch).cross(toGoal).dot(normal);
        if (Math.abs(poleSide) > 1e-5f * toGoal.lengthSquared()) {
            return Math.signum(poleSide);
        }
        if (Math.abs(bend) > CLEAR_BEND) {
            return Math.signum(bend);
        }
        return natural.inLimbSpace(shape, shape.upperBone, scratch).dot(normal) < -1e-3f ? -1 : 1;
    }

    private Vector3f flatten(Pose pose, Vector3fc point, Vector3f dest) {
        float[] l = pose.locals();
        int at = shape.upper * Pose.STRIDE + Pose.TRANSLATION;
        pose.pointFromModel(parent, point, dest).sub(l[at], l[at + 1], l[at + 2]);
        return Vectors.reject(Rotations.unrotate(rotation, dest, dest), normal, dest);
    }
}
