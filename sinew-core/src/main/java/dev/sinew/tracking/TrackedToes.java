package dev.sinew.tracking;

import dev.sinew.legs.FootShape;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Toes keep their animation, but the floor bends them up as the heel rises, until they lie level at most. */
final class TrackedToes {
    /** The cosine of a foot's tilt below which the bend fades, since a foot that is on end lies on its instep next. */
    private static final float ON_END = 0.3f;

    /** {@link Skeleton#NONE} for a stiff foot. */
    final int joint;

    private final Avatar avatar;
    private final FootShape sole;
    private final Vector3f pivot = new Vector3f(), along = new Vector3f(), axis = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    TrackedToes(Avatar avatar, FootShape sole) {
        this.avatar = avatar;
        this.sole = sole;
        joint = sole.toes();
    }

    /** Gives the toes of {@code tracked}, whose foot is posed, their animation and this share of the bend. */
    void solve(Pose tracked, Pose animation, float weight) {
        if (joint == Skeleton.NONE) {
            return;
        }
        tracked.setRotation(joint, animation.rotation(joint, turn));
        tracked.setTranslation(joint, animation.translation(joint, pivot));
        float depth = -sole.toe(tracked, along).dot(avatar.up);
        float drop = -along.sub(sole.ball(tracked, pivot)).dot(avatar.up), length = along.length();
        if (depth > 0 && drop > 0 && Vectors.normalize(along.cross(avatar.up, axis))) {
            // The tip goes round the joint, which is above the sole.
            float radius =
                    sole.toe(tracked, along).sub(sole.pivot(tracked, pivot)).length();
            float sine = Scalars.clamp(-along.dot(avatar.up) / radius, -1, 1);
            float clear = pitch(sine) - pitch(sine - depth / radius), level = pitch(drop / length);
            float upright = Rotations.rotate(avatar.turn(tracked, sole.foot(), turn), avatar.up, pivot)
                    .dot(avatar.up);
            float bend = Math.min(clear, level) * weight * Scalars.smoothstep(0, ON_END, upright);
            tracked.turnInModel(joint, Rotations.axisAngle(axis, bend, turn));
        }
        avatar.limits.clamp(tracked, joint, turn);
    }

    private static float pitch(float sine) {
        return Trig.PI / 2 - Trig.acos(Scalars.clamp(sine, -1, 1));
    }
}
