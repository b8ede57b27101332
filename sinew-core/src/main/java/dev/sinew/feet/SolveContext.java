package dev.sinew.feet;

import org.joml.Vector3f;

/** What the legs of one solve share, in seconds, radians and model units. */
final class SolveContext {
    float dt;
    /** There is no history to go on. */
    boolean fresh;
    /** That, or the character has been moved so far at once that no foot can stay behind. */
    boolean restarts;

    float halfLife;
    float tilt;
    float maxTilt;
    boolean lock;
    float lockDistance;
    /** Whether the body travels and the clip swings its feet to suit. */
    boolean striding;
    /** The same, fading in with the body's speed from 0 to 1. */
    float stridingShare;

    /** In the clip. */
    float hipsHeight;
    /** How far the hips were last raised, in this frame's model space. */
    float hipsLevel;

    final float legLength;
    /** The middle of the legs' upper joints in the clip. */
    final Vector3f centre = new Vector3f();

    final BodyTravel travel = new BodyTravel();
    final Terrain terrain;

    SolveContext(float legLength, float bodyLength) {
        this.legLength = legLength;
        terrain = new Terrain(legLength, bodyLength);
    }
}
