package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds a joint above the hips that holds some of the skin, which hips that travel alone would leave behind. */
final class WeightedRoot {
    private WeightedRoot() {}

    /** The highest such joint, or {@link Skeleton#NONE}. */
    static int of(Model character, int hips) {
        Skeleton skeleton = character.skeleton();
        int[] above = IntStream.range(0, hips)
                .filter(joint -> skeleton.hints().isSkinned(joint) && skeleton.isAncestor(joint, hips))
                .toArray();
        try {
            return Arrays.stream(above)
                    .filter(joint -> character.mesh().holdsSkin(joint))
                    .findFirst()
                    .orElse(Skeleton.NONE);
        } catch (InputException unreadable) {
            // A compressed mesh is passed through as it is, and is no reason to refuse the character.
            return Skeleton.NONE;
        }
    }
}
