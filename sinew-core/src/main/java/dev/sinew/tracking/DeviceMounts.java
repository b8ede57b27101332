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
    static final float EYES_ABOVE = 0.036f, EYES_AHEAD = 0.058f, PALM = 0.04f, INSTEP = 0.045f;
    /** Where a controller's grip is in a hand with its palm down, in body heights from the line of the arm. */
    static final float GRIP_BELOW = 0.011f, GRIP_AHEAD = 0.004f;
    /** How far out from the ankle a tracker on the side of the shoe is, in body heights. */
    private static final float OUTSIDE = 0.035f;
    /** In body heights: a device that is farther above or below its joint shows a body of other proportions. */
    private static final float MAX_MOUNT_HEIGHT = 0.1f;
    /** In body heights: a role that is lower than this is a foot's. */
    private static final float FOOT_HEIGHT = 0.1f;
    /** A user's arm that seems shorter than the character's by more than this share is not scaled to. */
    private static final float MAX_SHORTER = 0.8f;

    // Ranges in body heights, across which one explanation gives way to another. Lower ones follow the user's real
    // posture more closely, but take more of a badly worn device for posture.
    /** A device's offset from its usual place: from the way it is worn, to the user's posture. */
    private static final float WEAR_OFFSET = 0.008f, POSTURE_OFFSET = 0.04f;
    /** The same from 0 up, for a VR kit's offset across a limb: people hold a T-pose less exactly than they wear one. */
    private static final float KIT_POSTURE_OFFSET = 0.028f;
    /** A group of devices' distance from the guide: from agreeing with it, to being left out. */
    private static final float AGREES = 0.01f, DISAGREES = 0.03f;
    /** A foot tracker's distance ahead of the ankle or behind: from beside it, to on the instep or heel. */
    private static final float BESIDE = 0.02f, NOT_BESIDE = 0.04f;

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
    private final Pose userPose;
    private final Vector3f shift = new Vector3f();
    /** Whether the head's device is a headset. The others are then a VR kit's, whose places on the body are known. */
    private final boolean headset;

    /** {@code height} is the user's, or NaN if it is not given. */
    DeviceMounts(Avatar avatar, @Nullable Calibration calibration, float height) {
        this.avatar = avatar;
        readings = calibration == null ? Map.of() : calibration.readings();
        userPose = new Pose(avatar.skeleton).set(avatar.tPose);
        headset = calibration != null && TPose.looksAlong(reading(Role.HEAD), new Vector3f(0, 0, 1));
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
                userPose.modelPosition(avatar.placed(role), new Vector3f()).sub(place(role));
        float lift = 0, reach = 1;
        if (role == Role.LEFT_HAND || role == Role.RIGHT_HAND) {
            Vector3f arm =
                    userPose.modelPosition(avatar.placed(role), new Vector3f()).sub(shoulder(role));
            float longer =
                    dueToBody(place(role).distance(shoulder(role)) - PALM * avatar.size - arm.length()) / arm.length();
            if (longer > -MAX_SHORTER) {
                offset.fma(longer, arm);
                reach = 1 / (1 + longer);
            }
        } else {
            float above = offset.dot(avatar.up), most = MAX_MOUNT_HEIGHT * avatar.size;
            lift = above - Scalars.clamp(above, -most, most);
            offset.fma(-lift, avatar.up);
        }
        Quaternionf back =
                avatar.axes.mul(reading.rotation(), new Quaternionf()).conjugate();
        Rotations.rotate(back, offset, offset);
        return new Mount(offset, back.mul(avatar.turn(userPose, carrier, new Quaternionf())), lift, reach);
    }

    /**
     * Moves the user along the floor to where the character stands. Sideways, the devices are worn symmetrically.
     * Ahead, a headset is the one guide. Without one it is the line of the hands, and the others count as far as they agree with
     * it, since arms are held forward and a foot's tracker may be on the instep, the side or the heel.
     */
    private void centre() {
        List<Role> head = worn(Role.HEAD), hands = worn(Role.LEFT_HAND, Role.RIGHT_HAND);
        List<Role> feet = worn(Role.LEFT_FOOT, Role.RIGHT_FOOT);
        float guide = meanOffset(headset || hands.isEmpty() ? head : hands).dot(avatar.forward);
        float aside = 0, ahead = 0, totalWeight = 0, count = 0;
        for (List<Role> group : List.of(head, hands, feet)) {
            if (!group.isEmpty()) {
                Vector3f move = meanOffset(group);
                float disagreement = Math.abs(move.dot(avatar.forward) - guide) / avatar.size;
                float weight = 1 - Scalars.smoothstep(AGREES, DISAGREES, disagreement);
                ahead += weight * move.dot(avatar.forward);
                totalWeight += weight;
                aside += (float) group.size() * move.dot(avatar.left);
                count += (float) group.size();
            }
        }
        shift.fma(aside / count, avatar.left).fma(headset ? guide : ahead / totalWeight, avatar.forward);
    }

    /** The mean offset from these devices to where they usually are on the character. */
    private Vector3f meanOffset(List<Role> roles) {
        Vector3f sum = new Vector3f();
        for (Role role : roles) {
            float ahead = role == Role.HEAD ? EYES_AHEAD : role.up < FOOT_HEIGHT ? INSTEP : 0;
            sum.add(avatar.place(avatar.placed(role))
                    .fma(ahead * avatar.size, avatar.forward)
                    .sub(place(role)));
        }
        return sum.div(roles.size());
    }

    /** Aims the character's arm at the hand's device, since a user's arms are never quite level. */
    private void aimArm(Role hand) {
        Vector3f arm = avatar.place(avatar.placed(hand)).sub(shoulder(hand));
        Vector3f deviation = place(hand).sub(shoulder(hand));
        float out = deviation.dot(avatar.outward(Avatar.side(hand)));
        Vectors.reject(deviation, avatar.left, deviation);
        if (headset) {
            deviation.fma(GRIP_BELOW * avatar.size, avatar.up).fma(-GRIP_AHEAD * avatar.size, avatar.forward);
        }
        if (out > 0 && deviation.length() > 0) {
            arm.fma(dueToPosture(deviation.length()) / deviation.length() * arm.length() / out, deviation);
            Avatar.aim(userPose, upper(Slot.LEFT_UPPER_ARM, hand), avatar.placed(hand), arm);
        }
    }

    /**
     * Spreads the character's leg as far as the user's. A tracker that is neither ahead of the ankle nor behind is
     * beside it.
     */
    private void aimLeg(Role foot) {
        int ankle = avatar.placed(foot), hip = upper(Slot.LEFT_UPPER_LEG, foot);
        Vector3f at = avatar.place(ankle);
        Vector3f deviation = place(foot).sub(at), outward = avatar.outward(Avatar.side(foot));
        float beside =
                1 - Scalars.smoothstep(BESIDE, NOT_BESIDE, Math.abs(deviation.dot(avatar.forward)) / avatar.size);
        float out = deviation.dot(outward);
        at.fma(dueToPosture(out - Scalars.clamp(out, 0, beside * OUTSIDE * avatar.size)), outward);
        Avatar.aim(userPose, hip, ankle, at.sub(avatar.place(hip)));
        avatar.setTurn(userPose, ankle, new Quaternionf());
    }

    /** The part of an offset that comes from the user's body. A small one is put down to how the device is worn. */
    private float dueToBody(float deviation) {
        return deviation * Scalars.smoothstep(WEAR_OFFSET, POSTURE_OFFSET, Math.abs(deviation) / avatar.size);
    }

    /** The part of a limb's offset across its line that comes from how the user holds it. */
    private float dueToPosture(float deviation) {
        return headset
                ? deviation * Scalars.smoothstep(0, KIT_POSTURE_OFFSET, Math.abs(deviation) / avatar.size)
                : dueToBody(deviation);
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
