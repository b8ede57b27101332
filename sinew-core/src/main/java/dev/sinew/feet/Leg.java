package dev.sinew.feet;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** One leg of a {@link FootPlacement}: where its foot is to go, and getting it there. */
final class Leg {
    /** The most that an ankle is taken to stand above its sole, in leg lengths. */
    private static final float ANKLE_HEIGHT = 0.1f;

    final TwoBoneSolver solver;
    final GroundTrack ground = new GroundTrack();
    /** At rest, in model units. */
    final float length;
    /** In model space. It starts each frame as the animated ankle. */
    final Vector3f goal = new Vector3f();
    /** How far the goal is above the animated ankle. */
    float rise;

    private final boolean movesWithHips;
    private final Quaternionf rotation = new Quaternionf();
    private final Quaternionf tilt = new Quaternionf();
    private final Vector3f scratch = new Vector3f();
    private boolean tilted;

    Leg(TwoBoneSolver solver, Pose rest, int hips) {
        this.solver = solver;
        length = solver.length(rest);
        movesWithHips = rest.skeleton().isAncestor(hips, solver.tip());
    }

    /** Raises the goal by the ground's height, and leans the foot with its slope. */
    void aim(Pose pose, Vector3fc up, float tiltShare, float maxTilt) {
        float slope = Rotations.angle(Rotations.fromTo(up, ground.normal, tilt));
        float lean = Math.min(slope * tiltShare, maxTilt);
        tilted = lean > 1e-6f;
        rise = ground.height;
        pose.modelRotation(solver.tip(), rotation);
        if (tilted) {
            rotation.premul(Rotations.scale(tilt, lean / slope, tilt));
            // Turning about the ankle sinks the sole by (1 / cos lean - 1) of the ankle's height.
            float cosine = Math.max(0.5f, 2 * tilt.w * tilt.w - 1);
            rise += Scalars.clamp(goal.dot(up), 0, ANKLE_HEIGHT * length) * (1 / cosine - 1);
        }
        goal.fma(rise, up);
    }

    /** Bends the leg to the goal, once the hips have moved by {@code hipsShift}. */
    void reach(Pose pose, Vector3fc hipsShift, boolean sameAsHips) {
        if (!movesWithHips && hipsShift.lengthSquared() > 0) {
            pose.setModelPosition(
                    solver.tip(), pose.modelPosition(solver.tip(), scratch).add(hipsShift));
        }
        if (!sameAsHips) {
            solver.apply(pose, goal, null);
        }
        if (!sameAsHips || tilted) {
            pose.setModelRotation(solver.tip(), rotation);
        }
    }

    float error(Pose pose) {
        return pose.modelPosition(solver.tip(), scratch).distance(goal);
    }
}
