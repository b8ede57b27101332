package dev.sinew.solver;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.limit.AnatomicalLimits;
import dev.sinew.solver.limit.FittedLimit;
import dev.sinew.solver.limit.LimitPath;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * The {@link JointLimit}s of a skeleton. Immutable, so threads can share it. Clamping and measuring allocate nothing,
 * take local rotations, and pass a joint that has no limit. Angles are radians.
 */
public final class Limits {
    private final Skeleton skeleton;
    private final @Nullable FittedLimit[] fitted;
    private final boolean empty;

    private Limits(Skeleton skeleton, @Nullable FittedLimit[] fitted) {
        this.skeleton = skeleton;
        this.fitted = fitted;
        empty = Arrays.stream(fitted).allMatch(Objects::isNull);
    }

    /** Limits that leave every joint free. */
    public static Limits none(Skeleton skeleton) {
        return builder(skeleton).build();
    }

    /** What a supple person can do, whichever pose the body rests in. The hips, the eyes and the jaw stay free. */
    public static Limits humanoid(Humanoid body) {
        return body.derived(Limits.class, own -> new AnatomicalLimits(own).build());
    }

    /** Starts with every joint free. */
    public static Builder builder(Skeleton skeleton) {
        return new Builder(skeleton, new FittedLimit[skeleton.jointCount()]);
    }

    /** A builder that starts with these limits. */
    public Builder toBuilder() {
        return new Builder(skeleton, fitted.clone());
    }

    /** These limits, and those of {@code fallback} for the joints that have none here. */
    @Internal
    public Limits over(Limits fallback) {
        if (isEmpty()) {
            return fallback;
        }
        Builder both = fallback.toBuilder();
        for (int joint = 0; joint < skeleton().jointCount(); joint++) {
            if (has(joint)) {
                both.set(joint, get(joint).orElseThrow());
            }
        }
        return both.build();
    }

    public Skeleton skeleton() {
        return skeleton;
    }

    public boolean isEmpty() {
        return empty;
    }

    /** Whether this joint has a limit. */
    public boolean has(int joint) {
        return fitted[joint] != null;
    }

    /** The joint's limit, for set-up. */
    public Optional<JointLimit> get(int joint) {
        return Optional.ofNullable(fitted[joint]).map(found -> found.limit);
    }

    /** From 0, also with no limit, to 1. */
    public float stiffness(int joint) {
        FittedLimit limit = fitted[joint];
        return limit == null ? 0 : limit.limit.stiffness();
    }

    /** The rotation held within the joint's limit. One that is within it comes back bit for bit. */
    public Quaternionf clamp(int joint, Quaternionfc local, Quaternionf dest) {
        return confine(joint, local, false, dest);
    }

    /**
     * As {@link #clamp}, but easing into a soft limit L: an angle x passes up to L - a, becomes x - (x - (L - a))² / 4a
     * up to L + a, and stays at L beyond. Apply it once, since a second time eases further.
     */
    public Quaternionf clampSoftly(int joint, Quaternionfc local, Quaternionf dest) {
        return confine(joint, local, true, dest);
    }

    /** Clamps a joint of a pose, and returns whether that changed it. */
    @Internal
    public boolean clamp(Pose pose, int joint, Quaternionf scratch) {
        return has(joint) && store(pose, joint, clamp(joint, pose.rotation(joint, scratch), scratch));
    }

    /** Clamps a joint of a pose softly, and returns whether that changed it. */
    @Internal
    public boolean clampSoftly(Pose pose, int joint, Quaternionf scratch) {
        return has(joint) && store(pose, joint, clampSoftly(joint, pose.rotation(joint, scratch), scratch));
    }

    /**
     * Turns from one legal rotation toward another, by {@code angle} at most, along a way that stays legal. That may be
     * the long way round.
     */
    @Internal
    public Quaternionf stepToward(int joint, Quaternionfc from, Quaternionfc to, float angle, Quaternionf dest) {
        FittedLimit limit = fitted[joint];
        float distance = Rotations.angle(from, to);
        if (distance <= angle) {
            return dest.set(to);
        }
        return limit == null
                ? Rotations.slerp(from, to, angle / distance, dest)
                : LimitPath.step(limit, from, to, angle, dest);
    }

    /** The most by which any of the rotation's angles (swing, twist, hinge or play) breaks its limit; 0 if none does. */
    public float violation(int joint, Quaternionfc local) {
        return violation(joint, local.x(), local.y(), local.z(), local.w());
    }

    /** The violation of a joint of a pose. */
    public float violation(Pose pose, int joint) {
        float[] l = pose.locals();
        int at = joint * Pose.STRIDE + Pose.ROTATION;
        return violation(joint, l[at], l[at + 1], l[at + 2], l[at + 3]);
    }

    /** Whether this joint's limit is a hinge. */
    public boolean isHinge(int joint) {
        FittedLimit limit = fitted[joint];
        return limit != null && limit.isHinge;
    }

    /** A hinge's unit axis in the joint's own space: local rotation = rest rotation (× center) × a turn about it. */
    public Vector3f hingeAxis(int joint, Vector3f dest) {
        return dest.set(hinge(joint).across);
    }

    /** The unit direction that a limited joint's limit takes for its bone, in the joint's own space. */
    public Vector3f boneAxis(int joint, Vector3f dest) {
        return dest.set(Objects.requireNonNull(fitted[joint], "the joint has no limit").along);
    }

    /** How far a local rotation turns a hinge, within half a turn of the middle of its range. */
    public float hingeAngle(int joint, Quaternionfc local) {
        FittedLimit limit = hinge(joint);
        float x = local.x(), y = local.y(), z = local.z(), w = local.w();
        return limit.range.unwrap(limit.hingeAngle(
                limit.part(0, x, y, z, w),
                limit.part(1, x, y, z, w),
                limit.part(2, x, y, z, w),
                limit.part(3, x, y, z, w)));
    }

    /** The joint's limit in the form that the solvers work with; null if it has none. */
    @Internal
    public @Nullable FittedLimit fitted(int joint) {
        return fitted[joint];
    }

    private FittedLimit hinge(int joint) {
        FittedLimit limit = fitted[joint];
        if (limit == null || !limit.isHinge) {
            throw new InputException(skeleton.describe(joint) + " is no hinge");
        }
        return limit;
    }

    private Quaternionf confine(int joint, Quaternionfc local, boolean eased, Quaternionf dest) {
        FittedLimit limit = fitted[joint];
        float x = local.x(), y = local.y(), z = local.z(), w = local.w();
        if (limit == null
                || (!(eased && limit.soft > 0) && violation(joint, x, y, z, w) == 0)
                || !limit.confine(limit.toTurn(local, dest), 0, eased)) {
            return dest.set(x, y, z, w);
        }
        return limit.toLocal(dest);
    }

    private float violation(int joint, float x, float y, float z, float w) {
        FittedLimit limit = fitted[joint];
        if (limit == null || Math.abs(limit.part(3, x, y, z, w)) > limit.minLegalW) {
            return 0;
        }
        float excess = limit.excess(
                limit.part(0, x, y, z, w),
                limit.part(1, x, y, z, w),
                limit.part(2, x, y, z, w),
                limit.part(3, x, y, z, w));
        return excess > FittedLimit.ROUNDING ? excess : 0;
    }

    private static boolean store(Pose pose, int joint, Quaternionf rotation) {
        float[] l = pose.locals();
        int at = joint * Pose.STRIDE + Pose.ROTATION;
        if (rotation.equals(l[at], l[at + 1], l[at + 2], l[at + 3])) {
            return false;
        }
        pose.setRotation(joint, rotation);
        return true;
    }

    /** Collects limits, joint by joint. */
    public static final class Builder {
        private final Skeleton skeleton;
        private final @Nullable FittedLimit[] fitted;

        private Builder(Skeleton skeleton, @Nullable FittedLimit[] fitted) {
            this.skeleton = skeleton;
            this.fitted = fitted;
        }

        /**
         * Gives a joint a limit, in place of any that it had; {@link JointLimit#FREE} takes it away.
         *
         * @throws InputException for an empty range, a zero axis and the like, naming the joint
         */
        public Builder set(int joint, JointLimit limit) {
            if (joint < 0 || joint >= fitted.length) {
                throw new InputException("no joint " + joint + " to limit: the skeleton has " + fitted.length);
            }
            try {
                fitted[joint] = limit.equals(JointLimit.FREE) ? null : new FittedLimit(skeleton, joint, limit);
            } catch (InputException e) {
                throw e.at("the limit of " + skeleton.describe(joint));
            }
            return this;
        }

        /** Gives the joint of this name or path a limit. */
        public Builder set(String joint, JointLimit limit) {
            return set(skeleton.joint(joint), limit);
        }

        /** Makes the immutable limits. */
        public Limits build() {
            return new Limits(skeleton, fitted.clone());
        }
    }
}
