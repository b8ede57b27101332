package dev.sinew.spring;

import org.joml.Vector3f;

/**
 * One tail's colliders, with a list of those that are near it (a Verlet list). The list holds until the tail and the
 * colliders together have moved far enough to meet one that is not on it. It only saves work: no answer depends on when
 * it was made.
 */
final class NearColliders {
    /** The list's last bit stands for the collider of this index and all after it. */
    private static final int LAST_BIT = Long.SIZE - 1;

    /** Shared by the tails that have the same. */
    final Collider[] all;

    /**
     * For each collider, the most clearance that is asked for: one that the tail was modelled inside does not push it out.
     * Shared in the same way.
     */
    private final float[] restGaps;

    /** Colliders that are nearer than this are listed. */
    private final float margin;

    /** A bit for each collider. */
    private long near;

    // When the list was made; and the way to the nearest that is not on it, less the colliders' moves since.
    private float x, y, z, radius;
    private float slack;

    NearColliders(Collider[] all, float[] restGaps, float margin) {
        this.all = all;
        this.restGaps = restGaps;
        this.margin = margin;
    }

    /** Says that no collider has moved by more than this. */
    void collidersMoved(float distance) {
        slack -= distance;
    }

    /** Makes the list hold for a tail here, and returns whether any collider is on it. */
    boolean find(float tailX, float tailY, float tailZ, float tailRadius) {
        if (!(slack > 0
                && Vector3f.distanceSquared(tailX, tailY, tailZ, x, y, z) < slack * slack
                && tailRadius == radius)) {
            x = tailX;
            y = tailY;
            z = tailZ;
            radius = tailRadius;
            list();
        }
        return near != 0;
    }

    private void list() {
        long found = 0;
        // As integers, positive floats keep their order and negative ones stay below them, so this needs no branch.
        int marginBits = Float.floatToRawIntBits(margin), nearest = Float.floatToRawIntBits(Float.MAX_VALUE);
        for (int i = 0; i < all.length; i++) {
            int gap = Float.floatToRawIntBits(all[i].leastDistance(x, y, z) - (all[i].round ? radius : within()));
            int isNear = (int) (((long) gap - marginBits) >> LAST_BIT);
            found |= (long) -isNear << Math.min(i, LAST_BIT);
            nearest = Math.min(nearest, (gap | isNear) & Integer.MAX_VALUE);
        }
        near = found;
        slack = 0.99f * Float.intBitsToFloat(nearest);
    }

    /** Twice the radius, since a body's capsule measures along a ray, which is longer than the shortest way. */
    private float within() {
        return 2 * radius;
    }

    /** The lowest index on the list that is no less than this; if there is none, one past all the colliders. */
    int next(int from) {
        long left = near >>> Math.min(from, LAST_BIT);
        return left == 0 ? all.length : from + Long.numberOfTrailingZeros(left);
    }

    /** {@link Collider#depth} in the collider of this index. */
    float depth(int index, Vector3f point, Vector3f scratch, Vector3f normal) {
        float gap = restGaps[index] < radius ? restGaps[index] : radius;
        return all[index].depth(point, gap, within(), scratch, normal);
    }
}
