package dev.sinew.tracking;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.TargetSetting;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The place and turn that one device gives its joint, in the {@link Avatar}'s space, and their weight. */
final class Device {
    /** The half-life, in seconds, of the jump that a device makes as it comes back. */
    private static final float REJOIN_HALF_LIFE = 0.05f;

    final Role role;
    final TargetSetting target;
    final Vector3f position = new Vector3f();
    final Quaternionf turn = new Quaternionf();
    /** Where the joint should be, with no smoothing. */
    final Vector3f goal = new Vector3f();

    final DevicePath path = new DevicePath();

    DeviceMounts.Mount mount = new DeviceMounts.Mount(new Vector3f(), new Quaternionf(), 0, 1);
    boolean live;

    private float presence;
    private float rotationShare;
    private final Vector3f gap = new Vector3f();
    private final Quaternionf turnGap = new Quaternionf();
    private final Quaternionf measured = new Quaternionf();

    Device(Role role, TargetSetting target) {
        this.role = role;
        this.target = target;
    }

    /** 1 while it is tracked, easing to 0 after it drops out. */
    float weight() {
        return Scalars.smoothstep(0, 1, presence);
    }

    /** As {@link #weight}, but 0 for a device that gives a position alone. */
    float turnWeight() {
        return weight() * rotationShare;
    }

    void reset() {
        live = false;
        presence = 0;
        rotationShare = 0;
        position.zero();
        goal.zero();
        turn.identity();
        gap.zero();
        turnGap.identity();
    }

    /** Takes a reading that is scaled to the character. */
    void update(Vector3fc place, Quaternionfc rotation, Vector3fc up, float dt) {
        rotationShare = target.goal().rotationShare();
        Rotations.rotate(rotation, mount.offset(), goal)
                .mul(rotationShare)
                .add(place)
                .fma(mount.lift(), up);
        rotation.mul(mount.rotation(), measured);
        if (!live) {
            position.sub(goal, gap).mul(weight());
            Rotations.scale(measured.conjugate(turnGap).premul(turn), weight(), turnGap);
        }
        float left = Scalars.decay(REJOIN_HALF_LIFE, dt);
        goal.add(gap.mul(left), position);
        Rotations.normalize(Rotations.scale(turnGap, left, turnGap).mul(measured, turn));
        live = true;
    }

    /** Passes a frame with no reading: it is carried along by the body's move, so that it does not drag behind. */
    void coast(Vector3fc move) {
        position.add(move);
        live = false;
    }

    /** Fades in or out by this share of the whole way. */
    void fade(float step) {
        float end = live ? target.presence() : 0;
        presence += Scalars.clamp(end - presence, -step, step);
    }

    void visitState(StateVisitor visitor) {
        live = visitor.flag(live);
        presence = visitor.number(presence);
        rotationShare = visitor.number(rotationShare);
        visitor.vector(position);
        visitor.rotation(turn);
        visitor.vector(gap);
        visitor.rotation(turnGap);
    }
}
