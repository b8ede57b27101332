package dev.sinew.io.format;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.retarget.Performer;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A kind of model file. All that is particular to one lies behind its implementation, which {@code Formats} lists.
 * Errors are {@link InputException}s that name the place within the file, but not the file.
 */
public interface Format {
    /** In lower case, without the dot. */
    String extension();

    /** Whether a file that starts with these bytes is of this format, whatever its name says. */
    default boolean recognises(byte[] head) {
        return false;
    }

    Contents read(ModelFile file) throws IOException;

    /**
     * The content of one self-contained file.
     *
     * @param modelName the name of the file that the contents came from, for messages
     * @param warnings told what had to change to fit the format
     */
    Encoded write(Contents contents, String modelName, Consumer<String> warnings);

    /** Whether a file is written with only the model's first clip. */
    default boolean holdsOneClip() {
        return false;
    }

    /** Whether a file is a motion and not a character: it has no mesh, and gets none of a character's own clips. */
    default boolean isMotionOnly() {
        return false;
    }

    /** Whether a clip's keys are its frames, which are kept when it is sampled anew. */
    default boolean keysAreFrames() {
        return false;
    }

    /** Whether the format says which joints there are, so that none can be added. */
    default boolean prescribesSkeleton() {
        return false;
    }

    /**
     * The clips of a character, moved to the skeleton that the format prescribes; empty if it takes the character's.
     *
     * @param character whose skeleton the clips are for
     * @param faces one for each clip
     */
    default Optional<Contents> onOwnSkeleton(Performer character, List<Clip> clips, List<Face> faces) {
        return Optional.empty();
    }
}
