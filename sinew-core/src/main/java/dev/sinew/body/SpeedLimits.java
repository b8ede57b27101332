package dev.sinew.body;

import dev.sinew.math.StateVisitor;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;

/** What {@link FullBody} remembers from frame to frame, and its solver does not. */
final class SpeedLimits {
    final TrunkSpeedLimiter trunk;
    private final ArmSpeedLimiter[] arms;
    /** The radians that this frame allows; infinite to settle at once. */
    float step;

    SpeedLimits(BodyJoints body, Limits limits, int[] trunkJoints) {
        trunk = new TrunkSpeedLimiter(body.body, trunkJoints);
        arms = new ArmSpeedLimiter[] {new ArmSpeedLimiter(limits), new ArmSpeedLimiter(limits)};
    }

    /** {@code limbs} are the legs and then the arms. */
    void limitArms(Pose pose, BodyGoals goals, BodyLimb[] limbs) {
        for (int side = 0; side < arms.length; side++) {
            boolean runs = goals.steps.has(side == 0 ? Step.LEFT_ARM : Step.RIGHT_ARM);
            arms[side].limit(
                    pose,
                    limbs[2 + side],
                    runs ? step : Float.POSITIVE_INFINITY,
                    trunk.bodyMotion,
                    goals.detail == Detail.FULL);
        }
    }

    void forget() {
        trunk.forget();
        for (ArmSpeedLimiter arm : arms) {
            arm.forget();
        }
    }

    void visitState(StateVisitor visitor) {
        trunk.visitState(visitor);
        for (ArmSpeedLimiter arm : arms) {
            arm.visitState(visitor);
        }
    }
}
