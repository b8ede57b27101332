package dev.sinew.tracking;

import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Settings;
import java.util.Arrays;

/** One {@link Device} for each role, whether it is worn or not. */
final class Devices {
    final Device[] all;

    Devices(Settings group) {
        all = Arrays.stream(Role.values())
                .map(role -> new Device(role, group.target(role.key(), "The device that is worn as " + role.key())))
                .toArray(Device[]::new);
    }

    @SuppressWarnings("EnumOrdinal") // The table is built from values().
    Device of(Role role) {
        return all[role.ordinal()];
    }

    /** Takes where the devices stand for the end of a frame; see {@link DevicePath#extend}. */
    void endFrame(float dt) {
        for (Device device : all) {
            device.path.extend(device.position, device.turn, dt);
        }
    }

    /** Puts the devices where they were at this share of the frame. */
    void moveTo(float share) {
        for (Device device : all) {
            if (device.weight() > 0) {
                device.path.at(share, device.position, device.turn);
            }
        }
    }

    void visitState(StateVisitor visitor) {
        for (Device device : all) {
            device.visitState(visitor);
            if (Tracking.isEarlier(visitor)) {
                device.path.extend(device.position, device.turn, 0);
            } else {
                device.path.visitState(visitor);
            }
        }
    }
}
