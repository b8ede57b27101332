package dev.sinew.io.internal;

import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.mannequin.Demo;
import java.io.ByteArrayInputStream;

/** The mannequin with rough ground to cross, a ball to watch and a cup to carry in both hands. */
public final class DemoScene {
    private DemoScene() {}

    /**
     * Builds the scene as it is before inverse kinematics. In its one clip, {@code demo}, the mannequin walks on the
     * spot, looks straight ahead and swings its arms. The nodes {@code leftGrip} and {@code rightGrip} have the
     * position and rotation that the wrists should take.
     */
    public static Model model() {
        return Models.read(new ByteArrayInputStream(Demo.glb()), "demo.glb");
    }

    /**
     * The text of a rig file that moves the mannequin along +Z, with its feet on the ground, its gaze on the ball and its
     * hands on the cup. It fits the plain mannequin too.
     */
    public static String rigText() {
        return Demo.rigText();
    }
}
