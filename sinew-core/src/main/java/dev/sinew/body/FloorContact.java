package dev.sinew.body;

import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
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
    /** In leg lengths: a surface that is farther than this over a marker is a ceiling. */
    private static final float MAX_DEPTH = 0.75f;
    /** As shares of a digit's length: bending it fades in over this range of its extent along the floor. */
    private static final float UPRIGHT_DIGIT = 0.05f, LEANING_DIGIT = 0.3f;

    private final BodyLimb limb;
    private final Digits digits;
    private final JointRotator rotator;
    private final int place;
    private final @Nullable FootShape sole;
    private final Vector3fc up, down;
    private final float armLength, legLength;

    private @Nullable EffectorGoal plane;
    private @Nullable Ground ground;
    /** The way out of the floor. */
    private final Vector3f floorNormal = new Vector3f();

    private final GroundHit hit = new GroundHit();
    private final Vector3f point = new Vector3f(), origin = new Vector3f(), a = new Vector3f(), b = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    FloorContact(BodyShape shape, BodyJoints joints, JointRotator rotator, BodyLimb limb, Digits digits, Slot end) {
        this.limb = limb;
        this.digits = digits;
        this.rotator = rotator;
        place = BodyGoals.place(end);
        sole = limb.isLeg ? shape.sole(end) : null;
        up = joints.up;
        down = up.negate(new Vector3f());
        armLength = joints.body.armLength();
        legLength = joints.body.legLength();
    }

    /** Picks the floor, and returns whether there is one. */
    boolean begin(BodyGoals goals) {
        plane = goals.uses(1 << place) && goals.effectors[place].hasFloor ? goals.effectors[place] : null;
        ground = goals.ground;
        floorNormal.set(plane != null ? plane.floorNormal : up);
        return (plane != null || ground != null) && limb.tip.joint != Skeleton.NONE && goals.steps.has(limb.step);
    }

    /** Lifts the goal out of the floor, so that pull does not drag the body after a place that the limb will not go. */
    void liftGoal(Pose pose) {
        ResolvedEffector tip = limb.tip;
        if (tip.positionWeight == 0) {
            return;
        }
        float depth;
        if (sole == null) {
            depth = depth(tip.position) + PALM_RADIUS * armLength;
        } else {
            pose.modelRotation(tip.joint, turn);
            if (tip.rotationWeight > 0) {
                Rotations.scale(turn.conjugate().premul(tip.rotation), tip.rotationWeight, turn);
            } else {
                turn.identity();
            }
            depth = Math.max(depth(atGoal(sole.heel(pose, point))), depth(atGoal(sole.ball(pose, point))));
        }
        if (depth > tolerance()) {
            tip.position.fma(depth, floorNormal);
        }
    }

    void solve(Pose pose, boolean bendsDigits) {
        // A hand that is lifted keeps its rotation only as far as the wrist allows, so look twice.
        for (int round = 0; round < 2; round++) {
            float depth = sole == null ? palmDepth(pose) : soleDepth(pose, sole, bendsDigits);
            if (!(depth > tolerance())) {
                break;
            }
            limb.moveTip(pose, floorNormal.mul(depth, point));
        }
        if (!bendsDigits) {
            return;
        }
        if (sole != null && sole.toes() != Skeleton.NONE) {
            bend(pose, sole.toes(), sole.toe(pose, point), 0);
        } else if (sole == null) {
            for (Digits.PinnedDigit finger : digits.digits) {
                bend(pose, finger.root(), pose.modelPosition(finger.pin().joint, point), FINGER_RADIUS * armLength);
                bend(pose, finger.root(), pose.modelPosition(finger.pin().point, point), FINGER_RADIUS * armLength);
            }
        }
        // Whatever the joints' limits left in the floor, the limb lifts.
        float depth = sole == null ? fingerDepth(pose) : soleDepth(pose, sole, false);
        if (depth > tolerance()) {
            limb.moveTip(pose, floorNormal.mul(depth, point));
        }
    }

    private float soleDepth(Pose pose, FootShape sole, boolean bendsToes) {
        float depth = Math.max(depth(sole.heel(pose, point)), depth(sole.ball(pose, point)));
        return bendsToes && sole.toes() != Skeleton.NONE ? depth : Math.max(depth, depth(sole.toe(pose, point)));
    }

    private float palmDepth(Pose pose) {
        float depth = depth(pose.modelPosition(limb.tip.joint, point));
        for (Digits.PinnedDigit finger : digits.digits) {
            depth = Math.max(depth, depth(pose.modelPosition(finger.root(), point)));
        }
        return depth + PALM_RADIUS * armLength;
    }

    private float fingerDepth(Pose pose) {
        float depth = Float.NEGATIVE_INFINITY;
        for (Digits.PinnedDigit finger : digits.digits) {
            depth = Math.max(depth, depth(pose.modelPosition(finger.pin().joint, point)));
            depth = Math.max(depth, depth(pose.modelPosition(finger.pin().point, point)));
        }
        return depth + FINGER_RADIUS * armLength;
    }

    /** Turns a joint until a marker on it has slid out of the floor, away from the joint. */
    private void bend(Pose pose, int joint, Vector3f marker, float radius) {
        float depth = depth(marker) + radius;
        if (!(depth > tolerance())) {
            return;
        }
        marker.sub(pose.modelPosition(joint, a), b);
        float length = b.length(), height = Scalars.clamp(b.dot(floorNormal) + depth, -length, length);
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

    /** How far the point has to go along {@link #floorNormal} to leave the floor; negative if it is clear. */
    private float depth(Vector3fc at) {
        if (plane != null) {
            return plane.floorPoint.sub(at, origin).dot(floorNormal);
        }
        float above = MAX_DEPTH * legLength;
        at.fma(above, up, origin);
        return ground != null && ground.raycast(origin, down, above + legLength, Ground.ALL_LAYERS, hit)
                ? above - hit.distance()
                : -legLength;
    }

    private float tolerance() {
        return 1e-5f * legLength;
    }
}
