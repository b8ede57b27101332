package dev.sinew.tracking;

import static dev.sinew.rig.definition.PlainData.object;

import dev.sinew.InputException;
import dev.sinew.internal.Arguments;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Value;
import dev.sinew.rig.definition.PlainData;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * How a user wears the devices: their readings in a T-pose, facing +Z. It says nothing of any character, so one
 * calibration serves them all.
 *
 * @param readings in the room's units, with Y up and the origin on the floor between the hands; the head's is required
 */
public record Calibration(Map<Role, Reading> readings) {
    static final Form<Calibration> FORM = Forms.of(Calibration::read, Calibration::write, schema(), same -> same);

    public Calibration {
        Reading head = readings.get(Role.HEAD);
        if (head == null || !(head.position().y() > 0)) {
            throw new InputException("a calibration needs a head above the floor, which is at y = 0");
        }
        readings = Collections.unmodifiableMap(new EnumMap<>(readings));
    }

    /** A usual person of this height, with a headset and two controllers that report OpenXR's view and grip poses. */
    static Calibration ofHeight(float height) {
        Arguments.positive("the height", height);
        // The view looks along -Z. A grip's -Z is on the thumb's side, and its Y points back along the arm.
        float half = (float) Math.sqrt(0.5);
        return new Calibration(Map.of(
                Role.HEAD, usual(Role.HEAD, DeviceMounts.EYES_AHEAD, height, new Quaternionf(0, 1, 0, 0)),
                Role.LEFT_HAND, grip(Role.LEFT_HAND, height, new Quaternionf(half, -half, 0, 0)),
                Role.RIGHT_HAND, grip(Role.RIGHT_HAND, height, new Quaternionf(half, half, 0, 0))));
    }

    private static Reading grip(Role hand, float height, Quaternionf rotation) {
        return new Reading(
                new Vector3f(hand.left, hand.up - DeviceMounts.GRIP_BELOW, DeviceMounts.GRIP_AHEAD).mul(height),
                rotation);
    }

    private static Reading usual(Role role, float ahead, float height, Quaternionf rotation) {
        return new Reading(new Vector3f(role.left, role.up, ahead).mul(height), rotation);
    }

    /** The user's height, judged by that of the headset, in the room's units. */
    public float height() {
        return Objects.requireNonNull(readings.get(Role.HEAD)).position().y() / Role.HEAD.up;
    }

    private static Calibration read(Value data) {
        data.allowOnly(Arrays.stream(Role.values()).map(Role::key).toList());
        Map<Role, Reading> readings = new EnumMap<>(Role.class);
        for (Role role : Role.values()) {
            Value device = data.get(role.key());
            if (device.isPresent()) {
                device.allowOnly(List.of("position", "rotation"));
                readings.put(
                        role,
                        new Reading(
                                device.get("position").vector(),
                                device.get("rotation").rotation()));
            }
        }
        return data.here(() -> new Calibration(readings));
    }

    private Object write() {
        Map<String, Object> data = new LinkedHashMap<>();
        readings.forEach((role, at) -> data.put(
                role.key(),
                object("position", PlainData.list(at.position()), "rotation", PlainData.list(at.rotation()))));
        return data;
    }

    private static Map<String, Object> schema() {
        Map<String, Object> device = closed(
                object(
                        "position",
                        Forms.vector().schema(),
                        "rotation",
                        Forms.rotation().schema()),
                List.of("position", "rotation"));
        Map<String, Object> roles = new LinkedHashMap<>();
        for (Role role : Role.values()) {
            roles.put(role.key(), device);
        }
        return closed(roles, List.of("head"));
    }

    private static Map<String, Object> closed(Map<String, Object> properties, List<String> required) {
        return object("type", "object", "properties", properties, "required", required, "additionalProperties", false);
    }
}
