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
import java.util.function.IntFunction;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Moves the foot of an animated leg of two bones a little, by flexing the knee about its own hinge. A solver that lands
 * exactly must pick a side for a straight knee, and so flips one that passes through straight. This gives the change of
 * bend instead, which is continuous there and can be smoothed over time. All is in model space. It has scratch.
 */
public final class KneeHinge {
    /** In radians: a knee that is bent backward by the first still flexes forward, and by the second further back. */
    private static final float OVERSTRETCHED = Trig.radians(10), REVERSED = Trig.radians(40);

    /** The least mean cross product of the bones, in leg lengths squared, that shows a hinge: about 2° of bend. */
    private static final float LEAST_BEND = 0.01f;

    private final Leg leg;
    /** In the knee's own space. */
    private final Vector3fc axis;

    private final Orientation knee = new Orientation();
    private final Vector3f hip = new Vector3f(), thigh = new Vector3f(), shin = new Vector3f(), hinge = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf foot = new Quaternionf(), turn = new Quaternionf();

    private KneeHinge(Leg leg, Vector3fc axis) {
        this.leg = leg;
        this.axis = axis;
    }

    /** A humanoid's hinge, or the one that a creature mostly bends about in a clip; empty if there is no one hinge. */
    public static Optional<KneeHinge> of(Legs legs, Leg leg, SampledClip clip) {
        Pose pose = new Pose(legs.skeleton);
        return of(legs, leg, clip.times.count(), frame -> clip.pose(frame, pose));
    }

    /** The same with no clip to go by: a creature's is the one that it stands bent about. */
    static Optional<KneeHinge> of(Legs legs, Leg leg) {
        return of(legs, leg, 1, frame -> legs.standing());
    }

    private static Optional<KneeHinge> of(Legs legs, Leg leg, int frames, IntFunction<Pose> poses) {
        Humanoid body = legs.humanoid;
        Vector3f axis = new Vector3f(), normal = new Vector3f();
        KneeHinge found = new KneeHinge(leg, axis);
        if (body != null) {
            body.hingeAxis(Objects.requireNonNull(body.slotOf(leg.knee)), axis);
            return Optional.of(found);
        }
        for (int frame = 0; leg.joints().length == 3 && frame < frames; frame++) {
            found.read(poses.apply(frame));
            found.knee.toInner(found.thigh.cross(found.shin, normal), normal);
            axis.fma((found.knee.mirrored() ? -1 : 1) / (leg.length * leg.length), normal);
        }
        return axis.length() > LEAST_BEND * frames && Vectors.normalize(axis) ? Optional.of(found) : Optional.empty();
    }

    /** The knee's bend about its hinge, in radians; negative where it is overstretched. */
    public float bend(Pose pose) {
        read(pose);
        return Vectors.signedAngle(thigh, shin, hinge);
    }

    /** How much more the knee must bend, in radians, for the foot to be as far from the hip as the goal is. */
    public float flexion(Pose pose, Vector3fc goal) {
        float bend = bend(pose),
                wanted = goal.distanceSquared(hip),
                now = thigh.add(shin, scratch).lengthSquared();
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
        read(pose);
        pose.modelRotation(leg.foot, foot);
        Vector3f reach = Rotations.rotate(Rotations.axisAngle(hinge, flexion, turn), shin, shin)
                .add(thigh);
        pose.turnInModel(leg.knee, turn);
        pose.turnInModel(leg.hip, Rotations.fromTo(reach, goal.sub(hip, scratch), turn));
        if (!pose.skeleton().isAncestor(leg.knee, leg.foot)) {
            pose.setModelPosition(leg.foot, Rotations.rotate(turn, reach, reach).add(hip));
        }
        pose.setModelRotation(leg.foot, foot);
    }

    private void read(Pose pose) {
        pose.modelOrientation(leg.knee, knee).toOuter(axis, hinge).mul(knee.mirrored() ? -1 : 1);
        pose.modelPosition(leg.foot, shin).sub(pose.modelPosition(leg.knee, thigh));
        thigh.sub(pose.modelPosition(leg.hip, hip));
    }
}
