package dev.sinew.retarget;

/**
 * Where one of the character's joints gets its rotation from. Joints are indices, each into its own skeleton.
 *
 * @param part the slot or chain that it belongs to, or "same name" for a joint that both rigs have
 * @param target the character's joint
 * @param source the source's joint that it follows
 * @param next the source's joint that it also follows, where chains differ in their number of joints
 * @param share from 0 to 1: how much it follows {@code next} rather than {@code source}
 */
public record JointPair(String part, int target, int source, int next, float share) {}
