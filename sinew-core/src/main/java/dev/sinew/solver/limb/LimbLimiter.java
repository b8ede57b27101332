package dev.sinew.solver.limb;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import dev.sinew.solver.limit.FittedLimit;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Brings a solved limb within its limits, and keeps the tip where it was as far as the other joint can see to that: the
 * upper joint re-aims for a limited middle one, and the limb swivels, then flexes, for a limited upper one.
 */
public final class LimbLimiter {
    /**
     * In radians: a hinge with less range than this on one side of straight bends only to the other. It lies above the
     * hyperextension of any knee or elbow.
     */
    private static final float TWO_SIDED_RANGE = Trig.radians(45);
    /** In radians: a hinge with range on both sides keeps to the one that the pose bends it to by more than this. */
    private static final float CLEAR_BEND = Trig.radians(8);
    /**
     * In radians: a hinge that is this far past its limit on the wrong side has changed to the right one. Less makes
     * the change more abrupt.
     */
    private static final float CHANGED_SIDE = Trig.radians(5);
    /**
     * As a share of the upper bone: rolling the middle joint back to its side fades out as it comes this near the
     * limb's line.
     */
    private static final float SIDE_FADE_DISTANCE = 0.1f;

    private final Limits limits;
    private final LimbShape shape;
    private final SwivelSearch swivel = new SwivelSearch();
    private final boolean hinged;
    /** The middle joint's hinge in its parent's space, such that the natural bend is positive. */
    private final Vector3f hinge = new Vector3f();

    private boolean twoSided;
    private float side = 1;

    // In the space of the upper joint's parent, from the upper joint.
    private final Vector3f toTip = new Vector3f();
    private final Vector3f toMiddle = new Vector3f();
    private final Vector3f line = new Vector3f();
    /** What the middle joint flexes about, in limb space. */
    private final Vector3f axis = new Vector3f();

    private final Vector3f scratch = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    private final Quaternionf turn = new Quaternionf();
    private final Orientation frame = new Orientation();

    /** {@code natural} is the limb's natural hinge, in the space of the middle joint's parent. */
    public LimbLimiter(Limits limits, LimbShape shape, Vector3fc natural) {
        this.limits = limits;
        this.shape = shape;
        FittedLimit limit = limits.fitted(shape.middle);
        hinged = limit != null && limit.isHinge;
        if (limit != null && hinged) {
            Rotations.rotate(limit.before, hinge.set(1, 0, 0), hinge);
            Pose rest = new Pose(limits.skeleton());
            shape.measure(rest);
            float straight = limits.hingeAngle(shape.middle, rest.rotation(shape.middle, rotation)) - flexAbout(hinge);
            float above = limit.limit.max() - straight, below = straight - limit.limit.min();
            twoSided = Math.min(above, below) >= TWO_SIDED_RANGE;
            hinge.mul((twoSided ? hinge.dot(natural) < -1e-3f : below > above) ? -1 : 1);
        }
    }

    /** The natural hinge that the middle joint's limit gives, in its parent's space; null if it is no hinge. */
    @Nullable
    public Vector3fc hinge() {
        return hinged ? hinge : null;
    }

    /** Makes the middle joint legal before the solve, which then bends it on in a legal plane. */
    public void prepare(Pose pose) {
        shape.measure(pose);
        if (limits.clamp(pose, shape.middle, rotation)) {
            remeasure(pose);
        }
        side = twoSided && flexAbout(hinge) < -CLEAR_BEND ? -1 : 1;
    }

    /**
     * Limits a limb that has just been solved.
     *
     * @param bendAxis what the solve flexed the middle joint about, in its parent's space
     * @param planar whether the limb keeps to a plane, and so cannot swivel
     */
    public void apply(Pose pose, Vector3fc bendAxis, boolean hasPole, boolean planar) {
        shape.measure(pose);
        findTip(pose);
        if (limits.has(shape.middle) && limitMiddle(pose, planar)) {
            aimUpper(pose, hasPole && !planar);
        }
        FittedLimit upper = limits.fitted(shape.upper);
        if (upper != null) {
            if (!planar && findTip(pose)) {
                turnAbout(pose, shape.upper, line, swivel.toward(upper, rotation, line));
            }
            if (clampContinuously(pose, shape.upper)) {
                aimMiddle(pose, hinged && !planar ? hinge : bendAxis, hinged && !planar ? side : 1);
            }
        }
        carryLooseTip(pose);
    }

    /** The swivel that brings the tip's rotation within its limit, as an angle for {@link #swivel}. */
    public float swivelForTip(Pose pose) {
        FittedLimit limit = limits.fitted(shape.tip);
        shape.measure(pose);
        if (limit == null || shape.looseTip || !findTip(pose)) {
            return 0;
        }
        pose.modelOrientation(pose.skeleton().parent(shape.upper), frame).toOuter(line, line);
        pose.modelOrientation(pose.skeleton().parent(shape.tip), frame).toInner(line, line);
        // As the limb turns one way under a tip that stays, the tip turns the other way on the limb.
        return swivel.toward(limit, pose.rotation(shape.tip, rotation), line) * (frame.mirrored() ? 1 : -1);
    }

    /** Rolls the limb about its line by an angle of model space, as far as the upper joint may, under a tip that stays. */
    public void swivel(Pose pose, float angle) {
        shape.measure(pose);
        if (angle == 0 || !findTip(pose)) {
            return;
        }
        line.mul(
                pose.modelOrientation(pose.skeleton().parent(shape.upper), frame)
                                .mirrored()
                        ? -1
                        : 1);
        FittedLimit upper = limits.fitted(shape.upper);
        float allowed = upper == null ? angle : swivel.within(upper, rotation, line, angle);
        if (allowed != 0) {
            pose.modelOrientation(shape.tip, frame);
            turnAbout(pose, shape.upper, line, allowed);
            limits.clamp(pose, shape.upper, rotation);
            pose.setModelRotation(shape.tip, frame.rotation());
        }
    }

    /** A loose tip's local rotation says nothing of the ankle, and is left. */
    public void clampTip(Pose pose) {
        if (!shape.looseTip) {
            clampContinuously(pose, shape.tip);
        }
    }

    /**
     * Clamps a joint softly. A twist that nears the very opposite of its range, where clamping would jump from one end
     * to the other, is moved continuously across the range instead.
     */
    private boolean clampContinuously(Pose pose, int joint) {
        FittedLimit limit = limits.fitted(joint);
        if (limit != null && !limit.isHinge && !limit.twist.isFree()) {
            limit.toTurn(pose.rotation(joint, rotation), turn);
            float offset = Trig.wrap(2 * Trig.atan2(turn.y, turn.w) - limit.twist.middle());
            float half = limit.twist.half(), clear = 2 * (Trig.PI - Math.abs(offset)) / (Trig.PI - half);
            if (clear < 1) {
                float crossing = Math.copySign(clear * (Trig.PI + half) / 2, offset);
                pose.setRotation(
                        joint, limit.toLocal(turn.mul(Rotations.axisAngle(0, 1, 0, crossing - offset, rotation))));
                limits.clampSoftly(pose, joint, rotation);
                return true;
            }
        }
        return limits.clampSoftly(pose, joint, rotation);
    }

    /** Clamps the middle joint and, if it is a hinge, flexes it until the limb is as long again as it was. */
    private boolean limitMiddle(Pose pose, boolean planar) {
        float violation = limits.violation(pose, shape.middle);
        boolean refitted = hinged && !planar && limits.clamp(pose, shape.middle, rotation);
        if (refitted) {
            remeasure(pose);
            float flex = flexAbout(hinge) * side;
            Vector3fc u = shape.upperBone, l = shape.lowerBone;
            // |u + l|² = |u|² + |l|² + 2 (u·n)(l·n) + 2 |u'| |l'| cos ψ, where ' is the part across the hinge n.
            float across = Vectors.reject(u, axis, scratch).length()
                    * Vectors.reject(l, axis, scratch).length();
            float fixed = u.lengthSquared() + l.lengthSquared() + 2 * u.dot(axis) * l.dot(axis);
            if (across > 1e-6f * fixed) {
                float wanted = Trig.acos((toTip.lengthSquared() - fixed) / (2 * across));
                float share =
                        Math.max(Scalars.smoothstep(-wanted, 0, flex), Scalars.smoothstep(0, CHANGED_SIDE, violation));
                turnAbout(pose, shape.middle, hinge, (wanted - flex) * share * side);
            }
        }
        if (limits.clampSoftly(pose, shape.middle, rotation) || refitted) {
            remeasure(pose);
            return true;
        }
        return false;
    }

    /** Swings the tip back onto its line and, for a pole's sake, rolls the middle joint back to its side of that. */
    private void aimUpper(Pose pose, boolean keepSide) {
        Rotations.rotate(rotation(pose), shape.upperBone.add(shape.lowerBone, scratch), scratch);
        pose.turnInParent(shape.upper, Rotations.fromTo(scratch, toTip, turn));
        if (keepSide) {
            Vectors.reject(Rotations.rotate(rotation(pose), shape.upperBone, scratch), line, scratch);
            float offLine = Math.min(
                    scratch.length(), Vectors.reject(toMiddle, line, toMiddle).length());
            float roll = Vectors.signedAngle(scratch, toMiddle, line);
            float share = Scalars.smoothstep(0, SIDE_FADE_DISTANCE * shape.upperBone.length(), offLine)
                    * Scalars.smoothstep(0, 1, Trig.PI - Math.abs(roll));
            turnAbout(pose, shape.upper, line, roll * share);
        }
    }

    /** Flexes the middle joint, though not past straight, so that the lower bone points at where the tip was. */
    private void aimMiddle(Pose pose, Vector3fc about, float sign) {
        float flex = flexAbout(about) * sign;
        Rotations.unrotate(rotation(pose), toTip, scratch).sub(shape.upperBone);
        Vectors.reject(scratch, axis, scratch);
        // With a point behind the joint taken for its mirror image in front, there is no side to jump from.
        float x = Math.abs(scratch.dot(shape.lowerBone));
        float change = Trig.atan2(shape.lowerBone.cross(scratch, scratch).dot(axis), x) * sign;
        turnAbout(pose, shape.middle, about, Scalars.clamp(change, Math.min(0, -flex), Trig.PI - flex) * sign);
        limits.clamp(pose, shape.middle, rotation);
    }

    /** The bend, from straight, about an axis of the middle joint's parent. Leaves it in limb space in {@link #axis}. */
    private float flexAbout(Vector3fc about) {
        axis.set(about);
        if (!shape.plain) {
            shape.middleParent.toOuter(about, axis).mul(shape.middleParent.mirrored() ? -1 : 1);
        }
        return Vectors.signedAngle(shape.upperBone, shape.lowerBone, axis);
    }

    /** Also leaves the upper joint's rotation in {@link #rotation}. False if the tip is on the upper joint. */
    private boolean findTip(Pose pose) {
        Rotations.rotate(rotation(pose), shape.upperBone, toMiddle);
        Rotations.rotate(rotation, shape.lowerBone, toTip).add(toMiddle);
        return Vectors.normalize(line.set(toTip));
    }

    private Quaternionf rotation(Pose pose) {
        return pose.rotation(shape.upper, rotation);
    }

    private void turnAbout(Pose pose, int joint, Vector3fc about, float angle) {
        if (Math.abs(angle) > 0) {
            pose.turnInParent(joint, Rotations.axisAngle(about, angle, turn));
        }
    }

    private void remeasure(Pose pose) {
        carryLooseTip(pose);
        shape.measure(pose);
    }

    private void carryLooseTip(Pose pose) {
        if (shape.looseTip) {
            shape.carryLooseTip(pose);
        }
    }
}
