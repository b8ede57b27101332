package dev.sinew.tracking;

import dev.sinew.limb.LimbSpeedLimiter;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Poses the arms and legs on a torso. Where its limits make a limb swing over, it does so at a bounded speed. Such a
 * step of time is solved again in short ones, so that the swing starts at the same moment at any frame rate.
 */
final class TrackedLimbs {
    /** In seconds: one of those short steps. */
    private static final float SHORT_STEP = 1f / 1920;
    /** A limb that turns at more than this share of the bound may have passed it within the step. */
    private static final float SUSPECT = 0.5f;
    /** A slower one may have begun to swing over late in the step, if it is off an even turn by this share halfway. */
    private static final float UNEVEN = 0.03f;

    final TrackedArm[] arms;
    final TrackedLeg[] legs;

    private final Avatar avatar;
    private final Devices devices;
    private final Footsteps footsteps;
    /** The arms' and then the legs'; null for a limb with no limits. */
    private final @Nullable LimbSpeedLimiter[] speedLimiters = new LimbSpeedLimiter[4];
    /** From the hips to the chest. */
    private final int[] trunk;
    /** The torso at the last step's end, and part of the way from there; and a limb on that. */
    private final Pose lastTorso, between, trial;

    private final Quaternionf turn = new Quaternionf(), other = new Quaternionf();
    private final Vector3f place = new Vector3f(), otherPlace = new Vector3f(), reached = new Vector3f();

    TrackedLimbs(Avatar avatar, Devices devices, Footsteps footsteps) {
        this.avatar = avatar;
        this.devices = devices;
        this.footsteps = footsteps;
        arms = new TrackedArm[] {
            new TrackedArm(avatar, devices.of(Role.LEFT_HAND), devices.of(Role.LEFT_ELBOW)),
            new TrackedArm(avatar, devices.of(Role.RIGHT_HAND), devices.of(Role.RIGHT_ELBOW))
        };
        legs = new TrackedLeg[] {
            new TrackedLeg(avatar, devices.of(Role.LEFT_FOOT), devices.of(Role.LEFT_KNEE)),
            new TrackedLeg(avatar, devices.of(Role.RIGHT_FOOT), devices.of(Role.RIGHT_KNEE))
        };
        Arrays.setAll(speedLimiters, limb -> LimbSpeedLimiter.steady(avatar.limits, solver(limb)));
        trunk = avatar.chest == avatar.hips
                ? new int[] {avatar.hips}
                : avatar.skeleton.chain(avatar.hips, avatar.chest);
        lastTorso = new Pose(avatar.skeleton).set(avatar.tPose);
        between = new Pose(avatar.skeleton).set(avatar.tPose);
        trial = new Pose(avatar.skeleton);
    }

    private TwoBoneSolver solver(int limb) {
        return limb < 2 ? arms[limb].solver : legs[limb - 2].solver;
    }

    private Vector3f goal(int limb) {
        return limb < 2 ? arms[limb].goal : legs[limb - 2].goal;
    }

    /**
     * Solves the step from one share of the frame to another, where the devices stand now.
     *
     * @param pose comes in with its torso posed and its limbs as in the T-pose
     * @param drawing see {@link TrackedLeg#solve}
     * @param maxSpeed in radians a second; 0 settles at once
     */
    void solve(Pose pose, float from, float to, float dt, float drawing, float maxSpeed) {
        for (int limb = 0; limb < speedLimiters.length; limb++) {
            LimbSpeedLimiter limiter = speedLimiters[limb];
            solveLimb(limb, pose, drawing);
            if (limiter == null) {
                continue;
            }
            reached.set(goal(limb));
            float bound = maxSpeed * dt, turned = limiter.turned(pose);
            boolean suspect = turned > SUSPECT * bound;
            if (bound > 0 && !suspect && turned > 2 * UNEVEN * bound) {
                moveInputs((from + to) / 2, 0.5f);
                solveLimb(limb, trial.set(moveTorso(pose, 0.5f)), drawing);
                suspect = limiter.unevenness(trial, pose) > UNEVEN * bound;
                moveInputs(to, 1);
                goal(limb).set(reached);
            }
            int steps = bound > 0 && suspect ? Math.round(dt / SHORT_STEP) : 1;
            for (int step = 1; step < steps; step++) {
                moveInputs(Scalars.lerp(from, to, (float) step / steps), (float) step / steps);
                moveTorso(pose, (float) step / steps);
                solveLimb(limb, trial.set(between), drawing);
                limitSpeed(limb, limiter, trial, maxSpeed, dt / steps);
            }
            if (steps > 1) {
                moveInputs(to, 1);
                goal(limb).set(reached);
            }
            moveTorso(pose, 1);
            limitSpeed(limb, limiter, pose, maxSpeed, dt / Math.max(1, steps));
        }
        for (int joint : trunk) {
            lastTorso.setRotation(joint, pose.rotation(joint, turn));
        }
        lastTorso.setTranslation(avatar.hips, pose.translation(avatar.hips, place));
    }

    private void moveInputs(float ofFrame, float ofStep) {
        devices.moveTo(ofFrame);
        footsteps.room.moveTo(ofFrame);
        footsteps.moveTo(ofStep);
    }

    private Pose moveTorso(Pose pose, float share) {
        for (int joint : trunk) {
            pose.rotation(joint, turn);
            between.setRotation(
                    joint, share < 1 ? Rotations.slerp(lastTorso.rotation(joint, other), turn, share, turn) : turn);
        }
        pose.translation(avatar.hips, place).lerp(lastTorso.translation(avatar.hips, otherPlace), 1 - share);
        return between.setTranslation(avatar.hips, place);
    }

    private void solveLimb(int limb, Pose pose, float drawing) {
        if (limb < 2) {
            arms[limb].solve(pose, avatar.turn(pose, avatar.chest, turn));
        } else {
            legs[limb - 2].solve(pose, avatar.turn(pose, avatar.hips, turn), footsteps, limb - 2, drawing);
        }
    }

    private void limitSpeed(int limb, LimbSpeedLimiter limiter, Pose pose, float maxSpeed, float dt) {
        Device end = limb < 2 ? arms[limb].hand : legs[limb - 2].foot;
        Device middle = limb < 2 ? arms[limb].elbow : legs[limb - 2].knee;
        limiter.measureInput(
                between,
                goal(limb),
                end.turnWeight() > 0 ? end.turn : null,
                middle.weight() > 0 ? middle.position : null);
        limiter.limitSpeed(pose, maxSpeed, dt);
    }

    void visitState(StateVisitor visitor) {
        for (LimbSpeedLimiter limiter : speedLimiters) {
            if (limiter != null) {
                limiter.visitState(visitor);
            }
        }
        for (int joint : trunk) {
            visitor.rotation(lastTorso.rotation(joint, turn));
            lastTorso.setRotation(joint, turn);
        }
        visitor.vector(lastTorso.translation(avatar.hips, place));
        lastTorso.setTranslation(avatar.hips, place);
    }
}
