package dev.sinew.spring;

import org.joml.Vector3f;

/** A component's numbers for one frame, which all its bones read. Times are in steps, and vectors in model space. */
final class SpringTuning {
    /** At the furthest tip, in radians a step. */
    float frequency;

    float dampingRatio;
    float drag;
    float radius;
    float bendCosine;
    final Vector3f gravity = new Vector3f();
}
