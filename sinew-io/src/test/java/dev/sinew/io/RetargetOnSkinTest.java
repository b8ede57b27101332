package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.avoid.Avoid;
import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.motion.Cleaner;
import dev.sinew.motion.Measurement;
import dev.sinew.motion.Quality;
import dev.sinew.retarget.Controls;
import dev.sinew.retarget.Retargeter;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Garbage;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Retargeted clips, judged by the character's skinned mesh. Lengths are in legs. */
class RetargetOnSkinTest {
    private static final Map<String, Model> MODELS = new ConcurrentHashMap<>();
    private static final String ARTIST = "characters/m2m_human_addon_ue.glb";

    private static Model model(String file) {
        return MODELS.computeIfAbsent(file, name -> Models.read(RealData.file(name)));
    }

    private record Result(Model character, Humanoid body, Clip clip) {
        static Result of(Model source, String clip, String character, Consumer<Retargeter> options) {
            Model onto = model("characters/" + character);
            Clip moved = ModelRetargeter.onto(onto)
                    .clip(clip)
                    .options(options)
                    .retarget(source)
                    .get(0)
                    .clip();
            return new Result(onto, Humanoid.detect(onto.skeleton()), moved);
        }

        static Result of(String capture, String character, Consumer<Retargeter> options) {
            return of(model("bvh/" + capture + ".bvh"), "0", character, options);
        }

        Quality quality() {
            return Cleaner.of(body).withFloor(0).withMesh(character.mesh()).check(clip);
        }

        Pose pose(float time) {
            return clip.sample(time, new Pose(body.skeleton()));
        }

        Vector3f at(float time, Slot slot) {
            return pose(time).modelPosition(body.joint(slot), new Vector3f()).div(body.legLength());
        }

        /** Between the nearest vertices of two parts. */
        double gap(float time, Slot one, Slot other) {
            List<Vector3f> others = skin(time, other);
            return skin(time, one).stream()
                            .flatMapToDouble(point -> others.stream().mapToDouble(point::distance))
                            .min()
                            .orElseThrow()
                    / body.legLength();
        }

        private List<Vector3f> skin(float time, Slot slot) {
            SkinnedMesh mesh = character.mesh();
            Pose pose = pose(time);
            int top = body.joint(slot);
            return IntStream.range(0, mesh.vertexCount())
                    .filter(vertex ->
                            mesh.mainJoint(vertex) == top || body.skeleton().isAncestor(top, mesh.mainJoint(vertex)))
                    .mapToObj(vertex -> mesh.position(vertex, pose, new Vector3f()))
                    .toList();
        }
    }

    private static float worst(Measurement measurement) {
        return measurement.worst(1).stream()
                .map(Quality.Fault::value)
                .findFirst()
                .orElse(0f);
    }

    private static void assertLooksRight(Model source, String character) {
        Quality quality = Result.of(source, "0", character, options -> {}).quality();
        Quality own = Cleaner.of(Humanoid.detect(source.skeleton()))
                .check(source.clips().get(0));
        assertThat(quality.selfIntersection().orElseThrow().mean()).as("inside").isLessThan(0.04f);
        assertThat(worst(quality.soleDepth().orElseThrow())).as("soles").isLessThan(0.03f);
        assertThat(worst(quality.measurement(Quality.Measure.POPS)))
                .as("pops")
                .isLessThan(worst(own.measurement(Quality.Measure.POPS)) + 5);
    }

    @ParameterizedTest
    @CsvSource({
        "cmu_02_01_walk, godette_vrm0.vrm",
        "cmu_02_01_walk, kaykit_knight.glb",
        "cmu_09_01_run, kaykit_knight.glb"
    })
    void armsStayOutOfTheBodyAndSolesOutOfTheFloorWithNoNewPop(String capture, String character) {
        assertLooksRight(model("bvh/" + capture + ".bvh"), character);
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"quaternius_female_ue.glb", "godette_vrm0.vrm", "kenney_human.glb", "RobotExpressive.glb"})
    void soDoTheyInACrouchABoxLiftAndADance(String character) {
        for (String capture :
                List.of("accad_Female1_B24_WalkToCrouch", "accad_Female1_A05_PickUpBox", "rokoko_dance")) {
            assertLooksRight(model("bvh/" + capture + ".bvh"), character);
        }
    }

    @Test
    void withoutAvoidanceWideHipsSwallowTheHands() {
        Result plain = Result.of("cmu_02_01_walk", "godette_vrm0.vrm", options -> options.avoid(false));
        assertThat(plain.quality().selfIntersection().orElseThrow().mean()).isGreaterThan(0.3f);
    }

    @ParameterizedTest
    @ValueSource(strings = {"godette_vrm0.vrm", "kenney_human.glb", "quaternius_female_ue.glb"})
    void aHandThatScratchesTheHeadScratchesOneOfAnySize(String character) {
        Result result = Result.of(model(ARTIST), "Confused", character, options -> {});
        assertThat(result.gap(1.2f, Slot.RIGHT_HAND, Slot.HEAD)).isLessThan(0.06);
        assertThat(result.quality().selfIntersection().orElseThrow().mean()).isLessThan(0.04f);
    }

    @Test
    void inAMirrorItIsTheOtherHand() {
        Result result = Result.of(model(ARTIST), "Confused", "godette_vrm0.vrm", options -> options.mirror(true));
        assertThat(result.gap(1.2f, Slot.LEFT_HAND, Slot.HEAD)).isLessThan(0.06);
        assertThat(result.at(1.2f, Slot.LEFT_HAND).distance(result.at(1.2f, Slot.LEFT_UPPER_ARM)))
                .isLessThan(result.at(1.2f, Slot.LEFT_HAND).distance(result.at(1.2f, Slot.RIGHT_UPPER_ARM)));
    }

    @Test
    void aHugeHeadStaysOutOfTheFloorInABoxLift() {
        Result result = Result.of("accad_Female1_A05_PickUpBox", "RobotExpressive.glb", options -> {});
        assertThat(worst(result.quality().bodyDepth().orElseThrow())).isLessThan(0.05f);
    }

    @Test
    void aTrunkThatIsOnePieceBowsWithItsHeadAndArmsOn() {
        Result result = Result.of(model(ARTIST), "Bow", "RobotExpressive.glb", options -> {});
        Pose standing = result.body.referencePose(new Pose(result.body.skeleton())), bowing = result.pose(1.6f);
        int hips = result.body.joint(Slot.HIPS), neck = result.body.joint(Slot.NECK);
        Vector3f socket = standing.pointFromModel(hips, standing.modelPosition(neck, new Vector3f()), new Vector3f());
        assertThat(bowing.pointToModel(hips, socket, socket).distance(bowing.modelPosition(neck, new Vector3f())))
                .isLessThan(0.05f * result.body.legLength());
        Vector3f trunk = result.at(1.6f, Slot.NECK).sub(result.at(1.6f, Slot.HIPS));
        assertThat(Math.toDegrees(trunk.angle(new Vector3f(0, 1, 0)))).isGreaterThan(30);
    }

    /** From 4 s on, the actor stands with a box between the hands. */
    @Test
    void handsThatCarryABoxKeepTheirSpacing() {
        Model source = model("bvh/accad_Female1_A05_PickUpBox.bvh");
        Result actor = new Result(
                source, Humanoid.detect(source.skeleton()), source.clips().get(0));
        Result result = Result.of(source, "0", "kenney_human.glb", options -> {});
        DoubleSummaryStatistics ratios = IntStream.range(0, 12)
                .mapToDouble(i -> {
                    float time = 3.2f + 0.1f * i;
                    return result.at(time, Slot.LEFT_HAND).distance(result.at(time, Slot.RIGHT_HAND))
                            / actor.at(time, Slot.LEFT_HAND).distance(actor.at(time, Slot.RIGHT_HAND));
                })
                .summaryStatistics();
        assertThat(ratios.getMax() / ratios.getMin()).isLessThan(1.05);
    }

    @ParameterizedTest
    @CsvSource({"Walk_Formal_Loop, kaykit_knight.glb", "Jog_Fwd_Loop, godot_platformer_robot.glb"})
    void aLoopStillLoops(String name, String character) {
        Model library = model("characters/quaternius_ual/AnimationLibrary_Godot_Standard.gltf");
        Result source = new Result(library, Humanoid.detect(library.skeleton()), library.clip(name));
        assertThat(seam(Result.of(library, name, character, options -> {}))).isLessThan(seam(source) + 3);
    }

    /** In degrees. */
    private static double seam(Result result) {
        Pose first = result.pose(0), last = result.pose(result.clip.duration());
        return result.body.joints().values().stream()
                .mapToDouble(joint -> Trig.degrees(Rotations.angle(
                        first.rotation(joint, new Quaternionf()), last.rotation(joint, new Quaternionf()))))
                .max()
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RiggedFigure.glb",
                "CesiumMan.glb",
                "godette_vrm0.vrm",
                "cool_loops_vrm0.vrm",
                "godot_platformer_robot.glb"
            })
    void aBodyAsItWasModelledCollidesWithNothing(String character) {
        Humanoid body = Humanoid.detect(model("characters/" + character).skeleton());
        Rig rig = new Rig(body);
        rig.add(Avoid.of(body));
        Pose standing = body.referencePose(new Pose(body.skeleton()));
        assertThat(rig.solve(standing, 0, new Pose(body.skeleton())).locals())
                .containsExactly(standing.locals(), within(0.01f));
    }

    @Test
    void fingersThatTheSourceLacksAreRelaxed() {
        Result result = Result.of("accad_Female1_A01_Stand", "quaternius_male_ue.glb", options -> {});
        Vector3f knuckle = result.at(1, Slot.LEFT_MIDDLE_PROXIMAL),
                middle = result.at(1, Slot.LEFT_MIDDLE_INTERMEDIATE);
        float bend = result.at(1, Slot.LEFT_MIDDLE_DISTAL).sub(middle).angle(middle.sub(knuckle));
        assertThat(Math.toDegrees(bend)).isBetween(15.0, 45.0);
    }

    @Test
    void aFrameWithAvoidanceAllocatesNothing() {
        Model source = model(ARTIST), knight = model("characters/kaykit_knight.glb");
        Retargeter retargeter = ModelRetargeter.onto(knight).retargeter(source);
        Pose from = new Pose(source.skeleton()), pose = new Pose(knight.skeleton());
        Clip[] clips = {source.clip("Confused"), source.clip("Crawl"), source.clip("Shivering")};
        assertThat(Garbage.bytes(
                        270,
                        frame -> retargeter.retarget(
                                clips[frame / 90 % 3].sample(frame % 90 / 30f, from), 1 / 30f, pose)))
                .isZero();
    }

    @Test
    void aMapFileHoldsTheAnimatorsControls() {
        Model walk = model("bvh/cmu_02_01_walk.bvh"), mannequin = Mannequin.model();
        BoneMap map = BoneMap.parse("""
                { "controls": { "armSpacing": 20, "stanceWidth": 0.2, "turns": { "head": [0, 30, 0] },
                                "effectors": { "leftHand": { "reachT": 0.5, "pull": 1 }, "leftLowerArm": { "resist": 0.5 } } } }
                """, "map.json");
        Controls controls = Controls.NONE
                .withArmSpacing(Trig.radians(20))
                .withStanceWidth(0.2f)
                .withTurn(mannequin.skeleton().joint("head"), new Vector3f(0, Trig.radians(30), 0))
                .withReach(Slot.LEFT_HAND, 0.5f, 0)
                .withPull(Slot.LEFT_HAND, 1)
                .withResist(Slot.LEFT_LOWER_ARM, 0.5f);
        Function<ModelRetargeter, float[]> posed = onto -> onto.retarget(walk)
                .get(0)
                .clip()
                .sample(1, new Pose(mannequin.skeleton()))
                .locals();
        assertThat(posed.apply(ModelRetargeter.onto(mannequin, map)))
                .containsExactly(
                        posed.apply(ModelRetargeter.onto(mannequin).options(options -> options.controls(controls))),
                        within(1e-4f));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"armSpaceing\": 5} | controls: unknown key \"armSpaceing\". Did you mean \"armSpacing\"?",
                "{\"stanceWidth\": 20} | controls: the stance width is 20.0; it must be from -1 to 1",
                "{\"turns\": {\"head\": 30}} | controls: turns.head: expected degrees about [left, up, forward]",
                "{\"effectors\": {\"leftHand\": {\"pull\": 2}}} | controls: effectors.leftHand: pull is 2.0"
            })
    void aMistakeInTheControlsNamesItsPlace(String controls, String message) {
        BoneMap map = BoneMap.parse("{\"controls\": " + controls + "}", "map.json");
        assertThatThrownBy(() -> ModelRetargeter.onto(Mannequin.model(), map))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("map.json: " + message);
    }
}
