package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.clip.sampled.Span;
import dev.sinew.edit.Edits;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.legs.contact.FootPath;
import dev.sinew.motion.Cleaner;
import dev.sinew.motion.Quality;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RealSmoothingTest {
    private static final Edits SMOOTH = Edits.NONE.smooth(6);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cmu_02_01_walk",
                "cmu_09_01_run",
                "cmu_02_05_punch",
                "accad_Female1_B03_Walk1",
                "accad_Female1_A05_PickUpBox",
                "100style_rushed"
            })
    void threeQuartersOfAddedNoiseGo(String name) {
        Clip clean = Takes.motion(Takes.model(name), 5), noisy = Takes.noisy(clean, 1);
        double before = acceleration(clean), added = acceleration(noisy) - before;
        Clip smooth = Takes.edit(noisy, SMOOTH);
        double left = (acceleration(smooth) - before) / added;
        double noiseLeft = difference(smooth, Takes.edit(clean, SMOOTH)) / difference(noisy, clean);
        System.out.printf("%s: added acceleration left %.3f, of the noise's own %.3f%n", name, left, noiseLeft);
        assertThat(left).isLessThan(0.25);
        assertThat(noiseLeft).isLessThan(0.25);
    }

    @Test
    void aPunchKeepsItsReachItsSpeedAndItsTime() {
        Clip clean = Takes.motion(Takes.model("cmu_02_05_punch"), 16);
        Humanoid body = Humanoid.detect(clean.skeleton());
        Vector3f[][] before = Takes.positions(clean, body.legLength());
        Vector3f[][] after = Takes.positions(Takes.edit(Takes.noisy(clean, 2), SMOOTH), body.legLength());
        for (Slot.Side side : List.of(Slot.Side.LEFT, Slot.Side.RIGHT)) {
            int hand = body.joint(Slot.LEFT_HAND.on(side)), shoulder = body.joint(Slot.LEFT_UPPER_ARM.on(side));
            ToDoubleBiFunction<Vector3f[][], Integer> reach = (path, i) -> path[i][hand].distance(path[i][shoulder]);
            // Over 1/30 s, so that the capture's own jitter is not taken for speed.
            ToDoubleBiFunction<Vector3f[][], Integer> speed =
                    (path, i) -> path[i + 2][hand].distance(path[i - 2][hand]);
            double reachKept =
                    reach.applyAsDouble(after, peak(after, reach)) / reach.applyAsDouble(before, peak(before, reach));
            double speedKept =
                    speed.applyAsDouble(after, peak(after, speed)) / speed.applyAsDouble(before, peak(before, speed));
            System.out.printf(
                    "%s: reach %.3f, peak speed %.3f, frames %d and %d%n",
                    side, reachKept, speedKept, peak(before, speed), peak(after, speed));
            assertThat(reachKept).isGreaterThan(0.95);
            assertThat(speedKept).isGreaterThan(0.95);
        }
    }

    @ParameterizedTest
    @ValueSource(floats = {3, 6})
    void plantedFeetStayPlanted(float hertz) {
        for (String name : List.of("cmu_07_01_walk", "accad_Female1_B03_Walk1")) {
            Clip walk = Takes.motion(Takes.model(name), 5);
            Cleaner judge = Cleaner.forSkeleton(walk.skeleton());
            float before = judge.check(walk).mean(Quality.Measure.SLIDING);
            float after =
                    judge.check(Takes.edit(walk, Edits.NONE.smooth(hertz))).mean(Quality.Measure.SLIDING);
            System.out.printf("%s at %.0f Hz: sliding %.3f to %.3f%n", name, hertz, before, after);
            assertThat(after).isLessThan(before + 0.01f);
        }
    }

    /** At 30 frames a second a run's foot is planted for three or four. It is measured in those of the source. */
    @ParameterizedTest
    @ValueSource(floats = {5, 8})
    void theShortContactsOfARunStayPlanted(float hertz) {
        Clip run = Takes.model("accad_Female1_C03_Run").clips().get(0);
        ClipContacts contacts = Cleaner.forSkeleton(run.skeleton()).contacts(run);
        SampledClip smooth = SampledClip.of(Takes.edit(run, Edits.NONE.smooth(hertz)));
        double before = 0, after = 0;
        for (FootPath foot : contacts.feet) {
            FootPath smoothed = contacts.path(foot.leg, smooth);
            for (Span frames : contacts.plantedFrames(foot.leg)) {
                for (int frame = frames.from(); frame < frames.to(); frame++) {
                    before += foot.speed(frame, new Vector3f());
                    after += smoothed.speed(frame, new Vector3f());
                }
            }
        }
        assertThat(after).isPositive().isLessThan(before);
    }

    @ParameterizedTest
    @EnumSource(names = {"HIPS", "HEAD", "LEFT_LOWER_ARM", "RIGHT_FOOT"})
    void aSpikeInAnyJointIsMended(Slot slot) {
        Clip walk = Takes.motion(Takes.model("cmu_07_01_walk"), 2);
        Humanoid body = Humanoid.detect(walk.skeleton());
        int joint = body.joint(slot);
        Clip spiked = SampledClip.of(walk)
                .edited((pose, frame) -> pose.setRotation(
                        joint, pose.rotation(joint, new Quaternionf()).rotateX(frame == 100 ? 1 : 0)))
                .clip;
        assertThat(Takes.furthest(
                        Takes.positions(Takes.edit(spiked, SMOOTH), body.legLength()),
                        Takes.positions(Takes.edit(walk, SMOOTH), body.legLength())))
                .isLessThan(0.005);
    }

    @Test
    void aLoopStillLoops() {
        Clip loop = Takes.edit(Takes.model("cmu_07_01_walk").clips().get(0), Edits.NONE.loop());
        Cleaner judge = Cleaner.forSkeleton(loop.skeleton());
        Quality smooth = judge.check(Takes.edit(loop, Edits.NONE.smooth(3)));
        assertThat(smooth.seamDistance()).isLessThan(0.001f);
        assertThat(smooth.seamSpeed()).isLessThan(0.3f);
    }

    private static int peak(Vector3f[][] path, ToDoubleBiFunction<Vector3f[][], Integer> value) {
        return IntStream.range(2, path.length - 2)
                .boxed()
                .max(Comparator.comparingDouble(i -> value.applyAsDouble(path, i)))
                .orElseThrow();
    }

    private static double acceleration(Clip clip) {
        return difference(clip, Clip.builder(clip.skeleton(), "still").build());
    }

    /** The mean, over joints and frames, of how far two clips' accelerations are apart. */
    private static double difference(Clip a, Clip b) {
        KeyTimes times = SampledClip.fullestKeys(a);
        Vector3f[][] one = Takes.positions(a, times, 1), other = Takes.positions(b, times, 1);
        double sum = 0;
        for (int frame = 1; frame + 1 < one.length; frame++) {
            for (int joint = 0; joint < one[0].length; joint++) {
                sum += Takes.acceleration(one, frame, joint).distance(Takes.acceleration(other, frame, joint));
            }
        }
        return sum / (one.length * one[0].length);
    }
}
