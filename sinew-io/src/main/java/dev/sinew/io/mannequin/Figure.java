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
        return dressed(skeleton)
                .clip(Puppet.record(skeleton, "idle", Idle.PERIOD, 15, Idle::pose))
                .clip(Puppet.record(skeleton, "walk", Walk.PERIOD, 60, Walk::pose))
                .bytes();
    }

    /** The joints, and after them the node of the mesh. */
    static Bones bones() {
        Bones bones = new Bones();
        bones.addTop(MESH_NODE, new Vector3f());
        return bones;
    }

    /** A document with the skinned body, for a skeleton that began as {@link #bones}. */
    static Glb dressed(Skeleton skeleton) {
        return new Glb(skeleton).mesh(MESH_NODE, Body.mesh()).skin(MESH_NODE, skeleton.joint(MESH_NODE));
    }
}
