package dev.sinew.humanoid;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.List;
import java.util.Optional;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Finds the axis about which an elbow or knee flexes, such that local rotation = rest rotation × turn about it. */
final class Hinges {
    /** Knock-knees, hyperextension and the elbow's carrying angle all stay below this. */
    private static final float CLEAR_BEND = Trig.radians(30);
    /** The least length, from 0 to 1, of the mean of the axes seen. Below it the poses disagree on the hinge. */
    private static final float MIN_AGREEMENT = 0.5f;

    private Hinges() {}

    /** The axis that the clips show or, failing that, the rest pose; empty if neither clearly bends the joint. */
    static Optional<Vector3f> observed(PartialMap draft, Limb limb) {
        return observedIn(draft, limb, draft.bones.samples)
                .or(() -> observedIn(draft, limb, List.of(draft.bones.rest)));
    }

    private static Optional<Vector3f> observedIn(PartialMap draft, Limb limb, List<Pose> poses) {
        if (!draft.has(limb.tip)) {
            return Optional.empty();
        }
        Vector3f sum = new Vector3f();
        float total = 0;
        for (Pose pose : poses) {
            Vector3f upper = MeasuredSkeleton.between(pose, draft.get(limb.upper), draft.get(limb.lower));
            Vector3f lower = MeasuredSkeleton.between(pose, draft.get(limb.lower), draft.get(limb.tip));
            float bend = Vectors.angle(upper, lower);
            if (bend > CLEAR_BEND) {
                // The plane of a limb is surest at a right angle.
                float weight = Trig.sin(bend) * Trig.sin(bend);
                sum.fma(
                        weight,
                        toOwn(
                                pose,
                                draft.get(limb.lower),
                                MeasuredSkeleton.unit(
                                        MeasuredSkeleton.unit(upper).cross(MeasuredSkeleton.unit(lower)))));
                total += weight;
            }
        }
        return sum.length() > MIN_AGREEMENT * total && Vectors.normalize(sum) ? Optional.of(sum) : Optional.empty();
    }

    /** The axis that folds a standing body's shin backwards or its forearm forwards. */
    static Vector3f anatomical(PartialMap draft, Limb limb, Pose standing, Vector3fc up, Vector3fc forward) {
        Vector3f bone =
                MeasuredSkeleton.unit(MeasuredSkeleton.between(standing, draft.get(limb.upper), draft.get(limb.lower)));
        // An arm that points ahead folds upwards.
        Vector3f fold = new Vector3f(forward)
                .fma(limb.isLeg() ? 0 : bone.dot(forward), up)
                .mul(limb.isLeg() ? -1 : 1);
        Vector3f axis = bone.cross(fold, new Vector3f());
        if (!Vectors.normalize(axis)) {
            Vectors.perpendicular(bone, axis);
        }
        return toOwn(standing, draft.get(limb.lower), axis);
    }

    /** An axis of turning goes through a mirror with its sign changed. */
    private static Vector3f toOwn(Pose pose, int joint, Vector3f modelAxis) {
        Orientation parent = pose.modelOrientation(pose.skeleton().parent(joint), new Orientation());
        Vector3f axis = parent.toInner(modelAxis, new Vector3f()).mul(parent.mirrored() ? -1 : 1);
        return Rotations.unrotate(pose.skeleton().restRotation(joint, new Quaternionf()), axis, axis);
    }

    /** A hinge's axis in model space. */
    static Vector3f toModel(Pose pose, int joint, Vector3fc ownAxis) {
        Orientation parent = pose.modelOrientation(pose.skeleton().parent(joint), new Orientation());
        Vector3f axis =
                Rotations.rotate(pose.skeleton().restRotation(joint, new Quaternionf()), ownAxis, new Vector3f());
        return parent.toOuter(axis, axis).mul(parent.mirrored() ? -1 : 1);
    }
}
