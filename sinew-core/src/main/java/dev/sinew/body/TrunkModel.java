package dev.sinew.body;

import dev.sinew.humanoid.Slot;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The joints from the hips to the head and to the root of each limb, as nodes that pull can move cheaply.
 *
 * <p>They live in <em>body space</em>: that of the top joint's parent, from where the top joint was and in leg lengths,
 * so that nothing depends on units or on what lies above. A node has its place and the turn that it has made there.
 */
final class TrunkModel {
    /** The groups of joints that turn together. The pelvis turns everything about the hips. */
    static final int PELVIS = 0, SPINE = 1, NECK = 2, LEFT_CLAVICLE = 3, RIGHT_CLAVICLE = 4, GROUPS = 5;

    /** Parents first; node 0 is the top. */
    final int[] joints;

    final Vector3f[] positions;
    final Quaternionf[] rotations;
    /** A node's group, or -1, and its share of that group's turn. */
    final int[] groups;

    final float[] shares;
    /** For each node, those above it that belong to a group. */
    final int[][] drivingNodes;

    final int hips, chest, head;
    /** The body's directions when it came in, as the hips have them. */
    final Vector3f up = new Vector3f(), hipsUp = new Vector3f(), hipsForward = new Vector3f();
    /** Up, as the top of the spine had it. */
    final Vector3f chestUp = new Vector3f();

    private final BodyJoints bodyJoints;
    private final JointRotator rotator;
    private final int base;
    private final int[] parents;
    private final Vector3f[] offsets;
    private final Quaternionf[] locals;
    private final Orientation[] frames;
    private final Vector3f[] rotationVectors;
    private final Vector3f ownUp, ownForward, ownChestUp;

    private final Matrix4f toBody = new Matrix4f();
    private final Orientation baseFrame = new Orientation(), hipsFrame = new Orientation();
    private final Orientation identity = new Orientation();
    private final Vector3f origin = new Vector3f();
    private final Vector3f hipsOffset = new Vector3f();
    private final Vector3f a = new Vector3f(), b = new Vector3f();
    private final Quaternionf q = new Quaternionf(), local = new Quaternionf();
    private float unit, perUnit;

    TrunkModel(BodyJoints bodyJoints, JointRotator rotator) {
        this.bodyJoints = bodyJoints;
        this.rotator = rotator;
        Skeleton skeleton = bodyJoints.skeleton;
        base = skeleton.parent(bodyJoints.top);
        joints = IntStream.concat(
                        BodyJoints.LIMB_ROOTS.stream().mapToInt(bodyJoints.body::joint),
                        IntStream.of(bodyJoints.body.joint(Slot.HIPS), bodyJoints.body.joint(Slot.HEAD)))
                .flatMap(end -> Arrays.stream(skeleton.chain(bodyJoints.top, end)))
                .distinct()
                .sorted()
                .toArray();
        int count = joints.length;
        parents =
                Arrays.stream(joints).map(joint -> node(skeleton.parent(joint))).toArray();
        hips = node(bodyJoints.body.joint(Slot.HIPS));
        head = node(bodyJoints.body.joint(Slot.HEAD));
        chest = bodyJoints.neck.length > 0 ? node(bodyJoints.neck[0]) : head;
        groups = new int[count];
        shares = new float[count];
        Arrays.fill(groups, -1);
        group(SPINE, bodyJoints.spine);
        group(NECK, bodyJoints.neck);
        group(LEFT_CLAVICLE, bodyJoints.effector(Slot.LEFT_SHOULDER).joint);
        group(RIGHT_CLAVICLE, bodyJoints.effector(Slot.RIGHT_SHOULDER).joint);
        int[] grouped =
                IntStream.range(0, count).filter(node -> groups[node] >= 0).toArray();
        drivingNodes = new int[count][];
        Arrays.setAll(
                drivingNodes,
                node -> Arrays.stream(grouped)
                        .filter(above -> skeleton.isAncestor(joints[above], joints[node]))
                        .toArray());
        positions = vectors(count);
        offsets = vectors(count);
        rotationVectors = vectors(count);
        rotations = new Quaternionf[count];
        locals = new Quaternionf[count];
        frames = new Orientation[count];
        Arrays.setAll(rotations, node -> new Quaternionf());
        Arrays.setAll(locals, node -> new Quaternionf());
        Arrays.setAll(frames, node -> new Orientation());
        Orientation standing = bodyJoints.reference.modelOrientation(joints[hips], new Orientation());
        ownChestUp = bodyJoints
                .reference
                .modelOrientation(joints[parents[chest]], new Orientation())
                .toInner(bodyJoints.up, new Vector3f());
        ownUp = standing.toInner(bodyJoints.up, new Vector3f());
        ownForward = standing.toInner(bodyJoints.body.forward(new Vector3f()), new Vector3f());
    }

    static Vector3f[] vectors(int count) {
        return IntStream.range(0, count).mapToObj(i -> new Vector3f()).toArray(Vector3f[]::new);
    }

    private void group(int group, int... members) {
        for (int joint : members) {
            if (joint != Skeleton.NONE) {
                groups[node(joint)] = group;
                shares[node(joint)] = (1 - rotator.limits.stiffness(joint)) / members.length;
            }
        }
    }

    /** The joint's node; negative if it has none. */
    int node(int joint) {
        return Arrays.binarySearch(joints, joint);
    }

    /** Takes the nodes' places from a pose; false if it is scaled to nothing or has no legs to measure by. */
    boolean read(Pose pose) {
        pose.modelMatrix(base, toBody).invertAffine();
        pose.translation(joints[0], origin);
        unit = (bone(pose, Slot.LEFT_UPPER_LEG, Slot.LEFT_LOWER_LEG) + bone(pose, Slot.LEFT_LOWER_LEG, Slot.LEFT_FOOT));
        if (!(unit > 1e-12f && unit < 1e12f) || !Vectors.normalize(toBody.transformDirection(bodyJoints.up, up))) {
            return false;
        }
        perUnit = 1 / unit;
        pose.modelOrientation(base, baseFrame);
        for (int node = 0; node < joints.length; node++) {
            locate(pose, joints[node], positions[node]);
        }
        pose.modelOrientation(joints[hips], hipsFrame);
        baseFrame.toInner(hipsFrame.toOuter(ownUp, hipsUp), hipsUp);
        baseFrame.toInner(hipsFrame.toOuter(ownForward, hipsForward), hipsForward);
        return true;
    }

    /** Follows {@link #read}, before the nodes are moved. */
    void articulate(Pose pose) {
        for (int node = 0; node < joints.length; node++) {
            positions[node].sub(positions[Math.max(0, parents[node])], offsets[node]);
            rotations[node].identity();
            pose.rotation(joints[node], locals[node]);
            pose.appendLocal(joints[node], frames[node].set(parentFrame(node)));
        }
        positions[hips].sub(positions[0], hipsOffset);
        frames[parents[chest]].toOuter(ownChestUp, chestUp);
    }

    private float bone(Pose pose, Slot from, Slot to) {
        pose.modelPosition(bodyJoints.body.joint(from), a).sub(pose.modelPosition(bodyJoints.body.joint(to), b));
        return toBody.transformDirection(a).length();
    }

    /** Where a joint of the pose that was read is, in body space. */
    Vector3f locate(Pose pose, int joint, Vector3f dest) {
        return toBody(pose.modelPosition(joint, dest), dest);
    }

    /** A point of model space in body space, held near enough that sums of squares stay finite. */
    Vector3f toBody(Vector3fc point, Vector3f dest) {
        toBody.transformPosition(point, dest).sub(origin).mul(perUnit);
        if (dest.lengthSquared() <= 1e12f) {
            return dest;
        }
        float largest = Math.max(Math.abs(dest.x), Math.max(Math.abs(dest.y), Math.abs(dest.z)));
        return Float.isFinite(largest) ? dest.div(largest).normalize(1e6f) : dest.zero();
    }

    /** Takes a direction of body space to the space of a node's parent, as that is turned now. */
    Vector3f toParent(int node, Vector3f direction) {
        return frames[parents[node]].toInner(
                Rotations.unrotate(rotations[parents[node]], direction, direction), direction);
    }

    /** The reverse of {@link #toParent}. */
    Vector3f fromParent(int node, Vector3f direction) {
        return Rotations.rotate(
                rotations[parents[node]], frames[parents[node]].toOuter(direction, direction), direction);
    }

    Quaternionf turnToBody(Quaternionfc turn, Quaternionf dest) {
        return baseFrame.turnToInner(turn, dest);
    }

    Quaternionf turnToModel(Quaternionfc turn, Quaternionf dest) {
        return baseFrame.turnToOuter(turn, dest);
    }

    void shift(Vector3fc shift) {
        for (Vector3f place : positions) {
            place.add(shift);
        }
    }

    /** Shifts the hips, and turns everything rigidly about them. */
    void moveRigidly(Vector3fc shift, Quaternionfc turn) {
        for (Quaternionf node : rotations) {
            node.premul(turn);
        }
        updatePositions(a.set(positions[hips]).add(shift));
    }

    /** Shifts the hips, and turns each group by a small rotation vector. */
    void move(Vector3fc shift, Vector3f[] turns) {
        for (int node = 0; node < joints.length; node++) {
            Vector3f rotationVector =
                    rotationVectors[node].set(node == 0 ? turns[PELVIS] : rotationVectors[parents[node]]);
            if (groups[node] >= 0) {
                rotationVector.fma(shares[node], turns[groups[node]]);
            } else if (node > 0) {
                rotations[node].set(rotations[parents[node]]);
                continue;
            }
            Rotations.normalize(rotations[node].premul(
                    0.5f * rotationVector.x, 0.5f * rotationVector.y, 0.5f * rotationVector.z, 1));
        }
        updatePositions(a.set(positions[hips]).add(shift));
    }

    /** Brings the groups' joints within their limits, and adds the angle that each group lost to {@code clampedAngles}. */
    void confine(float[] clampedAngles) {
        boolean changed = false;
        for (int node = 1; node < joints.length; node++) {
            if (groups[node] >= 0 && rotator.confine(joints[node], locals[node], local(node))) {
                Quaternionf incoming = locals[node];
                parentFrame(node).turnToOuter(local.mul(-incoming.x, -incoming.y, -incoming.z, incoming.w), local);
                Rotations.normalize(rotations[node].conjugate(q).premul(local).premul(rotations[parents[node]]));
                clampedAngles[groups[node]] += JointRotator.size(q);
                turnBranch(node, q);
                changed = true;
            }
        }
        if (changed) {
            updatePositions(a.set(positions[hips]));
        }
    }

    /** Turns a node, and those under it, part of the way to having made the turn {@code toward}. Places go stale. */
    void turnPartlyBack(int node, Quaternionfc toward, float share) {
        if (share > 0) {
            Quaternionf now = rotations[node];
            Rotations.scale(toward.mul(-now.x, -now.y, -now.z, now.w, q), share, q);
            turnBranch(node, q);
        }
    }

    /**
     * Moves the pose that was read as one rigid body, in place of {@link #write}.
     *
     * @param pelvisShare of the turn about the hips; the spine's first joint makes the rest
     */
    void writeRigid(Pose pose, Vector3fc shift, Quaternionfc turn, float pelvisShare) {
        q.set(turn);
        if (pelvisShare < 1) {
            Rotations.scale(turn, pelvisShare, q);
            if (bodyJoints.spine.length > 0) {
                pose.turnInModel(
                        bodyJoints.spine[0], turnToModel(q.conjugate(local).mul(turn), local));
            }
        }
        Rotations.rotate(q, positions[0].sub(positions[hips], a), a)
                .add(positions[hips])
                .add(shift);
        pose.setTranslation(joints[0], origin.fma(unit, a, a)).turnInParent(joints[0], q);
    }

    void write(Pose pose) {
        pose.setTranslation(joints[0], origin.fma(unit, positions[0], a));
        pose.turnInParent(joints[0], rotations[0]);
        for (int node = 1; node < joints.length; node++) {
            if (!rotations[node].equals(rotations[parents[node]])) {
                rotator.confine(joints[node], locals[node], local(node));
                pose.setRotation(joints[node], local);
            }
        }
    }

    private void turnBranch(int node, Quaternionfc turn) {
        rotations[node].premul(turn);
        for (int below = node + 1; below < joints.length; below++) {
            int above = below;
            while (above > node) {
                above = parents[above];
            }
            if (above == node) {
                rotations[below].premul(turn);
            }
        }
    }

    private void updatePositions(Vector3f hipsAt) {
        hipsAt.sub(Rotations.rotate(rotations[0], hipsOffset, b), positions[0]);
        for (int node = 1; node < joints.length; node++) {
            Rotations.rotate(rotations[parents[node]], offsets[node], positions[node])
                    .add(positions[parents[node]]);
        }
    }

    /** The node's local rotation now, in {@link #local}. */
    private Quaternionf local(int node) {
        rotations[parents[node]].conjugate(local).mul(rotations[node]);
        return Rotations.normalize(parentFrame(node).turnToInner(local, local).mul(locals[node]));
    }

    private Orientation parentFrame(int node) {
        return node == 0 ? identity : frames[parents[node]];
    }
}
