package dev.sinew.avoid.solve;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.shape.parts.ShapeParts;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.internal.SymmetricSystem;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * What avoidance adds to an animated arm: turns at the shoulder and the wrist, and more or less bend at the elbow. It is
 * improved by Gauss-Newton steps on the sum of its own square, its squared speed, and the springs that the caller adds.
 * Lengths in that sum are in arm lengths, and angles in radians.
 */
final class ArmCorrection {
    /** The bones that a point can be on. */
    enum Segment {
        UPPER_ARM,
        FOREARM,
        HAND
    }

    /** The unknowns: three for the shoulder from 0, one for the elbow, and three for the wrist. */
    private static final int ELBOW = 3, WRIST = 4, UNKNOWNS = 7;

    /** In seconds: how long the correction takes to fall to 1/e once nothing needs it. Less makes arms flap in a walk. */
    private static final float RELAXATION = 0.12f;

    /** In radians a second: the fastest that it changes, as when an arm slips round the head. */
    private static final float MAX_SPEED = 12;

    /** In radians: the longest step, over which the arm still moves about straight. */
    private static final float MAX_STEP = 0.25f;

    /** An elbow is not straightened or folded beyond these, unless the animation does that. */
    private static final float STRAIGHT = Trig.radians(8), FOLDED = Trig.radians(145);

    private static final float LIMIT_STIFFNESS = 300;

    /** What a small turn of the wrist costs against one of the shoulder, and the angle at which that has doubled. */
    private static final float WRIST_COST = 0.3f, WRIST_RANGE = Trig.radians(20);

    /** In radians: a smaller correction is none. */
    private static final float NOTHING = 1e-5f;

    /** As animated. */
    private final Vector3f shoulder = new Vector3f(), elbow = new Vector3f(), wrist = new Vector3f();

    /** Of the arm in this pose, in model units. */
    float length;

    /** The hand is {@link Skeleton#NONE} unless it hangs from the forearm and carries every finger. */
    private final int upper, lower, hand;

    /** In the space of the elbow's parent. */
    private final Vector3f ownHinge = new Vector3f();

    /** In the elbow's space. */
    private final Vector3f ownWrist = new Vector3f();

    /** The state: each turn in the space of its joint's parent, and the elbow's added bend. */
    private final Quaternionf storedShoulder = new Quaternionf(), storedWrist = new Quaternionf();

    private float bend;

    /** Those turns along the axes of the animated arm, now and as the frame began. */
    private final Quaternionf shoulderTurn = new Quaternionf(), wristTurn = new Quaternionf();

    private final Quaternionf lastShoulder = new Quaternionf(), lastWrist = new Quaternionf();
    private float lastBend, animatedBend, viscosity, longestChange;

    /** The whole turns of forearm and hand. */
    private final Quaternionf forearmTurn = new Quaternionf(), handTurn = new Quaternionf();

    private final Vector3f hinge = new Vector3f(), turnedHinge = new Vector3f();
    private final Vector3f turnedElbow = new Vector3f(), turnedWrist = new Vector3f();

    private final double[] matrix = new double[UNKNOWNS * UNKNOWNS];
    private final double[] step = new double[UNKNOWNS];
    private final double[] row = new double[UNKNOWNS];
    private final Orientation shoulderParent = new Orientation(), wristParent = new Orientation();
    private final Vector3f a = new Vector3f(), b = new Vector3f();
    private final Quaternionf q = new Quaternionf();

    ArmCorrection(Humanoid body, Pose reference, Slot.Side side) {
        Slot forearm = Slot.LEFT_LOWER_ARM.on(side);
        int end = body.joint(Slot.LEFT_HAND.on(side));
        upper = body.joint(Slot.LEFT_UPPER_ARM.on(side));
        lower = body.joint(forearm);
        boolean carriesFingers = body.joints().entrySet().stream()
                .filter(each -> ShapeParts.isUnder(
                        Slot.LEFT_HAND.on(side), each.getKey().parent()))
                .allMatch(finger -> body.skeleton().isAncestor(end, finger.getValue()));
        hand = carriesFingers && body.skeleton().isAncestor(lower, end) ? end : Skeleton.NONE;
        Rotations.rotate(body.skeleton().restRotation(lower, q), body.hingeAxis(forearm, a), ownHinge);
        reference.modelPosition(upper, a).lerp(reference.modelPosition(lower, b), 2);
        reference.pointFromModel(lower, end != Skeleton.NONE ? reference.modelPosition(end, a) : a, ownWrist);
    }

    int[] joints() {
        return hand == Skeleton.NONE ? new int[] {upper, lower} : new int[] {upper, lower, hand};
    }

    Segment segmentOf(Skeleton skeleton, int joint) {
        if (joint == upper) {
            return Segment.UPPER_ARM;
        }
        return joint == hand || skeleton.isAncestor(hand, joint) ? Segment.HAND : Segment.FOREARM;
    }

    void reset() {
        storedShoulder.identity();
        storedWrist.identity();
        bend = 0;
    }

    /** Reads the animated arm, and returns whether it has a length. */
    boolean read(Pose pose) {
        Skeleton skeleton = pose.skeleton();
        pose.modelPosition(lower, elbow).sub(pose.modelPosition(upper, shoulder), a);
        length = a.length() + pose.vectorToModel(lower, ownWrist, b).length();
        elbow.add(b, wrist);
        pose.modelOrientation(skeleton.parent(lower), wristParent).toOuter(ownHinge, hinge);
        animatedBend = Vectors.signedAngle(a, b, hinge.mul(wristParent.mirrored() ? -1 : 1));
        pose.modelOrientation(skeleton.parent(upper), shoulderParent).turnToOuter(storedShoulder, shoulderTurn);
        if (hand != Skeleton.NONE) {
            pose.modelPosition(hand, wrist);
            pose.modelOrientation(skeleton.parent(hand), wristParent).turnToOuter(storedWrist, wristTurn);
        }
        update();
        return length > 0 && Float.isFinite(length);
    }

    /** Starts a step of time that is longer than 0. */
    void startFrame(float dt) {
        lastShoulder.set(shoulderTurn);
        lastWrist.set(wristTurn);
        lastBend = bend;
        viscosity = RELAXATION / dt;
        longestChange = MAX_SPEED * dt;
    }

    /** Where an animated point of the arm is with the correction. */
    Vector3f corrected(Vector3fc point, Segment segment, Vector3f dest) {
        if (segment == Segment.HAND) {
            return Rotations.rotate(handTurn, point.sub(wrist, dest), dest).add(turnedWrist);
        }
        return segment == Segment.FOREARM
                ? Rotations.rotate(forearmTurn, point.sub(elbow, dest), dest).add(turnedElbow)
                : Rotations.rotate(shoulderTurn, point.sub(shoulder, dest), dest)
                        .add(shoulder);
    }

    /** The direction of the animated forearm or hand that the correction turns to this one. */
    Vector3f uncorrected(Vector3fc direction, Segment segment, Vector3f dest) {
        return Rotations.unrotate(segment == Segment.HAND ? handTurn : forearmTurn, direction, dest);
    }

    Vector3fc correctedElbow() {
        return turnedElbow;
    }

    /** Starts a sum with the correction's own size and speed. */
    void startStep() {
        Arrays.fill(matrix, 0);
        startTurn(0, shoulderTurn, lastShoulder, 1, 1);
        // The wrist stiffens as it turns, with the fourth power of the angle, which keeps it from folding back.
        float strain = 4 * (1 - wristTurn.w * wristTurn.w) / (WRIST_RANGE * WRIST_RANGE);
        startTurn(WRIST, wristTurn, lastWrist, WRIST_COST * (1 + strain), WRIST_COST * (1 + 3 * strain));
        float total = animatedBend + bend;
        float excess = total - Scalars.clamp(total, Math.min(animatedBend, STRAIGHT), Math.max(animatedBend, FOLDED));
        matrix[ELBOW * UNKNOWNS + ELBOW] = 1 + viscosity + (excess != 0 ? LIMIT_STIFFNESS : 0);
        step[ELBOW] = -bend - viscosity * (bend - lastBend) - LIMIT_STIFFNESS * excess;
    }

    /** The turn pulls back with {@code cost} times its angle, and that pull grows at the rate {@code slope}. */
    private void startTurn(int first, Quaternionf turn, Quaternionf last, float cost, float slope) {
        Rotations.toVector(turn, a)
                .mul(cost)
                .fma(viscosity, Rotations.toVector(last.conjugate(q).premul(turn), b));
        for (int i = 0; i < 3; i++) {
            matrix[(first + i) * (UNKNOWNS + 1)] = slope + viscosity;
            step[first + i] = -a.get(i);
        }
    }

    /** Adds a spring that wants a corrected point so much further along a unit direction, in model units. */
    void push(Vector3fc point, Segment segment, Vector3fc direction, float distance, float stiffness) {
        setRow(0, point.sub(shoulder, a).cross(direction));
        row[ELBOW] = point.sub(turnedElbow, a).cross(direction).dot(turnedHinge) / length;
        setRow(WRIST, Rotations.unrotate(forearmTurn, point.sub(turnedWrist, a).cross(direction), a));
        int count = segment == Segment.HAND ? UNKNOWNS : segment == Segment.FOREARM ? WRIST : ELBOW;
        float force = stiffness * distance / length;
        for (int i = 0; i < count; i++) {
            step[i] += force * row[i];
            for (int j = 0; j <= i; j++) {
                matrix[i * UNKNOWNS + j] += stiffness * row[i] * row[j];
            }
            // A point moves on an arc, not straight. Under a large force a step that ignored that would overshoot.
            matrix[i * UNKNOWNS + i] += Math.abs(force);
        }
    }

    private void setRow(int first, Vector3fc lever) {
        row[first] = lever.x() / length;
        row[first + 1] = lever.y() / length;
        row[first + 2] = lever.z() / length;
    }

    /** Takes the step that makes the sum least, and returns its length. */
    float finishStep() {
        double pull = 0, squared = 0;
        for (double each : step) {
            pull += Math.abs(each);
        }
        if (pull == 0) {
            return 0;
        }
        SymmetricSystem.solve(matrix, UNKNOWNS, step);
        for (double each : step) {
            squared += each * each;
        }
        float size = (float) Math.sqrt(squared), share = Math.min(1, MAX_STEP / size);
        if (!(size > 0 && Float.isFinite(size))) {
            return 0;
        }
        turn(shoulderTurn, 0, share);
        turn(wristTurn, WRIST, share);
        bend += share * (float) step[ELBOW];
        limitSpeed();
        update();
        return share * size;
    }

    private void turn(Quaternionf turn, int first, float share) {
        a.set(step[first], step[first + 1], step[first + 2]).mul(share);
        Rotations.normalize(turn.premul(Rotations.fromVector(a, q)));
    }

    private void limitSpeed() {
        float change = Vector3f.length(
                Rotations.angle(lastShoulder, shoulderTurn), bend - lastBend, Rotations.angle(lastWrist, wristTurn));
        if (change > longestChange) {
            Rotations.slerp(lastShoulder, shoulderTurn, longestChange / change, shoulderTurn);
            Rotations.slerp(lastWrist, wristTurn, longestChange / change, wristTurn);
            bend = Scalars.lerp(lastBend, bend, longestChange / change);
        }
    }

    private void update() {
        Rotations.axisAngle(hinge, bend, forearmTurn).premul(shoulderTurn).mul(wristTurn, handTurn);
        Rotations.rotate(shoulderTurn, hinge, turnedHinge);
        corrected(elbow, Segment.UPPER_ARM, turnedElbow);
        corrected(wrist, Segment.FOREARM, turnedWrist);
    }

    /** Adds the correction to the pose that was read. */
    void write(Pose pose) {
        if (size(shoulderTurn) + size(wristTurn) + Math.abs(bend) < NOTHING) {
            reset();
            return;
        }
        pose.turnInModel(lower, Rotations.axisAngle(hinge, bend, q));
        pose.turnInParent(upper, shoulderParent.turnToInner(shoulderTurn, storedShoulder));
        if (hand != Skeleton.NONE) {
            pose.turnInParent(hand, wristParent.turnToInner(wristTurn, storedWrist));
        }
    }

    private static float size(Quaternionf turn) {
        return Math.abs(turn.x) + Math.abs(turn.y) + Math.abs(turn.z);
    }

    void visitState(StateVisitor visitor) {
        visitor.rotation(storedShoulder);
        visitor.rotation(storedWrist);
        bend = visitor.number(bend);
    }
}
