package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.editor.scene.Scene;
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
 * @param rig the rig file's content
 * @param groundModel the id of the file that the rig names as its mesh ground
 * @param fps as for {@code sinew bake}; null for the default, as is {@code duration}
 * @param boneKeys what was keyed into the model's clips, oldest first
 */
record Work(
        String model,
        Map<String, Object> rig,
        @Nullable String groundModel,
        int clip,
        @Nullable Double fps,
        @Nullable Float duration,
        List<BoneKey> boneKeys) {
    /** How errors name the rig. */
    static final String RIG = "rig";

    Work {
        Objects.requireNonNull(model, "model");
        Objects.requireNonNull(rig, "rig");
        boneKeys = List.copyOf(boneKeys);
    }

    static Work of(Scene scene) {
        return new Work(scene.card().id(), scene.rig().get(), null, scene.clip(), null, scene.duration(), List.of());
    }

    RigDefinition definition(Library library) {
        return RigDefinition.of(RIG, rig, mesh -> {
            if (groundModel == null || !mesh.endsWith(library.get(groundModel).name())) {
                throw new InputException("the editor was not given \"" + mesh + "\". Choose it under Scene, Ground.");
            }
            return library.ground(groundModel);
        });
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
        return new Work(model, rest, groundModel, clip, fps, duration, boneKeys);
    }

    private static boolean differInPlaceAlone(@Nullable Object target, @Nullable Object other) {
        Map<String, Object> a = Json.members(target), b = Json.members(other);
        Stream.of(a, b).forEach(fields -> fields.keySet().removeAll(Set.of("position", "rotation")));
        return a.equals(b) && !a.containsKey("keys");
    }

    /** A component's fields, in a rig that has built. */
    Map<String, Object> component(int index) {
        return Json.members(((List<?>) Objects.requireNonNull(rig.get("components"))).get(index));
    }

    /** The model with the bone keys in its clips. */
    Model keyedModel(Library library) {
        Model keyed = library.get(model);
        for (BoneKey key : boneKeys) {
            keyed = key.writeInto(keyed, duration == null ? 0 : duration);
        }
        return keyed;
    }

    /** A baker with this work's choices, and no rig yet. */
    ModelBaker baker(Model keyed) {
        ModelBaker baker = ModelBaker.of(keyed);
        if (!keyed.clips().isEmpty()) {
            baker.clip(checkedClip(keyed, clip));
        }
        if (fps != null) {
            baker.fps(fps);
        }
        return duration != null ? baker.duration(duration) : baker;
    }

    /** A model's clip or, if it has none, an empty one. */
    static Clip clipOf(Model model, int index) {
        return model.clips().isEmpty()
                ? Clip.builder(model.skeleton(), "baked").build()
                : model.clips().get(checkedClip(model, index));
    }

    private static int checkedClip(Model model, int index) {
        if (index < 0 || index >= model.clips().size()) {
            throw new InputException(model.name() + ": no clip " + index);
        }
        return index;
    }
}
