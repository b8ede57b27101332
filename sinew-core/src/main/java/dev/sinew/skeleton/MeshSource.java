package dev.sinew.skeleton;

import dev.sinew.Internal;

/** A loader's way to a skeleton's mesh, as a {@linkplain SkeletonHints hint}. Only the mesh package looks further in. */
@Internal
public interface MeshSource {
    /** Whether the joint moves some of the mesh; true if the mesh cannot be read. */
    boolean holdsSkin(int joint);
}
