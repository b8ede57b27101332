package dev.sinew.editor.guide;

import dev.sinew.motion.Stage;
import java.util.ArrayList;
import java.util.List;

/** The guides that particular kinds of component have. */
public final class ComponentGuides {
    private ComponentGuides() {}

    public static List<Guide> of(Stage stage) {
        List<Guide> guides = new ArrayList<>();
        return guides;
    }
}
