package dev.sinew.gaze;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import dev.sinew.solver.gaze.AimSolver;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** An aim's last step: runs an {@link AimSolver}, and bounds how fast its corrections change, all joints together. */
final class AimSpeedLimiter {
    /**
     * A frame in which the bound holds is crossed in substeps, so that a swing starts alike at any frame rate. More
     * agree better, and cost a solve each. The most are those of a 30 Hz frame.
     */
    private static final int SUBSTEP_RATE = 960, MAX_SUBSTEPS = 32;

    final AimSolver solver;
    private final int[] joints;
    /** The joint that the ray is fixed to. */
    private final int carrier;
    /** A lone joint with no limit may go right round. Others change side by way of the incoming pose. */
    private final boolean mayTurnFullCircle;

    private final Quaternionf[] incoming;
    // Each joint's correction, in its parent's space, as axis times angle.
    private final Vector3f[] wanted;
    private final Vector3f[] lastOutput;
    /** In the carrier's space as it came in, so that steps within a frame take in the animation's part too. */
    private final Vector3f lastGoal = new Vector3f();

    private final Vector3f start = new Vector3f();
    private final Vector3f between = new Vector3f();
    private final Quaternionf from = new Quaternionf();
    private final Quaternionf to = new Quaternionf();

    AimSpeedLimiter(AimSolver solver, Limits limits, int carrier) {
        this.carrier = carrier;
        this.solver = solver;
        joints = solver.joints();
        mayTurnFullCircle = joints.length == 1 && !limits.has(joints[0]);
        incoming = new Quaternionf[joints.length];
        wanted = new Vector3f[joints.length];
        lastOutput = new Vector3f[joints.length];
        Arrays.setAll(incoming, i -> new Quaternionf());
        Arrays.setAll(wanted, i -> new Vector3f());
        Arrays.setAll(lastOutput, i -> new Vector3f());
    }

    /** Faces a model-space goal. {@code speed} is in radians a second, and 0 is no bound. */
    void face(Pose pose, Vector3fc goal, float speed, float dt, boolean fresh) {
        for (int i = 0; i < joints.length; i++) {
            pose.rotation(joints[i], incoming[i]);
        }
        pose.pointToModel(carrier, lastGoal, start);
        pose.pointFromModel(carrier, goal, lastGoal);
        boolean hasDirection = solve(pose, goal);
        if (fresh || (hasDirection && (speed == 0 || distance() <= speed * dt))) {
            stepToward(Float.POSITIVE_INFINITY);
        } else {
            int steps = hasDirection ? (int) Scalars.clamp(dt * SUBSTEP_RATE + 0.5f, 1, MAX_SUBSTEPS) : 0;
            for (int left = steps - 1; left >= 0; left--) {
                if (solve(pose, goal.lerp(start, (float) left / steps, between))) {
                    stepToward(speed * dt / steps);
                }
            }
            for (int i = 0; i < joints.length; i++) {
                pose.setRotation(joints[i], incoming[i])
                        .turnInParent(joints[i], Rotations.fromVector(lastOutput[i], to));
            }
        }
    }

    private boolean solve(Pose pose, Vector3fc goal) {
        for (int i = 0; i < joints.length; i++) {
            pose.setRotation(joints[i], incoming[i]);
        }
        boolean hasDirection = solver.solve(pose, goal);
        for (int i = 0; i < joints.length; i++) {
            Rotations.toVector(pose.rotation(joints[i], to).mul(incoming[i].conjugate(from)), wanted[i]);
        }
        return hasDirection;
    }

    private float distance() {
        if (mayTurnFullCircle) {
            return Rotations.angle(Rotations.fromVector(lastOutput[0], from), Rotations.fromVector(wanted[0], to));
        }
        float sum = 0;
        for (int i = 0; i < joints.length; i++) {
            sum += lastOutput[i].distance(wanted[i]);
        }
        return sum;
    }

    private void stepToward(float step) {
        float distance = step == Float.POSITIVE_INFINITY ? 0 : distance();
        for (int i = 0; i < joints.length; i++) {
            if (distance <= step) {
                lastOutput[i].set(wanted[i]);
            } else if (mayTurnFullCircle) {
                Rotations.fromVector(lastOutput[i], from);
                Rotations.slerp(from, Rotations.fromVector(wanted[i], to), step / distance, to);
                Rotations.toVector(to, lastOutput[i]);
            } else {
                lastOutput[i].lerp(wanted[i], step / distance);
            }
        }
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(lastGoal);
        for (Vector3f correction : lastOutput) {
            visitor.vector(correction);
        }
    }
}
