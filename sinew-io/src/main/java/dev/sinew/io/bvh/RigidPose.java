package dev.sinew.io.bvh;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Property;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * A clip's poses as BVH can hold them, with no scale and no rotation at rest. Each joint's frame is its turn from rest
 * in model space, and its translation is the true step from its parent seen in the parent's frame, so every
 * model-space position is kept.
 */
final class RigidPose {
    private final Skeleton skeleton;
    private final Clip clip;
    private final Pose pose;
    /** Whether the local transforms are fit for BVH as they are. */
    private final boolean alreadyRigid;

    private final Quaternionf[] inverseRests;
    private final Vector3f[] offsets;
    private final float size;
    private final Quaternionf above = new Quaternionf();

    RigidPose(Skeleton skeleton, Clip clip) {
        this.skeleton = skeleton;
        this.clip = clip;
        pose = new Pose(skeleton);
        inverseRests = new Quaternionf[skeleton.jointCount()];
        offsets = new Vector3f[skeleton.jointCount()];
        Arrays.setAll(
                inverseRests,
                joint -> Rotations.normalize(
                        pose.modelRotation(joint, new Quaternionf()).conjugate()));
        Arrays.setAll(offsets, joint -> stepFromParent(joint, new Vector3f()));
        size = measure();
        alreadyRigid = clip.tracks().stream().noneMatch(track -> track.property() == Property.SCALE) && restIsRigid();
    }

    /** The step from the parent at rest, in model space. */
    Vector3f offset(int joint, Vector3f dest) {
        return dest.set(offsets[joint]);
    }

    /** The diagonal of the box round the rest pose. */
    float size() {
        return size;
    }

    void sample(float time) {
        clip.sample(time, pose);
    }

    Vector3f translation(int joint, Vector3f dest) {
        return alreadyRigid
                ? pose.translation(joint, dest)
                : Rotations.unrotate(turn(skeleton.parent(joint), above), stepFromParent(joint, dest), dest);
    }

    Quaternionf rotation(int joint, Quaternionf dest) {
        return alreadyRigid
                ? pose.rotation(joint, dest)
                : turn(joint, dest).premul(turn(skeleton.parent(joint), above).conjugate());
    }

    private Quaternionf turn(int joint, Quaternionf dest) {
        return joint == Skeleton.NONE
                ? dest.identity()
                : Rotations.normalize(pose.modelRotation(joint, dest).mul(inverseRests[joint]));
    }

    private Vector3f stepFromParent(int joint, Vector3f dest) {
        if (!pose.vectorToModel(skeleton.parent(joint), pose.translation(joint, dest), dest)
                .isFinite()) {
            throw new InputException("the position of " + skeleton.describe(joint)
                    + " is too large to write; check the scales above it");
        }
        return dest;
    }

    private float measure() {
        Vector3f point = new Vector3f();
        Vector3f low = pose.modelPosition(0, new Vector3f());
        Vector3f high = new Vector3f(low);
        for (int joint = 1; joint < skeleton.jointCount(); joint++) {
            low.min(pose.modelPosition(joint, point));
            high.max(point);
        }
        return high.distance(low);
    }

    private boolean restIsRigid() {
        Quaternionf rotation = new Quaternionf();
        Vector3f scale = new Vector3f();
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            if (Rotations.angle(skeleton.restRotation(joint, rotation)) != 0
                    || !skeleton.restScale(joint, scale).equals(1, 1, 1)) {
                return false;
            }
        }
        return true;
    }
}
