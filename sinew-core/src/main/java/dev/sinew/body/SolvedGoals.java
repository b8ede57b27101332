package dev.sinew.body;

import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** The goals that a solve had, in model space, kept for measuring a pose once the solver has gone on to other work. */
final class SolvedGoals {
    /** An effector's floats: where its point belongs, how firmly it is held there, and its rotation and that one's weight. */
    private static final int POSITION = 0, POSITION_WEIGHT = 3, ROTATION = 4, ROTATION_WEIGHT = 8, STRIDE = 9;

    /** How many steps pull took. */
    int iterations;

    /** For each effector, the joint that it turns and the one that it places. */
    private final int[] joints = new int[2 * BodyGoals.EFFECTORS.size()];

    private final float[] values = new float[STRIDE * BodyGoals.EFFECTORS.size()];
    private int count;
    /** For each limb: its tip's joint, and how firmly that was held. */
    private final int[] tips = new int[4];

    private final float[] holds = new float[4];

    private final Vector3f point = new Vector3f();
    private final Quaternionf rotation = new Quaternionf(), goal = new Quaternionf();

    void clear() {
        count = 0;
    }

    void add(ResolvedEffector effector) {
        joints[2 * count] = effector.joint;
        joints[2 * count + 1] = effector.point;
        int at = STRIDE * count++;
        values[at + POSITION] = effector.position.x - effector.lift.x;
        values[at + POSITION + 1] = effector.position.y - effector.lift.y;
        values[at + POSITION + 2] = effector.position.z - effector.lift.z;
        values[at + POSITION_WEIGHT] = effector.positionWeight;
        values[at + ROTATION] = effector.rotation.x;
        values[at + ROTATION + 1] = effector.rotation.y;
        values[at + ROTATION + 2] = effector.rotation.z;
        values[at + ROTATION + 3] = effector.rotation.w;
        values[at + ROTATION_WEIGHT] = effector.rotationWeight;
    }

    void setHold(int limb, int tip, float hold) {
        tips[limb] = tip;
        holds[limb] = hold;
    }

    /** How firmly a hand or foot was held on its goal. */
    float holdOn(int joint) {
        for (int limb = 0; limb < tips.length; limb++) {
            if (tips[limb] == joint) {
                return holds[limb];
            }
        }
        return 0;
    }

    /** See {@link FullBodySolver#error}. */
    float error(Pose pose) {
        float worst = 0;
        for (int i = 0; i < count; i++) {
            int at = STRIDE * i + POSITION;
            if (values[STRIDE * i + POSITION_WEIGHT] > 0) {
                pose.modelPosition(joints[2 * i + 1], point);
                worst = Math.max(worst, point.distance(values[at], values[at + 1], values[at + 2]));
            }
        }
        return worst;
    }

    /** See {@link FullBodySolver#turnError}. */
    float turnError(Pose pose) {
        float worst = 0;
        for (int i = 0; i < count; i++) {
            int at = STRIDE * i + ROTATION;
            if (values[STRIDE * i + ROTATION_WEIGHT] > 0) {
                goal.set(values[at], values[at + 1], values[at + 2], values[at + 3]);
                worst = Math.max(worst, Rotations.angle(pose.modelRotation(joints[2 * i], rotation), goal));
            }
        }
        return worst;
    }
}
