package dev.sinew.procedural;

import dev.sinew.legs.Axes;
import dev.sinew.legs.stepping.StepPlanner;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.smoothing.Spring;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Keeps a creature's belly and tail off the ground that rises between its feet or behind them, as at the top and the
 * bottom of stairs. On level ground it changes nothing.
 */
final class GroundClearance {
    /** The points along the belly that are probed. More find narrower edges, and each costs a ray. */
    private static final int BELLY_PROBES = 9;
    /** The share of the belly that lies behind the centre of the hips. */
    private static final float BELLY_BEHIND = 0.7f;
    /** In leg lengths: a point of the tail that is less far behind its base than this cannot be lifted by it. */
    private static final float MIN_TAIL_LEVER = 0.1f;
    /** In leg lengths: the most height over the ground that a point is kept at. */
    private static final float MAX_CLEARANCE = 0.5f;
    /** In cycles: how far belly and tail lag the ground. More is smoother, but lets them dip into an edge. */
    private static final float LAG = 0.25f;
    /** The tail's lift as a multiple of the angle that would just clear, and its most in degrees. */
    private static final float TAIL_MARGIN = 1.5f, MAX_TAIL_LIFT = 60;

    /** How much higher the body goes. */
    final Spring belly = new Spring();
    /** How far the tail is raised, in degrees. */
    final Spring tail = new Spring();

    private final LeggedBody body;
    private final Axes axes;
    private final StepPlanner steps;
    // These are in model space, as the body stands.
    private final Vector3f centre;
    private final Vector3f tailBase = new Vector3f();
    private final Vector3f[] bellyPoints;
    private final Vector3f[] tailPoints;

    /**
     * The ground's height at the last probe. The next looks near that, so a long tail finds ground far above the feet.
     */
    private float ground;

    private final Vector3f point = new Vector3f();
    private final Quaternionf tilt = new Quaternionf();

    GroundClearance(LeggedBody body, WalkProportions proportions, StepPlanner steps, int[] tailJoints) {
        this.body = body;
        this.steps = steps;
        axes = body.axes;
        centre = body.legs.centre(body.standing, new Vector3f());
        // Only a body with sprawled legs is low enough to touch. Its belly is taken to be one leg long.
        bellyPoints = IntStream.range(0, proportions.sprawls ? BELLY_PROBES : 0)
                .mapToObj(i -> new Vector3f(centre)
                        .fma((i / (BELLY_PROBES - 1f) - BELLY_BEHIND) * body.legLength, axes.forward()))
                .toArray(Vector3f[]::new);
        Vector3f[] joints = Arrays.stream(tailJoints)
                .mapToObj(joint -> body.standing.modelPosition(joint, new Vector3f()))
                .toArray(Vector3f[]::new);
        int count = joints.length < 2 ? 0 : joints.length;
        if (count > 0) {
            tailBase.set(joints[0]);
        }
        // The flesh goes on beyond the last joint, by about a bone.
        tailPoints = IntStream.rangeClosed(1, count)
                .mapToObj(i -> i < count ? joints[i] : new Vector3f(joints[i - 2]).lerp(joints[i - 1], 2))
                .filter(at -> tailBase.dot(axes.forward()) - at.dot(axes.forward()) > MIN_TAIL_LEVER * body.legLength)
                .toArray(Vector3f[]::new);
    }

    /**
     * Looks at the ground under the body; with a {@code dt} of 0, follows it at once.
     *
     * @param origin where the model's origin is in the world, at the floor's height
     * @param pitch the body's lean forward, in degrees
     */
    void follow(Vector3fc origin, Quaternionfc heading, float pitch, float dt) {
        axes.turnDegrees(pitch, 0, 0, tilt);
        float rise = 0, angle = 0, halfLife = dt > 0 ? Spring.halfLifeForLag(LAG * steps.period) : 0;
        ground = origin.dot(axes.up());
        for (Vector3f at : bellyPoints) {
            rise = Math.max(rise, shortfall(at, origin, heading));
        }
        belly.follow(rise, halfLife, dt);
        ground = origin.dot(axes.up());
        for (Vector3f at : tailPoints) {
            float shortfall = shortfall(at, origin, heading) - belly.value;
            angle = Math.max(angle, Trig.degrees(shortfall / at.distance(tailBase)));
        }
        tail.follow(Scalars.clamp(TAIL_MARGIN * angle, 0, MAX_TAIL_LIFT), halfLife, dt);
    }

    /** How much nearer the ground a point is than when it stands on the level, or than half a leg if that is less. */
    private float shortfall(Vector3fc standing, Vector3fc origin, Quaternionfc heading) {
        Rotations.rotate(tilt, standing.sub(centre, point), point).add(centre);
        Rotations.rotate(heading, point, point).add(origin);
        float height = point.dot(axes.up()), room = Math.min(standing.dot(axes.up()), MAX_CLEARANCE * body.legLength);
        // Where there is no ground, the floor goes on level.
        ground = steps.groundNear(axes.withHeight(point, ground));
        return ground + room - height;
    }

    void visitState(StateVisitor visitor) {
        belly.visitState(visitor);
        tail.visitState(visitor);
    }
}
