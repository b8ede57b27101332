package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Player;
import dev.sinew.clip.RootMotion;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.edit.ClipEditor;
import dev.sinew.edit.EditedClip;
import dev.sinew.edit.Edits;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.motion.Cleaner;
import dev.sinew.motion.Quality;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RealLoopsTest {
    private static final Edits FOR_GAME =
            Edits.NONE.loop().faceForward().atOrigin().rootMotion();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cmu_02_01_walk",
                "cmu_07_01_walk",
                "cmu_07_04_slow_walk",
                "cmu_08_07_walk_long_stride",
                "cmu_09_12_walk_back_sideways",
                "cmu_02_03_jog",
                "cmu_09_01_run",
                "accad_Female1_B03_Walk1",
                "accad_Female1_C03_Run",
                "100style_rushed"
            })
    void aWalkOrRunBecomesAForwardLoop(String name) {
        Model take = Takes.model(name);
        List<String> warnings = new ArrayList<>();
        Model model = reread(ModelEditor.of(FOR_GAME).edit(take, warnings::add));
        Clip loop = model.clips().get(0);
        Humanoid body = Humanoid.detect(model.skeleton());
        Vector3f[][] path = Takes.positions(loop, body.legLength());
        int last = path.length - 1, hips = body.joint(Slot.HIPS);
        Vector3f lap = new Vector3f(path[last][hips]).sub(path[0][hips]).mul(1, 0, 1);

        double gap = 0, atSeam = 0, elsewhere = 0;
        for (int joint = 0; joint < path[0].length; joint++) {
            gap = Math.max(gap, new Vector3f(path[0][joint]).add(lap).distance(path[last][joint]));
            atSeam = Math.max(
                    atSeam,
                    new Vector3f(path[1][joint])
                            .add(lap)
                            .add(path[last - 1][joint])
                            .fma(-2, path[last][joint])
                            .length());
            for (int frame = 1; frame < last; frame++) {
                elsewhere = Math.max(
                        elsewhere, Takes.acceleration(path, frame, joint).length());
            }
        }
        Vector3f forward = body.forward(new Vector3f());
        double heading = Math.toDegrees(lap.angle(forward));
        float slid = sliding(take), slides = sliding(model);
        double veer = veerInTenLaps(model, lap.mul(body.legLength(), new Vector3f())) / body.legLength();
        System.out.printf(
                "%s: %.2f s, gap %.5f, seam %.2f, heading %.2f, sliding %.3f to %.3f, veer %.5f%n",
                name, loop.duration(), gap, atSeam / elsewhere, heading, slid, slides, veer);
        assertThat(warnings).noneMatch(warning -> warning.contains("no cycle"));
        assertThat(loop.duration()).isBetween(0.5f, 2f);
        assertThat(gap).isLessThan(0.005);
        assertThat(atSeam).isLessThan(1.2 * elsewhere);
        assertThat(heading).isLessThan(10);
        assertThat(slides).isLessThanOrEqualTo(slid);
        assertThat(veer).isLessThan(0.01);
    }

    /** The run's ends are far apart, and the mend is spread over its contacts. The bound is that of retargeting. */
    @Test
    void smoothingAndLoopingKeepTheMeshsSolesOutOfTheFloor() {
        Model character = Models.read(RealData.file("characters/kenney_human.glb"));
        Clip run = ModelRetargeter.onto(character)
                .retarget(Takes.model("accad_Female1_C03_Run"))
                .get(0)
                .clip();
        Cleaner judge =
                Cleaner.forSkeleton(run.skeleton()).withMesh(character.mesh()).withFloor(0);
        Clip loop = Takes.edit(run, Edits.NONE.smooth(8).loop());
        assertThat(judge.check(loop).soleDepth().orElseThrow().max()).isLessThan(0.03f);
    }

    /** The two differ by a steady velocity alone. */
    @ParameterizedTest
    @ValueSource(strings = {"cmu_02_03_jog", "cmu_09_01_run", "accad_Female1_C03_Run", "cmu_07_01_walk"})
    void aLoopInPlaceSlidesAboutAsMuchAsWhenItTravels(String take) {
        Model character = Models.read(RealData.file("characters/sintel_ue.glb"));
        Clip run = ModelRetargeter.onto(character)
                .retarget(Takes.model(take))
                .get(0)
                .clip();
        Edits loop = Edits.NONE.smooth(8).loop().faceForward();
        Cleaner judge = Cleaner.forSkeleton(run.skeleton());
        float travelling = judge.check(Takes.edit(run, loop)).mean(Quality.Measure.SLIDING);
        assertThat(judge.check(Takes.edit(run, loop.inPlace())).mean(Quality.Measure.SLIDING))
                .isLessThan(travelling + 0.1f);
    }

    @Test
    void aLoopIsKeptWhole() {
        Clip walk = Mannequin.model().clip("walk"), again = Takes.edit(walk, Edits.NONE.loop());
        KeyTimes times = SampledClip.of(walk).times;
        assertThat(again.duration()).isEqualTo(walk.duration());
        assertThat(Takes.furthest(Takes.positions(walk, times, 1), Takes.positions(again, times, 1)))
                .isLessThan(1e-3);
    }

    /** Their seams are at a foot's strike, which is no sharper than the other foot's. */
    @ParameterizedTest
    @ValueSource(strings = {"walk", "jog", "run"})
    void anAnimatorsLoopIsNotMended(String name) {
        Clip loop =
                Models.read(RealData.file("fbx/characters/pab_locomotions.fbx")).clip(name);
        Humanoid body = Humanoid.detect(loop.skeleton());
        KeyTimes times = SampledClip.of(loop).times;
        Vector3f[][] before = Takes.positions(loop, times, 1);
        Vector3f[][] after = Takes.positions(Takes.edit(loop, Edits.NONE.loop()), times, 1);
        for (Slot slot : List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT, Slot.LEFT_HAND, Slot.HEAD)) {
            for (int frame = 0; frame < times.count(); frame++) {
                assertThat(after[frame][body.joint(slot)].distance(before[frame][body.joint(slot)]))
                        .as("%s in frame %d", slot, frame)
                        .isLessThan(1e-3f);
            }
        }
    }

    @Test
    void aLoopThatHitchesAtItsSeamIsMended() {
        Clip walk = Mannequin.model().clip("walk");
        int arm = Humanoid.detect(walk.skeleton()).joint(Slot.LEFT_UPPER_ARM);
        SampledClip frames = SampledClip.of(walk);
        int last = frames.times.count() - 1;
        Clip swung = frames.edited((pose, frame) -> pose.turnInModel(
                        arm, new Quaternionf().rotationX(2 * (float) Math.sin(Math.PI * frame / last))))
                .clip;
        Cleaner judge = Cleaner.forSkeleton(walk.skeleton());
        assertThat(judge.check(swung).seamDistance()).isLessThan(1e-3f);
        assertThat(judge.check(Takes.edit(swung, Edits.NONE.loop())).seamSpeed())
                .isLessThan(judge.check(swung).seamSpeed() / 2);
    }

    @Test
    void aLoopThatEndsAFrameShortGetsItsFirstFrameAgain() {
        Clip walk = Takes.edit(Takes.model("accad_Female1_B03_Walk1").clips().get(0), Edits.NONE.loop());
        Clip open = Takes.edit(walk, Edits.NONE.trim(0, walk.duration() - SampledClip.of(walk).step));
        assertThat(Takes.edit(open, Edits.NONE.loop()).duration()).isCloseTo(walk.duration(), within(1e-4f));
    }

    @Test
    void aClipWithNoCycleHasItsEndsBlendedAndSaysByHowMuch() {
        Clip lift = Takes.motion(Takes.model("accad_Female1_A05_PickUpBox"), 1.8f);
        Cleaner judge = Cleaner.forSkeleton(lift.skeleton());
        EditedClip blended = ClipEditor.forSkeleton(lift.skeleton()).edit(lift, Edits.NONE.loop());
        assertThat(blended.warnings().get(0))
                .contains(
                        "no cycle",
                        String.format(
                                Locale.ROOT, "%.3f legs", judge.check(lift).seamDistance()));
        assertThat(blended.clip().duration()).isEqualTo(lift.duration());
        assertThat(judge.check(blended.clip()).seamDistance()).isLessThan(0.001f);
    }

    private static Model reread(Model model) {
        return Models.read(new ByteArrayInputStream(Models.bytes(model, "loop.glb")), "loop.glb");
    }

    private static float sliding(Model model) {
        return Cleaner.forSkeleton(model.skeleton()).check(model.clips().get(0)).mean(Quality.Measure.SLIDING);
    }

    /** How far from ten times one lap's travel a player's root motion ends. */
    private static double veerInTenLaps(Model model, Vector3f lap) {
        Skeleton skeleton = model.skeleton();
        Clip clip = model.clips().get(0);
        RootMotion motion =
                new RootMotion(skeleton, ClipEditor.forSkeleton(skeleton).root(), new Vector3f(0, 1, 0));
        Player player = new Player(clip).looping(true).rootMotion(motion);
        Vector3f place = new Vector3f();
        Quaternionf facing = new Quaternionf();
        Pose pose = new Pose(skeleton);
        for (int step = 0; step < 370; step++) {
            player.advance(clip.duration() / 37, pose);
            motion.move(place, facing);
        }
        return place.distance(lap.mul(10));
    }
}
