package dev.sinew.io.appearance;

import dev.sinew.clip.KeyTimes;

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
}
