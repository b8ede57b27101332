package dev.sinew.feet;

import dev.sinew.ground.Ground;
import dev.sinew.ground.PlaneGround;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** The test figure with foot placement, standing at rest until a test poses or places it. */
final class Walker {
    static final Ground FLAT = slope(0);
    static final float DT = 1 / 60f;
    static final Humanoid BODY = Humanoid.detect(Figures.person());

    final Rig rig = new Rig(BODY);
    final FootPlacement feet = rig.add(FootPlacement.of(BODY));
    final Pose animated = new Pose(rig.skeleton());
    final Pose solved = new Pose(rig.skeleton());

    Walker(Ground ground) {
        rig.ground(ground);
    }

    /** Rises toward +Z. */
    static Ground slope(double degrees) {
        return new PlaneGround(new Vector3f(), new Vector3f(0, 1, (float) -Math.tan(Math.toRadians(degrees))));
    }

    interface Heights {
        /** NaN for a hole. */
        float at(float x, float z);
    }

    /** Level everywhere, with upright faces between heights. */
    static Ground terraces(Heights heights) {
        return (origin, direction, maxDistance, layers, dest) -> {
            float drop = origin.y() - heights.at(origin.x(), origin.z());
            return drop >= 0 && drop <= maxDistance && dest.set(drop, 0, 1, 0) != null;
        };
    }

    Walker bendKnees() {
        Figures.sway(0, animated);
        return this;
    }

    Walker place(float x, float y, float z, float yaw) {
        rig.place(new Vector3f(x, y, z), new Quaternionf().rotationY(yaw));
        return this;
    }

    Walker solve(float dt) {
        rig.solve(animated, dt, solved);
        return this;
    }

    Walker waitFor(float seconds) {
        for (int frame = 0; frame < seconds / DT; frame++) {
            solve(DT);
        }
        return this;
    }

    /** A solved joint, in the world. */
    Vector3f at(String joint) {
        return rig.placement().matrix().transformPosition(Figures.position(solved, joint));
    }

    /** How far the solve raised a joint. */
    float rise(String joint) {
        return Figures.position(solved, joint).y - Figures.position(animated, joint).y;
    }

    /** How far the solve turned a joint, in degrees. */
    double turn(Slot slot) {
        return Math.toDegrees(Rotations.angle(
                animated.modelRotation(BODY.joint(slot), new Quaternionf()),
                solved.modelRotation(BODY.joint(slot), new Quaternionf())));
    }
}
