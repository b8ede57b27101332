package dev.sinew.editor;

import dev.sinew.clip.Clip;
import dev.sinew.io.BakedModel;
import dev.sinew.io.Model;
import dev.sinew.io.ModelEditor;
import dev.sinew.io.Models;
import dev.sinew.io.format.Format;
import dev.sinew.io.internal.Formats;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the file that the page exports: the model with the clip on show, and every clip that was worked on, baked. */
final class Export {
    private final Library library;
    private final Work work;
    private final Consumer<String> warnings;

    Export(Library library, Work work, Consumer<String> warnings) {
        this.library = library;
        this.work = work;
        this.warnings = warnings;
    }

    /**
     * The file of this name.
     *
     * @param withIk false bakes only the bone keys, and leaves a clip that has none as it is
     * @param alone whether to drop all clips but the one on show
     */
    byte[] bytes(String name, boolean withIk, boolean alone) {
        boolean single = alone || Formats.is(name, Format::holdsOneClip);
        Model source = single ? library.clips().onShow(work) : library.clips().all(work, warnings);
        List<Work> clips = IntStream.range(0, Math.max(1, source.clips().size()))
                .mapToObj(work::showing)
                .filter(one -> one.clip() == work.clip() || (!single && isWorkedOn(one, source)))
                .toList();
        Model result = source;
        for (Work one : clips) {
            if (withIk || entry(one, source).containsKey("bones")) {
                Clip baked = bake(withIk ? one : withoutIk(one, source), source, clips.size() > 1);
                result = source.clips().isEmpty()
                        ? result.withAddedClip(baked)
                        : result.withReplacedClip(one.clip(), baked);
            }
        }
        for (Work one : clips) {
            result = finish(one, work.edits().get(one.entryName(source)), result);
        }
        return Models.bytes(
                single && !result.clips().isEmpty() ? result.withOnlyClip(work.clip()) : result, name, warnings);
    }

    private boolean isWorkedOn(Work one, Model source) {
        return one.clip() >= library.get(work.model()).clips().size()
                || !entry(one, source).isEmpty()
                || work.edits().containsKey(one.entryName(source));
    }

    private static Map<String, Object> entry(Work one, Model source) {
        return Json.members(Json.members(one.rig().get("clips")).get(one.entryName(source)));
    }

    private static Work withoutIk(Work one, Model source) {
        Map<String, Object> entry = entry(one, source);
        entry.keySet().retainAll(List.of("bones", "duration"));
        return one.withRig(Json.object(
                "humanoid",
                one.rig().get("humanoid"),
                "clips",
                Map.of(one.entryName(source), entry),
                "components",
                List.of()));
    }

    private Clip bake(Work one, Model source, boolean amongOthers) {
        BakedModel baked = one.baker(source).rig(one.definition(library)).bake();
        String place = amongOthers ? one.entryName(source) + ": " : "";
        baked.warnings().stream()
                // Another clip's entry is no misspelling here, and the page's user has never seen a component's index.
                .filter(warning -> !warning.startsWith("clips."))
                // The starter rig's feet wait for a ground, as their lamp shows.
                .filter(warning -> !warning.endsWith("there is no ground"))
                .forEach(warning ->
                        warnings.accept(place + warning.replaceFirst("^components\\[\\d+] \\((.*?)\\) ", "$1 ")));
        return baked.model().clips().get(baked.clipIndex());
    }

    private Model finish(Work one, @Nullable ClipEdits edits, Model model) {
        if (edits == null || edits.afterBake().isEmpty() || model.clips().isEmpty()) {
            return model;
        }
        ModelEditor editor = ModelEditor.of(edits.afterBake().get())
                .rig(Clips.corrections(work))
                .clip(one.entryName(model));
        Optional.ofNullable(edits.rename()).ifPresent(editor::rename);
        return editor.edit(model, warnings);
    }
}
