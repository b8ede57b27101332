package dev.sinew.editor;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Model;
import dev.sinew.io.ModelBaker;
import dev.sinew.retarget.Performer;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** What the page needs to know of a model besides its meshes. */
final class ModelInfo {
    private ModelInfo() {}

    static Map<String, Object> of(Model model) {
        Skeleton skeleton = model.skeleton();
        Optional<Humanoid> body = Humanoid.find(skeleton);
        List<Map<String, Object>> joints = IntStream.range(0, skeleton.jointCount())
                .mapToObj(joint -> Json.object(
                        "name", skeleton.name(joint),
                        "parent", skeleton.parent(joint),
                        "skinned", skeleton.hints().isSkinned(joint)))
                .toList();
        List<Map<String, Object>> clips = IntStream.range(0, model.clips().size())
                .mapToObj(index -> Json.object(
                        "name", model.clips().get(index).name(),
                        "entry", ModelBaker.entryName(model, index),
                        "duration", model.clips().get(index).duration()))
                .toList();
        return Json.object(
                "name", model.name(),
                "joints", joints,
                "clips", clips,
                "rest", Json.of(new Pose(skeleton)),
                "up", Json.of(body.map(found -> found.up(new Vector3f())).orElse(new Vector3f(0, 1, 0))),
                "forward",
                        Json.of(body.map(found -> found.forward(new Vector3f())).orElse(new Vector3f(0, 0, 1))),
                "slots", slots(body),
                "creature", body.isPresent() || Performer.find(skeleton).isPresent(),
                "warnings", model.warnings());
    }

    static Map<String, Integer> slots(Optional<Humanoid> body) {
        Map<String, Integer> slots = new LinkedHashMap<>();
        body.ifPresent(found -> found.joints().forEach((slot, joint) -> slots.put(slot.key(), joint)));
        return slots;
    }
}
