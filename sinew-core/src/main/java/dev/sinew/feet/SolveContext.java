package dev.sinew.feet;

import org.joml.Vector3f;

/** The time and the settings of one solve, in seconds, radians and model units. */
final class SolveContext {
    float dt;
    /** There is no history to go on. */
    boolean fresh;

    float halfLife;
    float tilt;
    float maxTilt;
    boolean lock;
    float lockDistance;
    /** How many more feet may start a step to catch up before they must. */
    int stepsToSpare;
    /** Of the hips through the world, along model axes, in the last {@link #dt}. */
    final Vector3f bodyTravel = new Vector3f();
}
