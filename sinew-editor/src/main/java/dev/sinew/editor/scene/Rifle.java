package dev.sinew.editor.scene;

import dev.sinew.editor.scene.Props.Box;
import dev.sinew.io.Model;
import dev.sinew.math.Rotations;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A rifle made of boxes. Its origin is the top of the pistol grip, and it points along +Z. */
final class Rifle {
    private static final List<Box> BOXES = List.of(
            new Box(0.044f, 0, 0.07f, -0.06f, 0.17f), // receiver
            new Box(0.03f, 0.025f, 0.062f, -0.2f, -0.06f), // stock
            new Box(0.036f, -0.045f, 0.068f, -0.25f, -0.2f), // butt
            new Box(0.028f, -0.115f, 0, -0.02f, 0.02f), // pistol grip
            new Box(0.026f, -0.13f, 0, 0.095f, 0.15f), // magazine
            new Box(0.05f, 0.008f, 0.062f, 0.17f, 0.37f), // hand guard
            new Box(0.028f, -0.105f, 0.008f, 0.235f, 0.265f), // fore grip
            new Box(0.018f, 0.028f, 0.046f, 0.37f, 0.56f), // barrel
            new Box(0.026f, 0.024f, 0.05f, 0.56f, 0.6f), // muzzle
            new Box(0.014f, 0.07f, 0.085f, 0.02f, 0.08f), // mount
            new Box(0.032f, 0.085f, 0.117f, -0.02f, 0.13f)); // sight

    private Rifle() {}

    /** The mannequin, with a node {@code rifle} on its chest. */
    static Model onMannequin() {
        Quaternionf turn = Rotations.axisAngle(0, 1, 0, 0.55f, new Quaternionf())
                .mul(Rotations.axisAngle(1, 0, 0, 0.16f, new Quaternionf()));
        return new Props()
                .add("rifle", "upperChest", new Vector3f(-0.07f, -0.02f, 0.265f), turn, BOXES)
                .model("rifleman.gltf");
    }
}
