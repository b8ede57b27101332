package dev.sinew.legs;

import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.Objects;
import java.util.Optional;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Moves the foot of an animated leg of two bones a little, by flexing the knee about its own hinge. A solver that lands
 * exactly must pick a side for a straight knee, and so flips one that passes through straight. This gives the change of
 * bend instead, which is continuous there and can be smoothed over time. All is in model space.
 */
public final class KneeHinge {
    /** In radians: a knee that is bent backward by the first still flexes forward, and by the second further back. */
    private static final float OVERSTRETCHED = Trig.radians(10), REVERSED = Trig.radians(40);

    /** The least mean cross product of the bones, in leg lengths squared, that shows a hinge: about 2° of bend. */
    private static final float LEAST_BEND = 0.01f;

    private final Leg leg;
    /** In the knee's own space. */
    private final Vector3fc axis;

    private KneeHinge(Leg leg, Vector3fc axis) {
        this.leg = leg;
        this.axis = axis;
    }

    /** A humanoid's hinge, or the one that a creature mostly bends about in a clip; empty if there is no one hinge. */
    public static Optional<KneeHinge> of(Legs legs, Leg leg, SampledClip clip) {
        Humanoid body = legs.humanoid;
        if (body != null) {
            return Optional.of(
                    new KneeHinge(leg, body.hingeAxis(Objects.requireNonNull(body.slotOf(leg.knee)), new Vector3f())));
        }
        Vector3f sum = new Vector3f();
        Pose pose = new Pose(legs.skeleton);
        for (int frame = 0; leg.joints().length == 3 && frame < clip.times.count(); frame++) {
            Orientation knee = clip.pose(frame, pose).modelOrientation(leg.knee, new Orientation());
            Vector3f normal = bone(pose, leg.hip, leg.knee).cross(bone(pose, leg.knee, leg.foot));
            sum.fma((knee.mirrored() ? -1 : 1) / (leg.length * leg.length), knee.toInner(normal, normal));
        }
        return sum.length() > LEAST_BEND * clip.times.count()
                ? Optional.of(new KneeHinge(leg, sum.normalize()))
                : Optional.empty();
    }

    /** The knee's bend about its hinge, in radians; negative where it is overstretched. */
    public float bend(Pose pose) {
        return Vectors.signedAngle(bone(pose, leg.hip, leg.knee), bone(pose, leg.knee, leg.foot), hinge(pose));
    }

    /** How much more the knee must bend, in radians, for the foot to be as far from the hip as the goal is. */
    public float flexion(Pose pose, Vector3fc goal) {
        Vector3f hinge = hinge(pose), thigh = bone(pose, leg.hip, leg.knee), shin = bone(pose, leg.knee, leg.foot);
        float wanted = goal.distanceSquared(pose.modelPosition(leg.hip, new Vector3f()));
        float now = thigh.add(shin, new Vector3f()).lengthSquared(), bend = bend(pose);
        // Only the bones' parts square to the hinge turn: distance² = constant + 2ab cos(bend).
        float radius = 2
                * Vectors.reject(thigh, hinge, thigh).length()
                * Vectors.reject(shin, hinge, shin).length();
        if (!(radius > 0)) {
            return 0;
        }
        float cosine = Trig.cos(bend), change = Trig.acos(cosine + (wanted - now) / radius) - Trig.acos(cosine);
        return change * (1 - 2 * Scalars.smoothstep(OVERSTRETCHED, REVERSED, -bend));
    }

    /** Flexes the knee, and swings the leg to point at the goal. The foot keeps its rotation. */
    public void move(Pose pose, float flexion, Vector3fc goal) {
        Quaternionf foot = pose.modelRotation(leg.foot, new Quaternionf());
        Quaternionf turn = Rotations.axisAngle(hinge(pose), flexion, new Quaternionf());
        Vector3f hip = pose.modelPosition(leg.hip, new Vector3f());
        Vector3f reach = Rotations.rotate(turn, bone(pose, leg.knee, leg.foot), new Vector3f())
                .add(bone(pose, leg.hip, leg.knee));
        pose.turnInModel(leg.knee, turn);
        pose.turnInModel(leg.hip, Rotations.fromTo(reach, goal.sub(hip, new Vector3f()), turn));
        if (!pose.skeleton().isAncestor(leg.knee, leg.foot)) {
            pose.setModelPosition(leg.foot, Rotations.rotate(turn, reach, reach).add(hip));
        }
        pose.setModelRotation(leg.foot, foot);
    }

    private Vector3f hinge(Pose pose) {
        Orientation knee = pose.modelOrientation(leg.knee, new Orientation());
        return knee.toOuter(axis, new Vector3f()).mul(knee.mirrored() ? -1 : 1);
    }

    private static Vector3f bone(Pose pose, int from, int to) {
        return pose.modelPosition(to, new Vector3f()).sub(pose.modelPosition(from, new Vector3f()));
    }
}
