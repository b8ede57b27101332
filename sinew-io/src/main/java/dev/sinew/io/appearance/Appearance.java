package dev.sinew.io.appearance;

/**
 * How one part of a mesh looks. An array is empty if the part lacks it, and else has values for each of its vertices.
 *
 * @param node the joint that the file hangs the part on: for a rigid part, the one that carries it
 * @param normals x, y, z, in the space of the part's points
 * @param uvs u, v into the material's texture, from its top left corner
 * @param colours linear red, green, blue and alpha, which multiply the material's
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and only read.
public record Appearance(int node, Material material, float[] normals, float[] uvs, float[] colours) {}
