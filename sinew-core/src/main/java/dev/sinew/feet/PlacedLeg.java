package dev.sinew.feet;

import dev.sinew.legs.FootShape;
import dev.sinew.legs.LegReach;
import dev.sinew.legs.contact.Footprint;
import dev.sinew.math.Rotations;
import dev.sinew.math.StateVisitor;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import dev.sinew.solver.TwoBoneSolver;
import dev.sinew.solver.internal.LimbPlanner;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** One leg of a {@link FootPlacement}: where its foot is to go, and getting it there. All is in model space. */
final class PlacedLeg {
    /** In leg lengths: the farthest that the hips sink for a foot that is held away from its place in the clip. */
    private static final float DEEPEST_LUNGE = 0.05f;

    final TwoBoneSolver solver;
    final FootShape sole;
    final FootLock lock;
    /** Where the foot is to go. */
    final Footprint foot = new Footprint();
    /** The upper joint in the clip. */
    final Vector3f hip = new Vector3f();
    /** How far the ground raises the foot. */
    float rise;

    private final Limits limits;
    private final GroundFit groundFit = new GroundFit();
    private final HeelLift heel = new HeelLift();
    /** The foot's turn from the clip, and its rotation in the clip. */
    private final Quaternionf turn = new Quaternionf(), rotation = new Quaternionf();
    /** From the upper joint to the ankle, in the clip. */
    private final Vector3f span = new Vector3f();
    /** From the ankle to the toes' joint, in the clip. */
    private final Vector3f toToes = new Vector3f();
    /** The ankle in the middle joint's space, for a foot that is not under it. */
    private final Vector3f looseAnkle = new Vector3f();
    /** The longest that the leg is to be made. */
    private float reach;

    private final Vector3f ankle = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf roll = new Quaternionf();
    private final Quaternionf toes = new Quaternionf();

    PlacedLeg(TwoBoneSolver solver, FootShape sole, Limits limits, GroundProbe probe) {
        lock = new FootLock(probe);
        this.limits = limits;
        this.solver = solver;
        this.sole = sole;
    }

    /** Finds the foot's place. */
    void aim(Pose pose, GroundProbe probe, SolveContext context) {
        foot.read(sole, pose, probe.up);
        foot.ankle.sub(pose.modelPosition(solver.upper(), hip), span);
        pose.modelRotation(solver.tip(), rotation);
        if (context.lock && sole.toes() != Skeleton.NONE) {
            pose.modelPosition(sole.toes(), toToes).sub(foot.ankle);
        }
        if (solver.hasLooseTip()) {
            pose.pointFromModel(solver.middle(), foot.ankle, looseAnkle);
        }
        lock.begin(probe, context);
        groundFit.lean(probe, context, foot, lock.offset, turn);
        lock.holdHeading(probe, context, groundFit.surface());
        if (lock.yaw != 0) {
            turn.mul(Rotations.axisAngle(probe.up, lock.yaw, roll));
        }
        if (isTurned()) {
            foot.turnAboutAnkle(turn);
        }
        lock.holdPlace(probe, context, foot, groundFit.surface());
        foot.move(lock.offset, 1);
        rise = groundFit.rise(probe, context, foot);
        foot.move(probe.up, rise + lock.lift() * probe.legLength);
    }

    /** The ground under the foot. */
    GroundSample surface() {
        return groundFit.surface();
    }

    /** How far the hips would have to rise, from where they are now, to leave the leg as long as the clip has it. */
    float unstretchedLevel(Pose pose, Vector3fc up) {
        return rise - pose.modelPosition(solver.upper(), scratch).sub(hip).dot(up);
    }

    /** How far the hips may rise, from where they are now, with the foot still in reach. */
    float highestLevel(Pose pose, GroundProbe probe, boolean locked) {
        Vector3fc up = probe.up;
        float level = unstretchedLevel(pose, up);
        reach = LegReach.of(span.length(), solver.length(pose));
        pose.modelPosition(solver.upper(), scratch).fma(level, up);
        if (locked) {
            heel.prepare(foot, findPivot(ankle), scratch, up, probe.legLength, ankle);
        } else {
            ankle.set(foot.ankle);
        }
        float deepest = DEEPEST_LUNGE * probe.legLength * (locked ? lock.plantedShare() : 1);
        return level + LegReach.headroom(scratch.sub(ankle), up, reach, deepest);
    }

    /** What the placed foot rolls over: the toes' joint or, as a stiff foot must, its tip. */
    private Vector3f findPivot(Vector3f dest) {
        if (sole.toes() == Skeleton.NONE) {
            return dest.set(foot.points[Footprint.TOE]);
        }
        return Rotations.rotate(turn, toToes, dest).add(foot.ankle);
    }

    /** Takes along a foot that does not hang from its leg, after the hips have moved. */
    void followHips(Pose pose) {
        if (solver.hasLooseTip()) {
            pose.setModelPosition(solver.tip(), pose.pointToModel(solver.middle(), looseAnkle, scratch));
        }
    }

    /** Bends the leg to the foot's place. If {@code locked}, {@link #highestLevel} must have been asked this frame. */
    void reach(Pose pose, float noise, boolean locked, boolean bodyTurned) {
        boolean rolled = locked && heel.roll(pose.modelPosition(solver.upper(), scratch), reach, foot.ankle, roll);
        ankle.set(foot.ankle);
        float distance = locked ? scratch.distance(ankle) : 0;
        if (locked && distance > reach) {
            // Better that the foot leaves a little early than that the knee snaps straight.
            scratch.lerp(foot.ankle, reach / distance, ankle);
        }
        boolean bent =
                !limits.isEmpty() || pose.modelPosition(solver.tip(), scratch).distance(ankle) > noise;
        if (bent) {
            solver.apply(pose, ankle, null);
        }
        if (bent || rolled || bodyTurned || isTurned()) {
            pose.setModelRotation(solver.tip(), Rotations.normalize(rotation.premul(turn)));
        }
        if (rolled && sole.toes() == Skeleton.NONE) {
            pose.turnInModel(solver.tip(), roll);
        } else if (rolled) {
            pose.modelRotation(sole.toes(), toes);
            pose.turnInModel(solver.tip(), roll).setModelRotation(sole.toes(), toes);
        }
        limits.clamp(pose, solver.tip(), roll);
        if (sole.toes() != Skeleton.NONE) {
            limits.clamp(pose, sole.toes(), roll);
        }
    }

    /** What {@link #reach} would do with no lock and no limits. */
    void plan(Pose pose, float noise, boolean bodyTurned, LimbPlanner.Jobs jobs, int limb) {
        boolean bent = pose.modelPosition(solver.tip(), scratch).distance(foot.ankle) > noise;
        if (bent) {
            jobs.bend(limb, foot.ankle, null, 0);
        }
        if (bent || bodyTurned || isTurned()) {
            jobs.turnTip(limb, Rotations.normalize(rotation.premul(turn)), 1);
        }
    }

    float error(Pose pose) {
        return pose.modelPosition(solver.tip(), scratch).distance(foot.ankle);
    }

    private boolean isTurned() {
        return !turn.equals(0, 0, 0, 1);
    }

    void visitState(StateVisitor visitor) {
        groundFit.visitState(visitor);
        lock.visitState(visitor);
    }
}
