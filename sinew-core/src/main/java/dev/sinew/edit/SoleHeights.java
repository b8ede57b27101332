package dev.sinew.edit;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.legs.Leg;
import dev.sinew.legs.Legs;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;

/** Keeps an edit from pushing a foot into the ground, which is taken to be as low as that foot got in the source. */
final class SoleHeights {
    /** In seconds: a lift comes and goes over twice this. Longer would raise a run's whole contact. */
    private static final float EASING = 0.07f;

    private SoleHeights() {}

    /** By sample and in legs: the lowest that any of heel, ball and toe gets within so many seconds. */
    static float[] ground(Legs legs, Leg leg, SampledClip source, float seconds) {
        float[] heights = heights(legs, leg, source);
        float[] depths = Filters.maxima(Filters.of(source.count, i -> -heights[i]), source.samples(seconds));
        return Filters.of(source.count, i -> -depths[i]);
    }

    /** Raises the shifts of an ankle in an edited clip until the sole is nowhere under the ground, and returns them. */
    static Vector3f[] lifted(Vector3f[] shifts, Legs legs, Leg leg, SampledClip edited, float[] ground) {
        float[] heights = heights(legs, leg, edited);
        float[] lifts = Filters.envelope(
                Filters.of(edited.count, i -> Math.max(0, ground[i] - heights[i] - shifts[i].y)),
                Math.max(1, edited.samples(EASING)));
        for (int i = 0; i < shifts.length; i++) {
            shifts[i].y += lifts[i];
        }
        return shifts;
    }

    /** Of the sole's lowest point, by sample and in legs, without the climb of other laps. */
    static float[] heights(Legs legs, Leg leg, SampledClip clip) {
        Pose pose = new Pose(legs.skeleton);
        Vector3f point = new Vector3f();
        float[] byFrame = Filters.of(clip.times.count(), frame -> {
            float lowest = leg.sole.lowest(clip.pose(frame, pose), legs.axes.up(), point);
            return Math.min(lowest, leg.sole.toe(pose, point).dot(legs.axes.up())) / legs.length;
        });
        return Filters.of(clip.count, i -> byFrame[clip.frame(i)]);
    }
}
