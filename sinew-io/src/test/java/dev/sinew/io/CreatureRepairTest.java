package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.legs.Legs;
import dev.sinew.motion.Cleaner;
import dev.sinew.motion.Quality;
import dev.sinew.procedural.Generator;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cleaning and checking on more than two legs. */
class CreatureRepairTest {
    /** A walk whose feet hold still by construction, with the joints that stand. */
    private record Walk(Clip clip, List<Integer> feet, float leg) {
        static Walk generated(String file) {
            Skeleton skeleton = Models.read(RealData.file("characters/" + file)).skeleton();
            return of(Generator.of(skeleton).duration(4).walk());
        }

        /** The artist's walk on the spot, carried forward at the speed of its planted feet. */
        static Walk ofTheArtist() {
            Clip spot = Models.read(RealData.file("characters/Fox.glb")).clip("Walk");
            Walk walk = of(spot);
            double[] speeds = IntStream.range(0, walk.steps())
                    .mapToDouble(step -> walk.feet.stream()
                            .map(foot -> Map.entry(walk.at(spot, foot, step).y, walk.velocity(spot, foot, step)))
                            .min(Map.Entry.comparingByKey())
                            .orElseThrow()
                            .getValue()
                            .z)
                    .sorted()
                    .toArray();
            float speed = (float) -speeds[speeds.length / 2] * walk.leg;
            return of(walk.moved(spot, 4 * spot.duration(), (time, root) -> root.add(0, 0, speed * time)));
        }

        static Walk of(Clip clip) {
            Legs legs = Legs.of(clip.skeleton());
            return new Walk(clip, legs.stream().map(leg -> leg.foot).toList(), legs.length);
        }

        Clip moved(Clip source, float seconds, BiFunction<Float, Vector3f, Vector3f> place) {
            KeyTimes times = KeyTimes.spanning(seconds, 1 / 30.0);
            ClipRecorder recorder = new ClipRecorder(source.skeleton(), times);
            int root = Legs.of(source.skeleton()).root;
            for (float time : times.toArray()) {
                Pose pose = source.sample(
                        seconds > source.duration() ? time % source.duration() : time, new Pose(source.skeleton()));
                recorder.add(pose.setModelPosition(root, place.apply(time, pose.modelPosition(root, new Vector3f()))));
            }
            return recorder.build("walk");
        }

        int steps() {
            return (int) (30 * clip.duration());
        }

        Vector3f at(Clip played, int foot, int step) {
            return played.sample(step / 30f, new Pose(played.skeleton()))
                    .modelPosition(foot, new Vector3f())
                    .div(leg);
        }

        Vector3f velocity(Clip played, int foot, int step) {
            return at(played, foot, step + 1).sub(at(played, foot, step)).mul(30, 0, 30);
        }

        double skating(Clip played) {
            return feet.stream()
                    .flatMapToDouble(foot -> {
                        double lowest = IntStream.range(0, steps())
                                .mapToDouble(step -> at(clip, foot, step).y)
                                .min()
                                .orElseThrow();
                        return IntStream.range(0, steps())
                                .filter(step ->
                                        Math.max(at(clip, foot, step).y, at(clip, foot, step + 1).y) < lowest + 0.02)
                                .mapToDouble(
                                        step -> velocity(played, foot, step).length());
                    })
                    .average()
                    .orElseThrow();
        }

        /** The feet's mean speed in another clip, over the steps in which they stand in this one. */
        double sliding(Clip played) {
            return feet.stream()
                    .flatMapToDouble(foot -> IntStream.range(0, steps())
                            .filter(step -> velocity(clip, foot, step).length() < Sliding.STANDING)
                            .mapToDouble(step -> velocity(played, foot, step).length()))
                    .average()
                    .orElseThrow();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Fox.glb", "m2m_spider.glb", "m2m_kaiju.glb"})
    void aWalkThatTravelsATenthTooFarIsPinned(String file) {
        Walk walk = Walk.generated(file);
        Clip damaged = walk.moved(walk.clip, walk.clip.duration(), (time, root) -> root.mul(1.1f, 1, 1.1f));
        Cleaner cleaner = Cleaner.forSkeleton(damaged.skeleton());
        Clip repaired = cleaner.clean(damaged);

        double own = walk.sliding(walk.clip), left = (walk.sliding(repaired) - own) / (walk.sliding(damaged) - own);
        System.out.printf("%s: share left %.2f%n", file, left);
        assertThat(left).isLessThan(0.25);
        assertThat(cleaner.check(repaired).mean(Quality.Measure.SLIDING))
                .isLessThan(cleaner.check(damaged).mean(Quality.Measure.SLIDING));
    }

    /** Its paws stand still only by chance, so they are measured while they are within 0.02 legs of their lowest. */
    @Test
    void theFoxsOwnWalkSkatesAThirdLessAfterwards() {
        Walk walk = Walk.ofTheArtist();
        Clip damaged = walk.moved(walk.clip, walk.clip.duration(), (time, root) -> root.mul(1.1f, 1, 1.1f));
        Clip repaired = Cleaner.forSkeleton(damaged.skeleton()).clean(damaged);
        System.out.printf("%.2f, %.2f, %.2f%n", walk.skating(walk.clip), walk.skating(damaged), walk.skating(repaired));
        assertThat(walk.skating(repaired)).isLessThan(walk.skating(walk.clip) * 2 / 3);
    }

    @Test
    void eachOfTheFoxsFeetLandsOnceInItsWalkOnTheSpot() {
        Clip walk = Models.read(RealData.file("characters/Fox.glb")).clip("Walk");
        Quality quality = Cleaner.forSkeleton(walk.skeleton()).check(walk);
        assertThat(quality.isLooping()).isTrue();
        assertThat(quality.isOnTheSpot()).isTrue();
        assertThat(quality.floor().orElseThrow()).isCloseTo(0, within(1.0));
        assertThat(quality.contacts().stream().filter(stay -> stay.start() > 0).map(Quality.Footfall::joint))
                .containsExactlyInAnyOrderElementsOf(Walk.of(walk).feet);
    }
}
