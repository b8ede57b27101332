package dev.sinew.limb;

import dev.sinew.math.Orientation;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import org.joml.Vector3f;

/** Finds a pole to start from. */
final class Poles {
    /** In limb lengths: a pole nearer than this to the limb's line is soon crossed by it. */
    private static final float CLEARANCE = 0.15f;

    private Poles() {}

    /** In model space: the middle joint, moved out from the line if need be on the side that the limb bends to. */
    static Vector3f keeping(Pose pose, TwoBoneSolver limb) {
        Vector3f upper = pose.modelPosition(limb.upper(), new Vector3f());
        Vector3f middle = pose.modelPosition(limb.middle(), new Vector3f());
        Vector3f tip = pose.modelPosition(limb.tip(), new Vector3f());
        Vector3f line = tip.sub(upper, new Vector3f());
        Vectors.normalize(line);
        Vector3f out = Vectors.reject(middle.sub(upper, upper), line, upper);
        float missing = CLEARANCE * limb.length(pose) - out.length();
        if (!(missing > 0)) {
            return middle;
        }
        limb.apply(new Pose(pose.skeleton()).set(pose), tip, null);
        Orientation frame = pose.modelOrientation(pose.skeleton().parent(limb.middle()), new Orientation());
        line.cross(frame.toOuter(limb.bendAxis(out), out).mul(frame.mirrored() ? -1 : 1), out);
        return Vectors.normalize(out) ? middle.fma(missing, out) : middle;
    }

    /** As {@link #keeping}, but a limb's length out from the middle joint. */
    static Vector3f farOut(Pose pose, TwoBoneSolver limb) {
        Vector3f upper = pose.modelPosition(limb.upper(), new Vector3f());
        Vector3f line = pose.modelPosition(limb.tip(), new Vector3f()).sub(upper),
                out = keeping(pose, limb).sub(upper);
        Vectors.normalize(line);
        Vectors.normalize(Vectors.reject(out, line, out));
        return pose.modelPosition(limb.middle(), upper).fma(limb.length(pose), out);
    }
}
