package dev.sinew.clip;

/** How a curve passes from one key to the next. The three are glTF's. */
public enum Interpolation {
    /** In a straight line; rotations at an even pace, the short way round. */
    LINEAR,
    /** Holds each key until the next. */
    STEP,
    /** A Hermite spline. Each key holds its in-tangent, value and out-tangent; tangents are per second. */
    CUBIC
}
