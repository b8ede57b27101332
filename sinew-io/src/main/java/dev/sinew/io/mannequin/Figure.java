package dev.sinew.io.mannequin;

import dev.sinew.skeleton.Skeleton;
import org.joml.Vector3f;

/** The mannequin as a file. */
public final class Figure {
    private static final String MESH_NODE = "mannequin";

    private Figure() {}

    /** The mannequin alone, with its two clips. */
    public static byte[] glb() {
        Skeleton skeleton = bones().skeleton();
        return withBody(skeleton)
                .glb(
                        Puppet.record(skeleton, "idle", Idle.PERIOD, 15, Idle::pose),
                        Puppet.record(skeleton, "walk", Walk.PERIOD, 60, Walk::pose));
    }

    /** The joints, and after them the node of the mesh. */
    static Bones bones() {
        Bones bones = new Bones();
        bones.addTop(MESH_NODE, new Vector3f());
        return bones;
    }

    /** A scene with the skinned body, for a skeleton that began as {@link #bones}. */
    static Scene withBody(Skeleton skeleton) {
        return new Scene(skeleton).skinned(MESH_NODE, Body.mesh());
    }
}
