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
        pose.modelPosition(sole.foot(), ankle);
        sole.heel(pose, points[HEEL]);
        sole.ball(pose, points[BALL]);
        sole.toe(pose, points[TOE]);
        measureHeights(up);
    }

    /** Takes another's points, but not their heights in the clip. */
    public void set(Footprint other) {
        ankle.set(other.ankle);
        for (int i = 0; i < POINTS; i++) {
            points[i].set(other.points[i]);
        }
    }

    /** Takes the points' present heights for those in the clip. */
    public void measureHeights(Vector3fc up) {
        ankleClearance = ankle.dot(up);
        for (int i = 0; i < POINTS; i++) {
            clearances[i] = points[i].dot(up);
        }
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
