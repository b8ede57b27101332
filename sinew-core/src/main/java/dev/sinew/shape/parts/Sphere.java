package dev.sinew.shape.parts;

import dev.sinew.humanoid.Slot;
import org.joml.Vector3fc;

/**
 * One of the spheres that stand for a limb when it is kept out of the body.
 *
 * @param radius in model units, as the body has them in its reference pose
 * @param held whether it is part of a thing in the hand, such as a shield
 */
public record Sphere(Slot slot, Vector3fc centre, float radius, boolean held) {}
