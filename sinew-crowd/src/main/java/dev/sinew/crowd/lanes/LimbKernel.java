package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Table.ROW;

import dev.sinew.crowd.simd.Program;
import dev.sinew.crowd.simd.Quat;
import dev.sinew.crowd.simd.Rows;
import dev.sinew.crowd.simd.Value;
import dev.sinew.crowd.simd.Vec;
import dev.sinew.crowd.simd.Window;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.SolverParts;
import dev.sinew.solver.TwoBoneSolver;
import org.joml.Vector3fc;

/**
 * The usual path through the core's {@code TwoBoneKernel}, whose comments derive it, in lanes. Each branch that it does
 * not follow clears a lane's flag, with a margin, and the single path then does that lane.
 */
final class LimbKernel {
    private static final float EPSILON = 1e-6f, DIRECTIONLESS = 1e-5f, POLE_BLIND_SPOT = 0.05f;
    private final Window parent = new Window(), upper = new Window(), middle = new Window(), tip = new Window();
    private final Window jobs = new Window();
    /** The natural hinge, then the cosine of a clear bend. */
    private final Window natural = new Window(4);

    private final Program withoutPoles = new Program(ROW, p -> new Statement(p).state(false));
    private final Program withPoles = new Program(ROW, p -> new Statement(p).state(true));
    private final Program measuring = new Program(ROW, this::stateMeasuring);

    /** Bends the limb, whose parent's matrix must be up to date. Sets the rows DONE and REACH. */
    void bend(LanePose pose, int above, TwoBoneSolver limb, Table table, boolean anyPole) {
        pose.showMatrix(above, parent);
        pose.showLocals(limb.upper(), upper);
        pose.showLocals(limb.middle(), middle);
        pose.showLocals(limb.tip(), tip);
        jobs.moveTo(table.window.array, 0);
        Vector3fc hinge = SolverParts.naturalHinge(limb);
        natural.array[0] = hinge.x();
        natural.array[1] = hinge.y();
        natural.array[2] = hinge.z();
        natural.array[3] = SolverParts.clearBendCosine(limb);
        (anyPole ? withPoles : withoutPoles).run();
        pose.changed(limb.upper());
    }

    /** Sets the rows ERROR and LENGTH from the finished matrices. */
    void measure(LanePose pose, TwoBoneSolver limb, Table table) {
        pose.showMatrix(limb.upper(), upper);
        pose.showMatrix(limb.middle(), middle);
        pose.showMatrix(limb.tip(), tip);
        jobs.moveTo(table.window.array, 0);
        measuring.run();
    }

    private void stateMeasuring(Program p) {
        Rows job = p.rows(jobs);
        Vec bend = p.rows(middle).vector(Formulas.POSITION), end = p.rows(tip).vector(Formulas.POSITION);
        job.store(LimbJobs.ERROR, distance(end, job.vector(LimbJobs.GOAL)));
        job.store(
                LimbJobs.LENGTH,
                distance(bend, p.rows(upper).vector(Formulas.POSITION)).add(distance(bend, end)));
    }

    private static Value distance(Vec a, Vec b) {
        return a.sub(b).lengthSquaredBackwards().sqrt();
    }

    /** The stages of one solve, and what they hand on. The names are those of the core's kernel. */
    @SuppressWarnings("NullAway.Init") // Each stage sets what the next ones read.
    private final class Statement {
        private final Rows above, top, bend, end, job, shared;
        private final Value zero, one;
        private Value usual, perLength, a, b, gap, was, wanted;
        private Vec upperBone, lowerBone, toward, hinge, line;
        private Quat turned, flexed;

        Statement(Program p) {
            above = p.rows(parent);
            top = p.rows(upper);
            bend = p.rows(middle);
            end = p.rows(tip);
            job = p.rows(jobs);
            shared = p.shared(natural);
            zero = p.constant(0);
            one = p.constant(1);
        }

        void state(boolean poles) {
            begin();
            bendMiddle();
            swingUpper(poles);
            Quat unit = turned.normalize();
            // False for NaN.
            Value done = usual.andLess(unit.w().add(flexed.w()), 3);
            job.store(LimbJobs.DONE, done);
            top.store(Pose.ROTATION, unit.where(done, top.rotation(Pose.ROTATION)));
            bend.store(Pose.ROTATION, flexed.where(done, bend.rotation(Pose.ROTATION)));
        }

        private Vec fromUpper(int row) {
            return Formulas.pointFromModel(above, job.vector(row)).sub(top.vector(Pose.TRANSLATION));
        }

        private void begin() {
            Vec toGoal = fromUpper(LimbJobs.GOAL), scale = top.vector(Pose.SCALE);
            Value distance = toGoal.length();
            toward = toGoal.mul(distance.inverse());
            usual = job.value(LimbJobs.BENDS).andPositive(scale);
            upperBone = bend.vector(Pose.TRANSLATION).mul(scale);
            Vec scaledTip = end.vector(Pose.TRANSLATION).mul(bend.vector(Pose.SCALE));
            lowerBone = bend.rotation(Pose.ROTATION).rotate(scaledTip).mul(scale);
            Value upperLength = upperBone.length(), lowerLength = lowerBone.length();
            Value length = upperLength.add(lowerLength);
            usual = usual.andLess(1e-15f, length).andLess(length.add(distance), Float.POSITIVE_INFINITY);
            perLength = length.inverse();
            a = upperLength.mul(perLength);
            b = lowerLength.mul(perLength);
            gap = a.sub(b);
            was = upperBone.add(lowerBone).length().mul(perLength);
            findWanted(distance.mul(perLength));
        }

        private void findWanted(Value reach) {
            job.store(LimbJobs.REACH, reach);
            Value softFrom = job.value(LimbJobs.SOFT_FROM), size = gap.abs(), least = size.add(EPSILON);
            wanted = reach.ifBelow(least, least, one.ifBelow(reach, one, reach));
            usual = usual.andLess(size, 1 - 1e-4f)
                    .andLess(EPSILON, reach)
                    .andLess(reach, softFrom.ifBelow(was, was, softFrom))
                    .andLess(2 * EPSILON, wanted.sub(was).abs());
        }

        private void bendMiddle() {
            Vec u = upperBone.mul(perLength), l = lowerBone.mul(perLength), c = u.add(l), n = u.cross(l);
            Value ab = a.mul(b), xWas = u.dot(l), yWas = n.length(), xLine = u.dot(c), d = wanted;
            usual = usual.andLess(ab.mul(DIRECTIONLESS), yWas).andLess(DIRECTIONLESS, was);
            hinge = n.mul(yWas.inverse());
            line = top.rotation(Pose.ROTATION).rotate(c.mul(was.inverse()));
            Value offHinge = shared.vector(0).sub(hinge).lengthSquaredBackwards();
            usual = usual.andLess(shared.value(3).mul(ab).ifBelow(xWas, offHinge, zero), 1e-10f);

            Value sines = d.complement().mul(d.add(1)), cosines = d.sub(gap).mul(d.add(gap));
            Value x = cosines.sub(sines).mul(0.25f),
                    y = sines.mul(cosines).sqrt().mul(0.5f);
            flexed = turnAndBack(new Angle(xWas, yWas, ab), ab.inverse(), new Angle(x, y, ab))
                    .conjugate()
                    .mul(bend.rotation(Pose.ROTATION))
                    .normalize();
            Angle lineWas = new Angle(xLine, yWas, a.mul(was));
            Angle lineNow = new Angle(d.mul(d).add(gap).mul(0.5f), y, a.mul(d));
            turned = top.rotation(Pose.ROTATION)
                    .mulInPairs(turnAndBack(
                            lineWas, lineWas.radius.mul(lineNow.radius).inverse(), lineNow));
        }

        private Quat turnAndBack(Angle on, Value scale, Angle back) {
            Value sin = on.halfSine().mul(scale), cos = on.halfCosine().mul(scale);
            Value sinBack = back.halfSine(), cosBack = back.halfCosine();
            return new Quat(
                    hinge.mul(sin.mul(cosBack).sub(cos.mul(sinBack))),
                    cos.mul(cosBack).add(sin.mul(sinBack)));
        }

        private void swingUpper(boolean poles) {
            Vec off = toward.sub(line), h = line.add(toward);
            Value half = h.dot(h).mul(0.5f);
            usual = usual.andLess(EPSILON * EPSILON, off.dot(off)).andLess(1e-11f, half);
            turned = new Quat(line.cross(h), half).mulInPairs(turned);
            if (poles) {
                Vec across = top.rotation(Pose.ROTATION).rotate(hinge);
                turnToPole(across.sub(h.mul(across.dot(h).div(half))));
            }
        }

        private void turnToPole(Vec across) {
            Vec toPole = fromUpper(LimbJobs.POLE);
            Value distance = toPole.length(), scale = distance.inverse(), hasPole = job.value(LimbJobs.HAS_POLE);
            Value x = across.dot(toPole.cross(toward)).mul(scale),
                    y = toPole.dot(across).neg().mul(scale);
            Value radius = x.mul(x).add(y.mul(y)).sqrt(), size = y.abs();
            Value clear = usual.andLess(1e-15f, distance)
                    .andLess(POLE_BLIND_SPOT, radius)
                    .andLess(radius.mul(EPSILON), size);
            usual = hasPole.pick(clear, usual);
            Value sine =
                    y.ifBelow(zero, zero.constant(-1), one).mul(radius.sub(x)).add(y);
            turned = new Quat(toward.mul(sine), new Angle(x, size, radius).halfCosine())
                    .mulInPairs(turned)
                    .where(hasPole, turned);
        }
    }

    /** A point on a circle, with y of 0 or more. */
    private record Angle(Value x, Value y, Value radius) {
        Value halfSine() {
            return y.add(radius.sub(x));
        }

        Value halfCosine() {
            return radius.add(x).add(y);
        }
    }
}
