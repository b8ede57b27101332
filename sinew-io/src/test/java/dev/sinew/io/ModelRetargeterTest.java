package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.ModelRetargeter.Motion;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.TwoBoneSolver;
import dev.sinew.testing.NodeJudges;
import dev.sinew.testing.RealData;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelRetargeterTest {
    private static final String FOX = """
            {"chains": {"hips": "b_Hip_01", "spine": ["b_Spine01_02", "b_Head_05"], "tail": ["b_Tail01_012", "b_Tail03_014"]}}""";

    private static Model real(String file) {
        return Models.read(RealData.file(file));
    }

    private static Model written(ModelRetargeter onto, Model source, String name) {
        byte[] bytes = Models.bytes(onto.model(onto.retarget(source), name), name);
        return Models.read(new ByteArrayInputStream(bytes), name);
    }

    private static Model figure(float thigh, float shin) {
        Skeleton.Builder body = Skeleton.builder();
        int hips = body.add("Hips", Skeleton.NONE, 0, thigh + shin + 0.05f, 0);
        int chest = body.add("Spine", hips, 0, 0.3f, 0);
        body.add("Head", chest, 0, 0.3f, 0);
        for (String side : List.of("Left", "Right")) {
            float x = side.equals("Left") ? 1 : -1;
            int elbow = body.add(side + "ForeArm", body.add(side + "Arm", chest, 0.2f * x, 0.15f, 0), 0.3f * x, 0, 0);
            body.add(side + "Hand", elbow, 0.25f * x, 0, 0);
            int knee = body.add(side + "Leg", body.add(side + "UpLeg", hips, 0.1f * x, 0, 0), 0, -thigh, 0);
            body.add(side + "Foot", knee, 0, -shin, 0);
        }
        return Model.of("figure", body.build(), List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.glb", "out.bvh"})
    void plantedFeetStayPutInTheWrittenFile(String name) {
        Model tall = figure(0.5f, 0.5f);
        Humanoid actor = Humanoid.detect(tall.skeleton());
        KeyTimes times = KeyTimes.spanning(2, 1 / 30.0);
        ClipRecorder sway = new ClipRecorder(tall.skeleton(), times);
        for (float time : times.toArray()) {
            Pose pose = new Pose(tall.skeleton());
            pose.setTranslation(0, new Vector3f(0.1f * (float) Math.sin(Math.PI * time), 0.9f, 0));
            for (Slot foot : List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT)) {
                TwoBoneSolver.of(actor, foot)
                        .solve(pose, new Vector3f(foot == Slot.LEFT_FOOT ? 0.1f : -0.1f, 0.05f, 0));
                pose.setModelRotation(actor.joint(foot), new Quaternionf());
            }
            sway.add(pose);
        }
        Model out = written(ModelRetargeter.onto(figure(0.3f, 0.5f)), tall.withAddedClip(sway.build("sway")), name);
        int ankle = out.skeleton().joint("LeftFoot");
        Pose pose = new Pose(out.skeleton());
        Vector3f first = out.clips().get(0).sample(0, pose).modelPosition(ankle, new Vector3f());
        for (float time = 0; time <= 2; time += 0.01f) {
            Vector3f at = out.clips().get(0).sample(time, pose).modelPosition(ankle, new Vector3f());
            assertThat(at.distance(first)).isLessThan(1e-3f);
        }
    }

    @Test
    void theCharacterAndItsClipsAreKept() {
        Model knight = real("characters/kaykit_knight.glb");
        Model out = written(ModelRetargeter.onto(knight), real("bvh/cmu_09_01_run.bvh"), "out.glb");
        assertThat(new Pose(out.skeleton()).locals()).isEqualTo(new Pose(knight.skeleton()).locals());
        assertThat(out.skins())
                .usingRecursiveComparison()
                .ignoringFieldsOfTypes(Skeleton.class)
                .isEqualTo(knight.skins());
        assertThat(out.triangles().positions()).isEqualTo(knight.triangles().positions());
        assertThat(out.clips())
                .hasSize(knight.clips().size() + 1)
                .last()
                .extracting(Clip::name)
                .isEqualTo("cmu_09_01_run");
        assertThat(out.clips().get(0).tracks()).isEqualTo(knight.clips().get(0).tracks());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"characters/RobotExpressive.glb", "characters/CesiumMan.glb", "bvh/accad_Female1_C03_Run.bvh"})
    void withNoContactPassACharacterOntoItselfChangesNothing(String file) {
        Model source = real(file);
        List<Motion> motions = ModelRetargeter.onto(real(file))
                .options(each -> each.contacts(false))
                .retarget(source);
        Pose own = new Pose(source.skeleton()), moved = new Pose(source.skeleton());
        float leg = Humanoid.detect(source.skeleton()).legLength();
        for (int i = 0; i < motions.size(); i++) {
            for (float time : new float[] {0, 0.2f, 99}) {
                source.clips().get(i).sample(time, own);
                motions.get(i).clip().sample(time, moved);
                for (int joint = 0; joint < source.skeleton().jointCount(); joint++) {
                    assertThat(own.modelPosition(joint, new Vector3f())
                                    .distance(moved.modelPosition(joint, new Vector3f())))
                            .isLessThan(1e-4f * leg);
                }
            }
        }
    }

    @Test
    void skinThatIsWeightedToARootIsNotLeftBehind() {
        Model sintel = real("characters/sintel_ue.glb");
        Clip run = ModelRetargeter.onto(sintel)
                .retarget(real("bvh/cmu_09_01_run.bvh"))
                .get(0)
                .clip();
        Humanoid body = Humanoid.detect(sintel.skeleton());
        Pose end = run.sample(run.duration(), new Pose(sintel.skeleton()));
        Vector3f hips = end.modelPosition(body.joint(Slot.HIPS), new Vector3f());
        Vector3f root = end.modelPosition(sintel.skeleton().joint("root"), new Vector3f());
        assertThat(Math.hypot(hips.x, hips.z)).isGreaterThan(2 * body.legLength());
        assertThat(Math.hypot(hips.x - root.x, hips.z - root.z)).isLessThan(0.2 * body.legLength());
    }

    @Test
    void aRootThatHoldsNoSkinStaysWhereItIs() {
        Model man = real("characters/quaternius_male_ue.glb");
        Clip run = ModelRetargeter.onto(man)
                .retarget(real("bvh/cmu_09_01_run.bvh"))
                .get(0)
                .clip();
        assertThat(run.curve(man.skeleton().joint("root"), Property.TRANSLATION))
                .isEmpty();
    }

    @Test
    void onlyTheCmuCapturesHaveACalibrationFrame() {
        ModelRetargeter onto = ModelRetargeter.onto(Mannequin.model()).clipOptions(baker -> baker.range(0, 0));
        assertThat(onto.retarget(real("bvh/cmu_07_01_walk.bvh")).get(0).hasCalibrationFrame())
                .isTrue();
        assertThat(onto.retarget(real("bvh/cmu_05_20_dance_daz.bvh")).get(0).hasCalibrationFrame())
                .as("a T-pose that is blended out over five frames")
                .isTrue();
        assertThat(onto.retarget(real("bvh/fair_dab_zup.bvh")).get(0).hasCalibrationFrame())
                .isFalse();
        assertThat(onto.retarget(real("characters/kaykit_knight.glb"))).noneMatch(Motion::hasCalibrationFrame);
    }

    @ParameterizedTest
    @ValueSource(strings = {"godette_vrm0.vrm", "CesiumMan.glb"})
    void aVrmAnimationFacesAheadAndMovesOnlyItsHips(String character, @TempDir Path folder) {
        Model walk = real("bvh/cmu_09_01_run.bvh");
        Model out = written(ModelRetargeter.onto(real("characters/" + character)), walk, "run.vrma");
        Humanoid body = Humanoid.detect(out.skeleton());
        assertThat(out.skeleton().hints().slots()).containsKeys("hips", "spine", "leftHand", "rightFoot");
        assertThat(body.forward(new Vector3f()).z).isOne();
        assertThat(out.clips().get(0).tracks())
                .allMatch(track -> track.property() == Property.ROTATION || track.joint() == body.joint(Slot.HIPS));
        Likeness likeness = Likeness.of(
                Humanoid.detect(walk.skeleton()),
                walk.clips().get(0),
                body,
                out.clips().get(0));
        assertThat(likeness.limbDegrees()).isLessThan(10);
        assertThat(likeness.slidingRatio()).isLessThan(1.1);
        Models.write(out, folder.resolve("run.vrma"));
        assertThat(NodeJudges.validatorErrors(List.of(folder.resolve("run.vrma")))
                        .get(0))
                .isEmpty();
    }

    @Test
    void anAnimalFollowsAnotherByNamedChains() {
        Model fox = real("characters/Fox.glb");
        Skeleton.Builder lizard = Skeleton.builder();
        lizard.add("tail", lizard.add("body", Skeleton.NONE, 0, 0.1f, 0), 0, 0, -0.2f);
        Model model = Model.of("lizard", lizard.build(), List.of());
        Clip moved = ModelRetargeter.onto(model, BoneMap.parse("{\"chains\": {\"hips\": 0, \"tail\": \"tail\"}}", "a"))
                .sourceMap(BoneMap.parse(FOX, "b"))
                .clip("Run")
                .retarget(fox)
                .get(0)
                .clip();
        int tail = fox.skeleton().joint("b_Tail01_012");
        Quaternionf turn = fox.clip("Run")
                .sample(0.2f, new Pose(fox.skeleton()))
                .modelRotation(tail, new Quaternionf())
                .mul(new Pose(fox.skeleton())
                        .modelRotation(tail, new Quaternionf())
                        .conjugate());
        Quaternionf got = moved.sample(0.2f, new Pose(model.skeleton())).modelRotation(1, new Quaternionf());
        assertThat(Math.abs(got.dot(turn))).isGreaterThan(0.99999f);
    }

    @Test
    void aNonHumanoidIsToldWhatIsMissingAndHowToMapIt() {
        Model tube = real("characters/RiggedSimple.glb");
        assertThatThrownBy(() -> ModelRetargeter.onto(tube))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("RiggedSimple.glb", "leftUpperLeg", "\"humanoid\": {", "\"chains\"", "--map");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"chain": {}}                                | Did you mean "chains"
            {"leftHand": "x"}                            | Slots go under "humanoid"
            {"humanoid": {"leftHand": "nothing"}}        | no joint "nothing"
            {"chains": []}                               | chains: expected an object
            {"chains": {"tail": ["Head", "Hips"]}}       | chains.tail: "Hips" is not under "Head"
            {"chains": {"tail": 99}}                     | an index below
            {"chains": {"tail": null}}                   | expected a joint
            {"chains": {"hips": 0}, "up": "y"}           | up: expected [x, y, z]
            {"chains": {"hips": 0}, "up": [0, 0, 1]}     | two different directions
            {"reference": "Stand"}                       | no clip "Stand"
            """)
    void aBadMapNamesThePlaceAndTheCause(String text, String cause) {
        assertThatThrownBy(() -> BoneMap.parse(text, "map.json").applyTo(figure(0.5f, 0.5f)))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("map.json")
                .hasMessageContaining(cause);
    }
}
