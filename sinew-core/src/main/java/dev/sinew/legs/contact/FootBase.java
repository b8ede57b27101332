package dev.sinew.legs.contact;

import dev.sinew.legs.FootShape;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Where a foot would lie if it were rolled flat about its lowest point. Unlike the ankle, that stays put while a planted
 * foot rolls from heel to toe. All is in model space, and level. It has scratch.
 */
public final class FootBase {
    /** In leg lengths above the sole's lowest point: where a point has no say any more. */
    private static final float OFF_THE_GROUND = 0.03f;

    /** The middle of the flat sole. */
    public final Vector3f centre = new Vector3f();
    /** From heel to toe, of unit length; zero for a sole that is one point. */
    public final Vector3f heading = new Vector3f();
    /** Half the way from heel to toe. */
    public final float halfLength;

    private final int foot;
    private final Vector3fc up;
    private final float legLength;
    /** In the foot's own space: the axis that it rolls about, and the ways ahead and up as it stands. */
    private final Vector3f across = new Vector3f(), ahead = new Vector3f(), top = new Vector3f();

    private final Vector3f scratch = new Vector3f();
    /** How far the middle is ahead of each point of the sole. */
    private final float[] toMiddle = new float[Footprint.POINTS];

    public FootBase(FootShape sole, Pose standing, Vector3fc up, float legLength) {
        foot = sole.foot();
        this.up = up;
        this.legLength = legLength;
        Footprint flat = new Footprint();
        flat.read(sole, standing, up);
        Vector3f heel = flat.points[Footprint.HEEL];
        halfLength = flat.points[Footprint.TOE].sub(heel, heading).length() / 2;
        standing.vectorFromModel(foot, up.cross(heading, across), across);
        standing.vectorFromModel(foot, heading, ahead);
        standing.vectorFromModel(foot, up, top);
        for (int i = 0; i < toMiddle.length; i++) {
            toMiddle[i] = halfLength - flat.points[i].distance(heel);
        }
    }

    /** Finds the base of a foot whose {@code print} has been read from this pose. */
    public void read(Pose pose, Footprint print) {
        pose.vectorToModel(foot, top, scratch).cross(pose.vectorToModel(foot, ahead, heading));
        boolean mirrored = pose.vectorToModel(foot, across, heading).dot(scratch) < 0;
        if (!Vectors.normalize(heading.cross(up).mul(mirrored ? -1 : 1))) {
            heading.zero();
        }
        centreOf(print, centre);
    }

    /** The middle of a sole that has the heading last read. */
    public void centreOf(Footprint print, Vector3f dest) {
        float total = 0;
        dest.zero();
        for (int i = 0; i < Footprint.POINTS; i++) {
            float share = 1 - Scalars.smoothstep(0, OFF_THE_GROUND * legLength, print.clearances[i] - print.clearance);
            dest.fma(share, print.points[i]).fma(share * toMiddle[i], heading);
            total += share;
        }
        Vectors.reject(dest.div(total), up, dest);
    }
}
