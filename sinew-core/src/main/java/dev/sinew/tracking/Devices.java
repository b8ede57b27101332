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

    void visitState(StateVisitor visitor) {
        for (Device device : all) {
            device.visitState(visitor);
        }
    }
}
