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
final class DeviceMounts {
    /** Where devices usually are, in body heights: from the head's joint, the wrist and the ankle. */
    static final float EYES_ABOVE = 0.036f, EYES_AHEAD = 0.055f, PALM = 0.04f, INSTEP = 0.045f;
    /** How far out from the ankle a tracker on the side of the shoe is, in body heights. */
    private static final float OUTSIDE = 0.035f;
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
    DeviceMounts(Avatar avatar, @Nullable Calibration calibration, float height) {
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

    /**
     * Moves the user along the floor to where the character stands. Sideways, the devices are worn in balance. Ahead, a
     * headset is the surest guide, and else the line of the hands. The others count as far as they agree with it, since
     * arms are held forward and a foot's tracker may be on the instep, the side or the heel.
     */
    private void centre() {
        List<Role> head = worn(Role.HEAD), hands = worn(Role.LEFT_HAND, Role.RIGHT_HAND);
        List<Role> feet = worn(Role.LEFT_FOOT, Role.RIGHT_FOOT);
        boolean headset = TPose.looksAlong(reading(Role.HEAD), new Vector3f(0, 0, 1));
        float guide = shortfall(headset || hands.isEmpty() ? head : hands).dot(avatar.forward);
        float aside = 0, ahead = 0, trust = 0, count = 0;
        for (List<Role> group : List.of(head, hands, feet)) {
            if (!group.isEmpty()) {
                Vector3f move = shortfall(group);
                float doubt = Math.abs(move.dot(avatar.forward) - guide) / avatar.size;
                float weight = 1 - Scalars.smoothstep(0.01f, 0.03f, doubt);
                ahead += weight * move.dot(avatar.forward);
                trust += weight;
                aside += (float) group.size() * move.dot(avatar.left);
                count += (float) group.size();
            }
        }
        shift.fma(aside / count, avatar.left).fma(ahead / trust, avatar.forward);
    }

    /** The mean way from these devices to where they usually are on the character. */
    private Vector3f shortfall(List<Role> roles) {
        Vector3f sum = new Vector3f();
        for (Role role : roles) {
            float ahead = role == Role.HEAD ? EYES_AHEAD : role.up < 0.1f ? INSTEP : 0;
            sum.add(avatar.place(avatar.placed(role))
                    .fma(ahead * avatar.size, avatar.forward)
                    .sub(place(role)));
        }
        return sum.div(roles.size());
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

    /** Nor do all stand with their feet as far apart. A tracker that is neither ahead of the ankle nor behind is beside it. */
    private void aimLeg(Role foot) {
        int ankle = avatar.placed(foot), hip = upper(Slot.LEFT_UPPER_LEG, foot);
        Vector3f at = avatar.place(ankle);
        Vector3f miss = place(foot).sub(at), outward = avatar.outward(Avatar.side(foot));
        float beside = 1 - Scalars.smoothstep(0.02f, 0.04f, Math.abs(miss.dot(avatar.forward)) / avatar.size);
        float out = miss.dot(outward);
        at.fma(real(out - Scalars.clamp(out, 0, beside * OUTSIDE * avatar.size)), outward);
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

    private Reading reading(Role role) {
        return Objects.requireNonNull(readings.get(role));
    }

    private Vector3f place(Role role) {
        return Rotations.rotate(avatar.axes, reading(role).position(), new Vector3f())
                .mul(scale)
                .add(shift);
    }
}
