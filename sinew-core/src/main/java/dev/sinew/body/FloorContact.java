package dev.sinew.body;

import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one hand or foot out of its floor, in model space. A foot's markers are its heel and ball; a hand's are spheres
 * at the wrist and the knuckles. The limb lifts those clear, and then fingers and toes bend at their roots.
 */
final class FloorContact {
    /** In arm lengths: half the thickness of a palm, and of a finger. */
    private static final float PALM_RADIUS = 0.03f, FINGER_RADIUS = 0.012f;
    /** In leg lengths: a hand, and a foot, that is this far under anything but the floor has passed through it. */
    private static final float HAND_DEPTH = 0.2f, FOOT_DEPTH = 0.5f;
    /** As shares of a digit's length: bending it fades in over this range of its extent along the floor. */
    private static final float UPRIGHT_DIGIT = 0.05f, LEANING_DIGIT = 0.3f;

    /** The sine of the most that ground tilts a digit up. Anything higher is a ledge, onto which the limb lifts it. */
    private static final float MAX_DIGIT_RISE = 0.4f;

    /** The markers. A finger has three, from its root out. */
    private static final int WRIST = 0, HEEL = 0, BALL = 1, TOE = 2, FIRST_FINGER = 3;

    private final BodyLimb limb;
    private final Digits digits;
    private final JointRotator rotator;
    private final int place;
    private final @Nullable FootShape sole;
    private final Vector3fc up;
    private final SurfaceProbe probe;
    private final int hips;
    private final float armLength, legLength;

    private @Nullable EffectorGoal plane;
    /**
     * For each marker, the depth that it may keep because it is nearer a wall or an underside than the top. It is found
     * once in a solve, or each lift would justify the next.
     */
    private final float[] allowedDepths;
    /** The way out of the floor. */
    private final Vector3f floorNormal = new Vector3f();

    private final Vector3f point = new Vector3f(), origin = new Vector3f(), a = new Vector3f(), b = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    FloorContact(BodyShape shape, BodyJoints joints, JointRotator rotator, BodyLimb limb, Digits digits, Slot end) {
        this.limb = limb;
        this.digits = digits;
        this.rotator = rotator;
        place = BodyGoals.place(end);
        sole = limb.isLeg ? shape.sole(end) : null;
        up = joints.up;
        probe = new SurfaceProbe(joints.body, limb.isLeg ? FOOT_DEPTH : HAND_DEPTH);
        hips = joints.body.joint(Slot.HIPS);
        allowedDepths = new float[FIRST_FINGER + 3 * digits.digits.length];
        armLength = joints.body.armLength();
        legLength = joints.body.legLength();
    }

    /** Picks the floor, and returns whether there is one. */
    boolean begin(Pose pose, BodyGoals goals) {
        plane = goals.uses(1 << place) && goals.effectors[place].hasFloor ? goals.effectors[place] : null;
        if (goals.ground != null) {
            probe.begin(goals.ground, pose.modelPosition(hips, point));
            Arrays.fill(allowedDepths, Float.NaN);
        }
        floorNormal.set(plane != null ? plane.floorNormal : up);
        return (plane != null || goals.ground != null) && limb.tip.joint != Skeleton.NONE && goals.steps.has(limb.step);
    }

    /** Lifts the goal out of the floor, so that pull does not drag the body after a place that the limb will not go. */
    void liftGoal(Pose pose) {
        ResolvedEffector tip = limb.tip;
        if (tip.positionWeight == 0) {
            return;
        }
        float depth;
        if (sole == null) {
            depth = depth(WRIST, tip.position, PALM_RADIUS);
        } else {
            pose.modelRotation(tip.joint, turn);
            if (tip.rotationWeight > 0) {
                Rotations.scale(turn.conjugate().premul(tip.rotation), tip.rotationWeight, turn);
            } else {
                turn.identity();
            }
            depth = Math.max(
                    depth(HEEL, atGoal(sole.heel(pose, point)), 0), depth(BALL, atGoal(sole.ball(pose, point)), 0));
        }
        if (depth > tolerance()) {
            tip.lift(floorNormal.mul(depth, point));
        }
    }

    void solve(Pose pose, boolean bendsDigits) {
        // A hand that is lifted keeps its rotation only as far as the wrist allows, so look twice.
        for (int round = 0; round < 2; round++) {
            float depth = sole == null ? palmDepth(pose) : soleDepth(pose, sole, bendsDigits);
            if (!(depth > tolerance())) {
                break;
            }
            lift(pose, depth);
        }
        if (!bendsDigits) {
            return;
        }
        if (sole != null && sole.toes() != Skeleton.NONE) {
            bend(pose, sole.toes(), TOE, sole.toe(pose, point), 0);
        } else if (sole == null) {
            for (int i = 0; i < digits.digits.length; i++) {
                Digits.PinnedDigit finger = digits.digits[i];
                int marker = FIRST_FINGER + 3 * i;
                bend(pose, finger.root(), marker + 1, pose.modelPosition(finger.pin().joint, point), FINGER_RADIUS);
                bend(pose, finger.root(), marker + 2, pose.modelPosition(finger.pin().point, point), FINGER_RADIUS);
            }
        }
        // Whatever the joints' limits left in the floor, the limb lifts.
        float depth = sole == null ? fingerDepth(pose) : soleDepth(pose, sole, false);
        if (depth > tolerance()) {
            lift(pose, depth);
        }
    }

    private void lift(Pose pose, float depth) {
        limb.moveTip(pose, floorNormal.mul(depth, point));
        limb.tip.lift(point);
    }

    private float soleDepth(Pose pose, FootShape sole, boolean bendsToes) {
        float depth = Math.max(depth(HEEL, sole.heel(pose, point), 0), depth(BALL, sole.ball(pose, point), 0));
        return bendsToes && sole.toes() != Skeleton.NONE
                ? depth
                : Math.max(depth, depth(TOE, sole.toe(pose, point), 0));
    }

    private float palmDepth(Pose pose) {
        float depth = depth(WRIST, pose.modelPosition(limb.tip.joint, point), PALM_RADIUS);
        for (int i = 0; i < digits.digits.length; i++) {
            pose.modelPosition(digits.digits[i].root(), point);
            depth = Math.max(depth, depth(FIRST_FINGER + 3 * i, point, PALM_RADIUS));
        }
        return depth;
    }

    private float fingerDepth(Pose pose) {
        float depth = Float.NEGATIVE_INFINITY;
        for (int i = 0; i < digits.digits.length; i++) {
            ResolvedEffector pin = digits.digits[i].pin();
            int marker = FIRST_FINGER + 3 * i;
            depth = Math.max(depth, depth(marker + 1, pose.modelPosition(pin.joint, point), FINGER_RADIUS));
            depth = Math.max(depth, depth(marker + 2, pose.modelPosition(pin.point, point), FINGER_RADIUS));
        }
        return depth;
    }

    /** Turns a joint until a marker on it has slid out of the floor, away from the joint. */
    private void bend(Pose pose, int joint, int index, Vector3f marker, float radius) {
        float depth = depth(index, marker, radius);
        if (!(depth > tolerance())) {
            return;
        }
        marker.sub(pose.modelPosition(joint, a), b);
        float length = b.length(), height = Scalars.clamp(b.dot(floorNormal) + depth, -length, length);
        height = plane != null ? height : Math.min(height, Math.max(b.dot(floorNormal), MAX_DIGIT_RISE * length));
        float level = Vectors.reject(b, floorNormal, b).length();
        // A digit that stands on end has no side to go to, and leaves the lifting to the limb.
        float share = Scalars.smoothstep(UPRIGHT_DIGIT * length, LEANING_DIGIT * length, level);
        if (Vectors.normalize(b)) {
            a.fma(Scalars.sqrt(length * length - height * height), b).fma(height, floorNormal);
            rotator.aim(pose, joint, marker, a, share);
        }
    }

    private Vector3f atGoal(Vector3f marker) {
        return Rotations.rotate(turn, marker.sub(limb.tip.start), marker).add(limb.tip.position);
    }

    /** How far a sphere of so many arm lengths has to go along {@link #floorNormal} to leave the floor; negative if it is clear. */
    private float depth(int marker, Vector3fc centre, float radius) {
        if (plane != null) {
            return plane.floorPoint.sub(centre, origin).dot(floorNormal) + radius * armLength;
        }
        float depth = probe.depth(centre.fma(-radius * armLength, up, origin));
        if (Float.isNaN(allowedDepths[marker]) && depth > 0) {
            allowedDepths[marker] = depth * (1 - probe.share);
        }
        return depth > 0 ? depth - allowedDepths[marker] : depth;
    }

    private float tolerance() {
        return 1e-5f * legLength;
    }
}
