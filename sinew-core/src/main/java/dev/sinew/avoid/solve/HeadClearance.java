package dev.sinew.avoid.solve;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.shape.parts.Hulls;
import dev.sinew.shape.parts.PosedShape;
import dev.sinew.skeleton.Pose;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Keeps head and hair out of the floor by raising the back, as one who lies or crawls with a large head would. */
public final class HeadClearance {
    /** In leg lengths: raising sets in this far above the floor, so that it starts with no jerk. */
    public static final float EASING = 0.04f;

    /** In leg lengths: a head that is nearer than this to straight under the back cannot be raised by turning. */
    private static final float SHORTEST_LEVER = 0.25f;

    private static final float MAX_TURN = Trig.radians(30);
    private static final int ROUNDS = 2;

    private final Hulls head;
    private final int headJoint;
    private final int[] spine;
    private final Vector3fc up;
    private final float leg;
    private final Vector3f lever = new Vector3f(), axis = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    public HeadClearance(PosedShape shape) {
        Humanoid body = shape.body;
        head = shape.hulls(slot -> slot == Slot.HEAD);
        headJoint = body.joint(Slot.HEAD);
        spine = Stream.of(Slot.SPINE, Slot.CHEST, Slot.UPPER_CHEST, Slot.NECK)
                .mapToInt(body::joint)
                .filter(joint -> body.skeleton().isAncestor(joint, headJoint))
                .filter(joint -> !body.skeleton().isAncestor(joint, body.joint(Slot.LEFT_UPPER_LEG)))
                .toArray();
        up = shape.up;
        leg = body.legLength();
    }

    /** The joints that it turns. */
    public int[] joints() {
        return spine.clone();
    }

    /** {@code max(0, depth)}, with the corner rounded from {@code -easing} to {@code easing}. */
    public static float eased(float depth, float easing) {
        return depth >= easing ? depth : depth > -easing ? (depth + easing) * (depth + easing) / (4 * easing) : 0;
    }

    public void solve(Pose pose, float floor) {
        for (int round = 0; round < ROUNDS && spine.length > 0; round++) {
            float easing = EASING * leg, depth = eased(floor - head.lowest(pose, up, floor + easing), easing);
            if (!(depth > 0 && Float.isFinite(depth))) {
                return;
            }
            // Each joint turns alike, so the head rises by the angle times the sum of the levers.
            lever.zero();
            for (int joint : spine) {
                lever.add(pose.modelPosition(headJoint, axis)).sub(pose.modelPosition(joint, axis));
            }
            float shortest = SHORTEST_LEVER * leg * spine.length;
            lever.cross(up, axis);
            axis.mul(depth / (axis.lengthSquared() + shortest * shortest));
            axis.div(Vector3f.length(1, axis.length() * spine.length / MAX_TURN, 0));
            Rotations.fromVector(axis, turn);
            for (int joint : spine) {
                pose.turnInModel(joint, turn);
            }
        }
    }
}
