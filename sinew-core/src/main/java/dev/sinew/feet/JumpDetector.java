package dev.sinew.feet;

import dev.sinew.math.Rotations;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Tells a jump from a controller that climbs: only in a jump does it keep rising clear of all the ground around it. */
final class JumpDetector {
    /** In leg lengths a second: the slowest take-off, and the speed under which the character has stopped in the air. */
    private static final float TAKE_OFF = 0.8f, STOPPED = 0.1f;
    /** In leg lengths: the height over the ground at which a jump begins, and that at which it ends. */
    private static final float CLEAR = 0.04f, LANDED = 0.02f;
    /** In seconds: longer than the top of any jump. */
    private static final float HOVER = 0.1f;
    /** In leg lengths: how far from its middle a controller may rest on a step. That is probed in so many places. */
    private static final float RADIUS = 0.5f;

    private static final int PLACES = 8;

    boolean jumping;
    private boolean wasRising;
    private float stopped;

    private final GroundSample sample = new GroundSample();
    private final Vector3f at = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    void reset() {
        jumping = false;
        wasRising = false;
        stopped = 0;
    }

    /** @param climb of the character's floor over the ground's own, in model units, in a frame longer than 0 */
    void advance(GroundProbe probe, GroundSample under, float climb, float dt) {
        float speed = climb / (dt * probe.legLength);
        boolean rising = speed > TAKE_OFF;
        if (jumping) {
            stopped = Math.abs(speed) < STOPPED ? stopped + dt : 0;
            jumping = stopped < HOVER && !(under.found && under.height > -LANDED * probe.legLength);
        } else {
            // A controller that steps up does so in one frame.
            jumping = rising && wasRising && isClear(under, probe) && isClearAround(probe, under.point);
            stopped = 0;
        }
        wasRising = rising;
    }

    private boolean isClearAround(GroundProbe probe, Vector3fc centre) {
        for (int i = 0; i < PLACES; i++) {
            Rotations.axisAngle(probe.up, 2 * Trig.PI * i / PLACES, turn);
            Rotations.rotate(turn, Vectors.perpendicular(probe.up, at), at);
            probe.probe(at.mul(RADIUS * probe.legLength).add(centre), sample);
            if (!isClear(sample, probe)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isClear(GroundSample ground, GroundProbe probe) {
        return !ground.found || ground.height < -CLEAR * probe.legLength;
    }

    void visitState(StateVisitor visitor) {
        jumping = visitor.flag(jumping);
        wasRising = visitor.flag(wasRising);
        stopped = visitor.number(stopped);
    }
}
