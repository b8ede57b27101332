package dev.sinew.retarget;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.humanoid.Slot.Side;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Puts the character into the source's reference pose: limbs and fingers point the same way, elbows and knees fold the
 * same way, and palms face the same way. Trunk, collarbones, head and soles keep the character's own posture, since
 * where a rigger put those joints says nothing of how the body stands.
 */
final class Alignment {
    /** A body in its reference pose, measured in its own model space. */
    private record Standing(Humanoid body, Pose pose) {
        Vector3f between(int from, int to) {
            return pose.modelPosition(to, new Vector3f()).sub(pose.modelPosition(from, new Vector3f()));
        }

        /** Along a slot's bone; zero if nothing shows where that ends. */
        Vector3f along(Slot slot) {
            int joint = body.joint(slot);
            for (Slot next : body.joints().keySet()) {
                if (next.parent() == slot) {
                    return between(joint, body.joint(next));
                }
            }
            int[] children = body.skeleton().children(joint);
            return children.length == 1 ? between(joint, children[0]) : new Vector3f();
        }

        /** Along a forearm or shin. With no hand to end it, a forearm is taken to go on from the upper arm. */
        Vector3f alongLower(Slot upper, Slot lower) {
            Vector3f along = along(lower);
            return along.length() > 0.1f * along(upper).length() ? along : along(upper);
        }

        /** The way that the end of a bone moves as the limb's hinge flexes. */
        Vector3f fold(Slot lower, Vector3fc bone) {
            int joint = body.joint(lower);
            Orientation parent = pose.modelOrientation(body.skeleton().parent(joint), new Orientation());
            Vector3f axis = body.hingeAxis(lower, new Vector3f());
            Rotations.rotate(body.skeleton().restRotation(joint, new Quaternionf()), axis, axis);
            return parent.toOuter(axis, axis).mul(parent.mirrored() ? -1 : 1).cross(bone);
        }

        Vector3f alongHand(Side side) {
            Slot middle = Slot.LEFT_MIDDLE_PROXIMAL.on(side);
            return body.has(middle)
                    ? between(body.joint(Slot.LEFT_HAND.on(side)), body.joint(middle))
                    : along(Slot.LEFT_LOWER_ARM.on(side));
        }

        /** Across the knuckles to the thumb's side. With no fingers to tell, that is ahead, as in T- and A-poses. */
        Vector3f thumbward(Side side) {
            int index = body.joint(Slot.LEFT_INDEX_PROXIMAL.on(side));
            for (Slot outer : List.of(Slot.LEFT_LITTLE_PROXIMAL, Slot.LEFT_RING_PROXIMAL)) {
                if (index != Skeleton.NONE && body.has(outer.on(side))) {
                    Vector3f across = between(body.joint(outer.on(side)), index);
                    if (across.length() > 0.005f * body.armLength()) {
                        return across;
                    }
                }
            }
            Vector3f ahead = body.forward(new Vector3f()), hand = alongHand(side);
            return Vectors.normalize(hand) ? ahead.fma(ahead.dot(hand), body.up(new Vector3f())) : ahead;
        }
    }

    private final Standing from;
    private final Standing to;
    private final Orientation frame;
    private final boolean mirror;

    private Alignment(Standing from, Standing to, Orientation frame, boolean mirror) {
        this.from = from;
        this.to = to;
        this.frame = frame;
        this.mirror = mirror;
    }

    /**
     * The character's pose that stands for the source's reference pose.
     *
     * @param frame from the source's model space to the character's
     * @param pairs which of the character's joints follow which of the source's
     */
    static Pose of(Performer source, Performer target, Orientation frame, boolean mirror, List<JointPair> pairs) {
        Pose pose = target.reference();
        Set<Integer> paired = pairs.stream().map(JointPair::joint).collect(Collectors.toSet());
        Anatomy leader = Pairing.anatomy(source, target), parts = Pairing.anatomy(target, source);
        if (leader != null && parts != null) {
            CreatureAlignment creature = new CreatureAlignment(source.reference(), pose, frame);
            creature.tail(leader.tail(), parts.tail(), pairs);
            if (source.body == null || target.body == null) {
                creature.legs(leader.legs(), parts.legs(), mirror);
            }
        }
        if (source.body != null && target.body != null) {
            Alignment alignment = new Alignment(
                    new Standing(source.body, source.reference()), new Standing(target.body, pose), frame, mirror);
            Standing own = new Standing(target.body, target.reference());
            for (Side side : List.of(Side.LEFT, Side.RIGHT)) {
                alignment.limb(Slot.LEFT_UPPER_LEG.on(side), Slot.LEFT_LOWER_LEG.on(side), own);
                alignment.limb(Slot.LEFT_UPPER_ARM.on(side), Slot.LEFT_LOWER_ARM.on(side), own);
                alignment.foot(Slot.LEFT_FOOT.on(side), own);
                alignment.hand(side, own, paired);
            }
        }
        return pose;
    }

    private Slot leader(Slot slot) {
        return mirror ? slot.mirror() : slot;
    }

    private void limb(Slot upper, Slot lower, Standing own) {
        Vector3f ownBone = own.along(upper), bone = from.along(leader(upper));
        match(upper, own, ownBone, own.fold(lower, ownBone), bone, from.fold(leader(lower), bone));
        ownBone = own.alongLower(upper, lower);
        bone = from.alongLower(leader(upper), leader(lower));
        match(lower, own, ownBone, own.fold(lower, ownBone), bone, from.fold(leader(lower), bone));
    }

    /** The sole stays flat, and the toes turn out as far as the source's. */
    private void foot(Slot foot, Standing own) {
        Vector3f ownUp = own.body.up(new Vector3f()), up = from.body.up(new Vector3f());
        match(foot, own, ownUp, heading(own, foot), up, heading(from, leader(foot)));
    }

    private static Vector3f heading(Standing standing, Slot foot) {
        Vector3f toes = standing.along(foot), ahead = standing.body.forward(new Vector3f());
        return toes.dot(ahead) > 0.03f * standing.body.legLength() ? toes : ahead;
    }

    private void hand(Side side, Standing own, Set<Integer> paired) {
        Slot hand = Slot.LEFT_HAND.on(side);
        if (!paired.contains(to.body.joint(hand)) || !from.body.has(leader(hand))) {
            return;
        }
        Side other = leader(hand).side();
        match(hand, own, own.alongHand(side), own.thumbward(side), from.alongHand(other), from.thumbward(other));
        to.body.joints().forEach((slot, joint) -> {
            if (slot.side() == side
                    && Pairing.fingerOf(slot) != null
                    && paired.contains(joint)
                    && from.body.has(leader(slot))) {
                Vector3f wanted = frame.toOuter(from.along(leader(slot)), new Vector3f());
                to.pose.turnInModel(joint, Rotations.fromTo(to.along(slot), wanted, new Quaternionf()));
            }
        });
    }

    /** Turns a joint from its own reference so that one direction is the source's, and a second as near as may be. */
    private void match(
            Slot slot, Standing own, Vector3f ownFirst, Vector3f ownSecond, Vector3f first, Vector3f second) {
        frame.toOuter(first, first);
        frame.toOuter(second, second);
        Quaternionf turn = Rotations.fromTo(ownFirst, first, new Quaternionf());
        if (Vectors.normalize(first)) {
            float roll = Vectors.signedAngle(Rotations.rotate(turn, ownSecond, ownSecond), second, first);
            turn.premul(Rotations.axisAngle(first, roll, new Quaternionf()));
        }
        int joint = to.body.joint(slot);
        to.pose.setModelRotation(joint, turn.mul(own.pose.modelRotation(joint, new Quaternionf())));
    }
}
