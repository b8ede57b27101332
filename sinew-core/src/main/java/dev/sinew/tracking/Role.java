package dev.sinew.tracking;

import dev.sinew.Internal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Where a device is worn. An elbow's or knee's is strapped just above the joint, on the upper arm or thigh. */
public enum Role {
    HEAD("head", 0, 0.936f),
    LEFT_HAND("leftHand", 0.45f, 0.81f),
    RIGHT_HAND("rightHand", -0.45f, 0.81f),
    HIPS("hips", 0, 0.56f),
    LEFT_FOOT("leftFoot", 0.06f, 0.05f),
    RIGHT_FOOT("rightFoot", -0.06f, 0.05f),
    CHEST("chest", 0, 0.76f),
    LEFT_ELBOW("leftElbow", 0.23f, 0.82f),
    RIGHT_ELBOW("rightElbow", -0.23f, 0.82f),
    LEFT_KNEE("leftKnee", 0.06f, 0.32f),
    RIGHT_KNEE("rightKnee", -0.06f, 0.32f);

    /** Where the device is on a usual person in a T-pose, in body heights: to the left, and above the floor. */
    final float left, up;

    private final String key;

    Role(String key, float left, float up) {
        this.key = key;
        this.left = left;
        this.up = up;
    }

    /** The role that a device's name states, as {@code HMD}, {@code Left Hand} or {@code controller_right} do. */
    @Internal
    public static Optional<Role> named(String device) {
        String plain = device.toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]", "")
                .replaceAll("^(hmd|headset)$", "head")
                .replaceAll("^(waist|pelvis|hip)$", "hips")
                .replace("controller", "hand")
                .replaceAll("^(.+)(left|right)$", "$2$1");
        return Arrays.stream(values())
                .filter(role -> plain.equals(role.key.toLowerCase(Locale.ROOT)))
                .findFirst();
    }

    /** Its name in rig files. */
    public String key() {
        return key;
    }
}
