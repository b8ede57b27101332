package dev.sinew.editor;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a clip that the model's file lacks is made. With no motion, take or generator, it is the rest pose.
 *
 * @param motion the id of the model to retarget from, whose clip {@code sourceClip} is taken
 * @param take the id of a model that holds one clip, which was recorded on this skeleton
 * @param generate "dance" or "walk", with these {@code settings}
 */
record AddedClip(
        String name,
        @Nullable String motion,
        int sourceClip,
        @Nullable String take,
        @Nullable String generate,
        Map<String, Float> settings) {
    AddedClip {
        Objects.requireNonNull(name, "name");
        settings = Map.copyOf(Objects.requireNonNullElse(settings, Map.of()));
    }

    static AddedClip generated(String name, @Nullable String generate, Map<String, Float> settings) {
        return new AddedClip(name, null, 0, null, generate, settings);
    }
}
