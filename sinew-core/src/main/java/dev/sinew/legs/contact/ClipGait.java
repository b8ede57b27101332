package dev.sinew.legs.contact;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.sampled.Filters;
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
    /** In seconds: how often the feet are looked at, and for how long before the lap that counts. */
    private static final float PROBE = 1f / 120, WARM_UP = 2;
    /** In leg lengths: a foot steps if it gets this far ahead of the middle of its stance, and then as far behind. */
    private static final float LEAST_EXCURSION = 0.08f;

    /** Finds the stances as a stride does while a clip plays, so that the two agree. */
    public static ClipGait of(Legs legs, Clip clip) {
        ClipGait standing = new ClipGait(clip, new Vector3f(), new Vector3f(), 0, 0);
        ClipContacts.requireSkeleton(legs, clip);
        if (!(clip.duration() > 0)) {
            return standing;
        }
        Pose pose = new Pose(legs.skeleton);
        Vector3f travel = legs.centre(clip.sample(clip.duration(), pose), new Vector3f())
                .sub(legs.centre(clip.sample(0, pose), new Vector3f()));
        Vectors.reject(travel, legs.axes.up(), travel).div(clip.duration());
        boolean travels = travel.length() > ContactRule.ROLLING * legs.length;
        LapOnTheSpot lap = LapOnTheSpot.play(legs, clip, travel);
        Vector3fc velocity = travels && travel.length() > lap.velocity.length() / 2 ? travel : lap.plantedVelocity();
        List<Float> middles = velocity.length() > ContactRule.ROLLING * legs.length
                ? lap.stanceMiddles(velocity.normalize(new Vector3f()), LEAST_EXCURSION * legs.length)
                : List.of();
        if (middles.isEmpty() && travels) {
            throw new InputException("the clip \"" + clip.name() + "\" travels, but no step was found in it");
        }
        return middles.isEmpty()
                ? standing
                : new ClipGait(clip, velocity, travel, middles.size(), middles.get(0) * middles.size());
    }

    /** By sample: where the first leg's foot is, and how much it bears. The velocity is the mean that the feet imply. */
    private static final class LapOnTheSpot {
        final Vector3f velocity = new Vector3f();
        private final Vector3f[] places;
        private final float[] bearings;
        private final float step;

        private LapOnTheSpot(int count, float step) {
            places = new Vector3f[count];
            bearings = new float[count];
            this.step = step;
        }

        static LapOnTheSpot play(Legs legs, Clip clip, Vector3fc travel) {
            Vector3fc up = legs.axes.up();
            int count = Math.max(8, Math.round(clip.duration() / PROBE));
            float step = clip.duration() / count;
            LapOnTheSpot lap = new LapOnTheSpot(count, step);
            Pose pose = new Pose(legs.skeleton);
            Footprint[] feet = legs.stream().map(leg -> new Footprint()).toArray(Footprint[]::new);
            FootBase[] bases = legs.stream()
                    .map(leg -> new FootBase(leg.sole, legs.standing(), up, legs.length))
                    .toArray(FootBase[]::new);
            GroundSpeed speed = new GroundSpeed(legs.count(), up, legs.length);
            speed.reset();
            int first = -Math.round(WARM_UP / PROBE);
            for (int i = first; i < count; i++) {
                float time = Math.floorMod(i, count) * step;
                legs.shift(clip.sample(time, pose), travel.mul(-time, new Vector3f()), new Vector3f());
                for (int leg = 0; leg < feet.length; leg++) {
                    feet[leg].read(legs.get(leg).sole, pose, up);
                    bases[leg].read(pose, feet[leg]);
                }
                speed.advance(bases, feet, i == first ? 0 : step, 1);
                if (i >= 0) {
                    lap.places[i] = new Vector3f(bases[0].centre);
                    Vector3f mean = speed.velocity(new Vector3f());
                    lap.bearings[i] = speed.bearing(0, mean);
                    lap.velocity.fma(1f / count, mean);
                }
            }
            return lap;
        }

        /** The mean's way, at the median speed of the foot while it bears. The mean counts its landing and leaving too. */
        Vector3f plantedVelocity() {
            Vector3f way = new Vector3f(velocity);
            if (!Vectors.normalize(way)) {
                return velocity;
            }
            float speed = Filters.median(Filters.of(
                    places.length - 1,
                    i -> bearings[i + 1] > 0.9f ? (places[i].dot(way) - places[i + 1].dot(way)) / step : Float.NaN));
            return Float.isNaN(speed) ? velocity : way.mul(speed);
        }

        /** As shares of the lap: when the foot falls back through its mean place in a stance. */
        List<Float> stanceMiddles(Vector3fc way, float excursion) {
            int count = places.length;
            float sum = 0, weight = 0;
            for (int i = 0; i < count; i++) {
                // A foot that never comes down still has a middle.
                float share = bearings[i] + 1e-3f;
                sum += share * places[i].dot(way);
                weight += share;
            }
            List<Float> middles = new ArrayList<>();
            boolean wasAhead = false;
            float last = 0, crossed = 0;
            for (int i = -count; i < count; i++) {
                float ahead = places[Math.floorMod(i, count)].dot(way) - sum / weight;
                crossed = last > 0 && ahead <= 0 ? i + ahead / (last - ahead) : crossed;
                if (wasAhead && ahead < -excursion && i >= 0) {
                    middles.add((crossed + count) / count % 1);
                }
                wasAhead = ahead > excursion || (wasAhead && ahead >= -excursion);
                last = ahead;
            }
            return middles;
        }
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
