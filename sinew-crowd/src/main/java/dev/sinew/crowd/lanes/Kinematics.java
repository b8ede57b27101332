package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Table.ROW;

import dev.sinew.crowd.simd.Program;
import dev.sinew.crowd.simd.Quat;
import dev.sinew.crowd.simd.Rows;
import dev.sinew.crowd.simd.Value;
import dev.sinew.crowd.simd.Vec;
import dev.sinew.crowd.simd.Window;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;

/** Forward kinematics in lanes. Most joints only turn, and their program reads no rows of translation or scale. */
final class Kinematics {
    /** The bits of a joint's kind: its translation is not at rest, or its scale is not 1, in some lane. */
    static final int MOVED = 1, SCALED = 2;

    private final Tree tree;
    private final Window locals = new Window(), rest = new Window(), parent = new Window(), own = new Window();
    private final Program[] byKind = new Program[(MOVED | SCALED) + 1];

    Kinematics(Tree tree) {
        this.tree = tree;
        rest.moveTo(tree.rest, 0);
        Arrays.setAll(byKind, kind -> new Program(ROW, p -> state(p, kind)));
    }

    /** Brings joints up to date in the block, rotations too; each one's parent must come before it. */
    void update(LanePose pose, int[] joints) {
        for (int joint : joints) {
            if (!pose.known[joint]) {
                pose.known[joint] = true;
                pose.showLocals(joint, locals);
                pose.showMatrix(tree.parents[joint], parent);
                pose.showMatrix(joint, own);
                rest.start = joint * Pose.STRIDE;
                byKind[pose.kinds[joint]].run();
            }
        }
    }

    private void state(Program p, int kind) {
        Rows local = p.rows(locals), above = p.rows(parent), result = p.rows(own);
        Vec[] axes = axes(local.rotation(Pose.ROTATION));
        Vec x = above.vector(0), y = above.vector(3), z = above.vector(6);
        // The rows are stored in rising order, which the CPU needs to fetch ahead in a large crowd.
        for (int axis = 0; axis < 3; axis++) {
            Vec a = (kind & SCALED) != 0 ? axes[axis].mul(local.value(Pose.SCALE + axis)) : axes[axis];
            result.store(3 * axis, x.mul(a.x()).add(y.mul(a.y())).add(z.mul(a.z())));
        }
        Vec t = ((kind & MOVED) != 0 ? local : p.shared(rest)).vector(Pose.TRANSLATION);
        result.store(
                Formulas.POSITION,
                x.mul(t.x()).add(y.mul(t.y())).add(z.mul(t.z()).add(above.vector(Formulas.POSITION))));
        result.store(KeptPoses.ROTATION, local.rotation(Pose.ROTATION));
    }

    private static Vec[] axes(Quat q) {
        Value x2 = q.x().add(q.x()), y2 = q.y().add(q.y()), z2 = q.z().add(q.z());
        Value xx = q.x().mul(x2), yy = q.y().mul(y2), zz = q.z().mul(z2);
        Value xy = q.x().mul(y2), xz = q.x().mul(z2), yz = q.y().mul(z2);
        Value wx = q.w().mul(x2), wy = q.w().mul(y2), wz = q.w().mul(z2), restOfX = xx.complement();
        return new Vec[] {
            new Vec(yy.complement().sub(zz), xy.add(wz), xz.sub(wy)),
            new Vec(xy.sub(wz), restOfX.sub(zz), yz.add(wx)),
            new Vec(xz.add(wy), yz.sub(wx), restOfX.sub(yy))
        };
    }
}
