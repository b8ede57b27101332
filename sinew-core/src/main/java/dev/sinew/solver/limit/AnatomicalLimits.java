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
 */
public final class AnatomicalLimits {
    private static final List<Slot> KNUCKLES = List.of(
            Slot.LEFT_INDEX_PROXIMAL, Slot.LEFT_MIDDLE_PROXIMAL, Slot.LEFT_RING_PROXIMAL, Slot.LEFT_LITTLE_PROXIMAL);
    private static final List<Slot> THUMB =
            List.of(Slot.LEFT_THUMB_METACARPAL, Slot.LEFT_THUMB_PROXIMAL, Slot.LEFT_THUMB_DISTAL);

    /** How far an elbow or knee may bend backward, tilt sideways and roll. */
    private record Slack(float back, float play, float roll) {}

    private static final Slack KNEE = new Slack(12, 20, 45);
    private static final Slack ELBOW = new Slack(20, 35, 150);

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
        believeClips();
        trunk();
        for (Side side : List.of(Side.LEFT, Side.RIGHT)) {
            Vector3f out = left.mul(side == Side.LEFT ? 1 : -1, new Vector3f());
            leg(side, out);
            arm(side, out);
        }
        return limits.build();
    }

    /** Some capture files rest with clavicles or finger ends turned over, a way that no frame has them. */
    private void believeClips() {
        SkeletonHints hints = skeleton.hints();
        List<Pose> samples = IntStream.range(0, hints.sampleCount())
                .mapToObj(i -> hints.sample(i, new Pose(skeleton)))
                .toList();
        body.joints().forEach((slot, joint) -> {
            boolean inHand = holds(joint(Slot.LEFT_HAND, slot.side()), joint);
            if (inHand || slot.on(Side.LEFT) == Slot.LEFT_SHOULDER) {
                Quaternionf own = pose.rotation(joint, new Quaternionf());
                samples.stream()
                        .map(sample -> sample.rotation(joint, new Quaternionf()))
                        .min(Comparator.comparingDouble(seen -> Rotations.angle(own, seen)))
                        .filter(nearest -> Rotations.angle(own, nearest) > radians(140))
                        .ifPresent(nearest -> pose.setRotation(joint, nearest));
            }
        });
    }

    /** The fewer joints a back or a neck has, the more each must bend. */
    private void trunk() {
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
                float share = 1f / inBack;
                ball(joints[i], up, forward, 10, 45 + 45 * share, 45 + 25 * share, 15 + 70 * share);
            } else {
                float share = 1f / (joints.length - 1 - inBack);
                float roll = joints[i] == head ? 45 + 60 * share : 100 * share;
                ball(joints[i], up, forward, 0, 70 + 20 * share, 55 + 15 * share, roll);
            }
        }
    }

    private void leg(Side side, Vector3fc out) {
        int hip = joint(Slot.LEFT_UPPER_LEG, side), ankle = joint(Slot.LEFT_FOOT, side);
        Quaternionf flat = pose.modelRotation(ankle, new Quaternionf());
        straighten(hip, Slot.LEFT_LOWER_LEG.on(side), ankle, down, forward.negate(new Vector3f()), KNEE);
        pose.setModelRotation(ankle, flat);
        int toes = joint(Slot.LEFT_TOES, side);
        if (holds(ankle, toes)) {
            ball(toes, forward, up, 10, 90, 50, 40);
        }
        if (holds(joint(Slot.LEFT_LOWER_LEG, side), ankle)) {
            ball(ankle, down, forward, 5, 90, 70, 60);
        }
        turn(hip, down, out, 15);
        ball(hip, boneDirection(hip, joint(Slot.LEFT_LOWER_LEG, side)), forward, 45, 110, 90, 100);
    }

    private void arm(Side side, Vector3fc out) {
        int clavicle = joint(Slot.LEFT_SHOULDER, side), shoulder = joint(Slot.LEFT_UPPER_ARM, side);
        int elbow = joint(Slot.LEFT_LOWER_ARM, side), wrist = joint(Slot.LEFT_HAND, side);
        if (holds(clavicle, shoulder)) {
            ball(clavicle, out, up, 10, 65, 65, 60);
        }
        straighten(shoulder, Slot.LEFT_LOWER_ARM.on(side), wrist, out, forward, ELBOW);
        if (holds(elbow, wrist)) {
            int middle = joint(Slot.LEFT_MIDDLE_PROXIMAL, side);
            if (holds(wrist, middle)) {
                pose.turnInModel(wrist, Rotations.fromTo(between(wrist, middle), out, new Quaternionf()));
            }
            fingers(side, wrist, out);
            ball(wrist, out, down, 0, 105, 105, 150);
        }
        turn(shoulder, out, down, 15);
        ball(shoulder, boneDirection(shoulder, elbow), forward, 35, 130, 130, 120);
    }

    /** Limits an elbow or knee, then lays its limb straight along {@code along}, so as to fold toward {@code fold}. */
    private void straighten(int upper, Slot middle, int tip, Vector3fc along, Vector3fc fold, Slack slack) {
        int lower = body.joint(middle);
        if (!holds(upper, lower)) {
            return;
        }
        Vector3f own = body.hingeAxis(middle, new Vector3f());
        pose.setRotation(lower, skeleton.restRotation(lower, new Quaternionf()));
        Vector3f axis = hingeInModel(lower, own);
        Vector3f bone = holds(lower, tip) ? between(lower, tip) : boneDirection(lower, Skeleton.NONE);
        if (!holds(lower, tip) && tip != Skeleton.NONE) {
            Pose rest = new Pose(skeleton);
            pose.vectorToModel(lower, rest.pointFromModel(lower, rest.modelPosition(tip, bone), bone), bone);
        }
        hinge(lower, own, between(upper, lower), bone, -slack.back, 170, slack.play, slack.roll);
        Vector3f thigh = between(upper, lower);
        pose.turnInModel(lower, Rotations.axisAngle(axis, Vectors.signedAngle(bone, thigh, axis), new Quaternionf()));
        pose.turnInModel(upper, Rotations.fromTo(thigh, along, new Quaternionf()));
        float twist = Vectors.signedAngle(hingeInModel(lower, own), cross(along, fold), along);
        pose.turnInModel(upper, Rotations.axisAngle(along, twist, new Quaternionf()));
    }

    private void fingers(Side side, int wrist, Vector3fc out) {
        Vector3fc palm = palm(side, wrist, out);
        for (Slot slot : THUMB) {
            int joint = joint(slot, side);
            if (holds(wrist, joint)) {
                limits.set(joint, JointLimit.cone(radians(120)).withTwist(radians(-110), radians(110)));
            }
        }
        for (Slot slot : KNUCKLES) {
            int knuckle = joint(slot, side);
            if (!holds(wrist, knuckle)) {
                continue;
            }
            pose.turnInModel(knuckle, Rotations.fromTo(boneDirection(knuckle, Skeleton.NONE), out, new Quaternionf()));
            Vector3f curl = cross(out, palm);
            body.joints().forEach((part, joint) -> {
                if (holds(knuckle, joint)) {
                    Vector3f own = toOwn(joint, curl).mul(isMirrored(joint) ? -1 : 1);
                    Vector3f above = between(skeleton.parent(joint), joint);
                    hinge(joint, own, above, boneDirection(joint, Skeleton.NONE), -45, 135, 35, 45);
                }
            });
            ball(knuckle, out, palm, 30, 100, 65, 50);
        }
    }

    /** The way the palm faces: from the row of knuckles, else down. */
    private Vector3fc palm(Side side, int wrist, Vector3fc out) {
        List<Integer> row = KNUCKLES.stream()
                .map(slot -> joint(slot, side))
                .filter(joint -> holds(wrist, joint))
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
    private void hinge(
            int joint, Vector3fc own, Vector3fc above, Vector3fc bone, float min, float max, float play, float roll) {
        Quaternionf rest = skeleton.restRotation(joint, new Quaternionf());
        Quaternionf posed = rest.conjugate().mul(pose.rotation(joint, new Quaternionf()));
        float bent = Vectors.signedAngle(above, bone, hingeInModel(joint, own));
        Vector3f along = toOwn(joint, bone);
        if (Vectors.normalize(along) && Math.abs(along.dot(own)) < 0.9f) {
            JointLimit limit = JointLimit.hinge(own, Math.min(0, radians(min) - bent), Math.max(0, radians(max) - bent))
                    .withPlay(radians(play))
                    .withTwist(radians(-roll), radians(roll))
                    .withAlong(along);
            limits.set(joint, Rotations.angle(posed) > 1e-5f ? limit.withCenter(posed) : limit);
        }
    }

    /**
     * A cone whose middle is {@code along} leant by {@code lean} toward {@code toward}. It opens by {@code reach} that
     * way and back, and by {@code sideways} across.
     */
    private void ball(
            int joint, Vector3fc along, Vector3fc toward, float lean, float reach, float sideways, float roll) {
        Vector3f across = cross(along, toward);
        if (!Vectors.normalize(across)) {
            return;
        }
        JointLimit limit = JointLimit.cone(radians(reach), radians(sideways))
                .withTwist(radians(-roll), radians(roll))
                .withAlong(toOwn(joint, along))
                .withAcross(toOwn(joint, across));
        Quaternionf before = pose.rotation(joint, new Quaternionf());
        turn(joint, along, toward, lean);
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
        if (holds(joint, next)) {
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

    private boolean holds(int above, int joint) {
        return skeleton.isAncestor(above, joint);
    }

    private int joint(Slot slot, Side side) {
        return body.joint(slot.on(side));
    }

    private static Vector3f cross(Vector3fc a, Vector3fc b) {
        return a.cross(b, new Vector3f());
    }
}
