package dev.sinew.io;

/** Choices that a file leaves open. Formats that one does not concern ignore it. */
public enum ReadOption {
    /** A BVH joint's position channels are added to its OFFSET, rather than taking its place. */
    ADD_BVH_OFFSETS
}
