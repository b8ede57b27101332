package dev.sinew.legs.contact;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.Span;
import dev.sinew.legs.Leg;
import dev.sinew.legs.Legs;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The gait of a clip that loops, on the spot or with root motion. Vectors are level, in model units a second.
 *
 * @param velocity of the body over the ground; zero for a clip that stands
 * @param travel the part of that by which the body moves through model space
 * @param cycles how many times the first leg steps in the clip; 0 if it stands
 * @param offset in cycles from the clip's start: where that leg is in the middle of its stance
 */
public record ClipGait(Clip clip, Vector3fc velocity, Vector3fc travel, int cycles, float offset) {
    /** In seconds: a contact that begins this soon after the last ended is the same one. */
    private static final float SHORTEST_SWING = 0.1f;

    public static ClipGait of(Legs legs, Clip clip) {
        Vector3f travel = new Vector3f(), velocity = new Vector3f();
        if (!(clip.duration() > 0)) {
            return new ClipGait(clip, velocity, travel, 0, 0);
        }
        Pose pose = new Pose(legs.skeleton);
        ClipContacts contacts = new ClipContacts(legs, clip, Float.NaN);
        legs.centre(clip.sample(clip.duration(), pose), travel).sub(legs.centre(clip.sample(0, pose), new Vector3f()));
        Vectors.reject(travel, legs.axes.up(), travel).div(clip.duration());
        if (contacts.onTheSpot) {
            plantedVelocity(contacts, clip).negate(velocity);
        }
        List<Float> middles = stanceMiddles(contacts, legs.get(0));
        if (velocity.add(travel).length() < ContactRule.ROLLING * legs.length) {
            return new ClipGait(clip, new Vector3f(), new Vector3f(), 0, 0);
        }
        if (middles.isEmpty()) {
            throw new InputException("the clip \"" + clip.name() + "\" travels, but no step was found in it");
        }
        return new ClipGait(clip, velocity, travel, middles.size(), middles.get(0) / clip.duration() * middles.size());
    }

    /** The median velocity of the planted feet. Their bases show it better than joints do, which roll. */
    private static Vector3f plantedVelocity(ClipContacts contacts, Clip clip) {
        Legs legs = contacts.legs;
        Pose pose = new Pose(legs.skeleton);
        Footprint print = new Footprint();
        List<Vector3f> samples = new ArrayList<>();
        for (Leg leg : legs.stream().toList()) {
            FootBase base = new FootBase(leg.sole, legs.standing(), legs.axes.up(), legs.length);
            for (Span span : contacts.plantedFrames(leg)) {
                for (int frame = span.from(); frame < span.to(); frame++) {
                    Vector3f last = new Vector3f(base.centre);
                    print.read(leg.sole, clip.sample(frame * contacts.clip.step, pose), legs.axes.up());
                    base.read(pose, print);
                    if (frame > span.from()) {
                        samples.add(base.centre.sub(last, last).div(contacts.clip.step));
                    }
                }
            }
        }
        Vector3f median = new Vector3f();
        for (int axis = 0; axis < 3 && !samples.isEmpty(); axis++) {
            int component = axis;
            median.setComponent(
                    axis,
                    Filters.median(
                            Filters.of(samples.size(), i -> samples.get(i).get(component))));
        }
        return median;
    }

    /** In seconds. A stance that goes on across the loop's end counts once, and its middle may lie past that. */
    private static List<Float> stanceMiddles(ClipContacts contacts, Leg leg) {
        float step = contacts.clip.step, duration = (contacts.clip.times.count() - 1) * step;
        List<float[]> stances = new ArrayList<>();
        for (Span span : contacts.plantedFrames(leg)) {
            float from = span.from() * step, to = (span.to() - 1) * step;
            if (!stances.isEmpty() && from - stances.get(stances.size() - 1)[1] < SHORTEST_SWING) {
                stances.get(stances.size() - 1)[1] = to;
            } else {
                stances.add(new float[] {from, to});
            }
        }
        int last = stances.size() - 1;
        if (last > 0 && stances.get(0)[0] + duration - stances.get(last)[1] < SHORTEST_SWING) {
            stances.get(last)[1] = stances.get(0)[1] + duration;
            stances.remove(0);
        }
        return stances.stream().map(stance -> (stance[0] + stance[1]) / 2).toList();
    }

    public boolean stands() {
        return cycles == 0;
    }

    /** The seconds of one cycle, for a clip that does not stand. */
    public float cycleTime() {
        return clip.duration() / cycles;
    }

    /** The time in the clip at a phase, which counts cycles from the middle of the first leg's stance. */
    public float timeAt(double phase) {
        double laps = (phase + offset) / cycles;
        return (float) (laps - Math.floor(laps)) * clip.duration();
    }
}
