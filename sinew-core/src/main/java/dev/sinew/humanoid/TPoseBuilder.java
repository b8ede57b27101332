package dev.sinew.humanoid;

import dev.sinew.humanoid.Slot.Side;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Builds a T-pose for a body whose rest pose does not stand. The trunk and the feet take the attitude that they have on
 * average while the clips stand; the limbs are laid straight, with their hinges the natural way.
 */
final class TPoseBuilder {
    /** Riggers align joints with the body, so a mean direction this near to a joint's own axis is that axis. */
    private static final float NEAR_OWN_AXIS = Trig.radians(15);
    /**
     * In radians: a clavicle or a foot that rests further than this from its direction in a T-pose is turned to it.
     */
    private static final float MAX_REST_DEVIATION = Trig.radians(45);

    private final PartialMap draft;
    private final MeasuredSkeleton bones;
    private final Pose pose;
    private final Vector3fc up;
    private final Vector3fc forward;
    private final Vector3fc left;
    private final List<Pose> standing;

    /** @param handedness 1, or -1 to put the left slots on the body's right */
    TPoseBuilder(PartialMap draft, Pose pose, Vector3fc up, Vector3fc forward, float handedness) {
        this.draft = draft;
        this.pose = pose;
        this.up = up;
        this.forward = forward;
        bones = draft.bones;
        left = up.cross(forward, new Vector3f()).mul(handedness);
        standing = UpAxis.standing(draft, up);
    }

    void straighten() {
        int hips = draft.get(Slot.HIPS);
        int head = draft.get(Slot.HEAD);
        int[] trunk = bones.inSubtree(hips, head) ? bones.skeleton.chain(hips, head) : new int[] {hips, head};
        for (int joint : trunk) {
            level(joint, joint == hips ? Slot.LEFT_UPPER_LEG : Slot.LEFT_UPPER_ARM);
        }
        turn(hips, draft.torso(pose), up);
        level(head, Slot.LEFT_UPPER_ARM);
        for (Limb limb : Limb.values()) {
            straighten(limb);
        }
    }

    /** Turns a joint to its mean attitude in a body whose {@code pair} of slots lies along {@link #left}. */
    private void level(int joint, Slot pair) {
        Vector3f ownUp = new Vector3f();
        Vector3f ownLeft = new Vector3f();
        for (Pose sample : standing.isEmpty() ? List.of(bones.rest) : standing) {
            Orientation frame = sample.modelOrientation(joint, new Orientation());
            ownUp.add(frame.toInner(standing.isEmpty() ? draft.torso(sample) : up, new Vector3f()));
            ownLeft.add(frame.toInner(draft.across(sample, pair), new Vector3f()));
        }
        ownLeft = UpAxis.snap(MeasuredSkeleton.unit(ownLeft), 2 * NEAR_OWN_AXIS);
        MeasuredSkeleton.unit(Vectors.reject(ownUp, ownLeft, ownUp));
        align(joint, UpAxis.snap(ownUp, NEAR_OWN_AXIS), ownLeft, left);
    }

    /** Turns a joint so that one of its own directions is up, and another as near to {@code heading} as may be. */
    private void align(int joint, Vector3fc ownUp, Vector3fc ownHeading, Vector3fc heading) {
        turn(joint, toModel(joint, ownUp), up);
        twist(joint, toModel(joint, ownHeading), heading, up);
    }

    private void straighten(Limb limb) {
        int upper = draft.get(limb.upper);
        int lower = draft.get(limb.lower);
        int tip = draft.get(limb.tip);
        Vector3f along =
                limb.isLeg() ? up.negate(new Vector3f()) : left.mul(limb.side() == Side.LEFT ? 1 : -1, new Vector3f());
        Slot clavicle = Slot.LEFT_SHOULDER.on(limb.side());
        if (!limb.isLeg() && draft.has(clavicle) && bones.inSubtree(draft.get(clavicle), upper)) {
            Vector3f out = MeasuredSkeleton.between(pose, draft.get(clavicle), upper);
            if (Vectors.angle(out, along) > MAX_REST_DEVIATION) {
                turn(draft.get(clavicle), out, along);
            }
        }
        turn(upper, MeasuredSkeleton.between(pose, upper, lower), along);
        Vector3f natural = along.cross(forward, new Vector3f()).mul(limb.isLeg() ? -1 : 1);
        Hinges.observed(draft, limb).ifPresent(axis -> twist(upper, Hinges.toModel(pose, lower, axis), natural, along));
        if (!draft.has(limb.tip)) {
            return;
        }
        Vector3f held = bones.rest.pointFromModel(lower, MeasuredSkeleton.at(bones.rest, tip), new Vector3f());
        turn(lower, pose.vectorToModel(lower, held, new Vector3f()), along);
        if (!bones.inSubtree(lower, tip)) {
            pose.setModelPosition(tip, pose.pointToModel(lower, held, new Vector3f()));
        }
        if (limb.isLeg()) {
            flatten(limb);
        } else if (draft.has(Slot.LEFT_MIDDLE_PROXIMAL.on(limb.side()))) {
            turn(tip, MeasuredSkeleton.between(pose, tip, draft.get(Slot.LEFT_MIDDLE_PROXIMAL.on(limb.side()))), along);
        }
    }

    private void flatten(Limb leg) {
        int foot = draft.get(leg.tip);
        int[] toes = bones.children(foot);
        Vector3f ahead = toes.length == 0 ? new Vector3f(forward) : MeasuredSkeleton.between(pose, foot, toes[0]);
        Optional<Vector3f> sole = soleNormal(draft, leg, up);
        if (sole.isPresent()) {
            align(
                    foot,
                    sole.get(),
                    pose.modelOrientation(foot, new Orientation()).toInner(ahead, ahead),
                    forward);
        }
        ahead = toes.length == 0 ? ahead : MeasuredSkeleton.between(pose, foot, toes[0]);
        boolean onTiptoe = Vectors.angle(ahead, forward) > MAX_REST_DEVIATION;
        if (toes.length > 0 && (sole.isEmpty() || onTiptoe)) {
            // The ball of a person's foot lies about twice as far ahead of the ankle as below it.
            turn(foot, ahead, new Vector3f(forward).fma(-0.5f, up));
        }
        Slot slot = Slot.LEFT_TOES.on(leg.side());
        if (draft.has(slot) && bones.children(draft.get(slot)).length > 0) {
            turn(
                    draft.get(slot),
                    MeasuredSkeleton.between(pose, draft.get(slot), bones.children(draft.get(slot))[0]),
                    forward);
        }
    }

    /** Which way is up in a foot's own space while it is flat: in the standing samples that have its ankle lowest. */
    static Optional<Vector3f> soleNormal(PartialMap draft, Limb leg, Vector3fc up) {
        List<Pose> poses = new ArrayList<>(UpAxis.standing(draft, up));
        poses.sort(
                Comparator.comparingDouble(sample -> draft.at(sample, leg.tip).dot(up)));
        List<Vector3f> normals = poses.stream()
                .limit((poses.size() + 1) / 2)
                .map(sample -> sample.modelOrientation(draft.get(leg.tip), new Orientation())
                        .toInner(up, new Vector3f()))
                .toList();
        // The most central of them, which heel strikes and push-offs do not drag as they would a mean.
        return normals.stream()
                .min(Comparator.comparingDouble(
                        normal -> normals.stream().mapToDouble(normal::distance).sum()));
    }

    private Vector3f toModel(int joint, Vector3fc own) {
        return pose.modelOrientation(joint, new Orientation()).toOuter(own, new Vector3f());
    }

    private void turn(int joint, Vector3fc from, Vector3fc to) {
        pose.turnInModel(joint, Rotations.fromTo(from, to, new Quaternionf()));
    }

    private void twist(int joint, Vector3fc from, Vector3fc to, Vector3fc axis) {
        pose.turnInModel(joint, Rotations.axisAngle(axis, Vectors.signedAngle(from, to, axis), new Quaternionf()));
    }
}
