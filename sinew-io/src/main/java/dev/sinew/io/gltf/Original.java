package dev.sinew.io.gltf;

import dev.sinew.clip.Clip;
import java.util.List;

/**
 * The document that a model came from.
 *
 * @param clips as they were read, one for each animation from {@code firstAnimation} on
 */
record Original(Document document, NodeTree tree, List<Clip> clips, int firstAnimation) {}
