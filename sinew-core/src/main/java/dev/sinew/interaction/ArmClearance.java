package dev.sinew.interaction;

import dev.sinew.avoid.solve.ArmAvoidance;
import dev.sinew.clip.PoseBlend;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.shape.BodyShape;
import dev.sinew.shape.parts.PosedShape;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Keeps both arms out of the trunk and thighs that a reach brings toward them. A hand at its grip stays on it. */
final class ArmClearance {
    /** The reach's weight from which it acts in full. */
    private static final float FULL = 0.4f;
    /** The hand's weight over which its grip takes over again. */
    private static final float NEAR_GRIP = 0.75f;

    private final PosedShape shape;
    private final ArmAvoidance[] arms;
    private final Pose clear;
    private final PoseBlend blend = new PoseBlend();
    private boolean running;

    ArmClearance(Humanoid body, BodyShape fitted) {
        shape = new PosedShape(body, fitted.parts());
        arms = new ArmAvoidance[] {new ArmAvoidance(shape, Slot.Side.LEFT), new ArmAvoidance(shape, Slot.Side.RIGHT)};
        clear = new Pose(body.skeleton());
    }

    IntStream joints() {
        return Arrays.stream(arms).flatMapToInt(arm -> Arrays.stream(arm.joints()));
    }

    void solve(Pose pose, HandTask[] tasks, BodyReach reach, float dt, boolean fresh) {
        HandGoal left = tasks[0].goal, right = tasks[1].goal;
        float share = Scalars.smoothstep(0, FULL, Math.max(left.weight * left.lean, right.weight * right.lean));
        boolean settles = fresh || !running;
        running = share > 0;
        if (!running) {
            return;
        }
        shape.moveBody(clear.set(pose));
        for (int side = 0; side < arms.length; side++) {
            HandGoal goal = tasks[side].goal;
            arms[side].solve(clear, Float.NEGATIVE_INFINITY, 0, dt, settles);
            reach.restoreHand(clear, pose, side, goal, Scalars.smoothstep(NEAR_GRIP, 1, goal.weight));
        }
        blend.mix(pose, clear, share, pose);
    }

    void visitState(StateVisitor visitor) {
        running = visitor.flag(running);
        for (ArmAvoidance arm : arms) {
            arm.visitState(visitor);
        }
    }
}
