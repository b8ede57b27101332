package dev.sinew.legs;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The joints from a hip to a foot, as they are when the body stands. Lengths are in model units. Immutable. */
public final class Leg {
    /** The cosine of 45°: a leg whose line is further than that from straight down goes out from the body. */
    private static final float SPRAWL_COSINE = 0.7f;

    public final int hip;
    public final int knee;
    public final int foot;

    /** The sum of its bones. */
    public final float length;

    /** Whether it goes out from the body, as a spider's does, more than down. */
    public final boolean sprawls;

    public final FootShape sole;
    private final int[] joints;

    private Leg(Pose standing, Vector3fc up, int[] joints, FootShape sole) {
        this.joints = joints.clone();
        this.sole = sole;
        hip = joints[0];
        knee = joints[1];
        foot = joints[joints.length - 1];
        length = length(standing, joints);
        sprawls = sprawls(
                standing.modelPosition(foot, new Vector3f()).sub(standing.modelPosition(hip, new Vector3f())), up);
    }

    static Leg of(Humanoid body, Slot.Side side, Pose standing) {
        Slot foot = Slot.LEFT_FOOT.on(side);
        int[] joints = {
            body.joint(Slot.LEFT_UPPER_LEG.on(side)), body.joint(Slot.LEFT_LOWER_LEG.on(side)), body.joint(foot)
        };
        return new Leg(standing, body.up(new Vector3f()), joints, FootShape.of(body, foot));
    }

    static Leg of(Pose standing, Vector3fc up, int[] joints) {
        FootShape sole = FootShape.of(standing, joints[joints.length - 1], up, length(standing, joints));
        return new Leg(standing, up, joints, sole);
    }

    /** From the hip to the foot, in a new array. */
    public int[] joints() {
        return joints.clone();
    }

    /** The sum of its bones in a pose, which may stretch them. This allocates. */
    public float length(Pose pose) {
        return length(pose, joints);
    }

    static boolean sprawls(Vector3fc hipToFoot, Vector3fc up) {
        return -hipToFoot.dot(up) < SPRAWL_COSINE * hipToFoot.length();
    }

    static float length(Pose pose, int[] joints) {
        float sum = 0;
        Vector3f a = new Vector3f(), b = new Vector3f();
        for (int i = 1; i < joints.length; i++) {
            sum += pose.modelPosition(joints[i], a).distance(pose.modelPosition(joints[i - 1], b));
        }
        return sum;
    }
}
