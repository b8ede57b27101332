package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.Clip;
import dev.sinew.edit.EditedClip;
import dev.sinew.edit.Edits;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Cut;
import dev.sinew.io.format.Face;
import dev.sinew.io.format.Original;
import dev.sinew.rig.RigDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Edits the clips of a model, as {@code sinew edit} does. Each edited clip replaces its source, whose morph animation is
 * cut with it. Once it is set up, any number of threads may use it.
 *
 * <pre>{@code
 * Model game = ModelEditor.of(Edits.NONE.loop().rootMotion()).clip("Take 1").rename("Walk").edit(model, System.err::println);
 * }</pre>
 */
public final class ModelEditor {
    private final Edits edits;
    private @Nullable RigDefinition rig;
    private @Nullable String chosenClip;
    private @Nullable String name;
    private boolean only;
    private Consumer<EditedClip> listener = clip -> {};

    private ModelEditor(Edits edits) {
        this.edits = edits;
    }

    /** Makes an editor that applies these edits to a model's clips. */
    public static ModelEditor of(Edits edits) {
        return new ModelEditor(edits);
    }

    /** Corrects the bone map by this rig's {@code humanoid}. */
    public ModelEditor rig(RigDefinition rig) {
        this.rig = rig;
        return this;
    }

    /** Edits just this clip, rather than all. */
    public ModelEditor clip(String nameOrIndex) {
        chosenClip = nameOrIndex;
        return this;
    }

    /** Renames the one clip that is edited. */
    public ModelEditor rename(String name) {
        this.name = name;
        return this;
    }

    /** Whether the clips that are not edited are dropped. Off by default. */
    public ModelEditor only(boolean only) {
        this.only = only;
        return this;
    }

    /** Tells the listener of each clip once it is edited. */
    @Internal
    public ModelEditor reportingTo(Consumer<EditedClip> listener) {
        this.listener = listener;
        return this;
    }

    /**
     * The model with its clips edited. For root motion, a skeleton that has no root joint gets one, named Root, and the
     * indices of the joints after it go up by one.
     *
     * @param warnings told what the user should know, such as how large a mend a clip with no cycle needed
     * @throws InputException if there is no such clip, the range is not in it, or the name is taken
     */
    public Model edit(Model model, Consumer<String> warnings) {
        if (model.clips().isEmpty()) {
            throw new InputException(model.name() + ": the file has no clip. Export it again with its animations.");
        }
        Model chosen = only && chosenClip != null ? model.withOnlyClip(model.clipIndex(chosenClip)) : model;
        List<Integer> indices = chosenClip != null && !only
                ? List.of(model.clipIndex(chosenClip))
                : IntStream.range(0, chosen.clips().size()).boxed().toList();
        try {
            if (name != null) {
                List<Clip> others = new ArrayList<>(chosen.clips());
                others.remove((int) indices.get(0));
                EditedModel.checkName(name, indices.size(), others);
            }
            EditedModel target = new EditedModel(
                    chosen, rig == null ? null : rig.humanoid(model.skeleton()).orElse(null), edits);
            Contents contents = target.model.contents();
            for (int index : indices) {
                EditedClip edited = target.edit(chosen.clips().get(index));
                Clip clip = edits.mirrors() ? withFaceMirrored(target, index, edited, warnings) : edited.clip();
                edited.warnings().forEach(warning -> warnings.accept("clip \"" + clip.name() + "\": " + warning));
                listener.accept(edited);
                contents = contents.withCutClip(
                        index, name == null ? clip : clip.toBuilder().name(name).build(), Cut.from(edited.start()));
            }
            return new Model(model.name(), contents);
        } catch (InputException e) {
            throw e.at(model.name());
        }
    }

    /** Joints that stand for expressions have been mirrored as places, which makes their weights negative. */
    private static Clip withFaceMirrored(EditedModel target, int index, EditedClip edited, Consumer<String> warnings) {
        Original original = target.model.contents().original();
        Face face = original.face(target.model.clips().get(index));
        if (face.isEmpty()) {
            return edited.clip();
        }
        Face.Shown shown = original.show(edited.clip(), target.edit(face, edited));
        shown.warning().ifPresent(warnings);
        return shown.clip();
    }
}
