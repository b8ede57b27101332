package dev.sinew.retarget;

import dev.sinew.humanoid.Slot;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** How the source's model space lies in the character's: axes, sizes and origin. */
final class Space {
    /** In leg lengths: a skeleton with no skin that rests further than this from the origin was not built there. */
    private static final float MAX_OFF_CENTRE = 0.1f;

    /** Takes the source's up and forward to the character's. */
    final Orientation facing;
    /** What motion goes through: {@link #facing}, or just up to up where world positions are matched. */
    final Orientation frame;
    /** The character's legs over the source's. */
    final float legs;
    /** The character's units for each of the source's, along the ground. */
    final float travel;

    /** The character's leg length, or an animal's like of it, in its units. */
    final float size;

    final boolean matchesWorld;
    final Vector3fc up;
    final Vector3fc sourceUp;
    private final Vector3f origin = new Vector3f();
    /** What is added to the pelvis's scaled height, for ankles that are not in proportion. */
    private final float heels;

    /** @param worldUnit the character's units for each of the source's; 0 to scale with the legs */
    Space(Performer source, Performer target, boolean mirror, float worldUnit) {
        matchesWorld = worldUnit > 0;
        up = target.up;
        sourceUp = source.up;
        Quaternionf back = axes(source).conjugate();
        facing = new Orientation()
                .set(axes(target), mirror ^ source.isMirrored() ^ target.isMirrored())
                .append(back.x, back.y, back.z, back.w);
        Pose from = source.reference(), to = target.reference();
        Vector3f fromPelvis = source.pelvis(from, new Vector3f()), toPelvis = target.pelvis(to, new Vector3f());
        if (source.body != null && target.body != null) {
            size = target.body.legLength();
            legs = size / source.body.legLength();
            heels = ankleHeight(target, to) - legs * ankleHeight(source, from);
        } else {
            size = target.size();
            float ratio = size / source.size();
            legs = ratio > 0 && Float.isFinite(ratio) ? ratio : 1;
            heels = toPelvis.dot(up) - legs * fromPelvis.dot(sourceUp);
        }
        if (matchesWorld) {
            travel = worldUnit;
            Quaternionf upright = Rotations.fromTo(sourceUp, up, new Quaternionf());
            frame = new Orientation()
                    .set(upright.mul(axes(source)), facing.mirrored())
                    .append(back.x, back.y, back.z, back.w);
        } else {
            travel = legs;
            frame = facing;
            Vectors.reject(place(target, toPelvis).sub(ground(place(source, fromPelvis), fromPelvis)), up, origin);
        }
    }

    /**
     * The point that a body's travel counts from: its pelvis as it stands, or else the origin. Captures often rest
     * wherever their first frame is, and the same motion is to give the same result.
     */
    private static Vector3f place(Performer performer, Vector3f pelvis) {
        Skeleton skeleton = performer.skeleton();
        boolean astray = performer.body != null
                && IntStream.range(0, skeleton.jointCount()).noneMatch(skeleton.hints()::isSkinned)
                && Vectors.reject(pelvis, performer.up, new Vector3f()).length()
                        > MAX_OFF_CENTRE * performer.body.legLength();
        return astray ? new Vector3f() : pelvis;
    }

    private static Quaternionf axes(Performer performer) {
        Vector3f left = performer.up.cross(performer.forward, new Vector3f());
        return Rotations.fromAxes(left, performer.up, performer.forward, new Quaternionf());
    }

    private static float ankleHeight(Performer performer, Pose standing) {
        Vector3f left = standing.modelPosition(performer.joint(Slot.LEFT_FOOT), new Vector3f());
        return left.add(standing.modelPosition(performer.joint(Slot.RIGHT_FOOT), new Vector3f()))
                        .dot(performer.up)
                / 2;
    }

    /** The spot on the character's floor that stands for the one under a point of the source's. */
    Vector3f ground(Vector3fc point, Vector3f dest) {
        return frame.toOuter(Vectors.reject(point, sourceUp, dest), dest)
                .mul(travel)
                .add(origin);
    }

    /** How far a point of the source's is above its floor, in the source's units. */
    float height(Vector3fc point, float floor) {
        return point.dot(sourceUp) - floor;
    }

    /** Where the character's pelvis or ankle goes, for that point of the source's. */
    Vector3f scaled(Vector3fc point, float floor, Vector3f dest) {
        float height = legs * height(point, floor) + heels;
        return ground(point, dest).fma(height, up);
    }
}
