package dev.sinew.io.appearance;

import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import java.util.function.UnaryOperator;

/**
 * How a clip moves one morph target's weight, in all the parts on a node. It is linear between keys.
 *
 * @param target its index among the targets of each such part
 * @param weights one for each key
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and only read.
public record MorphTrack(int node, int target, KeyTimes times, float[] weights) {
    /** Before the first key and after the last, the weight is theirs. */
    public float weightAt(float time) {
        int key = times.keyAt(time), next = Math.min(key + 1, weights.length - 1);
        return weights[key] + (weights[next] - weights[key]) * times.shareAt(key, time);
    }

    /** With its curve changed, as by a cut. */
    public MorphTrack changed(UnaryOperator<Curve> change) {
        Curve cut = change.apply(Curve.ofNumbers(times, Interpolation.LINEAR, weights));
        return new MorphTrack(node, target, cut.times(), cut.values());
    }
}
