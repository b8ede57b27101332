package dev.sinew.gaze;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import dev.sinew.solver.gaze.AimSolver;
import java.util.List;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** What an aim finds out about its chain from the rest pose. */
final class AimChain {
    private AimChain() {}

    /** From a bone's joint to its end, in its own space. An end bone counts as long as the one before it. */
    static Vector3f extent(Skeleton skeleton, int bone) {
        Vector3f along = AimSolver.along(skeleton, bone), offset = new Vector3f();
        Pose rest = new Pose(skeleton);
        float length = 0;
        for (int child : skeleton.children(bone)) {
            if (Vectors.angle(skeleton.restTranslation(child, offset), along) < 1e-3f) {
                length = Math.max(length, offset.length());
            }
        }
        if (length == 0) {
            rest.vectorToModel(skeleton.parent(bone), skeleton.restTranslation(bone, offset), offset);
            length = rest.vectorFromModel(bone, offset, offset).length();
        }
        return along.mul(length);
    }

    /**
     * The axis about which the chain curls at its sharpest corner, in the space of the base's parent. A straight chain
     * has that of its first hinge, or else curls forward; if it runs that way, up.
     */
    static Vector3f bendNormal(Limits limits, @Nullable Humanoid body, int[] path) {
        Pose rest = new Pose(limits.skeleton());
        int bone = path[path.length - 1], parent = limits.skeleton().parent(path[0]);
        Vector3f best = new Vector3f(), last = new Vector3f(), link = new Vector3f(), corner = new Vector3f();
        for (int i = 0; i < path.length; i++) {
            if (i + 1 < path.length) {
                rest.modelPosition(path[i + 1], link).sub(rest.modelPosition(path[i], corner));
            } else {
                rest.vectorToModel(bone, AimSolver.along(limits.skeleton(), bone), link);
            }
            // The bone's own corner counts only if those above it are straight.
            boolean counts = i + 1 < path.length || best.lengthSquared() == 0;
            if (counts && Vectors.normalize(rest.vectorFromModel(parent, link, link))) {
                if (last.cross(link, corner).length() > best.length() + 1e-3f) {
                    best.set(corner);
                }
                last.set(link);
            }
        }
        for (int i = 0; i < path.length && best.lengthSquared() == 0; i++) {
            if (limits.isHinge(path[i])) {
                rest.vectorFromModel(parent, rest.vectorToModel(path[i], limits.hingeAxis(path[i], best), best), best);
            }
        }
        Vector3f forward = body == null ? new Vector3f(0, 0, 1) : body.forward(new Vector3f());
        Vector3f up = body == null ? new Vector3f(0, 1, 0) : body.up(new Vector3f());
        for (Vector3f toward : List.of(forward, up)) {
            if (best.length() < 1e-3f && Vectors.normalize(rest.vectorFromModel(parent, toward, link))) {
                last.cross(link, best);
            }
        }
        return Vectors.normalize(best) ? best : Vectors.perpendicular(last, best);
    }
}
