package dev.sinew.tracking;

import dev.sinew.math.StateVisitor;
import dev.sinew.smoothing.Spring;
import dev.sinew.smoothing.VectorSpring;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** How the head moves through the room, in leg lengths and seconds. The trunk faces and leans by it. */
final class HeadMotion {
    /** In seconds: the lag of the velocity, and of the earlier one that its change is taken from. */
    private static final float QUICK_LAG = 0.12f, SLOW_LAG = 0.3f;

    private final VectorSpring quick = new VectorSpring(), slow = new VectorSpring();
    private final Vector3f scratch = new Vector3f();

    void follow(Vector3fc head, float legLength, float dt, boolean settle) {
        head.div(legLength, scratch);
        quick.follow(scratch, settle ? 0 : Spring.halfLifeForLag(QUICK_LAG), dt);
        slow.follow(scratch, settle ? 0 : Spring.halfLifeForLag(SLOW_LAG), dt);
    }

    /** At most 1 long. */
    Vector3f velocity(Vector3f dest) {
        return quick.velocity(dest).div(Math.max(1, dest.length()));
    }

    /** The velocity that it has gained of late, and at most 1 long. */
    Vector3f gain(Vector3f dest) {
        return quick.velocity(dest).sub(slow.velocity(scratch)).div(Math.max(1, dest.length()));
    }

    void visitState(StateVisitor visitor) {
        quick.visitState(visitor);
        slow.visitState(visitor);
    }
}
