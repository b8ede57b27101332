package dev.sinew.interaction;

import dev.sinew.clip.PoseBlend;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.LookAtSolver;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** Turns neck and head toward what the hands reach for. It keeps no history. */
final class Glance {
    /** In radians: the most that the head turns, since the eyes do the rest. */
    private static final float MAX_TURN = Trig.radians(35);
    /** In radians: the look fades out over this range, before a point behind would swing the head from side to side. */
    private static final float BESIDE = Trig.radians(110), BEHIND = Trig.radians(160);
    /** The hand's weight at which the head has turned: the eyes get there first. */
    private static final float LEAD = 0.6f;

    private final LookAtSolver solver;
    private final Pose looking;
    private final PoseBlend blend = new PoseBlend();
    private final Vector3f point = new Vector3f();

    Glance(Humanoid body) {
        Skeleton skeleton = body.skeleton();
        int head = body.joint(Slot.HEAD), neck = skeleton.parent(head);
        boolean ownNeck = neck != Skeleton.NONE
                && !skeleton.isAncestor(neck, body.joint(Slot.LEFT_UPPER_ARM))
                && !skeleton.isAncestor(neck, body.joint(Slot.RIGHT_UPPER_ARM));
        looking = body.referencePose(new Pose(skeleton));
        Vector3f forward = looking.vectorFromModel(head, body.forward(point), new Vector3f());
        Vector3f up = looking.vectorFromModel(head, body.up(point), new Vector3f());
        solver = new LookAtSolver(skeleton, head, ownNeck ? 2 : 1, forward, up).maxAngle(MAX_TURN);
    }

    IntStream joints() {
        return Arrays.stream(solver.joints());
    }

    void look(Pose pose, HandGoal left, HandGoal right, float share) {
        float toLeft = attention(left), toRight = attention(right);
        if (!(share * (toLeft + toRight) > 0)) {
            return;
        }
        left.point.mul(toLeft, point).fma(toRight, right.point).div(toLeft + toRight);
        float inView = 1 - Scalars.smoothstep(BESIDE, BEHIND, solver.error(pose, point));
        solver.apply(looking.set(pose), point, null);
        blend.mix(pose, looking, share * inView * Math.max(toLeft, toRight), pose);
    }

    private static float attention(HandGoal goal) {
        float left = Math.max(0, 1 - goal.weight / LEAD);
        return goal.look * (1 - left * left);
    }
}
