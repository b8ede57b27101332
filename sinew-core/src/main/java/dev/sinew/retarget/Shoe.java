package dev.sinew.retarget;

import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.legs.Leg;
import dev.sinew.legs.Legs;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.shape.BodyShape;
import dev.sinew.shape.parts.Hull;
import dev.sinew.shape.parts.Hulls;
import dev.sinew.shape.parts.PosedShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.smoothing.Spring;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** How low a foot reaches: by its skin where the body's shape has that, and otherwise by its estimated sole. */
final class Shoe {
    /** The most that toes are bent up against the floor. */
    private static final float MOST_BEND = Trig.radians(50);

    /** Bending sets in over this angle, so that it starts with no jerk. */
    private static final float EASING = Trig.radians(5);

    /** In seconds: of how far down the toes may point. Toes that snap straight as they leave the floor are a pop. */
    private static final float BEND_HALF_LIFE = 0.04f;

    /** A foot that tilts by more than the first angle does not stand, and from the second it is left wholly alone. */
    private static final float STANDING = Trig.radians(80), UPTURNED = Trig.radians(150);

    /** In leg lengths, from ankle to tip. A person's foot measures 0.26; one over this long rolls less in proportion. */
    private static final float LONG_FOOT = 0.32f;

    /** In leg lengths: a sole's heights over which a long foot goes back to the source's tilt. */
    private static final float LOW = 0.05f, HIGH = 0.7f;

    final FootShape sole;

    /** In leg lengths, from ankle to tip. */
    final float length;

    private final Vector3fc up;

    /** The skin that the ankle carries, and that with the toes' too; null with no mesh. */
    private final @Nullable Hulls stiff, whole;

    /** What are the unit vectors up and ahead as the foot stands, in its own space; and ahead in the toes'. */
    private final Vector3f ownUp = new Vector3f(), ownAhead = new Vector3f(), toesAhead = new Vector3f();

    private final float leg, toesHeight, toesLength;

    /** The share of the source's tilt that the foot takes near the floor. */
    private final float tiltShare;

    /** How far down the toes may point from the foot. */
    private final Spring toesLimit = new Spring();

    private final Vector3f ahead = new Vector3f(), across = new Vector3f(), point = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    /** {@code usualLength} is the {@link #length} of the foot that the motion was made on, or 0. */
    Shoe(Legs legs, Leg leg, @Nullable BodyShape shape, float usualLength) {
        up = legs.axes.up();
        Slot foot = shape != null && shape.isFitted() ? shape.humanoid().slotOf(leg.foot) : null;
        if (shape == null
                || foot == null
                || shape.parts().hullsUnder(foot).findAny().isEmpty()) {
            sole = leg.sole;
            stiff = null;
            whole = null;
        } else {
            sole = shape.sole(foot);
            PosedShape posed = new PosedShape(shape.humanoid(), shape.parts());
            List<Hull> skin = Stream.concat(shape.parts().hullsUnder(foot), posed.shin(foot.side(), false))
                    .toList();
            stiff = new Hulls(posed.body, skin.stream().filter(hull -> hull.slot.parent() != foot));
            whole = new Hulls(posed.body, skin.stream());
        }
        Pose standing = legs.standing();
        toesHeight = sole.pivot(standing, point).dot(up);
        toesLength = sole.toe(standing, ahead).sub(sole.ball(standing, point)).length();
        this.leg = legs.length;
        length = sole.toe(standing, point).distance(standing.modelPosition(leg.foot, across)) / legs.length;
        tiltShare = whole == null ? 1 : Math.min(1, Math.max(LONG_FOOT, usualLength) / length);
        standing.vectorFromModel(leg.foot, up, ownUp);
        if (legs.humanoid != null && sole.toes() != Skeleton.NONE && Vectors.normalize(ahead)) {

            standing.vectorFromModel(leg.foot, ahead, ownAhead);
            standing.vectorFromModel(sole.toes(), ahead, toesAhead);
        }
    }

    boolean hasSkin() {
        return whole != null;
    }

    /** The height of its lowest point. */
    float lowest(Pose pose) {
        return whole != null ? whole.lowest(pose, up, Float.POSITIVE_INFINITY) : sole.lowest(pose, up, point);
    }

    /**
     * Tilts a long foot less, as its sole comes within {@code height} of the floor. With the source's roll from heel to
     * toe, it would throw its ankle up by much of a leg.
     */
    void limitTilt(Pose pose, float height) {
        if (tiltShare < 1) {
            Rotations.fromTo(pose.vectorToModel(sole.foot(), ownUp, point), up, turn);
            float near = 1 - Scalars.smoothstep(LOW * leg, HIGH * leg, height);
            float standing = 1 - Scalars.smoothstep(STANDING, UPTURNED, Rotations.angle(turn));
            pose.turnInModel(sole.foot(), Rotations.scale(turn, (1 - tiltShare) * near * standing, turn));
        }
    }

    /**
     * Bends up toes that would dig in once the rest of the foot is {@code height} above the floor. They are held to a
     * smooth limit, which unlike a smoothed correction never adds to the jitter of captured toes.
     */
    void bendToes(Pose pose, float height, float dt, boolean fresh) {
        if (!Vectors.normalize(pose.vectorToModel(sole.foot(), ownAhead, ahead))) {
            return;
        }
        Vectors.normalize(pose.vectorToModel(sole.foot(), ownUp, point));
        float tilt = Trig.acos(point.dot(up)), pitch = Trig.atan2(-ahead.dot(up), point.dot(up));
        Vectors.normalize(point.cross(ahead, across));
        float down = Vectors.signedAngle(ahead, pose.vectorToModel(sole.toes(), toesAhead, point), across);
        float lowest = stiff != null ? stiff.lowest(pose, up, Float.POSITIVE_INFINITY) : lowest(pose);
        float room = height + pose.modelPosition(sole.toes(), point).dot(up) - lowest - toesHeight;
        float limit = Trig.asin(Scalars.clamp(room / toesLength, 0, 1)) - pitch;
        limit = Scalars.lerp(
                Scalars.clamp(limit, -MOST_BEND, MOST_BEND), MOST_BEND, Scalars.smoothstep(STANDING, UPTURNED, tilt));
        float excess = down - toesLimit.follow(limit, fresh ? 0 : BEND_HALF_LIFE, dt);
        if (excess > 0) {
            float bend = excess * Scalars.smoothstep(0, EASING, excess);
            pose.turnInModel(sole.toes(), Rotations.axisAngle(across, -bend, turn));
        }
    }
}
