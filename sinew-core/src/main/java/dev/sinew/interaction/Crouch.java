package dev.sinew.interaction;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.legs.Legs;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The posture that a low reach starts from, which pull then corrects. For a grip from above the body bows over its
 * knees. For one with level fingers, as under a table, it squats and stays behind the hand. All is in model space.
 */
final class Crouch {
    /** In arm lengths: how far under the shoulder a wrist goes with no crouch. */
    private static final float STANDING_REACH = 0.9f;
    /** For level fingers and for those that point down: the share of the way down that the hips go. */
    private static final float LEVEL_SINK = 0.9f, STEEP_SINK = 0.5f;
    /** The same for the bow, in radians for each leg length of that way. */
    private static final float LEVEL_BOW = 1f, STEEP_BOW = 1.2f;
    /** In leg lengths, the most that the hips sink; in radians, the most that they bow. */
    private static final float MAX_SINK = 0.55f, MAX_BOW = 0.8f;
    /** In leg lengths for each radian of bow: how far the hips go back, which keeps the weight over the feet. */
    private static final float BACK_PER_BOW = 0.25f;
    /** The sine of the fingers' pitch from which a grip is one from above. */
    private static final float STEEP = 0.5f;

    private final Legs legs;
    private final float armLength;
    private final Facing facing;
    private final Vector3fc up;

    private float sink, bow;
    private final Vector3f left = new Vector3f(), a = new Vector3f(), b = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    Crouch(Humanoid body, Legs legs) {
        this.legs = legs;
        armLength = body.armLength();
        up = body.up(new Vector3f());
        facing = new Facing(body);
    }

    /** Takes in a hand whose wrist is to go to {@code goal}, with the palm's axes there. The deeper crouch wins. */
    void add(Vector3fc shoulder, Vector3fc wrist, Vector3fc goal, Quaternionfc axes, float share) {
        float lowest = Math.min(shoulder.dot(up) - STANDING_REACH * armLength, wrist.dot(up));
        float drop = share * (lowest - goal.dot(up)) / legs.length;
        if (drop > 0) {
            float steep = Scalars.smoothstep(
                    0, STEEP, -Rotations.rotate(axes, a.set(0, 0, 1), a).dot(up));
            sink = Math.max(sink, Math.min(MAX_SINK, drop * Scalars.lerp(LEVEL_SINK, STEEP_SINK, steep)));
            bow = Math.max(bow, Math.min(MAX_BOW, drop * Scalars.lerp(LEVEL_BOW, STEEP_BOW, steep)));
        }
    }

    /** Moves the whole body, feet and all, and forgets the hands. */
    void apply(Pose pose) {
        if (sink > 0 && facing.left(pose, left)) {
            legs.turn(pose, Rotations.axisAngle(left, bow, turn), legs.centre(pose, a), b);
            up.cross(left, a).mul(BACK_PER_BOW * bow).fma(-sink, up);
            legs.shift(pose, a.mul(legs.length), b);
        }
        sink = 0;
        bow = 0;
    }
}
