package dev.sinew.hand;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** One finger's joints, and where they lie when straight in the hand's space: that of the joint they all hang from. */
final class Digit {
    static final int MAX_JOINTS = 4;
    /** A last bone whose end is not marked, as a share of the one before it. */
    private static final float LAST_BONE = 0.85f;
    /** In radians. */
    private static final float SAME_AXIS = 0.01f;

    final Finger finger;
    /** The joint whose space is the hand's. */
    final int root;
    /** The joints that turn. */
    final int[] joints;
    /** How many of them start a bone. A fourth with no finger below it is the fingertip. */
    final int bones;
    /** Where each bone starts, then the tip. */
    final Vector3fc[] points;

    final float length;

    private final Limits limits;
    private final Quaternionf[] straight;
    private final Orientation[] parentFrames;
    private final Vector3f tipInLastBone = new Vector3f();
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final Quaternionf turn = new Quaternionf();
    private final Quaternionf local = new Quaternionf();

    Digit(Finger finger, List<Integer> chain, Pose straightPose, int root, int hand, Limits limits) {
        this.finger = finger;
        this.root = root;
        this.limits = limits;
        Skeleton skeleton = straightPose.skeleton();
        int last = chain.size() - 1;
        boolean endsInMarker = last > 0 && new JointName(skeleton.name(chain.get(last))).isEnd();
        int named = endsInMarker ? last : chain.size();
        joints = chain.stream()
                .limit(Math.min(named, MAX_JOINTS))
                .mapToInt(Integer::intValue)
                .toArray();
        bones = named == MAX_JOINTS ? MAX_JOINTS - 1 : joints.length;
        if (bones < chain.size()) {
            carry(straightPose, chain.get(bones), joints[bones - 1], tipInLastBone);
        } else {
            guessTip(new Pose(skeleton), hand);
        }
        points = new Vector3fc[bones + 1];
        float sum = 0;
        for (int i = 0; i <= bones; i++) {
            Vector3f point = i < bones ? new Vector3f() : new Vector3f(tipInLastBone);
            points[i] = carry(straightPose, joints[Math.min(i, bones - 1)], root, point);
            sum += i == 0 ? 0 : points[i].distance(points[i - 1]);
        }
        length = sum;
        straight = new Quaternionf[joints.length];
        parentFrames = new Orientation[joints.length];
        for (int i = 0; i < joints.length; i++) {
            straight[i] = straightPose.rotation(joints[i], new Quaternionf());
            parentFrames[i] = frame(straightPose, skeleton.parent(joints[i]), root);
        }
    }

    /** Takes a point of a joint's space to that of an ancestor, untouched by whatever lies above that. */
    static Vector3f carry(Pose pose, int joint, int ancestor, Vector3f point) {
        for (int at = joint; at != ancestor; at = pose.skeleton().parent(at)) {
            pose.pointToParent(at, point, point);
        }
        return point;
    }

    private static Orientation frame(Pose pose, int joint, int root) {
        return joint == root
                ? new Orientation()
                : pose.appendLocal(joint, frame(pose, pose.skeleton().parent(joint), root));
    }

    /** Has the last bone lie along the axis that the others share or, if they share none, go on as the one before. */
    private void guessTip(Pose rest, int hand) {
        int last = joints[bones - 1];
        Vector3f before = carry(rest, bones > 1 ? joints[bones - 2] : hand, root, new Vector3f());
        Vector3f bone = carry(rest, last, root, new Vector3f()).sub(before).mul(LAST_BONE);
        rest.vectorFromModel(last, rest.vectorToModel(root, bone, bone), tipInLastBone);
        if (bones > 2) {
            Vector3f axis = rest.translation(last, new Vector3f());
            if (Vectors.angle(axis, rest.translation(joints[bones - 2], bone)) < SAME_AXIS) {
                unit(axis).mul(tipInLastBone.length(), tipInLastBone);
            }
        }
    }

    /** The unit direction of a straight bone; zero if it has no length. */
    Vector3f direction(int bone) {
        return unit(points[bone + 1].sub(points[bone], new Vector3f()));
    }

    /** The unit direction from the straight finger's base to its tip. */
    Vector3f chord() {
        return unit(points[bones].sub(points[0], new Vector3f()));
    }

    static Vector3f unit(Vector3f vector) {
        return Vectors.normalize(vector) ? vector : vector.zero();
    }

    /** Where one of {@link #points} goes under these turns. For set-up: it allocates. */
    Vector3f point(int index, FingerPose turns) {
        Vector3f point = new Vector3f(points[index]);
        for (int i = index - 1; i >= 0; i--) {
            Rotations.rotate(Rotations.fromVector(turns.joints[i], turn), point.sub(points[i]), point)
                    .add(points[i]);
        }
        return point;
    }

    /** Where one of {@link #points} is in a pose, in model space. */
    Vector3f modelPoint(Pose pose, int index, Vector3f dest) {
        return index < bones
                ? pose.modelPosition(joints[index], dest)
                : pose.pointToModel(joints[bones - 1], tipInLastBone, dest);
    }

    /** The finger's length in a pose, in model units. */
    float modelLength(Pose pose) {
        float sum = 0;
        for (int bone = 0; bone < bones; bone++) {
            sum += modelPoint(pose, bone, from).distance(modelPoint(pose, bone + 1, to));
        }
        return sum;
    }

    /** Takes a vector from the hand's space, as an animated metacarpal carries that along, to model space. */
    void vectorToModel(Pose pose, Vector3f vector) {
        pose.vectorToModel(pose.skeleton().parent(joints[0]), parentFrames[0].toInner(vector, vector), vector);
    }

    /** The reverse of {@link #vectorToModel}. */
    void vectorFromModel(Pose pose, Vector3f vector) {
        parentFrames[0].toOuter(pose.vectorFromModel(pose.skeleton().parent(joints[0]), vector, vector), vector);
    }

    /** Sets the joints straight, whatever their limits. */
    void straighten(Pose pose) {
        for (int i = 0; i < joints.length; i++) {
            pose.setRotation(joints[i], straight[i]);
        }
    }

    /** Turns the joints, as far as their limits let them. */
    void write(Pose pose, FingerPose turns) {
        for (int i = 0; i < joints.length; i++) {
            pose.setRotation(joints[i], limits.clampSoftly(joints[i], rotation(i, turns.joints[i]), local));
        }
    }

    /** Cuts a joint's turn in the hand's space down to what {@link #write} would make of it. */
    void limit(int index, Quaternionf handTurn) {
        if (!limits.isEmpty()) {
            parentFrames[index].turnToInner(handTurn, local).mul(straight[index]);
            limits.clampSoftly(joints[index], local, local).mul(straight[index].conjugate(turn));
            parentFrames[index].turnToOuter(local, handTurn);
        }
    }

    /** The local rotation of one of {@link #joints} under a turn, in scratch that the next call overwrites. */
    Quaternionf rotation(int index, Vector3fc vector) {
        if (vector.lengthSquared() == 0) {
            return local.set(straight[index]);
        }
        parentFrames[index].turnToInner(Rotations.fromVector(vector, turn), local);
        return Rotations.normalize(local.mul(straight[index]));
    }
}
