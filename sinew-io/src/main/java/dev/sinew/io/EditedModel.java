package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.edit.ClipEditor;
import dev.sinew.edit.EditedClip;
import dev.sinew.edit.Edits;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.format.AddedRoot;
import dev.sinew.io.format.Face;
import dev.sinew.skeleton.Skeleton;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A model made ready for edits, with a root joint if they need one, and the editor of its clips. Immutable. */
final class EditedModel {
    final Model model;

    private final Edits edits;
    private final ClipEditor editor;
    private final @Nullable AddedRoot root;

    /** @param body null to detect it */
    EditedModel(Model source, @Nullable Humanoid body, Edits edits) {
        this.edits = edits;
        ClipEditor plain = body == null ? ClipEditor.forSkeleton(source.skeleton()) : ClipEditor.of(body);
        if (!edits.needsRoot() || plain.root() != Skeleton.NONE) {
            model = source;
            editor = plain;
            root = null;
            return;
        }
        AddedRoot added = new AddedRoot(source.skeleton(), plain.tops());
        root = added;
        model = ModelReader.model(source.name(), added.moved(source.contents()));
        Map<Slot, Integer> slots = new EnumMap<>(Slot.class);
        if (body != null) {
            body.joints().forEach((slot, joint) -> slots.put(slot, added.moved(joint)));
        }
        Skeleton skeleton = model.skeleton();
        editor = (body == null ? ClipEditor.forSkeleton(skeleton) : ClipEditor.of(Humanoid.detect(skeleton, slots)))
                .withRoot(added.joint);
    }

    /** Takes a clip of the source's skeleton to an edited one of the {@link #model}'s. */
    EditedClip edit(Clip clip) {
        return editor.edit(root == null ? clip : ModelReader.moved(root.moved(clip), model.skeleton()), edits);
    }

    /** The face of a clip, for what the edits made of that clip. */
    Face edit(Face face, EditedClip result) {
        Face cut = face.cut(result.start(), result.clip().duration());
        return edits.mirrors() ? cut.mirrored() : cut;
    }

    /** Refuses a new name unless it is for one clip, and none of the others has it. */
    static void checkName(String name, int renamed, List<Clip> others) {
        if (name.isBlank()) {
            throw new InputException("a clip's new name must not be empty");
        }
        if (renamed != 1) {
            throw new InputException(
                    "cannot name " + renamed + " clips \"" + name + "\". Choose the one clip that is to be renamed.");
        }
        if (others.stream().anyMatch(clip -> clip.name().equals(name))) {
            throw new InputException("the name \"" + name + "\" is taken by another of its clips. Choose another name,"
                    + " or keep only the edited clip.");
        }
    }
}
