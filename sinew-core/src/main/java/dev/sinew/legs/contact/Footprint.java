package dev.sinew.legs.contact;

import dev.sinew.legs.FootShape;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The ankle and the points of a {@link FootShape} in model space, on their way from the clip to the ground. */
public final class Footprint {
    public static final int HEEL = 0, BALL = 1, TOE = 2, POINTS = 3;

    public final Vector3f ankle = new Vector3f();
    public final Vector3f[] points = {new Vector3f(), new Vector3f(), new Vector3f()};
    /** Each point's height in the clip, wherever it has been moved since. */
    public final float[] clearances = new float[POINTS];
    /** The least of those. */
    public float clearance;
    /** The ankle's height in the clip. */
    public float ankleClearance;

    public void read(FootShape sole, Pose pose, Vector3fc up) {
        ankleClearance = pose.modelPosition(sole.foot(), ankle).dot(up);
        clearances[HEEL] = sole.heel(pose, points[HEEL]).dot(up);
        clearances[BALL] = sole.ball(pose, points[BALL]).dot(up);
        clearances[TOE] = sole.toe(pose, points[TOE]).dot(up);
        clearance = Math.min(clearances[HEEL], Math.min(clearances[BALL], clearances[TOE]));
    }

    public void turnAboutAnkle(Quaternionfc turn) {
        for (Vector3f point : points) {
            Rotations.rotate(turn, point.sub(ankle), point).add(ankle);
        }
    }

    public void move(Vector3fc direction, float distance) {
        ankle.fma(distance, direction);
        for (Vector3f point : points) {
            point.fma(distance, direction);
        }
    }
}
