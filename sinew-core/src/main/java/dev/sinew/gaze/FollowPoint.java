package dev.sinew.gaze;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * An aim's first step: where its bone would stand if it followed the target all the way. It works from the base, in the
 * space of the base's parent, so that no ancestor's scale distorts it. Points and lengths given to it are model space's.
 */
final class FollowPoint {
    /** The share of its radius that a correction takes to grow, however wide the safe zone. Less would be a jump. */
    private static final float NARROWEST_RAMP = 0.25f;

    /** The target, pushed out of the safe zone, in model space. */
    final Vector3f target = new Vector3f();
    /** In model space. */
    final Vector3f point = new Vector3f();

    private final int base;
    private final int parent;
    private final int bone;
    private final @Nullable Vector3fc plane;
    private final Vector3fc bendNormal;

    /** Model units in one of this space's. */
    private float unit;

    private float handedness;
    private float safeZone;
    private float distance;
    private final Vector3f origin = new Vector3f();
    private final Vector3f normal = new Vector3f();
    private final Vector3f toBone = new Vector3f();
    /** Toward the target; kept for when that is on the base. */
    private final Vector3f direction = new Vector3f(0, 1, 0);

    private final Vector3f scratch = new Vector3f();
    private final Vector3f other = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    /** {@code bendNormal} is in the space of the base's parent, and serves where there is no plane. */
    FollowPoint(Skeleton skeleton, int base, int bone, @Nullable Vector3fc plane, Vector3fc bendNormal) {
        this.base = base;
        this.bone = bone;
        this.plane = plane;
        this.bendNormal = bendNormal;
        parent = skeleton.parent(base);
    }

    /** Reads the pose and sets {@link #target}. */
    void begin(Pose pose, Vector3fc goal, float safeRadius, boolean fresh) {
        measureSpace(pose);
        pose.translation(base, origin);
        pose.pointFromModel(parent, pose.modelPosition(bone, toBone), toBone).sub(origin);
        if (fresh && !Vectors.normalize(flatten(direction.set(toBone)))) {
            Vectors.perpendicular(normal, direction);
        }
        distance =
                flatten(pose.pointFromModel(parent, goal, scratch).sub(origin)).length();
        if (distance > 1e-5f * (toBone.length() + origin.length()) && Vectors.normalize(other.set(scratch))) {
            direction.set(other);
        }
        safeZone = safeRadius / unit;
        target.set(goal);
        if (distance < safeZone) {
            distance = safeZone;
            pose.pointToModel(parent, origin.fma(safeZone, direction, target), target);
        }
        pose.modelPosition(bone, point);
    }

    private void measureSpace(Pose pose) {
        unit = 0;
        normal.set(bendNormal);
        for (int i = 0; i < 3; i++) {
            unit += pose.vectorToModel(parent, scratch.zero().setComponent(i, 1), scratch)
                            .length()
                    / 3;
            if (plane != null) {
                normal.setComponent(i, scratch.dot(plane));
            }
        }
        Vectors.normalize(normal);
        // Under a mirror, a turn about the plane's normal in model space goes the other way here.
        pose.vectorToModel(parent, other.set(1, 0, 0), other)
                .cross(pose.vectorToModel(parent, point.set(0, 1, 0), point));
        handedness = plane != null && other.dot(scratch) < 0 ? -1 : 1;
    }

    /** The length in model units that a vector of the bone's own space counts for. */
    float length(Pose pose, Vector3fc inBone) {
        return unit
                * pose.vectorFromModel(parent, pose.vectorToModel(bone, inBone, scratch), scratch)
                        .length();
    }

    /**
     * How far from the bone, in model units, lies the point that is {@code along} a ray of the bone's own space. A
     * plane's depth counts for nothing.
     */
    float standOff(Pose pose, Vector3fc rayOrigin, Vector3fc rayDirection, float along) {
        flatten(pose.vectorFromModel(parent, pose.vectorToModel(bone, rayDirection, scratch), scratch));
        float reach = scratch.lengthSquared() > 0 ? along / (unit * scratch.length()) : 0;
        rayOrigin.fma(reach, rayDirection, scratch);
        flatten(pose.vectorFromModel(parent, pose.vectorToModel(bone, scratch, scratch), scratch));
        return unit * scratch.length();
    }

    /**
     * Sets {@link #point}.
     *
     * @param standOff how far short of the target the bone stays: the optimal distance, and more for a muzzle
     */
    void find(Pose pose, float optimalDistance, float standOff, Aim.Correction correction, float angle) {
        float depth = plane == null ? 0 : toBone.dot(normal);
        direction.mul(Math.max(0, distance - standOff / unit), point).fma(depth, normal);
        float near = flatten(scratch.set(toBone)).length() + (standOff + optimalDistance / 2) / unit;
        float full = Math.min(safeZone, (1 - NARROWEST_RAMP) * near);
        float strength = distance < near ? 1 - Scalars.smoothstep(full, near, distance) : 0;
        if (correction == Aim.Correction.CURRENT_POSE) {
            point.lerp(toBone, strength);
        } else if (correction == Aim.Correction.ANGLE) {
            Rotations.rotate(Rotations.axisAngle(normal, handedness * angle * strength, turn), point, point);
        }
        pose.pointToModel(parent, point.add(origin), point);
    }

    private Vector3f flatten(Vector3f vector) {
        return plane == null ? vector : Vectors.reject(vector, normal, vector);
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(direction);
    }
}
