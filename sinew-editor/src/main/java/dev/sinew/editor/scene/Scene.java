package dev.sinew.editor.scene;

import dev.sinew.io.Model;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A model and a rig to start from. Both are made when they are asked for.
 *
 * @param duration seconds to play, looping the clip; null for the clip's length
 */
public record Scene(
        Card card,
        Supplier<Model> model,
        Supplier<Map<String, Object>> rig,
        int clip,
        @Nullable Float duration) {
    /**
     * How the page offers a scene, and how it first shows it.
     *
     * @param target the one that starts selected; empty for none
     */
    public record Card(String id, String title, String summary, String target, boolean playing) {}
}
