package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.sampled.Pops;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.feet.Sole;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.motion.Cleaner;
import dev.sinew.motion.Quality;
import dev.sinew.motion.Quality.Fault;
import dev.sinew.motion.Quality.Measure;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import dev.sinew.testing.RealData;
import java.util.BitSet;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CleanerTest {
    private static final List<Slot> FEET = List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "100style_rushed",
                "accad_Female1_B03_Walk1",
                "accad_Female1_B24_WalkToCrouch",
                "cmu_02_01_walk",
                "cmu_03_01_uneven_terrain",
                "cmu_03_02_uneven_terrain",
                "cmu_07_01_walk",
                "cmu_07_04_slow_walk",
                "cmu_08_07_walk_long_stride",
                "cmu_09_12_walk_back_sideways"
            })
    void aWalkThatTravelsATenthTooFarIsPinnedAndKeepsItsRollAndPath(String name) {
        Take truth = Take.real(name), damaged = truth.travelling(1.1f), repaired = damaged.cleaned();
        float left = repaired.sliding().shareLeft(truth.sliding(), damaged.sliding());
        double head = repaired.headMoved(damaged);
        System.out.printf("%s: share left %.2f, head %.3f%n", name, left, head);
        assertThat(left).isLessThanOrEqualTo(0.1f);
        assertThat(head).isLessThan(0.08);
        for (Slot foot : FEET) {
            assertThat(repaired.turned(damaged, foot)).isLessThan(0.1);
        }
        assertThat(repaired.most(
                        damaged,
                        (a, b) -> repaired.at(a, Slot.HIPS)
                                .sub(repaired.at(b, Slot.HIPS))
                                .mul(1, 0, 1)
                                .length()))
                .isLessThan(1e-4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "accad_Female1_B03_Walk1",
                "cmu_02_01_walk",
                "cmu_02_04_jump_balance",
                "cmu_03_02_uneven_terrain",
                "fair_dab_zup"
            })
    void soundCaptureChangesLittle(String name) {
        Take truth = Take.real(name), cleaned = truth.cleaned();
        assertThat(cleaned.headMoved(truth)).isLessThan(0.02);
        FEET.forEach(foot -> assertThat(cleaned.moved(truth, foot)).isLessThan(0.04));
    }

    @Test
    void aCalibrationPoseIsNoticedAndLeftAlone() {
        Take walk = Take.real("cmu_02_01_walk");
        assertThat(walk.quality().hasCalibrationFrame()).isTrue();
        assertThat(walk.cleaned().pose(0).locals()).containsExactly(walk.pose(0).locals(), within(1e-6f));
        assertThat(walk.quality().worst(Measure.POPS, 9)).noneMatch(fault -> fault.frame() < 10);
    }

    @Test
    void aCalibrationPoseThatIsBlendedIntoTheMotionIsNoticed() {
        Take dance = Take.real("cmu_05_20_dance_daz");
        assertThat(dance.quality().hasCalibrationFrame()).isTrue();
        assertThat(dance.cleaned().pose(0).locals())
                .containsExactly(dance.pose(0).locals(), within(1e-6f));
    }

    @Test
    void endingOnTheSameFeetWithABoxInHandIsNoLoop() {
        assertThat(Take.real("accad_Female1_A05_PickUpBox").quality().isLooping())
                .isFalse();
    }

    @Test
    void terrainHasNoLevelFloor() {
        assertThat(Take.real("cmu_03_01_uneven_terrain").quality().floor()).isEmpty();
    }

    @Test
    void aSoundWalkOnTheSpotKeepsItsSteps() {
        Take walk = Take.mannequin("walk");
        assertThat(walk.quality().isOnTheSpot()).isTrue();
        assertThat(walk.quality().mean(Measure.SLIDING)).isLessThan(Sliding.STANDING);
        FEET.forEach(foot -> assertThat(walk.cleaned().moved(walk, foot)).isLessThan(0.02));
    }

    @Test
    void aWalkOnTheSpotIsPinnedAgainstItsOwnGroundSpeed() {
        Take truth = Take.mannequin("walk");
        Take wobbling = truth.moving((frames, frame) ->
                new Vector3f(0.025f * (float) Math.sin(2 * Math.PI * frame / (frames - 1)), 0, 0));
        float sound = truth.quality().mean(Measure.SLIDING),
                added = wobbling.quality().mean(Measure.SLIDING) - sound;
        assertThat(added).isGreaterThan(0.05f);
        assertThat(wobbling.cleaned().quality().isOnTheSpot()).isTrue();
        assertThat(wobbling.cleaned().quality().mean(Measure.SLIDING)).isLessThan(sound + 0.35f * added);
    }

    @Test
    void aHoveringFootComesDown() {
        Take truth = Take.mannequin("idle");
        TwoBoneSolver leg = TwoBoneSolver.of(truth.body, Slot.LEFT_FOOT);
        Take hovering = truth.edited((pose, frame) -> {
            Quaternionf flat = pose.modelRotation(leg.tip(), new Quaternionf());
            leg.solve(pose, truth.at(pose, Slot.LEFT_FOOT).add(0, 0.05f, 0).mul(truth.body.legLength()));
            pose.setModelRotation(leg.tip(), flat);
        });
        assertThat(hovering.cleaned().moved(truth, Slot.LEFT_FOOT)).isLessThan(0.01);
    }

    @ParameterizedTest
    @EnumSource(names = {"HIPS", "SPINE", "HEAD", "LEFT_LOWER_ARM"})
    void aPopAboveTheLegsIsSmoothed(Slot slot) {
        Take truth = Take.walking(4);
        int joint = truth.body.joint(slot);
        Take popped = truth.edited((pose, frame) ->
                pose.setRotation(joint, pose.rotation(joint, new Quaternionf()).rotateX(frame == 50 ? 0.5f : 0)));
        assertThat(popped.quality().value(Measure.POPS, 50)).isGreaterThan(25);
        assertThat(popped.cleaned().quality().value(Measure.POPS, 50)).isZero();
    }

    @Test
    void aKneeThatJumpsAtTheSeamIsMeasuredAndIsNoLoop() {
        Take walk = Take.walking(1);
        int last = walk.times.count() - 1;
        Quality jumping = walk.bendingKnee(last, last, 21).quality();
        assertThat(walk.quality().seamDistance()).isLessThan(1e-3f);
        assertThat(jumping.seamAngle()).isCloseTo(21, within(0.5f));
        assertThat(jumping.seamJoint()).isEqualTo(walk.body.joint(Slot.LEFT_LOWER_LEG));
        assertThat(jumping.seamSpeed()).isGreaterThan(2 * walk.quality().seamSpeed());
        assertThat(jumping.isLooping()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 0.2f})
    void theSeamsSpeedIsTheKinkAloneHoweverHardTheBodyAccelerates(float kink) {
        Take walk = Take.walking(1);
        int last = walk.times.count() - 1, hips = walk.body.joint(Slot.HIPS);
        float leg = walk.body.legLength(), seconds = walk.times.last();
        // The wave is smooth at the seam, where it accelerates most. The arch leaves at kink and arrives at -kink.
        Quality bobbing = walk.edited((pose, frame) -> {
                    double share = (double) frame / last;
                    double rise = 0.1 * Math.cos(2 * Math.PI * share) + kink * seconds * share * (1 - share);
                    pose.set(walk.pose(0));
                    pose.setModelPosition(
                            hips, pose.modelPosition(hips, new Vector3f()).add(0, (float) rise * leg, 0));
                })
                .quality();
        assertThat(bobbing.seamSpeed()).isCloseTo(2 * kink, within(0.01f));
    }

    @Test
    void aLoopStillLoops() {
        Take truth = Take.walking(1), damaged = truth.travelling(1.1f), repaired = damaged.cleaned();
        assertThat(damaged.quality().isLooping()).isTrue();
        assertThat(repaired.sliding().shareLeft(truth.sliding(), damaged.sliding()))
                .isLessThan(0.1f);
        Pose first = repaired.pose(0), last = repaired.pose(repaired.times.count() - 1);
        Vector3f lap = repaired.at(last, Slot.HIPS).sub(repaired.at(first, Slot.HIPS));
        assertThat(lap.y).isCloseTo(0, within(1e-5f));
        for (Slot slot : repaired.body.joints().keySet()) {
            assertThat(repaired.at(first, slot).add(lap).distance(repaired.at(last, slot)))
                    .isLessThan(1e-3f);
        }
    }

    @Test
    void aStandingBodyThatDriftsIsNoLoopAndIsPinned() {
        Take drifting = Take.mannequin("idle").moving((frames, frame) -> new Vector3f(0.1f * frame / frames, 0, 0));
        assertThat(drifting.quality().isLooping()).isFalse();
        assertThat(drifting.cleaned().quality().mean(Measure.SLIDING))
                .isLessThan(0.15f * drifting.quality().mean(Measure.SLIDING));
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 3, -3})
    void aDipIntoAFloorAtAnyHeightIsFoundAndLifted(float floor) {
        Take truth = Take.walking(4);
        int middle = truth.times.count() / 2;
        Take sunk = truth.moving((frames, frame) ->
                new Vector3f(0, floor - 0.06f * (float) Math.exp(-Math.pow((frame - middle) / 8.0, 2)), 0));
        assertThat(sunk.quality().floor().orElseThrow() / truth.body.legLength())
                .isCloseTo(floor, within(0.01));
        Fault worst = sunk.quality().worst(Measure.PENETRATION, 1).get(0);
        assertThat(worst.value()).isCloseTo(0.05f, within(0.012f));
        assertThat(worst.frame()).isCloseTo(middle, within(3));
        assertThat(sunk.cleaned().lowestSole()).isGreaterThan(floor - 0.02);
    }

    @Test
    void aCharacterThatStandsOnZeroIsLiftedToIt() {
        Take sunk = Take.walking(2).moving((frames, frame) -> new Vector3f(0, -0.05f, 0));
        assertThat(sunk.cleaned().lowestSole()).isGreaterThan(-0.015);
    }

    @Test
    void aGivenFloorIsKept() {
        Take walk = Take.walking(2);
        Clip lifted =
                Cleaner.of(walk.body).withFloor(0.05f * walk.body.legLength()).clean(walk.clip);
        assertThat(new Take(walk.body, lifted, walk.times).lowestSole()).isGreaterThan(0.035);
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 47, 54, 61, 68})
    void aKneeThatPopsForAFrameIsNamedAndSmoothed(int frame) {
        Take truth = Take.walking(4), popped = truth.bendingKnee(frame, frame, 25);
        Fault worst = popped.quality().worst(Measure.POPS, 1).get(0);
        assertThat(worst.frame()).isEqualTo(frame);
        assertThat(worst.joint()).isEqualTo(truth.body.joint(Slot.LEFT_LOWER_LEG));
        assertThat(worst.value()).isCloseTo(25, within(4f));
        assertThat(popped.cleaned().quality().value(Measure.POPS, frame)).isZero();
        assertThat(popped.cleaned().moved(truth, Slot.LEFT_FOOT)).isLessThan(0.4 * popped.moved(truth, Slot.LEFT_FOOT));
    }

    @Test
    void kneesThatSnapStraightInCaptureAreSmoothed() {
        Take walk = Take.real("cmu_07_01_walk");
        assertThat(walk.kneePops()).isPositive();
        assertThat(walk.cleaned().kneePops()).isZero();
    }

    @Test
    void aKneeBentBackwardIsBeyondAnatomy() {
        Take idle = Take.mannequin("idle");
        assertThat(idle.quality().worst(Measure.LIMITS, 1)).isEmpty();
        Fault worst =
                idle.bendingKnee(10, 12, -70).quality().worst(Measure.LIMITS, 1).get(0);
        assertThat(worst.joint()).isEqualTo(idle.body.joint(Slot.LEFT_LOWER_LEG));
        assertThat(worst.frame()).isBetween(10, 12);
    }

    @Test
    void slidingIsTheSpeedThatWasAdded() {
        Take walk = Take.walking(4);
        float pace = walk.at(walk.pose(walk.times.count() - 1), Slot.HIPS).distance(walk.at(walk.pose(0), Slot.HIPS))
                / walk.times.last();
        assertThat(walk.travelling(1.2f).quality().mean(Measure.SLIDING)).isCloseTo(0.2f * pace, within(0.03f));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5})
    void aClipOfAFewFramesSurvives(int frames) {
        Take walk = Take.walking(1);
        Take brief = new Take(walk.body, walk.clip, KeyTimes.evenly(frames, 1 / 30.0)).edited((pose, frame) -> {});
        assertThat(brief.cleaned().clip.duration()).isEqualTo(brief.clip.duration());
        assertThat(brief.cleaned().moved(brief, Slot.LEFT_FOOT)).isLessThan(0.02);
        assertThat(brief.quality().mean(Measure.SLIDING)).isFinite();
    }

    /** A clip on its body. Lengths are in legs. */
    private record Take(Humanoid body, Clip clip, KeyTimes times) {
        interface Shift {
            Vector3f at(int frames, int frame);
        }

        static Take real(String name) {
            Model model = Models.read(RealData.file("bvh/" + name + ".bvh"));
            Humanoid body = Humanoid.detect(model.skeleton());
            Clip clip = model.clips().get(0);
            return new Take(
                    body,
                    clip,
                    clip.curve(body.joint(Slot.HIPS), Property.ROTATION)
                            .orElseThrow()
                            .times());
        }

        static Take mannequin(String name) {
            Clip clip = Mannequin.model().clip(name);
            return new Take(Humanoid.detect(clip.skeleton()), clip, KeyTimes.spanning(clip.duration(), 1 / 30.0));
        }

        /** The mannequin's walk, carried forward at the speed of its flat foot. */
        static Take walking(int laps) {
            Take spot = mannequin("walk");
            int period = spot.times.count() - 1;
            float stride = 0, flattest = Float.MAX_VALUE;
            for (int frame = 0; frame < period; frame++) {
                Vector3f from = spot.at(spot.pose(frame), Slot.LEFT_FOOT),
                        to = spot.at(spot.pose(frame + 1), Slot.LEFT_FOOT);
                if (from.y + to.y < flattest) {
                    flattest = from.y + to.y;
                    stride = from.z - to.z;
                }
            }
            float step = stride;
            return new Take(spot.body, spot.clip, KeyTimes.evenly(laps * period + 1, spot.times.last() / period))
                    .edited((pose, frame) -> pose.set(spot.pose(frame % period)))
                    .moving((frames, frame) -> new Vector3f(0, 0, step * frame));
        }

        Take edited(ObjIntConsumer<Pose> edit) {
            ClipRecorder recorder = new ClipRecorder(clip.skeleton(), times);
            for (int frame = 0; frame < times.count(); frame++) {
                Pose pose = pose(frame);
                edit.accept(pose, frame);
                recorder.add(pose);
            }
            return new Take(body, recorder.build(clip.name()), times);
        }

        Take moving(Shift shift) {
            return edited((pose, frame) -> pose.setModelPosition(
                    body.joint(Slot.HIPS),
                    at(pose, Slot.HIPS).add(shift.at(times.count(), frame)).mul(body.legLength())));
        }

        Take travelling(float scale) {
            return moving((frames, frame) -> at(pose(frame), Slot.HIPS).mul(scale - 1, 0, scale - 1));
        }

        Take bendingKnee(int from, int to, float degrees) {
            int knee = body.joint(Slot.LEFT_LOWER_LEG);
            Vector3f hinge = body.hingeAxis(Slot.LEFT_LOWER_LEG, new Vector3f());
            return edited((pose, frame) -> {
                if (frame >= from && frame <= to) {
                    pose.setRotation(
                            knee,
                            pose.rotation(knee, new Quaternionf()).rotateAxis((float) Math.toRadians(degrees), hinge));
                }
            });
        }

        Take cleaned() {
            return new Take(body, Cleaner.of(body).clean(clip), times);
        }

        Quality quality() {
            return Cleaner.of(body).check(clip);
        }

        Sliding sliding() {
            return Sliding.of(body, clip);
        }

        long kneePops() {
            List<Integer> knees = List.of(body.joint(Slot.LEFT_LOWER_LEG), body.joint(Slot.RIGHT_LOWER_LEG));
            return quality().worst(Measure.POPS, 100).stream()
                    .filter(fault -> knees.contains(fault.joint()))
                    .count();
        }

        Pose pose(int frame) {
            return clip.sample(times.time(frame), new Pose(clip.skeleton()));
        }

        Vector3f at(Pose pose, Slot slot) {
            return pose.modelPosition(body.joint(slot), new Vector3f()).div(body.legLength());
        }

        double lowestSole() {
            List<Sole> soles = FEET.stream().map(foot -> Sole.of(body, foot)).toList();
            return -most(
                            this,
                            (pose, same) -> soles.stream()
                                    .mapToDouble(sole -> -Math.min(
                                            sole.heel(pose, new Vector3f()).y, sole.ball(pose, new Vector3f()).y))
                                    .max()
                                    .orElseThrow())
                    / body.legLength();
        }

        double moved(Take from, Slot slot) {
            return most(from, (a, b) -> at(a, slot).distance(at(b, slot)));
        }

        /** Away from pops of the trunk and neck, which are smoothed. */
        double headMoved(Take from) {
            SampledClip frames = Cleaner.of(body).contacts(from.clip).clip;
            BitSet popping = new BitSet();
            for (int joint : clip.skeleton().chain(body.joint(Slot.HIPS), body.joint(Slot.HEAD))) {
                float[] share = Pops.neighbourhood(Pops.local(frames, joint).sizes(), frames);
                IntStream.range(0, frames.count).filter(i -> share[i] > 0).forEach(i -> popping.set(frames.frame(i)));
            }
            return IntStream.range(0, times.count())
                    .filter(frame -> !popping.get(frame))
                    .mapToDouble(frame -> at(pose(frame), Slot.HEAD).distance(at(from.pose(frame), Slot.HEAD)))
                    .max()
                    .orElseThrow();
        }

        /** In degrees, in model space, and away from pops of the leg, which may be smoothed. */
        double turned(Take from, Slot foot) {
            int joint = body.joint(foot), hip = body.joint(Slot.LEFT_UPPER_LEG.on(foot.side()));
            List<Fault> pops = from.quality().worst(Measure.POPS, 100);
            double most = 0;
            for (int frame = 0; frame < times.count(); frame++) {
                float time = times.time(frame);
                if (pops.stream()
                        .noneMatch(pop -> (pop.joint() == hip || clip.skeleton().isAncestor(hip, pop.joint()))
                                && Math.abs(pop.time() - time) < 0.15f)) {
                    most = Math.max(
                            most,
                            Rotations.angle(
                                    pose(frame).modelRotation(joint, new Quaternionf()),
                                    from.pose(frame).modelRotation(joint, new Quaternionf())));
                }
            }
            return Math.toDegrees(most);
        }

        double most(Take other, ToDoubleBiFunction<Pose, Pose> measure) {
            double most = Double.NEGATIVE_INFINITY;
            for (int frame = 0; frame < times.count(); frame++) {
                most = Math.max(most, measure.applyAsDouble(pose(frame), other.pose(frame)));
            }
            return most;
        }
    }
}
