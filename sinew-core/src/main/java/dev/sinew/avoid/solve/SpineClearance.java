package dev.sinew.avoid.solve;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.shape.parts.Hull;
import dev.sinew.shape.parts.Hulls;
import dev.sinew.shape.parts.PosedShape;
import dev.sinew.skeleton.Pose;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Keeps a head or a cape out of the floor by bending the back, as one who lies, crawls or crouches would. */
public final class SpineClearance {
    /** In leg lengths: raising sets in this far above the floor, so that it starts with no jerk. */
    public static final float EASING = 0.04f;

    /** In leg lengths: skin that is nearer than this to straight under the back cannot be raised by turning. */
    private static final float SHORTEST_LEVER = 0.25f;

    private static final float MAX_TURN = Trig.radians(30);
    private static final int ROUNDS = 3;

    /** In leg lengths: skin of the back that is this far under the hip joints hangs loose. */
    private static final float HANGING = 0.3f;

    private final Hulls skin;

    /** The joint that carries the skin, and the middle of the skin in its space. */
    private final int carrier;

    private final Vector3f middle = new Vector3f();
    private final int[] spine;
    private final Vector3fc up;
    private final float leg;
    private final Vector3f lever = new Vector3f(), axis = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    private SpineClearance(PosedShape shape, Hull hull) {
        Humanoid body = shape.body;
        skin = new Hulls(body, Stream.of(hull));
        carrier = body.joint(hull.slot);
        IntStream.range(0, hull.size()).forEach(i -> middle.fma(1f / hull.size(), hull.point(i, lever)));
        spine = Stream.of(Slot.SPINE, Slot.CHEST, Slot.UPPER_CHEST, Slot.NECK)
                .mapToInt(body::joint)
                .filter(joint -> joint == carrier || body.skeleton().isAncestor(joint, carrier))
                .filter(joint -> !body.skeleton().isAncestor(joint, body.joint(Slot.LEFT_UPPER_LEG)))
                .toArray();
        up = shape.up;
        leg = body.legLength();
    }

    /** One for head and hair, and then one for whatever hangs from the back to below the hips, as a cape does. */
    public static SpineClearance[] of(PosedShape shape) {
        Humanoid body = shape.body;
        float hips = shape.reference
                .modelPosition(body.joint(Slot.LEFT_UPPER_LEG), new Vector3f())
                .dot(shape.up);
        return shape.parts
                .hullsUnder(Slot.SPINE)
                .filter(hull -> hull.slot.side() == Slot.Side.CENTER)
                .map(hull -> hull.slot == Slot.HEAD
                        ? hull
                        : hull.where(point -> shape.reference
                                        .pointToModel(body.joint(hull.slot), point, new Vector3f())
                                        .dot(shape.up)
                                < hips - HANGING * body.legLength()))
                .filter(hull -> hull.size() > 0)
                .sorted(Comparator.comparing(hull -> hull.slot != Slot.HEAD))
                .map(hull -> new SpineClearance(shape, hull))
                .toArray(SpineClearance[]::new);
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
            float easing = EASING * leg, depth = eased(floor - skin.lowest(pose, up, floor + easing), easing);
            if (!(depth > 0 && Float.isFinite(depth))) {
                return;
            }
            // Each joint turns alike, so the skin rises by the angle times the sum of the levers.
            lever.zero();
            for (int joint : spine) {
                lever.add(pose.pointToModel(carrier, middle, axis)).sub(pose.modelPosition(joint, axis));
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
