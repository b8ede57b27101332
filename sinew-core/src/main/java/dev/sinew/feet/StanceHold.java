package dev.sinew.feet;

import dev.sinew.legs.contact.ContactDetector;
import dev.sinew.legs.contact.Footprint;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Keeps a warped foot in pace with the ground while it bears the body. A stretch of the whole pattern fits only a clip's
 * mean speed, and a foot that was keyed by hand goes faster and slower than that within one stance. All is in model space.
 */
final class StanceHold {
    /** In leg lengths: the farthest that a foot is kept from its place in the pattern. */
    private static final float MAX_OFFSET = 0.6f;
    /** In seconds: the half-life of the offset in the air. */
    private static final float RELEASE_HALF_LIFE = 0.07f;

    /** From the foot's place in the pattern to where it is held: level. */
    final Vector3f offset = new Vector3f();

    private final float legLength;
    private final ContactDetector detector;
    private final Vector3f[] lastPoints = {new Vector3f(), new Vector3f(), new Vector3f()};
    private final Vector3f[] travels = {new Vector3f(), new Vector3f(), new Vector3f()};
    private boolean hasLastFrame;

    StanceHold(Vector3fc up, float legLength) {
        this.legLength = legLength;
        detector = new ContactDetector(up, legLength);
    }

    void reset() {
        offset.zero();
        hasLastFrame = false;
    }

    /**
     * Moves {@link #offset} on.
     *
     * @param foot as the pattern has it
     * @param bearing how much it bore the body in this frame, from 0 to 1
     * @param bodyStep how far the body has moved over the ground in this frame
     */
    void advance(Footprint foot, float bearing, Vector3fc bodyStep, float dt) {
        for (int i = 0; i < Footprint.POINTS; i++) {
            foot.points[i].sub(lastPoints[i], travels[i]).add(bodyStep);
            lastPoints[i].set(foot.points[i]);
        }
        if (hasLastFrame && dt > 0) {
            // Half of the decay on each side of the slip, so that the frame rate hardly shows.
            float kept = Scalars.decay(RELEASE_HALF_LIFE, dt * (1 - bearing) / 2);
            offset.mul(kept).fma(-bearing, detector.findSlip(foot, travels, dt)).mul(kept);
            float distance = offset.length();
            offset.mul(distance > MAX_OFFSET * legLength ? MAX_OFFSET * legLength / distance : 1);
        }
        if (!offset.isFinite()) {
            offset.zero();
        }
        hasLastFrame = true;
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(offset);
        for (Vector3f point : lastPoints) {
            visitor.vector(point);
        }
        hasLastFrame = visitor.flag(hasLastFrame);
    }
}
