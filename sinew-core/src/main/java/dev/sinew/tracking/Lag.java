package dev.sinew.tracking;

import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Trails a vector by a time. It is exact for one that moves straight between frames, so the frame rate hardly shows. */
final class Lag {
    private final float seconds;
    private final Vector3f last = new Vector3f();
    private final Vector3f behind = new Vector3f();

    Lag(float seconds) {
        this.seconds = seconds;
    }

    void follow(Vector3fc now, float dt, boolean settle) {
        if (settle) {
            behind.zero();
        } else {
            float time = dt / seconds, left = Trig.exp(-time);
            behind.mul(left).fma(time < 1e-2f ? time / 2 - 1 : (left - 1) / time, last.sub(now));
        }
        last.set(now);
    }

    Vector3f value(Vector3f dest) {
        return last.sub(behind, dest);
    }

    /** How fast the trailing value moves, in units a second. */
    Vector3f velocity(Vector3f dest) {
        return behind.div(seconds, dest);
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(last);
        visitor.vector(behind);
    }
}
