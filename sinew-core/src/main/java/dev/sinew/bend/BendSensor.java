package dev.sinew.bend;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Goal;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Matrix3f;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Measures where a target stands, and how it is rolled, in the frame of a base and against a calibration. */
final class BendSensor {
    private static final Vector3fc Z = new Vector3f(0, 0, 1);

    /** The base or the target, in model space. */
    final class End {
        final Vector3f position = new Vector3f();
        /** A bone's turn away from its rest, or a free transform's own rotation. */
        private final Orientation orientation = new Orientation();

        private boolean oriented;
        private int joint = Skeleton.NONE;

        /** Reads a target that has been resolved into {@code goal}. */
        void read(Pose pose, Target source, Goal goal) {
            joint = source.carrier(rig);
            oriented = source.isOriented();
            move(pose, goal);
        }

        /** Reads the goal as one of the kind that was read last, for a target that is fading out. */
        void move(Pose pose, Goal goal) {
            position.set(goal.position());
            readOrientation(pose, goal.rotation());
        }

        private void readOrientation(Pose pose, Quaternionfc rotation) {
            boolean mirrored = pose.modelOrientation(joint, frame).mirrored();
            Quaternionfc atRest = rest.modelOrientation(joint, frame).rotation();
            orientation
                    .set(rotation, mirrored != frame.mirrored())
                    .append(-atRest.x(), -atRest.y(), -atRest.z(), atRest.w());
        }

        boolean isTracker() {
            return oriented && joint == Skeleton.NONE;
        }

        /** Changes with the kind of transform that it reads. */
        int kind() {
            return oriented ? joint : -2;
        }
    }

    final End target = new End();
    final End base = new End();
    private final End baseJoint = new End();
    private final Rig rig;
    private final Pose rest;
    private final int tip;
    private final int parent;
    private final Quaternionf chainFrame;
    private final float length;
    private final Vector3f tipPosition = new Vector3f();
    /** Takes the scale of the chain's ancestors out of a model-space vector, since uneven scale distorts angles. */
    private final Matrix3f unscale = new Matrix3f();

    private final Orientation frame = new Orientation();
    private final Orientation measuring = new Orientation();
    private final Quaternionf turn = new Quaternionf();
    private final Quaternionf inverse = new Quaternionf();
    private final Vector3f scratch = new Vector3f();

    /** Starts with the rest pose read. {@code chainFrame} is the chain's own at rest, in model space. */
    BendSensor(Rig rig, int base, int tip, Quaternionfc chainFrame) {
        this.rig = rig;
        this.tip = tip;
        this.chainFrame = new Quaternionf(chainFrame);
        rest = new Pose(rig.skeleton());
        parent = rig.skeleton().parent(base);
        length = BendFrame.span(rest, base, tip).length();
        baseJoint.joint = base;
        baseJoint.oriented = true;
        readChain(rest);
    }

    Pose rest() {
        return rest;
    }

    /** From the chain's base to its tip at rest, or from base to target on a user, in the units of {@link #offset}. */
    float length(BendCalibration calibration) {
        return calibration.axes == null ? length : calibration.position.length();
    }

    /** The point that the tip is seen from. A user need not stand where the character does. */
    Vector3fc eye(BendCalibration calibration) {
        return calibration.axes == null ? base.position : baseJoint.position;
    }

    void readChain(Pose pose) {
        pose.modelPosition(tip, tipPosition);
        pose.modelPosition(baseJoint.joint, baseJoint.position);
        baseJoint.readOrientation(pose, pose.modelRotation(baseJoint.joint, turn));
        pose.modelOrientation(parent, frame);
        for (int i = 0; i < 3; i++) {
            pose.vectorFromModel(parent, scratch.zero().setComponent(i, 1), scratch);
            unscale.setColumn(i, frame.toOuter(scratch, scratch));
        }
    }

    /**
     * Reads both ends from settings that have been updated. With no base, it is the chain's first joint.
     *
     * @param keepBones whether an end that rides on one of the rig's bones stays as it was last read
     */
    void readEnds(Pose pose, TargetSetting targetSetting, TargetSetting baseSetting, boolean keepBones) {
        Target to = targetSetting.orNull(), from = baseSetting.orNull();
        if (to == null) {
            target.move(pose, targetSetting.goal());
        } else if (!(keepBones && to.followsBoneOf(rig))) {
            target.read(pose, to, targetSetting.goal());
        }
        if (from == null) {
            base.position.set(baseJoint.position);
            base.oriented = false;
        } else if (!(keepBones && from.followsBoneOf(rig))) {
            base.read(pose, from, baseSetting.goal());
        }
    }

    /** Where the target is from the base, with Z the way of no bend. Its length is in the space above the chain. */
    Vector3f offset(BendCalibration calibration, boolean lockDistance, Vector3f dest) {
        fromBase(calibration, target.position, dest);
        if (lockDistance) {
            dest.z = calibration.isNone() ? length : calibration.position.z();
        }
        return Rotations.unrotate(calibration.toTarget, dest, dest);
    }

    /** The way that the target's own Z points, as {@link #offset} has directions. */
    Vector3f heading(BendCalibration calibration, Vector3f dest) {
        return Rotations.rotate(rotation(calibration), Z, dest);
    }

    /** The target's roll about Z, from -π to π. */
    float roll(BendCalibration calibration) {
        return Rotations.twistAngle(rotation(calibration), Z);
    }

    /** The model-space direction from the base in which the tip has these angles. */
    Vector3f tipDirection(Pose pose, BendCalibration calibration, Vector3fc angles, Vector3f dest) {
        (calibration.axes == null ? measuringFrame(calibration) : carriedBy(baseJoint))
                .toOuter(
                        Rotations.rotate(calibration.toTip, BendFrame.direction(angles.x(), angles.y(), dest), dest),
                        dest);
        return pose.vectorToModel(parent, pose.modelOrientation(parent, frame).toInner(dest, dest), dest);
    }

    /** Takes what was read last as no bend. */
    BendCalibration calibrate() {
        BendCalibration none = BendCalibration.NONE;
        return new BendCalibration(
                fromBase(none, target.position, new Vector3f()),
                rotation(none),
                fromBase(none, tipPosition, new Vector3f()),
                null,
                null);
    }

    /** The same, in axes that are taken from a user who is turned by {@code facing} from the character. */
    BendCalibration calibrate(Quaternionfc facing, Vector3fc up, Vector3fc forward, float lever) {
        Quaternionf axes;
        Vector3f origin = null;
        if (base.isTracker()) {
            Vector3f toTarget = target.position.sub(base.position, new Vector3f());
            axes = BendFrame.alongNearestAxis(Rotations.unrotate(facing, toTarget, toTarget), up, forward)
                    .premul(facing)
                    .premul(base.orientation.rotation().conjugate(new Quaternionf()));
        } else if (lever > 0) {
            axes = facing.mul(chainFrame, new Quaternionf());
            origin = Rotations.rotate(axes, Z, new Vector3f()).mul(-lever).add(target.position);
        } else {
            return calibrate();
        }
        BendCalibration framed = new BendCalibration(Z, new Quaternionf(), Z, axes, origin);
        Vector3f toTip = tipPosition.sub(baseJoint.position, new Vector3f()).mul(unscale);
        return new BendCalibration(
                fromBase(framed, target.position, new Vector3f()),
                rotation(framed),
                carriedBy(baseJoint).toInner(toTip, toTip),
                axes,
                origin);
    }

    private Vector3f fromBase(BendCalibration calibration, Vector3fc point, Vector3f dest) {
        point.sub(calibration.origin != null ? calibration.origin : base.position, dest);
        return measuringFrame(calibration).toInner(dest.mul(unscale), dest);
    }

    /**
     * The calibrated axes, if there are any. Otherwise a tracker's own; a bone carries the chain's frame, and a mere
     * point has that of the chain's first joint.
     */
    private Orientation measuringFrame(BendCalibration calibration) {
        Quaternionfc axes = calibration.axes;
        if (base.isTracker()) {
            measuring.set(base.orientation);
            return axes == null ? measuring : measuring.append(axes.x(), axes.y(), axes.z(), axes.w());
        }
        return axes == null ? carriedBy(base.oriented ? base : baseJoint) : measuring.set(axes, false);
    }

    private Orientation carriedBy(End bone) {
        return measuring.set(bone.orientation).append(chainFrame.x, chainFrame.y, chainFrame.z, chainFrame.w);
    }

    private Quaternionf rotation(BendCalibration calibration) {
        if (!target.oriented) {
            return turn.identity();
        }
        Orientation from = measuringFrame(calibration);
        // Two trackers are compared as they are. Otherwise the target carries the chain's frame, as a bone does.
        frame.set(target.orientation.rotation(), from.mirrored());
        if (!base.isTracker() || !target.isTracker()) {
            frame.append(chainFrame.x, chainFrame.y, chainFrame.z, chainFrame.w);
        }
        return from.toInner(frame.rotation(), turn).mul(calibration.rotation.conjugate(inverse));
    }
}
