package dev.sinew.interaction;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The way that a humanoid's hips face, however far they bow and whether or not the pose is mirrored. */
final class Facing {
    private final int hips;
    private final Vector3fc up, ownUp, ownForward;
    private final Vector3f scratch = new Vector3f();

    Facing(Humanoid body) {
        hips = body.joint(Slot.HIPS);
        up = body.up(new Vector3f());
        Pose reference = body.referencePose(new Pose(body.skeleton()));
        ownUp = reference.vectorFromModel(hips, up, new Vector3f());
        ownForward = reference.vectorFromModel(hips, body.forward(scratch), new Vector3f());
    }

    /** The level unit vector up × forward, in model space; false if there is none. */
    boolean left(Pose pose, Vector3f dest) {
        pose.vectorToModel(hips, ownUp, dest).cross(pose.vectorToModel(hips, ownForward, scratch));
        return Vectors.normalize(Vectors.reject(dest, up, dest));
    }
}
