package dev.sinew.edit;

import dev.sinew.clip.Clip;
import java.util.List;

/** A clip that a {@link ClipEditor} has edited, and where in its source it was. Immutable. */
public final class EditedClip {
    private final Clip clip;
    private final float start;
    private final List<String> warnings;

    EditedClip(Clip clip, float start, List<String> warnings) {
        this.clip = clip;
        this.start = start;
        this.warnings = List.copyOf(warnings);
    }

    /** Under its source's name. */
    public Clip clip() {
        return clip;
    }

    /** The time in the source at which it starts, in seconds: where it was trimmed, or where its cycle begins. */
    public float start() {
        return start;
    }

    /** What the user should know, such as how large a mend a clip with no cycle needed. */
    public List<String> warnings() {
        return warnings;
    }
}
