package dev.sinew.body;

import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Raises the heels of pinned feet, and the body with them, for a hand that pulls toward something high.
 * It works in the space of the top joint's parent, so that nothing above the body matters.
 */
final class Tiptoe {
    /** In radians: the most that a foot rolls. */
    private static final float MAX_ROLL = Trig.radians(35);
    /** In arm lengths from the shoulder: heels start to rise where arm and shrug end, and are up by the second. */
    private static final float FLAT_REACH = 1.08f, FULL_REACH = 1.35f;
    /** The sines of the goal's elevation between which a reach comes to count as high. */
    private static final float LEVEL = 0.55f, HIGH = 0.8f;
    /** The sines of a sole's pitch over which a foot that the animation has tilted gives up rolling. */
    private static final float FLAT = 0.25f, TILTED = 0.5f;
    /** In leg lengths: while a knee can straighten by this much, the heels stay down. */
    private static final float BENT = 0.12f;

    private final BodyJoints joints;
    private final BodyLimb[] limbs;
    private final FootShape[] soles;
    private final int[] toes;
    private final int base;
    private final Vector3f up = new Vector3f();
    /** Each foot's roll in this solve, as axis × angle in model space. */
    private final Vector3f[] rolls = TrunkModel.vectors(2);

    private final Vector3f pivot = new Vector3f(), a = new Vector3f(), b = new Vector3f();
    private final Orientation frame = new Orientation();
    private final Quaternionf turn = new Quaternionf();

    /** {@code limbs} are the legs and then the arms, left first. */
    Tiptoe(BodyJoints joints, BodyShape shape, BodyLimb[] limbs) {
        this.joints = joints;
        this.limbs = limbs;
        soles = new FootShape[] {shape.sole(Slot.LEFT_FOOT), shape.sole(Slot.RIGHT_FOOT)};
        toes = new int[] {joints.body.joint(Slot.LEFT_TOES), joints.body.joint(Slot.RIGHT_TOES)};
        base = joints.skeleton.parent(joints.top);
    }

    void begin() {
        rolls[0].zero();
        rolls[1].zero();
    }

    /** Rolls the feet's goals, and lifts the hips by as much as both ankles rise. */
    void raise(Pose pose, BodyGoals goals) {
        if (!Vectors.normalize(pose.vectorFromModel(base, joints.up, up))) {
            return;
        }
        float share = Math.max(need(pose, limbs[2]), need(pose, limbs[3]));
        if (!(share > 0)) {
            return;
        }
        ResolvedEffector hips = joints.effector(Slot.HIPS);
        share *= (1 - hips.positionWeight) * freedom(pose, goals, 0) * freedom(pose, goals, 1);
        if (share > 0) {
            up.mul(Math.min(roll(pose, 0, share), roll(pose, 1, share)), a);
            pose.setTranslation(joints.top, a.add(pose.translation(joints.top, b)));
        }
    }

    /** Follows the legs' own solve. */
    void flattenToes(Pose pose) {
        for (int side = 0; side < 2; side++) {
            if (toes[side] != Skeleton.NONE && !rolls[side].equals(0, 0, 0)) {
                pose.turnInModel(
                        toes[side], Rotations.fromVector(rolls[side], turn).conjugate());
            }
        }
    }

    private float need(Pose pose, BodyLimb arm) {
        if (!(arm.tip.pull > 0) || arm.freeSolver == null) {
            return 0;
        }
        float distance = between(pose, pose.modelPosition(arm.upper, b), arm.tip.position)
                .length();
        float high = Scalars.smoothstep(LEVEL * distance, HIGH * distance, a.dot(up));
        float beyond = high > 0 ? distance / length(pose, arm) - FLAT_REACH : 0;
        return arm.tip.strength() * high * Scalars.smoothstep(0, FULL_REACH - FLAT_REACH, arm.tip.pull * beyond);
    }

    private float length(Pose pose, BodyLimb limb) {
        pose.modelPosition(limb.middle.joint, pivot);
        return between(pose, pivot, pose.modelPosition(limb.upper, b)).length()
                + between(pose, pivot, pose.modelPosition(limb.tip.joint, b)).length();
    }

    /** The vector between two points of model space, in {@link #a}. */
    private Vector3f between(Pose pose, Vector3fc from, Vector3fc to) {
        return pose.vectorFromModel(base, to.sub(from, a), a);
    }

    /** A foot may roll so far as it is pinned, with no goal for its orientation or toes, under a straight leg. */
    private float freedom(Pose pose, BodyGoals goals, int side) {
        BodyLimb leg = limbs[side];
        if (!goals.steps.has(leg.step) || leg.freeSolver == null) {
            return 0;
        }
        float span =
                between(pose, pose.modelPosition(leg.upper, b), leg.tip.start).length() / length(pose, leg);
        return leg.tip.positionWeight
                * (1 - leg.tip.targeted)
                * (1 - leg.tip.rotationWeight)
                * (1 - joints.effector(side == 0 ? Slot.LEFT_TOES : Slot.RIGHT_TOES).positionWeight)
                * (1 - Scalars.smoothstep(BENT / 2, BENT, 1 - span));
    }

    /** Returns how far the ankle rises. */
    private float roll(Pose pose, int side, float share) {
        FootShape sole = soles[side];
        ResolvedEffector foot = limbs[side].tip;
        if (!Vectors.normalize(between(pose, sole.heel(pose, b), sole.ball(pose, pivot)))) {
            return 0;
        }
        float angle = MAX_ROLL * share * (1 - Scalars.smoothstep(FLAT, TILTED, Math.abs(a.dot(up))));
        Rotations.fromVector(up.cross(a, rolls[side]).mul(angle), turn);
        // With no joint to bend at, it stands on the tip of its shoe.
        if (toes[side] == Skeleton.NONE) {
            sole.toe(pose, pivot);
        } else {
            sole.pivot(pose, pivot);
        }
        between(pose, pivot, pose.modelPosition(foot.joint, b));
        float rise = Rotations.rotate(turn, a, b).sub(a).dot(up);
        foot.position.add(pose.vectorToModel(base, b, b));
        limbs[side].turnFoot(pose.modelOrientation(base, frame).turnToOuter(turn, turn));
        Rotations.toVector(turn, rolls[side]);
        return rise;
    }
}
