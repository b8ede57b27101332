package dev.sinew.crowd.block;

/** Makes the blocks of one crowd, and holds the scratch that they share. */
public interface Engine {
    Block newBlock();

    /** Makes sure that workers 0 to {@code count - 1} can update blocks at the same time. */
    default void hire(int count) {}
}
