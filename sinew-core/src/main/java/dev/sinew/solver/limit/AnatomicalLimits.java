package dev.sinew.solver.limit;

import static dev.sinew.math.Trig.radians;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.humanoid.Slot.Side;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import dev.sinew.solver.internal.BoneAxis;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Works out a humanoid's limits. The body is put in a T-pose with straight limbs, and each limit is stated against
 * that in the body's directions, so neither the rest pose nor the bones' axes matter. Angles here are degrees.
 *
 * <p>The ranges were fitted to real motion: squats, dance and drawn clips.
 */
public final class AnatomicalLimits {
    private static final List<Slot> KNUCKLES = List.of(
            Slot.LEFT_INDEX_PROXIMAL, Slot.LEFT_MIDDLE_PROXIMAL, Slot.LEFT_RING_PROXIMAL, Slot.LEFT_LITTLE_PROXIMAL);
    private static final List<Slot> THUMB =
            List.of(Slot.LEFT_THUMB_METACARPAL, Slot.LEFT_THUMB_PROXIMAL, Slot.LEFT_THUMB_DISTAL);
    /** How far the middle of a hip's cone lies outward, and that of a shoulder's downward. */
    private static final float HIP_ABDUCTION = 15, SHOULDER_DROP = 15;
    /** How far an elbow or knee flexes from straight. */
    private static final float MAX_LIMB_FLEXION = 170;
    /** How far a finger's outer joints bend back, flex, tilt and roll. */
    private static final float FINGER_BACK = 45, FINGER_FLEXION = 135, FINGER_PLAY = 35, FINGER_ROLL = 45;
    /** A thumb's cone and roll, which are wide because thumbs rest at any angle. */
    private static final float THUMB_CONE = 120, THUMB_ROLL = 110;
    /** A joint that rests this far from every sample of the clips rests turned over. */
    private static final float TURNED_OVER = 140;
    /** A hinge within this cosine (26°) of its bone cannot be right, and its joint gets no limit. */
    private static final float ALONG_BONE = 0.9f;

    /** How far an elbow or knee may bend backward, tilt sideways and roll. */
    private record HingeRange(float back, float play, float roll) {}

    /** A ball joint: how far the cone's middle leans, how far it opens that way and sideways, and how far it may roll. */
    private record Cone(float lean, float opening, float sideways, float roll) {}

    private static final HingeRange KNEE = new HingeRange(12, 20, 45), ELBOW = new HingeRange(20, 35, 150);
    private static final Cone TOES = new Cone(10, 90, 50, 40);
    private static final Cone ANKLE = new Cone(5, 90, 70, 60);
    private static final Cone HIP = new Cone(45, 110, 90, 100);
    private static final Cone CLAVICLE = new Cone(10, 65, 65, 60);
    private static final Cone SHOULDER = new Cone(35, 130, 130, 120);
    private static final Cone WRIST = new Cone(0, 105, 105, 150);
    private static final Cone KNUCKLE = new Cone(30, 100, 65, 50);

    private final Humanoid body;
    private final Skeleton skeleton;
    private final Pose pose;
    private final Limits.Builder limits;
    private final Vector3fc up;
    private final Vector3fc down;
    private final Vector3fc forward;
    private final Vector3fc left;

    public AnatomicalLimits(Humanoid body) {
        this.body = body;
        skeleton = body.skeleton();
        pose = body.referencePose(new Pose(skeleton));
        limits = Limits.builder(skeleton);
        up = body.up(new Vector3f());
        down = up.negate(new Vector3f());
        forward = body.forward(new Vector3f());
        Vector3f side = cross(up, forward);
        Vector3f across = between(body.joint(Slot.RIGHT_UPPER_ARM), body.joint(Slot.LEFT_UPPER_ARM));
        left = side.dot(across) < 0 ? side.negate() : side;
    }

    public Limits build() {
        correctTurnedOverJoints();
        limitTrunk();
        for (Side side : List.of(Side.LEFT, Side.RIGHT)) {
            Vector3f out = left.mul(side == Side.LEFT ? 1 : -1, new Vector3f());
            limitLeg(side, out);
            limitArm(side, out);
        }
        return limits.build();
    }

    /** Some capture files rest with clavicles or finger ends turned over, a way that no frame has them. */
    private void correctTurnedOverJoints() {
        SkeletonHints hints = skeleton.hints();
        List<Pose> samples = IntStream.range(0, hints.sampleCount())
                .mapToObj(i -> hints.sample(i, new Pose(skeleton)))
                .toList();
        body.joints().forEach((slot, joint) -> {
            boolean inHand = isAncestor(joint(Slot.LEFT_HAND, slot.side()), joint);
            if (inHand || slot.on(Side.LEFT) == Slot.LEFT_SHOULDER) {
                Quaternionf own = pose.rotation(joint, new Quaternionf());
                samples.stream()
                        .map(sample -> sample.rotation(joint, new Quaternionf()))
                        .min(Comparator.comparingDouble(seen -> Rotations.angle(own, seen)))
                        .filter(nearest -> Rotations.angle(own, nearest) > radians(TURNED_OVER))
                        .ifPresent(nearest -> pose.setRotation(joint, nearest));
            }
        });
    }

    /** The fewer joints a back or a neck has, the more each must bend. */
    private void limitTrunk() {
        int hips = body.joint(Slot.HIPS), head = body.joint(Slot.HEAD);
        int arms = skeleton.commonAncestor(body.joint(Slot.LEFT_UPPER_ARM), head);
        int top = skeleton.commonAncestor(hips, head);
        if (top == Skeleton.NONE || top == head) {
            return;
        }
        int[] joints = skeleton.chain(top, head);
        int inBack = 0;
        while (inBack + 2 < joints.length
                && joints[inBack + 1] <= arms
                && joints[inBack + 1] != body.joint(Slot.NECK)) {
            inBack++;
        }
        for (int i = 1; i < joints.length; i++) {
            if (i <= inBack) {
                limitBall(joints[i], up, forward, backCone(1f / inBack));
            } else {
                limitBall(joints[i], up, forward, neckCone(1f / (joints.length - 1 - inBack), joints[i] == head));
            }
        }
    }

    /** {@code share} is 1 over the number of joints in the back. */
    private static Cone backCone(float share) {
        return new Cone(10, 45 + 45 * share, 45 + 25 * share, 15 + 70 * share);
    }

    /** {@code share} is 1 over the number of joints in the neck, with the head. */
    private static Cone neckCone(float share, boolean isHead) {
        return new Cone(0, 70 + 20 * share, 55 + 15 * share, isHead ? 45 + 60 * share : 100 * share);
    }

    private void limitLeg(Side side, Vector3fc out) {
        int hip = joint(Slot.LEFT_UPPER_LEG, side), ankle = joint(Slot.LEFT_FOOT, side);
        Quaternionf flat = pose.modelRotation(ankle, new Quaternionf());
        straighten(hip, Slot.LEFT_LOWER_LEG.on(side), ankle, down, forward.negate(new Vector3f()), KNEE);
        pose.setModelRotation(ankle, flat);
        int toes = joint(Slot.LEFT_TOES, side);
        if (isAncestor(ankle, toes)) {
            limitBall(toes, forward, up, TOES);
        }
        if (isAncestor(joint(Slot.LEFT_LOWER_LEG, side), ankle)) {
            limitBall(ankle, down, forward, ANKLE);
        }
        turn(hip, down, out, HIP_ABDUCTION);
        limitBall(hip, boneDirection(hip, joint(Slot.LEFT_LOWER_LEG, side)), forward, HIP);
    }

    private void limitArm(Side side, Vector3fc out) {
        int clavicle = joint(Slot.LEFT_SHOULDER, side), shoulder = joint(Slot.LEFT_UPPER_ARM, side);
        int elbow = joint(Slot.LEFT_LOWER_ARM, side), wrist = joint(Slot.LEFT_HAND, side);
        if (isAncestor(clavicle, shoulder)) {
            limitBall(clavicle, out, up, CLAVICLE);
        }
        straighten(shoulder, Slot.LEFT_LOWER_ARM.on(side), wrist, out, forward, ELBOW);
        if (isAncestor(elbow, wrist)) {
            int middle = joint(Slot.LEFT_MIDDLE_PROXIMAL, side);
            if (isAncestor(wrist, middle)) {
                pose.turnInModel(wrist, Rotations.fromTo(between(wrist, middle), out, new Quaternionf()));
            }
            limitFingers(side, wrist, out);
            limitBall(wrist, out, down, WRIST);
        }
        turn(shoulder, out, down, SHOULDER_DROP);
        limitBall(shoulder, boneDirection(shoulder, elbow), forward, SHOULDER);
    }

    /** Limits an elbow or knee, then lays its limb straight along {@code along}, so as to fold toward {@code fold}. */
    private void straighten(int upper, Slot middle, int tip, Vector3fc along, Vector3fc fold, HingeRange range) {
        int lower = body.joint(middle);
        if (!isAncestor(upper, lower)) {
            return;
        }
        Vector3f own = body.hingeAxis(middle, new Vector3f());
        pose.setRotation(lower, skeleton.restRotation(lower, new Quaternionf()));
        Vector3f axis = hingeInModel(lower, own);
        Vector3f bone = isAncestor(lower, tip) ? between(lower, tip) : boneDirection(lower, Skeleton.NONE);
        if (!isAncestor(lower, tip) && tip != Skeleton.NONE) {
            Pose rest = new Pose(skeleton);
            pose.vectorToModel(lower, rest.pointFromModel(lower, rest.modelPosition(tip, bone), bone), bone);
        }
        limitHinge(lower, own, between(upper, lower), bone, -range.back, MAX_LIMB_FLEXION, range.play, range.roll);
        Vector3f thigh = between(upper, lower);
        pose.turnInModel(lower, Rotations.axisAngle(axis, Vectors.signedAngle(bone, thigh, axis), new Quaternionf()));
        pose.turnInModel(upper, Rotations.fromTo(thigh, along, new Quaternionf()));
        float twist = Vectors.signedAngle(hingeInModel(lower, own), cross(along, fold), along);
        pose.turnInModel(upper, Rotations.axisAngle(along, twist, new Quaternionf()));
    }

    private void limitFingers(Side side, int wrist, Vector3fc out) {
        Vector3fc palm = palm(side, wrist, out);
        for (Slot slot : THUMB) {
            int joint = joint(slot, side);
            if (isAncestor(wrist, joint)) {
                limits.set(
                        joint,
                        JointLimit.cone(radians(THUMB_CONE)).withTwist(radians(-THUMB_ROLL), radians(THUMB_ROLL)));
            }
        }
        for (Slot slot : KNUCKLES) {
            int knuckle = joint(slot, side);
            if (!isAncestor(wrist, knuckle)) {
                continue;
            }
            pose.turnInModel(knuckle, Rotations.fromTo(boneDirection(knuckle, Skeleton.NONE), out, new Quaternionf()));
            Vector3f curl = cross(out, palm);
            body.joints().forEach((part, joint) -> {
                if (isAncestor(knuckle, joint)) {
                    Vector3f own = toOwn(joint, curl).mul(isMirrored(joint) ? -1 : 1);
                    Vector3f above = between(skeleton.parent(joint), joint);
                    limitHinge(
                            joint,
                            own,
                            above,
                            boneDirection(joint, Skeleton.NONE),
                            -FINGER_BACK,
                            FINGER_FLEXION,
                            FINGER_PLAY,
                            FINGER_ROLL);
                }
            });
            limitBall(knuckle, out, palm, KNUCKLE);
        }
    }

    /** The way the palm faces: from the row of knuckles, else down. */
    private Vector3fc palm(Side side, int wrist, Vector3fc out) {
        List<Integer> row = KNUCKLES.stream()
                .map(slot -> joint(slot, side))
                .filter(joint -> isAncestor(wrist, joint))
                .toList();
        if (row.size() < 2) {
            return down;
        }
        Vector3f toIndex = between(row.get(row.size() - 1), row.get(0));
        // With the palm down, the index finger is at the front.
        Vector3f palm = cross(out, toIndex).mul(cross(out, forward).dot(down));
        return Vectors.normalize(palm) ? palm : down;
    }

    /** A hinge whose range is stated from straight, where {@code bone} continues {@code above}. */
    private void limitHinge(
            int joint, Vector3fc own, Vector3fc above, Vector3fc bone, float min, float max, float play, float roll) {
        Quaternionf rest = skeleton.restRotation(joint, new Quaternionf());
        Quaternionf posed = rest.conjugate().mul(pose.rotation(joint, new Quaternionf()));
        float bent = Vectors.signedAngle(above, bone, hingeInModel(joint, own));
        Vector3f along = toOwn(joint, bone);
        if (Vectors.normalize(along) && Math.abs(along.dot(own)) < ALONG_BONE) {
            JointLimit limit = JointLimit.hinge(own, Math.min(0, radians(min) - bent), Math.max(0, radians(max) - bent))
                    .withPlay(radians(play))
                    .withTwist(radians(-roll), radians(roll))
                    .withAlong(along);
            limits.set(joint, Rotations.angle(posed) > 1e-5f ? limit.withCenter(posed) : limit);
        }
    }

    /** Gives a joint a cone whose middle is {@code along}, leant toward {@code toward}. */
    private void limitBall(int joint, Vector3fc along, Vector3fc toward, Cone cone) {
        Vector3f across = cross(along, toward);
        if (!Vectors.normalize(across)) {
            return;
        }
        JointLimit limit = JointLimit.cone(radians(cone.opening), radians(cone.sideways))
                .withTwist(radians(-cone.roll), radians(cone.roll))
                .withAlong(toOwn(joint, along))
                .withAcross(toOwn(joint, across));
        Quaternionf before = pose.rotation(joint, new Quaternionf());
        turn(joint, along, toward, cone.lean);
        Quaternionf center = skeleton.restRotation(joint, new Quaternionf()).conjugate();
        limits.set(joint, limit.withCenter(center.mul(pose.rotation(joint, new Quaternionf()))));
        pose.setRotation(joint, before);
    }

    private void turn(int joint, Vector3fc from, Vector3fc toward, float degrees) {
        Vector3f axis = cross(from, toward);
        Vectors.normalize(axis);
        pose.turnInModel(joint, Rotations.axisAngle(axis, radians(degrees), new Quaternionf()));
    }

    /** In model space: toward {@code next} if that hangs from the joint, else as {@link BoneAxis} finds. */
    private Vector3f boneDirection(int joint, int next) {
        if (isAncestor(joint, next)) {
            return between(joint, next);
        }
        Vector3f axis = BoneAxis.of(skeleton, joint);
        return parent(joint).toOuter(Rotations.rotate(pose.rotation(joint, new Quaternionf()), axis, axis), axis);
    }

    /** An axis of turning goes through a mirror with its sign changed. */
    private Vector3f hingeInModel(int joint, Vector3fc own) {
        Vector3f axis = Rotations.rotate(pose.rotation(joint, new Quaternionf()), own, new Vector3f());
        return parent(joint).toOuter(axis, axis).mul(isMirrored(joint) ? -1 : 1);
    }

    private Vector3f toOwn(int joint, Vector3fc direction) {
        Vector3f own = parent(joint).toInner(direction, new Vector3f());
        return Rotations.unrotate(pose.rotation(joint, new Quaternionf()), own, own);
    }

    private boolean isMirrored(int joint) {
        return parent(joint).mirrored();
    }

    private Orientation parent(int joint) {
        return pose.modelOrientation(skeleton.parent(joint), new Orientation());
    }

    private Vector3f between(int from, int to) {
        return pose.modelPosition(to, new Vector3f()).sub(pose.modelPosition(from, new Vector3f()));
    }

    private boolean isAncestor(int above, int joint) {
        return skeleton.isAncestor(above, joint);
    }

    private int joint(Slot slot, Side side) {
        return body.joint(slot.on(side));
    }

    private static Vector3f cross(Vector3fc a, Vector3fc b) {
        return a.cross(b, new Vector3f());
    }
}
