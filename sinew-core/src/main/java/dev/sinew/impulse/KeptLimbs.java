package dev.sinew.impulse;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.LegReach;
import dev.sinew.legs.Legs;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Puts feet, and hands that hold something, back where they were before the body reacted. In model space. */
final class KeptLimbs {
    /** In leg lengths: the most that the hips sink for the feet's sake. */
    private static final float MAX_SINK = 0.25f;

    private static final int LEFT_HAND = 2, RIGHT_HAND = 3;

    /** The legs and then the arms, left first; null for an arm with no hand. */
    private final @Nullable TwoBoneSolver[] limbs;

    private final Legs legs;
    private final Vector3fc up;

    // Where each tip was, and then where it belongs.
    private final Vector3f[] places = Stream.generate(Vector3f::new).limit(4).toArray(Vector3f[]::new);
    private final Quaternionf[] rotations =
            Stream.generate(Quaternionf::new).limit(4).toArray(Quaternionf[]::new);
    private final float[] reaches = new float[2];
    /** From 0 to 1: how firmly each tip is kept. */
    private final float[] firmness = {1, 1, 0, 0};

    private final Vector3f a = new Vector3f(), b = new Vector3f(), leftFromRight = new Vector3f();
    private final Quaternionf q = new Quaternionf(), rightTurn = new Quaternionf();

    KeptLimbs(Humanoid body, Legs legs) {
        this.legs = legs;
        up = body.up(new Vector3f());
        limbs = Stream.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT, Slot.LEFT_HAND, Slot.RIGHT_HAND)
                .map(end -> body.has(end) ? TwoBoneSolver.of(body, end) : null)
                .toArray(TwoBoneSolver[]::new);
    }

    /** Before the body moves. A hand is kept as firmly as any of the rig's components holds it. */
    void note(Pose pose, Rig rig) {
        for (int i = 0; i < limbs.length; i++) {
            TwoBoneSolver limb = limbs[i];
            if (limb == null) {
                continue;
            }
            pose.modelPosition(limb.tip(), places[i]);
            pose.modelRotation(limb.tip(), rotations[i]);
            if (i < LEFT_HAND) {
                reaches[i] = LegReach.of(pose.modelPosition(limb.upper(), a).distance(places[i]), limb.length(pose));
            } else {
                firmness[i] = rig.holdOn(limb.tip());
            }
        }
    }

    void restore(Pose pose, Reaction reaction, boolean twoHanded) {
        float room = 0;
        for (int i = 0; i < LEFT_HAND; i++) {
            pose.modelPosition(legs.get(i).hip, a).sub(places[i]);
            room = Math.min(room, LegReach.headroom(a, up, reaches[i], MAX_SINK * legs.length));
        }
        if (room < 0) {
            legs.shift(pose, up.mul(room, a), b);
        }
        places[LEFT_HAND].sub(places[RIGHT_HAND], leftFromRight);
        rotations[RIGHT_HAND].conjugate(rightTurn);
        moveHand(pose, RIGHT_HAND, reaction);
        if (twoHanded && limbs[RIGHT_HAND] != null) {
            Rotations.rotate(rightTurn.premul(rotations[RIGHT_HAND]), leftFromRight, places[LEFT_HAND])
                    .add(places[RIGHT_HAND]);
            Rotations.normalize(rotations[LEFT_HAND].premul(rightTurn));
            firmness[LEFT_HAND] = 1;
        } else {
            moveHand(pose, LEFT_HAND, reaction);
        }
        for (int i = 0; i < limbs.length; i++) {
            TwoBoneSolver limb = limbs[i];
            if (limb != null) {
                limb.apply(pose, places[i], null);
                pose.setModelRotation(limb.tip(), rotations[i]);
            }
        }
    }

    /** A free hand goes with the body, and a kept one stays. Both give way to a blow of their own. */
    private void moveHand(Pose pose, int i, Reaction reaction) {
        TwoBoneSolver limb = limbs[i];
        if (limb != null) {
            int side = i - LEFT_HAND;
            pose.modelPosition(limb.tip(), a).add(reaction.armShifts[side]);
            places[i].add(reaction.handShifts[side]).lerp(a, 1 - firmness[i]);
            Rotations.slerp(pose.modelRotation(limb.tip(), q), rotations[i], firmness[i], rotations[i]);
            Rotations.normalize(rotations[i].premul(Rotations.fromVector(reaction.handTurns[side], q)));
        }
    }

    /** The farthest that a foot or a kept hand is from where it belongs. */
    float error(Pose pose) {
        float worst = 0;
        for (int i = 0; i < limbs.length; i++) {
            TwoBoneSolver limb = limbs[i];
            if (limb != null) {
                worst = Math.max(
                        worst, firmness[i] * pose.modelPosition(limb.tip(), a).distance(places[i]));
            }
        }
        return worst;
    }
}
