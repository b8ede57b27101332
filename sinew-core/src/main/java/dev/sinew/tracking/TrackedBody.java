package dev.sinew.tracking;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Goal;
import dev.sinew.rig.Placement;
import dev.sinew.skeleton.Pose;
import dev.sinew.smoothing.FixedSteps;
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
    /**
     * In seconds. A state of an earlier version knows nothing of the body's motion. It goes on by that version's rules
     * for half of this time, and the others then fade in.
     */
    private static final float CONVERTED = 1.2f;
    /** In seconds: nothing is known of the way through a longer frame. */
    private static final float LONGEST_FRAME = 1.5f;

    final Avatar avatar;
    final int[] joints;
    final float scale;

    private final Devices devices;
    private final Device head, hips;
    private final HeadMotion motion = new HeadMotion();
    private final TrackedTorso torso;
    private final TrackedArm[] arms;
    private final TrackedLimbs limbs;
    private final Footsteps footsteps;
    private final Pose tracked;
    private final int hipsParent;
    /** For each of the joints, the arm that it is part of, or -1. */
    private final int[] armOf;

    private float sinceConversion = CONVERTED;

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
        torso = new TrackedTorso(avatar, devices, motion);
        footsteps = new Footsteps(avatar, devices);
        limbs = new TrackedLimbs(avatar, devices, footsteps);
        arms = limbs.arms;
        tracked = new Pose(avatar.skeleton).set(avatar.tPose);
        hipsParent = avatar.skeleton.parent(avatar.hips);
        joints = IntStream.range(0, avatar.skeleton.jointCount())
                .filter(joint -> joint == avatar.hips || !leadsTo(joint, avatar.hips))
                .filter(joint -> Arrays.stream(Role.values()).anyMatch(role -> leadsTo(joint, avatar.placed(role)))
                        || isToes(joint))
                .toArray();
        armOf = Arrays.stream(joints).map(this::armOf).toArray();
    }

    boolean isToes(int joint) {
        return joint == limbs.legs[0].toes.joint || joint == limbs.legs[1].toes.joint;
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

    /** Solves the frame in steps that are alike at any frame rate, along the devices' way through it. */
    void solve(Pose pose, float dt, float maxSpeed, boolean settle) {
        // After a jump that nobody could have run, the feet would be left far behind.
        boolean jumped = settle || dt > LONGEST_FRAME || hasJumped(head, dt) || hasJumped(hips, dt);
        boolean carried = Footsteps.isTeleport(footsteps.room.moved() / avatar.body.legLength(), dt);
        boolean whole = jumped || sinceConversion == 0 || !(dt > 0);
        sinceConversion = settle ? CONVERTED : sinceConversion;
        devices.endFrame(jumped ? 0 : dt);
        int steps = whole ? 1 : FixedSteps.count(dt);
        float step = dt / steps;
        for (int done = 0; done < steps; done++) {
            float share = (done + 1f) / steps;
            devices.moveTo(share);
            footsteps.room.moveTo(share);
            motion.follow(head.position, avatar.body.legLength(), step, jumped || sinceConversion == 0);
            sinceConversion = Math.min(CONVERTED, sinceConversion + step);
            float converted = converted();
            torso.solve(tracked.set(avatar.tPose), converted, step, settle);
            footsteps.advance(tracked, torso.hipsTurn, step, jumped || carried, converted == 0);
            limbs.solve(tracked, (float) done / steps, share, step, converted, jumped || converted == 0 ? 0 : maxSpeed);
        }
        for (TrackedLeg leg : limbs.legs) {
            leg.toes.solve(tracked, pose, converted());
        }
        for (int i = 0; i < joints.length; i++) {
            blendJoint(pose, joints[i], armOf[i] < 0 ? weight() : Math.min(weight(), arms[armOf[i]].hand.weight()));
        }
    }

    private float converted() {
        return Scalars.smoothstep(CONVERTED / 2, CONVERTED, sinceConversion);
    }

    private boolean hasJumped(Device device, float dt) {
        return device.live && Footsteps.isTeleport(device.path.distance(device.position) / avatar.body.legLength(), dt);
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
            TrackedLeg leg = limbs.legs[side];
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
        if (Tracking.isEarlier(visitor)) {
            sinceConversion = 0;
        } else {
            sinceConversion = visitor.number(sinceConversion);
            motion.visitState(visitor);
            limbs.visitState(visitor);
        }
    }
}
