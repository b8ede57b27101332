package dev.sinew.io.stored;

import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Needs;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** The files of release 0.1.0, and the figure that they are of. */
final class Stored {
    static final Path FOLDER = Needs.projectRoot().resolve("sinew-io/src/test/resources/dev/sinew/io/stored/0.1.0");
    /** That release's mannequin with no mesh, so that today's is free to walk otherwise. */
    static final Model FIGURE = Models.read(FOLDER.resolve("figure.glb"));
    /** From hip to ankle, in metres. */
    static final float LEG = 0.84f;

    private Stored() {}

    static Rig rig(String name) {
        return RigFiles.read(FOLDER.resolve(name + ".rig.json")).newRig(FIGURE.skeleton(), FIGURE.clips());
    }

    /** A looping clip's pose at a frame. */
    static Pose pose(String clip, int frame) {
        float time = (frame * Scene.DT) % FIGURE.clip(clip).duration();
        return FIGURE.clip(clip).sample(time, new Pose(FIGURE.skeleton()));
    }

    /** Every joint, in model space. */
    static Map<String, Scene.Transform> joints(Pose pose) {
        Map<String, Scene.Transform> joints = new LinkedHashMap<>();
        for (int joint = 0; joint < pose.skeleton().jointCount(); joint++) {
            joints.put(
                    pose.skeleton().name(joint),
                    new Scene.Transform(
                            pose.modelPosition(joint, new Vector3f()), pose.modelRotation(joint, new Quaternionf())));
        }
        return joints;
    }
}
