package dev.sinew.limb;

import dev.sinew.Internal;
import dev.sinew.math.Rotations;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import dev.sinew.solver.TwoBoneSolver;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Limits the speed of a limb's joints, so that the jumps that joint limits cause become movements. A joint may turn as fast as the goals and the animation
 * account for, so that quick motion does not lag, and only what it turns beyond that is held to a speed.
 */
@Internal
public final class LimbSpeedLimiter {
    /**
     * The radians that a joint may turn for each radian of input motion. It matches the most that a swivel round a
     * limit takes.
     */
    private static final float MOTION_GAIN = 10;
    /** The same for a joint that has jumped, until it has caught up. Less is smoother, and lags longer. */
    private static final float CATCH_UP_GAIN = 3;
    /** In radians: this much input motion in one frame is a cut, and the limb settles at once. */
    private static final float CUT_ANGLE = Trig.radians(60);

    private final Limits limits;
    private final TwoBoneSolver solver;
    private final int[] joints;
    private float motionGain = MOTION_GAIN;

    // As of the last frame. Goals are in the space of the upper joint's parent, from the upper joint.
    private final Quaternionf[] lastOutput;
    private final Quaternionf[] animated;
    private final boolean[] lagging;
    private final Vector3f toGoal = new Vector3f();
    private final Vector3f toPole = new Vector3f();
    private final Quaternionf tipGoal = new Quaternionf();

    private float inputMotion;
    private final Vector3f point = new Vector3f();
    private final Vector3f origin = new Vector3f();
    private final Quaternionf turn = new Quaternionf(), even = new Quaternionf();

    private LimbSpeedLimiter(Limits limits, TwoBoneSolver solver, int[] joints) {
        this.limits = limits;
        this.solver = solver;
        this.joints = joints;
        lagging = new boolean[joints.length];
        lastOutput = new Quaternionf[joints.length];
        animated = new Quaternionf[joints.length];
        Arrays.setAll(lastOutput, i -> new Quaternionf());
        Arrays.setAll(animated, i -> new Quaternionf());
    }

    /** Null for a limb with no limits, or with a loose tip, which would not go along with a joint that is held back. */
    static @Nullable LimbSpeedLimiter find(Limits limits, TwoBoneSolver solver) {
        int[] joints = {solver.upper(), solver.middle(), solver.tip()};
        return Arrays.stream(joints).anyMatch(limits::has) && !solver.hasLooseTip()
                ? new LimbSpeedLimiter(limits, solver, joints)
                : null;
    }

    /** As {@link #find}, but with the same bound before and after a jump, so that its result is continuous. */
    public static @Nullable LimbSpeedLimiter steady(Limits limits, TwoBoneSolver solver) {
        LimbSpeedLimiter found = find(limits, solver);
        if (found != null) {
            found.motionGain = CATCH_UP_GAIN;
        }
        return found;
    }

    /** Before the solve, measures the input motion: how far goals and animation have moved since the last frame. Goals are in model space. */
    public void measureInput(Pose pose, Vector3fc goal, @Nullable Quaternionfc rotation, @Nullable Vector3fc pole) {
        inputMotion = 0;
        for (int i = 0; i < joints.length; i++) {
            inputMotion = Math.max(inputMotion, Rotations.angle(animated[i], pose.rotation(joints[i], turn)));
            animated[i].set(turn);
        }
        int parent = pose.skeleton().parent(solver.upper());
        float length = inParent(pose, parent, pose.modelPosition(solver.middle(), point))
                .length();
        length += pose.vectorFromModel(parent, lowerBone(pose), point).length();
        // A goal out of reach counts as one at the edge of the reach.
        inParent(pose, parent, goal).div(Math.max(length, point.length()));
        if (point.isFinite()) {
            inputMotion += point.distance(toGoal) + Math.abs(halfFlex(point) - halfFlex(toGoal));
            toGoal.set(point);
        }
        if (pole != null && Vectors.normalize(inParent(pose, parent, pole))) {
            inputMotion += point.distance(toPole);
            toPole.set(point);
        }
        if (rotation != null) {
            pose.modelRotation(solver.upper(), turn).conjugate().mul(rotation).premul(animated[0]);
            inputMotion += Rotations.angle(tipGoal, turn);
            tipGoal.set(turn);
        }
    }

    /**
     * After the solve, holds back the joints that turned too far.
     *
     * @param speed in radians a second; 0 settles at once
     */
    public void limitSpeed(Pose pose, float speed, float dt) {
        // A goal that moves while no time passes is being placed, as in an editor.
        boolean settles = speed <= 0 || !(inputMotion < CUT_ANGLE) || (dt == 0 && inputMotion > 1e-5f);
        float allowed = speed * dt + CATCH_UP_GAIN * inputMotion;
        for (int i = 0; i < joints.length; i++) {
            pose.rotation(joints[i], turn);
            float jump = lagging[i] ? allowed : speed * dt + motionGain * inputMotion;
            lagging[i] = !settles && Rotations.angle(lastOutput[i], turn) > jump + 1e-5f;
            if (lagging[i]) {
                pose.setRotation(joints[i], limits.stepToward(joints[i], lastOutput[i], turn, allowed, turn));
            }
            lastOutput[i].set(turn);
        }
    }

    /** In radians: the most that one of the joints is turned from where the last frame left it. */
    public float turned(Pose pose) {
        float most = 0;
        for (int i = 0; i < joints.length; i++) {
            most = Math.max(most, Rotations.angle(lastOutput[i], pose.rotation(joints[i], turn)));
        }
        return most;
    }

    /** In radians: the most that a joint of {@code halfway} is off the even turn from the last frame to {@code end}. */
    public float unevenness(Pose halfway, Pose end) {
        float most = 0;
        for (int i = 0; i < joints.length; i++) {
            Rotations.slerp(lastOutput[i], end.rotation(joints[i], turn), 0.5f, even);
            most = Math.max(most, Rotations.angle(even, halfway.rotation(joints[i], turn)));
        }
        return most;
    }

    public void visitState(StateVisitor visitor) {
        for (int i = 0; i < joints.length; i++) {
            visitor.rotation(lastOutput[i]);
            visitor.rotation(animated[i]);
            lagging[i] = visitor.flag(lagging[i]);
        }
        visitor.vector(toGoal);
        visitor.vector(toPole);
        visitor.rotation(tipGoal);
    }

    /** Half the bend of two equal bones that span this share of their length. It changes fast near full stretch. */
    private static float halfFlex(Vector3fc span) {
        return Trig.acos(Math.min(1, span.length()));
    }

    private Vector3f lowerBone(Pose pose) {
        return pose.modelPosition(solver.tip(), point).sub(pose.modelPosition(solver.middle(), origin));
    }

    private Vector3f inParent(Pose pose, int parent, Vector3fc position) {
        return pose.pointFromModel(parent, position, point).sub(pose.translation(solver.upper(), origin));
    }
}
