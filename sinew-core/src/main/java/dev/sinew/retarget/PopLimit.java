package dev.sinew.retarget;

import dev.sinew.clip.Clip;
import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.Pops;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.math.Trig;
import dev.sinew.shape.parts.ShapeParts;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;

/**
 * Keeps a baked clip from jerking more than its source does. Meeting a contact can turn a glitch of the capture into a
 * larger one, which only a look at the frames on both sides can tell from motion.
 */
final class PopLimit {
    /** How much larger than the source's worst a pop may be. */
    private static final float ALLOWANCE = Trig.radians(2);

    /** Each round smooths just enough for the pops that it sees, and by this share more. */
    private static final float OVERSHOOT = 0.1f;

    private static final int ROUNDS = 4;

    private PopLimit() {}

    static Clip limited(Humanoid actor, SampledClip source, Humanoid body, Clip baked) {
        float ceiling = ALLOWANCE
                + (float) joints(actor)
                        .mapToDouble(joint ->
                                Filters.quantile(Pops.local(source, joint).sizes(), 1))
                        .max()
                        .orElse(0);
        SampledClip clip = ClipContacts.samples(Legs.of(body), baked);
        int[] popping = joints(body).toArray();
        for (int round = 0; round < ROUNDS && popping.length > 0; round++) {
            Map<Integer, Quaternionf[]> smoothed = new TreeMap<>();
            for (int joint : popping) {
                Pops pops = Pops.local(clip, joint);
                float[] sizes = pops.sizes();
                float[] excess = Filters.of(
                        sizes.length, i -> sizes[i] > ceiling ? Math.min(1, 1 + OVERSHOOT - ceiling / sizes[i]) : 0);
                if (Filters.quantile(excess, 1) > 0) {
                    smoothed.put(joint, pops.smoothed(Filters.envelope(excess, clip.usualStride())));
                }
            }
            popping = smoothed.keySet().stream().mapToInt(joint -> joint).toArray();
            if (popping.length > 0) {
                clip = clip.edited((pose, i) -> smoothed.forEach((joint, turns) -> pose.setRotation(joint, turns[i])));
            }
        }
        return clip.clip;
    }

    /** Fingers, eyes and the jaw move in jerks by nature. */
    private static IntStream joints(Humanoid body) {
        return body.joints().keySet().stream()
                .filter(slot -> Stream.of(Slot.LEFT_HAND, Slot.RIGHT_HAND, Slot.HEAD)
                        .noneMatch(end -> ShapeParts.isUnder(end, slot.parent())))
                .mapToInt(body::joint);
    }
}
