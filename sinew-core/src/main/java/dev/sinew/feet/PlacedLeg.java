package dev.sinew.feet;

import dev.sinew.legs.FootShape;
import dev.sinew.legs.LegReach;
import dev.sinew.legs.contact.ContactRule;
import dev.sinew.legs.contact.FootBase;
import dev.sinew.legs.contact.Footprint;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import dev.sinew.solver.TwoBoneSolver;
import dev.sinew.solver.internal.LimbPlanner;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** One leg of a {@link FootPlacement}: where its foot is to go, and getting it there. All is in model space. */
final class PlacedLeg {
    /** In leg lengths: the farthest that the hips sink for a foot that is held away from its place in the clip. */
    private static final float DEEPEST_LUNGE = 0.05f;
    /** The same for a foot that has been steered onto a tread. */
    private static final float DEEPEST_ON_STEPS = 0.15f;

    /** In leg lengths: from hip to ankle with the knee bent by 120°, and by 130°. */
    private static final float FOLDED = 0.5f, TIGHTEST = 0.42f;
    /** The share of its pitch that is taken from a foot that passes over steps, unless it trails by these leg lengths. */
    private static final float TOE_LIFT = 0.6f, TRAILING = 0.55f;
    /** In seconds: how that sets in and ends. */
    private static final float ON_STEPS_HALF_LIFE = 0.08f;

    final TwoBoneSolver solver;
    final FootShape sole;
    final FootContact contact;
    final FootLock lock;
    final StepCarrier carrier;
    /** Where the foot is to go. */
    final Footprint foot = new Footprint();
    /** The upper joint in the clip. */
    final Vector3f hip = new Vector3f();
    /** How far the ground raises the foot. */
    float rise;
    /** How far leaning the body has raised the upper joint. */
    float hipRise;

    private final Limits limits;
    private final GroundFit groundFit = new GroundFit();
    private final ShoeProbe shoe;
    private final HeelLift heel = new HeelLift();
    /** The foot's turn from the clip, and its rotation: the clip's, until it is settled. */
    private final Quaternionf turn = new Quaternionf(), rotation = new Quaternionf();
    /** From the upper joint to the ankle, in the clip. */
    private final Vector3f span = new Vector3f();
    /** From the ankle to the toes' joint, in the clip. */
    private final Vector3f toToes = new Vector3f();
    /** The ankle in the middle joint's space, for a foot that is not under it. */
    private final Vector3f looseAnkle = new Vector3f();
    /** The longest that the leg is to be made. */
    private float reach;
    /** How much the foot has lately been carried over steps, from 0 to 1. */
    private float onSteps;
    /** How far a standing foot is lifted off its tread, to stay in reach. */
    private float lifted;

    /** Where the ankle belongs, even if it cannot get there. */
    private final Vector3f goal = new Vector3f();
    /** The ankle with the heel as high as it may go. */
    private final Vector3f rolledAnkle = new Vector3f();

    private final Vector3f ankle = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf roll = new Quaternionf();
    private final Quaternionf toes = new Quaternionf();

    PlacedLeg(
            TwoBoneSolver solver,
            FootShape sole,
            FootBase base,
            ShoeProbe.Upper upper,
            Limits limits,
            GroundProbe probe) {
        contact = new FootContact(base, probe);
        lock = new FootLock(contact);
        shoe = new ShoeProbe(base, upper);
        carrier = new StepCarrier(contact, groundFit, shoe);
        this.limits = limits;
        this.solver = solver;
        this.sole = sole;
    }

    /** Finds the foot's place. */
    void aim(Pose pose, GroundProbe probe, SolveContext context) {
        foot.read(sole, pose, probe.up);
        contact.read(pose, foot, probe.up);
        foot.ankle.sub(pose.modelPosition(solver.upper(), hip), span);
        pose.modelRotation(solver.tip(), rotation);
        if (context.lock && sole.toes() != Skeleton.NONE) {
            pose.modelPosition(sole.toes(), toToes).sub(foot.ankle);
        }
        if (solver.hasLooseTip()) {
            pose.pointFromModel(solver.middle(), foot.ankle, looseAnkle);
        }
        lock.begin(probe, context);
        carrier.begin(probe, context);
        groundFit.lean(probe, context, foot, lock.offset.add(carrier.offset, scratch), turn);
        lock.holdHeading(probe, context, groundFit.surface());
        if (lock.yaw != 0) {
            turn.mul(Rotations.axisAngle(probe.up, lock.yaw, roll));
        }
        if (isTurned()) {
            foot.turnAboutAnkle(turn);
        }
        contact.sense(probe, context, foot, hip, lock.offset, groundFit.surface());
        lock.holdPlace(probe, context, groundFit.surface());
        if (!contact.stands()) {
            carrier.level += lifted;
            lifted = 0;
        }
        liftToes(probe, context);
        foot.move(lock.offset, 1);
        carrier.carry(probe, context, foot, hip, lock.offset, highestUnfolded(probe, context));
        foot.move(carrier.offset, 1);
        float fitted = groundFit.rise(probe, context, foot, !carrier.active);
        rise = carrier.active ? carrier.level : fitted + groundFit.shoeSurplus(probe, foot, shoe);
        carrier.level = rise;
        foot.move(probe.up, rise + lock.lift() * probe.legLength);
    }

    /** Levels a foot that hangs toes down as it passes over steps, so that the knee need not fold to clear them. */
    private void liftToes(GroundProbe probe, SolveContext context) {
        float goalShare = carrier.active ? 1 : 0;
        onSteps =
                context.restarts ? 0 : Scalars.lerp(goalShare, onSteps, Scalars.decay(ON_STEPS_HALF_LIFE, context.dt));
        onSteps = onSteps > 1e-3f ? onSteps : 0;
        if (onSteps == 0) {
            return;
        }
        Vector3fc heading = contact.base.heading;
        foot.points[Footprint.TOE].sub(foot.points[Footprint.HEEL], scratch);
        float pitch = Trig.atan2(-scratch.dot(probe.up), scratch.dot(heading));
        float share = onSteps
                * Scalars.smoothstep(0, ContactRule.LOW * probe.legLength, foot.clearance)
                * Scalars.smoothstep(-TRAILING * probe.legLength, 0, span.dot(heading));
        if (share * pitch > 0 && !heading.equals(0, 0, 0)) {
            Rotations.axisAngle(heading.cross(probe.up, scratch), TOE_LIFT * share * pitch, roll);
            foot.turnAboutAnkle(roll);
            foot.measureHeights(probe.up);
            turn.premul(roll);
        }
    }

    /** The lowest that the hips may go, from where they are now, without folding this leg flat. */
    float lowestLevel(Pose pose, GroundProbe probe) {
        float above =
                pose.modelPosition(solver.upper(), scratch).sub(foot.ankle).dot(probe.up);
        return foldedHeight(scratch, above, Math.min(span.length(), TIGHTEST * probe.legLength)) - above;
    }

    /** The hip's least height over the ankle, for the two to be {@code shortest} apart. */
    private static float foldedHeight(Vector3fc ankleToHip, float above, float shortest) {
        float asideSquared = ankleToHip.lengthSquared() - above * above;
        return Math.max(Scalars.sqrt(Math.max(0, shortest * shortest - asideSquared)), shortest / 3);
    }

    /** The highest that the foot may be raised without folding the leg too far, with the hips as they last were. */
    private float highestUnfolded(GroundProbe probe, SolveContext context) {
        float shortest = Math.min(span.length(), FOLDED * probe.legLength);
        float above = hip.sub(foot.ankle, scratch).sub(carrier.offset).dot(probe.up);
        return context.hipsLevel + hipRise + above - Math.min(above, foldedHeight(scratch, above, shortest));
    }

    /** Whether the foot's place is not simply above or below the clip's. */
    boolean isMoved() {
        return carrier.active || !lock.offset.equals(0, 0, 0) || !carrier.offset.equals(0, 0, 0);
    }

    boolean isCarriedInTheAir() {
        return carrier.active && !contact.stands();
    }

    /** Whether the foot has ended a step in this frame, be it the clip's or a catch-up step. */
    boolean landed() {
        return surface().found && (lock.landed || (contact.advanced && contact.clock.landed() && !lock.isStepping()));
    }

    /** Lifts a foot on steps that the hips have left out of reach. Drawing it toward them could put it in a riser. */
    void keepInReach(Pose pose, GroundProbe probe, boolean locked) {
        goal.set(foot.ankle);
        float most = lifted + carrier.room;
        lifted = 0;
        if (!carrier.active) {
            return;
        }
        Vector3fc up = probe.up;
        pose.modelPosition(solver.upper(), scratch).sub(locked ? rolledAnkle : foot.ankle);
        float lift = Scalars.clamp(LegReach.lift(scratch, up, reach), 0, most);
        float above = scratch.dot(up), aside = scratch.fma(-above, up).length();
        float kept = Scalars.sqrt(Math.max(0, reach * reach - (above - lift) * (above - lift)));
        if (!(lift > probe.noise() || aside > kept + probe.noise())) {
            return;
        }
        scratch.mul(aside > kept ? 1 - kept / aside : 0);
        lift += Math.max(0, surface().riseOver(scratch, up));
        foot.move(up, lift);
        foot.move(scratch, 1);
        if (locked) {
            heel.prepare(
                    foot, findPivot(ankle), pose.modelPosition(solver.upper(), scratch), up, probe.legLength, ankle);
        }
        if (contact.stands()) {
            lifted = lift;
        } else {
            carrier.level += lift;
            goal.set(foot.ankle);
        }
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
        rolledAnkle.set(ankle);
        float deepest = probe.legLength
                * (carrier.active ? DEEPEST_ON_STEPS : DEEPEST_LUNGE * (locked ? lock.plantedShare() : 1));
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
        boolean turned = settleFoot(pose, locked) || bodyTurned;
        boolean bent = !limits.isEmpty() || isOffPlace(pose, noise);
        if (bent) {
            solver.apply(pose, ankle, null);
        }
        if (bent || turned) {
            pose.setModelRotation(solver.tip(), rotation);
        }
        limits.clamp(pose, solver.tip(), roll);
        if (sole.toes() != Skeleton.NONE) {
            limits.clamp(pose, sole.toes(), roll);
        }
    }

    /** What {@link #reach} would do with no limits. */
    void plan(Pose pose, float noise, boolean locked, boolean bodyTurned, LimbPlanner.Jobs jobs, int limb) {
        boolean turned = settleFoot(pose, locked) || bodyTurned;
        boolean bent = isOffPlace(pose, noise);
        if (bent) {
            jobs.bend(limb, ankle, null, 0);
        }
        if (bent || turned) {
            jobs.turnTip(limb, rotation, 1);
        }
    }

    /** Finds the final {@link #ankle} and {@link #rotation}, bends the toes to suit, and returns whether the foot is turned. */
    private boolean settleFoot(Pose pose, boolean locked) {
        goal.sub(foot.ankle);
        boolean rolled = locked && heel.roll(pose.modelPosition(solver.upper(), scratch), reach, foot.ankle, roll);
        goal.add(foot.ankle);
        ankle.set(foot.ankle);
        float distance = locked ? scratch.distance(ankle) : 0;
        if (locked && distance > reach) {
            // Better that the foot leaves a little early than that the knee snaps straight.
            scratch.lerp(foot.ankle, reach / distance, ankle);
        }
        rotation.premul(turn);
        if (rolled && sole.toes() != Skeleton.NONE) {
            // The toes take the roll back. The foot has yet to be turned, so that is carried to where it is now.
            pose.modelRotation(solver.tip(), toes).conjugate().premul(rotation);
            pose.turnInModel(sole.toes(), undoing(roll, toes));
        }
        Rotations.normalize(rolled ? rotation.premul(roll) : rotation);
        return rolled || isTurned();
    }

    /** Overwrites {@code later} with the turn that, made before it, undoes {@code turn} made after it. */
    private Quaternionf undoing(Quaternionfc turn, Quaternionf later) {
        Rotations.unrotate(later, scratch.set(turn.x(), turn.y(), turn.z()), scratch);
        return later.set(-scratch.x, -scratch.y, -scratch.z, turn.w());
    }

    private boolean isOffPlace(Pose pose, float noise) {
        return pose.modelPosition(solver.tip(), scratch).distance(ankle) > noise;
    }

    float error(Pose pose) {
        return pose.modelPosition(solver.tip(), scratch).distance(goal);
    }

    private boolean isTurned() {
        return !turn.equals(0, 0, 0, 1);
    }

    void visitState(StateVisitor visitor) {
        groundFit.visitState(visitor);
        contact.visitState(visitor);
        lock.visitState(visitor);
        carrier.visitState(visitor);
        hipRise = visitor.isVersion(1) ? 0 : visitor.number(hipRise);
        onSteps = visitor.isVersion(1) ? 0 : visitor.number(onSteps);
        lifted = visitor.isVersion(1) ? 0 : visitor.number(lifted);
    }
}
