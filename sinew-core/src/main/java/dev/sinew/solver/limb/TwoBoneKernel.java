package dev.sinew.solver.limb;

import static dev.sinew.math.Scalars.sqrt;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic of {@link dev.sinew.solver.TwoBoneSolver}. A solve is {@link #begin}, {@link #bendMiddle}, {@link
 * #swingUpper}, {@link #turnToPole} and {@link #write}.
 *
 * <p>Lengths are in limb lengths, and vectors start at the upper joint. A name that ends in {@code Ps} is in the space
 * of that joint's parent, and one in {@code Ls} in {@linkplain LimbShape limb space}. For speed, vectors are plain
 * floats, an angle θ is the point (x, y) = radius × (cos θ, sin θ), and rotations are multiplied up unnormalised until
 * they are written.
 *
 * <p>The crowd's {@code LimbKernel} does the usual path through these stages in SIMD lanes, operation for operation. So
 * the order of each sum matters, or the two would differ in their last bits.
 */
public final class TwoBoneKernel {
    /** In limb lengths: less is rounding. Near full extension it would still flex the limb visibly. */
    private static final float EPSILON = 1e-6f;
    /** A sine, or a length in limb lengths, under this is too rounded to give a direction. */
    private static final float DIRECTIONLESS = 1e-5f;
    /**
     * Within this sine (3°) of the line to the goal, a pole hands over to the bend that the limb has. More ignores poles
     * that are meant; less spins the limb faster as the goal passes the pole.
     */
    private static final float POLE_BLIND_SPOT = 0.05f;

    /** The goal's distance from the upper joint. */
    public float reach;

    private final LimbShape shape;
    private final NaturalBend natural;

    // The triangle of the three joints, before and after bendMiddle.
    private float inverseLimbLength;
    private float upperLength, lowerLength;
    private float oldTipDistance, newTipDistance;
    // The angle at the middle joint, from straight, at the radius upperLength × lowerLength.
    private float oldBendX, oldBendY, newBendX, newBendY;
    // The angle at the upper joint, from its bone to the tip, as the pose has it.
    private float oldTipAngleX, oldTipAngleY, oldTipAngleRadius;

    // The upper joint's rotation so far.
    private float rotationX, rotationY, rotationZ, rotationW;
    // Unit vectors toward the goal, toward the tip so far, and along the hinge so far.
    private float goalPsX, goalPsY, goalPsZ;
    private float tipPsX, tipPsY, tipPsZ;
    private float hingePsX, hingePsY, hingePsZ;
    // The unit hinge that the pose bends about, and the one that the result does.
    private float oldHingeLsX, oldHingeLsY, oldHingeLsZ;
    private float newHingeLsX, newHingeLsY, newHingeLsZ;
    // The vector to the pole, in the parent's units, and 1 over its length; that is 0 with no pole.
    private float polePsX, polePsY, polePsZ, inversePoleDistance;

    private boolean hingeChanged;
    private boolean middleTurned;
    private final Quaternionf middleTurnLs = new Quaternionf();

    private final Vector3f upperDirectionLs = new Vector3f();
    private final Vector3f oldHingeLs = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    public TwoBoneKernel(LimbShape shape, NaturalBend natural) {
        this.shape = shape;
        this.natural = natural;
    }

    /** The hinge that the last solve used, in limb space. */
    public Vector3f hinge(Vector3f dest) {
        return dest.set(newHingeLsX, newHingeLsY, newHingeLsZ);
    }

    /** Takes the measured shape, a goal and any pole; false if there is no limb or no finite goal. */
    public boolean begin(Pose pose, Vector3f goalPs, @Nullable Vector3f polePs, float softness) {
        float[] locals = pose.locals();
        int translation = shape.upper * Pose.STRIDE + Pose.TRANSLATION,
                rotation = shape.upper * Pose.STRIDE + Pose.ROTATION;
        float originX = locals[translation], originY = locals[translation + 1], originZ = locals[translation + 2];
        rotationX = locals[rotation];
        rotationY = locals[rotation + 1];
        rotationZ = locals[rotation + 2];
        rotationW = locals[rotation + 3];
        middleTurned = false;
        inversePoleDistance = 0;
        if (polePs != null) {
            setPole(polePs.x - originX, polePs.y - originY, polePs.z - originZ);
        }

        // The sides of the triangle, and the goal. As a function of its own, this measured 3% slower.
        float x = goalPs.x - originX, y = goalPs.y - originY, z = goalPs.z - originZ;
        Vector3f upperBone = shape.upperBone, lowerBone = shape.lowerBone;
        float upper = length(upperBone.x, upperBone.y, upperBone.z);
        float lower = length(lowerBone.x, lowerBone.y, lowerBone.z);
        float toGoal = length(x, y, z);
        float toTip = length(upperBone.x + lowerBone.x, upperBone.y + lowerBone.y, upperBone.z + lowerBone.z);
        if (!(upper + lower > 1e-15f && upper + lower + toGoal < Float.POSITIVE_INFINITY)) {
            reach = toGoal == 0 ? 0 : Float.MAX_VALUE;
            return false;
        }
        inverseLimbLength = 1 / (upper + lower);
        upperLength = upper * inverseLimbLength;
        lowerLength = lower * inverseLimbLength;
        oldTipDistance = toTip * inverseLimbLength;
        reach = toGoal * inverseLimbLength;
        float toUnit = toGoal > 0 ? 1 / toGoal : 0;
        goalPsX = x * toUnit;
        goalPsY = y * toUnit;
        goalPsZ = z * toUnit;
        newTipDistance = possibleTipDistance(softenedReach(reach, oldTipDistance, softness));
        return true;
    }

    private void setPole(float x, float y, float z) {
        polePsX = x;
        polePsY = y;
        polePsZ = z;
        float distance = length(x, y, z);
        inversePoleDistance = distance > 1e-15f ? 1 / distance : 0;
    }

    /** Soft IK: over the last {@code softness} of its length, the limb nears full extension exponentially. */
    static float softenedReach(float reach, float oldTipDistance, float softness) {
        if (softness > 0) {
            float start = Math.max(1 - softness, oldTipDistance);
            if (reach > start && start < 1) {
                return 1 - (1 - start) * Trig.exp((start - reach) / (1 - start));
            }
        }
        return reach;
    }

    /**
     * The nearest distance that the bones can span. It is exactly the old one if the difference is only rounding, or if
     * a bone has no length and nothing can bend.
     */
    private float possibleTipDistance(float wanted) {
        float folded = Math.abs(upperLength - lowerLength);
        if (folded > 1 - 2 * EPSILON) {
            return oldTipDistance;
        }
        float distance = Scalars.clamp(wanted, folded + EPSILON, 1);
        float change = Math.abs(distance - oldTipDistance);
        if (change >= 2 * EPSILON) {
            return distance;
        }
        return change <= EPSILON
                ? oldTipDistance
                : Scalars.clamp(Scalars.lerp(oldTipDistance, distance, change / EPSILON - 1), folded, 1);
    }

    /**
     * Flexes the middle joint until the tip is at its new distance, and turns the upper joint back so that the tip
     * keeps its direction. Returns whether anything turned.
     */
    public boolean bendMiddle() {
        measureOldAngles();
        findNewBend();
        hingeChanged = chooseHinge();
        if (newTipDistance == oldTipDistance && (!hingeChanged || oldBendY < EPSILON * bendRadius())) {
            return false;
        }
        keepTipDirection();
        middleTurned = true;
        return true;
    }

    /** Turns the upper joint by the change in the angle between its bone and the tip. */
    private void keepTipDirection() {
        // For that angle φ: ad cos φ = (a² - b² + d²) / 2, and ad sin φ = ab sin θ, as both are twice the triangle's
        // area.
        float newX = 0.5f * ((upperLength - lowerLength) + newTipDistance * newTipDistance);
        float newRadius = upperLength * newTipDistance, scale = 1 / (oldTipAngleRadius * newRadius);
        float sin = halfSine(oldTipAngleX, oldTipAngleY, oldTipAngleRadius) * scale;
        float cos = halfCosine(oldTipAngleX, oldTipAngleY, oldTipAngleRadius) * scale;
        turnAndBack(sin, cos, halfSine(newX, newBendY, newRadius), halfCosine(newX, newBendY, newRadius), turn);

        setRotationToProduct(rotationX, rotationY, rotationZ, rotationW, turn.x, turn.y, turn.z, turn.w);
    }

    /** The middle joint's turn is the inverse of one by its old bend and back by its new. */
    private void findMiddleTurn() {
        float radius = bendRadius(), scale = 1 / radius;
        float sin = halfSine(oldBendX, oldBendY, radius) * scale, cos = halfCosine(oldBendX, oldBendY, radius) * scale;
        turnAndBack(
                        sin,
                        cos,
                        halfSine(newBendX, newBendY, radius),
                        halfCosine(newBendX, newBendY, radius),
                        middleTurnLs)
                .conjugate();
    }

    private float bendRadius() {
        return upperLength * lowerLength;
    }

    /** Sets the two angles, the hinge and the tip's direction as the pose has them. The locals are in limb space. */
    private void measureOldAngles() {
        Vector3f upper = shape.upperBone, lower = shape.lowerBone;
        float upperX = upper.x * inverseLimbLength,
                upperY = upper.y * inverseLimbLength,
                upperZ = upper.z * inverseLimbLength;
        float lowerX = lower.x * inverseLimbLength,
                lowerY = lower.y * inverseLimbLength,
                lowerZ = lower.z * inverseLimbLength;
        float tipX = upperX + lowerX, tipY = upperY + lowerY, tipZ = upperZ + lowerZ;
        float crossX = upperY * lowerZ - upperZ * lowerY;
        float crossY = upperZ * lowerX - upperX * lowerZ;
        float crossZ = upperX * lowerY - upperY * lowerX;
        // upper × tip = upper × lower, so one cross product serves both angles.
        oldBendX = upperX * lowerX + upperY * lowerY + upperZ * lowerZ;
        oldBendY = length(crossX, crossY, crossZ);
        findOldHinge(crossX, crossY, crossZ);
        if (oldTipDistance > DIRECTIONLESS) {
            float toUnit = 1 / oldTipDistance;
            oldTipAngleX = upperX * tipX + upperY * tipY + upperZ * tipZ;
            oldTipAngleY = oldBendY;
            oldTipAngleRadius = upperLength * oldTipDistance;
            setTipFromLimbSpace(tipX * toUnit, tipY * toUnit, tipZ * toUnit);
        } else {
            takeFoldedTip(upperX, upperY, upperZ);
        }
    }

    /** The unit cross product of the bones or, where they lie in one line, the natural hinge. */
    private void findOldHinge(float crossX, float crossY, float crossZ) {
        if (oldBendY > DIRECTIONLESS * bendRadius() && oldBendY > 0) {
            float toUnit = 1 / oldBendY;
            setBothHinges(crossX * toUnit, crossY * toUnit, crossZ * toUnit);
        } else {
            upperDirectionLs
                    .set(upperLength > EPSILON ? shape.upperBone : shape.lowerBone)
                    .normalize();
            natural.inLimbSpace(shape, upperDirectionLs, scratch);
            setBothHinges(scratch.x, scratch.y, scratch.z);
        }
    }

    /** Folded flat, the tip lies on the upper joint, and would leave it at a right angle to the bones. */
    private void takeFoldedTip(float upperX, float upperY, float upperZ) {
        oldTipAngleX = 0;
        oldTipAngleY = 1;
        oldTipAngleRadius = 1;
        setTipFromLimbSpace(
                (oldHingeLsY * upperZ - oldHingeLsZ * upperY) / upperLength,
                (oldHingeLsZ * upperX - oldHingeLsX * upperZ) / upperLength,
                (oldHingeLsX * upperY - oldHingeLsY * upperX) / upperLength);
    }

    /**
     * The law of cosines, for bones a and b with a + b = 1 and a tip at the distance d. For the bend θ it goes by 4ab
     * sin²(θ/2) = 1 - d² and 4ab cos²(θ/2) = d² - (a - b)², which keep their precision at both ends.
     */
    private void findNewBend() {
        float distance = newTipDistance, difference = upperLength - lowerLength;
        if (distance == oldTipDistance) {
            newBendX = oldBendX;
            newBendY = oldBendY;
        } else {
            float sineSquared = (1 - distance) * (1 + distance);
            float cosineSquared = (distance - difference) * (distance + difference);
            newBendX = 0.25f * (cosineSquared - sineSquared);
            newBendY = 0.5f * sqrt(sineSquared * cosineSquared);
        }
    }

    /** Sets the hinge to bend about, and returns whether that is another than the pose's. */
    private boolean chooseHinge() {
        boolean nearlyStraight = oldBendX > natural.clearCosine * bendRadius();
        if (nearlyStraight && upperLength > EPSILON && lowerLength > EPSILON && !bendsNaturally()) {
            blendWithNaturalHinge();
            return !(newHingeLsX == oldHingeLsX && newHingeLsY == oldHingeLsY && newHingeLsZ == oldHingeLsZ);
        }
        setHingeFromLimbSpace(oldHingeLsX, oldHingeLsY, oldHingeLsZ);
        return false;
    }

    /** Whether the pose's hinge is the natural one but for rounding, as on most rigs, so that there is no choice. */
    private boolean bendsNaturally() {
        return shape.plain && natural.axis.distanceSquared(oldHingeLsX, oldHingeLsY, oldHingeLsZ) < 1e-10f;
    }

    private void blendWithNaturalHinge() {
        float bendBefore = Trig.atan2(oldBendY, oldBendX), bendAfter = Trig.atan2(newBendY, newBendX);
        float tipToGoal = length(
                goalPsX * reach - tipPsX * oldTipDistance,
                goalPsY * reach - tipPsY * oldTipDistance,
                goalPsZ * reach - tipPsZ * oldTipDistance);
        shape.upperBone.mul(inverseLimbLength / upperLength, upperDirectionLs);
        oldHingeLs.set(oldHingeLsX, oldHingeLsY, oldHingeLsZ);
        Vector3f hingeLs = natural.inLimbSpace(shape, upperDirectionLs, scratch);
        natural.pick(hingeLs, oldHingeLs, upperDirectionLs, bendBefore, bendAfter, tipToGoal, false);
        newHingeLsX = hingeLs.x;
        newHingeLsY = hingeLs.y;
        newHingeLsZ = hingeLs.z;
        if (!NaturalBend.isVisible(bendBefore)) {
            natural.inLimbSpace(shape, upperDirectionLs, hingeLs);
            natural.pick(hingeLs, oldHingeLs, upperDirectionLs, bendBefore, bendAfter, tipToGoal, true);
        }
        // The hinge is square to the upper bone, and the later stages need it square to the tip's direction.
        Rotations.rotate(
                Rotations.axisAngle(oldHingeLs, Trig.atan2(oldTipAngleY, oldTipAngleX), turn), hingeLs, hingeLs);
        setHingeFromLimbSpace(hingeLs.x, hingeLs.y, hingeLs.z);
    }

    /** The turn, in limb space, by one angle about the old hinge and back by another about the new, given their halves. */
    private Quaternionf turnAndBack(float sin, float cos, float sinBack, float cosBack, Quaternionf dest) {
        if (hingeChanged) {
            return dest.set(oldHingeLsX * sin, oldHingeLsY * sin, oldHingeLsZ * sin, cos)
                    .mul(-newHingeLsX * sinBack, -newHingeLsY * sinBack, -newHingeLsZ * sinBack, cosBack);
        }
        // About one axis, it is the difference of the angles.
        float sinNet = sin * cosBack - cos * sinBack;
        return dest.set(
                oldHingeLsX * sinNet, oldHingeLsY * sinNet, oldHingeLsZ * sinNet, cos * cosBack + sin * sinBack);
    }

    /** Swings the tip's direction onto the goal's, the shortest way, and the hinge with it. Returns whether it turned. */
    public boolean swingUpper() {
        float missX = goalPsX - tipPsX, missY = goalPsY - tipPsY, missZ = goalPsZ - tipPsZ;
        if (reach < EPSILON || missX * missX + missY * missY + missZ * missZ < 0.25f * EPSILON * EPSILON) {
            return false;
        }
        // With sum = tip + goal, the turn is (tip × sum, |sum|² / 2), which stays exact as the two come near opposite.
        // Whatever is square to the tip's direction, as the hinge is, it reflects in the plane across the sum.
        float sumX = tipPsX + goalPsX, sumY = tipPsY + goalPsY, sumZ = tipPsZ + goalPsZ;
        float halfSquare = 0.5f * (sumX * sumX + sumY * sumY + sumZ * sumZ);
        if (halfSquare > 1e-11f) {
            turnUpper(
                    tipPsY * sumZ - tipPsZ * sumY,
                    tipPsZ * sumX - tipPsX * sumZ,
                    tipPsX * sumY - tipPsY * sumX,
                    halfSquare);
            float alongSum = (hingePsX * sumX + hingePsY * sumY + hingePsZ * sumZ) / halfSquare;
            hingePsX -= alongSum * sumX;
            hingePsY -= alongSum * sumY;
            hingePsZ -= alongSum * sumZ;
        } else {
            // Exactly opposite: a half turn about the hinge.
            turnUpper(hingePsX, hingePsY, hingePsZ, 0);
        }
        tipPsX = goalPsX;
        tipPsY = goalPsY;
        tipPsZ = goalPsZ;
        return true;
    }

    /** Rolls the limb about the tip's direction until the middle joint faces the pole. Returns whether it turned. */
    public boolean turnToPole() {
        if (inversePoleDistance == 0) {
            return false;
        }
        // The pole's direction, seen along the limb: x where the middle joint sticks out, y a quarter roll on from
        // that.
        float x = (hingePsX * (polePsY * tipPsZ - polePsZ * tipPsY)
                        + hingePsY * (polePsZ * tipPsX - polePsX * tipPsZ)
                        + hingePsZ * (polePsX * tipPsY - polePsY * tipPsX))
                * inversePoleDistance;
        float y = -(polePsX * hingePsX + polePsY * hingePsY + polePsZ * hingePsZ) * inversePoleDistance;
        float radius = sqrt(x * x + y * y);
        if (radius < POLE_BLIND_SPOT) {
            // Push the point toward no roll. The push is askew, so that a goal that passes straight through the pole
            // does not meet its zero.
            float push = POLE_BLIND_SPOT * (1 - Scalars.smoothstep(0, POLE_BLIND_SPOT, radius));
            y += push * Scalars.clamp(-x / (0.5f * POLE_BLIND_SPOT), 0, 1);
            x += push;
            radius = sqrt(x * x + y * y);
        }
        return rollUpper(x, y, radius);
    }

    /** Rolls by the angle of the point (x, y): as for {@link #halfSine}, but y may be negative. */
    private boolean rollUpper(float x, float y, float radius) {
        if (Math.abs(y) <= EPSILON * radius && x >= 0) {
            return false;
        }
        float halfSine = y + Math.copySign(1f, y) * (radius - x), halfCosine = halfCosine(x, Math.abs(y), radius);
        turnUpper(tipPsX * halfSine, tipPsY * halfSine, tipPsZ * halfSine, halfCosine);
        return true;
    }

    /**
     * Writes both joints at once, so that the CPU waits for the two square roots together. No stage needs the middle
     * joint's turn, so it is found here, while the upper joint's is still being worked out.
     */
    public void write(Pose pose) {
        if (middleTurned) {
            findMiddleTurn();
            pose.turnInParent(
                    shape.middle,
                    shape.plain ? middleTurnLs : shape.middleParent.turnToInner(middleTurnLs, middleTurnLs));
        }
        pose.setRotation(shape.upper, Rotations.normalize(turn.set(rotationX, rotationY, rotationZ, rotationW)));
    }

    private void setBothHinges(float x, float y, float z) {
        oldHingeLsX = x;
        oldHingeLsY = y;
        oldHingeLsZ = z;
        newHingeLsX = x;
        newHingeLsY = y;
        newHingeLsZ = z;
    }

    /** Rotates a vector by the upper joint's rotation, which must still be the pose's. */
    private void setTipFromLimbSpace(float x, float y, float z) {
        float qx = rotationX, qy = rotationY, qz = rotationZ, qw = rotationW;
        float tx = 2 * (qy * z - qz * y), ty = 2 * (qz * x - qx * z), tz = 2 * (qx * y - qy * x);
        tipPsX = (x + qw * tx) + (qy * tz - qz * ty);
        tipPsY = (y + qw * ty) + (qz * tx - qx * tz);
        tipPsZ = (z + qw * tz) + (qx * ty - qy * tx);
    }

    /** As {@link #setTipFromLimbSpace}. */
    private void setHingeFromLimbSpace(float x, float y, float z) {
        float qx = rotationX, qy = rotationY, qz = rotationZ, qw = rotationW;
        float tx = 2 * (qy * z - qz * y), ty = 2 * (qz * x - qx * z), tz = 2 * (qx * y - qy * x);
        hingePsX = (x + qw * tx) + (qy * tz - qz * ty);
        hingePsY = (y + qw * ty) + (qz * tx - qx * tz);
        hingePsZ = (z + qw * tz) + (qx * ty - qy * tx);
    }

    /** Turns the upper joint by a quaternion of its parent's space. */
    private void turnUpper(float x, float y, float z, float w) {
        setRotationToProduct(x, y, z, w, rotationX, rotationY, rotationZ, rotationW);
    }

    private void setRotationToProduct(float ax, float ay, float az, float aw, float bx, float by, float bz, float bw) {
        rotationX = (aw * bx + ax * bw) + (ay * bz - az * by);
        rotationY = (aw * by + ay * bw) + (az * bx - ax * bz);
        rotationZ = (aw * bz + az * bw) + (ax * by - ay * bx);
        rotationW = (aw * bw - ax * bx) - (ay * by + az * bz);
    }

    /**
     * For y of 0 or more, tan(θ/2) is both y / (r + x) and (r - x) / y, each exact on its own side of the circle. So it is
     * also the sum of the numerators, which this is, over the sum of the denominators, and that is exact all round.
     */
    private static float halfSine(float x, float y, float radius) {
        return y + (radius - x);
    }

    /** With {@link #halfSine}, the parts of the angle's quaternion up to a common factor. */
    private static float halfCosine(float x, float y, float radius) {
        return (radius + x) + y;
    }

    private static float length(float x, float y, float z) {
        return sqrt(x * x + y * y + z * z);
    }
}
