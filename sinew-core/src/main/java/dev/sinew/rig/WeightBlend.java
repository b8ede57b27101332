package dev.sinew.rig;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Applies a weight below 1 to any component, by blending the joints that it moves back toward where they were.
 *
 * <p>Half of a correction of 181° is far from half of the same turn taken the short way. So a joint whose correction
 * grows past a half turn keeps going round the way that it went, up to three quarters of a turn.
 */
final class WeightBlend {
    /** The cosine of half of 270°. */
    private static final float LONGEST = -0.7071f;

    private final int[] joints;
    private final float[] before;
    /** Each joint's correction in the last frame, with the sign that says which way round it went. */
    private final Quaternionf[] lastTurns;

    private boolean hasHistory;
    private final Quaternionf from = new Quaternionf();
    private final Quaternionf turn = new Quaternionf();
    private final Vector3f axis = new Vector3f();

    WeightBlend(int[] joints) {
        this.joints = joints;
        before = new float[joints.length * Pose.STRIDE];
        lastTurns = new Quaternionf[joints.length];
        Arrays.setAll(lastTurns, i -> new Quaternionf());
    }

    void remember(Pose pose) {
        for (int i = 0; i < joints.length; i++) {
            System.arraycopy(pose.locals(), joints[i] * Pose.STRIDE, before, i * Pose.STRIDE, Pose.STRIDE);
        }
    }

    /** What did not change keeps its bits. */
    void apply(Pose pose, float weight) {
        float[] locals = pose.locals();
        for (int i = 0; i < joints.length; i++) {
            int old = i * Pose.STRIDE, now = joints[i] * Pose.STRIDE;
            for (int part = 0; part < 3; part++) {
                mix(locals, old + Pose.TRANSLATION + part, now + Pose.TRANSLATION + part, weight);
                mix(locals, old + Pose.SCALE + part, now + Pose.SCALE + part, weight);
            }
            from.set(before[old + 3], before[old + 4], before[old + 5], before[old + 6]);
            if (from.equals(pose.rotation(joints[i], turn))) {
                lastTurns[i].identity();
            } else {
                turn.mul(-from.x, -from.y, -from.z, from.w);
                pose.setRotation(
                        joints[i],
                        Rotations.normalize(scaleTurn(lastTurns[i], weight).mul(from)));
            }
            pose.changed(joints[i]);
        }
        hasHistory = true;
    }

    /** The next blend takes the short way. */
    void forget() {
        hasHistory = false;
    }

    /** @param owner says which joints the state being restored lacks */
    void visitState(StateVisitor visitor, Component<?> owner) {
        hasHistory = visitor.flag(hasHistory);
        for (int i = 0; i < joints.length; i++) {
            if (owner.isAddedSince(visitor, joints[i])) {
                lastTurns[i].identity();
            } else {
                visitor.rotation(lastTurns[i]);
            }
        }
    }

    private Quaternionf scaleTurn(Quaternionf last, float weight) {
        float sign = (hasHistory ? turn.dot(last) : turn.w) < 0 ? -1 : 1;
        sign = turn.w * sign < LONGEST ? -sign : sign;
        last.set(turn.x * sign, turn.y * sign, turn.z * sign, turn.w * sign);
        if (last.w >= 0) {
            return Rotations.scale(last, weight, turn);
        }
        float sine = axis.set(last.x, last.y, last.z).length();
        return Rotations.axisAngle(axis.div(sine), 2 * Trig.atan2(sine, last.w) * weight, turn);
    }

    private void mix(float[] locals, int old, int now, float weight) {
        if (locals[now] != before[old]) {
            locals[now] = Scalars.lerp(before[old], locals[now], weight);
        }
    }
}
