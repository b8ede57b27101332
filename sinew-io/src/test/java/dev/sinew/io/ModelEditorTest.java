package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.edit.ClipEditor;
import dev.sinew.edit.EditedClip;
import dev.sinew.edit.Edits;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Original;
import dev.sinew.legs.Legs;
import dev.sinew.math.Rotations;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.NodeJudges;
import dev.sinew.testing.RealData;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class ModelEditorTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "bvh/cmu_07_01_walk.bvh",
                "characters/Fox.glb",
                "characters/CesiumMan.glb",
                "characters/m2m_snake.glb",
                "characters/InterpolationTest.glb"
            })
    void reducingHoldsItsBoundAtEveryFrame(String file) {
        Model model = Models.read(RealData.file(file)), reduced = reread(edit(model, Edits.NONE.reduce(0.002f)));
        Optional<Legs> legs = Legs.find(model.skeleton());
        for (int i = 0; i < model.clips().size(); i++) {
            Clip before = model.clips().get(i), after = reduced.clips().get(i);
            KeyTimes times = SampledClip.fullestKeys(before);
            float leg = legs.map(found -> found.length).orElse(size(model.skeleton()) / 2);
            assertThat(after.duration()).isEqualTo(before.duration());
            assertThat(Takes.furthest(Takes.positions(before, times, leg), Takes.positions(after, times, leg)))
                    .isLessThanOrEqualTo(0.002);
        }
        assertThat(bytes(reduced)).isLessThan(bytes(model) * (file.endsWith(".bvh") ? 0.5 : 1.01));
    }

    @ParameterizedTest
    @ValueSource(strings = {"characters/InterpolationTest.glb", "characters/Fox.glb"})
    void trimmingKeepsTheMotionOfEveryInterpolation(String file) {
        Model model = Models.read(RealData.file(file));
        for (Clip clip : model.clips()) {
            EditedClip cut = ClipEditor.forSkeleton(model.skeleton()).edit(clip, Edits.NONE.trim(0.13f, 0.61f));
            assertThat(cut.start()).isCloseTo(0.13f, within(0.021f));
            for (float time = 0; time < cut.clip().duration(); time += 0.017f) {
                assertThat(Takes.furthest(
                                Takes.positions(cut.clip(), KeyTimes.of(time), 1),
                                Takes.positions(clip, KeyTimes.of(time + cut.start()), 1)))
                        .isLessThan(1e-4 * size(model.skeleton()));
            }
        }
    }

    @Test
    void aLongSplineGainsNoKeys() {
        Clip walk = Mannequin.model().clip("walk");
        int hips = Humanoid.detect(walk.skeleton()).joint(Slot.HIPS);
        Curve wave = Curve.ofVectors(
                        KeyTimes.of(0, 10, 20, 30), Interpolation.LINEAR, 0, 1, 0, 5, 1, 0, 0, 1, 5, 0, 1, 0)
                .smoothed();
        Clip slow = Clip.builder(walk.skeleton(), "slow")
                .track(new Track(hips, Property.TRANSLATION, wave))
                .build();
        assertThat(Takes.edit(slow, Edits.NONE.reduce(0.002f)).tracks()).isEqualTo(slow.tracks());
    }

    @ParameterizedTest
    @ValueSource(strings = {"glb", "fbx"})
    void aFaceStaysInStepWithItsTrimmedClip(String format) {
        String name = "robot." + format;
        Model source = Models.read(RealData.file("characters/RobotExpressive.glb"));
        MorphTrack still =
                source.contents().morphTracks(source.clipIndex("Dance")).get(0);
        MorphTrack opening = new MorphTrack(still.node(), still.target(), KeyTimes.of(0, 2), new float[] {0, 1});
        Original original = source.contents().original();
        Original talking = new Original() {
            @Override
            public SkinnedMesh mesh(Skeleton skeleton) {
                return original.mesh(skeleton);
            }

            @Override
            public List<Appearance> appearances(Consumer<String> warnings) {
                return original.appearances(warnings);
            }

            @Override
            public List<MorphTarget> morphTargets() {
                return original.morphTargets();
            }

            @Override
            public List<MorphTrack> morphTracks(int clip) {
                return List.of(opening);
            }
        };
        Model made = new Model(
                name,
                new Contents(source.skeleton(), List.of(source.clip("Dance")), source.skins(), List.of(), talking));
        Model stored = Models.read(new ByteArrayInputStream(Models.bytes(made, name)), name);
        Model cut = Models.read(
                new ByteArrayInputStream(Models.bytes(edit(stored, Edits.NONE.trim(0.5f, 1.5f)), name)), name);
        assertThat(cut.clips().get(0).duration()).isCloseTo(1, within(0.03f));
        assertThat(cut.contents().morphTracks(0).stream()
                        .mapToDouble(track -> track.weightAt(0.2f))
                        .max()
                        .orElseThrow())
                .isCloseTo(0.35, within(0.02));
    }

    @Test
    void morphsAreTrimmedWithTheirClip() {
        Model robot = Models.read(RealData.file("characters/RobotExpressive.glb"));
        Model cut =
                reread(ModelEditor.of(Edits.NONE.trim(0.5f, 1.5f)).clip("Dance").edit(robot, warning -> {}));
        int dance = robot.clipIndex("Dance");
        assertThat(cut.clip("Dance").duration()).isCloseTo(1, within(0.03f));
        assertThat(cut.contents().morphTracks(dance))
                .hasSameSizeAs(robot.contents().morphTracks(dance))
                .isNotEmpty()
                .allMatch(track -> track.times().last() == cut.clip("Dance").duration());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bvh/accad_Female1_B03_Walk1.bvh",
                "characters/kaykit_knight.glb",
                "characters/RobotExpressive.glb"
            })
    void mirroredLimbsAreWhereTheirTwinsImagesWere(String file) {
        Model model = Models.read(RealData.file(file));
        Humanoid body = Humanoid.detect(model.skeleton());
        Clip clip = model.clips().stream()
                .filter(it -> it.name().contains("Walk"))
                .findFirst()
                .orElseThrow();
        KeyTimes times = SampledClip.of(clip).times;
        Vector3f[][] before = Takes.positions(clip, times, body.legLength());
        Vector3f[][] after = Takes.positions(Takes.edit(clip, Edits.NONE.mirror()), times, body.legLength());
        Vector3f left = body.up(new Vector3f()).cross(body.forward(new Vector3f()));
        int hips = body.joint(Slot.HIPS), last = before.length - 1;
        for (int frame = 0; frame <= last; frame++) {
            for (Slot slot : List.of(Slot.LEFT_FOOT, Slot.RIGHT_LOWER_LEG, Slot.LEFT_LOWER_ARM, Slot.HEAD)) {
                Vector3f image = new Vector3f(before[frame][body.joint(slot.mirror())])
                        .sub(before[0][hips])
                        .reflect(left);
                assertThat(new Vector3f(after[frame][body.joint(slot)])
                                .sub(after[0][hips])
                                .distance(image))
                        .as("%s", slot)
                        .isLessThan(0.05f);
            }
        }
    }

    @Test
    void inPlaceTakesOutTravelAndTurningAndKeepsTheSway() {
        Clip walk = turningWalk(), spot = Takes.edit(walk, Edits.NONE.inPlace());
        Humanoid body = Humanoid.detect(walk.skeleton());
        int hips = body.joint(Slot.HIPS);
        KeyTimes times = SampledClip.of(walk).times;
        Vector3f[][] path = Takes.positions(spot, times, body.legLength());
        assertThat(Stream.of(path)
                        .mapToDouble(at -> Math.abs(at[hips].x - path[0][hips].x))
                        .max()
                        .orElseThrow())
                .isBetween(0.005, 0.3);
        assertThat(Takes.furthest(new Vector3f[][] {path[0]}, new Vector3f[][] {path[path.length - 1]}))
                .isLessThan(1e-3);
    }

    @Test
    void rootMotionMovesNoJointAndPutsTravelAndTurningInTheRoot() {
        Clip walk = turningWalk();
        Model rooted = reread(edit(Model.of("turn", walk.skeleton(), List.of(walk)), Edits.NONE.rootMotion()));
        Clip clip = rooted.clips().get(0);
        Pose before = walk.sample(walk.duration(), new Pose(walk.skeleton())),
                after = clip.sample(walk.duration(), new Pose(clip.skeleton()));
        int root = ClipEditor.forSkeleton(rooted.skeleton()).root(),
                hips = Humanoid.detect(walk.skeleton()).joint(Slot.HIPS);
        for (int joint = hips; joint < walk.skeleton().jointCount(); joint++) {
            if (walk.skeleton().isAncestor(hips, joint)) {
                assertThat(after.modelPosition(
                                        clip.skeleton().joint(walk.skeleton().name(joint)), new Vector3f())
                                .distance(before.modelPosition(joint, new Vector3f())))
                        .isLessThan(1e-4f);
            }
        }
        assertThat(Rotations.angle(after.modelRotation(root, new Quaternionf()), new Quaternionf().rotateY(1.5f)))
                .isLessThan(1e-3f);
        assertThat(after.modelPosition(root, new Vector3f())
                        .distance(before.modelPosition(hips, new Vector3f()).mul(1, 0, 1)))
                .isLessThan(0.05f);
    }

    @Test
    void anFbxCharacterGetsARootToo() {
        Model man = Models.read(
                new ByteArrayInputStream(
                        Models.bytes(Models.read(RealData.file("characters/CesiumMan.glb")), "man.fbx")),
                "man.fbx");
        Model rooted = Models.read(
                new ByteArrayInputStream(Models.bytes(edit(man, Edits.NONE.rootMotion()), "man.fbx")), "man.fbx");
        assertThat(rooted.skeleton().names()).contains("Root");
        float time = SampledClip.of(man.clips().get(0)).times.time(12);
        assertThat(skin(rooted, time)).containsExactly(skin(man, time), within(0.002f * size(man.skeleton())));
    }

    @Test
    void aRootIsAddedToTheSkinAndTheMeshStaysAsItWas(@TempDir Path folder) {
        Model man = Models.read(RealData.file("characters/CesiumMan.glb")),
                rooted = reread(edit(man, Edits.NONE.rootMotion()));
        assertThat(rooted.skeleton().jointCount()).isEqualTo(man.skeleton().jointCount() + 1);
        assertThat(rooted.skeleton().hints().isSkinned(rooted.skeleton().joint("Root")))
                .isTrue();
        float time = SampledClip.of(man.clips().get(0)).times.time(12);
        assertThat(skin(rooted, time)).containsExactly(skin(man, time), within(1e-3f));
        assertThat(edit(rooted, Edits.NONE.rootMotion()).skeleton().jointCount())
                .isEqualTo(rooted.skeleton().jointCount());
        Models.write(rooted, folder.resolve("rooted.glb"));
        assertThat(NodeJudges.validatorErrors(List.of(folder.resolve("rooted.glb")))
                        .get(0))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Fox.glb", "RobotExpressive.glb", "kaykit_knight.glb"})
    void droppedAndReplacedClipsLeaveNoBytes(String file, @TempDir Path folder) {
        Model model = Models.read(RealData.file("characters/" + file)), one = reread(model.withOnlyClip(1));
        assertThat(skin(one, 0.3f)).containsExactly(skin(model.withOnlyClip(1), 0.3f));
        Model once = reread(edit(one, Edits.NONE.mirror())),
                thrice = reread(edit(reread(edit(once, Edits.NONE.mirror())), Edits.NONE.mirror()));
        assertThat(bytes(thrice)).isLessThan(1.01 * bytes(once));

        JsonNode json = new JsonMapper().readTree(Models.bytes(one, "one.gltf"));
        long needed = json.path("images")
                .valueStream()
                .mapToLong(image -> json.path("bufferViews")
                        .path(image.path("bufferView").asInt())
                        .path("byteLength")
                        .asLong())
                .sum();
        for (JsonNode accessor : json.path("accessors")) {
            int width = Map.of("SCALAR", 1, "VEC2", 2, "VEC3", 3, "VEC4", 4, "MAT4", 16)
                    .get(accessor.path("type").asString());
            int size = Map.of(5121, 1, 5123, 2, 5125, 4, 5126, 4)
                    .get(accessor.path("componentType").asInt());
            needed += accessor.path("count").asLong() * width * size + 3;
        }
        assertThat(json.path("buffers").path(0).path("byteLength").asLong()).isLessThanOrEqualTo(needed + 8);
        assertThat(bytes(one)).isLessThan(0.95 * bytes(model));
        Models.write(one, folder.resolve("one.glb"));
        List<List<String>> errors =
                NodeJudges.validatorErrors(List.of(RealData.file("characters/" + file), folder.resolve("one.glb")));
        assertThat(errors.get(1)).isSubsetOf(errors.get(0));
    }

    @Test
    void underAnUnknownExtensionNoIndexChanges() {
        JsonMapper mapper = new JsonMapper();
        ObjectNode json = (ObjectNode) mapper.readTree(Models.bytes(Mannequin.model(), "in.gltf"));
        json.putArray("extensionsUsed").add("ACME_cloth");
        Model model = Models.read(new ByteArrayInputStream(mapper.writeValueAsBytes(json)), "in.gltf");
        JsonNode out = mapper.readTree(Models.bytes(model.withOnlyClip(1), "out.gltf"));
        assertThat(out.path("accessors").size())
                .isEqualTo(json.path("accessors").size());
        assertThat(out.path("animations").get(0))
                .isEqualTo(json.path("animations").get(1));
        assertThat(out.at("/buffers/0/byteLength").asInt())
                .isLessThan(json.at("/buffers/0/byteLength").asInt());
        assertThat(skin(reread(model.withOnlyClip(1)), 0.3f)).containsExactly(skin(model.withOnlyClip(1), 0.3f));
    }

    /** Three laps of the mannequin's walk, along 1.5 radians of a circle. */
    private static Clip turningWalk() {
        Clip walk = Mannequin.model().clip("walk");
        int hips = Humanoid.detect(walk.skeleton()).joint(Slot.HIPS), lap = 30;
        ClipRecorder recorder = new ClipRecorder(walk.skeleton(), KeyTimes.evenly(3 * lap + 1, walk.duration() / lap));
        for (int frame = 0; frame <= 3 * lap; frame++) {
            Pose pose = walk.sample(walk.duration() * (frame % lap) / lap, new Pose(walk.skeleton()));
            Quaternionf turn = new Quaternionf().rotateY(0.5f * frame / lap);
            pose.setModelPosition(
                    hips,
                    pose.modelPosition(hips, new Vector3f())
                            .sub(2, 0, 0)
                            .rotate(turn)
                            .add(2, 0, 0));
            recorder.add(pose.turnInModel(hips, turn));
        }
        return recorder.build("turn");
    }

    private static float size(Skeleton skeleton) {
        Pose rest = new Pose(skeleton);
        Vector3f least = new Vector3f(Float.MAX_VALUE), most = new Vector3f(-Float.MAX_VALUE);
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            least.min(rest.modelPosition(joint, new Vector3f()));
            most.max(rest.modelPosition(joint, new Vector3f()));
        }
        return least.distance(most);
    }

    private static float[] skin(Model model, float time) {
        Pose pose = model.clips().get(0).sample(time, new Pose(model.skeleton()));
        return model.mesh().positions(pose, new float[3 * model.mesh().vertexCount()]);
    }

    private static Model edit(Model model, Edits edits) {
        return ModelEditor.of(edits).edit(model, warning -> {});
    }

    private static double bytes(Model model) {
        return Models.bytes(model, "out.glb").length;
    }

    private static Model reread(Model model) {
        return Models.read(new ByteArrayInputStream(Models.bytes(model, "out.glb")), "out.glb");
    }
}
