package dev.sinew.feet;

import dev.sinew.math.Rotations;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.smoothing.Spring;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Leans a humanoid's trunk into a climb. All is in model space. */
final class TrunkLean {
    /** In seconds. */
    private static final float HALF_LIFE = 0.18f;

    /** The joint that leans, or {@link Skeleton#NONE}. */
    final int spine;

    private final Spring angle = new Spring();
    private final Vector3f axis = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    TrunkLean(int spine) {
        this.spine = spine;
    }

    /** @param share of the climb's angle */
    void apply(Pose pose, Vector3fc up, SolveContext context, float share) {
        float climb = Trig.atan2(Math.max(0, context.terrain.grade), 1) * context.stridingShare * share;
        angle.follow(climb, context.fresh ? 0 : HALF_LIFE, context.dt);
        if (spine != Skeleton.NONE
                && angle.value > 1e-4f
                && Vectors.normalize(up.cross(context.travel.direction, axis))) {
            pose.turnInModel(spine, Rotations.axisAngle(axis, angle.value, turn));
        }
    }

    void visitState(StateVisitor visitor) {
        if (visitor.isVersion(1)) {
            angle.settle(0);
        } else {
            angle.visitState(visitor);
        }
    }
}
