package dev.sinew.procedural;

import dev.sinew.legs.Axes;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** One foot of a {@link Stepper}, as a live view in world space. */
public final class Foot {
    final Vector3fc home;
    /** Where it stands or last stood. */
    final Foothold from = new Foothold();
    /** Where it is to land. That may jump, as from one stair to the next. */
    final Foothold target = new Foothold();
    /** The spot that the target was picked for. */
    final Vector3f wish = new Vector3f();
    /** Where the swing is bound, which meets the target by the time it lands. */
    private final Foothold aim = new Foothold();

    final Foothold now = new Foothold();
    /** The ground's height under it, going evenly from one foothold's to the next. */
    float floor;
    /** The cycles that this swing takes. */
    float swingCycles;

    float stance;
    private float swing;
    private boolean planted = true;

    private final Axes axes;
    private final float leg;
    private final Quaternionf rotation = new Quaternionf();
    private final Quaternionf turn = new Quaternionf();

    Foot(Axes axes, float leg, Vector3fc home) {
        this.leg = leg;
        this.axes = axes;
        this.home = new Vector3f(home);
    }

    /** The point of the sole under the ankle, as if the foot did not roll. It stays put while the foot is planted. */
    public Vector3fc position() {
        return now.position;
    }

    /** The turn from how the foot stands in the model: its heading, then the tilt of the ground. */
    public Quaternionfc rotation() {
        return rotation;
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
        now.set(target);
        floor = now.position.dot(axes.up());
        planted = true;
        swing = 0;
        stance = 0;
        orient();
    }

    void lift(float cycles) {
        aim.set(target);
        swingCycles = cycles;
        planted = false;
        stance = 1;
    }

    void swingTo(float share, float height) {
        float left = 1 - Scalars.smoothstep(0, 1, swing);
        aim.approach(target, left > 1e-6f ? 1 - (1 - Scalars.smoothstep(0, 1, share)) / left : 1);
        swing = share;
        float start = from.position.dot(axes.up()), rise = aim.position.dot(axes.up()) - start;
        now.set(from);
        now.approach(aim, along(rise / leg, share));
        axes.withHeight(now.position, start + risen(rise, share) + (height + aim.clearance) * arch(share));
        floor = start + rise * share;
        orient();
    }

    /** The share of the way that is done. A foot that rises, by leg lengths, leaves late, and one that drops is early. */
    static float along(float rise, float swing) {
        float steep = Scalars.smoothstep(0.05f, 0.35f, Math.abs(rise));
        return rise > 0 ? Scalars.smoothstep(0.15f * steep, 1, swing) : Scalars.smoothstep(0, 1 - 0.25f * steep, swing);
    }

    /** A foot climbs early and comes down late, so as to miss the edge between. */
    static float risen(float rise, float swing) {
        return rise * (rise > 0 ? Scalars.smoothstep(0, 0.7f, swing) : Scalars.smoothstep(0.25f, 1, swing));
    }

    /** Half a sine from 0 to 1 and back, with level ends. */
    static float arch(float swing) {
        float sine = Math.max(0, Trig.sin(Trig.PI * swing));
        return 1.3f * sine * sine / (sine + 0.3f);
    }

    private void orient() {
        Rotations.fromTo(axes.up(), now.normal, rotation).mul(axes.heading(now.heading, turn));
    }

    void visitState(StateVisitor visitor) {
        from.visitState(visitor);
        target.visitState(visitor);
        aim.visitState(visitor);
        now.visitState(visitor);
        visitor.vector(wish);
        visitor.rotation(rotation);
        floor = visitor.number(floor);
        swingCycles = visitor.number(swingCycles);
        stance = visitor.number(stance);
        swing = visitor.number(swing);
        planted = visitor.flag(planted);
    }
}
