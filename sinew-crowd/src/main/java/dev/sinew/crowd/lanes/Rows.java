package dev.sinew.crowd.lanes;

import dev.sinew.crowd.block.Block;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The shape of a row, and loading one. A row is named by where it starts in its array. */
final class Rows {
    static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    /** Floats in a vector. */
    static final int STEP = SPECIES.length();
    /** Floats in a row. */
    static final int ROW = Block.SIZE;

    /** Three rows. */
    record Vec(int x, int y, int z) {
        static Vec at(int row) {
            return new Vec(row, row + ROW, row + 2 * ROW);
        }

        /** The same rows backwards, for sums that JOML takes from the other end. */
        Vec reversed() {
            return new Vec(z, y, x);
        }
    }

    /** Four rows. */
    record Quat(int x, int y, int z, int w) {
        Quat(Vec axis, int w) {
            this(axis.x, axis.y, axis.z, w);
        }

        static Quat at(int row) {
            return new Quat(Vec.at(row), row + 3 * ROW);
        }

        Vec axis() {
            return new Vec(x, y, z);
        }
    }

    private Rows() {}

    static FloatVector load(float[] array, int at) {
        return FloatVector.fromArray(SPECIES, array, at);
    }
}
