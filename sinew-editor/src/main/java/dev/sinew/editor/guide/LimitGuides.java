package dev.sinew.editor.guide;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Draws where a joint's limit lets its bone point: an arc for a hinge, and otherwise a cone. */
public final class LimitGuides {
    private static final int STEPS = 32;
    private static final int SPOKE_EVERY = 4;
    private static final int HALVINGS = 10;
    /** How much of the bone's length the guide takes. */
    private static final float SIZE = 0.6f;

    private final Limits limits;
    private final JointLimit limit;
    private final int joint;
    /** The local rotation that the limit is measured from. */
    private final Quaternionf zero;
    /** In the joint's own space, of unit length. */
    private final Vector3f bone;

    private LimitGuides(Limits limits, int joint) {
        this.limits = limits;
        this.joint = joint;
        limit = limits.get(joint).orElseThrow();
        zero = limits.skeleton().restRotation(joint, new Quaternionf());
        limit.center().ifPresent(zero::mul);
        bone = limits.boneAxis(joint, new Vector3f());
    }

    public static List<Guide> of(Limits limits, Pose pose, int joint) {
        return limits.has(joint) ? new LimitGuides(limits, joint).draw(pose) : List.of();
    }

    private List<Guide> draw(Pose pose) {
        Vector3f apex = pose.modelPosition(joint, new Vector3f());
        float radius = SIZE * boneLength(pose, apex);
        int parent = pose.skeleton().parent(joint);
        List<Vector3f> rim = new ArrayList<>();
        List<Guide> guides = new ArrayList<>();
        for (int i = 0; i <= STEPS; i++) {
            float share = (float) i / STEPS;
            Vector3f point =
                    Rotations.rotate(limits.isHinge(joint) ? onArc(share) : onCone(share), bone, new Vector3f());
            if (parent != Skeleton.NONE) {
                Vectors.normalize(pose.vectorToModel(parent, point, point));
            }
            rim.add(point.mul(radius).add(apex));
            if (i % SPOKE_EVERY == 0) {
                guides.add(Guide.through("limitSpoke", apex, point));
            }
        }
        guides.add(Guide.through("limit", rim));
        return guides;
    }

    /** The way to the farthest child or, for a leaf, to the parent. */
    private float boneLength(Pose pose, Vector3fc apex) {
        int[] others = pose.skeleton().children(joint);
        float length = 0;
        for (int other : others.length > 0
                ? others
                : new int[] {Math.max(0, pose.skeleton().parent(joint))}) {
            length = Math.max(length, pose.modelPosition(other, new Vector3f()).distance(apex));
        }
        return length;
    }

    private Quaternionf onArc(float share) {
        return turned(limits.hingeAxis(joint, new Vector3f()), Scalars.lerp(limit.min(), limit.max(), share));
    }

    /** Swings the bone out one way until the limit itself says that it has gone too far. */
    private Quaternionf onCone(float share) {
        Vector3f axis = Vectors.perpendicular(bone, new Vector3f()).normalize();
        Rotations.rotate(Rotations.axisAngle(bone, 2 * Trig.PI * share, new Quaternionf()), axis, axis);
        float slack = limits.violation(joint, zero) + 1e-3f, inside = 0, outside = Trig.PI;
        for (int i = 0; i < HALVINGS; i++) {
            float middle = (inside + outside) / 2;
            if (limits.violation(joint, turned(axis, middle)) > slack) {
                outside = middle;
            } else {
                inside = middle;
            }
        }
        return turned(axis, inside);
    }

    private Quaternionf turned(Vector3fc axis, float angle) {
        return Rotations.axisAngle(axis, angle, new Quaternionf()).premul(zero);
    }
}
