package dev.sinew.skeleton;

import java.util.Arrays;

/** Which joints of a cache are up to date, a bit each, and the way to the ones that are not. */
final class KnownJoints {
    private final int[] parents;
    private final long[] bits;
    /** Filled by {@link #findStale}: the joint first, then its stale ancestors. */
    final int[] stale;

    /** False if no joint is known, which spares a cache that is never read the cost of forgetting. */
    private boolean any;

    KnownJoints(int[] parents) {
        this.parents = parents;
        bits = new long[(parents.length + 63) >>> 6];
        stale = new int[parents.length];
    }

    boolean has(int joint) {
        return (bits[joint >>> 6] & (1L << joint)) != 0;
    }

    /** Lists the joint and its ancestors, as far up as they are stale; marks them known and returns their number. */
    int findStale(int joint) {
        any = true;
        int count = 0;
        for (int above = joint; above != Skeleton.NONE && !has(above); above = parents[above]) {
            stale[count++] = above;
            bits[above >>> 6] |= 1L << above;
        }
        return count;
    }

    /** Lists every stale joint, parents first; marks them known and returns their number. */
    int findAllStale() {
        any = true;
        int count = 0;
        for (int word = 0; word < bits.length; word++) {
            for (long unknown = ~bits[word]; unknown != 0; unknown &= unknown - 1) {
                int joint = (word << 6) + Long.numberOfTrailingZeros(unknown);
                if (joint >= stale.length) {
                    break;
                }
                stale[count++] = joint;
            }
            bits[word] = -1;
        }
        return count;
    }

    /** Forgets the joints from {@code first} to {@code last}, both included. */
    void clear(int first, int last) {
        if (!any) {
            return;
        }
        long fromFirst = -1L << first;
        int lastWord = last >>> 6;
        for (int word = first >>> 6; word != lastWord; word++) {
            bits[word] &= ~fromFirst;
            fromFirst = -1;
        }
        bits[lastWord] &= ~(fromFirst & (-1L >>> (63 - (last & 63))));
    }

    void clearAll() {
        if (any) {
            Arrays.fill(bits, 0);
            any = false;
        }
    }
}
