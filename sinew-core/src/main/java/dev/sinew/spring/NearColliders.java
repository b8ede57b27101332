package dev.sinew.spring;

import org.joml.Vector3f;

/**
 * One tail's colliders, with a list of those that are near it (a Verlet list). The list holds until the tail and the
 * colliders together have moved by its margin. It only saves work: no answer depends on when it was made.
 */
final class NearColliders {
    final Collider[] all;

    /** For each collider, the most clearance that is asked for: one that the tail was modelled inside does not push it out. */
    private final float[] restGaps;

    private final float margin;
    private final int[] near;
    private int count;

    // When the list was made; and what is left of the margin after the colliders' moves since.
    private float x, y, z, radius;
    private float slack;

    NearColliders(Collider[] all, float[] restGaps, float margin) {
        this.all = all;
        this.restGaps = restGaps;
        this.margin = margin;
        near = new int[all.length];
    }

    /** Says that no collider has moved by more than this. */
    void collidersMoved(float distance) {
        slack -= distance;
    }

    /** Makes the list hold for a tail here, and returns its length. */
    int find(Vector3f point, float tailRadius) {
        if (!(slack > 0
                && Vector3f.distanceSquared(point.x, point.y, point.z, x, y, z) < slack * slack
                && tailRadius == radius)) {
            list(point, tailRadius);
        }
        return count;
    }

    private void list(Vector3f point, float tailRadius) {
        x = point.x;
        y = point.y;
        z = point.z;
        radius = tailRadius;
        slack = 0.99f * margin;
        count = 0;
        for (int i = 0; i < all.length; i++) {
            near[count] = i;
            count += all[i].isNear(point, (all[i].round ? radius : within()) + margin) ? 1 : 0;
        }
    }

    /** Twice the radius, since a body's capsule measures along a ray, which is longer than the shortest way. */
    private float within() {
        return 2 * radius;
    }

    /** The index of the collider at a place in the list; they rise. */
    int index(int place) {
        return near[place];
    }

    /** {@link Collider#depth} in the collider of this index. */
    float depth(int index, Vector3f point, Vector3f scratch, Vector3f normal) {
        float gap = restGaps[index] < radius ? restGaps[index] : radius;
        return all[index].depth(point, gap, within(), scratch, normal);
    }
}
