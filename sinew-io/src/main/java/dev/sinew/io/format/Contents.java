package dev.sinew.io.format;

import dev.sinew.clip.Clip;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a format's reader found, and what its writer is given.
 *
 * @param original whatever else the reader keeps so that its own writer loses nothing; other formats ignore it
 */
public record Contents(
        Skeleton skeleton,
        List<Clip> clips,
        List<Skin> skins,
        List<String> warnings,
        @Nullable Object original) {
    public Contents {
        clips = List.copyOf(clips);
        skins = List.copyOf(skins);
        warnings = List.copyOf(warnings);
    }
}
