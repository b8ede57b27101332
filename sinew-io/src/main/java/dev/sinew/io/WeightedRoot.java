package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** Finds a joint above the hips that holds some of the skin, which hips that travel alone would leave behind. */
final class WeightedRoot {
    /** A lesser weight is rounding. */
    private static final float LEAST_WEIGHT = 1e-3f;

    private WeightedRoot() {}

    /** The highest such joint, or {@link Skeleton#NONE}. */
    static int of(Model character, int hips) {
        Skeleton skeleton = character.skeleton();
        int[] above = IntStream.range(0, hips)
                .filter(joint -> skeleton.hints().isSkinned(joint) && skeleton.isAncestor(joint, hips))
                .toArray();
        if (above.length == 0) {
            return Skeleton.NONE;
        }
        Meshes meshes;
        try {
            meshes = Meshes.of(character);
        } catch (InputException unreadable) {
            // A compressed mesh is passed through as it is, and is no reason to refuse the character.
            return Skeleton.NONE;
        }
        Pose rest = new Pose(skeleton);
        float[] still = meshes.in(rest).positions();
        float step = 0;
        for (float coordinate : still) {
            step = Math.max(step, Math.abs(coordinate));
        }
        for (int joint : above) {
            float[] moved = meshes.in(movedAlone(rest, joint, step)).positions();
            for (int x = 0; x < still.length; x += 3) {
                if (moved[x] - still[x] > LEAST_WEIGHT * step) {
                    return joint;
                }
            }
        }
        return Skeleton.NONE;
    }

    /** With the joint moved along X, and its children where they were. */
    private static Pose movedAlone(Pose rest, int joint, float step) {
        Skeleton skeleton = rest.skeleton();
        Vector3f at = new Vector3f();
        Pose pose = new Pose(skeleton);
        pose.setModelPosition(joint, rest.modelPosition(joint, at).add(step, 0, 0));
        for (int child = joint + 1; child < skeleton.jointCount(); child++) {
            if (skeleton.parent(child) == joint) {
                pose.setModelPosition(child, rest.modelPosition(child, at));
            }
        }
        return pose;
    }
}
