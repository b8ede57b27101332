package dev.sinew.editor;

import dev.sinew.edit.Edits;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The options of {@code sinew edit} for one clip. A number that is not given is null. */
record ClipEdits(
        float start,
        @Nullable Float end,
        @Nullable Float smooth,
        boolean mirror,
        boolean loop,
        boolean faceForward,
        boolean atOrigin,
        boolean inPlace,
        boolean rootMotion,
        @Nullable Float reduce,
        @Nullable String rename) {
    /** The edits that change how the clip looks. Keys and IK go on top of their result. */
    Optional<Edits> beforeBake() {
        Edits edits = start > 0 || end != null
                ? Edits.NONE.trim(start, end == null ? Float.POSITIVE_INFINITY : end)
                : Edits.NONE;
        edits = smooth == null ? edits : edits.smooth(smooth);
        edits = mirror ? edits.mirror() : edits;
        edits = loop ? edits.loop() : edits;
        edits = faceForward ? edits.faceForward() : edits;
        edits = atOrigin ? edits.atOrigin() : edits;
        return unlessNone(inPlace ? edits.inPlace() : edits);
    }

    /** The edits that change only how it is stored, which a bake would undo. */
    Optional<Edits> afterBake() {
        Edits edits = rootMotion ? Edits.NONE.rootMotion() : Edits.NONE;
        edits = reduce == null ? edits : edits.reduce(reduce);
        return rename != null ? Optional.of(edits) : unlessNone(edits);
    }

    private static Optional<Edits> unlessNone(Edits edits) {
        return edits.equals(Edits.NONE) ? Optional.empty() : Optional.of(edits);
    }
}
