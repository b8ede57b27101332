package dev.sinew.solver.limb;

import static dev.sinew.math.Scalars.sqrt;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic of {@link TwoBoneSolver}, stage by stage, on plain floats and without trigonometry. Lengths are in limb
 * lengths. An angle is a point (x, y) on a circle, and turns are multiplied up unnormalised until they are written.
 *
 * <p>The crowd's {@code LimbKernel} does the usual path through these stages in SIMD lanes, operation for operation.
 */
public final class TwoBoneKernel {
    /** Lengths under this are rounding. Near full extension they would still flex the limb visibly. */
    private static final float EPSILON = 1e-6f;
    /** A sine or a length under this gives no direction. */
    private static final float DIRECTIONLESS = 1e-5f;
    /** Within this sine (3°) of the line to the goal, a pole hands over to the carried bend. */
    private static final float POLE_BLIND_SPOT = 0.05f;

    /** The goal's distance from the upper joint. */
    public float reach;

    private final LimbShape shape;
    private final NaturalBend natural;

    // The bones' lengths, and the distance from the upper joint to the tip as it was and as it is to be.
    private float a, b, was, wanted;
    private float perLength;
    // In the parent's space: the upper joint and its rotation so far; then unit vectors toward the goal, along the
    // line to the tip, and along the hinge.
    private float originX, originY, originZ;
    private float qx, qy, qz, qw;
    private float goalX, goalY, goalZ;
    private float lineX, lineY, lineZ;
    private float acrossX, acrossY, acrossZ;
    // In limb space: the hinge as the pose has it, and the one to use.
    private float ownX, ownY, ownZ;
    private float hingeX, hingeY, hingeZ;
    // From the upper joint to the pole, and 1 over that distance; 0 with no pole to turn to.
    private float poleX, poleY, poleZ, perPole;
    private boolean flexed;
    /** The middle joint's turn, in limb space, if it is {@link #flexed}. */
    private final Quaternionf flex = new Quaternionf();

    private final Vector3f upperDirection = new Vector3f();
    private final Vector3f own = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    public TwoBoneKernel(LimbShape shape, NaturalBend natural) {
        this.shape = shape;
        this.natural = natural;
    }

    /** The hinge that the last solve used, in limb space. */
    public Vector3f hinge(Vector3f dest) {
        return dest.set(hingeX, hingeY, hingeZ);
    }

    /** Takes the measured shape and a goal and any pole in the parent's space; false if there is no limb or no finite goal. */
    public boolean begin(Pose pose, Vector3f goal, @Nullable Vector3f pole, float softness) {
        float[] locals = pose.locals();
        int at = shape.upper * Pose.STRIDE;
        originX = locals[at];
        originY = locals[at + 1];
        originZ = locals[at + 2];
        qx = locals[at + 3];
        qy = locals[at + 4];
        qz = locals[at + 5];
        qw = locals[at + 6];
        flexed = false;
        perPole = 0;
        if (pole != null) {
            takePole(pole);
        }
        Vector3f u = shape.upperBone, l = shape.lowerBone;
        float x = goal.x - originX, y = goal.y - originY, z = goal.z - originZ;
        float upper = length(u.x, u.y, u.z), lower = length(l.x, l.y, l.z), distance = length(x, y, z);
        float chord = length(u.x + l.x, u.y + l.y, u.z + l.z);
        if (!(upper + lower > 1e-15f && upper + lower + distance < Float.POSITIVE_INFINITY)) {
            reach = distance == 0 ? 0 : Float.MAX_VALUE;
            return false;
        }
        perLength = 1 / (upper + lower);
        a = upper * perLength;
        b = lower * perLength;
        was = chord * perLength;
        reach = distance * perLength;
        float perDistance = distance > 0 ? 1 / distance : 0;
        goalX = x * perDistance;
        goalY = y * perDistance;
        goalZ = z * perDistance;
        wanted = wantedDistance(softness);
        return true;
    }

    private void takePole(Vector3f pole) {
        poleX = pole.x - originX;
        poleY = pole.y - originY;
        poleZ = pole.z - originZ;
        float distance = length(poleX, poleY, poleZ);
        perPole = distance > 1e-15f ? 1 / distance : 0;
    }

    /** Exactly {@link #was} if the difference is only rounding, or if a bone has no length and nothing can bend. */
    private float wantedDistance(float softness) {
        float d = reach;
        if (softness > 0) {
            float start = Math.max(1 - softness, was);
            d = d > start && start < 1 ? 1 - (1 - start) * Trig.exp((start - d) / (1 - start)) : d;
        }
        float gap = Math.abs(a - b);
        if (gap > 1 - 2 * EPSILON) {
            return was;
        }
        d = Scalars.clamp(d, gap + EPSILON, 1);
        float change = Math.abs(d - was);
        if (change >= 2 * EPSILON) {
            return d;
        }
        return change <= EPSILON ? was : Scalars.clamp(Scalars.lerp(was, d, change / EPSILON - 1), gap, 1);
    }

    /**
     * Flexes the middle joint until the tip is at the wanted distance, and turns the upper joint back so that the tip
     * stays on its line. Returns whether anything turned.
     */
    public boolean bendMiddle() {
        Vector3f u = shape.upperBone, l = shape.lowerBone;
        float ux = u.x * perLength, uy = u.y * perLength, uz = u.z * perLength;
        float lx = l.x * perLength, ly = l.y * perLength, lz = l.z * perLength;
        float cx = ux + lx, cy = uy + ly, cz = uz + lz;
        float nx = uy * lz - uz * ly, ny = uz * lx - ux * lz, nz = ux * ly - uy * lx;
        // The bend as it was, at radius ab, and the line's angle from the upper bone, at radius a × was.
        float ab = a * b;
        float xWas = ux * lx + uy * ly + uz * lz, yWas = length(nx, ny, nz);
        float xLine = ux * cx + uy * cy + uz * cz, yLine = yWas, lineRadius = a * was;
        if (yWas > DIRECTIONLESS * ab && yWas > 0) {
            float scale = 1 / yWas;
            setOwnHinge(nx * scale, ny * scale, nz * scale);
        } else {
            takeNaturalHinge();
        }
        if (was > DIRECTIONLESS) {
            float scale = 1 / was;
            setLine(cx * scale, cy * scale, cz * scale);
        } else {
            // Folded flat, the line is square to the bones.
            setLine((ownY * uz - ownZ * uy) / a, (ownZ * ux - ownX * uz) / a, (ownX * uy - ownY * ux) / a);
            xLine = 0;
            yLine = 1;
            lineRadius = 1;
        }

        // The law of cosines, by 4ab sin²(θ/2) and 4ab cos²(θ/2), which keep their precision at both ends.
        float gap = a - b, d = wanted;
        float sines = (1 - d) * (1 + d), cosines = (d - gap) * (d + gap);
        float x = d == was ? xWas : 0.25f * (cosines - sines);
        float y = d == was ? yWas : 0.5f * sqrt(sines * cosines);
        boolean picked = xWas > natural.clearCosine * ab && a > EPSILON && b > EPSILON && !bendsNaturally();
        if (picked) {
            pickHinge(Trig.atan2(yWas, xWas), Trig.atan2(y, x), Trig.atan2(yLine, xLine));
        } else {
            setAcross(ownX, ownY, ownZ);
        }
        boolean rehinged = picked && !(hingeX == ownX && hingeY == ownY && hingeZ == ownZ);
        if (d == was && (!rehinged || yWas < EPSILON * ab)) {
            return false;
        }
        // The line left the upper bone at one angle, and leaves it at another now.
        float xNow = 0.5f * (gap + d * d), radius = a * d, scale = 1 / (lineRadius * radius);
        float sin = halfSine(xLine, yLine, lineRadius) * scale, cos = halfCosine(xLine, yLine, lineRadius) * scale;
        turnAndBack(sin, cos, halfSine(xNow, y, radius), halfCosine(xNow, y, radius), rehinged, turn);
        setProduct(qx, qy, qz, qw, turn.x, turn.y, turn.z, turn.w);
        // The middle joint's turn is the inverse of one from its old bend and back by its new.
        scale = 1 / ab;
        sin = halfSine(xWas, yWas, ab) * scale;
        cos = halfCosine(xWas, yWas, ab) * scale;
        turnAndBack(sin, cos, halfSine(x, y, ab), halfCosine(x, y, ab), rehinged, flex);
        flex.conjugate();
        flexed = true;
        return true;
    }

    /** (own × sin, cos) × (-hinge × sinBack, cosBack), which is a difference of angles if the two axes are the same. */
    private void turnAndBack(float sin, float cos, float sinBack, float cosBack, boolean rehinged, Quaternionf dest) {
        if (rehinged) {
            dest.set(ownX * sin, ownY * sin, ownZ * sin, cos)
                    .mul(-hingeX * sinBack, -hingeY * sinBack, -hingeZ * sinBack, cosBack);
        } else {
            float net = sin * cosBack - cos * sinBack;
            dest.set(ownX * net, ownY * net, ownZ * net, cos * cosBack + sin * sinBack);
        }
    }

    /** Swings the tip's line onto the goal, the shortest way, and the hinge with it. */
    public boolean swingUpper() {
        float dx = goalX - lineX, dy = goalY - lineY, dz = goalZ - lineZ;
        if (reach < EPSILON || dx * dx + dy * dy + dz * dz < 0.25f * EPSILON * EPSILON) {
            return false;
        }
        // With h = from + to, the turn is (from × h, |h|² / 2), which stays exact as the two come near opposite. It
        // reflects whatever is square to the line in the plane across h.
        float hx = lineX + goalX, hy = lineY + goalY, hz = lineZ + goalZ;
        float half = 0.5f * (hx * hx + hy * hy + hz * hz);
        if (half > 1e-11f) {
            turnBefore(lineY * hz - lineZ * hy, lineZ * hx - lineX * hz, lineX * hy - lineY * hx, half);
            float along = (acrossX * hx + acrossY * hy + acrossZ * hz) / half;
            acrossX -= along * hx;
            acrossY -= along * hy;
            acrossZ -= along * hz;
        } else {
            turnBefore(acrossX, acrossY, acrossZ, 0);
        }
        lineX = goalX;
        lineY = goalY;
        lineZ = goalZ;
        return true;
    }

    /** Rolls the limb about its line until the middle joint faces the pole. */
    public boolean turnToPole() {
        if (perPole == 0) {
            return false;
        }
        // The pole, seen along the line: x where the middle joint sticks out, y a quarter roll on from that.
        float px = poleX, py = poleY, pz = poleZ, scale = perPole;
        float x = (acrossX * (py * lineZ - pz * lineY)
                        + acrossY * (pz * lineX - px * lineZ)
                        + acrossZ * (px * lineY - py * lineX))
                * scale;
        float y = -(px * acrossX + py * acrossY + pz * acrossZ) * scale;
        float radius = sqrt(x * x + y * y);
        if (radius < POLE_BLIND_SPOT) {
            // The push is askew, so that a goal that passes straight through the pole does not meet its zero.
            float push = POLE_BLIND_SPOT * (1 - Scalars.smoothstep(0, POLE_BLIND_SPOT, radius));
            y += push * Scalars.clamp(-x / (0.5f * POLE_BLIND_SPOT), 0, 1);
            x += push;
            radius = sqrt(x * x + y * y);
        }
        if (Math.abs(y) <= EPSILON * radius && x >= 0) {
            return false;
        }
        float sin = y + Math.copySign(1f, y) * (radius - x);
        turnBefore(lineX * sin, lineY * sin, lineZ * sin, halfCosine(x, Math.abs(y), radius));
        return true;
    }

    /** Both joints at once, so that the CPU waits for the two square roots together. */
    public void write(Pose pose) {
        if (flexed) {
            pose.turnInParent(shape.middle, shape.plain ? flex : shape.middleParent.turnToInner(flex, flex));
        }
        pose.setRotation(shape.upper, Rotations.normalize(turn.set(qx, qy, qz, qw)));
    }

    /** Whether the pose's hinge is the natural one but for rounding, as on most rigs, so that there is nothing to pick. */
    private boolean bendsNaturally() {
        return shape.plain && natural.axis.distanceSquared(ownX, ownY, ownZ) < 1e-10f;
    }

    private void takeNaturalHinge() {
        upperDirection.set(a > EPSILON ? shape.upperBone : shape.lowerBone).normalize();
        natural.inLimbSpace(shape, upperDirection, scratch);
        setOwnHinge(scratch.x, scratch.y, scratch.z);
    }

    private void pickHinge(float bend, float newBend, float lineAngle) {
        float moved = length(goalX * reach - lineX * was, goalY * reach - lineY * was, goalZ * reach - lineZ * was);
        natural.inLimbSpace(shape, shape.upperBone.mul(perLength / a, upperDirection), scratch);
        natural.pick(scratch, own.set(ownX, ownY, ownZ), upperDirection, bend, newBend, moved, false);
        hingeX = scratch.x;
        hingeY = scratch.y;
        hingeZ = scratch.z;
        if (!NaturalBend.isVisible(bend)) {
            natural.pick(
                    natural.inLimbSpace(shape, upperDirection, scratch),
                    own,
                    upperDirection,
                    bend,
                    newBend,
                    moved,
                    true);
        }
        Rotations.rotate(Rotations.axisAngle(own, lineAngle, turn), scratch, scratch);
        setAcross(scratch.x, scratch.y, scratch.z);
    }

    private void setOwnHinge(float x, float y, float z) {
        ownX = x;
        ownY = y;
        ownZ = z;
        hingeX = x;
        hingeY = y;
        hingeZ = z;
    }

    /** From limb space, while the upper joint is still as it came. */
    private void setLine(float x, float y, float z) {
        float tx = 2 * (qy * z - qz * y), ty = 2 * (qz * x - qx * z), tz = 2 * (qx * y - qy * x);
        lineX = (x + qw * tx) + (qy * tz - qz * ty);
        lineY = (y + qw * ty) + (qz * tx - qx * tz);
        lineZ = (z + qw * tz) + (qx * ty - qy * tx);
    }

    /** From limb space, while the upper joint is still as it came. */
    private void setAcross(float x, float y, float z) {
        float tx = 2 * (qy * z - qz * y), ty = 2 * (qz * x - qx * z), tz = 2 * (qx * y - qy * x);
        acrossX = (x + qw * tx) + (qy * tz - qz * ty);
        acrossY = (y + qw * ty) + (qz * tx - qx * tz);
        acrossZ = (z + qw * tz) + (qx * ty - qy * tx);
    }

    /** Turns the upper joint in its parent's space. */
    private void turnBefore(float x, float y, float z, float w) {
        setProduct(x, y, z, w, qx, qy, qz, qw);
    }

    private void setProduct(float ax, float ay, float az, float aw, float bx, float by, float bz, float bw) {
        qx = (aw * bx + ax * bw) + (ay * bz - az * by);
        qy = (aw * by + ay * bw) + (az * bx - ax * bz);
        qz = (aw * bz + az * bw) + (ax * by - ay * bx);
        qw = (aw * bw - ax * bx) - (ay * by + az * bz);
    }

    // For y of 0 or more, tan(θ/2) is both y / (r + x) and (r - x) / y, each exact on its own side. So it is the sum
    // over the sum too, which is exact all round. These two are that numerator and denominator.

    private static float halfSine(float x, float y, float radius) {
        return y + (radius - x);
    }

    private static float halfCosine(float x, float y, float radius) {
        return (radius + x) + y;
    }

    private static float length(float x, float y, float z) {
        return sqrt(x * x + y * y + z * z);
    }
}
