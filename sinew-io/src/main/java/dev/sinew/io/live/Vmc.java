package dev.sinew.io.live;

import dev.sinew.humanoid.Slot;
import dev.sinew.io.format.DeviceNames;
import dev.sinew.tracking.Reading;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** The protocol's addresses, bone names and axes. */
final class Vmc {
    static final String TIME = "/VMC/Ext/T", AVAILABLE = "/VMC/Ext/OK";
    static final String ROOT = "/VMC/Ext/Root/Pos", BONE = "/VMC/Ext/Bone/Pos";
    static final String HEADSET = "/VMC/Ext/Hmd/Pos", CONTROLLER = "/VMC/Ext/Con/Pos", TRACKER = "/VMC/Ext/Tra/Pos";
    /** Ends the address of a device's pose in the room. The one without it may be scaled to the sender's avatar. */
    static final String UNSCALED = "/Local";

    /** The name of the avatar's root among readings. */
    static final String ROOT_NAME = DeviceNames.BONE_PREFIX + "root";

    private static final Map<Slot, String> BONE_NAMES =
            Arrays.stream(Slot.values()).collect(Collectors.toMap(slot -> slot, Vmc::spell));
    private static final Map<String, Slot> SLOTS = Arrays.stream(Slot.values())
            .collect(Collectors.toMap(slot -> boneName(slot).toLowerCase(Locale.ROOT), slot -> slot));

    private Vmc() {}

    /** Unity's names are those of VRM 0.x, where the thumb's joints are proximal, intermediate and distal. */
    private static String spell(Slot slot) {
        String key = slot.key().replace("ThumbProximal", "ThumbIntermediate").replace("Metacarpal", "Proximal");
        return Character.toUpperCase(key.charAt(0)) + key.substring(1);
    }

    static String boneName(Slot slot) {
        return Objects.requireNonNull(BONE_NAMES.get(slot));
    }

    /** The slot that Unity gives this name, in any case. */
    static @Nullable Slot slot(String boneName) {
        return SLOTS.get(boneName.toLowerCase(Locale.ROOT));
    }

    /** Between Unity's axes and a room's, either way. A headset looks along +Z in one, and along -Z in the other. */
    static Reading reverseZ(Vector3fc p, Quaternionfc q) {
        return new Reading(new Vector3f(p.x(), p.y(), -p.z()), new Quaternionf(-q.x(), -q.y(), q.z(), q.w()));
    }

    /** Between Unity's axes and a body's, either way. It faces +Z in both. */
    static Reading reverseX(Vector3fc p, Quaternionfc q) {
        return new Reading(new Vector3f(-p.x(), p.y(), p.z()), new Quaternionf(q.x(), -q.y(), -q.z(), q.w()));
    }

    /** As in {@code 127.0.0.1:39539}. */
    static String describe(InetSocketAddress address) {
        return address.getHostString() + ":" + address.getPort();
    }
}
