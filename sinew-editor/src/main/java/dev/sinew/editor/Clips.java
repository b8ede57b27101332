package dev.sinew.editor;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Track;
import dev.sinew.io.BoneMap;
import dev.sinew.io.Model;
import dev.sinew.io.ModelEditor;
import dev.sinew.io.ModelRetargeter;
import dev.sinew.procedural.Generator;
import dev.sinew.rig.RigDefinition;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** Makes a work's clips: adds those that are retargeted or generated, and edits them. It keeps its latest results. */
final class Clips {
    private static final int KEPT = 32;

    /**
     * A motion on the character.
     *
     * @param start the time in the source at which the clip begins
     * @param scale the character's units for each of the source's
     * @param floor the height of the source's, in its units
     * @param hasFace whether the source has expressions or a gaze
     */
    record Retargeted(Clip clip, Clip source, float start, float scale, float floor, boolean hasFace) {}

    /**
     * A model in which one clip is edited.
     *
     * @param start the time in the unedited clip at which it begins
     * @param length that of the unedited clip
     */
    record Edited(Model model, float start, float length, List<String> warnings) {}

    private final Library library;
    private final Map<List<?>, Object> made = new LinkedHashMap<>(KEPT, 0.75f, true);

    Clips(Library library) {
        this.library = library;
    }

    /** The model with the clip on show made. The other added clips are there by name, but empty. */
    Model onShow(Work work) {
        return edited(work).model();
    }

    /** The same, with what the edits had to say. */
    Edited edited(Work work) {
        Model model = withAdded(work, index -> index == work.clip());
        ClipEdits edits = work.edits().get(work.entryName(model));
        return edits == null || model.clips().isEmpty()
                ? new Edited(model, 0, work.clipIn(model).duration(), List.of())
                : kept(
                        List.of(work.model(), work.clipIn(model), work.added(), edits, map(work, "humanoid")),
                        Edited.class,
                        () -> edit(work, model));
    }

    /** The model with all its clips made. */
    Model all(Work work, Consumer<String> warnings) {
        Model model = withAdded(work, index -> true);
        for (int clip = 0; clip < model.clips().size(); clip++) {
            Edited edited = edit(work.showing(clip), model);
            edited.warnings().forEach(warnings);
            retargeted(work.showing(clip))
                    .filter(Retargeted::hasFace)
                    .ifPresent(
                            motion -> warnings.accept(
                                    "clip \"" + motion.clip().name()
                                            + "\": the editor exports only its joints. `sinew retarget` keeps its expressions and gaze."));
            model = edited.model();
        }
        return model;
    }

    /** Where the clip on show came from, if it is retargeted. */
    Optional<Retargeted> retargeted(Work work) {
        int index = work.clip() - library.get(work.model()).clips().size();
        return index >= 0
                        && index < work.added().size()
                        && work.added().get(index).motion() != null
                ? Optional.of(retarget(work, work.added().get(index)))
                : Optional.empty();
    }

    private Model withAdded(Work work, IntPredicate wanted) {
        Model model = library.get(work.model());
        for (AddedClip added : work.added()) {
            model = model.withAddedClip(
                    wanted.test(model.clips().size())
                            ? make(work, added)
                            : Clip.builder(model.skeleton(), added.name()).build());
        }
        return model;
    }

    private Clip make(Work work, AddedClip added) {
        if (added.motion() != null) {
            return retarget(work, added).clip();
        }
        Skeleton skeleton = library.get(work.model()).skeleton();
        String kind = added.generate();
        return kept(List.of(work.model(), added, map(work, "humanoid")), Clip.class, () -> {
            if (added.take() != null) {
                return onSkeleton(work.showing(0).clipIn(library.get(added.take())), skeleton, added.name());
            }
            if (kind == null) {
                return Clip.builder(skeleton, added.name()).build();
            }
            Generator generator =
                    corrections(work).humanoid(skeleton).map(Generator::of).orElseGet(() -> Generator.of(skeleton));
            return GeneratedClips.make(generator, kind, added.settings()).toBuilder()
                    .name(added.name())
                    .build();
        });
    }

    /** A file may list the same joints in another order. */
    private static Clip onSkeleton(Clip take, Skeleton skeleton, String name) {
        boolean sameOrder = take.skeleton().names().equals(skeleton.names());
        Clip.Builder clip = Clip.builder(skeleton, name).duration(take.duration());
        for (Track track : take.tracks()) {
            int joint =
                    sameOrder ? track.joint() : skeleton.joint(take.skeleton().path(track.joint()));
            clip.track(new Track(joint, track.property(), track.curve()));
        }
        return clip.build();
    }

    private Retargeted retarget(Work work, AddedClip added) {
        Map<String, Object> map = map(work, "humanoid", "shape");
        map.put("controls", work.controls());
        return kept(List.of(work.model(), added, map), Retargeted.class, () -> {
            Model motion = library.get(Objects.requireNonNull(added.motion()));
            Clip source = work.showing(added.sourceClip()).clipIn(motion);
            Model alone = motion.clips().isEmpty() ? motion : motion.withOnlyClip(added.sourceClip());
            ModelRetargeter onto = ModelRetargeter.onto(
                            library.get(work.model()), BoneMap.parse(Json.write(map), Work.RIG))
                    .clipOptions(clip -> clip.dropCalibrationFrame(true));
            List<ModelRetargeter.Motion> moved = onto.retarget(alone);
            List<Clip> clips = onto.model(moved, "model.glb").clips();
            Clip clip =
                    clips.get(clips.size() - 1).toBuilder().name(added.name()).build();
            return new Retargeted(
                    clip,
                    source,
                    Math.max(0, source.duration() - clip.duration()),
                    onto.retargeter(alone).scale(),
                    moved.get(0).floor(),
                    moved.get(0).hasFace());
        });
    }

    private static Edited edit(Work work, Model model) {
        String name = work.entryName(model);
        List<String> warnings = new ArrayList<>();
        float[] start = {0};
        Model edited = Optional.ofNullable(work.edits().get(name))
                .flatMap(ClipEdits::beforeBake)
                .map(edits -> ModelEditor.of(edits)
                        .rig(corrections(work))
                        .clip(name)
                        .reportingTo(clip -> start[0] = clip.start())
                        .edit(model, warnings::add))
                .orElse(model);
        return new Edited(edited, start[0], work.clipIn(model).duration(), warnings);
    }

    /** A rig of just the work's corrections to the humanoid map. */
    static RigDefinition corrections(Work work) {
        Map<String, Object> rig = map(work, "humanoid");
        rig.put("components", List.of());
        return RigDefinition.of(Work.RIG, rig);
    }

    private static Map<String, Object> map(Work work, String... sections) {
        Map<String, Object> map = Json.members(work.rig());
        map.keySet().retainAll(List.of(sections));
        return map;
    }

    private synchronized <T> T kept(List<?> recipe, Class<T> type, Supplier<T> maker) {
        Object result = made.get(recipe);
        if (result == null) {
            result = maker.get();
            made.put(recipe, result);
            if (made.size() > KEPT) {
                made.remove(made.keySet().iterator().next());
            }
        }
        return type.cast(result);
    }
}
