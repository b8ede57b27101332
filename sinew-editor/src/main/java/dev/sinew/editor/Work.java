package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.editor.scene.Scene;
import dev.sinew.editor.scene.Scenes;
import dev.sinew.io.Model;
import dev.sinew.io.ModelBaker;
import dev.sinew.rig.RigDefinition;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The page's document.
 *
 * @param model its id in the {@link Library}
 * @param rig the rig file's content, which holds all keys
 * @param groundModel the id of the file that the rig names as its mesh ground
 * @param clip the one on show, counting the model's own and then the added ones
 * @param fps as for {@code sinew bake}; null for the default
 * @param controls the animator's controls for retargeted clips, as in a bone map
 * @param edits by a clip's name in the rig's "clips"
 * @param duration with {@code boneKeys}, as the first release had them. {@link FormerWork} moves both into the rig.
 */
record Work(
        String model,
        Map<String, Object> rig,
        @Nullable String groundModel,
        int clip,
        @Nullable Double fps,
        List<AddedClip> added,
        Map<String, Object> controls,
        Map<String, ClipEdits> edits,
        @Nullable Float duration,
        List<BoneKey> boneKeys) {
    /** How errors name the rig. */
    static final String RIG = "rig";

    Work {
        Objects.requireNonNull(model, "model");
        Objects.requireNonNull(rig, "rig");
        // The page leaves out what is empty.
        added = List.copyOf(Objects.requireNonNullElse(added, List.of()));
        controls = Objects.requireNonNullElse(controls, Map.of());
        edits = Map.copyOf(Objects.requireNonNullElse(edits, Map.of()));
        boneKeys = List.copyOf(Objects.requireNonNullElse(boneKeys, List.of()));
    }

    static Work of(String model, Map<String, Object> rig, @Nullable String groundModel) {
        return new Work(model, rig, groundModel, 0, null, List.of(), Map.of(), Map.of(), null, List.of());
    }

    static Work of(Scene scene, Library library) {
        String id = scene.card().id();
        List<AddedClip> added = Scenes.generated(id).stream()
                .map(motion -> AddedClip.generated(motion.kind(), motion.kind(), motion.settings()))
                .toList();
        return FormerWork.upgrade(
                new Work(
                        id,
                        scene.rig().get(),
                        null,
                        scene.clip(),
                        null,
                        added,
                        Map.of(),
                        Map.of(),
                        scene.duration(),
                        List.of()),
                library);
    }

    /** With another rig, and nothing of the first release's. */
    Work withRig(Map<String, Object> other) {
        return new Work(model, other, groundModel, clip, fps, added, controls, edits, null, List.of());
    }

    Work withClips(List<AddedClip> otherAdded, Map<String, ClipEdits> otherEdits) {
        return new Work(model, rig, groundModel, clip, fps, otherAdded, controls, otherEdits, duration, boneKeys);
    }

    Work showing(int other) {
        return new Work(model, rig, groundModel, other, fps, added, controls, edits, duration, boneKeys);
    }

    RigDefinition definition(Library library) {
        return RigDefinition.of(RIG, rig, mesh -> {
            if (groundModel == null || !mesh.endsWith(library.get(groundModel).name())) {
                throw new InputException("the editor was not given \"" + mesh + "\". Choose it under Scene, Ground.");
            }
            return library.ground(groundModel);
        });
    }

    /** The rig as a clip has it: with that clip's targets in place of the rig's own, and without the other clips. */
    Work withTargetsOf(String entryName) {
        Map<String, Object> flat = Json.members(rig), targets = Json.members(rig.get("targets"));
        Map<String, Object> entry = Json.members(Json.members(rig.get("clips")).get(entryName));
        targets.putAll(Json.members(entry.remove("targets")));
        flat.put("targets", targets);
        flat.put("clips", Json.members(rig.get("clips")).containsKey(entryName) ? Map.of(entryName, entry) : Map.of());
        return withRig(flat);
    }

    /** The targets whose plain position or rotation differs from an earlier version's; none if anything else does. */
    List<String> targetsMovedSince(Work earlier) {
        Map<String, Object> now = Json.members(rig.get("targets")), then = Json.members(earlier.rig.get("targets"));
        if (!withoutTargets().equals(earlier.withoutTargets()) || !now.keySet().equals(then.keySet())) {
            return List.of();
        }
        List<String> changed = now.keySet().stream()
                .filter(name -> !Objects.equals(now.get(name), then.get(name)))
                .toList();
        return changed.stream().allMatch(name -> differInPlaceAlone(now.get(name), then.get(name)))
                ? changed
                : List.of();
    }

    private Work withoutTargets() {
        Map<String, Object> rest = Json.members(rig);
        rest.remove("targets");
        return withRig(rest);
    }

    private static boolean differInPlaceAlone(@Nullable Object target, @Nullable Object other) {
        Map<String, Object> a = Json.members(target), b = Json.members(other);
        Stream.of(a, b).forEach(fields -> fields.keySet().removeAll(Set.of("position", "rotation")));
        return a.equals(b) && !a.containsKey("keys");
    }

    /** A component's fields, in a rig that has built. */
    Map<String, Object> component(int index) {
        return Json.members(Json.items(rig.get("components")).get(index));
    }

    /** A baker of the clip on show, with no rig yet. */
    ModelBaker baker(Model clips) {
        ModelBaker baker = ModelBaker.of(clips);
        if (!clips.clips().isEmpty()) {
            baker.clip(checkedClip(clips, clip));
        }
        return fps != null ? baker.fps(fps) : baker;
    }

    /** The name of the clip on show, in the rig's "clips". */
    String entryName(Model clips) {
        return ModelBaker.entryName(clips, clips.clips().isEmpty() ? 0 : checkedClip(clips, clip));
    }

    /** The clip on show or, if the model has none, an empty one. */
    Clip clipIn(Model clips) {
        return clips.clips().isEmpty()
                ? Clip.builder(clips.skeleton(), entryName(clips)).build()
                : clips.clips().get(checkedClip(clips, clip));
    }

    private static int checkedClip(Model model, int index) {
        if (index < 0 || index >= model.clips().size()) {
            throw new InputException(model.name() + ": no clip " + index);
        }
        return index;
    }
}
