package dev.sinew.editor.scene;

import dev.sinew.editor.scene.Props.Box;
import dev.sinew.io.Model;

/** The mannequin among things to handle and to climb, in metres. */
final class Furniture {
    private Furniture() {}

    /** A table with a can under it on the right, and a shelf with another on the left. */
    static Model tableAndShelf() {
        Box can = new Box(0.05f, -0.06f, 0.06f, -0.025f, 0.025f);
        return new Props()
                .add(
                        "table",
                        -0.45f,
                        0,
                        0.6f,
                        new Box(0.8f, 0.71f, 0.75f, 0, 0.6f),
                        new Box(0.8f, 0, 0.71f, 0.56f, 0.6f),
                        new Box(0.8f, 0.3f, 0.33f, 0, 0.56f))
                .add("lowCan", -0.25f, 0.39f, 0.72f, can)
                .add(
                        "shelf",
                        0.4f,
                        0,
                        0.33f,
                        new Box(0.5f, 1.93f, 1.96f, 0, 0.3f),
                        new Box(0.04f, 0, 1.93f, 0.26f, 0.3f))
                .add("highCan", 0.22f, 2.02f, 0.36f, can)
                .model("kitchen.gltf");
    }

    /** A ledge of 1.05 m, which is higher and farther than the one that the clip climbs. */
    static Model ledge() {
        return new Props()
                .add("ledge", 0, 0, 1.1f, new Box(1.4f, 0, 1.05f, 0, 0.9f))
                .model("climber.gltf");
    }
}
