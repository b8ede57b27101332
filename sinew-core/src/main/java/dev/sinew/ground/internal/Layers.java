package dev.sinew.ground.internal;

import dev.sinew.InputException;

/** The layers of a ground, which rays select with one bit each. */
public final class Layers {
    private Layers() {}

    /** The bit of a layer from 0 to 31. */
    public static int bit(int layer) {
        if (layer < 0 || layer >= Integer.SIZE) {
            throw new InputException("the layer is " + layer + "; it must be from 0 to 31");
        }
        return 1 << layer;
    }
}
