package dev.sinew.shape.parts;

import dev.sinew.humanoid.Slot;
import org.joml.Vector3fc;

/**
 * A capsule whose radius differs by direction, so that one of them follows a flat chest or a square head.
 *
 * @param start with {@code end}, the ends of its shaft
 * @param front at right angles to the shaft: where its profile's first column lies
 * @param profile in model units, as the body has them in its reference pose
 */
public record Capsule(Slot slot, Vector3fc start, Vector3fc end, Vector3fc front, Profile profile) {}
