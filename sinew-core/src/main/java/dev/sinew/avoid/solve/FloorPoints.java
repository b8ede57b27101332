package dev.sinew.avoid.solve;

import dev.sinew.avoid.solve.ArmCorrection.Segment;
import dev.sinew.humanoid.Slot;
import dev.sinew.shape.parts.Hull;
import dev.sinew.shape.parts.Hulls;
import dev.sinew.shape.parts.PosedShape;
import dev.sinew.skeleton.Pose;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The points of a forearm's and a hand's skin that are near the floor, as they are animated. */
final class FloorPoints {
    /** In arm lengths: skin that is further than this above the floor cannot get there within a frame. */
    private static final float NEAR = 0.15f;

    /** In arm lengths: no skin of forearm or hand is further than this from the elbow. */
    private static final float FOREARM_REACH = 1.2f;

    /** Only so many of the lowest are kept. */
    private static final int MOST = 48;

    final Vector3f[] points = Stream.generate(Vector3f::new).limit(MOST).toArray(Vector3f[]::new);
    final Segment[] segments = new Segment[MOST];
    int count;

    private final float[] heights = new float[MOST];
    private final Hulls skin;
    private final Segment[] skinSegments;
    private final Vector3fc up;
    private final Vector3f point = new Vector3f(), animatedUp = new Vector3f();

    FloorPoints(PosedShape shape, Slot forearm, ArmCorrection correction) {
        skin = new Hulls(shape.body, shape.parts.hullsUnder(forearm));
        skinSegments = IntStream.range(0, skin.size())
                .mapToObj(i -> correction.segmentOf(shape.body.skeleton(), shape.body.joint(skin.get(i).slot)))
                .toArray(Segment[]::new);
        up = shape.up;
    }

    /** Finds those that the correction so far leaves near a floor of this height. */
    void find(Pose pose, ArmCorrection correction, float floor) {
        count = 0;
        float limit = floor + NEAR * correction.length;
        if (correction.correctedElbow().dot(up) - FOREARM_REACH * correction.length > limit) {
            return;
        }
        for (int i = 0; i < skin.size(); i++) {
            // A corrected point's height is the animated point's along another up, plus that of the corrected origin.
            correction.uncorrected(up, skinSegments[i], animatedUp);
            float base =
                    correction.corrected(point.zero(), skinSegments[i], point).dot(up);
            Hull hull = skin.get(i);
            Matrix4fc joint = skin.matrix(i, pose);
            int size = base + hull.lowest(joint, animatedUp, limit - base) < limit ? hull.size() : 0;
            for (int k = 0; k < size; k++) {
                float height =
                        base + joint.transformPosition(hull.point(k, point)).dot(animatedUp);
                if (height < limit) {
                    keep(height, skinSegments[i]);
                }
            }
        }
    }

    /** Once there is no more room, {@link #point} takes the place of the highest, if it is lower. */
    private void keep(float height, Segment segment) {
        int at = count;
        if (count < MOST) {
            count++;
        } else {
            at = 0;
            for (int i = 1; i < MOST; i++) {
                at = heights[i] > heights[at] ? i : at;
            }
            if (heights[at] <= height) {
                return;
            }
        }
        points[at].set(point);
        segments[at] = segment;
        heights[at] = height;
    }
}
