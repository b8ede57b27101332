package dev.sinew.io.fbx.animation;

import dev.sinew.io.fbx.container.Node;

/**
 * What a curve does on one side of its keys.
 *
 * @param repetitions after which a cycle holds; infinite if it goes on
 */
record Extrapolation(Kind kind, double repetitions) {
    enum Kind {
        HOLD,
        SLOPE,
        REPEAT,
        MIRROR,
        /** Each cycle starts at the value that the last ended on. */
        ACCUMULATE
    }

    private static final Extrapolation NONE = new Extrapolation(Kind.HOLD, 0);

    static Extrapolation of(Node node) {
        Kind kind = switch ((char) node.child("Type").integer(0, 0)) {
            case 'K' -> Kind.SLOPE;
            case 'R' -> Kind.REPEAT;
            case 'M' -> Kind.MIRROR;
            case 'A' -> Kind.ACCUMULATE;
            default -> Kind.HOLD;
        };
        int stated = (int) node.child("Repetition").integer(0, -1);
        return kind == Kind.HOLD || (stated == 0 && kind != Kind.SLOPE)
                ? NONE
                : new Extrapolation(kind, stated < 0 ? Double.POSITIVE_INFINITY : stated);
    }
}
