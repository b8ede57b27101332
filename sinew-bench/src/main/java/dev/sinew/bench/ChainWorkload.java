package dev.sinew.bench;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.ChainSolver;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Straight chains of unit bones along Z, with targets that random legal poses reach. */
public enum ChainWorkload {
    /** The targets of {@link #CONE10}, with no limits. */
    FAR10(10),
    /** Ten bones, each within a cone of 45°. */
    CONE10(10),
    /** Seven hinges, about X and Y in turn, each ±90°. */
    HINGE7(7);

    private static final float CONE = Trig.radians(45);

    private final int bones;

    ChainWorkload(int bones) {
        this.bones = bones;
    }

    /** Joints 0 to {@code bones}; the last is the tip. */
    public static Skeleton skeleton(int bones) {
        Skeleton.Builder builder = Skeleton.builder();
        for (int joint = 0; joint <= bones; joint++) {
            builder.add("joint" + joint, joint - 1, 0, 0, joint == 0 ? 0 : 1);
        }
        return builder.build();
    }

    public int bones() {
        return bones;
    }

    public Limits limits() {
        Limits.Builder limits = Limits.builder(skeleton(bones));
        for (int joint = 0; joint < bones && this != FAR10; joint++) {
            limits.set(
                    joint,
                    this == CONE10 ? JointLimit.cone(CONE) : JointLimit.hinge(hinge(joint), -Trig.PI / 2, Trig.PI / 2));
        }
        return limits.build();
    }

    public ChainSolver solver() {
        return ChainSolver.between(limits(), 0, bones);
    }

    /** Always the same ones. A cone's swing is even in direction and in angle. */
    public Vector3f[] targets(int count) {
        Random random = new Random(1);
        Pose pose = new Pose(skeleton(bones));
        Vector3f[] targets = new Vector3f[count];
        for (int i = 0; i < count; i++) {
            for (int joint = 0; joint < bones; joint++) {
                float share = random.nextFloat(), around = 2 * Trig.PI * random.nextFloat();
                Vector3f axis = this == HINGE7 ? hinge(joint) : new Vector3f(Trig.cos(around), Trig.sin(around), 0);
                float angle = this == HINGE7 ? (share - 0.5f) * Trig.PI : share * CONE;
                pose.setRotation(joint, Rotations.axisAngle(axis, angle, new Quaternionf()));
            }
            targets[i] = pose.modelPosition(bones, new Vector3f());
        }
        return targets;
    }

    private static Vector3f hinge(int joint) {
        return joint % 2 == 0 ? new Vector3f(1, 0, 0) : new Vector3f(0, 1, 0);
    }
}
