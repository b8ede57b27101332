package dev.sinew.procedural;

import dev.sinew.legs.stepping.SteppingFoot;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;

/** One foot of a {@link Stepper}, as a live view in world space. */
public final class Foot {
    private final SteppingFoot foot;

    Foot(SteppingFoot foot) {
        this.foot = foot;
    }

    /** The point of the sole under the ankle, as if the foot did not roll. It stays put while the foot is planted. */
    public Vector3fc position() {
        return foot.position();
    }

    /** The turn from how the foot stands in the model: its heading, then the tilt of the ground. */
    public Quaternionfc rotation() {
        return foot.rotation();
    }

    public boolean isPlanted() {
        return foot.isPlanted();
    }

    /** How far it is through its swing, from 0 to 1; 0 while planted. */
    public float swing() {
        return foot.swing();
    }

    /** How far it is through its time on the ground, from 0 to 1; 1 in the air. */
    public float stance() {
        return foot.stance();
    }
}
