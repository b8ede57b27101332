package dev.sinew.spring;

import org.joml.Vector3f;

/** A component's numbers for one frame, which all its bones read. Times are in steps, and vectors in model space. */
final class SpringTuning {
    /** At the furthest tip, in radians a step. */
    float frequency;

    float dampingRatio;
    float drag;
    float radius;

    /** The cosines of half the most that a joint may bend, and of half the most by which that may change in a step. */
    float halfBendCosine, halfSpeedCosine;

    final Vector3f gravity = new Vector3f();
}
