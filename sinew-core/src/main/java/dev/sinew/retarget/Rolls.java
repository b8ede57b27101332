package dev.sinew.retarget;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.TwistSolver;
import dev.sinew.solver.TwoBoneSolver;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Keeps the skin from knotting where bones roll: holds collarbones to the roll that they can have, and gives twist bones
 * that have no leader their share. It has no history, so a roll that goes on past half a turn must not flip: what is
 * passed on fades to nothing there.
 */
final class Rolls {
    /** In radians: a collarbone rolls freely up to the first, and then ever less, towards the second. */
    private static final float FREE_COLLAR_ROLL = Trig.radians(25), MAX_COLLAR_ROLL = Trig.radians(38);

    /** In radians: the roll, beyond a forearm's range, from which it fades. */
    private static final float FADE_START = Trig.radians(100);

    /**
     * @param arm its child on the way to the arm, or {@link Skeleton#NONE}
     * @param axis along the bone, in its own space
     */
    private record Collarbone(int joint, int arm, Vector3fc axis, Quaternionfc fromStanding) {}

    private final Collarbone[] collarbones;
    private final TwistSolver[] twists;
    private final Quaternionf rotation = new Quaternionf();
    private final Quaternionf turn = new Quaternionf();

    Rolls(Performer target, Set<Integer> paired) {
        Humanoid body = target.body;
        collarbones = body == null
                ? new Collarbone[0]
                : Stream.of(Slot.LEFT_SHOULDER, Slot.RIGHT_SHOULDER)
                        .filter(slot -> paired.contains(body.joint(slot)))
                        .flatMap(slot -> collarbone(body, slot, target.reference()).stream())
                        .toArray(Collarbone[]::new);
        twists = body == null
                ? new TwistSolver[0]
                : Stream.of(Slot.LEFT_HAND, Slot.RIGHT_HAND, Slot.LEFT_FOOT, Slot.RIGHT_FOOT)
                        .filter(body::has)
                        .flatMap(tip -> twistsOf(body, tip))
                        .filter(twist -> !Arrays.stream(twist.joints()).allMatch(paired::contains))
                        .toArray(TwistSolver[]::new);
    }

    private static Optional<Collarbone> collarbone(Humanoid body, Slot slot, Pose standing) {
        Skeleton skeleton = body.skeleton();
        int joint = body.joint(slot), arm = body.joint(Slot.LEFT_UPPER_ARM.on(slot.side()));
        Vector3f axis = standing.modelPosition(arm, new Vector3f());
        standing.pointFromModel(joint, axis, axis).mul(standing.scale(joint, new Vector3f()));
        boolean onTrunk = skeleton.isAncestor(body.joint(Slot.HIPS), joint);
        int child = skeleton.isAncestor(joint, arm) ? skeleton.chain(joint, arm)[1] : Skeleton.NONE;
        return onTrunk && Vectors.normalize(axis)
                ? Optional.of(new Collarbone(
                        joint,
                        child,
                        axis,
                        standing.rotation(joint, new Quaternionf()).conjugate()))
                : Optional.empty();
    }

    private static Stream<TwistSolver> twistsOf(Humanoid body, Slot tip) {
        TwoBoneSolver limb = TwoBoneSolver.of(body, tip);
        Optional<TwistSolver> upper = body.skeleton().isAncestor(body.joint(Slot.HIPS), limb.upper())
                ? TwistSolver.findUpper(body.skeleton(), limb.upper(), limb.middle())
                : Optional.empty();
        return Stream.concat(upper.stream(), TwistSolver.find(body, tip).stream());
    }

    /** Takes back what a collarbone rolls too far. The arm stays as it is. */
    void limitCollarbones(Pose pose) {
        for (Collarbone bone : collarbones) {
            float roll =
                    Rotations.twistAngle(bone.fromStanding.mul(pose.rotation(bone.joint, rotation), turn), bone.axis);
            float over = Math.abs(roll) - FREE_COLLAR_ROLL, room = MAX_COLLAR_ROLL - FREE_COLLAR_ROLL;
            if (over > 0) {
                float kept = Math.min(FREE_COLLAR_ROLL + room * over / (room + over), Math.abs(faded(roll)));
                rotation.mul(Rotations.axisAngle(bone.axis, Math.copySign(kept, roll) - roll, turn));
                if (bone.arm == Skeleton.NONE) {
                    pose.setRotation(bone.joint, rotation);
                } else {
                    pose.modelRotation(bone.arm, turn);
                    pose.setRotation(bone.joint, rotation).setModelRotation(bone.arm, turn);
                }
            }
        }
    }

    void spreadTwists(Pose pose) {
        for (TwistSolver twist : twists) {
            twist.spread(pose, faded(twist.roll(pose, 0)) * twist.certainty(pose));
        }
    }

    /** The roll itself up to {@link #FADE_START}, and from there down to 0 at half a turn. */
    private static float faded(float roll) {
        float size = Math.abs(roll);
        return size < FADE_START ? roll : Math.copySign(FADE_START * (Trig.PI - size) / (Trig.PI - FADE_START), roll);
    }
}
