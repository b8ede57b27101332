package dev.sinew.io;

import dev.sinew.io.format.Format;
import dev.sinew.io.internal.Formats;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** What a {@link ModelBaker} made. Immutable. */
public final class BakedModel {
    private final Model model;
    private final int clipIndex;
    private final boolean clipWasChosen;
    private final List<String> warnings;

    BakedModel(Model model, int clipIndex, boolean clipWasChosen, List<String> warnings) {
        this.model = model;
        this.clipIndex = clipIndex;
        this.clipWasChosen = clipWasChosen;
        this.warnings = List.copyOf(warnings);
    }

    /** The whole model, with the baked clip in place of its source. */
    public Model model() {
        return model;
    }

    /** Where the baked clip is among the model's clips; 0 also for a converted model that has none. */
    public int clipIndex() {
        return clipIndex;
    }

    /** The rig's own warnings, and one for each component that could not run or never reached its goal. */
    public List<String> warnings() {
        return warnings;
    }

    /** As {@link Models#bytes(Model, String, Consumer)}, but BVH, which holds one clip, gets the baked one. */
    public byte[] bytes(String fileName, Consumer<String> formatWarnings) {
        return Models.bytes(modelFor(fileName), fileName, formatWarnings);
    }

    /** Writes {@link #bytes}, whole or not at all. */
    public void write(Path file, Consumer<String> formatWarnings) {
        Models.write(modelFor(file.toString()), file, formatWarnings);
    }

    private Model modelFor(String fileName) {
        return clipWasChosen && Formats.is(fileName, Format::holdsOneClip) ? model.withOnlyClip(clipIndex) : model;
    }
}
