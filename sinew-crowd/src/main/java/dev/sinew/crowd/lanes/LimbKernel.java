package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Rows.ROW;

import dev.sinew.crowd.lanes.Rows.Quat;
import dev.sinew.crowd.lanes.Rows.Vec;
import dev.sinew.skeleton.Pose;

/**
 * The usual path through the core's {@code TwoBoneKernel}, whose comments derive it, in lanes. Each branch that it does
 * not follow clears a lane's flag, with a margin, and the single path then does that lane.
 */
final class LimbKernel {
    private static final float EPSILON = 1e-6f, DIRECTIONLESS = 1e-5f, POLE_BLIND_SPOT = 0.05f;

    final Registers registers = new Registers();

    // In: the parent's matrix, the joints' locals, and the job in model space.
    final int parent = registers.temporary(Pose.MATRIX_STRIDE);
    final int upper = registers.temporary(Pose.STRIDE), middle = registers.temporary(Pose.STRIDE);
    final Vec tip = registers.vector(), goal = registers.vector(), pole = registers.vector();
    final Vec naturalHinge = registers.vector();
    final int clearCosine = registers.temporary(1), softFrom = registers.temporary(1);
    final int wanted = registers.temporary(1), hasPole = registers.temporary(1);

    /** The two rotations, and where they are right. */
    record Result(Program program, Quat upper, int done) {}

    // Out. After the common part, one of the two endings runs.
    final Program common = new Program(registers);
    final int reach;
    final Quat middleRotation;
    final Result withoutPoles, withPoles;
    private final int zero = registers.constant(0), one = registers.constant(1), half = registers.constant(0.5f);
    private final Vec origin = Vec.at(upper);
    private int usual = wanted;

    LimbKernel() {
        Program p = common;
        Quat rotation = Quat.at(upper + Pose.ROTATION * ROW), bent = Quat.at(middle + Pose.ROTATION * ROW);
        Vec scale = Vec.at(upper + Pose.SCALE * ROW);
        usual = p.andPositive(usual, scale);
        Vec upperBone = p.mul(Vec.at(middle), scale);
        Vec lowerBone = p.mul(p.rotate(bent, p.mul(tip, Vec.at(middle + Pose.SCALE * ROW))), scale);

        Vec toGoal = p.sub(p.pointFromModel(parent, goal), origin);
        int upperLength = p.length(upperBone), lowerLength = p.length(lowerBone), distance = p.length(toGoal);
        int length = p.add(upperLength, lowerLength), perLength = p.div(one, length);
        int a = p.mul(upperLength, perLength), b = p.mul(lowerLength, perLength);
        int was = p.mul(p.length(p.add(upperBone, lowerBone)), perLength);
        reach = p.mul(distance, perLength);
        require(p, p.constant(1e-15f), length);
        require(p, p.add(length, distance), p.constant(Float.POSITIVE_INFINITY));
        int gap = p.sub(a, b), d = wantedDistance(p.abs(gap), was);

        Vec u = p.mul(upperBone, perLength), l = p.mul(lowerBone, perLength), c = p.add(u, l), n = p.cross(u, l);
        int ab = p.mul(a, b), xWas = p.dot(u, l), yWas = p.length(n);
        require(p, p.mul(p.constant(DIRECTIONLESS), ab), yWas);
        require(p, p.constant(DIRECTIONLESS), was);
        Vec hinge = p.mul(n, p.div(one, yWas)), line = p.rotate(rotation, p.mul(c, p.div(one, was)));
        Vec offHinge = p.sub(naturalHinge, hinge).reversed();
        require(p, p.ifLess(p.mul(clearCosine, ab), xWas, p.dot(offHinge, offHinge), zero), p.constant(1e-10f));

        int sines = p.mul(p.sub(one, d), p.add(one, d)), cosines = p.mul(p.sub(d, gap), p.add(d, gap));
        int x = p.mul(p.constant(0.25f), p.sub(cosines, sines)), y = p.mul(half, p.sqrt(p.mul(sines, cosines)));
        int perAb = p.div(one, ab);
        Quat flex = new Quat(p.mul(p.mul(hinge, halfSine(p, x, y, ab)), perAb), p.mul(halfCosine(p, x, y, ab), perAb));
        Quat straighten = new Quat(p.mul(hinge, p.neg(halfSine(p, xWas, yWas, ab))), halfCosine(p, xWas, yWas, ab));
        middleRotation = p.normalize(p.mul(p.mulInPairs(flex, straighten), bent));

        int xLine = p.dot(u, c), radiusWas = p.mul(a, was), radius = p.mul(a, d);
        int xNow = p.mul(half, p.mulAdd(d, d, gap)), perRadii = p.div(one, p.mul(radiusWas, radius));
        Quat toOldLine = new Quat(
                p.mul(hinge, p.mul(halfSine(p, xLine, yWas, radiusWas), perRadii)),
                p.mul(halfCosine(p, xLine, yWas, radiusWas), perRadii));
        Quat fromNewLine = new Quat(p.mul(hinge, p.neg(halfSine(p, xNow, y, radius))), halfCosine(p, xNow, y, radius));
        Quat turned = p.mulInPairs(p.mulInPairs(rotation, toOldLine), fromNewLine);

        Vec toward = p.mul(toGoal, p.div(one, distance)), off = p.sub(toward, line), h = p.add(line, toward);
        int halfSquare = p.mul(half, p.dot(h, h));
        require(p, p.constant(EPSILON * EPSILON), p.dot(off, off));
        require(p, p.constant(1e-11f), halfSquare);
        Quat swung = p.mulInPairs(new Quat(p.cross(line, h), halfSquare), turned);

        withoutPoles = finish(new Program(registers), swung, usual);
        Program q = new Program(registers);
        Vec across = q.rotate(rotation, hinge);
        withPoles = turnToPole(q, swung, toward, q.sub(across, q.mul(h, q.div(q.dot(across, h), halfSquare))));
    }

    private int wantedDistance(int gap, int was) {
        Program p = common;
        require(p, gap, p.constant(1 - 1e-4f));
        require(p, p.constant(EPSILON), reach);
        require(p, reach, p.ifLess(softFrom, was, was, softFrom));
        int least = p.add(gap, p.constant(EPSILON));
        int d = p.ifLess(reach, least, least, p.ifLess(one, reach, one, reach));
        require(p, p.constant(2 * EPSILON), p.abs(p.sub(d, was)));
        return d;
    }

    private Result turnToPole(Program p, Quat swung, Vec line, Vec across) {
        Vec toPole = p.sub(p.pointFromModel(parent, pole), origin);
        int distance = p.length(toPole), scale = p.div(one, distance);
        int x = p.mul(p.dot(across, p.cross(toPole, line)), scale), y = p.mul(p.neg(p.dot(toPole, across)), scale);
        int radius = p.sqrt(p.mulAdd(x, x, p.mul(y, y)));
        int clear = p.andLess(usual, p.constant(1e-15f), distance);
        clear = p.andLess(clear, p.constant(POLE_BLIND_SPOT), radius);
        clear = p.andLess(clear, p.mul(p.constant(EPSILON), radius), p.abs(y));
        int sine = p.mulAdd(p.ifLess(y, zero, p.constant(-1), one), p.sub(radius, x), y);
        Quat rolled = p.mulInPairs(new Quat(p.mul(line, sine), halfCosine(p, x, p.abs(y), radius)), swung);
        return finish(p, p.ifLess(zero, hasPole, rolled, swung), p.ifLess(zero, hasPole, clear, usual));
    }

    private Result finish(Program p, Quat rotation, int flag) {
        Quat unit = p.normalize(rotation);
        // False for NaN.
        return new Result(p, unit, p.andLess(flag, p.add(unit.w(), middleRotation.w()), p.constant(3)));
    }

    private void require(Program p, int less, int more) {
        usual = p.andLess(usual, less, more);
    }

    /** For y of 0 or more, as is the next. */
    private static int halfSine(Program p, int x, int y, int radius) {
        return p.add(y, p.sub(radius, x));
    }

    private static int halfCosine(Program p, int x, int y, int radius) {
        return p.add(p.add(radius, x), y);
    }
}
