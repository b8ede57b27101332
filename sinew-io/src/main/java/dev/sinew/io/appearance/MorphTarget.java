package dev.sinew.io.appearance;

/**
 * A blend shape of one part of a mesh. The parts on one node have the same targets, in the same order.
 *
 * @param part its index among the mesh's parts
 * @param weight how much of it is applied at rest
 * @param offsets x, y, z added to each of the part's points, at weight 1
 * @param normalOffsets the same for its normals, or empty
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and only read.
public record MorphTarget(int part, String name, float weight, float[] offsets, float[] normalOffsets) {}
