package dev.sinew.humanoid;

import dev.sinew.humanoid.Slot.Side;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Lays a body out in a T-pose, whole or a limb at a time. Joints start as the clips hold them on average, so neither the
 * rest pose nor the bone axes come into it. The limbs are then laid straight, with their hinges the natural way.
 */
final class TPoseBuilder {
    /** In radians: a bone of spine, neck or head that leans more than this on average does not run up the body. */
    private static final float MAX_TRUNK_LEAN = Trig.radians(50);

    /** In radians: rigs put the spine anywhere above the hips, so only this much of that bone's lean is posture. */
    private static final float MAX_PELVIS_TILT = Trig.radians(5);

    /** In leg lengths: a shorter bone shows no direction. */
    private static final float MIN_BONE = 0.02f;

    /** In radians: a clavicle or a foot that is further than this from its direction in a T-pose is turned to it. */
    private static final float MAX_DEVIATION = Trig.radians(55);

    private final PartialMap draft;
    private final MeasuredSkeleton bones;
    private final MeanPose mean;
    private final Pose pose;
    private final Vector3fc up;
    private final Vector3fc forward;
    private final Vector3fc left;

    /** @param handedness 1, or -1 to put the left slots on the body's right */
    TPoseBuilder(PartialMap draft, MeanPose mean, Pose pose, Vector3fc up, Vector3fc forward, float handedness) {
        this.draft = draft;
        this.mean = mean;
        this.pose = pose;
        this.up = up;
        this.forward = forward;
        bones = draft.bones;
        left = up.cross(forward, new Vector3f()).mul(handedness);
    }

    void buildWhole() {
        int hips = draft.get(Slot.HIPS);
        for (int joint = hips + 1; joint < bones.count(); joint++) {
            if (bones.inSubtree(hips, joint)) {
                pose.setRotation(joint, mean.rotation(joint));
            }
        }
        raiseTrunk();
        for (Limb limb : Limb.values()) {
            straighten(limb);
        }
        openFingers();
    }

    /** Takes the mean curl out of the fingers: each bone goes on from the one before. A thumb keeps its first. */
    private void openFingers() {
        draft.filled().forEach((slot, joint) -> {
            Slot above = slot.parent();
            if (slot.compareTo(Slot.LEFT_THUMB_METACARPAL) < 0
                    || above == null
                    || !draft.has(above)
                    || slot.on(Side.LEFT) == Slot.LEFT_THUMB_METACARPAL
                    || bones.children(joint).length == 0) {
                return;
            }
            int middle = draft.get(Slot.LEFT_MIDDLE_PROXIMAL.on(slot.side()));
            int end = above.on(Side.LEFT) == Slot.LEFT_HAND && middle != Skeleton.NONE ? middle : joint;
            turn(
                    joint,
                    MeasuredSkeleton.between(pose, joint, bones.children(joint)[0]),
                    MeasuredSkeleton.between(pose, draft.get(above), end));
        });
    }

    private void raiseTrunk() {
        int hips = draft.get(Slot.HIPS);
        int head = draft.get(Slot.HEAD);
        int[] trunk = bones.inSubtree(hips, head) ? bones.skeleton.chain(hips, head) : new int[] {hips, head};
        for (int joint : trunk) {
            level(joint, joint == hips ? draft::acrossPelvis : draft::acrossShoulders);
        }
        turn(hips, draft.torso(pose), up);
        level(head, draft::acrossShoulders);
        Pose leaning = new Pose(bones.skeleton).set(pose);
        for (int i = 0; i < trunk.length; i++) {
            int[] beyond = i + 1 < trunk.length ? Arrays.copyOfRange(trunk, i + 1, trunk.length) : crown(head);
            Quaternionf upright = towardsUpright(leaning, trunk[i], beyond);
            pose.setModelRotation(trunk[i], upright.mul(leaning.modelRotation(trunk[i], new Quaternionf())));
        }
    }

    /** The joints that mark where the head's bone ends; not those of the face. */
    private int[] crown(int head) {
        int[] children = bones.children(head);
        return Arrays.stream(children)
                .filter(child ->
                        bones.name(child).part() == Part.HEAD || (children.length == 1 && bones.isEndMarker(child)))
                .toArray();
    }

    /** The turn that takes the clips' posture out of the bone from a joint to the first of {@code beyond} off it. */
    private Quaternionf towardsUpright(Pose leaning, int joint, int[] beyond) {
        for (int end : beyond) {
            Vector3f bone = MeasuredSkeleton.between(leaning, joint, end);
            if (bone.length() > MIN_BONE * draft.legLength()) {
                Quaternionf turn = Rotations.fromTo(bone, up, new Quaternionf());
                float lean = Rotations.angle(turn);
                if (joint == draft.get(Slot.HIPS) && lean > MAX_PELVIS_TILT) {
                    return Rotations.scale(turn, MAX_PELVIS_TILT / lean, turn);
                }
                return lean < MAX_TRUNK_LEAN ? turn : turn.identity();
            }
        }
        return new Quaternionf();
    }

    /** Turns a joint to its mean attitude in a body whose line {@code across} lies along {@link #left}. */
    private void level(int joint, Function<Pose, Vector3f> across) {
        Vector3f ownUp = new Vector3f();
        Vector3f ownLeft = new Vector3f();
        for (Pose sample : mean.samples.isEmpty() ? List.of(bones.rest) : mean.samples) {
            Orientation frame = sample.modelOrientation(joint, new Orientation());
            ownUp.add(frame.toInner(mean.stands ? up : draft.torso(sample), new Vector3f()));
            ownLeft.add(frame.toInner(across.apply(sample), new Vector3f()));
        }
        align(joint, Vectors.reject(ownUp, MeasuredSkeleton.unit(ownLeft), ownUp), ownLeft, left);
    }

    /** Turns a joint so that one of its own directions is up, and another as near to {@code heading} as may be. */
    private void align(int joint, Vector3fc ownUp, Vector3fc ownHeading, Vector3fc heading) {
        turn(joint, toModel(joint, ownUp), up);
        twist(joint, toModel(joint, ownHeading), heading, up);
    }

    /** Lays a limb straight from where it is, out to the side or down. */
    void straighten(Limb limb) {
        int upper = draft.get(limb.upper);
        int lower = draft.get(limb.lower);
        int tip = draft.get(limb.tip);
        Vector3f along =
                limb.isLeg() ? up.negate(new Vector3f()) : left.mul(limb.side() == Side.LEFT ? 1 : -1, new Vector3f());
        Slot clavicle = limb.clavicle();
        if (!limb.isLeg() && draft.has(clavicle) && bones.inSubtree(draft.get(clavicle), upper)) {
            Vector3f out = MeasuredSkeleton.between(pose, draft.get(clavicle), upper);
            if (Vectors.angle(out, along) > MAX_DEVIATION) {
                turn(draft.get(clavicle), out, along);
            }
        }
        turn(upper, MeasuredSkeleton.between(pose, upper, lower), along);
        Vector3f natural = along.cross(forward, new Vector3f()).mul(limb.isLeg() ? -1 : 1);
        Optional<Vector3f> hinge = Hinges.observed(draft, limb);
        if (hinge.isPresent()) {
            twist(upper, Hinges.toModel(pose, lower, hinge.get()), natural, along);
        } else if (limb.isLeg() && !mean.samples.isEmpty() && bones.inSubtree(lower, tip)) {
            // A knee that never bends faces the way that its foot points.
            twist(upper, farEnd(tip), forward, along);
        }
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
        } else {
            int knuckle = draft.get(Slot.LEFT_MIDDLE_PROXIMAL.on(limb.side()));
            turn(tip, knuckle != Skeleton.NONE ? MeasuredSkeleton.between(pose, tip, knuckle) : farEnd(tip), along);
        }
    }

    /** From a joint to the end of the longest path under it; zero if there is none. */
    private Vector3f farEnd(int joint) {
        return MeasuredSkeleton.between(pose, joint, Posture.toeTip(bones, joint));
    }

    /** Sets a foot and its toes as they are when flat on the floor, pointing ahead. */
    void flatten(Limb leg) {
        int foot = draft.get(leg.tip);
        int ball = draft.ball(leg);
        int toes = draft.get(Slot.LEFT_TOES.on(leg.side()));
        Optional<Pose> flat = mean.flatFooted(leg);
        flat.ifPresent(sample -> {
            Orientation frame = sample.modelOrientation(foot, new Orientation());
            Vector3f ahead = ball == foot
                    ? Posture.front(draft, sample)
                            .mul(up.cross(forward, new Vector3f()).dot(left))
                    : MeasuredSkeleton.between(sample, foot, ball);
            align(foot, frame.toInner(up, new Vector3f()), frame.toInner(ahead, ahead), forward);
            if (toes != Skeleton.NONE) {
                pose.setRotation(toes, sample.rotation(toes, new Quaternionf()));
            }
        });
        if (ball == foot) {
            return;
        }
        Vector3f ahead = MeasuredSkeleton.between(pose, foot, ball);
        if (flat.isEmpty() || Vectors.angle(ahead, forward) > MAX_DEVIATION) {
            // The ball of a person's foot lies about twice as far ahead of the ankle as below it.
            turn(foot, ahead, new Vector3f(forward).fma(-0.5f, up));
            if (toes != Skeleton.NONE) {
                turn(toes, farEnd(toes), forward);
            }
        }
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
