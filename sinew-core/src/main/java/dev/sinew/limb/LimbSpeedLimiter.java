package dev.sinew.limb;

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
 * Turns the jumps that limits force on a limb into movements. A joint may turn as fast as the goals and the animation
 * account for, so that quick motion does not lag, and only what it turns beyond that is held to a speed.
 */
final class LimbSpeedLimiter {
    /** How far a joint may turn for each radian that is asked of the limb; a swivel round a limit needs this much. */
    private static final float GEARING = 10;
    /** The same for a joint that has jumped, until it has caught up. */
    private static final float LOW_GEARING = 3;
    /** Asking this much in one frame is a cut, not a motion, and the limb settles at once. */
    private static final float LEAP = Trig.radians(60);

    private final Limits limits;
    private final TwoBoneSolver solver;
    private final int[] joints;

    // As of the last frame. Goals are in the space of the upper joint's parent, from the upper joint.
    private final Quaternionf[] shown;
    private final Quaternionf[] animated;
    private final boolean[] behind;
    private final Vector3f toGoal = new Vector3f();
    private final Vector3f toPole = new Vector3f();
    private final Quaternionf tipGoal = new Quaternionf();

    private float asked;
    private final Vector3f point = new Vector3f();
    private final Vector3f origin = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    private LimbSpeedLimiter(Limits limits, TwoBoneSolver solver, int[] joints) {
        this.limits = limits;
        this.solver = solver;
        this.joints = joints;
        behind = new boolean[joints.length];
        shown = new Quaternionf[joints.length];
        animated = new Quaternionf[joints.length];
        Arrays.setAll(shown, i -> new Quaternionf());
        Arrays.setAll(animated, i -> new Quaternionf());
    }

    /** Null for a limb with no limits, or with a loose tip, which would not go along with a joint that is held back. */
    static @Nullable LimbSpeedLimiter find(Limits limits, TwoBoneSolver solver) {
        int[] joints = {solver.upper(), solver.middle(), solver.tip()};
        return Arrays.stream(joints).anyMatch(limits::has) && !solver.hasLooseTip()
                ? new LimbSpeedLimiter(limits, solver, joints)
                : null;
    }

    /** Before the solve, notes how much more is asked of the limb than in the last frame. Goals are in model space. */
    void ask(Pose pose, Vector3fc goal, @Nullable Quaternionfc rotation, @Nullable Vector3fc pole) {
        asked = 0;
        for (int i = 0; i < joints.length; i++) {
            asked = Math.max(asked, Rotations.angle(animated[i], pose.rotation(joints[i], turn)));
            animated[i].set(turn);
        }
        int parent = pose.skeleton().parent(solver.upper());
        float length = inParent(pose, parent, pose.modelPosition(solver.middle(), point))
                .length();
        length += pose.vectorFromModel(parent, lowerBone(pose), point).length();
        // A goal out of reach asks no more than the edge of the reach does.
        inParent(pose, parent, goal).div(Math.max(length, point.length()));
        if (point.isFinite()) {
            asked += point.distance(toGoal) + Math.abs(halfFlex(point) - halfFlex(toGoal));
            toGoal.set(point);
        }
        if (pole != null && Vectors.normalize(inParent(pose, parent, pole))) {
            asked += point.distance(toPole);
            toPole.set(point);
        }
        if (rotation != null) {
            pose.modelRotation(solver.upper(), turn).conjugate().mul(rotation).premul(animated[0]);
            asked += Rotations.angle(tipGoal, turn);
            tipGoal.set(turn);
        }
    }

    /**
     * After the solve, holds back the joints that turned too far.
     *
     * @param speed in radians a second; 0 settles at once
     */
    void hold(Pose pose, float speed, float dt) {
        // A goal that moves while no time passes is being placed, as in an editor.
        boolean settles = speed <= 0 || !(asked < LEAP) || (dt == 0 && asked > 1e-5f);
        float allowed = speed * dt + LOW_GEARING * asked;
        for (int i = 0; i < joints.length; i++) {
            pose.rotation(joints[i], turn);
            float jump = behind[i] ? allowed : speed * dt + GEARING * asked;
            behind[i] = !settles && Rotations.angle(shown[i], turn) > jump + 1e-5f;
            if (behind[i]) {
                pose.setRotation(joints[i], limits.stepToward(joints[i], shown[i], turn, allowed, turn));
            }
            shown[i].set(turn);
        }
    }

    void visitState(StateVisitor visitor) {
        for (int i = 0; i < joints.length; i++) {
            visitor.rotation(shown[i]);
            visitor.rotation(animated[i]);
            behind[i] = visitor.flag(behind[i]);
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
