package dev.sinew.tracking;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Goal;
import dev.sinew.rig.Placement;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * A copy of the character that the devices pose from its T-pose, and that is then blended over the animation. Its space
 * is model space as the hips' parent carries it, so that whatever is done to the joints above the hips does not matter.
 */
final class TrackedBody {
    /** In body heights: a device that is farther away is brought to this distance, so that nothing overflows. */
    private static final float MAX_DISTANCE = 1e5f;

    final Avatar avatar;
    final int[] joints;
    final float scale;

    private final Devices devices;
    private final Device head, hips;
    private final TrackedTorso torso;
    private final TrackedArm[] arms;
    private final TrackedLeg[] legs;
    private final Footsteps footsteps;
    private final Pose tracked;
    private final int hipsParent;
    /** For each of the joints, the arm that it is part of, or -1. */
    private final int[] armOf;

    private final Vector3f place = new Vector3f(), move = new Vector3f(), other = new Vector3f();
    private final Quaternionf rotation = new Quaternionf(), from = new Quaternionf();
    private final Orientation frame = new Orientation();

    TrackedBody(Avatar avatar, Devices devices, DeviceMounts mounts) {
        this.avatar = avatar;
        this.devices = devices;
        scale = mounts.scale;
        for (Device device : devices.all) {
            device.mount = mounts.mount(device.role);
        }
        head = devices.of(Role.HEAD);
        hips = devices.of(Role.HIPS);
        torso = new TrackedTorso(avatar, devices);
        arms = new TrackedArm[] {
            new TrackedArm(avatar, devices.of(Role.LEFT_HAND), devices.of(Role.LEFT_ELBOW)),
            new TrackedArm(avatar, devices.of(Role.RIGHT_HAND), devices.of(Role.RIGHT_ELBOW))
        };
        legs = new TrackedLeg[] {
            new TrackedLeg(avatar, devices.of(Role.LEFT_FOOT), devices.of(Role.LEFT_KNEE)),
            new TrackedLeg(avatar, devices.of(Role.RIGHT_FOOT), devices.of(Role.RIGHT_KNEE))
        };
        footsteps = new Footsteps(avatar);
        tracked = new Pose(avatar.skeleton).set(avatar.tPose);
        hipsParent = avatar.skeleton.parent(avatar.hips);
        joints = IntStream.range(0, avatar.skeleton.jointCount())
                .filter(joint -> joint == avatar.hips || !leadsTo(joint, avatar.hips))
                .filter(joint -> Arrays.stream(Role.values()).anyMatch(role -> leadsTo(joint, avatar.placed(role))))
                .toArray();
        armOf = Arrays.stream(joints).map(this::armOf).toArray();
    }

    private boolean leadsTo(int joint, int end) {
        return joint == end || avatar.skeleton.isAncestor(joint, end);
    }

    private int armOf(int joint) {
        boolean left = leadsTo(joint, arms[0].solver.tip()), right = leadsTo(joint, arms[1].solver.tip());
        return left == right || leadsTo(joint, avatar.head) ? -1 : left ? 0 : 1;
    }

    /** Takes a goal from the model space of {@code pose} to this body's, not yet scaled. */
    private void toBodySpace(Pose pose, Goal goal, Vector3f destPosition, Quaternionf destRotation) {
        avatar.tPose.pointToModel(
                hipsParent, pose.pointFromModel(hipsParent, goal.position(), destPosition), destPosition);
        pose.modelOrientation(hipsParent, frame).toInner(goal.rotation(), destRotation);
        avatar.tPose.modelOrientation(hipsParent, frame).toOuter(destRotation, destRotation);
    }

    /** Reads the devices, whose targets are up to date, and fades them by {@code step}. */
    void readDevices(Pose pose, float dt, float step) {
        move.zero();
        for (Device device : devices.all) {
            boolean wasLive = device.live;
            other.set(device.position);
            if (device.target.presence() > 0) {
                toBodySpace(pose, device.target.goal(), place, rotation);
                float farthest = MAX_DISTANCE * avatar.size;
                if (!(place.mul(scale).length() < farthest)) {
                    place.mul(farthest / place.length());
                }
                device.update(place.isFinite() ? place : place.zero(), rotation, avatar.up, dt);
                if (wasLive && (device == head || device == hips)) {
                    device.position.sub(other, move);
                }
            }
        }
        for (Device device : devices.all) {
            if (device.target.presence() <= 0) {
                device.coast(move);
            }
            device.fade(step);
        }
    }

    /** Notes where the room is now, for feet that step. */
    void place(Placement placement, Pose pose, float dt, boolean riding) {
        footsteps.room.follow(placement, pose, dt, riding);
    }

    /** The weight of the tracked pose over the animation: 0 without head and hips. */
    float weight() {
        return Math.max(head.weight(), hips.weight());
    }

    void solve(Pose pose, float dt, boolean settle) {
        tracked.set(avatar.tPose);
        torso.solve(tracked, dt, settle);
        footsteps.advance(tracked, torso.hipsTurn, dt, settle);
        for (int side = 0; side < 2; side++) {
            arms[side].solve(tracked, torso.chestTurn);
            legs[side].solve(tracked, torso.hipsTurn, footsteps.foot(side), footsteps.room);
        }
        for (int i = 0; i < joints.length; i++) {
            blendJoint(pose, joints[i], armOf[i] < 0 ? weight() : Math.min(weight(), arms[armOf[i]].hand.weight()));
        }
    }

    private void blendJoint(Pose pose, int joint, float weight) {
        if (weight > 0) {
            tracked.rotation(joint, rotation);
            tracked.translation(joint, place);
            if (weight < 1) {
                Rotations.slerp(pose.rotation(joint, from), rotation, weight, rotation);
                place.lerp(pose.translation(joint, other), 1 - weight);
            }
            pose.setRotation(joint, rotation).setTranslation(joint, place);
        }
    }

    /** The farthest that the head, a hand or a foot is from where its device wants it, in model units. */
    float error(Pose pose) {
        float error = distanceToGoal(pose, head, avatar.head, head.goal);
        for (int side = 0; side < 2; side++) {
            TrackedArm arm = arms[side];
            TrackedLeg leg = legs[side];
            error = Math.max(error, distanceToGoal(pose, arm.hand, arm.solver.tip(), arm.goal));
            error = Math.max(error, distanceToGoal(pose, leg.foot, leg.solver.tip(), leg.foot.goal));
        }
        return error;
    }

    private float distanceToGoal(Pose pose, Device device, int joint, Vector3f goal) {
        pose.pointToModel(hipsParent, avatar.tPose.pointFromModel(hipsParent, goal, place), place);
        return device.live ? place.distance(pose.modelPosition(joint, other)) : 0;
    }

    void visitState(StateVisitor visitor) {
        torso.visitState(visitor);
        footsteps.visitState(visitor);
    }
}
