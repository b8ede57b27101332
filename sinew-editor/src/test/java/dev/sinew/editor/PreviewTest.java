package dev.sinew.editor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.editor.guide.LimitGuides;
import dev.sinew.editor.scene.Scene;
import dev.sinew.editor.scene.Scenes;
import dev.sinew.io.BakedModel;
import dev.sinew.io.Model;
import dev.sinew.io.ModelBaker;
import dev.sinew.io.Models;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PreviewTest {
    private final Library library = new Library();

    @Test
    void scrubbingInAnyOrderGivesThePoseOfTheBakeInEveryScene() {
        for (Scene scene : Scenes.all()) {
            Work work = Work.of(scene, library);
            ModelBaker baker = work.baker(library.clips().onShow(work)).rig(work.definition(library));
            BakedModel baked = baker.bake();
            Clip clip = baked.model().clips().get(baked.clipIndex());
            KeyTimes times = baker.times();
            Playback playback = new Playback(baker.stage(), times);
            Random random = new Random(1);
            for (int i = 0; i < 6; i++) {
                // Neither a draft nor a time between keys may leave a trace.
                playback.seek(random.nextFloat() * times.last(), i % 2 == 0);
                float time = times.time(random.nextInt(times.count()));
                playback.seek(time, false);
                assertThat(farthestApart(playback.stage().solvedPose(), clip.sample(time, new Pose(clip.skeleton()))))
                        .as("%s at %s s", scene.card().id(), time)
                        .isLessThan(1e-5f);
            }
            assertThat(baked.warnings()).as(scene.card().id()).isEmpty();
        }
    }

    @Test
    void aBrokenComponentOrTargetIsLeftOutAndTheRestPlaysOn() {
        Map<String, Object> rig = Map.of(
                "targets", Map.of("lost", Map.of("parent", "noSuchBone")),
                "components",
                        List.of(
                                Map.of("type", "limb", "tip", "leftHnad"),
                                Map.of("type", "limb", "tip", "rightHand", "target", List.of(-0.3, 1.3, 0.3)),
                                Map.of("type", "limb", "softness", "much")));
        Preview preview = Preview.of(library, Work.of("body", rig, null), List.of());

        JsonNode frame =
                tree(preview.frame(new PoseSocket.Request(null, null, 1, false, null, false, false, false, null)));

        assertThat(preview.setup().get("problem")).asString().contains("targets.lost.parent");
        assertThat(frame.get("statuses").findValuesAsString("state")).containsExactly("broken", "active", "broken");
        assertThat(frame.at("/statuses/0/reason").asString())
                .startsWith("tip: ")
                .contains("leftHand");
        assertThat(frame.at("/statuses/1/reached").asBoolean()).isTrue();
    }

    private static JsonNode tree(Object message) {
        return Json.read(Json.write(message), JsonNode.class);
    }

    @Test
    void movingATargetInPlaceGivesTheDraftThatANewRigWould() {
        Map<String, Object> moved = Map.of("position", List.of(0.3, 1.4, 0.2), "rotation", List.of(0, 0.6, 0, 0.8));
        List<Handles.Source> handles = List.of(new Handles.Source("id", "grip", moved));
        PoseSocket.Request draft = new PoseSocket.Request(null, null, 1, true, null, false, false, false, null);
        Preview preview = Preview.of(library, reachingFor(Map.of("position", List.of(0.2, 1, 0.2))), List.of());
        preview.frame(draft);

        assertThat(preview.moveTargets(reachingFor(moved), handles)).isTrue();

        assertThat(preview.frame(draft).get("after"))
                .isEqualTo(Preview.of(library, reachingFor(moved), handles)
                        .frame(draft)
                        .get("after"));
        assertThat(preview.moveTargets(reachingFor(Map.of("parent", "head")), handles))
                .isFalse();
    }

    private static Work reachingFor(Map<String, Object> target) {
        Map<String, Object> limb = Map.of("type", "limb", "tip", "leftHand", "target", "grip");
        return Work.of("body", Map.of("targets", Map.of("grip", target), "components", List.of(limb)), null);
    }

    @Test
    void theFirstReleasesBoneKeysGiveTheSamePosesAndItsLengthGoesToTheClipOnShow() {
        Skeleton skeleton = library.get("body").skeleton();
        int elbow = skeleton.joint("leftLowerArm"), hips = skeleton.joint("hips");
        Work former = Json.read("""
                {"model": "body", "rig": {"components": []}, "clip": 1, "duration": 3, "boneKeys": [
                  {"clip": 1, "time": 0.5, "joints": {"%d": [0, 0.6, 0, 0.8]}},
                  {"clip": 0, "time": 1, "joints": {"%d": [0.1, 0.7, 0, 0.6, 0, 0, 0.8, 1, 1, 1]}}]}
                """.formatted(elbow, hips), Work.class);

        byte[] file = new Export(library, FormerWork.upgrade(former, library), none -> {}).bytes("a.glb", true, false);

        Model model = Models.read(new ByteArrayInputStream(file), "a.glb");
        Pose walk = model.clip("walk").sample(0.5f, new Pose(model.skeleton())),
                idle = model.clip("idle").sample(1, new Pose(model.skeleton()));
        assertThat(Rotations.angle(walk.rotation(elbow, new Quaternionf()), new Quaternionf(0, 0.6f, 0, 0.8f)))
                .isLessThan(1e-4f);
        assertThat(idle.translation(hips, new Vector3f()).distance(0.1f, 0.7f, 0))
                .isLessThan(1e-5f);
        assertThat(model.clip("walk").duration()).isEqualTo(3);
        assertThat(model.clip("idle").duration())
                .isEqualTo(library.get("body").clip("idle").duration());
    }

    @Test
    void aSplinesCurveAndASpringsSolidsAreDrawnWhereTheyAreInTheScene() {
        @SuppressWarnings("unchecked")
        Map<String, Object> rig = Json.read("""
                {"root": "place", "targets": {"place": {"position": [2, 0, 1], "rotation": [0, 0.6, 0, 0.8]}},
                 "components": [
                  {"type": "spline", "base": "tail1", "tip": "tail10", "points": [[2, 1, 0.5], [1, 1, 0]]},
                  {"type": "spring", "base": "neck1", "solids": [
                    {"target": [5, 0, 0], "solid": {"capsule": {"radius": 0.25, "length": 1}}},
                    {"target": [-5, 0, 0], "solid": {"box": {"size": [2, 4, 6]}}}]}]}
                """, Map.class);
        Preview preview = Preview.of(library, Work.of("spline", rig, null), List.of());

        JsonNode guides = tree(preview.frame(
                        new PoseSocket.Request(null, null, 0, false, null, false, false, false, null)))
                .get("guides");

        List<Vector3f> curve = points(guides, "curve"), solids = points(guides, "solid");
        assertThat(curve.get(curve.size() / 2).distance(2, 1, 0.5f)).isLessThan(1e-4f);
        assertThat(curve.get(curve.size() - 1).distance(1, 1, 0)).isLessThan(1e-4f);
        assertThat(solids)
                .filteredOn(point -> point.x > 0)
                .isNotEmpty()
                .allSatisfy(point -> assertThat(point.distance(5, Math.max(-0.5f, Math.min(0.5f, point.y)), 0))
                        .isCloseTo(0.25f, within(1e-4f)));
        assertThat(solids)
                .filteredOn(point -> point.x < 0)
                .isNotEmpty()
                .allSatisfy(point -> assertThat(point.add(5, 0, 0).absolute().distance(1, 2, 3))
                        .isLessThan(1e-4f));
    }

    private static List<Vector3f> points(JsonNode guides, String role) {
        List<Vector3f> points = new ArrayList<>();
        for (JsonNode guide : guides) {
            JsonNode numbers = guide.get("points");
            for (int i = 0; guide.get("role").asString().equals(role) && i < numbers.size(); i += 3) {
                points.add(new Vector3f(
                        numbers.get(i).floatValue(),
                        numbers.get(i + 1).floatValue(),
                        numbers.get(i + 2).floatValue()));
            }
        }
        return points;
    }

    @Test
    void aConesRimLiesAtItsAngleFromTheBone() {
        Skeleton skeleton = library.get("playground").skeleton();
        int joint = skeleton.joint("link3");
        Limits limits =
                Limits.builder(skeleton).set(joint, JointLimit.cone(0.5f)).build();
        Pose rest = new Pose(skeleton);

        List<Float> rim = LimitGuides.of(limits, rest, joint).stream()
                .filter(guide -> guide.role().equals("limit"))
                .findFirst()
                .orElseThrow()
                .points();

        assertThat(rim).isNotEmpty();
        for (int i = 0; i < rim.size(); i += 3) {
            Vector3f spoke = new Vector3f(rim.get(i), rim.get(i + 1), rim.get(i + 2))
                    .sub(rest.modelPosition(joint, new Vector3f()));
            assertThat(spoke.angle(new Vector3f(0, 1, 0))).isCloseTo(0.5f, within(0.01f));
        }
    }

    private static float farthestApart(Pose a, Pose b) {
        float farthest = 0;
        for (int joint = 0; joint < a.skeleton().jointCount(); joint++) {
            farthest = Math.max(
                    farthest, a.modelPosition(joint, new Vector3f()).distance(b.modelPosition(joint, new Vector3f())));
        }
        return farthest;
    }
}
