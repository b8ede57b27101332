package dev.sinew.legs.stepping;

import dev.sinew.legs.Axes;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** One foot of a {@link StepPlanner}, in world space. */
public final class SteppingFoot {
    /** Where it stands under a body at rest, from the body's position at heading 0. */
    public final Vector3fc home;

    /** Where it stands or last stood. */
    final Foothold from = new Foothold();
    /** Where it is to land. That may jump, as from one stair to the next. */
    final Foothold target = new Foothold();
    /** Where the gait would have it land, before that was fitted to the ground. */
    final Vector3f idealSpot = new Vector3f();
    /** The target, smoothed so that the swing does not jump with it. They meet by the time it lands. */
    private final Foothold smoothedTarget = new Foothold();

    final Foothold current = new Foothold();
    /** The ground's height under it, going evenly from one foothold's to the next. */
    public float groundHeight;
    /** The cycles that this swing takes. */
    float swingCycles;

    float stance;
    private float swing;
    private boolean planted = true;

    private final Axes axes;
    private final float legLength;
    private final Quaternionf rotation = new Quaternionf();
    private final Quaternionf turn = new Quaternionf();

    SteppingFoot(Axes axes, float legLength, Vector3fc home) {
        this.legLength = legLength;
        this.axes = axes;
        this.home = new Vector3f(home);
    }

    /** The point of the sole under the ankle, as if the foot did not roll. It stays put while the foot is planted. */
    public Vector3fc position() {
        return current.position;
    }

    /** The turn from how the foot stands in the model: its heading, then the tilt of the ground. */
    public Quaternionfc rotation() {
        return rotation;
    }

    /** Its turn about up, in radians. */
    public float heading() {
        return current.heading;
    }

    /** Where it is to land or, while it is planted, where it stands. */
    public Vector3fc targetPosition() {
        return target.position;
    }

    public boolean isPlanted() {
        return planted;
    }

    /** How far it is through its swing, from 0 to 1; 0 while planted. */
    public float swing() {
        return swing;
    }

    /** How far it is through its time on the ground, from 0 to 1; 1 in the air. */
    public float stance() {
        return stance;
    }

    /** Plants it on the target. */
    void land() {
        from.set(target);
        current.set(target);
        groundHeight = current.position.dot(axes.up());
        planted = true;
        swing = 0;
        stance = 0;
        orient();
    }

    void lift(float cycles) {
        smoothedTarget.set(target);
        swingCycles = cycles;
        planted = false;
        stance = 1;
    }

    void swingTo(float share, float height) {
        float remaining = 1 - Scalars.smoothstep(0, 1, swing);
        smoothedTarget.approach(target, remaining > 1e-6f ? 1 - (1 - Scalars.smoothstep(0, 1, share)) / remaining : 1);
        swing = share;
        float start = from.position.dot(axes.up()), rise = smoothedTarget.position.dot(axes.up()) - start;
        current.set(from);
        current.approach(smoothedTarget, SwingPath.along(rise / legLength, share));
        axes.withHeight(
                current.position,
                start + SwingPath.risen(rise, share) + (height + smoothedTarget.clearance) * SwingPath.arch(share));
        groundHeight = start + rise * share;
        orient();
    }

    /** A swing over level ground to a target that moves smoothly by itself, and is turned by {@code turned} radians. */
    void swingStraightTo(float share, float height, float turned) {
        swing = share;
        float along = SwingPath.along(0, share);
        current.set(from);
        current.position.lerp(target.position, along).fma(height * SwingPath.arch(share), axes.up());
        current.heading = Trig.wrap(from.heading + along * turned);
        orient();
    }

    private void orient() {
        Rotations.fromTo(axes.up(), current.normal, rotation).mul(axes.heading(current.heading, turn));
    }

    void visitState(StateVisitor visitor) {
        from.visitState(visitor);
        target.visitState(visitor);
        smoothedTarget.visitState(visitor);
        current.visitState(visitor);
        visitor.vector(idealSpot);
        visitor.rotation(rotation);
        groundHeight = visitor.number(groundHeight);
        swingCycles = visitor.number(swingCycles);
        stance = visitor.number(stance);
        swing = visitor.number(swing);
        planted = visitor.flag(planted);
    }
}
