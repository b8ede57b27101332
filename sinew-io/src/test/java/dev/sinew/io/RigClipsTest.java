package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Player;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.motion.Stage;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rig file's "clips". */
class RigClipsTest {
    private static final Model MANNEQUIN = Mannequin.model();
    private static final Skeleton SKELETON = MANNEQUIN.skeleton();
    private static final RigDefinition STORED =
            RigFiles.read(Path.of("src/test/resources/dev/sinew/io/version-1-clips.rig.json"));

    @Test
    void aClipsTargetsParametersAndLengthReplaceTheRigsInThatClipAlone() {
        Model baked = ModelBaker.of(MANNEQUIN).rig(STORED).bake().model();

        assertThat(baked.clip("walk").duration()).isEqualTo(2);
        assertThat(at(baked.clip("walk"), 1, "leftHand").distance(0.25f, 1.3f, 0.325f))
                .isLessThan(1e-3f);
        assertThat(baked.clip("idle").duration())
                .isEqualTo(MANNEQUIN.clip("idle").duration());
        assertThat(at(baked.clip("idle"), 1, "leftHand").distance(at(MANNEQUIN.clip("idle"), 1, "leftHand")))
                .isLessThan(1e-5f);
    }

    @Test
    void aChosenClipAndDurationComeFirst() {
        assertThat(ModelBaker.of(MANNEQUIN)
                        .rig(STORED)
                        .clip("idle")
                        .bake()
                        .model()
                        .clip("walk"))
                .isSameAs(MANNEQUIN.clip("walk"));
        assertThat(ModelBaker.of(MANNEQUIN)
                        .rig(STORED)
                        .clip("walk")
                        .duration(3)
                        .times()
                        .last())
                .isEqualTo(3);
    }

    @Test
    void boneKeysEaseFromOneOffsetToTheNextAndHoldAtTheEnds() {
        Clip baked = ModelBaker.of(MANNEQUIN)
                .rig(STORED)
                .clip("walk")
                .fps(40)
                .bake()
                .model()
                .clip("walk");
        int head = SKELETON.joint("head");
        float whole = 2 * (float) Math.asin(0.6);
        // A quarter of the way, smoothstep has gone 5/32.
        Map<Float, Float> shares = Map.of(0f, 0f, 0.5f, 0f, 0.75f, 5f / 32, 1f, 0.5f, 1.5f, 1f, 2f, 1f);
        shares.forEach((time, share) -> {
            Pose plain = new Player(MANNEQUIN.clip("walk")).seek(time).sample(new Pose(SKELETON));
            Pose keyed = baked.sample(time, new Pose(SKELETON));
            Quaternionf expected = plain.rotation(head, new Quaternionf()).rotateY(share * whole);
            assertThat(Rotations.angle(keyed.rotation(head, new Quaternionf()), expected))
                    .as("at %s", time)
                    .isLessThan(0.01f);
            assertThat(keyed.translation(head, new Vector3f()).y - plain.translation(head, new Vector3f()).y)
                    .isCloseTo(0.02f * share, within(1e-5f));
            assertThat(keyed.scale(head, new Vector3f()).x).isCloseTo(1 + 0.1f * share, within(1e-5f));
        });
    }

    @Test
    void aRunningRigSwitchesClipsAndBack() {
        Rig rig = STORED.newRig(SKELETON);
        STORED.switchClip(rig, "walk");
        Vector3f hand = rig.solve(new Pose(SKELETON), 0, new Pose(SKELETON))
                .modelPosition(SKELETON.joint("leftHand"), new Vector3f());
        assertThat(hand.distance(0.2f, 1.4f, 0.35f)).isLessThan(1e-3f);

        STORED.switchClip(rig, "idle");
        assertThat(rig.parameter("hold").valueAt(0)).isZero();

        RigDefinition moved =
                parse("'targets': {'cup': {}}, 'clips': {'walk': {'targets': {'cup': {'parent': 'head'}}}}");
        assertThatThrownBy(() -> moved.switchClip(moved.newRig(SKELETON), "walk"))
                .hasMessageContaining("forClip");
    }

    @Test
    void mistakesAreNamedWhereTheyStand() {
        assertThatThrownBy(() -> parse("'targets': {'cup': {}}, 'clips': {'walk': {'targets': {'cups': {}}}}"))
                .hasMessageContainingAll("clips.walk.targets.cups", "Did you mean \"cup\"");
        assertThatThrownBy(() -> parse("'clips': {'walk': {'duration': -1}}"))
                .hasMessageContaining("clips.walk.duration");
        RigDefinition noBone =
                parse("'clips': {'walk': {'bones': {'haed': {'keys': [{'time': 0, 'scale': [1, 1, 1]}]}}}}");
        assertThatThrownBy(() -> ModelBaker.of(MANNEQUIN).rig(noBone).bake())
                .hasMessageContainingAll("clips.walk.bones.haed", "head");
        assertThat(ModelBaker.of(MANNEQUIN)
                        .rig(parse("'clips': {'wakl': {}}"))
                        .clip("walk")
                        .bake()
                        .warnings())
                .singleElement()
                .asString()
                .contains("clips.wakl", "walk");
    }

    @Test
    void aModelWithNoClipIsBakedUntilItsLastKey() {
        RigDefinition keyed =
                parse("'clips': {'baked': {'bones': {'head': {'keys': [{'time': 1.5, 'position': [0, 1, 0]}]}}}}");
        assertThat(ModelBaker.of(Model.of("still", SKELETON, List.of()))
                        .rig(keyed)
                        .times()
                        .last())
                .isEqualTo(1.5f);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cmu_02_01_walk", "accad_Female1_B03_Walk1", "cmu_09_01_run"})
    void aTravellingTargetStaysAheadOfACapturedBody(String capture) {
        Model take = Models.read(RealData.file("bvh/" + capture + ".bvh"));
        Humanoid body = Humanoid.detect(take.skeleton());
        float leg = body.legLength();
        int hips = body.joint(Slot.HIPS);
        Vector3f ahead = body.referencePose(new Pose(take.skeleton()))
                .modelPosition(hips, new Vector3f())
                .fma(leg, body.forward(new Vector3f()));
        Rig rig = new Rig(body);
        Target target = rig.addTarget("ahead", Target.travelling().position(ahead));
        Clip clip = take.clips().get(0);
        Stage stage = new Stage(rig, clip);
        Vector3f way = clip.sample(0.9f * clip.duration(), new Pose(take.skeleton()))
                .modelPosition(hips, new Vector3f())
                .sub(clip.sample(0.1f, new Pose(take.skeleton())).modelPosition(hips, new Vector3f()))
                .normalize(leg);
        for (float share = 0.2f; share < 0.9f; share += 0.1f) {
            Vector3f
                    expected =
                            stage.stepTo(share * clip.duration())
                                    .modelPosition(hips, new Vector3f())
                                    .add(way),
                    found = new Vector3f();
            stage.locate(target, found);
            assertThat(Vectors.reject(found.sub(expected), body.up(new Vector3f()), found)
                            .length())
                    .isLessThan(0.3f * leg);
        }
    }

    private static RigDefinition parse(String members) {
        return RigFiles.parse(("{'components': [], " + members + "}").replace('\'', '"'), "test");
    }

    private static Vector3f at(Clip clip, float time, String joint) {
        return clip.sample(time, new Pose(SKELETON)).modelPosition(SKELETON.joint(joint), new Vector3f());
    }
}
