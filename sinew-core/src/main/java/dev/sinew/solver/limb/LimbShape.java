package dev.sinew.solver.limb;

import dev.sinew.InputException;
import dev.sinew.math.Orientation;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The two bones of a limb as a pose has them, whatever helper joints lie between. They are measured in <em>limb
 * space</em>: that of the upper joint's parent, moved and turned with the upper joint, so that it is at the origin.
 */
public final class LimbShape {
    public final int upper;
    public final int middle;
    public final int tip;
    /** The tip is not under the middle joint, and has to be carried along. */
    public final boolean looseTip;

    /** From the upper joint to the middle one. */
    public final Vector3f upperBone = new Vector3f();
    /** From the middle joint to the tip. */
    public final Vector3f lowerBone = new Vector3f();
    /** The axes of the middle joint's parent; not kept up while {@link #plain}. */
    final Orientation middleParent = new Orientation();
    /** Whether those axes are limb space's own. */
    boolean plain;

    private final int[] aboveMiddle;
    private final int[] aboveTip;
    private final Vector3f tipInMiddle = new Vector3f();
    private final Quaternionf tipRotationInMiddle = new Quaternionf();
    private final Vector3f scale = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    private final Orientation frame = new Orientation();

    public LimbShape(Skeleton skeleton, int upper, int middle, int tip, boolean mayBeLoose) {
        for (int joint : new int[] {upper, middle, tip}) {
            if (joint < 0 || joint >= skeleton.jointCount()) {
                throw new InputException("no joint " + joint + ": the skeleton has " + skeleton.jointCount());
            }
        }
        this.upper = upper;
        this.middle = middle;
        this.tip = tip;
        looseTip =
                mayBeLoose && tip != middle && !skeleton.isAncestor(middle, tip) && !skeleton.isAncestor(tip, middle);
        aboveMiddle = between(skeleton, upper, middle);
        aboveTip = looseTip ? new int[0] : between(skeleton, middle, tip);
    }

    private static int[] between(Skeleton skeleton, int top, int bottom) {
        if (top == bottom) {
            throw new InputException(skeleton.describe(top) + " is given twice; a limb needs three joints");
        }
        int[] chain = skeleton.chain(top, bottom);
        return Arrays.copyOfRange(chain, 1, chain.length - 1);
    }

    public void measure(Pose pose) {
        float[] locals = pose.locals();
        int upperAt = upper * Pose.STRIDE, middleAt = middle * Pose.STRIDE, tipAt = tip * Pose.STRIDE;
        float x = locals[tipAt], y = locals[tipAt + 1], z = locals[tipAt + 2];
        if (looseTip || aboveTip.length > 0) {
            findTipInMiddle(pose);
            x = tipInMiddle.x;
            y = tipInMiddle.y;
            z = tipInMiddle.z;
        }
        // The middle joint's scale, then its rotation.
        x *= locals[middleAt + 7];
        y *= locals[middleAt + 8];
        z *= locals[middleAt + 9];
        float qx = locals[middleAt + 3],
                qy = locals[middleAt + 4],
                qz = locals[middleAt + 5],
                qw = locals[middleAt + 6];
        float tx = 2 * (qy * z - qz * y), ty = 2 * (qz * x - qx * z), tz = 2 * (qx * y - qy * x);
        x = (x + qw * tx) + (qy * tz - qz * ty);
        y = (y + qw * ty) + (qz * tx - qx * tz);
        z = (z + qw * tz) + (qx * ty - qy * tx);

        float sx = locals[upperAt + 7], sy = locals[upperAt + 8], sz = locals[upperAt + 9];
        plain = aboveMiddle.length == 0 && sx >= 0 && sy >= 0 && sz >= 0;
        if (plain) {
            upperBone.set(locals[middleAt] * sx, locals[middleAt + 1] * sy, locals[middleAt + 2] * sz);
            lowerBone.set(x * sx, y * sy, z * sz);
        } else {
            pose.translation(middle, upperBone);
            lowerBone.set(x, y, z);
            applyHelperJoints(pose);
        }
    }

    private void findTipInMiddle(Pose pose) {
        if (looseTip) {
            pose.pointFromModel(middle, pose.modelPosition(tip, tipInMiddle), tipInMiddle);
            pose.modelOrientation(middle, frame).toInner(pose.modelRotation(tip, rotation), tipRotationInMiddle);
            return;
        }
        pose.translation(tip, tipInMiddle);
        for (int i = aboveTip.length - 1; i >= 0; i--) {
            pose.pointToParent(aboveTip[i], tipInMiddle, tipInMiddle);
        }
    }

    private void applyHelperJoints(Pose pose) {
        pose.scale(upper, scale);
        middleParent.identity().appendScale(scale.x, scale.y, scale.z);
        for (int helper : aboveMiddle) {
            pose.appendLocal(helper, middleParent);
        }
        lowerBone.add(upperBone);
        for (int i = aboveMiddle.length - 1; i >= 0; i--) {
            pose.pointToParent(aboveMiddle[i], upperBone, upperBone);
            pose.pointToParent(aboveMiddle[i], lowerBone, lowerBone);
        }
        lowerBone.sub(upperBone).mul(scale);
        upperBone.mul(scale);
    }

    /** An axis of turning in limb space, in the space of the middle joint's parent. */
    public Vector3f axisToMiddleParent(Vector3fc axis, Vector3f dest) {
        return plain ? dest.set(axis) : middleParent.toInner(axis, dest).mul(middleParent.mirrored() ? -1 : 1);
    }

    /** Puts a loose tip back where {@link #measure} found it, as seen from the middle joint. */
    public void carryLooseTip(Pose pose) {
        pose.setModelPosition(tip, pose.pointToModel(middle, tipInMiddle, scale));
        pose.setModelRotation(tip, pose.modelOrientation(middle, frame).toOuter(tipRotationInMiddle, rotation));
    }
}
