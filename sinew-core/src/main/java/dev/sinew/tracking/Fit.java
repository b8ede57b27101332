package dev.sinew.tracking;

import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Stands the character in the user's T-pose, and reads off how each device is mounted on it. */
final class Fit {
    /** Where devices usually are, in body heights: from the head's joint, the wrist and the ankle. */
    static final float EYES_ABOVE = 0.036f, EYES_AHEAD = 0.055f, PALM = 0.04f, INSTEP = 0.045f;
    /** A device that is farther above or below its joint than this shows a body of other proportions. */
    private static final float STRAP = 0.1f;

    /**
     * How a device's reading becomes its joint's place and turn.
     *
     * @param offset from the device to the joint, along the device's axes
     * @param rotation what the device's rotation is multiplied by to give the turn
     * @param lift what is added along up, however the device is turned
     * @param reach the character's arm over the user's, for a hand
     */
    record Mount(Vector3fc offset, Quaternionf rotation, float lift, float reach) {}

    /** The character's size over the user's. */
    final float scale;

    private final Avatar avatar;
    private final Map<Role, Reading> readings;
    private final Pose stance;
    private final Vector3f shift = new Vector3f();

    /** {@code height} is the user's, or NaN if it is not given. */
    Fit(Avatar avatar, @Nullable Calibration calibration, float height) {
        this.avatar = avatar;
        readings = calibration == null ? Map.of() : calibration.readings();
        stance = new Pose(avatar.skeleton).set(avatar.tPose);
        if (calibration == null) {
            scale = Float.isNaN(height) ? 1 : avatar.body.height() / height;
            return;
        }
        scale = avatar.size / (Float.isNaN(height) ? calibration.height() : height);
        centre();
        for (Role hand : worn(Role.LEFT_HAND, Role.RIGHT_HAND)) {
            aimArm(hand);
        }
        for (Role foot : worn(Role.LEFT_FOOT, Role.RIGHT_FOOT)) {
            aimLeg(foot);
        }
    }

    Mount mount(Role role) {
        Reading reading = readings.get(role);
        int carrier = avatar.carrier(role);
        if (reading == null) {
            return new Mount(
                    new Vector3f(),
                    avatar.tPose.modelRotation(carrier, new Quaternionf()).conjugate(),
                    0,
                    1);
        }
        Vector3f offset =
                stance.modelPosition(avatar.placed(role), new Vector3f()).sub(place(role));
        float lift = 0, reach = 1;
        if (role == Role.LEFT_HAND || role == Role.RIGHT_HAND) {
            Vector3f arm =
                    stance.modelPosition(avatar.placed(role), new Vector3f()).sub(shoulder(role));
            float longer =
                    real(place(role).distance(shoulder(role)) - PALM * avatar.size - arm.length()) / arm.length();
            if (longer > -0.8f) {
                offset.fma(longer, arm);
                reach = 1 / (1 + longer);
            }
        } else {
            float above = offset.dot(avatar.up), most = STRAP * avatar.size;
            lift = above - Scalars.clamp(above, -most, most);
            offset.fma(-lift, avatar.up);
        }
        Quaternionf back =
                avatar.axes.mul(reading.rotation(), new Quaternionf()).conjugate();
        Rotations.rotate(back, offset, offset);
        return new Mount(offset, back.mul(avatar.turn(stance, carrier, new Quaternionf())), lift, reach);
    }

    /** Moves the user along the floor, so that the devices whose mounts vary least are where they usually are. */
    private void centre() {
        Vector3f sum = new Vector3f();
        List<Role> steady = worn(Role.HEAD, Role.LEFT_HAND, Role.RIGHT_HAND, Role.LEFT_FOOT, Role.RIGHT_FOOT);
        for (Role role : steady) {
            float ahead = role == Role.HEAD ? EYES_AHEAD : role.up < 0.1f ? INSTEP : 0;
            sum.add(avatar.place(avatar.placed(role))
                    .fma(ahead * avatar.size, avatar.forward)
                    .sub(place(role)));
        }
        Vectors.reject(sum.div(steady.size()), avatar.up, shift);
    }

    /** Nobody holds a T-pose level. */
    private void aimArm(Role hand) {
        Vector3f arm = avatar.place(avatar.placed(hand)).sub(shoulder(hand));
        Vector3f miss = place(hand).sub(shoulder(hand));
        float out = miss.dot(avatar.outward(Avatar.side(hand)));
        Vectors.reject(miss, avatar.left, miss);
        if (out > 0 && miss.length() > 0) {
            arm.fma(real(miss.length()) / miss.length() * arm.length() / out, miss);
            Avatar.aim(stance, upper(Slot.LEFT_UPPER_ARM, hand), avatar.placed(hand), arm);
        }
    }

    /** Nor do all stand with their feet as far apart. */
    private void aimLeg(Role foot) {
        int ankle = avatar.placed(foot), hip = upper(Slot.LEFT_UPPER_LEG, foot);
        Vector3f at = avatar.place(ankle);
        at.fma(real(place(foot).sub(at).dot(avatar.left)), avatar.left);
        Avatar.aim(stance, hip, ankle, at.sub(avatar.place(hip)));
        avatar.setTurn(stance, ankle, new Quaternionf());
    }

    /** The part of a miss that is the body's: a small one is the mount's, and a large one cannot be. */
    private float real(float miss) {
        return miss * Scalars.smoothstep(0.008f, 0.04f, Math.abs(miss) / avatar.size);
    }

    private List<Role> worn(Role... roles) {
        return List.of(roles).stream().filter(readings::containsKey).toList();
    }

    private int upper(Slot left, Role role) {
        return avatar.body.joint(left.on(Avatar.side(role)));
    }

    private Vector3f shoulder(Role hand) {
        return avatar.place(upper(Slot.LEFT_UPPER_ARM, hand));
    }

    private Vector3f place(Role role) {
        Vector3fc inRoom = Objects.requireNonNull(readings.get(role)).position();
        return Rotations.rotate(avatar.axes, inRoom, new Vector3f()).mul(scale).add(shift);
    }
}
